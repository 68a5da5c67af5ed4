//! The source keeps to its layout: each folder uses only those before it, no files import each other
//! in a circle, files, ggez and rapier each have one user, only the guard writes, and the window
//! reaches a battle only through its session. It also keeps to the plain habits that clippy cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A module's path from the crate's root.
type ModulePath = Vec<String>;

/// Each module's code, without its comments and tests.
type Modules = BTreeMap<ModulePath, String>;

/// Each of these pieces of code may stand only in its owner, which is a folder or a file.
const OWNERS: [(&str, &str); 8] = [
    ("fs::", "files"),
    ("File::open(", "files"),
    ("File::create", "files"),
    ("tempfile::", "files"),
    (".is_file()", "files"),
    ("ggez::", "app"),
    ("rapier2d::", "physics"),
    ("WriteClaim::take", "record/guard"),
];

/// A folder may not use any of these words.
const KEPT_OUT: [(&str, &[&str]); 7] = [
    // No screen or rule knows where it runs, and both shells share what paints.
    ("app/screens", &["target_family", "wasm_bindgen", "ggez"]),
    ("sim", &["target_family"]),
    ("app/sea", &["ggez"]),
    ("app/render", &["ggez"]),
    // These hold the true snapshot, with everyone's sealed orders in it.
    ("app/screens/battle", &["Game", "game()", "Duel", "Checkpoint", "PlayedTurn", "record::"]),
    ("app/screens/exchange", &["Game", "game()", "Duel"]),
    // A battle is settled, and a fleet held to its budget, by the session.
    ("app", &["settle()", "set_up()", "battle_under_way()"]),
];

/// A page has neither threads nor the standard clocks. They compile there, and stop it when used.
const DESKTOP_ONLY: [&str; 9] = [
    "app/frame_rate",
    "app/shell/desktop",
    "app/sound/speaker",
    "cli",
    "duel/sound",
    "duel/tcp",
    "files/disk",
    "internals",
    "predict/job/threads",
];

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn modules() -> Modules {
    let mut modules = Modules::new();
    for file in source_files(&source_folder()) {
        let relative = file.strip_prefix(source_folder()).unwrap().with_extension("");
        let mut path: ModulePath = relative.iter().map(|step| step.display().to_string()).collect();
        path.pop_if(|last| last == "mod");
        let is_test = path.iter().any(|step| step.ends_with("tests"));
        if is_test || ["lib", "main", "scenes"].contains(&path[0].as_str()) {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
        modules.insert(path, code.join(" "));
    }
    modules
}

/// The top modules, in the order in which `lib.rs` lists them.
fn folder_order() -> Vec<&'static str> {
    let lines = include_str!("../../src/lib.rs").lines();
    lines
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect()
}

/// Every path in the code, with lists such as `a::{b, c::d}` spelled out.
fn paths(code: &str) -> Vec<Vec<String>> {
    // A macro must name its own crate's items by their public paths. `«` marks the start of a list.
    let code = code.replace("$crate::", "").replace("::{", "::« ").replace('}', " } ");
    let is_in_a_word = |c: char| c.is_alphanumeric() || "_:«}".contains(c);
    let mut found = Vec::new();
    let mut open_lists: Vec<Vec<String>> = Vec::new();
    for word in code.split(|c| !is_in_a_word(c)).filter(|word| !word.is_empty()) {
        let steps = word.trim_end_matches('«').split("::").filter(|step| !step.is_empty());
        let mut path = open_lists.last().cloned().unwrap_or_default();
        path.extend(steps.map(str::to_owned));
        if word == "}" {
            open_lists.pop();
        } else if word.ends_with('«') {
            open_lists.push(path);
        } else if path.len() > 1 {
            found.push(path);
        }
    }
    found
}

/// The module that a path leads into. One that goes by a folder's `mod.rs` counts as using that.
fn target(from: &[String], path: &[String], modules: &Modules) -> Option<ModulePath> {
    let ups = path.iter().take_while(|step| *step == "super").count();
    let whole = if path[0] == "crate" {
        path[1..].to_vec()
    } else {
        [&from[..from.len() - ups], &path[ups..]].concat()
    };
    let mut prefixes = (1..=whole.len()).rev().map(|length| whole[..length].to_vec());
    let module = prefixes.find(|module| modules.contains_key(module))?;
    let is_ours = ups > 0 || path[0] == "crate" || module.len() > from.len();
    (is_ours && module != from).then_some(module)
}

fn import_faults(modules: &Modules) -> Vec<String> {
    let order = folder_order();
    let rank = |module: &ModulePath| order.iter().position(|name| *name == module[0]).unwrap();
    let mut faults = Vec::new();
    let mut uses = BTreeMap::new();
    for (module, code) in modules {
        let used: BTreeSet<_> =
            paths(code).iter().filter_map(|path| target(module, path, modules)).collect();
        for later in used.iter().filter(|other| rank(other) > rank(module)) {
            faults.push(format!("{} uses {}", module.join("/"), later.join("/")));
        }
        uses.insert(module, used);
    }
    for module in modules.keys() {
        let mut reached = BTreeSet::new();
        let mut next: Vec<_> = uses[module].iter().collect();
        while let Some(other) = next.pop() {
            if reached.insert(other) {
                next.extend(&uses[other]);
            }
        }
        if reached.contains(module) {
            faults.push(format!("{} is in a circle", module.join("/")));
        }
    }
    faults
}

fn ownership_faults(modules: &Modules) -> Vec<String> {
    let mut faults = Vec::new();
    for (module, code) in modules {
        let name = module.join("/");
        let is_in = |folder: &str| Path::new(&name).starts_with(folder);
        for (word, owner) in OWNERS {
            if code.contains(word) && !is_in(owner) {
                faults.push(format!("{name} uses {word}"));
            }
        }
        if !DESKTOP_ONLY.into_iter().any(is_in) && paths(code).iter().any(|path| stops_a_page(path))
        {
            faults.push(format!("{name} would stop a page"));
        }
        for (folder, words) in KEPT_OUT {
            for word in words.iter().filter(|word| is_in(folder) && uses_word(code, word)) {
                faults.push(format!("{name} uses {word}"));
            }
        }
    }
    faults
}

fn stops_a_page(path: &[String]) -> bool {
    let path = path.join("::");
    ["std::thread", "std::time::Instant", "std::time::SystemTime"]
        .iter()
        .any(|it| path.starts_with(it))
}

/// A word that ends in `()` is a call with any arguments. No word counts as part of a longer name.
fn uses_word(code: &str, word: &str) -> bool {
    let word = word.trim_end_matches(')');
    let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
    code.match_indices(word).any(|(at, _)| {
        let runs_on =
            word.ends_with(is_in_a_name) && code[at + word.len()..].starts_with(is_in_a_name);
        !code[..at].ends_with(is_in_a_name) && !runs_on
    })
}

fn faults(modules: &Modules) -> Vec<String> {
    [import_faults(modules), ownership_faults(modules)].concat()
}

/// The lines under a folder in which two hyphens come before a letter.
fn lines_with_flags(folder: &str) -> Vec<String> {
    let has_flag = |line: &&str| {
        let mut triples = line.as_bytes().windows(3);
        triples.any(|triple| matches!(triple, [b'-', b'-', b'a'..=b'z']))
    };
    let mut found = Vec::new();
    for file in source_files(&source_folder().join(folder)) {
        for line in std::fs::read_to_string(&file).unwrap().lines().filter(has_flag) {
            found.push(format!("{}: {line}", file.display()));
        }
    }
    found
}

/// Says what is wrong with a line that packs several statements into one.
fn puzzle(line: &str) -> Option<&'static str> {
    let line = line.trim();
    let (target, value) =
        line.split_once(" = ").or_else(|| Some((line.strip_suffix(" =")?, "")))?;
    let target = target.rsplit("=> ").next()?;
    let is_tuple = |text: &str| {
        text.starts_with(['(', '[']) && text.ends_with([')', ']']) && text.contains(", ")
    };
    if is_tuple(target) {
        Some("write one assignment for each value")
    } else if target.strip_prefix("let ").is_some_and(is_tuple) && value == "Default::default();" {
        Some("derive `Default`, or write one `let` for each value")
    } else if target.starts_with("return ") && !target.contains(['(', '"']) {
        Some("assign first, and then return")
    } else if target == "_" || target.ends_with("| _") {
        Some("end the call with a semicolon")
    } else {
        None
    }
}

#[test]
fn the_source_keeps_to_its_layout() {
    assert_eq!(faults(&modules()), [""; 0]);
}

#[test]
fn each_breach_of_the_layout_is_found() {
    let mut modules = modules();
    let breaches = [
        ("sim/tick", "use super::{events::Event};", "is in a circle"),
        ("sim/tick", "use std::fs::read;", "uses fs::"),
        ("api/state", "crate::internals::Scene::new()", "uses internals"),
        ("cli/convert", "WriteClaim::take(path)", "uses WriteClaim::take"),
        ("app/screens/battle/bar", "use crate::game::Game;", "uses Game"),
        ("app/screens/battle/bar", "session.game().snapshot()", "uses game()"),
        ("session/watch", "use std::time::{Duration, Instant};", "would stop a page"),
        ("app/router", "saved.settle(battle)", "uses settle()"),
    ];
    for (module, code, _) in breaches {
        let path: ModulePath = module.split('/').map(str::to_owned).collect();
        *modules.get_mut(&path).unwrap() += &format!(" {code}");
    }
    let found = faults(&modules);
    for (module, _, fault) in breaches {
        assert!(found.contains(&format!("{module} {fault}")), "{module} {fault}: {found:?}");
    }
}

/// The window shows what importers say, and has no command line.
#[test]
fn no_importer_names_a_flag() {
    assert_eq!(lines_with_flags("import"), [""; 0]);
    assert!(!lines_with_flags("cli").is_empty(), "the search finds no flag anywhere");
}

#[test]
fn no_line_packs_several_statements_into_one() {
    let mut found = Vec::new();
    for file in source_files(&source_folder()) {
        for (index, line) in std::fs::read_to_string(&file).unwrap().lines().enumerate() {
            if let Some(advice) = puzzle(line) {
                found.push(format!("{}:{}: {advice}", file.display(), index + 1));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));

    for packed in [
        "(self.phase, self.has_played) = (Phase::Over, true);",
        "Some(a) => (x, y) =",
        "let (selected, ground) = Default::default();",
        "return self.phase = Phase::Over;",
        "None => _ = self.commit(),",
    ] {
        assert!(puzzle(packed).is_some(), "{packed}");
    }
}

//! The source keeps to its layout: each folder uses only those before it, no files import each other
//! in a circle, files, ggez and rapier each have one user, and only the guard writes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each module's code without its comments and tests, by its path from the crate's root.
type Modules = BTreeMap<Vec<String>, String>;

fn read(folder: &Path, path: &[String], modules: &mut Modules) {
    for file in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" {
            path.to_vec()
        } else {
            [path, std::slice::from_ref(&name)].concat()
        };
        if name.ends_with("tests") || ["lib", "main", "scenes"].contains(&&*name) {
        } else if file.is_dir() {
            read(&file, &inner, modules);
        } else {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            modules.insert(
                inner,
                code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join(" "),
            );
        }
    }
}

/// Every path in the code, with lists such as `a::{b, c::d}` spelled out.
fn paths(code: &str) -> Vec<Vec<String>> {
    // A macro must name its own crate's items by their public paths.
    let code = code
        .replace("$crate::", "")
        .replace("::{", "::«")
        .replace('}', " } ")
        .replace('«', "« ")
        .replace(',', " ");
    let (mut found, mut lists) = (Vec::new(), Vec::<Vec<String>>::new());
    for word in code
        .split(|c: char| !(c.is_alphanumeric() || "_:«}".contains(c)))
        .filter(|word| !word.is_empty())
    {
        let steps = word.trim_end_matches('«').split("::").filter(|step| !step.is_empty());
        let path: Vec<_> =
            lists.last().into_iter().flatten().cloned().chain(steps.map(str::to_owned)).collect();
        match word {
            "}" => _ = lists.pop(),
            _ if word.ends_with('«') => lists.push(path),
            _ => found.extend((path.len() > 1).then_some(path)),
        }
    }
    found
}

/// The module that a path leads into. One that goes by a folder's `mod.rs` counts as using that.
fn target(from: &[String], path: &[String], modules: &Modules) -> Option<Vec<String>> {
    let ups = path.iter().take_while(|step| *step == "super").count();
    let whole = if path[0] == "crate" {
        path[1..].to_vec()
    } else {
        [&from[..from.len() - ups], &path[ups..]].concat()
    };
    (1..=whole.len())
        .rev()
        .map(|length| whole[..length].to_vec())
        .find(|module| modules.contains_key(module))
        .filter(|module| {
            module != from && (ups > 0 || path[0] == "crate" || module.len() > from.len())
        })
}

fn faults(modules: &Modules, order: &[&str]) -> Vec<String> {
    let rank = |module: &[String]| order.iter().position(|name| *name == module[0]).unwrap();
    let (mut faults, mut uses) = (Vec::new(), BTreeMap::new());
    for (module, code) in modules {
        let used: BTreeSet<_> =
            paths(code).iter().filter_map(|path| target(module, path, modules)).collect();
        let later = used.iter().filter(|other| rank(other) > rank(module));
        faults.extend(later.map(|other| format!("{} uses {}", module.join("/"), other.join("/"))));
        uses.insert(module, used);
        for (word, owner) in [
            ("fs::", "files"),
            ("File::open(", "files"),
            ("File::create", "files"),
            ("tempfile::", "files"),
            (".is_file()", "files"),
            ("ggez::", "app"),
            ("rapier2d::", "physics"),
        ] {
            faults.extend(
                (code.contains(word) && module[0] != owner)
                    .then(|| format!("{} uses {word}", module.join("/"))),
            );
        }
    }
    for (module, code) in modules {
        if code.contains("Hold::take") && module.join("/") != "record/guard" {
            faults.push(format!("{} writes without the guard", module.join("/")));
        }
    }
    for module in modules.keys() {
        let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(&uses[module]));
        while let Some(other) = next.pop() {
            next.extend(uses[other].iter().filter(|&further| reached.insert(further)));
        }
        faults.extend(
            reached.contains(module).then(|| format!("{} is in a circle", module.join("/"))),
        );
    }
    faults
}

#[test]
fn the_source_keeps_to_its_layout() {
    let mut modules = Modules::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let lines = include_str!("../../src/lib.rs").lines();
    let order: Vec<_> = lines
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(faults(&modules, &order), [""; 0]);

    let mut add = |module: &str, code| {
        *modules.get_mut(&module.split('/').map(str::to_owned).collect::<Vec<_>>()).unwrap() += code
    };
    add("sim/tick", " use super::{events::Event}; use std::fs::read;");
    add("api/state", " crate::internals::Scene::new()");
    add("cli/convert", " Hold::take(path)");
    let found = faults(&modules, &order);
    for fault in [
        "sim/tick is in a circle",
        "sim/tick uses fs::",
        "api/state uses internals",
        "cli/convert writes without the guard",
    ] {
        assert!(found.iter().any(|found| found == fault), "{found:?}");
    }
}

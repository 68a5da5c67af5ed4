//! No command destroys a file.

use crate::sandbox::Sandbox;
use std::collections::BTreeMap;
use std::fs;

const DUEL: &str = include_str!("../fixtures/duel-1-inviter.json");

fn contents(sandbox: &Sandbox) -> BTreeMap<std::path::PathBuf, Option<Vec<u8>>> {
    let paths = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

fn sandbox_with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sub/keep", "");
    sandbox.write("own.set", "");
    sandbox.write("m.json", r#"{"size": [600, 400], "colliders": "own.set"}"#);
    sandbox.write("o.json", r#"{"turns": [{}]}"#);
    sandbox.write("geo.json", r#"{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1]]]}"#);
    sandbox.write("tiles.png", "");
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;
    sandbox.write(
        "t.tmx",
        format!(r#"<map width="40" height="30" tilewidth="16" tileheight="16">{tileset}</map>"#),
    );
    sandbox.write("d.json", DUEL);
    sandbox.output("run m.json --record r.json");
    sandbox
}

#[cfg(unix)]
#[test]
fn an_output_that_is_an_input_or_read_only_is_refused_under_any_spelling() {
    let sandbox = sandbox_with_inputs();
    std::os::unix::fs::symlink("m.json", sandbox.path("soft.json")).unwrap();
    fs::hard_link(sandbox.path("m.json"), sandbox.path("hard.json")).unwrap();
    sandbox.write("locked.json", "precious");
    fs::set_permissions(
        sandbox.path("locked.json"),
        std::os::unix::fs::PermissionsExt::from_mode(0o444),
    )
    .unwrap();
    let before = contents(&sandbox);
    let absolute = sandbox.path("m.json");
    for (line, cause) in [
        ("run m.json --svg m.json", "also an input"),
        ("run m.json --record sub/../m.json", "also an input"),
        ("run m.json --record soft.json", "also an input"),
        ("run soft.json --svg hard.json", "also an input"),
        (&format!("predict ./m.json --svg {}", absolute.display()), "also an input"),
        ("run m.json --orders o.json --record o.json", "also an input"),
        ("predict m.json --orders o.json --svg o.json", "also an input"),
        ("run m.json --svg own.set", "also an input"),
        ("play m.json --record m.json", "also an input"),
        ("replay r.json --svg r.json", "also an input"),
        ("convert r.json ./r.json", "also an input"),
        ("convert geo.json geo.json", "also an input"),
        ("duel new m.json --record m.json", "also an input"),
        ("duel host m.json --listen 127.0.0.1:0 --orders o.json --record o.json", "also an input"),
        ("duel send --record d.json --wav d.json", "also an input"),
        ("run d.json --record sub/../d.json", "unfinished duel"),
        ("run m.json --record new.json --svg sub/../new.json", "two outputs"),
        ("duel new m.json --record new.json --wav new.json", "two outputs"),
        ("run m.json --record locked.json", "read-only"),
        ("predict m.json --svg m.json/", "cannot be written"),
        ("run m.json --record d.json/.", "cannot be written"),
        ("run t.tmx --svg tiles.png", "also an input"),
        ("generate locked.json --seed 1", "read-only"),
    ] {
        let error = sandbox.error(line);
        assert!(error.contains(cause) && contents(&sandbox) == before, "{line}: {error}");
    }
    sandbox.output("run r.json --record ./r.json");
    sandbox.output("convert soft.json m.json");
    assert_eq!(sandbox.read_json("r.json")["turns"].as_array().unwrap().len(), 2);
    assert!(sandbox.read_json("m.json")["ships"].is_array());
}

#[test]
fn an_unfinished_duel_is_kept_beside_whatever_replaces_it() {
    let sandbox = sandbox_with_inputs();
    let invitation = sandbox.output("duel new narrows --record other.json");
    let lines = [
        "duel new narrows --record d.json",
        &format!("duel join {invitation} --record sub/../d.json"),
        "run m.json --record d.json",
        "predict m.json --svg d.json",
        "convert m.json d.json",
        "generate d.json --seed 1",
    ];
    for (number, line) in (1..).zip(lines) {
        sandbox.write("d.json", DUEL);
        let kept = format!("d.unfinished-{number}.json");
        let said = sandbox.expect(0, line).1;
        assert!(said.contains(&kept), "{line}: {said}");
        assert!(sandbox.read(&kept) == DUEL && sandbox.read("d.json") != DUEL);
    }
    assert!(!sandbox.expect(0, "run m.json --record r.json").1.contains("kept"));
}

#[test]
fn a_command_that_is_killed_leaves_no_draft() {
    let sandbox = sandbox_with_inputs();
    let before = contents(&sandbox);
    // Its report fills the pipe, so it is held in the middle of its work.
    let mut command = sandbox.command("run narrows --turns 50 --json --record r.json --svg c.svg");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 100]).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && contents(&sandbox) == before);
}

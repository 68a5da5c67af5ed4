//! Every command that writes, against every kind of file that a user can have.

use crate::sandbox::Sandbox;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each way of writing `OUT`, and the status that it ends with when that file is someone's work.
const WRITERS: [(&str, i32); 18] = [
    ("run m.json --record OUT", 0),
    ("run m.json --svg OUT", 0),
    ("predict m.json --svg OUT", 0),
    ("replay r.json --svg OUT", 0),
    ("convert m.json OUT", 0),
    ("convert m.json OUT.tmx", 0),
    ("convert m.json OUT.tmj", 0),
    ("generate OUT --seed 1 --ships 1", 0),
    ("atlas OUT --bbox 24.2,36.3,26.1,37.8 --ships 1", 0),
    ("duel new m.json --record OUT", 0),
    ("duel new m.json --record other.json --wav OUT", 0),
    ("duel join INVITATION --map m.json --record OUT", 0),
    ("duel send --record a.json --wav OUT", 0),
    ("duel resign --record a.json --wav OUT", 0),
    ("duel host m.json --listen 127.0.0.1:0 --wait 0 --turns 0 --record OUT", 0),
    // Nobody is listening, so it gives up, but only after it has written its record.
    ("duel connect NOBODY SHIPPED --wait 0 --record OUT", 1),
    // This command goes on with a voyage, and refuses anything else.
    ("campaign --seed 1 --ai easy --battles 0 --save OUT", 1),
    ("campaign --day 2027-01-31 --ai easy --battles 0 --save OUT", 1),
];

/// These commands write no file, or only the one that they go on from, or only from the window,
/// which has a test of its own.
const OTHER_COMMANDS: [&str; 6] = ["check", "maps", "duel", "duel receive", "play", "edit"];

/// A file of each format, by the name that the source gives the format.
fn samples() -> BTreeMap<&'static str, Vec<u8>> {
    let fixture = |name: &str| {
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
    };
    let written = [
        ("orders file", r#"{"turns": [{"tern": {"steer": 10}}]}"#),
        ("Map", "// My harbour\n{\"size\": [600, 400]}"),
        ("Tmx", r#"<map width="1" height="1"><layer><data encoding="csv">1</data></layer></map>"#),
        ("Tmj", r#"{"width": 1, "height": 1, "layers": [{"type": "tilelayer", "data": [1]}]}"#),
        ("ReadOnly", r#"{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1]]]}"#),
        ("collision rules", r#"{"ice" from "land"}"#),
        ("a drawing", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#),
        ("a later release's", r#"{"format": 99, "kind": "dead-reckoning record", "turns": []}"#),
        ("a format yet to come", "\0\u{1}RIFF"),
    ];
    let frozen = [
        ("map", "map-1.json"),
        ("record", "record-1.json"),
        ("Record", "duel-1-guest.json"),
        ("voyage", "voyage-1.json"),
        ("sea", "sea-1.json"),
        ("settings file", "settings-1.json"),
        ("progress file", "progress-1.json"),
        ("progress with deeds", "progress-2.json"),
        ("the editor's draft", "draft-1.json"),
    ];
    let written = written.map(|(format, text)| (format, text.as_bytes().to_vec()));
    written.into_iter().chain(frozen.map(|(format, name)| (format, fixture(name)))).collect()
}

#[test]
fn no_command_destroys_any_kind_of_file() {
    let sandbox = Sandbox::new();
    let ship = |id, team, y| {
        format!(r#"{{"id": "{id}", "team": "{team}", "class": "sloop", "position": [300, {y}]}}"#)
    };
    let ships = [ship("tern", "red", 100), ship("kite", "blue", 300)].join(",");
    sandbox.write("m.json", format!(r#"{{"size": [600, 400], "ships": [{ships}]}}"#));
    sandbox.output("run m.json --record r.json");
    let invitation = sandbox.output("duel new m.json --record a.json");
    let shipped = sandbox.output("duel new narrows --record b.json");
    let nobody = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (row, (line, status)) in WRITERS.into_iter().enumerate() {
        for (column, (format, contents)) in samples().into_iter().enumerate() {
            let folder = format!("{row}-{column}");
            let extension = line.split_once("OUT").unwrap().1.split(' ').next().unwrap();
            let out = format!("{folder}/out.json");
            let name = format!("out.json{extension}");
            sandbox.write(&format!("{folder}/{name}"), &contents);
            let line = line
                .replace("OUT", &out)
                .replace("NOBODY", &nobody.local_addr().unwrap().to_string())
                .replace("INVITATION", &invitation)
                .replace("SHIPPED", &shipped);
            let goes_on = line.starts_with("campaign") && format == "voyage";
            let (_, said) = sandbox.expect(if goes_on { 0 } else { status }, &line);

            let mut files = sandbox.path(&folder).read_dir().unwrap().map(|it| it.unwrap());
            let kept = files.find(|file| fs::read(file.path()).unwrap() == contents);
            let kept = kept.unwrap_or_else(|| panic!("{line} destroyed {format}")).file_name();
            let is_replaced = kept != *name;
            assert_eq!(is_replaced, !line.starts_with("campaign"), "{line} over {format}");
            assert!(!is_replaced || said.contains(kept.to_str().unwrap()), "{line}: {said}");
        }
    }
}

#[test]
fn every_command_is_accounted_for() {
    let sandbox = Sandbox::new();
    for parent in ["", "duel "] {
        let help = sandbox.output(&format!("{parent}--help"));
        let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
        for name in listed.lines().filter_map(|line| line.split_whitespace().next()) {
            let command = format!("{parent}{name}");
            let is_a_writer = WRITERS.iter().any(|(line, _)| line.starts_with(&command));
            assert!(
                is_a_writer || OTHER_COMMANDS.contains(&&*command) || name == "help",
                "{command}"
            );
        }
    }
}

/// The noun of each stored `Format` under a folder, and each variant of `FileFormat`.
fn formats_in(folder: &Path, found: &mut BTreeSet<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            formats_in(&path, found);
            continue;
        }
        let code = fs::read_to_string(path).unwrap();
        for rest in code.split("noun: \"").skip(1) {
            found.insert(rest.split('"').next().unwrap().to_owned());
        }
        if let Some((_, rest)) = code.split_once("pub enum FileFormat {") {
            let lines = rest.split('}').next().unwrap().lines();
            found.extend(lines.filter_map(|line| line.trim().strip_suffix(',')).map(str::to_owned));
        }
    }
}

#[test]
fn every_format_has_a_sample() {
    let mut formats = BTreeSet::new();
    formats_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut formats);
    assert!(formats.contains("voyage") && formats.contains("Tmx"), "{formats:?}");
    let samples = samples();
    formats.retain(|format| !samples.contains_key(format.as_str()));
    assert_eq!(formats, BTreeSet::new(), "these need a sample");
}

#[test]
fn a_map_that_is_converted_onto_itself_is_kept() {
    let sandbox = Sandbox::new();
    let tiles = ["0,0,0,0", "0,1,0,0", "0,0,0,0"].join(",");
    let layer = format!(
        r#"<layer name="Land" width="4" height="3"><data encoding="csv">{tiles}</data></layer>"#
    );
    let painted =
        format!(r#"<map width="4" height="3" tilewidth="16" tileheight="16">{layer}</map>"#);
    for (extension, text) in [("tmx", &*painted), ("json", "// Mine\n{\"size\": [600, 400]}")] {
        sandbox.write(&format!("my.{extension}"), text);
        sandbox.output(&format!("convert my.{extension} my.{extension} --metres-per-tile 200"));
        assert_eq!(sandbox.read(&format!("my.kept-1.{extension}")), text);
    }
}

#[test]
fn going_on_with_a_match_and_making_things_again_leaves_no_copies() {
    let sandbox = Sandbox::new();
    sandbox.output("run narrows --record r.json");
    for round in 1..4 {
        sandbox.output("run r.json --record r.json --svg c.svg");
        sandbox.output(&format!("generate g.json --seed {round}"));
        sandbox.output(&format!("duel new narrows --record d{round}.json --wav s.wav"));
    }
    let mut game = dead_reckoning::Match::open("narrows").unwrap();
    for _ in 0..3 {
        game.advance(&Default::default()).unwrap();
        game.save(sandbox.path("library.json")).unwrap();
    }
    let names = sandbox.path("").read_dir().unwrap().map(|it| it.unwrap().file_name());
    let copies: Vec<_> = names.filter(|name| name.to_string_lossy().contains("kept")).collect();
    assert!(copies.is_empty(), "{copies:?}");
}

#[test]
fn a_record_that_one_command_is_playing_on_is_refused_to_every_other() {
    let sandbox = Sandbox::new();
    let line = "duel host narrows --listen 127.0.0.1:0 --record a.json";
    let (host, _) = sandbox.start_until(line, "listening: ");
    for line in ["duel send --record a.json", "run narrows --record a.json", "play a.json"] {
        assert!(sandbox.error(line).contains("another window or command"), "{line}");
    }
    sandbox.output("check a.json");
    drop(host);
    sandbox.output("duel send --record a.json");
}

#[test]
fn two_sends_at_once_never_give_two_codes_for_one_turn() {
    let sandbox = Sandbox::new();
    sandbox.output("duel new narrows --record fresh.json");
    for heading in [10, 200] {
        let orders = format!(r#"{{"turns": [{{"tern": {{"steer": {heading}}}}}]}}"#);
        sandbox.write(&format!("{heading}.json"), orders);
    }
    for _ in 0..20 {
        sandbox.write("r.json", sandbox.read("fresh.json"));
        let send = |heading| {
            let line = format!("duel send --record r.json --orders {heading}.json");
            sandbox.command(&line).output().unwrap().stdout
        };
        let codes = std::thread::scope(|scope| {
            let first = scope.spawn(|| send(10));
            [send(200), first.join().unwrap()]
        });
        assert_eq!(codes.iter().filter(|code| !code.is_empty()).count(), 1);
    }
}

#[test]
fn of_two_runs_that_go_on_from_one_record_neither_undoes_the_other() {
    let sandbox = Sandbox::new();
    sandbox.output("run narrows --turns 5 --record first.json");
    for head_start in 0..30 {
        sandbox.write("r.json", sandbox.read("first.json"));
        let run = |turns: usize| {
            let line = format!("run r.json --record r.json --turns {turns}");
            if sandbox.command(&line).output().unwrap().status.success() { turns } else { 0 }
        };
        let played = std::thread::scope(|scope| {
            let first = scope.spawn(|| run(2));
            std::thread::sleep(std::time::Duration::from_millis(head_start));
            run(1) + first.join().unwrap()
        });
        assert_eq!(sandbox.read_json("r.json")["turns"].as_array().unwrap().len(), 5 + played);
    }
}

#[test]
fn notes_in_a_voyage_or_a_duel_are_kept_when_it_goes_on() {
    for (file, line, copy) in [
        ("voyage", "campaign --seed 1 --ai easy --battles 1 --save f.json", "f.kept-1.json"),
        ("Record", "duel send --record f.json", "f.unfinished-1.json"),
    ] {
        let plain = String::from_utf8(samples()[file].clone()).unwrap();
        for note in ["", "/* Mine */", "\"_note\": 1,"] {
            let sandbox = Sandbox::new();
            let text = plain.replacen('{', &format!("{{{note}"), 1);
            sandbox.write("f.json", &text);
            sandbox.output(line);
            let kept = fs::read_to_string(sandbox.path(copy)).ok();
            let expected = if note.is_empty() { None } else { Some(text) };
            assert!(kept == expected, "{line} with {note}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_chart_can_be_sent_to_standard_output_when_that_is_a_file() {
    let sandbox = Sandbox::new();
    let output = fs::File::create(sandbox.path("c.svg")).unwrap();
    let mut command = sandbox.command("run narrows --turns 6 --svg /dev/stdout");
    assert!(command.stdout(output).status().unwrap().success());
    assert!(sandbox.read("c.svg").contains("<svg") && !sandbox.path("c.kept-1.svg").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_keeps_what_its_record_replaces() {
    let sandbox = Sandbox::new();
    let voyage = &samples()["voyage"];
    sandbox.write("v.json", voyage);
    let window = crate::xvfb::Window::open(sandbox.command("play narrows --record v.json"));
    window.click("Play the turn");
    window.find("Turn 2");
    assert!(sandbox.read_json("v.json")["turns"].is_array());
    assert!(fs::read(sandbox.path("v.kept-1.json")).unwrap() == *voyage);
}

use super::group::Blocking;
use super::inheritance::Settled;
use super::*;
use crate::text::{Source, Warnings};

fn settle(text: &str) -> Result<(Settled, Vec<String>), String> {
    let mut warnings = Warnings::default();
    let settled =
        read(Some(&Source::new("my.set", text)), &mut warnings).map_err(|e| e.to_string())?;
    Ok((settled, warnings.into_vec().iter().map(ToString::to_string).collect()))
}

fn group(text: &str, name: &str) -> CollisionGroup {
    settle(text).unwrap().0.groups[name].clone()
}

#[test]
fn the_shipped_rules_use_every_parameter_and_start_with_solid() {
    let mut warnings = Warnings::default();
    let groups = read(None, &mut warnings).unwrap().groups;
    assert_eq!((groups.keys().next().unwrap().as_str(), warnings.into_vec()), ("solid", vec![]));
    let unused = serde_json::to_value(CollisionGroup::default()).unwrap();
    for (key, default) in unused.as_object().unwrap() {
        assert!(
            groups.values().any(|g| serde_json::to_value(g).unwrap()[key] != *default),
            "{key}"
        );
    }
}

#[test]
fn a_child_adds_removes_clears_and_switches_off() {
    let text = r#"
        {"child" from "base" {collideWith "keg" "-LAND"} {canPush "clear" "keg"} {pointCollider 0} {blocking {speed 2}}}
        {"base" {colliderId "mine"} {collideWith "hull" "land"} {canPush "hull"} {pointCollider}
                {noContactsAtAll 1} {blocking {speed 5} {penetration 0.25}}}
        {"free" from "base" {blocking 0}}"#;
    let expected = CollisionGroup {
        collider_id: Some("mine".into()),
        collide_with: vec!["hull".into(), "keg".into()],
        can_push: vec!["keg".into()],
        no_contacts_at_all: true,
        blocking: Some(Blocking { speed: 2.0, penetration: 0.25 }),
        ..CollisionGroup::default()
    };
    assert_eq!(group(text, "child"), expected);
    assert_eq!(group(text, "free").blocking, None);
    assert_eq!(settle(text).unwrap().0.own, ["child", "base", "free"]);
}

#[test]
fn unusual_spellings_mean_the_same() {
    let plain = group(
        r#"{"a" from "keg" {collideWith "solid" "shot"} {pointCollider} {blocking {speed 1.5}}}"#,
        "a",
    );
    for text in [
        "{COLLIDERS ; мина {\r{a FROM Keg{COLLIDEWITH solid, shot}{pointcollider TRUE}{Blocking{SPEED 1,5}}}}\u{1a}",
        "{“a” from “keg” collideWith \"solid\" \"shot\" pointCollider {blocking speed 1.5}}",
    ] {
        assert_eq!((group(text, "a"), settle(text).unwrap().1), (plain.clone(), vec![]), "{text}");
    }
}

#[test]
fn replacing_a_shipped_group_reaches_its_children() {
    let frigate = group(r#"{"Hull" from "hull" {collideWith "-land"}}"#, "frigate");
    assert_eq!(frigate.collide_with, ["hull"]);
}

#[test]
fn unknown_keys_and_types_are_warnings() {
    let (_, warnings) = settle("{\"a\" {colideWith \"x\"}\n {collideWith \"hul\"}}").unwrap();
    assert_eq!(
        warnings,
        [
            r#"my.set:1:7: unknown key "colideWith"; did you mean "collideWith"?"#,
            r#"my.set:2:15: unknown type "hul"; did you mean "hull"?"#,
        ]
    );
}

#[test]
fn errors_give_line_and_column() {
    let types: String =
        (0..27).map(|i| format!("{{\"g{i}\" {{colliderId \"t{i}\"}}}}\n")).collect();
    let chain: String = (0..70).map(|i| format!("{{\"g{}\" from \"g{i}\"}}\n", i + 1)).collect();
    for (text, error) in [
        ("\n {\"a\" {colliderId \"x\"}", "my.set:2:2: this { is never closed"),
        ("{\"a\"}}", "my.set:1:6: this } closes nothing"),
        ("{\"a}\n{\"b\"}", "my.set:1:2: this quote is never closed"),
        (
            "{\"a\" from \"soild\"}",
            "my.set:1:11: unknown parent group \"soild\"; did you mean \"solid\"?",
        ),
        (
            "{\"a\" from \"b\"}\n{\"b\" from \"a\"}",
            "my.set:2:11: groups inherit in a cycle: \"a\" from \"b\" from \"a\"",
        ),
        ("{\"a\" from \"a\"}", "my.set:1:11: groups inherit in a cycle"),
        ("{\"hull\" from \"brig\"}", "my.set:1:14: groups inherit in a cycle"),
        ("{\"a\" {pointCollider 2}}", "my.set:1:21: a flag takes 0, 1 or nothing"),
        ("{\"a\" {blocking {speed NaN}}}", "my.set:1:23: expected one number"),
        ("hello", "my.set:1:1: expected a group"),
        (&types, "my.set:27:20: type \"t26\" is the 33rd"),
        (
            &format!("{{\"g0\"}}{chain}"),
            "my.set:65:13: inheritance is nested deeper than the limit of 64",
        ),
        (&"{".repeat(100_000), "my.set:1:65: nested deeper"),
    ] {
        let found = settle(text).err().unwrap();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn only_comments_may_be_in_another_encoding() {
    let read_file_of = |bytes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        let source = Source { name: "my.set".into(), ..crate::files::read(file.path()).unwrap() };
        let settled = read(Some(&source), &mut Warnings::default());
        settled.map(|settled| settled.own).map_err(|error| error.to_string())
    };
    assert_eq!(read_file_of(b"; \xec\xe8\xed\xe0\n{\"mine\"} ; \xe9").unwrap(), ["mine"]);
    assert_eq!(read_file_of("{\"\u{fffd}\"}".as_bytes()).unwrap(), ["\u{fffd}"]);
    for bytes in [&b"; \xe9\n{\"a;\xe9\"}"[..], b"; \xe9\n{abc\xe9}", b"; \xe9\n{\"ab\x94}"] {
        let expected = "my.set:2:5: the text here is not Unicode; save the file as UTF-8";
        assert_eq!(read_file_of(bytes).unwrap_err(), expected);
    }
    assert!(read_file_of(b";\0 \0a\0").unwrap_err().contains("UTF-16 with no byte-order mark"));
}

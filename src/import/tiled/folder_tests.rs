//! What a map takes from the files round it, and what is said of anything that it loses.

use super::choice_tests::{RED, SAND, SEA, area, island, layer, picture, tileset, tmx};
use crate::geometry::outline;
use crate::import::{ImportOptions, from_tiled};
use crate::scenario::Scenario;
use crate::text::{Source, Warnings};
use serde_json::{Value, json};
use std::path::PathBuf;
use tempfile::TempDir;

/// A folder whose map is `all/game/maps/m.tmx`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.path("all/game/maps/m.tmx");
        folder
    }

    /// The path of a file, whose folders are made.
    fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Gives the map, and all its notes and warnings as one text.
    fn open(&self, text: &str) -> (Scenario, String) {
        let source =
            Source { path: Some(self.path("all/game/maps/m.tmx")), ..Source::new("m.tmx", text) };
        let mut warnings = Warnings::default();
        let (scenario, _) = from_tiled(&source, &ImportOptions::default(), &mut warnings).unwrap();
        (scenario, as_text(warnings))
    }
}

fn as_text(warnings: Warnings) -> String {
    let said = [warnings.notes.clone(), warnings.into_vec()].concat();
    said.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The square metres of a map's land, whether or not it can be played, and what is said in reading it.
fn land_of(text: &str) -> (f64, String) {
    let mut warnings = Warnings::default();
    let imported =
        super::import(&Source::new("m.tmx", text), &ImportOptions::default(), &mut warnings);
    let islands = imported.unwrap().map.islands;
    let land: f64 = islands.iter().map(|island| outline::signed_area(&island.outline)).sum();
    (land.round(), as_text(warnings))
}

/// An island of 30 tiles with a hut of one, in a picture whose path is stale.
fn moved() -> String {
    let hut = layer("name='Layer 2'", |x, y| if (x, y) == (13, 3) { RED } else { 0 });
    tmx(&(tileset("").replace("t.png", "../../Downloads/t.png")
        + &island("Layer 1", SAND, SEA)
        + &hut))
}

#[test]
fn a_moved_picture_is_found_by_name_in_a_near_folder_and_named() {
    for place in ["maps/t.png", "maps/art/T.PNG", "maps/art/sea/t.png", "t.png", "images/t.png"] {
        let folder = Folder::new();
        let path = folder.path(&format!("all/game/{place}"));
        picture().save(&path).unwrap();
        let (scenario, said) = folder.open(&moved());
        assert_eq!(area(&scenario), 30.0 * 256.0, "{place}");
        let taken =
            format!("is missing, so {} is taken for it", crate::files::resolve(&path).display());
        assert!(said.contains(&taken), "{said}");
    }
}

#[test]
fn a_far_or_hidden_picture_or_one_of_another_size_is_not_taken() {
    let folder = Folder::new();
    for place in
        ["t.png", "other/t.png", "game/a/b/t.png", "game/maps/a/b/c/t.png", "game/.git/t.png"]
    {
        picture().save(folder.path(&format!("all/{place}"))).unwrap();
    }
    image::RgbaImage::new(16, 16).save(folder.path("all/game/maps/t.png")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("all/other", "all/game/link"), ("all/t.png", "all/game/t.png")] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    let (_, said) = folder.open(&moved());
    assert!(
        said.contains("is missing, so its tiles are not drawn") && said.contains("a guess"),
        "{said}"
    );
}

#[test]
fn a_moved_tileset_is_found_too() {
    let folder = Folder::new();
    folder.write("all/game/sets/s.tsx", &tileset(""));
    picture().save(folder.path("all/game/sets/t.png")).unwrap();
    let tileset = r#"<tileset firstgid="1" source="C:\Users\me\s.tsx"/>"#.to_owned();
    let (scenario, said) = folder.open(&tmx(&(tileset + &island("Land", SAND, 0))));
    assert!(area(&scenario) == 30.0 * 256.0 && said.contains("s.tsx is taken"), "{said}");
}

const SHIPS: &str = r#"<objectgroup name="Ships">
    <object id="1" type="ship" x="100" y="200" rotation="90"><properties><property name="team" value="red"/></properties></object>
    <object id="2" type="ship" x="400" y="200"/></objectgroup>"#;

fn project(folders: &[&str], class: &str, members: &Value) -> String {
    let members: Vec<_> = members
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| json!({"name": name, "value": value}))
        .collect();
    json!({"folders": folders, "propertyTypes": [{"type": "class", "name": class, "members": members}]}).to_string()
}

fn ships(scenario: &Scenario) -> Vec<String> {
    let described = scenario.map.ships.iter().zip(&scenario.ships);
    described
        .map(|(entry, ship)| {
            format!("{} {} {}", entry.team, ship.class.name, entry.heading.degrees())
        })
        .collect()
}

fn goal(kind: &str) -> String {
    let team = if kind == "hold" { "" } else { "red" };
    format!(
        r#"<objectgroup><object type="goal" x="200" y="20" width="60" height="60"><properties>
        <property name="kind" value="{kind}"/><property name="team" value="{team}"/></properties></object></objectgroup>"#
    )
}

#[test]
fn a_class_has_the_defaults_of_the_project_that_holds_the_map() {
    let members = json!({"team": "blue", "class": "brig", "heading_deg": 180});
    for (place, listed, is_held) in
        [("game/maps", "x", true), ("game", ".", true), (".", "other", false)]
    {
        let folder = Folder::new();
        folder
            .write(&format!("all/{place}/p.tiled-project"), &project(&[listed], "ship", &members));
        let (scenario, said) = folder.open(&tmx(SHIPS));
        let expected = if is_held {
            ["red brig 90", "blue brig 180"]
        } else {
            ["red sloop 90", "red sloop 0"]
        };
        assert_eq!(ships(&scenario), expected);
        assert_eq!(said.contains("p.tiled-project"), is_held, "{said}");
    }
}

#[test]
fn defaults_reach_tiles_and_come_from_old_object_types_too() {
    let folder = Folder::new();
    let project = project(&["."], "peak", &json!({"solid": true})).replacen(
        '{',
        r#"{"objectTypesFile": "o.xml","#,
        1,
    );
    folder.write("all/game/p.tiled-project", &project);
    folder.write("all/game/o.xml", r#"<objecttypes><objecttype name="ship"><property name="team" default="blue"/></objecttype></objecttypes>"#);
    let ground = tileset(r#"<tile id="1" type="peak"/>"#) + &island("A", SAND, SEA);
    let (scenario, said) = folder.open(&tmx(&(ground + SHIPS)));
    assert_eq!(ships(&scenario), ["red sloop 90", "blue sloop 0"]);
    assert!(said.contains("marked solid"), "{said}");
}

#[test]
fn a_goal_has_its_default_turns_only_if_it_counts_turns() {
    let folder = Folder::new();
    let turns = |kind| folder.open(&tmx(&(goal(kind) + SHIPS))).0.map.goal.unwrap().turns;
    assert_eq!((turns("survive"), turns("reach")), (Some(5), None));
    folder.write("all/game/p.tiled-project", &project(&["."], "goal", &json!({"turns": 7})));
    assert_eq!((turns("survive"), turns("hold"), turns("reach")), (Some(7), Some(7), None));
}

#[test]
fn the_starter_project_changes_nothing_and_a_damaged_one_is_a_warning() {
    let folder = Folder::new();
    let starter = include_str!("../../../tiled/starter.tmx");
    let (alone, said_alone) = folder.open(starter);
    folder.write(
        "all/game/maps/p.tiled-project",
        include_str!("../../../tiled/dead-reckoning.tiled-project"),
    );
    folder.write("all/game/maps/objecttypes.xml", include_str!("../../../tiled/objecttypes.xml"));
    let (in_project, said) = folder.open(starter);
    assert_eq!((in_project.map, said), (alone.map, said_alone));
    folder.write("all/game/maps/p.tiled-project", "{");
    assert!(folder.open(starter).1.contains("no class has its defaults"));
}

#[test]
fn whatever_is_beyond_the_edge_is_told_of_and_an_infinite_map_keeps_it() {
    let shape = |x| {
        format!(
            r#"<objectgroup name="Land"><object x="{x}" y="20" width="90" height="20"/></objectgroup>"#
        )
    };
    let chunk = r#"<layer name="Land"><data encoding="csv"><chunk x="29" y="0" width="3" height="2">1,1,1,0,0,0</chunk></data></layer>"#;
    let shifted = layer("name='Land' offsetx='64'", |x, y| u32::from((x, y) == (29, 0)));
    for (contents, words, whole_area) in [
        (shape(600), "\"Land\" has objects outside the map, 1 in all", 1800.0),
        (shape(440), "edge cuts through objects, 1 in all", 1800.0),
        (chunk.to_owned(), "\"Land\" has tiles outside the map, 2 in all", 768.0),
        (shifted, "\"Land\" has tiles outside the map, 1 in all", 256.0),
    ] {
        let text = tmx(&contents);
        let (_, said) = land_of(&text);
        assert!(said.contains(words) && said.contains("make it infinite"), "{said}");
        assert_eq!(
            land_of(&text.replace("<map ", "<map infinite='1' ")),
            (whole_area, String::new())
        );
    }
}

#[test]
fn a_second_goal_does_not_replace_the_first_in_silence() {
    let (_, said) = Folder::new().open(&tmx(&(goal("hold") + &goal("reach") + SHIPS)));
    assert!(said.contains("only one goal"), "{said}");
}

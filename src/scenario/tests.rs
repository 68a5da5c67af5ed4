use crate::import::{MapLocation, list_maps};
use crate::map::MapFile;
use crate::record;
use crate::scenes::{FIRST, SECOND, body, circle, game, load, rectangle, ship, with};
use crate::text::Warnings;
use serde_json::{Value, json};

fn tern() -> Value {
    ship("tern", "sloop", [100.0, 100.0], 90.0, 0.0)
}

/// The error for a good map with these keys changed.
pub fn error(changes: Value) -> String {
    let map = with(json!({"size": [800, 600], "ships": [tern()]}), changes);
    load(&map.to_string(), &mut Warnings::default()).err().expect("an error").to_string()
}

#[test]
fn every_shipped_map_loads_without_a_warning() {
    for (name, location) in list_maps() {
        if let MapLocation::Shipped { .. } = location {
            let mut warnings = Warnings::default();
            record::open(name.to_uppercase().as_ref(), &Default::default(), &mut warnings).unwrap();
            assert_eq!(warnings.into_vec(), []);
        }
    }
}

#[test]
fn an_error_points_at_the_value_and_suggests_a_fix() {
    let text = "{\"size\": [800, 600], \"ships\": [\n  {\"id\": \"tern\", \"team\": \"red\", \"class\": \"slop\", \"position\": [99, 99]}]}";
    assert_eq!(
        load(text, &mut Warnings::default()).err().unwrap().to_string(),
        r#"scene.json:2:42: ship "tern": unknown class "slop"; did you mean "sloop"?"#
    );
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    let ships = |changes| json!({"ships": [tern(), with(tern(), changes)]});
    let rock = |changes| json!({"bodies": [with(body("rock", "dynamic", [300.0; 2], [0.0; 2], json!([circle(2.0)])), changes)]});
    let island = |outline| json!({"islands": [{"outline": outline}]});
    for (changes, cause) in [
        (island(rectangle([50.0, 50.0], [200.0, 200.0])), "ship \"tern\" at [100, 100] is on land"),
        (island(rectangle([99.0, 99.0], [101.0, 101.0])), "is on land"),
        (
            island(json!([[0, 0], [10, 10], [10, 0], [0, 10]])),
            "island 1: the outline crosses itself at [5.0, 5.0]",
        ),
        (island(json!([[0, 0], [10, 10], [0, 0]])), "at least 3 different points"),
        (island(json!([[0, 0], [1, 1], [2, 2]])), "encloses no area"),
        (island(json!([[0, 0], [1e9, 1], [2, 2]])), "past the limit of 100 km"),
        (ships(json!({"id": "kite"})), "overlaps ship \"tern\""),
        (ships(json!({"id": "kite", "heading_deg": 0})), "overlaps ship \"tern\""),
        (ships(json!({"id": "TERN"})), "duplicate id \"TERN\""),
        (ships(json!({"id": "Land"})), "the id \"Land\" is reserved"),
        (ships(json!({"id": "kite", "position": [900, 5]})), "is outside the map"),
        (ships(json!({"id": "kite", "position": [5, 300]})), "reaches outside the map's edge"),
        (ships(json!({"id": "kite", "velocity": [1e30, 0]})), "past the limit of 400 m/s"),
        (rock(json!({"id": "tern"})), "duplicate id"),
        (
            rock(json!({"collider": "soild"})),
            "body \"rock\": unknown collider \"soild\"; did you mean \"solid\"?",
        ),
        (rock(json!({"shapes": []})), "at least one shape"),
        (rock(json!({"shapes": [{}]})), "either a \"circle\" or a \"polygon\""),
        (rock(json!({"shapes": [circle(0.0)]})), "\"radius\" is 0"),
        (
            rock(json!({"shapes": [with(circle(1.0), json!({"material": "steel"}))]})),
            "unknown material",
        ),
        (
            rock(json!({"shapes": [with(circle(1.0), json!({"filter": {"mask": "0xZ"}}))]})),
            "32 bits",
        ),
        (rock(json!({"route": {"points": [[1, 1]], "speed": 1}})), "only a kinematic body"),
        (with(rock(json!({})), island(rectangle([290.0, 290.0], [310.0, 310.0]))), "is on land"),
        (
            with(
                rock(json!({})),
                json!({"joints": [{"kind": "rope", "between": ["rock", "tern"], "length": 5}]}),
            ),
            "its ends start 282.8 m apart",
        ),
        (json!({"colliders": "../secret.set"}), "must be the name of a .set file beside the map"),
        (json!({"colliders": "/etc/x.set"}), "must be the name of a .set file beside the map"),
        (json!({"format": 2, "size": "new"}), "format 2, newer than"),
        (json!({"size": [20001, 600]}), "limit of 20 km"),
        (json!({"size": [800, -1]}), "at least 1 m"),
        (json!({"ships": [], "size": [30, 30]}), "no open water with room for two"),
        (json!({"ships": vec![tern(); 4097]}), "4,097 ships are more than the limit of 4,096"),
        (json!({"classes": {"a": {"from": "b"}, "b": {"from": "a"}}}), "in a cycle"),
        (json!({"classes": {"a": {"length": 9}}}), "class \"a\": \"beam\" is missing"),
        (json!({"classes": {"a": {"from": "sloop", "polar": []}}}), "\"polar\" must list"),
    ] {
        let error = error(changes);
        assert!(error.starts_with("scene.json:1:") && error.contains(cause), "{error}");
    }
}

#[test]
fn names_match_in_any_letter_case() {
    let kite = with(ship("Kite", "FRIGATE", [300.0, 300.0], 0.0, 0.0), json!({"team": "RED"}));
    let game = game(json!({"ships": [tern(), kite]}));
    assert_eq!(game.scenario().teams, ["red"]);
    assert_eq!(game.scenario().find_ship("kITE"), Ok(SECOND));
    assert_eq!(game.scenario().ship(SECOND).class.name, "frigate");
}

#[test]
fn a_maps_class_inherits_what_it_leaves_out() {
    let game = game(json!({
        "classes": {"gig": {"from": "cutter", "beam": 3}, "cutter": {"from": "Sloop", "length": 15}},
        "ships": [ship("a", "gig", [100.0, 100.0], 0.0, 0.0)],
    }));
    let class = &game.scenario().ship(FIRST).class;
    assert_eq!((class.beam, class.length, class.speed), (3.0, 15.0, 16.0));
}

#[test]
fn a_maps_own_class_takes_nothing_from_a_shipped_namesake() {
    let mut whole = serde_json::to_value(&crate::rules::Rules::shipped().classes["sloop"]).unwrap();
    whole
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["crew", "anchors", "oars", "bow_guns", "mortar"].contains(&&**key));
    for ketch in [json!({"from": "sloop"}), whole] {
        let game = game(
            json!({"classes": {"ketch": ketch}, "ships": [ship("a", "ketch", [100.0, 100.0], 0.0, 0.0)]}),
        );
        let class = &game.scenario().ship(FIRST).class;
        assert_eq!((class.length, class.crew, class.mortar), (24.0, 50.0, None));
    }
}

#[test]
fn check_warns_of_fleets_that_cannot_reach_each_other_or_their_goal() {
    let cautions = |wall_end: f32, team| {
        let ships =
            [tern(), with(ship("kite", "sloop", [700.0, 100.0], 0.0, 0.0), json!({"team": team}))];
        let goal = json!({"kind": "reach", "center": [700, 500], "radius": 20});
        let map = json!({"size": [800, 600], "ships": ships, "goal": goal, "islands": [{"outline": rectangle([400.0, 0.0], [404.0, wall_end])}]});
        game(map)
            .scenario()
            .cautions()
            .into_iter()
            .map(|error| error.to_string())
            .collect::<Vec<_>>()
    };
    assert!(cautions(580.0, "blue").is_empty());
    assert_eq!(cautions(596.0, "blue").len(), 2);
    assert_eq!(cautions(600.0, "red"), ["ship \"tern\" cannot reach the goal by water"]);
}

#[test]
fn the_published_schema_is_that_of_the_map_types() {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<MapFile>();
    schema.insert("title".into(), "Dead Reckoning map".into());
    let text = format!("{:#}\n", schema.as_value());
    if text != include_str!("../../docs/map.schema.json").replace('\r', "") {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/map.schema.json"), text).unwrap();
        panic!("docs/map.schema.json was out of date, and has been written again");
    }
}

#[test]
fn a_team_in_full_width_letters_is_the_same_and_one_with_a_stray_mark_is_pointed_out() {
    let ship = |(team, x): (&str, f32)| {
        with(ship(&x.to_string(), "sloop", [x, 99.0], 0.0, 0.0), json!({"team": team}))
    };
    let map = json!({"size": [500, 200], "ships": ([("red", 100.0), ("Ｒｅｄ", 200.0), ("red.", 300.0)].map(ship))});
    let mut warnings = Warnings::default();
    assert_eq!(load(&map.to_string(), &mut warnings).unwrap().scenario().teams, ["red", "red."]);
    assert!(warnings.into_vec()[0].to_string().ends_with("did you mean \"red\"?"));
}

#[test]
fn every_problem_is_listed_at_its_place_and_none_that_only_follows_from_another() {
    let text = r#"{"size": [800, 600], "turn_limit": 0,
 "materials": {"cork": {"density": 0, "friction": -1, "elasticity": 0}},
 "classes": {"gig": {"from": "sloop", "beam": 0, "guns": 99}, "yawl": {"from": "gig"}},
 "islands": [{"outline": [[0, 0], [9, 9]]}, {"outline": [[0, 0], [200, 0], [0, 200]]}],
 "ships": [
  {"id": "a", "team": "red", "class": "slop", "position": [300, 300], "velocity": [999, 0]},
  {"id": "b", "team": "red", "class": "yawl", "position": [400, 300]},
  {"id": "c", "team": "blue", "class": "brig", "position": [50, 50]},
  {"id": "c", "team": "blue", "class": "brig", "position": [900, 50]}],
 "bodies": [{"id": "float", "motion": "dynamic", "position": [500, 500],
   "shapes": [{"circle": {"radius": 1}, "material": "cork"}]}],
 "joints": [{"kind": "rope", "between": ["a", "float"]}, {"kind": "rope", "between": ["x", "b"]}],
 "goal": {"kind": "reach", "center": [9, 9], "radius": 0, "ship": "a"}}"#;
    let error = load(text, &mut Warnings::default()).err().unwrap();
    let expected = [
        "1:36: \"turn_limit\" is 0",
        "2:36: material \"cork\": \"density\" is 0",
        "2:51: material \"cork\": \"friction\" is -1",
        "3:47: class \"gig\": \"beam\" is 0",
        "3:58: class \"gig\": \"guns\" is 99",
        "4:26: island 1: an outline needs",
        "6:39: ship \"a\": unknown class",
        "6:83: ship \"a\": the velocity",
        "8:60: ship \"c\" at [50, 50] is on land",
        "9:10: duplicate id",
        "9:60: ship \"c\" at [900, 50] is outside",
        "12:87: unknown id \"x\"",
        "13:56: the goal: \"radius\" is 0",
    ];
    let listed = format!("{error:#}");
    assert_eq!(listed.lines().count(), expected.len(), "{listed}");
    for (line, start) in listed.lines().zip(expected) {
        assert!(line.starts_with(&format!("scene.json:{start}")), "{listed}");
    }
    assert!(error.to_string().ends_with("(and 12 more)"));
}

#[test]
fn a_problem_is_reported_even_when_what_the_game_adds_depends_on_it() {
    let spoiled = |name: &str| json!({name: {"density": 0, "friction": 0, "elasticity": 0}});
    for changes in [
        json!({"materials": spoiled("earth")}),
        json!({"materials": spoiled("wood"), "classes": {"sloop": {"material": "iron"}}}),
        json!({"materials": spoiled("cork"), "ships": [], "size": [30, 30]}),
    ] {
        let map = with(json!({"size": [800, 600], "ships": [tern()]}), changes);
        let error = load(&map.to_string(), &mut Warnings::default()).err().unwrap();
        assert!(format!("{error:#}").contains("\"density\" is 0"), "{error:#}");
    }
}

use crate::game::Game;
use crate::geometry::{Bounds, Vec2, outline, vec2};
use crate::import::imported::ImportOptions;
use crate::import::{self, tiled};
use crate::record;
use crate::scenario::Scenario;
use crate::scenes::shipped;
use crate::text::{Result, Source, Warnings};
use std::io::Write;

/// A map of 40 by 30 tiles of 16 pixels, so that a pixel is a metre.
fn tmx(contents: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="40" height="30" tilewidth="16" tileheight="16">{contents}</map>"#
    )
}

fn open(text: &str, solid: &[&str]) -> Result<Game> {
    let options = ImportOptions {
        solid: solid.iter().map(|&name| name.to_owned()).collect(),
        ..ImportOptions::default()
    };
    record::open_source(Source::new("m.tmx", text), &options, &mut Warnings::default())
}

fn area(scenario: &Scenario) -> f64 {
    scenario.land.coast.rings().map(outline::signed_area).sum::<f64>().round()
}

fn area_of(contents: &str) -> f64 {
    area(open(&tmx(contents), &[]).unwrap().scenario())
}

fn land_at<const N: usize>(contents: &str, points: [[f32; 2]; N]) -> [bool; N] {
    let game = open(&tmx(contents), &[]).unwrap();
    points.map(|point| game.scenario().land.coast.is_land(point.into()))
}

fn error(text: &str) -> String {
    open(text, &[]).err().expect("an error").to_string()
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// A layer whose first cells are these.
fn tiles(name: &str, first: &[u32]) -> String {
    let cells: Vec<_> =
        first.iter().chain([0; 1200].iter()).take(1200).map(u32::to_string).collect();
    format!(
        r#"<layer name="{name}" width="40" height="30"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

const BOX: &str = r#"<object x="100" y="100" width="20" height="10"/>"#;
/// Tile 1 is solid in a wedge along its top, from the left; tile 2 has no shapes.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
    <object x="0" y="0"><polygon points="0,0 16,0 0,8"/></object></objectgroup></tile></tileset>"#;

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    format!(
        r#"<data encoding="base64" compression="{compression}"> {} </data>"#,
        data_encoding::BASE64.encode(bytes)
    )
}

#[test]
fn every_encoding_and_both_syntaxes_give_the_same_land() {
    let cells: Vec<u32> =
        (0..1200).map(|i| if i < 200 && i % 7 < 3 { 0x9000_0002 } else { 0 }).collect();
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let as_xml = format!(
        "<data>{}</data>",
        cells.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect::<String>()
    );
    let layers = [
        as_xml,
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd),
    ];
    let json = serde_json::json!({"width": 40, "height": 30, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "tilelayer", "name": "land", "width": 40, "height": 30, "data": cells}]});
    let expected = open(&tmx(&tiles("land", &cells)), &[]).unwrap();
    assert_eq!(area(expected.scenario()), 87.0 * 256.0);
    let texts = layers
        .map(|data| tmx(&format!(r#"<layer name="land" width="40" height="30">{data}</layer>"#)));
    for text in texts.into_iter().chain([json.to_string()]) {
        assert_eq!(open(&text, &[]).unwrap().scenario().map, expected.scenario().map);
    }
}

#[test]
fn flips_move_a_tiles_shapes_and_the_diagonal_comes_first() {
    let probes = [[7.9, 1.5], [1.0, 11.0], [14.5, 7.9], [5.0, 15.0]];
    for (flips, expected) in [(0, 0), (0x2000_0000, 1), (0xa000_0000, 2), (0xc000_0000, 3)] {
        let found = land_at(&format!("{TILESET}{}", tiles("land", &[flips | 1])), probes);
        assert_eq!(found, [0, 1, 2, 3].map(|probe| probe == expected), "{flips:x}");
    }
}

#[test]
fn objects_turn_about_their_corner_and_offsets_add_up() {
    let turned = r#"<group offsetx="10" offsety="1"><objectgroup name="walls" offsetx="5"><object x="100" y="100" width="40" height="10" rotation="90"/></objectgroup></group>"#;
    assert_eq!(
        land_at(turned, [[106.0, 140.0], [104.0, 140.0], [116.0, 102.0], [110.0, 100.0]]),
        [true, false, false, false]
    );
    let tile = format!(
        "{TILESET}{}",
        objects("land", r#"<object gid="1" x="100" y="100" width="64" height="32"/>"#)
    );
    assert_eq!((area_of(&tile), land_at(&tile, [[150.0, 70.0]])), (512.0, [true]));
}

#[test]
fn each_figure_covers_its_ground() {
    for (object, expected) in [
        (r#"width="40" height="20"><ellipse/>"#, 628.0),
        (r#"width="40" height="20"><capsule/>"#, 714.0),
        (r#"><polyline points="0,0 50,0 50,50 0,50 0,3"/>"#, 2500.0),
        (r#"><polyline points="0,0 50,0"/>"#, 216.0),
    ] {
        let found = area_of(&objects(
            "land",
            &format!(r#"<object x="99" y="99" {object}</object><object x="5" y="5"/>"#),
        ));
        assert!((found - expected).abs() <= 2.0, "{object}: {found}");
    }
}

#[test]
fn land_is_chosen_by_what_things_are_called() {
    let frame = r#"<object x="-4" y="0" width="650" height="480"/>"#;
    let trigger = r#"<object type="trigger" x="9" y="9" width="9" height="9"/>"#;
    let shore = [(100, 100, 50, 5), (100, 145, 50, 5), (100, 100, 5, 50), (145, 100, 5, 50)]
        .map(|(x, y, w, h)| format!(r#"<object x="{x}" y="{y}" width="{w}" height="{h}"/>"#));
    for (contents, expected) in [
        (
            format!(
                r#"{}<objectgroup name="Collisions" visible="0">{BOX}{trigger}{frame}</objectgroup>"#,
                tiles("Land", &[2])
            ),
            200.0,
        ),
        (format!("{}{}", tiles("Water", &[2; 1200]), tiles("seaWalls", &[2])), 256.0),
        (format!("{}{}", tiles("Tile Layer 1", &[2; 1200]), tiles("Tile Layer 2", &[2])), 256.0),
        (format!("{}{}", objects("Spawn areas", BOX), objects("Wall triggers", BOX)), 0.0),
        (format!("{TILESET}{}{}", tiles("A", &[1, 2]), objects("B", BOX)), 64.0),
        (
            format!(
                r#"{}<objectgroup name="x" class="Land">{BOX}</objectgroup>"#,
                tiles("y", &[2])
            ),
            200.0,
        ),
        (objects("land", &shore.concat()), 2500.0),
    ] {
        assert_eq!(area_of(&contents), expected, "{:.200}", contents.replace(",0", ""));
    }
}

#[test]
fn where_it_is_not_clear_it_lists_the_layers_and_asks() {
    let map = tmx(&format!("{}{}", tiles("A", &[2]), objects("B", BOX)));
    assert_eq!(open(&map, &[]).err().unwrap().unclear_layers().unwrap(), ["A", "B"]);
    assert_eq!(area(open(&map, &["b"]).unwrap().scenario()), 200.0);
    assert!(open(&map, &["C"]).err().unwrap().to_string().contains("unknown layer \"C\""));
}

#[test]
fn advice_on_what_to_change_in_tiled_works() {
    let unclear = tmx(&format!("{}{}", tiles("A", &[2]), objects("B", BOX)));
    assert!(error(&unclear).contains("rename those that are to \"Land\""));
    for (layer, expected) in [("\"A\"", 256.0), ("\"B\"", 200.0)] {
        assert_eq!(
            area(open(&unclear.replace(layer, "\"Land\""), &[]).unwrap().scenario()),
            expected
        );
    }

    let huge = |contents: &str| tmx(contents).replace("width=\"40\"", "width=\"4000\"");
    let refusal = error(&huge(""));
    let (_, metres) = refusal.split_once("a property metres_per_tile of ").unwrap();
    let property =
        format!(r#"<properties><property name="metres_per_tile" value="{metres}"/></properties>"#);
    assert!(open(&huge(&property), &[]).is_ok());
}

#[test]
fn an_infinite_map_starts_at_its_top_left_chunk() {
    let chunk = |x, y, first| {
        format!(
            r#"<chunk x="{x}" y="{y}" width="16" height="16">{first}{}</chunk>"#,
            ",0".repeat(255)
        )
    };
    let map = tmx(&format!(
        r#"<layer name="land"><data encoding="csv">{}{}</data></layer>"#,
        chunk(0, 0, 1),
        chunk(-32, -16, 0)
    ));
    let game = open(&map.replace("<map", "<map infinite=\"1\""), &[]).unwrap();
    assert!(
        game.scenario().map.size == vec2(768.0, 512.0)
            && game.scenario().land.coast.is_land(vec2(520.0, 264.0))
    );
}

#[test]
fn objects_place_ships_wind_bodies_and_goals() {
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    let pieces = format!(
        r#"<object name="tern" class="Brig" x="50" y="60" rotation="90">{}<point/></object><object type="wind" rotation="45">{}</object>
           <object type="body" name="floe" x="200" y="200" width="20" height="20">{}<ellipse/></object>
           <object type="goal" x="400" y="100" width="60" height="60"><ellipse/></object>"#,
        property("Team", "green"),
        property("speed", "5"),
        property("motion", "dynamic"),
    );
    let game = open(&tmx(&objects("land", &pieces)), &[]).unwrap();
    let scenario = game.scenario();
    let ship = &scenario.ships[0];
    assert_eq!(
        (&*scenario.teams[0], &*ship.class.name, ship.start.position, ship.start.heading.degrees()),
        ("green", "brig", vec2(50.0, 60.0), 90.0)
    );
    assert_eq!(
        (scenario.map.wind.from.degrees(), scenario.map.wind.speed, area(scenario)),
        (45.0, 5.0, 0.0)
    );
    assert_eq!(
        (game.snapshot().bodies[0].motion.position, scenario.zone().unwrap().radius),
        (Vec2::splat(210.0), 30.0)
    );
}

#[test]
fn properties_give_old_damage_wind_shifts_and_a_hunt() {
    let object = |attributes, properties: &[(&str, &str)]| {
        let property =
            |(name, value): &(&str, &str)| format!("<property name='{name}' value='{value}'/>");
        format!(
            "<object {attributes}><properties>{}</properties><point/></object>",
            properties.iter().map(property).collect::<String>()
        )
    };
    let pieces = [
        object("class='ketch' x='50' y='60'", &[("under_way", "true")]),
        object(
            "id='7' name='kite' class='gunboat' x='350' y='60'",
            &[("team", "blue"), ("crew", "40")],
        ),
        object("class='wind'", &[("shifts", r#"[{"turn": 3, "speed": 2}]"#)]),
        object("class='goal'", &[("kind", "capture"), ("team", "red"), ("ship", "7")]),
    ];
    let game = open(&tmx(&objects("pieces", &pieces.concat())), &[]).unwrap();
    let scenario = game.scenario();
    let ships = &game.snapshot().ships;
    assert!(
        ships[0].motion.velocity.length() > 4.0 && (ships[1].condition.crew() - 0.4).abs() < 1e-6
    );
    assert_eq!(
        (scenario.map.wind.in_turn(3).speed, scenario.goal.unwrap().quarry()),
        (2.0, scenario.find_thing("kite").ok())
    );
}

#[test]
fn a_map_with_no_ships_gets_equal_fleets_in_connected_water() {
    let wall = objects("land", r#"<object x="140" y="-9" width="20" height="500"/>"#);
    let mut warnings = Warnings::default();
    let (scenario, _) = import::from_tiled(
        &Source::new("m.tmx", tmx(&wall)),
        &ImportOptions::default(),
        &mut warnings,
    )
    .unwrap();
    assert!(
        scenario.ships.len() == 6
            && scenario.ships.iter().all(|ship| ship.start.position.x > 160.0)
    );
    assert_eq!((scenario.first_worths[0], scenario.cautions()), (scenario.first_worths[1], vec![]));
    assert!(warnings.notes.iter().any(|note| note.cause().contains("no ships")));
}

#[test]
fn a_missing_tileset_or_template_is_an_error_only_if_the_land_needs_it() {
    let tileset = r#"<tileset firstgid="1" source="gone.tsx"/>"#;
    let object = r#"<object template="gone.tx" x="1" y="1"/>"#;
    assert_eq!(
        area_of(&format!(
            "{tileset}{}{}{}",
            tiles("art", &[1]),
            objects("decor", object),
            objects("collision", BOX)
        )),
        200.0
    );
    assert!(
        error(&tmx(&format!("{tileset}{}", tiles("land", &[1]))))
            .ends_with("the tileset \"gone.tsx\" is missing, and the land depends on it")
    );
    assert!(error(&tmx(&objects("land", object))).contains("the template \"gone.tx\" is missing"));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let layer = |size, data: &str| {
        tmx(&format!(r#"<layer name="a" width="{size}" height="{size}">{data}</layer>"#))
    };
    for (text, cause) in [
        (tmx("").replace("orthogonal", "oblique"), "m.tmx:1:1: oblique maps are not supported"),
        (tmx(&objects("a", r#"<object x="NaN"/>"#)), "x is \"NaN\", not a number"),
        (layer(2, r#"<data encoding="csv">1,2,3</data>"#), "has 3 cells, but its size needs 4"),
        (layer(2, &packed("zlib", &zlib(&vec![0; 9 << 20]))), "more cells than the 4"),
        (layer(90_000, r#"<data encoding="csv">1</data>"#), "limit of 16,777,216"),
        (
            r#"{"tilewidth": 16, "tileheight": 16, "layers": [{"type": "tilelayr"}]}"#.to_owned(),
            "unknown layer type \"tilelayr\"; did you mean \"tilelayer\"?",
        ),
        (tmx(&"<group>".repeat(99)), "limit of 64"),
        (format!("<!DOCTYPE map [<!ENTITY a \"&a;\">]>{}", tmx("&a;")), "not valid XML"),
        ("<svg/>".to_owned(), "SVG"),
    ] {
        assert!(error(&text).contains(cause), "{}", error(&text));
    }
}

#[test]
fn converting_to_tiled_and_back_loses_nothing() {
    let mut lagoon = shipped("anchorage").scenario().map.clone();
    lagoon.islands[4].holes.push(vec![vec2(120.0, 80.0), vec2(140.1, 80.0), vec2(130.0, 95.0)]);
    lagoon.name = "<&\"\u{1}\n>".to_owned();
    let lagoon = open(&lagoon.to_json(), &[]).unwrap();
    for game in ["cyclades", "harbour", "proving-ground"].map(shipped).into_iter().chain([lagoon]) {
        for text in [tiled::to_tmx(game.scenario()), tiled::to_tmj(game.scenario())] {
            assert_eq!(open(&text, &[]).unwrap().scenario().map, game.scenario().map);
        }
    }
}

#[test]
fn moorings_arrivals_orders_and_a_second_aim_survive_tiled() {
    let game = crate::scenes::game(crate::scenes::staged());
    for text in [tiled::to_tmx(game.scenario()), tiled::to_tmj(game.scenario())] {
        assert_eq!(open(&text, &[]).unwrap().scenario().map, game.scenario().map);
    }
}

#[test]
fn the_starter_map_loads() {
    let game = open(include_str!("../../../tiled/starter.tmx"), &[]).unwrap();
    assert_eq!((game.scenario().teams.len(), game.scenario().land.coast.regions().len()), (2, 2));
}

#[test]
fn what_is_marked_among_scenery_is_land_and_a_solid_tree_does_not_oust_the_island() {
    let tree = r#"<object gid="1" x="300" y="300" width="16" height="16"/>"#;
    assert_eq!(
        area_of(&format!("{TILESET}{}{}", tiles("Land", &[2]), objects("Objects", tree))),
        256.0 + 64.0
    );
    let rock = r#"<object class="land" x="9" y="9" width="5" height="5"/>"#;
    assert_eq!(area_of(&objects("Decoration", &format!("{BOX}{rock}"))), 25.0);
    let spawn = TILESET.replace("<object ", "<object class=\"spawn\" ");
    assert_eq!(area_of(&format!("{spawn}{}", tiles("Land", &[1, 2]))), 256.0);
}

#[test]
fn an_island_stays_an_island_when_it_is_large_or_alone_on_an_infinite_map() {
    let large = r#"<object x="50" y="40" width="540" height="400"/>"#;
    let ship = objects("Ships", r#"<object class="sloop" x="20" y="240"><point/></object>"#);
    assert_eq!(area_of(&(objects("Land", large) + &ship)), 540.0 * 400.0);
    let infinite = tmx(&objects("Land", large)).replace("<map ", "<map infinite=\"1\" ");
    assert_eq!(area(open(&infinite, &[]).unwrap().scenario()), 540.0 * 400.0);
}

#[test]
fn a_tile_may_be_a_part_of_its_picture() {
    let tileset = r#"<tileset firstgid="1"><tile id="0" x="32" width="32" height="32"><image source="a.png" width="256" height="256"/>
        <objectgroup><object width="32" height="16"/></objectgroup></tile></tileset>"#;
    let object = r#"<object gid="1" x="300" y="300" width="32" height="32"/>"#;
    assert_eq!(area_of(&format!("{tileset}{}", objects("Land", object))), 32.0 * 16.0);
}

#[test]
fn namesakes_are_told_apart_a_fort_does_not_sail_and_a_class_property_is_read() {
    let filter = r#"<properties><property name="filter" type="class"><properties><property name="group" value="2"/></properties></property></properties>"#;
    let piece = |id, class| {
        format!(
            r#"<object id="{id}" name="tern" class="{class}" x="{id}00" y="99">{filter}<point/></object>"#
        )
    };
    let game = open(
        &tmx(&objects("Ships", &[piece(1, "sloop"), piece(2, "sloop"), piece(3, "fort")].concat())),
        &[],
    )
    .unwrap();
    let ships = game
        .scenario()
        .map
        .ships
        .iter()
        .map(|ship| (&*ship.id, serde_json::json!(ship.filter)["group"].as_u64()));
    assert_eq!(ships.collect::<Vec<_>>(), [("tern", Some(2)), ("tern-2", Some(2))]);
}

#[test]
fn a_problem_is_placed_at_its_own_object_when_a_crop_removes_an_earlier_one() {
    let ships = r#"
        <object id="1" class="sloop" x="100" y="240"><point/></object>
        <object id="2" class="sloop" x="400" y="240"><point/></object>
        <object id="3" class="sloop" x="500" y="240"><point/>
            <properties><property name="arrives" type="int" value="0"/></properties></object>"#;
    let source = Source::new("m.tmx", tmx(&objects("Ships", ships)));
    let eastern_half = Bounds { min: vec2(0.5, 0.0), max: Vec2::ONE };
    let options = ImportOptions { crop: Some(eastern_half), ..ImportOptions::default() };
    let loaded = import::from_tiled(&source, &options, &mut Warnings::default());
    let error = loaded.expect_err("an error").to_string();
    assert!(error.starts_with("m.tmx:4:"), "{error}");
}

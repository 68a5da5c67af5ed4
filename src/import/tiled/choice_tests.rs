//! Which land is chosen, on maps of 30 by 20 tiles whose island is x 192–288, y 32–112.

use crate::geometry::{Bounds, Vec2, outline, vec2};
use crate::import::{ImportOptions, from_tiled};
use crate::scenario::Scenario;
use crate::text::findings::{ImportFinding, LandRemedy, MapScale, RoomRemedy};
use crate::text::{Diagnostic, Result, Source, Warnings};
use image::{Rgba, RgbaImage};

pub const SEA: u32 = 1;
pub const SAND: u32 = 2;
/// This tile is sand above its rising diagonal, and sea below.
pub const SHORE: u32 = 3;
pub const GREEN: u32 = 4;
pub const RED: u32 = 5;
/// This tile is as blue as water.
pub const SNOW: u32 = 6;
pub const CLEAR: u32 = 7;

pub fn tileset(inner: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" columns="7"><image source="t.png" width="112" height="16"/>{inner}</tileset>"#
    )
}

pub fn layer(attributes: &str, tile: impl Fn(u32, u32) -> u32) -> String {
    let cells: Vec<_> = (0..600).map(|index| tile(index % 30, index / 30).to_string()).collect();
    format!(
        r#"<layer {attributes} width="30" height="20"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

pub fn island(name: &str, inside: u32, outside: u32) -> String {
    layer(&format!("name='{name}'"), |x, y| {
        if (12..18).contains(&x) && (2..7).contains(&y) { inside } else { outside }
    })
}

pub fn tmx(contents: &str) -> String {
    format!(r#"<map width="30" height="20" tilewidth="16" tileheight="16">{contents}</map>"#)
}

/// The picture of the [`tileset`].
pub fn picture() -> RgbaImage {
    let pixel = |x: u32, y: u32| match x / 16 + 1 {
        SEA => Rgba([60, 110, 200, 255]),
        SHORE if x % 16 + y >= 16 => Rgba([60, 110, 200, 255]),
        GREEN => Rgba([70, 130, 50, 255]),
        RED => Rgba([255, 0, 0, 255]),
        SNOW => Rgba([170, 200, 240, 255]),
        CLEAR => Rgba([0; 4]),
        _ => Rgba([220, 200, 140, 255]),
    };
    RgbaImage::from_fn(112, 16, pixel)
}

/// Opens a map beside its picture and its template. Gives the map and its first note.
pub fn open(text: &str, options: &ImportOptions) -> Result<(Scenario, Diagnostic)> {
    let folder = tempfile::tempdir().unwrap();
    picture().save(folder.path().join("t.png")).unwrap();
    let square = r#"<template><object><polygon points="0,0 16,0 16,16 0,16"/></object></template>"#;
    std::fs::write(folder.path().join("square.tx"), square).unwrap();
    let path = folder.path().join("m.tmx");
    let mut warnings = Warnings::default();
    let (scenario, _) = from_tiled(
        &Source { path: Some(path), ..Source::new("m.tmx", text) },
        options,
        &mut warnings,
    )?;
    Ok((scenario, warnings.notes[0].clone()))
}

fn plain(text: &str) -> Scenario {
    open(text, &ImportOptions::default()).unwrap().0
}

pub fn area(scenario: &Scenario) -> f64 {
    scenario.land.coast.rings().map(outline::signed_area).sum::<f64>().round()
}

#[track_caller]
pub fn assert_the_island(text: &str, options: &ImportOptions) -> Diagnostic {
    let (scenario, note) = open(text, options).unwrap();
    let bounds: Vec<_> =
        scenario.land.coast.regions().iter().map(|region| region.bounds()).collect();
    assert_eq!(
        (bounds, area(&scenario)),
        (vec![Bounds { min: vec2(192.0, 32.0), max: vec2(288.0, 112.0) }], 7680.0),
        "{note}"
    );
    note
}

#[test]
fn the_island_is_found_by_how_it_looks() {
    let picture = island("Terrain", SAND, SEA);
    let sprite = r#"<objectgroup name="Things"><object gid="2" x="20" y="200" width="16" height="16"/></objectgroup>"#;
    let house = r#"<objectgroup name="Collisions"><object x="200" y="40" width="20" height="20"/></objectgroup>"#;
    for layers in [
        picture.clone(),
        island("Sea and island", SAND, SEA),
        picture.clone() + sprite,
        picture.clone() + house,
        picture.clone() + &island("Collision", RED, GREEN),
        picture.clone() + &island("Barriers", 0, RED),
        picture.clone() + &layer("name='scrap' visible='0'", |x, _| if x < 3 { SAND } else { 0 }),
        picture.clone() + &layer("name='Clouds'", |x, _| if x < 3 { SAND } else { 0 }),
        picture + &layer("name='Layer 2'", |x, y| if (x, y) == (13, 3) { RED } else { 0 }),
        island("A", SEA, SEA)
            + &island("B", SAND, 0)
            + &layer("name='C'", |x, _| if x == 2 { SEA } else { 0 }),
        island("Water", GREEN, GREEN) + &island("B", SAND, 0) + &island("C", RED, 0),
    ] {
        let note = assert_the_island(&tmx(&(tileset("") + &layers)), &ImportOptions::default());
        let Some(ImportFinding::LandTaken { remedy, .. }) = note.finding() else {
            panic!("{note}")
        };
        let offers_water_tiles = matches!(
            remedy,
            LandRemedy::NameWater | LandRemedy::NameWaterOrLayers | LandRemedy::TakeLayer(_)
        );
        assert!(note.cause().starts_with("land is") && offers_water_tiles, "{note:?}");
    }
}

#[test]
fn what_is_said_of_a_tile_counts_for_more_than_its_colour() {
    for said in [
        r#"<wangsets><wangset><wangcolor name="Deep water"/><wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/><wangcolor name="Snow"/><wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>"#,
        r#"<wangsets><wangset><wangcornercolor name="Sea"/><wangcornercolor name="Sand"/><wangtile tileid="3" wangid="0x10101010"/><wangtile tileid="0" wangid="0x20202020"/></wangset></wangsets>"#,
        r#"<terraintypes><terrain name="Grass"/><terrain name="Water"/></terraintypes><tile id="0" terrain="0,0,0,0"/><tile id="3" terrain="1,1,1,1"/>"#,
        r#"<tile id="0" type="sand"/><tile id="3"><properties><property name="isWater" value="true"/></properties></tile>"#,
    ] {
        for image in ["t.png", "gone.png"] {
            let text =
                tmx(&(tileset(said).replace("t.png", image) + &island("Ground", SEA, GREEN)));
            assert_the_island(&text, &ImportOptions::default());
        }
    }
}

#[test]
fn a_shore_tile_gives_a_straight_coast_through_it() {
    let slope =
        layer("name='Ground'", |x, y| [SAND, SHORE, SEA][((x + y).cmp(&9) as i8 + 1) as usize]);
    let scenario = plain(&tmx(&(tileset("") + &slope)));
    let shore = &scenario.map.islands[0].outline;
    assert!(shore.len() <= 6 && (area(&scenario) / (160.0 * 80.0) - 1.0).abs() < 0.03, "{shore:?}");
}

#[test]
fn a_map_that_is_all_water_is_open_sea() {
    let sea = tileset("") + &island("Ground", SEA, SEA);
    for contents in [sea.clone(), sea + &island("Ripples", SEA, 0)] {
        assert_eq!(area(&plain(&tmx(&contents))), 0.0);
    }
}

#[test]
fn a_guess_says_so_and_each_option_does_as_it_says() {
    let painted = tmx(&(tileset("") + &island("Ground", RED, GREEN)));
    let options = ImportOptions::default;
    assert!(assert_the_island(&painted, &options()).cause().contains("tile 4, a guess"));
    assert_the_island(&painted, &ImportOptions { solid: vec!["ground".to_owned()], ..options() });
    assert_the_island(&painted, &ImportOptions { water_tiles: vec![GREEN], ..options() });
    assert_the_island(
        &painted,
        &ImportOptions { water_tiles: vec![RED], invert: true, ..options() },
    );
    let error = open(&painted, &ImportOptions { water_tiles: vec![9], ..options() }).err().unwrap();
    assert_eq!(
        error.finding(),
        Some(&ImportFinding::AbsentWaterTile { tile: 9, commonest: vec![4, 5] })
    );
    let barrier = tmx(&(tileset("") + &island("Picture", SAND, SEA) + &island("Barriers", 0, RED)));
    assert_the_island(&barrier, &ImportOptions { invert: true, ..options() });
}

#[test]
fn marks_that_the_picture_bears_out_are_kept_as_they_are() {
    let shapes = r#"<objectgroup name="Collisions"><object x="192" y="32" width="96" height="80"/></objectgroup>"#;
    for marks in [shapes.to_owned(), island("Land", SHORE, 0)] {
        let text = tmx(&(tileset("") + &island("Picture", SHORE, SEA) + &marks));
        assert!(assert_the_island(&text, &ImportOptions::default()).cause().contains("taken from"));
    }
}

#[test]
fn a_jetty_in_the_picture_does_not_oust_islands_that_are_only_marked() {
    let jetty = layer("name='Picture'", |x, y| if x < 2 && y == 9 { SAND } else { SEA });
    assert_the_island(
        &tmx(&(tileset("") + &jetty + &island("Collision", RED, 0))),
        &ImportOptions::default(),
    );
}

#[test]
fn marks_that_miss_an_island_are_overruled_but_a_rooms_walls_are_not() {
    let islet = layer("name='Islet'", |x, y| if x < 4 && y > 15 { SAND } else { 0 });
    let main =
        |name: &str, outside| layer(name, |x, y| if x > 19 && y < 10 { SAND } else { outside });
    let picture = main("name='Picture'", SEA) + &islet + &main("name='Collision'", 0);
    assert_eq!(area(&plain(&tmx(&(tileset("") + &picture)))), 116.0 * 256.0);
    let room = island("Floor", 0, SAND) + &island("Collision", RED, 0);
    assert_the_island(&tmx(&(tileset("") + &room)), &ImportOptions::default());
}

#[test]
fn a_tile_that_is_not_in_its_picture_does_not_vanish() {
    assert_the_island(&tmx(&(tileset("") + &island("Ground", 99, SEA))), &ImportOptions::default());
}

#[test]
fn tile_shapes_may_be_templates_and_leave_no_cracks() {
    for shape in [r#"template="square.tx""#, r#"x="0.1" y="0.1" width="15.8" height="15.8""#] {
        let tile = format!(r#"<tile id="1"><objectgroup><object {shape}/></objectgroup></tile>"#);
        assert_the_island(
            &tmx(&(tileset(&tile) + &island("Land", SAND, 0))),
            &ImportOptions::default(),
        );
    }
}

#[test]
fn old_json_keeps_its_tile_properties() {
    let cells: Vec<_> = (0..600)
        .map(|i| 1 + u32::from((12..18).contains(&(i % 30)) && (2..7).contains(&(i / 30))))
        .collect();
    let map = serde_json::json!({"width": 30, "height": 20, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "tilelayer", "name": "Tiles", "width": 30, "height": 20, "data": cells}],
        "tilesets": [{"firstgid": 1, "tiles": {"1": {"probability": 1}}, "tileproperties": {"1": {"collides": true}}}]});
    assert!(
        assert_the_island(&map.to_string(), &ImportOptions::default())
            .cause()
            .contains("marked solid")
    );
}

#[test]
fn cells_and_objects_lie_where_tiled_shows_them_in_every_orientation() {
    let cell = layer("name='Land'", |x, y| u32::from((x, y) == (3, 5)));
    for (layout, size, middle, cell_area) in [
        ("'isometric'", [1600.0, 800.0], [576.0, 144.0], 1024.0),
        ("'staggered' staggeraxis='y' staggerindex='odd'", [1952.0, 336.0], [256.0, 96.0], 1024.0),
        (
            "'hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='16'",
            [1952.0, 488.0],
            [224.0, 136.0],
            1536.0,
        ),
        (
            "'hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='32'",
            [1456.0, 656.0],
            [176.0, 192.0],
            1536.0,
        ),
    ] {
        let text = tmx(&cell).replace(
            r#"tilewidth="16" tileheight="16""#,
            &format!("tilewidth='64' tileheight='32' orientation={layout}"),
        );
        let options = ImportOptions { metres_per_tile: Some(64.0), ..ImportOptions::default() };
        let (scenario, _) = open(&text, &options).unwrap();
        let found = scenario.land.coast.regions()[0].bounds().centre();
        assert_eq!(
            (scenario.map.size, found, area(&scenario)),
            (Vec2::from(size), middle.into(), cell_area),
            "{layout}"
        );
        if layout == "'isometric'" {
            let object = r#"<objectgroup name="Land"><object x="96" y="160" width="32" height="32"/></objectgroup>"#;
            assert_eq!(
                open(&text.replace(&cell, object), &options).unwrap().0.map.islands,
                scenario.map.islands
            );
        }
    }
}

#[test]
fn lists_and_classes_in_properties_are_read_whole() {
    let body = |properties: &str| {
        let object = format!(
            r#"<objectgroup><object type="body" x="99" y="99" width="9" height="9"><properties>{properties}</properties></object></objectgroup>"#
        );
        serde_json::json!(plain(&tmx(&object)).map.bodies[0])
    };
    let list = r#"<property name="motion" value="dynamic"/><property name="velocity" type="list"><item value="2"/><item value="0"/></property>"#;
    assert_eq!(body(list)["velocity"], serde_json::json!([2.0, 0.0]));
    let class = r#"<property name="motion" value="kinematic"/><property name="route" type="class"><properties>
        <property name="points" value="[[99,99],[300,99]]"/><property name="speed" value="4"/></properties></property>"#;
    assert_eq!(body(class)["route"]["points"][1][0], 300.0);
    let json = serde_json::json!({"width": 30, "height": 20, "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": [
        {"type": "body", "x": 99, "y": 99, "width": 9, "height": 9, "properties": [{"name": "motion", "value": "dynamic"},
            {"name": "velocity", "type": "list", "value": [{"type": "float", "value": 2}, 0]}]}]}]});
    assert_eq!(
        serde_json::json!(plain(&json.to_string()).map.bodies[0])["velocity"],
        body(list)["velocity"]
    );
}

#[test]
fn a_pond_is_enlarged_unless_its_scale_was_chosen() {
    let pond = tmx(&(tileset("") + &island("Ground", SEA, SAND)));
    let roomy = plain(&pond);
    assert_eq!((roomy.map.size.x, roomy.ships.len()), (1920.0, 6));
    let at = |metres| {
        open(&pond, &ImportOptions { metres_per_tile: Some(metres), ..ImportOptions::default() })
    };
    let remedy = RoomRemedy::Enlarge(MapScale::MetresPerTile(48.0));
    assert_eq!(at(6.0).err().unwrap().finding(), Some(&ImportFinding::NoRoom(remedy)));
    assert_eq!((at(48.0).unwrap().0.ships.len(), at(16.0).unwrap().0.map.size.x), (6, 480.0));
}

#[test]
fn a_tile_that_is_called_neither_land_nor_water_is_no_lake() {
    let classes =
        r#"<tile id="0" type="water"/><tile id="1" type="land"/><tile id="4" type="city"/>"#;
    let ground = layer("name='map'", |x, y| match (x, y) {
        (13..15, 3..5) => RED,
        (12..18, 2..7) => SAND,
        _ => SEA,
    });
    for image in ["t.png", "gone.png"] {
        let text = tmx(&(tileset(classes).replace("t.png", image) + &ground));
        assert_the_island(&text, &ImportOptions::default());
    }
}

#[test]
fn a_tile_that_is_traced_with_an_open_line_leaves_no_pool() {
    let land = layer("name='land'", |x, y| match (x, y) {
        (12..18, 2) => GREEN,
        (12..18, 3..7) => SAND,
        _ => 0,
    });
    for points in ["0,2 16,2 16,16 0,16", "0,16 0,2 16,2", "0,2 16,2"] {
        let tile = format!(
            r#"<tile id="3"><objectgroup><object><polyline points="{points}"/></object></objectgroup></tile>"#
        );
        let text = tmx(&(tileset(&tile) + &island("ground", SEA, SEA) + &land));
        assert_the_island(&text, &ImportOptions::default());
    }
}

#[test]
fn hexagons_of_an_odd_size_lie_where_tiled_draws_them() {
    let cell = layer("name='Land'", |x, y| u32::from((x, y) == (20, 10)));
    for (layout, size, middle) in [
        ("tilewidth='55' tileheight='48' staggeraxis='x'", [1244.0, 984.0], [847.5, 504.0]),
        ("tilewidth='49' tileheight='55' staggeraxis='y'", [1464.0, 834.0], [984.0, 437.5]),
    ] {
        let text = tmx(&cell).replace(
            r#"tilewidth="16" tileheight="16""#,
            &format!("orientation='hexagonal' hexsidelength='27' {layout}"),
        );
        let scenario = plain(&text);
        let pixels_per_metre = size[0] / scenario.map.size.x;
        let found = scenario.land.coast.regions()[0].bounds().centre();
        assert!((scenario.map.size * pixels_per_metre).abs_diff_eq(size.into(), 0.1), "{layout}");
        assert!((found * pixels_per_metre).abs_diff_eq(middle.into(), 0.1), "{layout}");
    }
}

#[test]
fn one_cell_of_water_is_no_speck_on_a_very_small_map() {
    let pool = "<layer width='3' height='3'><data encoding='csv'>2,2,2,2,1,2,2,2,2</data></layer>";
    let text =
        tmx(&(tileset("") + pool)).replace(r#"width="30" height="20""#, "width='3' height='3'");
    let (scenario, note) = open(&text, &ImportOptions::default()).unwrap();
    assert!(!scenario.land.coast.is_land(scenario.map.size / 2.0), "{note}");
}

#[test]
fn shapes_are_kept_beside_a_layer_that_has_no_gap() {
    let shape = r#"<objectgroup name="Islands"><object x="192" y="32" width="96" height="80"/></objectgroup>"#;
    let text = tmx(&(tileset("") + &island("Land", SEA, SEA) + shape));
    assert_the_island(&text, &ImportOptions::default());
}

//! What naming a tile as water does, on maps whose island is that of the tests of choice.

use super::choice_tests::{
    CLEAR, GREEN, RED, SAND, SEA, SNOW, assert_the_island, island, layer, open, tileset, tmx,
};
use super::look::is_watery;
use crate::import::ImportOptions;
use crate::text::findings::ImportFinding;

fn water(tile: u32) -> ImportOptions {
    ImportOptions { water_tiles: vec![tile], ..ImportOptions::default() }
}

#[test]
fn a_blank_tile_that_fills_upper_layers_hides_nothing() {
    let cursor = layer("name='Cursor'", |x, y| if (x, y) == (13, 3) { RED } else { CLEAR });
    let layers = island("Terrain", SAND, SEA) + &island("Status", CLEAR, CLEAR) + &cursor;
    for image in ["t.png", "gone.png"] {
        let text = tmx(&(tileset("").replace("t.png", image) + &layers));
        assert_the_island(&text, &ImportOptions::default());
        assert_the_island(&text, &water(SEA));
        let absent = ImportFinding::AbsentWaterTile { tile: 9, commonest: vec![SEA, SAND, RED] };
        assert_eq!(open(&text, &water(9)).err().unwrap().finding(), Some(&absent));
    }
}

#[test]
fn once_the_water_is_named_blue_snow_is_land_on_any_layer() {
    let snow_under = island("Back", SNOW, SNOW) + &island("Surface", 0, SEA);
    let snow_over = island("Back", SEA, SEA) + &island("Surface", SNOW, 0);
    for layers in [snow_under, snow_over] {
        assert_the_island(&tmx(&(tileset("") + &layers)), &water(SEA));
    }
}

#[test]
fn named_water_is_brought_out_from_under_layers_that_hide_it_all() {
    let markers = layer("name='Markers' visible='0'", |x, y| {
        if (12..18).contains(&x) && (2..7).contains(&y) { GREEN } else { RED }
    });
    assert_the_island(&tmx(&(tileset("") + &markers + &island("Art", SAND, SAND))), &water(RED));
}

#[test]
fn named_layers_and_named_water_are_both_obeyed() {
    let wide = layer("name='Wide'", |x, y| u32::from(x >= 12 && (2..7).contains(&y)) * SAND);
    let flood = layer("name='Flood'", |x, _| u32::from(x >= 18) * GREEN);
    let shapes =
        r#"<objectgroup name="Wide"><object x="192" y="32" width="96" height="80"/></objectgroup>"#;
    for layers in [wide + &flood, island("Ground", GREEN, GREEN) + shapes + &flood] {
        let options = ImportOptions { solid: vec!["Wide".to_owned()], ..water(GREEN) };
        assert_the_island(&tmx(&(tileset("") + &layers)), &options);
    }
}

fn doubt(layers: &str) -> Option<String> {
    let note = assert_the_island(&tmx(&(tileset("") + layers)), &ImportOptions::default());
    let Some(ImportFinding::LandTaken { doubt, .. }) = note.finding() else { panic!("{note}") };
    doubt.clone()
}

#[test]
fn marks_on_ground_that_shows_no_water_are_a_guess_in_doubt() {
    let marks = island("Collision", RED, 0);
    assert!(doubt(&(island("Art", GREEN, SAND) + &marks)).is_some());
    assert_eq!(doubt(&(island("Art", GREEN, SEA) + &marks)), None);
    assert_eq!(doubt(&marks), None);
    assert_eq!(doubt(&(island("Art", GREEN, GREEN) + &island("Land", SAND, 0))), None);
}

#[test]
fn a_blue_roof_is_no_pond() {
    let roof = layer("name='Houses'", |x, y| {
        u32::from((13..17).contains(&x) && (3..6).contains(&y)) * SEA
    });
    assert_eq!(doubt(&(island("Terrain", SAND, SEA) + &roof)), None);
}

#[test]
fn an_animated_tile_looks_like_its_first_frame() {
    let animated = format!(
        "<tile id='{}'><animation><frame tileid='{}' duration='9'/></animation></tile>",
        RED - 1,
        SEA - 1
    );
    let text = tmx(&(tileset(&animated) + &island("Terrain", SAND, RED)));
    let note = assert_the_island(&text, &ImportOptions::default());
    assert!(note.cause().contains("does not look like water"), "{note}");
}

#[test]
fn a_dark_blue_green_is_a_wood_unless_it_is_more_blue_than_green() {
    let woods = [[12, 44, 42], [6, 67, 55]];
    let waters = [[22, 68, 80], [10, 20, 60], [50, 215, 200], [40, 130, 125]];
    assert_eq!((woods.map(is_watery), waters.map(is_watery)), ([false; 2], [true; 4]));
}

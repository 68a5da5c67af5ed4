//! Small files that ask for a great deal of work.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

fn sea(side: u32, key: &str, things: impl Iterator<Item = Value>) -> Sandbox {
    let ship = |id, at| json!({"id": id, "team": id, "class": "sloop", "position": [at, at], "heading_deg": 90});
    let ships = [ship("near", 40), ship("far", side - 40)];
    let sandbox = Sandbox::new();
    let things: Vec<_> = things.collect();
    let map = json!({"format": 1, "size": [side, side], "ships": ships, key: things});
    sandbox.write("map.json", map.to_string());
    sandbox
}

/// There are 600 strips each way, so that their edges cross 1,440,000 times.
fn strips() -> impl Iterator<Item = [[f32; 2]; 4]> {
    (0..600_u16).map(f32::from).flat_map(|step| {
        let [from, to] = [200.25 + step, 200.75 + step];
        let strip = [[190.0, from], [810.0, from], [810.0, to], [190.0, to]];
        [strip, strip.map(|[x, y]| [y, x])]
    })
}

fn body(id: usize, motion: &str, at: [u32; 2], shapes: Vec<Value>) -> Value {
    json!({"id": format!("b{id}"), "motion": motion, "position": at, "shapes": shapes})
}

#[test]
fn outlines_that_cross_too_often_are_refused_in_every_format() {
    let bodies = strips()
        .enumerate()
        .map(|(id, it)| body(id, "static", [0, 0], vec![json!({"polygon": it})]));
    let islands = sea(1000, "islands", strips().map(|strip| json!({"outline": strip})));
    let degrees =
        |strip: [[f32; 2]; 4]| [0, 1, 2, 3, 0].map(|corner| strip[corner].map(|it| it / 1000.0));
    let areas: Vec<_> = strips().map(|strip| [degrees(strip)]).collect();
    islands
        .write("coast.geojson", json!({"type": "MultiPolygon", "coordinates": areas}).to_string());
    let objects = strips().map(
        |strip| json!({"x": 0, "y": 0, "polygon": strip.map(|[x, y]| json!({"x": x, "y": y}))}),
    );
    let layer =
        json!({"type": "objectgroup", "name": "land", "objects": objects.collect::<Vec<_>>()});
    let drawing = json!({"type": "map", "orientation": "orthogonal", "width": 100, "height": 100,
                         "tilewidth": 10, "tileheight": 10, "layers": [layer]});
    islands.write("drawn.tmj", drawing.to_string());
    let errors = ["map.json", "coast.geojson", "drawn.tmj"]
        .map(|file| islands.error(&format!("check {file}")));
    for error in errors.into_iter().chain([
        sea(1000, "bodies", bodies).error("check map.json"),
        islands.error("run map.json --invert"),
    ]) {
        assert!(error.contains("1,440,000 crossings of outlines"), "{error}");
    }
}

#[test]
fn shapes_in_a_heap_are_refused_with_their_count_and_a_packed_field_is_not() {
    let ball = || json!({"circle": {"radius": 2}});
    let heap = (0..200).map(|id| body(id, "dynamic", [150, 150], vec![ball()]));
    let error = sea(300, "bodies", heap).error("check map.json");
    // Each ship has two shapes, which make a pair.
    assert!(error.contains("19,902 pairs of shapes"), "{error}");
    let one = [body(0, "dynamic", [150, 150], vec![ball(); 200])];
    assert!(sea(300, "bodies", one.into_iter()).error("check map.json").contains("19,902 pairs"));
    let place = |id: u32| [100 + id % 70 * 4, 100 + id / 70 * 4];
    let field = (0..4900).map(|id| body(id as usize, "dynamic", place(id), vec![ball()]));
    assert!(sea(500, "bodies", field).output("check map.json").contains("ok"));
}

#[test]
fn static_shapes_may_be_heaped_up_to_a_million_pairs() {
    let square = |half: f32| json!({"polygon": [[-half, -half], [half, -half], [half, half], [-half, half]]});
    let heap = |count: u16| {
        let one = |id: u16| {
            body(id.into(), "static", [150, 150], vec![square(5.0 + f32::from(id) / 50.0)])
        };
        sea(300, "bodies", (0..count).map(one))
    };
    assert!(heap(1414).output("check map.json").contains("ok"));
    assert!(heap(1415).error("check map.json").contains("1,000,000 pairs of static shapes"));
}

#[test]
fn holes_are_counted_for_each_solid_shape_that_they_are_cut_from() {
    let circle = |role, at: u32| json!({"role": role, "circle": {"radius": 1, "center": [at, 0]}});
    let sieve = |solids: u32| {
        let holes = (0..200).map(|step| circle("hole", step * 6));
        let shapes = holes.chain((0..solids).map(|step| circle("solid", step * 6 + 3))).collect();
        sea(2000, "bodies", [body(0, "static", [100, 1000], shapes)].into_iter())
    };
    assert!(sieve(10).output("check map.json").contains("ok"));
    let error = sieve(110).error("check map.json");
    assert!(error.contains("cutting the holes out of the bodies up to \"b0\""), "{error}");
}

#[test]
fn a_body_with_a_vast_concave_outline_is_refused() {
    let saw = (0..40_000_u16).map(|step| [f32::from(step) / 100.0, f32::from(step % 2)]);
    let corners: Vec<_> = saw.chain([[200.0, 50.0]]).collect();
    let shape = json!({"polygon": corners});
    let sandbox = sea(1000, "bodies", [body(0, "dynamic", [300, 300], vec![shape])].into_iter());
    assert!(sandbox.error("check map.json").contains("40,001 points in bodies' large concave"));
}

#[test]
fn a_route_may_be_as_long_as_the_map_is_wide() {
    let told =
        sea(20_000, "islands", [].into_iter()).output("predict map.json --route near=7500,100");
    assert!(told.contains("The route takes 158 turns"), "{told}");
}

#[test]
fn a_wrong_fire_order_is_told_the_three_that_there_are() {
    let sandbox = Sandbox::new();
    for word in ["at", "", "spent"] {
        sandbox.write("orders.json", json!({"turns": [{"tern": {"fire": word}}]}).to_string());
        let error = sandbox.error("run narrows --orders orders.json");
        assert!(error.trim_end().ends_with("the choices are auto, hold, at"), "{error}");
    }
}

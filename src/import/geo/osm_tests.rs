use super::tests::{open_bytes, refusal};
use serde_json::{Value, json};

const BOUNDS: &str = r#"<bounds minlon="0" minlat="0" maxlon="0.1" maxlat="0.1"/>"#;

/// Points are in hundredths of a degree. A node's id is made from its place, so ways can share it.
type Points<'a> = &'a [(i32, i32)];

fn id((x, y): (i32, i32)) -> i32 {
    1000 * x + y
}

fn degrees(hundredths: i32) -> f64 {
    f64::from(hundredths) / 100.0
}

fn tag(tag: &str) -> String {
    tag.split_once('=')
        .map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#))
        .unwrap_or_default()
}

/// A way, and before it its nodes.
fn way(number: i32, tagged: &str, points: Points<'_>) -> String {
    let mut nodes = String::new();
    let mut references = String::new();
    for &(x, y) in points {
        nodes +=
            &format!(r#"<node id="{}" lon="{}" lat="{}"/>"#, id((x, y)), degrees(x), degrees(y));
        references += &format!(r#"<nd ref="{}"/>"#, id((x, y)));
    }
    format!("{nodes}<way id=\"{number}\">{references}{}</way>\n", tag(tagged))
}

fn lake(members: &[(i32, &str)]) -> String {
    let member =
        |(way, role): &(i32, &str)| format!(r#"<member type="way" ref="{way}" role="{role}"/>"#);
    let members: String = members.iter().map(member).collect();
    format!(
        "<relation id=\"1\">{members}{}{}</relation>\n",
        tag("type=multipolygon"),
        tag("natural=water")
    )
}

fn osm(parts: &[&str]) -> String {
    format!("<osm>\n{}</osm>", parts.concat())
}

fn ring(from: i32, to: i32) -> [(i32, i32); 5] {
    [(from, from), (to, from), (to, to), (from, to), (from, from)]
}

#[test]
fn an_extract_is_its_bounds_and_only_its_coast_makes_land() {
    let text = osm(&[
        BOUNDS,
        &way(1, "natural=coastline", &[(-30, 3), (5, 6)]),
        // The coast leaves the bounds, and curls back round them.
        &way(2, "natural=coastline", &[(5, 6), (14, 7), (14, -5), (3, -5)])
            .replace("<nd ref=\"2995\"/>", "<nd ref=\"2995\"/><nd ref=\"7\"/>"),
        &way(3, "building=yes", &ring(1, 2)),
        &way(4, "highway=primary", &[(8, 9), (8, 1)]),
        &way(5, "leisure=park", &ring(3, 4)),
        &way(6, "natural=coastline", &ring(4, 5)).replace("<way", "<way action=\"delete\""),
        r#"<node id="1" lon="0.05" lat="0.08"><tag k="place" v="town"/><tag k="name" v="A &amp; B"/></node>"#,
        r#"<node id="2" lon="0.01" lat="0.09"><tag k="shop" v="fish"/><tag k="name" v="Shop"/></node>"#,
    ]);
    let map = open_bytes("a.osm", text).unwrap();
    assert_eq!((map.frame(), map.island_sizes().len()), ([0.0, 0.0, 0.1, 0.1], 1));
    assert_eq!(
        [0.015, 0.035, 0.045, 0.09].map(|at| map.is_land(at, at)),
        [false, false, false, true]
    );
    let labels: Vec<_> = map.scenario.map.labels.iter().map(|label| &label.text).collect();
    assert_eq!(labels, ["A & B"]);
}

#[test]
fn a_lake_is_the_same_in_xml_and_in_both_forms_of_overpass_json() {
    let ways: [Points<'_>; 3] = [&[(0, 0), (8, 1), (9, 9)], &[(0, 0), (1, 8), (9, 9)], &ring(4, 5)];
    let roles = [(0, "outer"), (1, "outer"), (2, "inner")];
    let xml =
        osm(&[&way(0, "", ways[0]), &way(1, "", ways[1]), &way(2, "", ways[2]), &lake(&roles)]);

    let node = |&(x, y): &(i32, i32)| json!({"type": "node", "id": id((x, y)), "lon": degrees(x), "lat": degrees(y)});
    let relation = |members: [Value; 3]| json!({"type": "relation", "tags": {"natural": "water"}, "members": members});
    let members = roles.map(|(way, role)| json!({"type": "way", "ref": way, "role": role}));
    let mut by_reference = vec![relation(members.clone())];
    let mut with_geometry = members;
    for (number, points) in ways.into_iter().enumerate() {
        let ids: Vec<_> = points.iter().copied().map(id).collect();
        by_reference.push(json!({"type": "way", "id": number, "nodes": ids}));
        by_reference.extend(points.iter().map(node));
        with_geometry[number]["geometry"] = points.iter().map(node).collect();
    }
    for text in [
        xml,
        json!({"elements": by_reference}).to_string(),
        json!({"elements": [relation(with_geometry)]}).to_string(),
    ] {
        let map = open_bytes("a", text).unwrap();
        assert_eq!([0.02, 0.045, 0.1].map(|at| map.is_land(at, at)), [false, true, true]);
    }
}

#[test]
fn a_coast_that_is_printed_twice_is_one_coast() {
    let coast = way(1, "natural= Coastline", &ring(0, 5));
    let map = open_bytes("a", osm(&[&coast, &coast, &way(1, "", &ring(0, 5))])).unwrap();
    assert!(map.is_land(0.02, 0.02));
}

#[test]
fn a_lake_that_runs_off_an_extract_is_on_the_side_with_no_roads() {
    let shore = way(1, "", &[(-3, 5), (5, 4), (13, 5)]);
    let lake = lake(&[(1, "outer"), (99, "outer")]);
    for (road, is_north_land) in [(8, true), (2, false)] {
        let road = way(2, "highway=primary", &[(1, road), (9, road)]);
        let map = open_bytes("a", osm(&[BOUNDS, &shore, &road, &lake])).unwrap();
        assert_eq!(
            [0.09, 0.01].map(|latitude| map.is_land(0.05, latitude)),
            [is_north_land, !is_north_land]
        );
    }
    let unknown =
        open_bytes("a", osm(&[BOUNDS, &shore, &way(3, "natural=water", &ring(6, 9)), &lake]))
            .unwrap();
    assert!(unknown.has_said("only part of this water's shore"));
}

#[test]
fn osm_with_nothing_to_draw_says_what_to_ask_for() {
    let coast = json!({"type": "way", "id": 1, "nodes": [1, 2], "tags": {"natural": "coastline"}});
    let whole = osm(&[&way(1, "natural=coastline", &ring(0, 5))]);
    for (text, cause) in [
        (
            osm(&[&way(1, "building=yes", &ring(0, 5)), &way(2, "", &ring(6, 9))]),
            "roads and buildings are not land",
        ),
        (json!({"elements": [coast]}).to_string(), "out geom;"),
        (
            osm(&["<remark> runtime error: Query timed out </remark>"]),
            "a:2:9: Overpass did not finish",
        ),
        (osm(&[r#"<node id="1" lon="1,5" lat="2"/>"#]), "a:2:1: lon is \"1,5\", not a number"),
        (whole.replace("</osm>", ""), "the file ends too soon"),
    ] {
        let error = refusal("a", text);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_river_has_banks_however_large_its_island_is() {
    let river = [(0, 1), (10, 1), (10, 3), (9, 3), (9, 4), (1, 4), (1, 3), (0, 3), (0, 1)];
    let island = [(1, 4), (9, 4), (9, 9), (1, 9), (1, 4)];
    let text = osm(&[BOUNDS, &way(1, "natural=water", &river), &way(2, "place=islet", &island)]);
    let map = open_bytes("a.osm", text).unwrap();
    assert_eq!([0.02, 0.035].map(|north| map.is_land(0.005, north)), [false, true]);
}

//! A map as a Tiled file, with its land, ships and wind to edit. One pixel is one metre.

use super::drawing::{EXTRAS, USUAL_METRES_PER_TILE as TILE};
use super::element::Element;
use super::xml;
use crate::geometry::Vec2;
use crate::map::{MapFile, Weather};
use crate::scenario::Scenario;
use crate::text::printable;
use serde_json::{Value, json};

pub fn to_tmj(scenario: &Scenario) -> String {
    format!("{:#}\n", drawing(scenario))
}

pub fn to_tmx(scenario: &Scenario) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml::write(&element("map", &drawing(scenario)), 0, &mut text)
        .expect("writing to a string cannot fail");
    text
}

/// The map in Tiled's JSON.
fn drawing(scenario: &Scenario) -> Value {
    let map = &scenario.map;
    let mut ids = 1..;
    let mut object = |name: &str,
                      class: &str,
                      at: Vec2,
                      rotation: f32,
                      ring: &[Vec2],
                      properties: Vec<Value>| {
        let polygon: Vec<_> =
            ring.iter().map(|point| json!({"x": exact(&point.x), "y": exact(&point.y)})).collect();
        json!({"id": ids.next(), "name": printable(name), "type": class, "x": exact(&at.x), "y": exact(&at.y), "rotation": exact(&rotation),
               "visible": true, "properties": properties, "polygon": polygon})
    };
    let mut land = Vec::new();
    for island in &map.islands {
        let outline = object(
            "",
            "land",
            Vec2::ZERO,
            0.0,
            &island.outline,
            properties(&exact(island), &["outline", "holes"]),
        );
        let owner = json!({"name": "island", "type": "object", "value": outline["id"]});
        land.push(outline);
        land.extend(
            island
                .holes
                .iter()
                .map(|hole| object("", "water", Vec2::ZERO, 0.0, hole, vec![owner.clone()])),
        );
    }
    let ships = map.ships.iter().zip(&scenario.ships).map(|(entry, ship)| {
        let rest = properties(&exact(entry), &["id", "position", "heading_deg"]);
        object(&entry.id, "ship", entry.position, entry.heading.degrees(), &ship.class.hull(), rest)
    });
    let ships: Vec<_> = ships.collect();
    let rest = exact(&MapFile {
        ships: Vec::new(),
        islands: Vec::new(),
        wind: Weather::default(),
        ..map.clone()
    });
    let mut header = json!({"wind_from_deg": exact(&map.wind.from), "wind_speed": exact(&map.wind.speed), EXTRAS: rest});
    if !map.wind.shifts.is_empty() {
        header["wind_shifts"] = exact(&map.wind.shifts);
    }
    let layer = |id, name, colour, objects| json!({"id": id, "type": "objectgroup", "name": name, "color": colour, "opacity": 1, "visible": true, "objects": objects});
    let tiles = (map.size / TILE).ceil().as_uvec2();
    json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "width": tiles.x, "height": tiles.y, "tilewidth": TILE as u32, "tileheight": TILE as u32,
        "backgroundcolor": "#4a8c9c", "nextlayerid": 3, "nextobjectid": ids.next(),
        "properties": properties(&header, &[]), "tilesets": [],
        "layers": [layer(1, "Land", "#e8d8a8", land), layer(2, "Ships", "#e04e26", ships)],
    })
}

/// Goes by way of text, so that an `f32` keeps its short spelling.
fn exact(value: &impl serde::Serialize) -> Value {
    serde_json::to_string(value)
        .and_then(|text| serde_json::from_str(&text))
        .expect("a map is plain data")
}

/// An object's keys as Tiled's properties, but for those `skipped`.
fn properties(object: &Value, skipped: &[&str]) -> Vec<Value> {
    let property = |(name, value): (&String, &Value)| match value {
        Value::Number(_) => json!({"name": name, "type": "float", "value": value}),
        Value::String(text) => json!({"name": name, "type": "string", "value": printable(text)}),
        // JSON spells out every character that XML forbids but these two.
        _ => {
            json!({"name": name, "type": "string", "value": value.to_string().replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")})
        }
    };
    object
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !skipped.contains(&name.as_str()))
        .map(property)
        .collect()
}

/// The same in the shape of Tiled's XML.
fn element(name: &str, value: &Value) -> Element {
    let new = |name: &str| Element { name: name.to_owned(), ..Element::default() };
    let mut made = new(name);
    for (key, value) in value.as_object().into_iter().flatten() {
        let items = value.as_array().into_iter().flatten();
        match (key.as_str(), value) {
            ("type", _) if ["map", "objectgroup"].contains(&name) => {}
            ("visible" | "tilesets", _) => {}
            ("layers", _) => made.children.extend(items.map(|layer| element("objectgroup", layer))),
            ("objects", _) => made.children.extend(items.map(|object| element("object", object))),
            ("properties", _) => made.children.push(Element {
                children: items.map(|item| element("property", item)).collect(),
                ..new(key)
            }),
            ("polygon", _) => {
                let points: Vec<_> =
                    items.map(|point| format!("{},{}", point["x"], point["y"])).collect();
                made.children.push(Element {
                    attributes: vec![("points".to_owned(), points.join(" "))],
                    ..new(key)
                });
            }
            (_, Value::String(text)) => made.attributes.push((key.clone(), text.clone())),
            _ => made.attributes.push((key.clone(), value.to_string())),
        }
    }
    made
}

//! A map as a Tiled file, with its land, ships and wind to edit. One pixel is one metre.

use super::drawing::{EXTRAS, USUAL_METRES_PER_TILE as TILE};
use super::element::Element;
use super::xml;
use crate::geometry::Vec2;
use crate::map::{Island, MapFile, Weather};
use crate::scenario::Scenario;
use crate::text::printable;
use serde_json::{Value, json};
use std::ops::RangeFrom;

pub fn to_tmj(scenario: &Scenario) -> String {
    format!("{:#}\n", tiled_json(scenario))
}

pub fn to_tmx(scenario: &Scenario) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml::write(&element("map", &tiled_json(scenario)), 0, &mut text)
        .expect("writing to a string cannot fail");
    text
}

/// The map in Tiled's JSON.
fn tiled_json(scenario: &Scenario) -> Value {
    let map = &scenario.map;
    let mut ids = 1..;
    let land = land_objects(&map.islands, &mut ids);
    let ships = ship_objects(scenario, &mut ids);
    let layer = |id, name, colour, objects| {
        json!({
            "id": id, "type": "objectgroup", "name": name, "color": colour,
            "opacity": 1, "visible": true, "objects": objects,
        })
    };
    let tiles = (map.size / TILE).ceil().as_uvec2();
    json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "width": tiles.x, "height": tiles.y, "tilewidth": TILE as u32, "tileheight": TILE as u32,
        "backgroundcolor": "#4a8c9c", "nextlayerid": 3, "nextobjectid": ids.next(),
        "properties": map_properties(map), "tilesets": [],
        "layers": [layer(1, "Land", "#e8d8a8", land), layer(2, "Ships", "#e04e26", ships)],
    })
}

/// A polygon in one of Tiled's object layers.
#[derive(Default)]
struct PolygonObject<'a> {
    name: &'a str,
    class: &'a str,
    position: Vec2,
    /// Degrees clockwise about `position`.
    rotation: f32,
    points: &'a [Vec2],
    properties: Vec<Value>,
}

impl PolygonObject<'_> {
    /// The object in Tiled's JSON, with the next of the map's `ids`.
    fn into_json(self, ids: &mut RangeFrom<u32>) -> Value {
        let point = |point: &Vec2| json!({"x": exact(&point.x), "y": exact(&point.y)});
        let polygon: Vec<_> = self.points.iter().map(point).collect();
        json!({
            "id": ids.next(), "name": printable(self.name), "type": self.class,
            "x": exact(&self.position.x), "y": exact(&self.position.y), "rotation": exact(&self.rotation),
            "visible": true, "properties": self.properties, "polygon": polygon,
        })
    }
}

/// Each island's outline, and after it its holes as water that points back at it.
fn land_objects(islands: &[Island], ids: &mut RangeFrom<u32>) -> Vec<Value> {
    let mut objects = Vec::new();
    for island in islands {
        let properties = properties(&exact(island), &["outline", "holes"]);
        let land = PolygonObject {
            class: "land",
            points: &island.outline,
            properties,
            ..PolygonObject::default()
        };
        let land = land.into_json(ids);
        let owner = json!({"name": "island", "type": "object", "value": land["id"]});
        objects.push(land);
        for hole in &island.holes {
            let properties = vec![owner.clone()];
            let water = PolygonObject {
                class: "water",
                points: hole,
                properties,
                ..PolygonObject::default()
            };
            objects.push(water.into_json(ids));
        }
    }
    objects
}

fn ship_objects(scenario: &Scenario, ids: &mut RangeFrom<u32>) -> Vec<Value> {
    let mut objects = Vec::new();
    for (entry, ship) in scenario.map.ships.iter().zip(&scenario.ships) {
        let hull = ship.class.hull();
        let object = PolygonObject {
            name: &entry.id,
            class: "ship",
            position: entry.position,
            rotation: entry.heading.degrees(),
            points: &hull,
            properties: properties(&exact(entry), &["id", "position", "heading_deg"]),
        };
        objects.push(object.into_json(ids));
    }
    objects
}

/// The wind, and all else that is not an object.
fn map_properties(map: &MapFile) -> Vec<Value> {
    let rest =
        MapFile { ships: Vec::new(), islands: Vec::new(), wind: Weather::default(), ..map.clone() };
    let mut keys = json!({
        "wind_from_deg": exact(&map.wind.from),
        "wind_speed": exact(&map.wind.speed),
        EXTRAS: exact(&rest),
    });
    if !map.wind.shifts.is_empty() {
        keys["wind_shifts"] = exact(&map.wind.shifts);
    }
    properties(&keys, &[])
}

/// Turns a value into JSON by way of text, so that an `f32` keeps its short spelling.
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
        _ => {
            // JSON spells out every character that XML forbids but these two.
            let text =
                value.to_string().replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff");
            json!({"name": name, "type": "string", "value": text})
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

/// A part of what [`tiled_json`] gives, in the shape of Tiled's XML.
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

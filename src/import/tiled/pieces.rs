//! Ships, wind, bodies, goals and labels, from objects and properties.
//!
//! An object's properties are read as the keys of the same thing in a JSON map, so the two formats
//! cannot drift apart.

use super::drawing::{Drawing, EXTRAS, USUAL_METRES_PER_TILE};
use super::element::Properties;
use super::layer::Layer;
use super::object::{Figure, Object};
use crate::geometry::{Vec2, vec2};
use crate::import::imported::Imported;
use crate::map::{MapFile, Weather};
use crate::rules::Rules;
use crate::text::json::Document;
use crate::text::{Result, Source, Warnings, limits, names};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static SHIP_CLASSES: LazyLock<Vec<String>> = LazyLock::new(|| {
    Rules::shipped().classes.into_keys().filter(|name| name != Rules::FORT).collect()
});
const OTHER_CLASSES: [&str; 5] = ["ship", "wind", "body", "goal", "label"];
const MAP_KEYS: [&str; 5] = ["name", "description", "credit", "turn_limit", "colliders"];
const SHAPE_KEYS: [&str; 6] = ["role", "material", "filter", "height", "current", "drag"];

type JsonObject = Map<String, Value>;

/// Whether an object is one of ours, and so is never land.
pub fn is_piece(object: &Object) -> bool {
    SHIP_CLASSES
        .iter()
        .map(String::as_str)
        .chain(OTHER_CLASSES)
        .any(|class| names::same(class, &object.tag.class))
}

/// The map without its land.
pub fn read(drawing: &Drawing<'_>, warnings: &mut Warnings) -> Result<Imported> {
    let (mut imported, mut taken) =
        (Imported::new(header(drawing, warnings)?, drawing.scale), BTreeSet::new());
    for (layer, object) in drawing
        .layers
        .iter()
        .flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)))
    {
        if is_piece(object) {
            add_piece(drawing, layer, object, id_of(object, &mut taken), &mut imported, warnings)?;
        }
    }
    Ok(imported)
}

fn header(drawing: &Drawing<'_>, warnings: &mut Warnings) -> Result<MapFile> {
    let (properties, at) = (drawing.root.properties(), drawing.root.offset);
    let damaged =
        |error| drawing.source.diagnose(at, format!("the property {EXTRAS} is damaged: {error}"));
    let mut map: JsonObject =
        serde_json::from_str(properties.get(EXTRAS).unwrap_or("{}")).map_err(damaged)?;
    // Tiled has only whole tiles. The exact size stands unless the map has been resized.
    let exact = map.get("size").and_then(|size| serde_json::from_value::<Vec2>(size.clone()).ok());
    let tile = drawing.cell_size();
    let size =
        exact.filter(|&size| (size / tile).ceil() * tile == drawing.size).unwrap_or(drawing.size);
    map.insert("size".into(), json!(size));
    if properties.get(EXTRAS).is_some() && tile.x != USUAL_METRES_PER_TILE {
        warnings.add(|| {
            drawing.source.diagnose(
                at,
                format!(
                    "the bodies, goal and labels in the property {EXTRAS} keep their own scale"
                ),
            )
        });
    }
    map.entry("name").or_insert(json!(drawing.source.stem()));
    map.extend(
        MAP_KEYS.iter().filter_map(|&key| Some((key.to_owned(), json!(properties.get(key)?)))),
    );
    let from = properties.get("wind_from_deg").or(properties.get("wind_from"));
    let shifts = keys(&properties).shift_remove("wind_shifts");
    map.insert(
        "wind".into(),
        json!({"from_deg": from, "speed": properties.get("wind_speed"), "shifts": shifts}),
    );
    parse(drawing, at, map, warnings)
}

/// Tiled's names need not be unique, and every copy of a template has the same.
fn id_of(object: &Object, taken: &mut BTreeSet<String>) -> String {
    let (name, class) = (&object.tag.name, names::folded(&object.tag.class));
    if name.is_empty() {
        format!("{class}-{}", object.id)
    } else if ["label", "goal", "wind"].contains(&&*class) || taken.insert(names::folded(name)) {
        name.clone()
    } else {
        format!("{name}-{}", object.id)
    }
}

fn add_piece(
    drawing: &Drawing<'_>,
    layer: &Layer,
    object: &Object,
    id: String,
    imported: &mut Imported,
    warnings: &mut Warnings,
) -> Result<()> {
    let (class, at) = (names::folded(&object.tag.class), object.offset);
    let placing = drawing.placing(layer);
    let position = placing.transform_point2(object.anchor());
    let mut keys = keys(&object.tag.properties);
    let mut assume = |defaults: Value| {
        for (key, value) in defaults.as_object().into_iter().flatten() {
            keys.entry(key).or_insert(value.clone());
        }
    };
    match class.as_str() {
        "wind" => {
            let Weather { speed, shifts, .. } = &imported.map.wind;
            assume(json!({"from_deg": object.rotation, "speed": speed, "shifts": shifts}));
            imported.map.wind = parse(drawing, at, keys, warnings)?;
        }
        "label" => {
            let text = if let Figure::Text(text) = &object.figure { text } else { id.as_str() };
            assume(json!({"text": text, "position": position}));
            imported.map.labels.push(parse(drawing, at, keys, warnings)?);
        }
        "goal" => {
            let radius = placing.transform_vector2(object.size).element_sum() / 4.0;
            let kind = object.tag.properties.get("kind").unwrap_or("reach");
            if ["reach", "hold"].iter().any(|zone| names::same(zone, kind)) {
                let radius = if radius > 0.0 { radius } else { 40.0 };
                assume(json!({"kind": kind, "center": position, "radius": radius}));
            }
            // Tiled writes a property of the type "object" as that object's number.
            let objects = || {
                drawing
                    .layers
                    .iter()
                    .flat_map(|layer| layer.objects())
                    .filter(|other| is_piece(other))
            };
            let named = |name: &str| {
                objects()
                    .find(|other| other.tag.name == name)
                    .or(objects().find(|other| other.id == name))
            };
            if let Some(ship) = object.tag.properties.get("ship").and_then(named) {
                let mut taken = BTreeSet::new();
                let mut ids = objects().map(|other| (other, id_of(other, &mut taken)));
                keys.insert(
                    "ship".into(),
                    json!(ids.find(|(other, _)| std::ptr::eq(*other, ship)).map(|(_, id)| id)),
                );
            }
            imported.place("goal", 0, at);
            imported.map.goal = Some(parse(drawing, at, keys, warnings)?);
        }
        "body" => {
            assume(
                json!({"id": id, "motion": "static", "position": position, "heading_deg": object.rotation}),
            );
            let shape = shape(object, placing.matrix2.x_axis.x, &mut keys);
            keys.entry("shapes").or_insert(json!([shape]));
            imported.place("bodies", imported.map.bodies.len(), at);
            imported.map.bodies.push(parse(drawing, at, keys, warnings)?);
        }
        _ => {
            let class = if class == "ship" { &SHIP_CLASSES[0] } else { &class };
            assume(
                json!({"id": id, "team": "red", "class": class, "position": position, "heading_deg": object.rotation}),
            );
            imported.place("ships", imported.map.ships.len(), at);
            imported.map.ships.push(parse(drawing, at, keys, warnings)?);
        }
    }
    Ok(())
}

/// The object's own outline as a body's one shape, with the keys that belong to a shape.
fn shape(object: &Object, metres_per_pixel: f32, keys: &mut JsonObject) -> JsonObject {
    let is_fluid =
        keys.get("role").and_then(Value::as_str).is_some_and(|role| names::same(role, "fluid"));
    let own = SHAPE_KEYS.iter().filter(|&&key| key != "drag" || is_fluid);
    let mut shape: JsonObject = own.filter_map(|&key| keys.shift_remove_entry(key)).collect();
    let origin = object.placing().inverse().transform_point2(object.anchor());
    let points: Vec<_> =
        object.points().into_iter().map(|at| (at - origin) * metres_per_pixel).collect();
    let (key, value) = match object.figure {
        Figure::Ellipse
            if !object.is_slanted() && object.size == vec2(object.size.y, object.size.x) =>
        {
            ("circle", json!({"radius": object.size.x / 2.0 * metres_per_pixel}))
        }
        _ if points.len() < 3 => ("circle", json!({"radius": 2.5})),
        _ => ("polygon", json!(points)),
    };
    shape.insert(key.to_owned(), value);
    shape
}

/// A value that is a JSON list or object counts as one. Any other stays text, which will do for a
/// number or a switch too.
fn keys(properties: &Properties) -> JsonObject {
    let spelled = |key: &str| {
        if key == "heading" { "heading_deg".to_owned() } else { key.replace("ship_class", "class") }
    };
    properties
        .0
        .keys()
        .filter_map(|key| Some((spelled(key), unpacked(json!(properties.get(key)?), 0))))
        .collect()
}

/// With any lists and objects that are written as text inside it. A blank member is left out.
fn unpacked(value: Value, depth: usize) -> Value {
    let inner = |value| unpacked(value, depth + 1);
    match value {
        _ if depth > limits::DEPTH => value,
        Value::String(text) => match serde_json::from_str::<Value>(&text) {
            Ok(packed) if packed.is_array() || packed.is_object() => inner(packed),
            _ => Value::String(text),
        },
        Value::Array(items) => items.into_iter().map(inner).collect(),
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, value)| value != "")
            .map(|(key, value)| (key, inner(value)))
            .collect(),
        plain => plain,
    }
}

/// Reads keys as a JSON map's would be read, with messages placed at `offset` in the Tiled file.
fn parse<T: DeserializeOwned>(
    drawing: &Drawing<'_>,
    offset: usize,
    keys: JsonObject,
    warnings: &mut Warnings,
) -> Result<T> {
    let mut own = Warnings::default();
    let read = Document::parse(Source::new("", Value::Object(keys).to_string()))
        .and_then(|document| document.read(&mut own));
    for warning in own.into_vec() {
        warnings.add(|| drawing.source.diagnose(offset, warning.cause()));
    }
    read.map_err(|error| drawing.source.diagnose(offset, error.cause()))
}

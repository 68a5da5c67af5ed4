//! Ships, wind, bodies, goals and labels, from objects and properties.
//!
//! An object's properties are read as the keys of the same thing in a JSON map, so the two formats
//! cannot drift apart.

use super::drawing::{Drawing, EXTRAS, USUAL_METRES_PER_TILE};
use super::element::Properties;
use super::layer::Layer;
use super::object::{Object, ObjectFigure};
use super::project::starter_default;
use crate::geometry::Vec2;
use crate::import::imported::Imported;
use crate::map::{MapFile, Weather, rename_former_actions};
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

/// The radii in metres of a goal and of a body that are drawn as points.
const POINT_GOAL_RADIUS: f32 = 40.0;
const POINT_BODY_RADIUS: f32 = 2.5;

type JsonObject = Map<String, Value>;

/// Whether an object has one of the game's classes, and so is never land.
pub fn is_piece(object: &Object) -> bool {
    SHIP_CLASSES
        .iter()
        .map(String::as_str)
        .chain(OTHER_CLASSES)
        .any(|class| names::same(class, &object.metadata.class))
}

/// The map without its land.
pub fn read(drawing: &Drawing<'_>, warnings: &mut Warnings) -> Result<Imported> {
    let map = header(drawing, warnings)?;
    let mut imported = Imported::new(map, drawing.scale, drawing.enlarge);
    let mut taken = BTreeSet::new();
    let mut classes_met = BTreeSet::new();
    for layer in &drawing.layers {
        for object in layer.objects().iter().filter(|object| is_piece(object)) {
            let class = names::folded(&object.metadata.class);
            if ["goal", "wind"].contains(&&*class) && !classes_met.insert(class.clone()) {
                let cause = format!("a map has only one {class}, so this replaces an earlier one");
                warnings.add(|| drawing.source.diagnose(object.written_at, cause));
            }
            add_piece(drawing, layer, object, id_of(object, &mut taken), &mut imported, warnings)?;
        }
    }
    Ok(imported)
}

/// The map as its own properties give it, with no objects.
fn header(drawing: &Drawing<'_>, warnings: &mut Warnings) -> Result<MapFile> {
    let properties = &drawing.properties;
    let offset = drawing.root.offset;
    let damaged = |error| {
        drawing.source.diagnose(offset, format!("the property {EXTRAS} is damaged: {error}"))
    };
    let mut map: JsonObject =
        serde_json::from_str(properties.get(EXTRAS).unwrap_or("{}")).map_err(damaged)?;
    // Tiled has only whole tiles. The exact size stands unless the map has been resized.
    let exact = map.get("size").and_then(|size| serde_json::from_value::<Vec2>(size.clone()).ok());
    let tile = drawing.cell_size();
    let size =
        exact.filter(|&size| (size / tile).ceil() * tile == drawing.size).unwrap_or(drawing.size);
    map.insert("size".into(), json!(size));
    if drawing.is_exported() && tile.x != USUAL_METRES_PER_TILE {
        let cause =
            format!("the bodies, goal and labels in the property {EXTRAS} keep their own scale");
        warnings.add(|| drawing.source.diagnose(offset, cause));
    }
    map.entry("name").or_insert(json!(drawing.source.stem()));
    for key in MAP_KEYS {
        if let Some(value) = properties.get(key) {
            map.insert(key.to_owned(), json!(value));
        }
    }
    let wind = json!({
        "from_deg": properties.get("wind_from_deg").or(properties.get("wind_from")),
        "speed": properties.get("wind_speed"),
        "shifts": keys_of(properties).shift_remove("wind_shifts"),
    });
    map.insert("wind".into(), wind);
    if let Some(mission) = map.get_mut("mission") {
        rename_former_actions(mission);
    }
    parse(drawing, offset, map, warnings)
}

/// Tiled's names need not be unique, and every copy of a template has the same.
fn id_of(object: &Object, taken: &mut BTreeSet<String>) -> String {
    let name = &object.metadata.name;
    let class = names::folded(&object.metadata.class);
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
    let class = names::folded(&object.metadata.class);
    let offset = object.written_at;
    let placing = drawing.placing(layer);
    let position = placing.transform_point2(object.anchor());
    let mut keys = keys_of(&object.metadata.properties);
    let Imported { map, offsets, .. } = imported;
    match class.as_str() {
        "wind" => {
            let Weather { speed, shifts, .. } = &map.wind;
            let defaults = json!({"from_deg": object.rotation, "speed": speed, "shifts": shifts});
            add_defaults(&mut keys, &defaults);
            map.wind = parse(drawing, offset, keys, warnings)?;
        }
        "label" => {
            let text =
                if let ObjectFigure::Text(text) = &object.figure { text } else { id.as_str() };
            add_defaults(&mut keys, &json!({"text": text, "position": position}));
            map.labels.push(parse(drawing, offset, keys, warnings)?);
        }
        "goal" => {
            let properties = &object.metadata.properties;
            let kind = properties.get("kind").unwrap_or("reach");
            if ["reach", "hold"].iter().any(|zone| names::same(zone, kind)) {
                let drawn = placing.transform_vector2(object.size).element_sum() / 4.0;
                let radius = if drawn > 0.0 { drawn } else { POINT_GOAL_RADIUS };
                add_defaults(
                    &mut keys,
                    &json!({"kind": kind, "center": position, "radius": radius}),
                );
            }
            if names::same(kind, "survive") {
                // A map may have been sent on without the project that it was drawn in.
                add_defaults(&mut keys, &json!({"turns": starter_default("goal", "turns")}));
            }
            if let Some(ship) = properties.get("ship").and_then(|name| find_id(drawing, name)) {
                keys.insert("ship".into(), json!(ship));
            }
            offsets.insert("goal", 0, offset);
            map.goal = Some(parse(drawing, offset, keys, warnings)?);
        }
        "body" => {
            let defaults = json!({
                "id": id, "motion": "static", "position": position, "heading_deg": object.rotation,
            });
            add_defaults(&mut keys, &defaults);
            let shape = take_shape(object, placing.matrix2.x_axis.x, &mut keys);
            keys.entry("shapes").or_insert(json!([shape]));
            offsets.insert("bodies", map.bodies.len(), offset);
            map.bodies.push(parse(drawing, offset, keys, warnings)?);
        }
        _ => {
            let class = if class == "ship" { &SHIP_CLASSES[0] } else { &class };
            let defaults = json!({
                "id": id, "team": "red", "class": class,
                "position": position, "heading_deg": object.rotation,
            });
            add_defaults(&mut keys, &defaults);
            offsets.insert("ships", map.ships.len(), offset);
            map.ships.push(parse(drawing, offset, keys, warnings)?);
        }
    }
    Ok(())
}

/// Adds each key of `defaults` that is not there already.
fn add_defaults(keys: &mut JsonObject, defaults: &Value) {
    for (key, value) in defaults.as_object().into_iter().flatten() {
        keys.entry(key).or_insert(value.clone());
    }
}

/// The id of the piece that a property refers to by its name, or else by its number: that is how
/// Tiled writes a property of the type "object".
fn find_id(drawing: &Drawing<'_>, reference: &str) -> Option<String> {
    let objects = drawing.layers.iter().flat_map(Layer::objects);
    let pieces: Vec<_> = objects.filter(|object| is_piece(object)).collect();
    let by_name = pieces.iter().position(|piece| piece.metadata.name == reference);
    let index = by_name.or_else(|| pieces.iter().position(|piece| piece.id == reference))?;
    // An id depends on the names that earlier pieces have taken.
    let mut taken = BTreeSet::new();
    for earlier in &pieces[..index] {
        id_of(earlier, &mut taken);
    }
    Some(id_of(pieces[index], &mut taken))
}

/// The object's own outline as a body's one shape. The keys that belong to a shape move into it.
fn take_shape(object: &Object, metres_per_pixel: f32, keys: &mut JsonObject) -> JsonObject {
    let is_fluid =
        keys.get("role").and_then(Value::as_str).is_some_and(|role| names::same(role, "fluid"));
    let own = SHAPE_KEYS.iter().filter(|&&key| key != "drag" || is_fluid);
    let mut shape: JsonObject = own.filter_map(|&key| keys.shift_remove_entry(key)).collect();
    let origin = object.placing().inverse().transform_point2(object.anchor());
    let points: Vec<_> =
        object.points().into_iter().map(|at| (at - origin) * metres_per_pixel).collect();
    let is_circle = matches!(object.figure, ObjectFigure::Ellipse)
        && !object.is_slanted()
        && object.size.x == object.size.y;
    if is_circle {
        shape.insert("circle".into(), json!({"radius": object.size.x / 2.0 * metres_per_pixel}));
    } else if points.len() < 3 {
        shape.insert("circle".into(), json!({"radius": POINT_BODY_RADIUS}));
    } else {
        shape.insert("polygon".into(), json!(points));
    }
    shape
}

/// Properties as the keys of a JSON map. A value that is a JSON list or object counts as one. Any
/// other stays text, which will do for a number or a switch too.
fn keys_of(properties: &Properties) -> JsonObject {
    let mut keys = JsonObject::new();
    for name in properties.0.keys() {
        let Some(value) = properties.get(name) else { continue };
        let key = match name.as_str() {
            "heading" => "heading_deg",
            "ship_class" => "class",
            other => other,
        };
        keys.entry(key).or_insert(unpacked(json!(value), 0));
    }
    keys
}

/// The value, with any lists and objects that are written as text inside it parsed. A blank member
/// is left out.
fn unpacked(value: Value, depth: usize) -> Value {
    if depth > limits::DEPTH {
        return value;
    }
    let inner = |value| unpacked(value, depth + 1);
    match value {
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

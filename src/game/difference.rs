//! Finding the first field in which two snapshots differ.

use crate::scenario::{Scenario, ShipId};
use crate::sim::Snapshot;
use serde_json::Value;

/// Describes the first field that differs, and the ship or body that it belongs to.
pub fn first_difference(
    stored: &Snapshot,
    played: &Snapshot,
    scenario: &Scenario,
) -> Option<String> {
    if stored.hash() == played.hash() {
        return None;
    }
    let stored_json = as_written(stored);
    let played_json = as_written(played);
    let mut path = Vec::new();
    let (stored_value, played_value) = find_difference(&stored_json, &played_json, &mut path);
    let field = describe_field(&path, stored, scenario)?;
    Some(format!("{field} is {stored_value} in the record, but {played_value} when played again"))
}

/// Spells a path into a snapshot's JSON, with a ship or a body named by its id.
fn describe_field(path: &[String], snapshot: &Snapshot, scenario: &Scenario) -> Option<String> {
    match path {
        [list, index, field @ ..] if list == "ships" => {
            let ship = scenario.ship(ShipId(index.parse().ok()?));
            Some(format!("ship \"{}\", {}", ship.id, field.join(".")))
        }
        [list, index, field @ ..] if list == "bodies" => {
            let body = snapshot.bodies.get(index.parse::<usize>().ok()?);
            let name = body.map_or("", |body| scenario.name_of(body.id.into()));
            Some(format!("body \"{name}\", {}", field.join(".")))
        }
        field => Some(field.join(".")),
    }
}

/// The snapshot is converted by way of text, so that numbers read as they do in the record.
fn as_written(snapshot: &Snapshot) -> Value {
    let text = serde_json::to_string(snapshot).expect("a snapshot is plain data");
    serde_json::from_str(&text).expect("it was just written")
}

/// Gives the innermost values that differ, and adds the keys and indices that lead there to `path`.
/// A list of numbers, such as a position, counts as one value.
fn find_difference<'a>(
    a: &'a Value,
    b: &'a Value,
    path: &mut Vec<String>,
) -> (&'a Value, &'a Value) {
    // Text tells 0 from -0, which `==` does not.
    let differ = |a: &Value, b: &Value| {
        let [a, b] = [a, b].map(Value::to_string);
        a != b
    };
    match (a, b) {
        (Value::Object(first), Value::Object(second)) => {
            for key in first.keys().chain(second.keys()) {
                if differ(&a[key], &b[key]) {
                    path.push(key.clone());
                    return find_difference(&a[key], &b[key], path);
                }
            }
        }
        (Value::Array(first), Value::Array(second)) if !first.iter().all(Value::is_number) => {
            for index in 0..first.len().max(second.len()) {
                if differ(&a[index], &b[index]) {
                    path.push(index.to_string());
                    return find_difference(&a[index], &b[index], path);
                }
            }
        }
        _ => {}
    }
    (a, b)
}

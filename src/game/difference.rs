//! Says where two snapshots part.

use crate::scenario::{Scenario, ShipId};
use crate::sim::Snapshot;
use serde_json::Value;

/// The first field that differs, and whose it is.
pub fn first_difference(
    stored: &Snapshot,
    played: &Snapshot,
    scenario: &Scenario,
) -> Option<String> {
    if stored.hash() == played.hash() {
        return None;
    }
    let bodies = &stored.bodies;
    let (stored, played) = (as_written(stored), as_written(played));
    let mut path = Vec::new();
    let (stored, played) = descend(&stored, &played, &mut path);
    let (owner, field) = match &path[..] {
        [list, index, field @ ..] if list == "ships" => {
            let ship = scenario.ship(ShipId(index.parse().ok()?));
            (format!("ship \"{}\", ", ship.id), field)
        }
        [list, index, field @ ..] if list == "bodies" => {
            let body = bodies
                .get(index.parse::<usize>().ok()?)
                .map(|body| scenario.name_of(body.id.into()));
            (format!("body \"{}\", ", body.unwrap_or_default()), field)
        }
        field => (String::new(), field),
    };
    let field = field.join(".");
    Some(format!("{owner}{field} is {stored} in the record, but {played} when played again"))
}

/// Goes by way of text, so that numbers read as they do in the record.
fn as_written(snapshot: &Snapshot) -> Value {
    let text = serde_json::to_string(snapshot).expect("a snapshot is plain data");
    serde_json::from_str(&text).expect("it was just written")
}

fn descend<'a>(a: &'a Value, b: &'a Value, path: &mut Vec<String>) -> (&'a Value, &'a Value) {
    let children: Vec<_> = match (a, b) {
        (Value::Object(first), Value::Object(second)) => {
            first.keys().chain(second.keys()).map(|key| (key.clone(), &a[key], &b[key])).collect()
        }
        (Value::Array(first), Value::Array(second)) if !first.iter().all(Value::is_number) => {
            (0..first.len().max(second.len())).map(|i| (i.to_string(), &a[i], &b[i])).collect()
        }
        _ => Vec::new(),
    };
    // Text tells 0 from -0, which `==` does not.
    let text = Value::to_string;
    let Some((step, a, b)) = children.into_iter().find(|(_, a, b)| text(a) != text(b)) else {
        return (a, b);
    };
    path.push(step);
    descend(a, b, path)
}

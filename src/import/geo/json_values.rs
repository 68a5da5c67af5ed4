//! The values that GeoJSON and OpenStreetMap's JSON are both made of, each with a fault if it is wrong.

use super::collector::{Fault, Read, coordinate};
use crate::text::json::Node;

/// The properties that are text or true. Some converters put OpenStreetMap's under `tags`.
pub fn tags(properties: Node<'_>) -> Vec<(String, String)> {
    let nested = properties.child("tags").filter(|tags| tags.is_object());
    let all = properties.entries().chain(nested.into_iter().flat_map(Node::entries));
    all.filter(|(_, value)| value.is_string() && value.text != "\"\"" || value.text == "true")
        .map(|(key, value)| (key.string(), value.string()))
        .collect()
}

pub fn member<'n>(node: Node<'n>, key: &str) -> Read<Node<'n>> {
    node.child(key).ok_or_else(|| Fault::at(node.offset, format!("\"{key}\" is missing")))
}

pub fn list(node: Node<'_>) -> Read<impl Iterator<Item = Node<'_>>> {
    if node.is_list() { Ok(node.items()) } else { Err(expected("a list", node)) }
}

pub fn number(node: Node<'_>) -> Read<f64> {
    coordinate(node.text.trim_matches('"')).ok_or_else(|| expected("a number", node))
}

pub fn expected(what: &str, found: Node<'_>) -> Fault {
    Fault::at(found.offset, format!("expected {what}, found {}", found.describe()))
}

//! The JSON of Overpass, and of OpenStreetMap's own interface.

use super::data::{Id, Member, OsmData, Relation, Way, WayNode, check_remark, keyword};
use crate::import::geo::collector::Read;
use crate::import::geo::features::Extent;
use crate::import::geo::json_values::{expected, list, member, number, tags};
use crate::text::json::{Document, Node};
use glam::{DVec2, dvec2};

pub fn is_overpass(document: &Document) -> bool {
    document.has("elements") && !document.has("size") && !document.has("features")
}

pub fn read(root: Node<'_>) -> Read<OsmData> {
    let mut data = OsmData::default();
    if let Some(remark) = root.child("remark") {
        check_remark(remark.offset, &remark.string())?;
    }
    if let Some(bounds) = root.child("bounds").filter(|bounds| bounds.is_object()) {
        let corners = [point(bounds, "minlon", "minlat")?, point(bounds, "maxlon", "maxlat")?];
        data.add_bounds(Extent::around(corners), bounds.offset);
    }
    for element in list(member(root, "elements")?)? {
        let offset = element.offset;
        let tags = element.child("tags").map(tags).unwrap_or_default();
        match keyword(&member(element, "type")?.string()).as_str() {
            "node" if element.child("lon").is_some() => {
                data.add_node(id(member(element, "id")?)?, point(element, "lon", "lat")?, &tags);
            }
            "way" => {
                data.add_way(
                    id(member(element, "id")?)?,
                    Way { offset, tags, nodes: nodes(element)? },
                );
            }
            "relation" => {
                data.relations.push(Relation { offset, tags, members: members(element)? });
            }
            _ => {}
        }
    }
    Ok(data)
}

fn members(relation: Node<'_>) -> Read<Vec<Member>> {
    let mut members = Vec::new();
    let Some(written) = relation.child("members") else { return Ok(members) };
    for entry in list(written)? {
        if keyword(&member(entry, "type")?.string()) == "way" {
            let role = entry.child("role").map(Node::string).unwrap_or_default();
            members.push(Member { way: id(member(entry, "ref")?)?, role, nodes: nodes(entry)? });
        }
    }
    Ok(members)
}

/// A way's nodes: their places if those are written with it, and otherwise their ids.
fn nodes(way: Node<'_>) -> Read<Vec<WayNode>> {
    let placed = |node: Node<'_>| {
        if node.is_null() { Ok(WayNode::Gap) } else { point(node, "lon", "lat").map(WayNode::At) }
    };
    match (way.child("geometry"), way.child("nodes")) {
        (Some(geometry), _) => list(geometry)?.map(placed).collect(),
        (None, Some(ids)) => list(ids)?.map(|node| id(node).map(WayNode::Reference)).collect(),
        (None, None) => Ok(Vec::new()),
    }
}

fn id(node: Node<'_>) -> Read<Id> {
    let digits = node.text.trim_matches('"').trim_end_matches(".0");
    digits.parse().map_err(|_| expected("a whole number", node))
}

fn point(node: Node<'_>, longitude: &str, latitude: &str) -> Read<DVec2> {
    Ok(dvec2(number(member(node, longitude)?)?, number(member(node, latitude)?)?))
}

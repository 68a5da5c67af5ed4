//! OpenStreetMap's XML. It is read as a stream, since a tree of a large extract would fill the memory.

use super::data::{Id, Member, OsmData, Relation, Way, WayNode, check_remark};
use crate::import::geo::area_kind::tag;
use crate::import::geo::collector::{Fault, Read, coordinate};
use crate::import::geo::features::Extent;
use crate::text::limits;
use glam::{DVec2, dvec2};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::fmt::Display;

/// The attributes that matter. Most of a file is others, which say who drew what and when.
const ATTRIBUTES: [&str; 15] = [
    "id", "ref", "lon", "lat", "k", "v", "type", "role", "action", "visible", "minlon", "minlat",
    "maxlon", "maxlat", "box",
];
/// A relation that is written with its geometry has an element for each point.
const MOST_CHILDREN: usize = limits::OUTLINE_POINTS;

pub fn read(text: &str) -> Read<OsmData> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut data = OsmData::default();
    // This is the child of the root that is open, and all that has been found within it.
    let mut open: Vec<Start> = Vec::new();
    let mut depth = 0_usize;
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| invalid(offset, error))? {
            Event::Start(start) => {
                depth += 1;
                if depth > 1 {
                    open.push(Start::of(&start, offset)?);
                }
                limits::at_most(open.len(), MOST_CHILDREN, "elements in one element")
                    .map_err(|error| Fault::at(offset, error))?;
            }
            Event::End(_) if depth == 1 => return Ok(data),
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                if depth == 1
                    && let Some((element, within)) = open.split_first()
                {
                    add(&mut data, element, within)?;
                    open.clear();
                }
            }
            Event::Text(text) if matches!(&open[..], [only] if only.name == "remark") => {
                check_remark(offset, &String::from_utf8_lossy(&text))?;
            }
            Event::Eof => return Err(invalid(offset, "the file ends too soon")),
            _ => {}
        }
    }
}

fn invalid(offset: usize, cause: impl Display) -> Fault {
    Fault::at(offset, format!("not valid XML: {cause}"))
}

/// The tag that starts an element.
struct Start {
    name: String,
    offset: usize,
    attributes: Vec<(String, String)>,
}

impl Start {
    fn of(start: &BytesStart<'_>, offset: usize) -> Read<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| invalid(offset, error))?;
            let key = String::from_utf8_lossy(attribute.key.as_ref());
            if ATTRIBUTES.contains(&&*key) && tag(&attributes, &key).is_none() {
                let value = String::from_utf8_lossy(&attribute.value);
                let value = unescape(&value).map_err(|error| invalid(offset, error))?;
                attributes.push((key.into_owned(), value.into_owned()));
            }
        }
        let name = String::from_utf8_lossy(start.local_name().as_ref()).into_owned();
        Ok(Self { name, offset, attributes })
    }

    fn text(&self, key: &str) -> &str {
        tag(&self.attributes, key).unwrap_or_default()
    }

    fn wrong(&self, key: &str, wanted: &str) -> Fault {
        Fault::at(self.offset, format!("{key} is \"{:.40}\", not {wanted}", self.text(key)))
    }

    fn id(&self, key: &str) -> Read<Id> {
        self.text(key).trim().parse().map_err(|_| self.wrong(key, "a whole number"))
    }

    fn point(&self, longitude: &str, latitude: &str) -> Read<DVec2> {
        let number = |key| coordinate(self.text(key)).ok_or_else(|| self.wrong(key, "a number"));
        Ok(dvec2(number(longitude)?, number(latitude)?))
    }

    fn has_point(&self) -> bool {
        !self.text("lon").is_empty() || !self.text("lat").is_empty()
    }

    fn way_node(&self) -> Read<WayNode> {
        if self.has_point() {
            self.point("lon", "lat").map(WayNode::At)
        } else if self.text("ref").is_empty() {
            Ok(WayNode::Gap)
        } else {
            self.id("ref").map(WayNode::Reference)
        }
    }
}

/// Adds a child of the root. `within` is all that lies inside it, in order.
fn add(data: &mut OsmData, element: &Start, within: &[Start]) -> Read {
    // An editor keeps what has been deleted in its file, until that is uploaded.
    if element.text("action") == "delete" || element.text("visible") == "false" {
        return Ok(());
    }
    let offset = element.offset;
    let tags = within.iter().filter(|child| child.name == "tag");
    let tags: Vec<_> =
        tags.map(|tag| (tag.text("k").to_owned(), tag.text("v").to_owned())).collect();
    match element.name.as_str() {
        "node" if element.has_point() => {
            data.add_node(element.id("id")?, element.point("lon", "lat")?, &tags);
        }
        "way" => data.add_way(element.id("id")?, Way { offset, tags, nodes: nodes(within)? }),
        "relation" => {
            let mut members = Vec::new();
            for group in within.chunk_by(|_, next| next.name != "member") {
                let member = &group[0];
                if member.name == "member" && member.text("type") == "way" {
                    let role = member.text("role").to_owned();
                    members.push(Member { way: member.id("ref")?, role, nodes: nodes(group)? });
                }
            }
            data.relations.push(Relation { offset, tags, members });
        }
        "bounds" => {
            let corners = [element.point("minlon", "minlat")?, element.point("maxlon", "maxlat")?];
            data.add_bounds(Extent::around(corners), offset);
        }
        // Osmosis used to write its bounds in this way.
        "bound" => {
            let edges: Vec<_> = element.text("box").splitn(5, ',').map(coordinate).collect();
            if let [Some(south), Some(west), Some(north), Some(east)] = edges[..] {
                data.add_bounds(Extent::around([dvec2(west, south), dvec2(east, north)]), offset);
            }
        }
        _ => {}
    }
    Ok(())
}

fn nodes(within: &[Start]) -> Read<Vec<WayNode>> {
    within.iter().filter(|child| child.name == "nd").map(Start::way_node).collect()
}

//! The nodes, ways and relations of a file.

use crate::import::geo::area_kind::{Tags, tag};
use crate::import::geo::collector::{Collector, Fault, Read};
use crate::import::geo::features::{Extent, NamedPoint, Polyline};
use crate::text::names::{folded, words};
use glam::DVec2;
use indexmap::IndexMap;
use std::collections::HashMap;

/// The kinds of place that are named on the map, with the most important first.
const PLACES: [&str; 12] = [
    "sea", "city", "town", "island", "strait", "bay", "village", "cape", "suburb", "islet",
    "hamlet", "locality",
];

pub type Id = i64;

#[derive(Default)]
pub struct OsmData {
    pub nodes: HashMap<Id, DVec2>,
    /// The ways, in the order of the file.
    pub ways: IndexMap<Id, Way>,
    pub relations: Vec<Relation>,
    /// The named places, each with its rank in [`PLACES`].
    pub places: Vec<(usize, NamedPoint)>,
    /// The edges within which the file is whole, and the offset at which they are written.
    pub bounds: Option<(Extent, usize)>,
}

#[derive(Default)]
pub struct Way {
    pub offset: usize,
    pub tags: Vec<(String, String)>,
    pub nodes: Vec<WayNode>,
}

#[derive(Clone, Copy)]
pub enum WayNode {
    At(DVec2),
    /// A node that is written elsewhere in the file, unless it was clipped away.
    Reference(Id),
    /// Overpass leaves a gap for a node outside the frame that was asked for.
    Gap,
}

#[derive(Default)]
pub struct Relation {
    pub offset: usize,
    pub tags: Vec<(String, String)>,
    /// The members that are ways.
    pub members: Vec<Member>,
}

pub struct Member {
    pub way: Id,
    pub role: String,
    /// The way's nodes, if they are written here.
    pub nodes: Vec<WayNode>,
}

impl OsmData {
    pub fn add_node(&mut self, id: Id, at: DVec2, tags: &Tags) {
        self.nodes.insert(id, at);
        let kind = tag(tags, "place").or(tag(tags, "natural"));
        if let Some(rank) = PLACES.iter().position(|&place| Some(place) == kind)
            && let Some(name) = tag(tags, "name")
        {
            self.places.push((rank, NamedPoint { name: name.to_owned(), at }));
        }
    }

    /// Overpass may print a way twice, once with its tags and once with its nodes.
    pub fn add_way(&mut self, id: Id, way: Way) {
        let known = self.ways.entry(id).or_default();
        if !way.tags.is_empty() || known.tags.is_empty() {
            known.tags = way.tags;
            known.offset = way.offset;
        }
        if !matches!(known.nodes.first(), Some(WayNode::At(_))) && !way.nodes.is_empty() {
            known.nodes = way.nodes;
        }
    }

    /// An editor saves the bounds of each download that went into a file.
    pub fn add_bounds(&mut self, bounds: Extent, offset: usize) {
        let (known, offset) = self.bounds.unwrap_or((Extent::EMPTY, offset));
        self.bounds = Some((known.union(bounds), offset));
    }

    pub fn position(&self, node: WayNode) -> Option<DVec2> {
        match node {
            WayNode::At(at) => Some(at),
            WayNode::Reference(id) => self.nodes.get(&id).copied(),
            WayNode::Gap => None,
        }
    }

    /// The runs of a way whose nodes are in the file.
    pub fn runs(
        &self,
        offset: usize,
        nodes: &[WayNode],
        found: &mut Collector<'_>,
    ) -> Read<Vec<Polyline>> {
        found.count_points(offset, nodes.len())?;
        let positions: Vec<_> = nodes.iter().map(|&node| self.position(node)).collect();
        let runs = positions.split(Option::is_none).filter(|run| run.len() >= 2);
        Ok(runs.map(|run| run.iter().flatten().copied().collect()).collect())
    }
}

/// A type or a tag's value as OpenStreetMap spells it, however it was typed.
pub fn keyword(text: &str) -> String {
    words(&folded(text)).join("_")
}

/// Overpass reports a query that failed part way in a remark, after whatever it had found.
pub fn check_remark(offset: usize, remark: &str) -> Read {
    if !remark.contains("error") {
        return Ok(());
    }
    let cause = format!(
        "Overpass did not finish, and says \"{:.100}\"; ask again for a smaller area",
        remark.trim()
    );
    Err(Fault::at(offset, cause))
}

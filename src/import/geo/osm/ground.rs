//! Picks out of OpenStreetMap's data what says where land and water are.

use super::cut_water::Surroundings;
use super::data::{Id, OsmData, Relation, Way, keyword};
use crate::import::bbox::Bbox;
use crate::import::geo::area_kind::{AreaKind, Tags, tag};
use crate::import::geo::collector::{Collector, Fault, FeatureTraits, Read};
use crate::import::geo::features::{Extent, OwnFrame, Polyline};
use crate::import::geo::joining::{is_closed, join_exactly};
use crate::import::geo::rings;
use std::collections::HashSet;

/// A way with more tags than this is not gone through again for each relation that it is in.
const MOST_TAGS: usize = 100;

/// What a way or a relation is, as far as land and water go.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Coast,
    Island,
    Water,
    /// A bay is drawn roughly, over its islands, so it counts only where nothing better is.
    Bay,
    /// So does a border, which runs out to sea.
    Border,
    Untagged,
    /// A road or a building, which is a sign of land and never its outline.
    Built,
    Other,
}

impl Ground {
    fn of(tags: &Tags) -> Self {
        let is = |key, values: &[&str]| {
            tag(tags, key).is_some_and(|value| values.contains(&keyword(value).as_str()))
        };
        let is_hidden = is("tunnel", &["yes", "culvert"]) || is("location", &["underground"]);
        let is_water = is("natural", &["water"])
            || is("waterway", &["riverbank", "dock"])
            || is("landuse", &["reservoir", "basin"]);
        if is("natural", &["coastline"]) {
            Self::Coast
        } else if is_water && !is_hidden {
            Self::Water
        } else if is("place", &["island", "islet", "archipelago"]) || is("natural", &["land"]) {
            Self::Island
        } else if tag(tags, "highway").or(tag(tags, "building")).is_some() {
            Self::Built
        } else if is("natural", &["bay", "strait"]) || is("place", &["sea"]) {
            Self::Bay
        } else if is("boundary", &["administrative", "land_area"]) {
            Self::Border
        } else if tags.iter().all(|(key, _)| ["name", "type", "source"].contains(&key.as_str())) {
            Self::Untagged
        } else {
            Self::Other
        }
    }

    fn traits(self) -> FeatureTraits {
        let kind = match self {
            Self::Coast | Self::Island => AreaKind::Land,
            Self::Water | Self::Bay => AreaKind::Water,
            _ => AreaKind::Unsaid,
        };
        FeatureTraits { kind, is_coast: self == Self::Coast, ..FeatureTraits::default() }
    }
}

pub fn add_ground(mut data: OsmData, found: &mut Collector<'_>) -> Read {
    data.places.sort_by_key(|&(rank, _)| rank);
    found.features.places.extend(data.places.drain(..).map(|(_, place)| place));
    if let Some((Extent { min, max }, offset)) = data.bounds
        && let Some(bbox) = Bbox::new(&[min.x, min.y, max.x, max.y])
    {
        found.features.frame = Some(OwnFrame { bbox, is_extract: true, at: found.place(offset) });
    }

    let built: Vec<_> =
        data.ways.values().filter(|way| Ground::of(&way.tags) == Ground::Built).collect();
    let mut picker = Picker {
        data: &data,
        surroundings: Surroundings::of(&data, &built),
        found,
        first_gap: None,
    };
    let mut has_ground = picker.add(&[Ground::Coast, Ground::Island, Ground::Water])?;
    // A file with roads or buildings is an extract, and not one thing that someone asked for or drew.
    if built.is_empty() {
        for fallback in [Ground::Bay, Ground::Border, Ground::Untagged] {
            has_ground = has_ground || picker.add(&[fallback])?;
        }
    }
    match picker.first_gap {
        Some(offset) if !has_ground => {
            let cause = "too few of the nodes of this are in the file to draw it; export a larger \
                         area, or end the Overpass query with \"out geom;\"";
            return Err(Fault::at(offset, cause));
        }
        None if !has_ground => {
            let cause = "it has no coastline, island or water, and roads and buildings are not \
                         land; export an area that has a shore";
            return Err(Fault::at(0, cause));
        }
        _ => {}
    }
    Ok(())
}

struct Picker<'a, 'b> {
    data: &'a OsmData,
    surroundings: Surroundings,
    found: &'a mut Collector<'b>,
    /// The offset of the first thing that was wanted and is not whole.
    first_gap: Option<usize>,
}

impl Picker<'_, '_> {
    /// Adds everything of these kinds, and says whether there was anything.
    fn add(&mut self, wanted: &[Ground]) -> Read<bool> {
        let count = |found: &Collector<'_>| found.features.areas.len() + found.features.lines.len();
        let before = count(self.found);
        let mut outlines: HashSet<Id> = HashSet::new();
        for relation in &self.data.relations {
            let ground = self.ground_of(relation);
            if wanted.contains(&ground) && self.add_relation(relation, ground)? {
                let outer = relation.members.iter().filter(|member| member.role != "inner");
                outlines.extend(outer.map(|member| member.way));
            }
        }
        for (id, way) in &self.data.ways {
            let ground = Ground::of(&way.tags);
            // Drawn again by itself, a relation's outline would cover the relation's holes.
            if wanted.contains(&ground) && (ground == Ground::Coast || !outlines.contains(id)) {
                self.add_way(way, ground)?;
            }
        }
        Ok(count(self.found) > before)
    }

    /// An old relation has its tags on its outline.
    fn ground_of(&self, relation: &Relation) -> Ground {
        let own = Ground::of(&relation.tags);
        if !matches!(tag(&relation.tags, "type"), None | Some("multipolygon" | "boundary")) {
            return Ground::Other;
        }
        let outline = relation.members.iter().find(|member| member.role == "outer");
        let way = outline.and_then(|member| self.data.ways.get(&member.way));
        match way {
            Some(way) if own == Ground::Untagged && way.tags.len() <= MOST_TAGS => {
                match Ground::of(&way.tags) {
                    Ground::Coast => Ground::Other,
                    inherited => inherited,
                }
            }
            _ => own,
        }
    }

    fn add_way(&mut self, way: &Way, ground: Ground) -> Read {
        let runs = self.data.runs(way.offset, &way.nodes, self.found)?;
        let is_whole = matches!(&runs[..], [run] if run.len() == way.nodes.len());
        if !is_whole {
            self.first_gap.get_or_insert(way.offset);
        }
        let is_line = ground == Ground::Coast
            || ground == Ground::Untagged && !runs.iter().any(|run| is_closed(run));
        if !is_line {
            self.add_area(way.offset, runs, Vec::new(), ground)?;
            return Ok(());
        }
        // Nodes are expected to be missing outside an extract's bounds.
        if !is_whole && self.data.bounds.is_none() {
            self.found.warn(
                way.offset,
                "some nodes of this coast are not in the file, so its course there is a guess",
            );
        }
        for run in runs {
            self.found.line(way.offset, run, &ground.traits());
        }
        Ok(())
    }

    fn add_relation(&mut self, relation: &Relation, ground: Ground) -> Read<bool> {
        let mut outer = Vec::new();
        let mut inner = Vec::new();
        for member in &relation.members {
            let nodes = match self.data.ways.get(&member.way) {
                Some(way) if member.nodes.is_empty() => &way.nodes,
                _ => &member.nodes,
            };
            match member.role.as_str() {
                "outer" | "" => outer.extend(self.data.runs(relation.offset, nodes, self.found)?),
                "inner" => inner.extend(self.data.runs(relation.offset, nodes, self.found)?),
                _ => {}
            }
        }
        self.add_area(relation.offset, outer, inner, ground)
    }

    /// Joins lines into the rings of an area, and says whether that could be drawn.
    fn add_area(
        &mut self,
        offset: usize,
        outer: Vec<Polyline>,
        inner: Vec<Polyline>,
        ground: Ground,
    ) -> Read<bool> {
        let (outlines, mut open): (Vec<_>, Vec<_>) =
            join_exactly(outer).into_iter().partition(|chain| is_closed(chain));
        let (holes, open_holes): (Vec<_>, Vec<_>) =
            join_exactly(inner).into_iter().partition(|chain| is_closed(chain));
        open.extend(open_holes);
        if open.is_empty() && !outlines.is_empty() {
            rings::add_polygons(offset, outlines, holes, &ground.traits(), self.found)?;
            return Ok(true);
        }
        self.first_gap.get_or_insert(offset);
        // An island that is not whole still has its coastline, or the shore of its lake.
        if ground != Ground::Water || open.is_empty() && holes.is_empty() {
            return Ok(false);
        }
        let Some(water) = self.surroundings.water(&open, &outlines, &holes) else {
            let cause = "only part of this water's shore is in the file, and it is left out; export \
                         it whole, or with the roads round it, which show the side that is land";
            self.found.warn(offset, cause);
            return Ok(false);
        };
        for (outline, holes) in water {
            self.found.area(offset, outline, holes, &ground.traits());
        }
        Ok(true)
    }
}

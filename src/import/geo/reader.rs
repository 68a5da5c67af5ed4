//! Reads the geometries of GeoJSON and TopoJSON.

use super::area_kind::{self, AreaKind};
use super::features::{Area, Features, LineFeature, NamedPoint, Polyline};
use crate::text::json::{Document, Node};
use crate::text::{Diagnostic, Result, Warnings, limits, names};
use glam::{DAffine2, DVec2, dvec2};

pub fn read(document: &Document, warnings: &mut Warnings) -> Result<Features> {
    if document.has("osm3s") {
        return Err(Diagnostic::in_file(
            document.name(),
            "this is Overpass's own JSON; export it as GeoJSON instead",
        ));
    }
    let mut reader = FeatureReader {
        document,
        warnings,
        features: Features::default(),
        topology: None,
        points: 0,
        votes: [0; 2],
    };
    let names = [Some(document.source().stem()), document.root().child("name").map(Node::string)];
    let is_wet = names.iter().flatten().any(|name| AreaKind::of_layer(name) == AreaKind::Water);
    let layer = if is_wet { AreaKind::Water } else { AreaKind::Unsaid };
    reader.object(document.root(), &FeatureTraits { kind: layer, ..FeatureTraits::default() })?;

    let FeatureReader { mut features, votes: [unsaid, named], .. } = reader;
    for area in features.areas.iter_mut().filter(|area| area.kind == AreaKind::NamedLikeWater) {
        area.kind = if named > unsaid { AreaKind::Water } else { AreaKind::Unsaid };
    }
    Ok(features)
}

struct FeatureReader<'a> {
    document: &'a Document,
    warnings: &'a mut Warnings,
    features: Features,
    topology: Option<Topology>,
    points: usize,
    /// The features with polygons that nothing is known of, and those only named like water.
    votes: [usize; 2],
}

struct Topology {
    arcs: Vec<Polyline>,
    transform: DAffine2,
}

/// What a feature's properties say of its geometry.
#[derive(Clone, Default)]
struct FeatureTraits {
    kind: AreaKind,
    name: Option<String>,
    is_coast: bool,
    /// Natural Earth's coasts have the land on their right.
    has_land_on_right: bool,
    ignores_the_coast: bool,
}

impl FeatureTraits {
    fn with(&self, properties: Node<'_>) -> Self {
        let kind = match AreaKind::of(properties) {
            AreaKind::Unsaid | AreaKind::NamedLikeWater if self.kind != AreaKind::Unsaid => {
                self.kind
            }
            own => own,
        };
        let is_coast = area_kind::is_coast(properties);
        Self {
            kind,
            name: area_kind::name(properties),
            is_coast,
            has_land_on_right: is_coast && properties.child("featurecla").is_some(),
            ignores_the_coast: !is_coast && area_kind::ignores_the_coast(properties),
        }
    }
}

impl FeatureReader<'_> {
    fn fail<T>(&self, at: Node<'_>, cause: impl std::fmt::Display) -> Result<T> {
        Err(self.document.source().diagnose(at.offset, cause))
    }

    fn member<'n>(&self, node: Node<'n>, key: &str) -> Result<Node<'n>> {
        node.child(key).map_or_else(|| self.fail(node, format!("\"{key}\" is missing")), Ok)
    }

    fn list<'n>(&self, node: Node<'n>) -> Result<impl Iterator<Item = Node<'n>> + use<'n>> {
        if node.is_list() {
            Ok(node.items())
        } else {
            self.fail(node, format!("expected a list, found {}", node.describe()))
        }
    }

    fn object(&mut self, node: Node<'_>, outer: &FeatureTraits) -> Result<()> {
        if node.is_null() {
            return Ok(());
        } else if node.is_list() {
            return node.items().try_for_each(|item| self.object(item, outer));
        }
        if let Some(features) = node.child("features").filter(|_| node.child("type").is_none()) {
            return self.members(features, outer);
        }
        let kind = self.member(node, "type")?;
        // That is how a topology writes a feature with no geometry.
        if kind.is_null() && self.topology.is_some() {
            return Ok(());
        }
        let folded = names::folded(&kind.string());
        match folded.as_str() {
            "topology" => return self.topology(node, outer),
            "featurecollection" => return self.members(self.member(node, "features")?, outer),
            _ => {}
        }
        let properties = node.child("properties").filter(|properties| properties.is_object());
        let traits = &properties.map_or_else(|| outer.clone(), |properties| outer.with(properties));
        let rings = if self.topology.is_some() { "arcs" } else { "coordinates" };
        if folded.ends_with("polygon")
            && let AreaKind::Unsaid | AreaKind::NamedLikeWater = traits.kind
        {
            self.votes[usize::from(traits.kind == AreaKind::NamedLikeWater)] += 1;
        }
        match folded.as_str() {
            "geometrycollection" => self.members(self.member(node, "geometries")?, traits),
            "feature" => self.object(self.member(node, "geometry")?, traits),
            "polygon" => self.polygon(self.member(node, rings)?, traits),
            "linestring" => self.line(self.member(node, rings)?, traits),
            "multipolygon" => self
                .list(self.member(node, rings)?)?
                .try_for_each(|part| self.polygon(part, traits)),
            "multilinestring" => {
                self.list(self.member(node, rings)?)?.try_for_each(|part| self.line(part, traits))
            }
            "point" => {
                // A point is only ever a label, so a bad one is not worth a refusal.
                let at = node.child("coordinates").and_then(|at| self.position(at).ok());
                let transform = self.topology.as_ref().map_or(DAffine2::IDENTITY, |t| t.transform);
                let place = |(name, at)| NamedPoint { name, at: transform.transform_point2(at) };
                self.features.places.extend(traits.name.clone().zip(at).map(place));
                Ok(())
            }
            "multipoint" => Ok(()),
            _ => self.fail(kind, format!("this is not a map: its type is {}", kind.describe())),
        }
    }

    fn members(&mut self, list: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        self.list(list)?.try_for_each(|member| self.object(member, traits))
    }

    /// With a transform, the positions of an arc are whole steps from the one before.
    fn topology(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        let written = node.child("transform").filter(|transform| !transform.is_null());
        let mut transform = DAffine2::IDENTITY;
        if let Some(written) = written {
            transform =
                DAffine2::from_translation(self.position(self.member(written, "translate")?)?)
                    * DAffine2::from_scale(self.position(self.member(written, "scale")?)?);
        }
        let mut arcs = Vec::new();
        for arc in self.list(self.member(node, "arcs")?)? {
            let (mut points, mut sum) = (self.positions(arc)?, DVec2::ZERO);
            for at in points.iter_mut().filter(|_| written.is_some()) {
                sum += *at;
                *at = transform.transform_point2(sum);
            }
            arcs.push(points);
        }
        (self.topology, self.points) = (Some(Topology { arcs, transform }), 0);
        for (name, object) in self.member(node, "objects")?.entries() {
            let kind = match AreaKind::of_layer(&name.string()) {
                AreaKind::Unsaid => traits.kind,
                own => own,
            };
            self.object(object, &FeatureTraits { kind, ..FeatureTraits::default() })?;
        }
        self.topology = None;
        Ok(())
    }

    fn polygon(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        let mut rings = Vec::new();
        for (place, written) in self.list(node)?.enumerate() {
            let ring = self.path(written)?;
            if ring.len() >= 3 {
                rings.push(ring);
                continue;
            }
            let cause = "this ring has fewer than 3 points, and is left out";
            self.warnings.add(|| self.document.source().diagnose(written.offset, cause));
            if place == 0 {
                return Ok(());
            }
        }
        let mut rings = rings.into_iter();
        if let Some(outline) = rings.next() {
            let is_boundary = traits.ignores_the_coast && traits.kind != AreaKind::Water;
            let kind = if is_boundary { AreaKind::Boundary } else { traits.kind };
            self.features.areas.push(Area {
                outline,
                holes: rings.collect(),
                kind,
                offset: node.offset,
            });
        }
        Ok(())
    }

    fn line(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        let mut points = match self.path(node) {
            // It may be no part of the coast.
            Err(error) if !traits.is_coast => {
                self.warnings.add(|| error.because("its line is left out"));
                return Ok(());
            }
            read => read?,
        };
        if traits.has_land_on_right {
            points.reverse();
        }
        if traits.kind == AreaKind::Water && points.len() > 3 && points.first() == points.last() {
            self.features.areas.push(Area {
                outline: points,
                holes: Vec::new(),
                kind: AreaKind::Water,
                offset: node.offset,
            });
        } else if points.len() >= 2 && !traits.ignores_the_coast {
            self.features.lines.push(LineFeature {
                points,
                is_coast: traits.is_coast,
                offset: node.offset,
            });
        }
        Ok(())
    }

    /// A list of positions, or in a topology a list of arcs, of which `!n` is arc `n` backwards.
    fn path(&mut self, node: Node<'_>) -> Result<Polyline> {
        let Some(Topology { arcs, .. }) = &self.topology else { return self.positions(node) };
        let mut points = Polyline::new();
        for item in self.list(node)? {
            let number = item.text.parse::<isize>().ok();
            let Some((number, arc)) = number.and_then(|n| Some((n, arcs.get(n.max(!n) as usize)?)))
            else {
                return self.fail(item, format!("there is no arc {}", item.describe()));
            };
            self.check_count(item, points.len() + arc.len())?;
            points.pop();
            if number < 0 { points.extend(arc.iter().rev()) } else { points.extend(arc) }
        }
        self.points += points.len();
        Ok(points)
    }

    fn positions(&mut self, node: Node<'_>) -> Result<Polyline> {
        let mut points = Polyline::new();
        for position in self.list(node)? {
            self.check_count(position, points.len() + 1)?;
            points.push(self.position(position)?);
        }
        self.points += points.len();
        Ok(points)
    }

    fn check_count(&self, at: Node<'_>, more: usize) -> Result<()> {
        limits::at_most(self.points + more, limits::OUTLINE_POINTS, "outline points")
            .or_else(|error| self.fail(at, error))
    }

    fn position(&self, node: Node<'_>) -> Result<DVec2> {
        match numbers(self.document, node)?[..] {
            [x, y, ..] => Ok(dvec2(x, y)),
            _ => self.fail(node, "expected [longitude, latitude]"),
        }
    }
}

/// The first seven of a list.
pub fn numbers(document: &Document, node: Node<'_>) -> Result<Vec<f64>> {
    let expected = |what, at: Node<'_>| {
        document.source().diagnose(at.offset, format!("expected {what}, found {}", at.describe()))
    };
    let number = |item: Node<'_>| {
        let number = item.text.trim_matches('"').trim().parse::<f64>().ok();
        number.filter(|number| number.abs() < 1e15).ok_or_else(|| expected("a number", item))
    };
    if node.is_list() {
        node.items().take(7).map(number).collect()
    } else {
        Err(expected("a list", node))
    }
}

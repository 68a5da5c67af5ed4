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
        unsaid_polygons: 0,
        polygons_named_like_water: 0,
    };
    let is_water_name = |name: String| AreaKind::of_layer(&name) == AreaKind::Water;
    let is_water_file = is_water_name(document.source().stem())
        || document.root().child("name").map(Node::string).is_some_and(is_water_name);
    let kind = if is_water_file { AreaKind::Water } else { AreaKind::Unsaid };
    reader.object(document.root(), &FeatureTraits { kind, ..FeatureTraits::default() })?;

    let trusts_names = reader.polygons_named_like_water > reader.unsaid_polygons;
    let mut features = reader.features;
    for area in features.areas.iter_mut().filter(|area| area.kind == AreaKind::NamedLikeWater) {
        area.kind = if trusts_names { AreaKind::Water } else { AreaKind::Unsaid };
    }
    Ok(features)
}

struct FeatureReader<'a> {
    document: &'a Document,
    warnings: &'a mut Warnings,
    features: Features,
    /// The TopoJSON topology whose objects are being read.
    topology: Option<Topology>,
    /// How many points have been read, which is limited.
    points: usize,
    /// How many features have polygons of which nothing is known.
    unsaid_polygons: usize,
    /// How many features have polygons that are named like water, and not otherwise marked.
    polygons_named_like_water: usize,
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
    /// A border or a road is drawn across land and sea alike.
    ignores_the_coast: bool,
}

impl FeatureTraits {
    /// The traits of a feature with these properties, inside one that has `self`.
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
        match node.child(key) {
            Some(member) => Ok(member),
            None => self.fail(node, format!("\"{key}\" is missing")),
        }
    }

    fn list<'n>(&self, node: Node<'n>) -> Result<impl Iterator<Item = Node<'n>> + use<'n>> {
        if node.is_list() {
            Ok(node.items())
        } else {
            self.fail(node, format!("expected a list, found {}", node.describe()))
        }
    }

    /// Reads a geometry, a feature or a collection, which lies inside something with the `outer` traits.
    fn object(&mut self, node: Node<'_>, outer: &FeatureTraits) -> Result<()> {
        if node.is_null() {
            return Ok(());
        }
        if node.is_list() {
            return self.members(node, outer);
        }
        if node.child("type").is_none()
            && let Some(features) = node.child("features")
        {
            return self.members(features, outer);
        }
        let type_node = self.member(node, "type")?;
        // That is how a topology writes a feature with no geometry.
        if type_node.is_null() && self.topology.is_some() {
            return Ok(());
        }
        let type_name = names::folded(&type_node.string());
        let traits = &match node.child("properties") {
            Some(properties) if properties.is_object() => outer.with(properties),
            _ => outer.clone(),
        };
        if type_name.ends_with("polygon") {
            self.unsaid_polygons += usize::from(traits.kind == AreaKind::Unsaid);
            self.polygons_named_like_water += usize::from(traits.kind == AreaKind::NamedLikeWater);
        }
        let paths_key = if self.topology.is_some() { "arcs" } else { "coordinates" };
        match type_name.as_str() {
            "topology" => self.topology(node, outer)?,
            "featurecollection" => self.members(self.member(node, "features")?, outer)?,
            "geometrycollection" => self.members(self.member(node, "geometries")?, traits)?,
            "feature" => self.object(self.member(node, "geometry")?, traits)?,
            "polygon" => self.polygon(self.member(node, paths_key)?, traits)?,
            "linestring" => self.line(self.member(node, paths_key)?, traits)?,
            "multipolygon" => {
                for part in self.list(self.member(node, paths_key)?)? {
                    self.polygon(part, traits)?;
                }
            }
            "multilinestring" => {
                for part in self.list(self.member(node, paths_key)?)? {
                    self.line(part, traits)?;
                }
            }
            "point" => self.point(node, traits),
            "multipoint" => {}
            _ => {
                let cause = format!("this is not a map: its type is {}", type_node.describe());
                return self.fail(type_node, cause);
            }
        }
        Ok(())
    }

    fn members(&mut self, list: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        for member in self.list(list)? {
            self.object(member, traits)?;
        }
        Ok(())
    }

    /// A point is only ever a label, so a bad one is not worth a refusal.
    fn point(&mut self, node: Node<'_>, traits: &FeatureTraits) {
        if let Some(name) = traits.name.clone()
            && let Some(coordinates) = node.child("coordinates")
            && let Ok(written) = self.position(coordinates)
        {
            let transform =
                self.topology.as_ref().map_or(DAffine2::IDENTITY, |topology| topology.transform);
            self.features.places.push(NamedPoint { name, at: transform.transform_point2(written) });
        }
    }

    fn topology(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Result<()> {
        let transform = self.topology_transform(node)?;
        let mut arcs = Vec::new();
        for arc in self.list(self.member(node, "arcs")?)? {
            let mut points = self.positions(arc)?;
            // With a transform, the positions of an arc are whole steps from the one before.
            if let Some(transform) = transform {
                let mut sum = DVec2::ZERO;
                for at in &mut points {
                    sum += *at;
                    *at = transform.transform_point2(sum);
                }
            }
            arcs.push(points);
        }
        self.topology = Some(Topology { arcs, transform: transform.unwrap_or(DAffine2::IDENTITY) });
        // The arcs' points are counted afresh, each time that they are used.
        self.points = 0;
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

    fn topology_transform(&self, topology: Node<'_>) -> Result<Option<DAffine2>> {
        let Some(node) = topology.child("transform").filter(|node| !node.is_null()) else {
            return Ok(None);
        };
        let translation = self.position(self.member(node, "translate")?)?;
        let scale = self.position(self.member(node, "scale")?)?;
        Ok(Some(DAffine2::from_translation(translation) * DAffine2::from_scale(scale)))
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
            // A line that is not called a coast may be no part of one.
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

    /// Reads a list of positions, or in a topology a list of arcs, of which `!n` is arc `n` backwards.
    fn path(&mut self, node: Node<'_>) -> Result<Polyline> {
        let Some(Topology { arcs, .. }) = &self.topology else { return self.positions(node) };
        let mut points = Polyline::new();
        for item in self.list(node)? {
            let missing = || self.fail(item, format!("there is no arc {}", item.describe()));
            let Ok(number) = item.text.parse::<isize>() else { return missing() };
            let is_backwards = number < 0;
            let index = if is_backwards { !number } else { number };
            let Some(arc) = arcs.get(index as usize) else { return missing() };
            self.check_count(item, points.len() + arc.len())?;
            // Each arc starts where the one before it ended.
            points.pop();
            if is_backwards {
                points.extend(arc.iter().rev());
            } else {
                points.extend(arc);
            }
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

/// The numbers in a list. Only seven are read, which is one more than a `bbox` may have.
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

//! Reads the geometries of GeoJSON and TopoJSON.

use super::area_kind;
use super::collector::{Collector, Fault, FeatureTraits, Read};
use super::features::{Coordinates, OwnFrame, Polyline};
use super::json_values::{list, member, number, tags};
use crate::import::bbox::Bbox;
use crate::text::json::{Document, Node};
use crate::text::names;
use glam::{DAffine2, DVec2, dvec2};

/// A native map has a `size`, but so may a collection of features.
pub fn is_geojson(document: &Document) -> bool {
    let is_typed = |keys: &[&str]| document.has("type") && keys.iter().any(|key| document.has(key));
    document.root().is_list()
        || document.has("type") && !document.has("size")
        || document.has("features") && !document.has("size")
        || is_typed(&["features", "geometry", "geometries", "coordinates", "arcs"])
        || !document.has("size") && has_named_layers(document.root())
}

/// Whether this is an object of collections by their names, as a vector tile is.
fn has_named_layers(node: Node<'_>) -> bool {
    node.child("type").is_none() && node.entries().any(|(_, layer)| is_collection(layer))
}

fn is_collection(node: Node<'_>) -> bool {
    node.child("features").is_some_and(Node::is_list)
}

/// Reads a file that is one object, which may have a name and a frame for the whole.
pub fn read_document(root: Node<'_>, traits: &FeatureTraits, found: &mut Collector<'_>) -> Read {
    let mut traits = traits.clone();
    if let Some(name) = root.child("name").filter(|name| name.is_string()) {
        traits = traits.in_layer(&name.string());
        found.features.name = Some(name.string());
    }
    read(root, &traits, found)?;
    if root.child("arcs").is_some() {
        found.features.coordinates = Coordinates::MayBeScreen;
    }
    if let Some(node) = root.child("bbox").filter(|bbox| !bbox.is_null()) {
        // Seven is one more than a `bbox` may have.
        if let Some(bbox) = Bbox::new(&numbers(node, 7)?) {
            let at = found.place(node.offset);
            found.features.frame = Some(OwnFrame { bbox, is_extract: false, at });
        } else {
            found.warn(node.offset, format!("this bbox is not {}, and is ignored", Bbox::FORM));
        }
    }
    Ok(())
}

/// Reads a geometry, a feature or a collection.
pub fn read(node: Node<'_>, traits: &FeatureTraits, found: &mut Collector<'_>) -> Read {
    FeatureReader { found, topology: None }.object(node, traits)
}

struct FeatureReader<'a, 'b> {
    found: &'a mut Collector<'b>,
    /// The TopoJSON topology whose objects are being read.
    topology: Option<Topology>,
}

struct Topology {
    arcs: Vec<Polyline>,
    transform: DAffine2,
}

impl FeatureReader<'_, '_> {
    /// Reads a geometry, a feature or a collection, which lies inside something with the `outer` traits.
    fn object(&mut self, node: Node<'_>, outer: &FeatureTraits) -> Read {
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
        if has_named_layers(node) {
            let layers = node.entries().filter(|&(_, layer)| is_collection(layer));
            return self.layers(layers.collect(), outer);
        }
        let type_node = member(node, "type")?;
        // That is how a topology writes a feature with no geometry.
        if type_node.is_null() && self.topology.is_some() {
            return Ok(());
        }
        let type_name = names::folded(&type_node.string());
        let traits = &match node.child("properties") {
            Some(properties) if properties.is_object() => outer.with(&tags(properties)),
            _ => outer.clone(),
        };
        if type_name.ends_with("polygon") {
            self.found.count_polygon_feature(traits);
        }
        match type_name.as_str() {
            "topology" => self.topology(node, outer)?,
            "featurecollection" => self.members(member(node, "features")?, outer)?,
            "geometrycollection" => self.members(member(node, "geometries")?, traits)?,
            "feature" => self.object(member(node, "geometry")?, traits)?,
            "polygon" | "multipolygon" => self.parts(node, &type_name, traits, Self::polygon)?,
            "linestring" | "multilinestring" => self.parts(node, &type_name, traits, Self::line)?,
            "point" => self.point(node, traits),
            "multipoint" => {}
            _ => {
                let cause = format!("this is not a map: its type is {}", type_node.describe());
                return Err(Fault::at(type_node.offset, cause));
            }
        }
        Ok(())
    }

    /// Reads layers, each after its name. Of several, those of roads and the like are left out.
    fn layers(&mut self, layers: Vec<(Node<'_>, Node<'_>)>, traits: &FeatureTraits) -> Read {
        let is_ground = |name: Node<'_>| !area_kind::is_no_ground_layer(&name.string());
        let has_ground = layers.iter().any(|&(name, _)| is_ground(name));
        for (name, layer) in layers {
            if has_ground && !is_ground(name) {
                let cause =
                    format!("the layer {} is no land or water, and is left out", name.describe());
                self.found.warn(name.offset, cause);
            } else {
                self.object(layer, &traits.in_layer(&name.string()))?;
            }
        }
        Ok(())
    }

    fn members(&mut self, members: Node<'_>, traits: &FeatureTraits) -> Read {
        for member in list(members)? {
            self.object(member, traits)?;
        }
        Ok(())
    }

    /// Reads each part of a geometry. Exporters write `null` for coordinates that they lack, and a
    /// part that has it does not spoil the rest of the file.
    fn parts(
        &mut self,
        geometry: Node<'_>,
        type_name: &str,
        traits: &FeatureTraits,
        read_part: fn(&mut Self, Node<'_>, &FeatureTraits) -> Read,
    ) -> Read {
        let paths = member(geometry, if self.topology.is_some() { "arcs" } else { "coordinates" })?;
        let has_parts = type_name.starts_with("multi") && !paths.is_null();
        let mut read = |part: Node<'_>| match read_part(self, part, traits) {
            Err(fault) if is_null_at(part, fault.offset) => {
                self.found
                    .warn(fault.offset, "this shape has null for coordinates, and is left out");
                Ok(())
            }
            other => other,
        };
        if !has_parts {
            return read(paths);
        }
        for part in list(paths)? {
            read(part)?;
        }
        Ok(())
    }

    /// A point is only ever a label, so a bad one is not worth a refusal.
    fn point(&mut self, node: Node<'_>, traits: &FeatureTraits) {
        if let Some(Ok(written)) = node.child("coordinates").map(position) {
            let transform =
                self.topology.as_ref().map_or(DAffine2::IDENTITY, |topology| topology.transform);
            self.found.point(transform.transform_point2(written), traits);
        }
    }

    fn topology(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Read {
        let transform = topology_transform(node)?;
        let points_before = self.found.points;
        let mut arcs = Vec::new();
        for arc in list(member(node, "arcs")?)? {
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
        self.found.points = points_before;
        self.layers(member(node, "objects")?.entries().collect(), traits)?;
        self.topology = None;
        Ok(())
    }

    fn polygon(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Read {
        let mut rings = Vec::new();
        for ring in list(node)? {
            // A ring counts as a point, so that there cannot be empty ones without end.
            self.found.count_points(ring.offset, 1)?;
            rings.push((ring.offset, self.path(ring)?));
        }
        self.found.polygon(node.offset, rings, traits);
        Ok(())
    }

    fn line(&mut self, node: Node<'_>, traits: &FeatureTraits) -> Read {
        match self.path(node) {
            Ok(points) => self.found.line(node.offset, points, traits),
            Err(fault) if traits.is_coast || self.found.is_full() => return Err(fault),
            // A line that is not called a coast may be no part of one.
            Err(Fault { offset, cause }) => {
                self.found.warn(offset, format!("{cause}, and its line is left out"));
            }
        }
        Ok(())
    }

    /// Reads a list of positions, or in a topology a list of arcs, of which `!n` is arc `n` backwards.
    fn path(&mut self, node: Node<'_>) -> Read<Polyline> {
        let Some(Topology { arcs, .. }) = &self.topology else { return self.positions(node) };
        let mut points = Polyline::new();
        for item in list(node)? {
            let missing = || Fault::at(item.offset, format!("there is no arc {}", item.describe()));
            let number = item.text.parse::<isize>().map_err(|_| missing())?;
            let is_backwards = number < 0;
            let index = if is_backwards { !number } else { number };
            let arc = arcs.get(index as usize).ok_or_else(missing)?;
            self.found.count_points(item.offset, arc.len())?;
            // Each arc starts where the one before it ended.
            points.pop();
            if is_backwards {
                points.extend(arc.iter().rev());
            } else {
                points.extend(arc);
            }
        }
        Ok(points)
    }

    fn positions(&mut self, node: Node<'_>) -> Read<Polyline> {
        let mut points = Polyline::new();
        for item in list(node)? {
            self.found.count_points(item.offset, 1)?;
            points.push(position(item)?);
        }
        Ok(points)
    }
}

/// Whether `null` is written at an offset, which lies within the node.
fn is_null_at(node: Node<'_>, offset: usize) -> bool {
    node.text.get(offset - node.offset..).is_some_and(|rest| rest.starts_with("null"))
}

fn topology_transform(topology: Node<'_>) -> Read<Option<DAffine2>> {
    let Some(node) = topology.child("transform").filter(|node| !node.is_null()) else {
        return Ok(None);
    };
    let translation = position(member(node, "translate")?)?;
    let scale = position(member(node, "scale")?)?;
    Ok(Some(DAffine2::from_translation(translation) * DAffine2::from_scale(scale)))
}

fn position(node: Node<'_>) -> Read<DVec2> {
    match numbers(node, 2)?[..] {
        [x, y] => Ok(dvec2(x, y)),
        _ => Err(Fault::at(node.offset, "expected [longitude, latitude]")),
    }
}

/// The first numbers in a list, up to `most` of them.
fn numbers(node: Node<'_>, most: usize) -> Read<Vec<f64>> {
    list(node)?.take(most).map(number).collect()
}

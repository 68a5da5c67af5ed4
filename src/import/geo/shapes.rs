//! Reads a Shapefile: its shapes, and what the files that go with them say.

use super::collector::{Collector, Fault, FeatureTraits, Read, is_coordinate};
use super::features::{Coordinates, Polyline};
use super::rings;
use super::table::Table;
use crate::files;
use crate::text::limits::FILE_BYTES;
use crate::text::{Diagnostic, Source};
use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, ReadableShape, Shape, ShapeType};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

/// A `.shp` file and its index both begin with these bytes.
const SIGNATURE: &[u8] = &[0, 0, 0x27, 0x0a];
const FILE_HEADER_BYTES: usize = 100;
/// The header gives the length of the whole file at this byte.
const FILE_LENGTH_OFFSET: usize = 24;
/// A record begins with its number and its length. An entry of the index is as long.
const RECORD_HEADER_BYTES: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Shapefile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    shapes: Vec<u8>,
    /// The files that go with the shapes, by their extensions.
    companions: BTreeMap<String, Vec<u8>>,
    /// The paths of those that were read from beside it.
    pub companion_paths: Vec<PathBuf>,
}

impl Shapefile {
    /// The extensions of the index, the table, the table's encoding and the projection.
    pub const COMPANIONS: [&str; 4] = ["shx", "dbf", "cpg", "prj"];

    /// The first record of a `.shp` is number 1. An index has there the place of that record, which
    /// is past the header.
    pub fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
            && length_at(bytes, FILE_HEADER_BYTES) != Some(FILE_HEADER_BYTES)
    }

    pub fn new(name: String, shapes: Vec<u8>, companions: BTreeMap<&'static str, Vec<u8>>) -> Self {
        let companions =
            companions.into_iter().map(|(kind, bytes)| (kind.to_owned(), bytes)).collect();
        Self { name, shapes, companions, companion_paths: Vec::new() }
    }

    /// Takes the files of the same name that lie beside the source, in any letter case.
    pub fn with_files_beside(source: &Source) -> Self {
        let mut file = Self::new(source.name.clone(), source.bytes().to_vec(), BTreeMap::new());
        let Some(folder) = source.folder() else { return file };
        for extension in Self::COMPANIONS {
            let path = files::beside(folder, &format!("{}.{extension}", source.stem()));
            if let Some(bytes) = files::read_bytes(&path, FILE_BYTES) {
                file.companions.insert(extension.to_owned(), bytes);
                file.companion_paths.push(path);
            }
        }
        file
    }

    pub fn diagnose(&self, offset: usize, cause: &str) -> Diagnostic {
        // A record begins with its number, which `length_at` doubles as it would a length.
        let place = match length_at(&self.shapes, offset).filter(|_| offset >= FILE_HEADER_BYTES) {
            Some(doubled) => format!("in shape {}, at byte {offset}", doubled / 2),
            None => format!("at byte {offset}"),
        };
        Diagnostic::in_file(&self.name, format!("{place}: {cause}"))
    }

    pub fn is_projected(&self) -> bool {
        let projection = self.companions.get("prj").map_or(&[][..], Vec::as_slice);
        projection.trim_ascii_start().starts_with(b"PROJ")
    }

    pub fn read(&self, layer: &FeatureTraits, found: &mut Collector<'_>) -> Read {
        if self.is_projected() {
            found.features.coordinates = Coordinates::Projected;
        }
        let offsets = self.record_offsets()?;
        let mut table = self.table(found);
        for (index, offset) in offsets.into_iter().enumerate() {
            let tags = match table.as_mut().map(|table| table.row(index)) {
                Some(Ok(Some(tags))) => tags,
                // A shape stays in its file when its row is deleted.
                Some(Ok(None)) => continue,
                Some(Err(cause)) => {
                    found.warn(offset, format!("from here on, {}", no_tags(&cause)));
                    table = None;
                    Vec::new()
                }
                None => Vec::new(),
            };
            add_shape(offset, self.record(offset)?, &layer.with(&tags), found)?;
        }
        if table.is_some_and(|table| table.has_unread_names) {
            let cause = "some names in its .dbf are not in a known encoding, and are left out; name \
                         the encoding, such as 1252, in a .cpg file of the same name";
            found.warnings.add(|| Diagnostic::in_file(&self.name, cause));
        }
        Ok(())
    }

    fn table(&self, found: &mut Collector<'_>) -> Option<Table<'_>> {
        let table = match self.companions.get("dbf") {
            Some(bytes) => Table::open(bytes, self.companions.get("cpg").map(Vec::as_slice)),
            None => Err("no .dbf file that can be read lies beside it".to_owned()),
        };
        if let Err(cause) = &table {
            found.warnings.add(|| Diagnostic::in_file(&self.name, no_tags(cause)));
        }
        table.ok()
    }

    /// Where each record begins. An edited file may have old records that only its index passes over.
    fn record_offsets(&self) -> Read<Vec<usize>> {
        let length = length_at(&self.shapes, FILE_LENGTH_OFFSET)
            .filter(|_| self.shapes.len() >= FILE_HEADER_BYTES);
        let length = length.ok_or_else(|| self.cut_short())?;
        if let Some(index) = self.companions.get("shx").filter(|index| is_whole_index(index)) {
            let entries = (FILE_HEADER_BYTES..index.len()).step_by(RECORD_HEADER_BYTES);
            let offsets: Vec<_> = entries.filter_map(|entry| length_at(index, entry)).collect();
            // Records that overlap would let a small file be read many times over.
            let lengths = offsets.iter().map(|&at| Some(self.record(at).ok()?.len() as u64));
            if lengths.sum::<Option<u64>>().is_some_and(|sum| sum <= self.shapes.len() as u64) {
                return Ok(offsets);
            }
        }
        let mut offsets = Vec::new();
        let mut offset = FILE_HEADER_BYTES;
        while offset < length {
            offsets.push(offset);
            offset += RECORD_HEADER_BYTES + self.record(offset)?.len();
        }
        Ok(offsets)
    }

    /// The contents of the record that begins at an offset.
    fn record(&self, offset: usize) -> Read<&[u8]> {
        let rest = self.shapes.get(offset.saturating_add(RECORD_HEADER_BYTES)..);
        let contents = rest.and_then(|rest| rest.get(..length_at(&self.shapes, offset + 4)?));
        contents.ok_or_else(|| Fault { offset, ..self.cut_short() })
    }

    fn cut_short(&self) -> Fault {
        Fault::at(self.shapes.len(), "the file ends too soon; copy or download it again")
    }
}

fn no_tags(cause: &str) -> String {
    format!("{cause}, so nothing names its shapes or says which are water")
}

fn is_whole_index(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) && length_at(bytes, FILE_LENGTH_OFFSET) == Some(bytes.len())
}

/// Reads a length or a place, which the format gives in pairs of bytes, as bytes.
fn length_at(bytes: &[u8], offset: usize) -> Option<usize> {
    let pairs = u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?);
    (pairs as usize).checked_mul(2)
}

fn count_at(record: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*record.get(offset..)?.first_chunk()?) as usize)
}

/// The parts and points in a record of lines or polygons, unless it claims more than it holds. The
/// library would set memory aside for whatever is claimed.
fn checked_size(record: &[u8]) -> Option<usize> {
    const POINT_BYTES: usize = 16;
    const PART_BYTES: usize = 4;
    const FIRST_PART: usize = 44;
    let parts = count_at(record, FIRST_PART - 8)?;
    let points = count_at(record, FIRST_PART - 4)?;
    let starts_within = |part| {
        count_at(record, FIRST_PART + PART_BYTES * part).is_some_and(|start| start <= points)
    };
    (points <= record.len() / POINT_BYTES && (0..parts).all(starts_within))
        .then_some(parts + points)
}

fn add_shape(
    offset: usize,
    record: &[u8],
    traits: &FeatureTraits,
    found: &mut Collector<'_>,
) -> Read {
    let damaged =
        |cause: &dyn std::fmt::Display| Fault::at(offset, format!("the shape is damaged: {cause}"));
    let kind = count_at(record, 0).and_then(|code| ShapeType::from(code as i32));
    match kind.ok_or_else(|| damaged(&"it is of no known type"))? {
        // A multipatch is the surface of a solid, such as a building.
        ShapeType::Multipoint
        | ShapeType::MultipointM
        | ShapeType::MultipointZ
        | ShapeType::Multipatch => {
            return Ok(());
        }
        ShapeType::NullShape | ShapeType::Point | ShapeType::PointM | ShapeType::PointZ => {}
        _ => {
            let size = checked_size(record)
                .ok_or_else(|| damaged(&"it claims more points than it holds"))?;
            found.count_points(offset, size)?;
        }
    }
    let shape = Shape::read_from(&mut Cursor::new(record), record.len() as i32);
    match shape.map_err(|error| damaged(&error))? {
        Shape::Point(at) => found.point(position(&at), traits),
        Shape::PointM(at) => found.point(position(&at), traits),
        Shape::PointZ(at) => found.point(position(&at), traits),
        Shape::Polyline(shape) => add_lines(offset, shape.parts(), traits, found)?,
        Shape::PolylineM(shape) => add_lines(offset, shape.parts(), traits, found)?,
        Shape::PolylineZ(shape) => add_lines(offset, shape.parts(), traits, found)?,
        Shape::Polygon(shape) => add_rings(offset, shape.rings(), traits, found)?,
        Shape::PolygonM(shape) => add_rings(offset, shape.rings(), traits, found)?,
        Shape::PolygonZ(shape) => add_rings(offset, shape.rings(), traits, found)?,
        _ => {}
    }
    Ok(())
}

fn add_lines<P: HasXY>(
    offset: usize,
    parts: &[Vec<P>],
    traits: &FeatureTraits,
    found: &mut Collector<'_>,
) -> Read {
    for part in parts {
        found.line(offset, positions(offset, part)?, traits);
    }
    Ok(())
}

fn add_rings<P: HasXY>(
    offset: usize,
    written: &[PolygonRing<P>],
    traits: &FeatureTraits,
    found: &mut Collector<'_>,
) -> Read {
    let mut outlines = Vec::new();
    let mut holes = Vec::new();
    for ring in written {
        let points = positions(offset, ring.points())?;
        if !found.is_ring(offset, &points) {
            continue;
        }
        match ring {
            PolygonRing::Outer(_) => outlines.push(points),
            PolygonRing::Inner(_) => holes.push(points),
        }
    }
    found.count_polygon_feature(traits);
    rings::add_polygons(offset, outlines, holes, traits, found)
}

fn position(point: &impl HasXY) -> DVec2 {
    dvec2(point.x(), point.y())
}

fn positions<P: HasXY>(offset: usize, points: &[P]) -> Read<Polyline> {
    let points: Polyline = points.iter().map(position).collect();
    if points.iter().all(|at| is_coordinate(at.x) && is_coordinate(at.y)) {
        Ok(points)
    } else {
        Err(Fault::at(offset, "a coordinate is not a number of a sensible size"))
    }
}

//! Formats that are not read, each with its name and a way to make a map of it.

use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Source};

const TO_PNG: &str = "open it in a paint program, and save it as a PNG";
const EXPORT_PNG: &str = "export it as a PNG, with Inkscape for example";
const TO_GEOJSON: &str =
    "convert it to GeoJSON with QGIS, or with GDAL: ogr2ogr coast.geojson FILE";
const LAYER_TO_GEOJSON: &str =
    "convert one layer to GeoJSON with QGIS, or with GDAL: ogr2ogr coast.geojson FILE LAYER";
const UNPACK: &str = "unpack it, and open the map that is inside";
const OPEN_SHP: &str = "open the .shp file that goes with it";

/// What a format is called, and what to do with a file of it.
type Format = (&'static str, &'static str);

/// The bytes that a format has at an offset from the start of its files.
const SIGNATURES: &[(usize, &[u8], Format)] = &[
    (0, b"\xff\xd8\xff", ("a JPEG picture", TO_PNG)),
    (0, b"GIF8", ("a GIF picture", TO_PNG)),
    (8, b"WEBPVP8", ("a WebP picture", TO_PNG)),
    (4, b"ftypavif", ("an AVIF picture", TO_PNG)),
    (4, b"ftypheic", ("a HEIC picture", TO_PNG)),
    (0, b"II*\0", TIFF),
    (0, b"MM\0*", TIFF),
    (0, b"II+\0", TIFF),
    (0, b"8BPS", ("a Photoshop picture", TO_PNG)),
    (0, b"gimp xcf", ("a GIMP picture", "export it from GIMP as a PNG")),
    (0, b"%PDF-", ("a PDF document", EXPORT_PNG)),
    (0, b"SQLite format 3", ("a GeoPackage or another SQLite database", LAYER_TO_GEOJSON)),
    (0, b"fgb\x03", ("a FlatGeobuf file", TO_GEOJSON)),
    (0, b"PAR1", ("a Parquet file", TO_GEOJSON)),
    (6, b"OSMHeader", ("OpenStreetMap PBF", "convert it to XML: osmium cat FILE -o coast.osm")),
    (0, b"\x1f\x8b", ("a gzip archive", UNPACK)),
    (0, b"BZh", ("a bzip2 archive", UNPACK)),
    (0, b"\xfd7zXZ", ("an xz archive", UNPACK)),
    (0, b"\x28\xb5\x2f\xfd", ("a Zstandard archive", UNPACK)),
    (0, b"7z\xbc\xaf", ("a 7z archive", UNPACK)),
    (0, b"Rar!", ("a RAR archive", UNPACK)),
    (257, b"ustar\0", TAR),
    (257, b"ustar  \0", TAR),
    (0, b"\0\0\x27\x0a", ("the index (.shx) of a Shapefile", OPEN_SHP)),
    (0, b"POLYGON", WKT),
    (0, b"MULTIPOLYGON", WKT),
    (0, b"GEOGCS[", PRJ),
    (0, b"PROJCS[", PRJ),
    (0, b"GEOGCRS[", PRJ),
    (0, b"PROJCRS[", PRJ),
    (0, b"version https://git-lfs", GIT_LFS),
];
const TIFF: Format = ("a TIFF or GeoTIFF picture", TO_PNG);
const BMP: Format = ("a BMP picture", TO_PNG);
const WKT: Format =
    ("a shape in WKT", "add it to QGIS as delimited text, and export that as GeoJSON");
const TAR: Format = ("a tar archive", UNPACK);
const PRJ: Format = ("the projection (.prj) of a Shapefile", OPEN_SHP);
const DBF: Format = ("the table (.dbf) of a Shapefile", OPEN_SHP);
const GIT_LFS: Format = ("a Git LFS pointer to a file", "fetch the file itself with: git lfs pull");
const WEB_PAGE: Format =
    ("a web page (HTML)", "download the file itself, with the page's Raw or Download button");

/// The name of the outermost element in each format of XML.
const ROOTS: &[(&str, Format)] = &[
    ("svg", ("an SVG drawing", EXPORT_PNG)),
    ("html", WEB_PAGE),
    ("gpx", ("a GPX track", "convert it to GeoJSON with GDAL: ogr2ogr coast.geojson FILE tracks")),
    ("FeatureCollection", ("a GML file", TO_GEOJSON)),
    ("qgis", ("a QGIS project or style", "in QGIS, export the layer of the coast as GeoJSON")),
];

pub fn refuse_by_signature(source: &Source) -> Result<()> {
    let bytes = source.bytes();
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let listed = SIGNATURES.iter().find(|(at, mark, _)| has(*at, mark));
    let format = match (listed, bytes) {
        (Some(&(_, _, format)), _) => format,
        (None, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => BMP,
        // A table begins with its version, and the year, month and day on which it was written.
        (None, [0x03 | 0x30 | 0x83, _, 0..=12, 0..=31, ..]) => DBF,
        _ => return Ok(()),
    };
    Err(refusal(source, format))
}

/// `root` is the name of the outermost element of an XML file.
pub fn refuse_by_root(source: &Source, root: &str) -> Result<()> {
    match ROOTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(root)) {
        Some(&(_, format)) => Err(refusal(source, format)),
        None => Ok(()),
    }
}

pub fn refuse_by_keys(document: &Document) -> Result<()> {
    const ESRI: Format = (
        "Esri's JSON",
        "ask its server for f=geojson, or convert it with GDAL: ogr2ogr coast.geojson FILE",
    );
    let is_esri = document.has("geometryType") && !document.has("type");
    if is_esri { Err(refusal(document.source(), ESRI)) } else { Ok(()) }
}

fn refusal(source: &Source, (name, advice): Format) -> Diagnostic {
    Diagnostic::in_file(
        &source.name,
        format!("this is {name}, not a map that can be read; {advice}"),
    )
}

#[cfg(test)]
mod tests {
    use crate::files::decode;
    use crate::import::Input;

    #[test]
    fn a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
        let index = [&b"\0\0\x27\x0a"[..], &[0; 96], &[0, 0, 0, 50]].concat();
        for (bytes, name, advice) in [
            (&b"<?xml version=\"1.0\"?>\n<svg/>"[..], "SVG", "export it as a PNG"),
            (b"\xff\xd8\xff\xe0", "JPEG", "save it as a PNG"),
            (b"BM\x36\x01\0\0\0\0\0\0", "BMP", "save it as a PNG"),
            (b"\0\0\0\x0d\x0a\x09OSMHeader", "PBF", "osmium"),
            (b"SQLite format 3\0", "GeoPackage", "ogr2ogr"),
            (b"<ogr:FeatureCollection/>", "GML", "ogr2ogr"),
            (br#"{"geometryType": "esriGeometryPolygon", "features": []}"#, "Esri", "f=geojson"),
            (b"\x1f\x8b\x08", "gzip", "unpack it"),
            (b"\x03\x7c\x05\x11\x02", ".dbf", "open the .shp"),
            (&index, ".shx", "open the .shp"),
            (b"\n\n<!DOCTYPE html>\n<html lang=en>", "HTML", "Raw"),
            (b"version https://git-lfs.github.com/spec/v1", "Git LFS", "git lfs pull"),
        ] {
            let error = Input::of(decode("f", bytes)).err().unwrap().to_string();
            assert!(error.contains(name) && error.contains(advice), "{error}");
        }
    }
}

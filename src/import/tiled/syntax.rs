//! Reads a Tiled file in either of its syntaxes.

use super::element::Element;
use super::{from_json, xml};
use crate::text::json::Document;
use crate::text::{Result, Source};

/// Reads a file whose outermost element must have this name.
pub fn read(source: &Source, name: &str) -> Result<Element> {
    if !source.is_xml() {
        return from_json::convert(&Document::parse(source.clone())?, name);
    }
    let root = xml::parse(source)?;
    if root.name != name {
        return Err(source.diagnose(
            root.offset,
            format!("expected a Tiled <{name}>, found <{:.40}>", root.name),
        ));
    }
    Ok(root)
}

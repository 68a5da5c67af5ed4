//! XML, read into elements and written from them. It is made for Tiled's files, and serves KML too.

use super::element::{Element, MOST_ELEMENTS};
use crate::text::{Result, Source, limits};
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use std::fmt::Write;

/// Entities other than XML's own are refused, so none can expand without end.
pub fn parse(source: &Source) -> Result<Element> {
    let mut reader = quick_xml::Reader::from_str(&source.text);
    // This holds the document itself, and then each element that is open.
    let mut open = vec![Element::default()];
    let mut count = 0;
    loop {
        let offset = reader.buffer_position() as usize;
        let invalid = |cause: &dyn std::fmt::Display| {
            source.diagnose(offset, format!("not valid XML: {cause}"))
        };
        let depth = open.len() - 1;
        let event = reader.read_event().map_err(|error| invalid(&error))?;
        let closes = matches!(event, Event::End(_) | Event::Empty(_));
        match event {
            Event::Start(_) if depth == limits::DEPTH => {
                return Err(source.diagnose(offset, limits::too_deep()));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                open.push(element(&tag, offset).map_err(|error| invalid(&error))?);
            }
            Event::Text(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::CData(text) => open[depth].text += &String::from_utf8_lossy(&text),
            Event::GeneralRef(name) => {
                open[depth].text += &unescape(&format!("&{};", String::from_utf8_lossy(&name)))
                    .map_err(|error| invalid(&error))?;
            }
            Event::Eof if depth > 0 => {
                return Err(invalid(&format!("the file ends inside <{:.40}>", open[depth].name)));
            }
            Event::Eof => {
                let root = open[0].children.drain(..).next();
                return root.ok_or_else(|| invalid(&"it has no elements"));
            }
            _ => {}
        }
        if closes
            && let Some(closed) = open.pop()
            && let Some(parent) = open.last_mut()
        {
            if closed.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
                // A million cells are far smaller as text than as elements.
                parent.text.extend([closed.attribute("gid").unwrap_or("0"), ","]);
            } else {
                count += 1;
                limits::at_most(count, MOST_ELEMENTS, "elements")
                    .map_err(|error| source.diagnose(offset, error))?;
                parent.children.push(closed);
            }
        }
    }
}

fn element(tag: &BytesStart<'_>, offset: usize) -> Result<Element, quick_xml::Error> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        attributes
            .push((text(attribute.key.as_ref()), unescape(&text(&attribute.value))?.into_owned()));
    }
    Ok(Element { name: text(tag.name().as_ref()), offset, attributes, ..Element::default() })
}

/// No attribute may hold a character that XML forbids.
pub fn write(element: &Element, depth: usize, out: &mut String) -> std::fmt::Result {
    write!(out, "{:depth$}<{}", "", element.name)?;
    for (name, value) in &element.attributes {
        write!(out, " {name}=\"{}\"", escape(value.as_str()))?;
    }
    if element.children.is_empty() {
        return writeln!(out, "/>");
    }
    writeln!(out, ">")?;
    for child in &element.children {
        write(child, depth + 1, out)?;
    }
    writeln!(out, "{:depth$}</{}>", "", element.name)
}

//! Which layers are land, going by what they are called and how they are marked.

use super::drawing::Drawing;
use super::element::words;
use super::land::{self, Chosen};
use super::layer::Layer;
use super::object::{Figure, Object};
use super::pieces;
use super::tag::{LAND, Likeness, NEVER, Tag, is_among};
use crate::text::{Diagnostic, Result, Warnings, names};

impl Object {
    /// An object may be called "North Light" and still be land, so its name only counts against it
    /// when that is beyond doubt.
    pub fn likeness(&self) -> Likeness {
        let unnamed = Tag { name: String::new(), ..self.tag.clone() }.likeness();
        let says = |list: &[&str]| words(&self.tag.name).iter().any(|word| is_among(word, list));
        match unnamed {
            _ if pieces::is_piece(self)
                || matches!(self.figure, Figure::Point | Figure::Text(_)) =>
            {
                Likeness::NotLand
            }
            Likeness::Scenery => Likeness::NotLand,
            Likeness::Unclear if says(&NEVER) && !says(&LAND) => Likeness::NotLand,
            likeness => likeness,
        }
    }
}

impl Layer {
    /// Its own, or else that of the nearest group that has one.
    fn likeness(&self) -> Likeness {
        self.tags
            .iter()
            .rev()
            .map(Tag::likeness)
            .find(|&likeness| likeness != Likeness::Unclear)
            .unwrap_or(Likeness::Unclear)
    }
}

pub fn choose<'a>(
    drawing: &'a Drawing<'_>,
    solid: &[String],
    warnings: &mut Warnings,
) -> Result<Vec<Chosen<'a>>> {
    let chosen = if solid.is_empty() { guess(drawing)? } else { named(drawing, solid)? };
    let describe = |chosen: &Chosen<'_>| {
        format!(
            "{}\"{}\"",
            if chosen.marked_only { "what is marked solid in " } else { "" },
            chosen.layer.path()
        )
    };
    warnings.note(Diagnostic::in_file(
        &drawing.source.name,
        match &chosen[..] {
            [] => "no layer is taken as land; name any with --solid".to_owned(),
            _ => format!(
                "land is taken from {}",
                chosen.iter().map(describe).collect::<Vec<_>>().join(", ")
            ),
        },
    ));
    Ok(chosen)
}

/// A group's name stands for all its layers.
fn named<'a>(drawing: &'a Drawing<'_>, solid: &[String]) -> Result<Vec<Chosen<'a>>> {
    let is_called = |layer: &Layer, name: &str| {
        names::same(&layer.path(), name)
            || layer.tags.iter().any(|tag| names::same(&tag.name, name))
    };
    if let Some(name) =
        solid.iter().find(|name| !drawing.layers.iter().any(|layer| is_called(layer, name)))
    {
        let paths: Vec<_> = drawing.layers.iter().map(Layer::path).collect();
        return Err(Diagnostic::in_file(
            &drawing.source.name,
            names::unknown("layer", name, paths.iter().map(String::as_str)),
        ));
    }
    let layers =
        drawing.layers.iter().filter(|layer| solid.iter().any(|name| is_called(layer, name)));
    Ok(layers.map(|layer| Chosen { layer, marked_only: false }).collect())
}

fn guess<'a>(drawing: &'a Drawing<'_>) -> Result<Vec<Chosen<'a>>> {
    let those = |likeness: Likeness, marked_only: bool| -> Vec<_> {
        let layers = drawing.layers.iter().filter(|layer| layer.likeness() == likeness);
        layers
            .map(|layer| Chosen { layer, marked_only })
            .filter(|&chosen| land::gives_any(drawing, chosen))
            .collect()
    };
    let is_drawn = |object: &Object| {
        object.likeness() == Likeness::Marked && !matches!(object.figure, Figure::Tile(..))
    };
    let partly = [those(Likeness::Unclear, true), those(Likeness::Scenery, true)].concat();
    let (marked_objects, marked_tiles): (Vec<_>, Vec<_>) =
        partly.into_iter().partition(|chosen| chosen.layer.objects().iter().any(is_drawn));
    let (mut sure, mut named) =
        ([those(Likeness::Marked, false), marked_objects].concat(), those(Likeness::Named, false));
    if sure.iter().any(|&chosen| !land::is_only_a_frame(drawing, chosen)) {
        // Collision shapes are trusted over picture tiles.
        named.retain(|chosen| chosen.layer.chunks().is_empty());
        return Ok([sure, named].concat());
    }
    named.extend(marked_tiles);
    let unclear = those(Likeness::Unclear, false);
    // A layer with no gap in it is the backdrop.
    let partial: Vec<_> =
        unclear.iter().copied().filter(|&chosen| !land::covers_all(drawing, chosen)).collect();
    match (&partial[..], unclear.len()) {
        _ if !named.is_empty() => sure.append(&mut named),
        ([], 0) | ([_], _) => sure.extend(partial),
        _ => {
            let paths: Vec<_> = unclear.iter().map(|chosen| chosen.layer.path()).collect();
            let why = if partial.is_empty() {
                "tiles cover the whole map and none is marked as land or water"
            } else {
                "it is not clear which layers are land"
            };
            let cause = format!(
                "{why}; name them with --solid. The layers are \"{}\"",
                paths.join("\", \"")
            );
            return Err(Diagnostic::in_file(&drawing.source.name, cause).offering(paths));
        }
    }
    Ok(sure)
}

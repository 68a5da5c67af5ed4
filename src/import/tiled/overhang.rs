//! Says what a Tiled map has beyond its own edge, where there is no sea.

use super::drawing::Drawing;
use super::layer::Layer;
use super::metadata::Likeness;
use super::pieces;
use crate::geometry::Bounds;
use crate::text::Warnings;

const ADVICE: &str = "to keep it all, resize the map in Tiled or make it infinite";

/// Warns of what lies wholly outside the map. Land is often drawn over the edge on purpose, so an
/// object that only reaches past it gets a note.
pub fn report(drawing: &Drawing<'_>, warnings: &mut Warnings) {
    let map = Bounds::of_size(drawing.size);
    // A shape that is drawn by hand may miss the edge a little.
    let near_map = map.grown(drawing.cell_size().min_element());
    let mut reaching_past = Vec::new();
    for layer in &drawing.layers {
        let placing = drawing.placing(layer);
        let mut outside = Vec::new();
        for object in layer.objects() {
            if object.likeness() == Likeness::NotLand && !pieces::is_piece(object) {
                continue;
            }
            let bounds =
                Bounds::around(object.bounds().corners().map(|at| placing.transform_point2(at)));
            if bounds.max.cmplt(map.min).any() || bounds.min.cmpgt(map.max).any() {
                outside.push(object.written_at);
            } else if !near_map.contains(bounds.min) || !near_map.contains(bounds.max) {
                reaching_past.push(object.written_at);
            }
        }
        let mut warn = |things: &str, count: usize, offset: usize| {
            let path = layer.path();
            let cause =
                format!("layer \"{path}\" has {things} outside the map, {count} in all; {ADVICE}");
            warnings.add(|| drawing.source.diagnose(offset, cause));
        };
        if let Some(&first) = outside.first() {
            warn("objects", outside.len(), first);
        }
        let tiles = tiles_outside(drawing, layer);
        if tiles > 0 {
            warn("tiles", tiles, layer.written_at);
        }
    }
    if let Some(&first) = reaching_past.first() {
        let count = reaching_past.len();
        let note = format!("the map's edge cuts through objects, {count} in all; {ADVICE}");
        warnings.note(drawing.source.diagnose(first, note));
    }
}

/// How many of a layer's tiles have their middles outside the map.
fn tiles_outside(drawing: &Drawing<'_>, layer: &Layer) -> usize {
    let map = Bounds::of_size(drawing.size).grown(0.01 * drawing.cell_size().min_element());
    let cells = layer.chunks().iter().flat_map(|chunk| chunk.cells());
    cells.filter(|&(cell, _)| !map.contains(drawing.middle(layer, cell))).count()
}

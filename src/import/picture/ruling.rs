//! Paints out what was drawn with a ruler: a frame or margin round a picture, and a grid over it.

use super::grid::{Colours, contrast};
use super::masks::blurred;
use glam::{IVec2, ivec2};

/// Colours that differ by less than this are the same to the eye.
const FAINT: i32 = 14;
/// A frame is at most this many per cent of the picture deep.
const DEEPEST_FRAME: i32 = 12;
/// A ruled line ends within so many cells of its middle.
const LINE_REACH: i32 = 3;

/// The picture with what is just inside its frame carried out to the edge, if it has a frame.
pub fn unframed(colours: &Colours) -> Option<Colours> {
    let last = colours.size() - 1;
    let upright = blurred(colours, 1);
    let turned = transposed(&upright);
    let min = ivec2(frame_depth(&turned, |depth| depth)?, frame_depth(&upright, |depth| depth)?);
    let right = frame_depth(&turned, |depth| last.x - depth)?;
    let bottom = frame_depth(&upright, |depth| last.y - depth)?;
    let max = last - ivec2(right, bottom);
    // A green border is a shore that someone drew straight.
    let corner = colours.at(IVec2::ZERO);
    if corner.y > corner.x.max(corner.z) + FAINT {
        return None;
    }
    Some(Colours::of(colours.size(), |cell| colours.at(cell.clamp(min, max))))
}

/// How many rows deep one side of a frame is. It is plain rows that end in a change of colour.
fn frame_depth(colours: &Colours, row_at: impl Fn(i32) -> i32) -> Option<i32> {
    let size = colours.size();
    let corner = size.x * DEEPEST_FRAME / 100;
    let percent = |test: &dyn Fn(i32) -> bool| {
        100 * (corner..size.x - corner).filter(|&x| test(x)).count() as i32 / (size.x - 2 * corner)
    };
    let colour = |x: i32, depth: i32| colours.at(ivec2(x, row_at(depth)));
    let mut frame = None;
    for depth in 0..size.y * DEEPEST_FRAME / 100 {
        let is_plain = |x| contrast(colour(x, depth), colour(x + corner / 2, depth)) < 2 * FAINT;
        if percent(&is_plain) < 97 {
            break;
        }
        if percent(&|x| contrast(colour(x, depth), colour(x, depth + 2)) > FAINT) > 60 {
            frame = Some(depth + LINE_REACH);
        }
    }
    frame
}

/// The picture without thin lines that run straight across most of it.
pub fn unruled(colours: &Colours) -> Colours {
    transposed(&without_ruled_rows(&transposed(&without_ruled_rows(colours))))
}

fn without_ruled_rows(colours: &Colours) -> Colours {
    let size = colours.size();
    let stands_out = |cell: IVec2| {
        let [above, below] =
            [-LINE_REACH, LINE_REACH].map(|down| colours.at(cell + down * IVec2::Y));
        let here = colours.at(cell);
        contrast(here, here.clamp(above.min(below), above.max(below))) > FAINT / 2
    };
    let is_ruled =
        |y| 5 * (0..size.x).filter(|&x| stands_out(ivec2(x, y))).count() as i32 > 2 * size.x;
    let plain_rows: Vec<_> = (0..size.y).filter(|&y| !is_ruled(y)).collect();
    let nearest_plain = |y: i32| {
        let near = plain_rows.iter().copied().filter(|row| (row - y).abs() <= LINE_REACH);
        near.min_by_key(|row| (row - y).abs()).unwrap_or(y)
    };
    let sources: Vec<_> = (0..size.y).map(nearest_plain).collect();
    Colours::of(size, |cell| colours.at(cell.with_y(sources[cell.y as usize])))
}

fn transposed(colours: &Colours) -> Colours {
    let size = colours.size();
    Colours::of(ivec2(size.y, size.x), |cell| colours.at(ivec2(cell.y, cell.x)))
}

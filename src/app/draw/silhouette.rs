//! The shape of a class. It follows from her numbers, so a map's own classes have one too.

use crate::geometry::{Vec2, vec2};
use crate::rules::ShipClass;

/// A ship with more guns than this on a side has two decks of them.
const GUNS_PER_DECK: u8 = 10;
/// A class is rigged fore and aft if, within so many degrees of the wind, she makes this share of
/// her speed.
const CLOSE_HAULED: [f32; 2] = [50.0, 0.7];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Canvas {
    /// The sail hangs across the mast from a yard.
    Square,
    /// The sail hangs behind the mast on a boom.
    Gaff,
    /// A boat's sail hangs from a long spar that crosses the mast lengthwise.
    Lateen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mast {
    /// Where it stands, in the ship's own frame.
    pub foot: Vec2,
    pub canvas: Canvas,
    /// The size of the mast and its sail, against those of a mainmast.
    pub size: f32,
    /// It falls once she has lost more than this share of her rigging.
    pub falls_at: f32,
}

/// Her masts from aft to fore, which is the order in which they fall.
pub fn masts(class: &ShipClass) -> Vec<Mast> {
    let count = f32::from(class.masts);
    let canvas = main_canvas(class);
    // The places of the aftermost and foremost masts are shares of her length.
    let (aft, fore) = match canvas {
        _ if class.mortar.is_some() => (0.24, 0.1),
        Canvas::Square if class.masts > 2 => (0.25, -0.22),
        Canvas::Square => (0.17, -0.16),
        Canvas::Gaff => (0.1, -0.2),
        Canvas::Lateen => (0.2, 0.0),
    };
    let mast = |index: u8| {
        let forward = if class.masts == 1 { 1.0 } else { f32::from(index) / (count - 1.0) };
        let is_aftermost = index == 0 && class.masts > 1;
        let is_ketch_mizzen = is_aftermost && class.mortar.is_some();
        let is_small = is_ketch_mizzen || (is_aftermost && class.masts > 2);
        let is_foremost = index + 1 == class.masts && class.masts > 1 && class.mortar.is_none();
        let size = if is_small {
            0.72
        } else if is_foremost {
            0.88
        } else {
            1.0
        };
        Mast {
            foot: vec2(0.0, egui::lerp(aft..=fore, forward) * class.length),
            canvas: if is_ketch_mizzen { Canvas::Gaff } else { canvas },
            size,
            falls_at: 0.05 + f32::from(index + 1) / (count + 1.0),
        }
    };
    (0..class.masts).map(mast).collect()
}

fn main_canvas(class: &ShipClass) -> Canvas {
    let [most_degrees, least_share] = CLOSE_HAULED;
    let points_high =
        class.polar.iter().any(|&[degrees, share]| degrees <= most_degrees && share >= least_share);
    if !points_high {
        Canvas::Square
    } else if class.oars > 0.0 {
        Canvas::Lateen
    } else {
        Canvas::Gaff
    }
}

pub fn has_two_decks(class: &ShipClass) -> bool {
    class.guns > GUNS_PER_DECK
}

/// Whether she is grand enough for a gilded stern.
pub fn has_gallery(class: &ShipClass) -> bool {
    class.masts > 2 || has_two_decks(class)
}

/// A bowsprit and its jib would be in the way of bow guns or a mortar.
pub fn has_bowsprit(class: &ShipClass) -> bool {
    class.masts > 0 && class.bow_guns == 0 && class.mortar.is_none()
}

/// The metres from her keel to her side, so many metres aft of her middle.
pub fn half_beam_at(class: &ShipClass, aft: f32) -> f32 {
    let hull = class.hull();
    let mut starboard_side = hull.windows(2).filter(|edge| edge[0].y < edge[1].y);
    let Some(&[from, to]) = starboard_side.find(|edge| (edge[0].y..=edge[1].y).contains(&aft))
    else {
        return 0.0;
    };
    egui::lerp(from.x..=to.x, (aft - from.y) / (to.y - from.y))
}

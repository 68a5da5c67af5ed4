//! The small pictures that smoke, fire and spray are made of. They are painted once, by formula.
//!
//! A soft or ragged shape would take dozens of triangles to draw. As a picture it takes two.

use crate::app::chance::{noise, random_at};
use crate::app::easing::ramp;
use crate::geometry::{Vec2, Vec3, vec2};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureId, pos2};

/// Each sprite is a square of this many pixels, and the sheet is one row of them.
const SIDE: usize = 64;

/// A sprite that has a direction points to the right. Those that are white take any colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    Billow,
    Cloud,
    Wisp,
    Fireball,
    Flame,
    Glow,
    Star,
    Ring,
    Plume,
    Sliver,
    Rag,
    Disc,
    Streak,
}

impl Sprite {
    const ALL: [Self; 13] = [
        Self::Billow,
        Self::Cloud,
        Self::Wisp,
        Self::Fireball,
        Self::Flame,
        Self::Glow,
        Self::Star,
        Self::Ring,
        Self::Plume,
        Self::Sliver,
        Self::Rag,
        Self::Disc,
        Self::Streak,
    ];

    /// One of the shapes of thick smoke, chosen by a number from 0 to 1.
    pub fn smoke(choice: f32) -> Self {
        if choice < 0.5 { Self::Billow } else { Self::Cloud }
    }

    /// Where the sprite lies, in shares of the sheet.
    pub fn place(self) -> Rect {
        let width = 1.0 / Self::ALL.len() as f32;
        Rect::from_min_size(pos2(width * self as usize as f32, 0.0), egui::vec2(width, 1.0))
    }

    /// Gives the colour and the opacity at a point, whose coordinates run from -1 to 1.
    fn paint(self, at: Vec2) -> (Vec3, f32) {
        match self {
            Self::Billow => cloud(at, 1.0),
            Self::Cloud => cloud(at, 2.0),
            Self::Wisp => (Vec3::ONE, ramp(at.length(), 1.0, 0.15) * ramp(mottle(at), 0.1, 0.75)),
            Self::Fireball => {
                let heat = 1.1 - 1.05 * at.length() + 0.7 * (mottle(at * 1.6) - 0.5);
                (fire(heat), ramp(cloud(at, 3.0).1, 0.0, 0.6))
            }
            Self::Flame => flame(at),
            Self::Glow => (Vec3::ONE, ramp(at.length(), 1.0, -0.2)),
            Self::Star => {
                let reach = 0.3 + 0.7 * spikes(at, 9.0);
                (fire(1.2 - 1.25 * at.length()), ramp(at.length(), reach, reach * 0.7))
            }
            Self::Ring => {
                let foam = ramp(at.length(), 0.62, 0.92).powi(3) * ramp(at.length(), 0.99, 0.92);
                (Vec3::ONE, foam * ramp(mottle(at * 2.0), 0.05, 0.6))
            }
            Self::Plume => plume(at),
            Self::Sliver => {
                // It is a plank with ragged ends, and one edge in shadow.
                let inside =
                    (2.5 - 2.5 * at.x.abs() - 1.4 * noise(vec2(at.x.signum(), at.y * 3.0)))
                        .min(1.0 - at.y.abs());
                (Vec3::splat(0.3 + 0.7 * ramp(at.y, 0.5, 0.0)), ramp(inside, 0.0, 0.3))
            }
            Self::Rag => {
                let inside = 0.95 - at.x.abs().max(at.y.abs() + 0.3 * at.x) - 0.5 * noise(at * 3.0);
                (Vec3::splat(0.8 + 0.2 * (5.0 * at.x + 2.0 * at.y).sin()), ramp(inside, 0.0, 0.15))
            }
            Self::Disc => (Vec3::ONE, ramp(at.length(), 1.0, 0.7)),
            Self::Streak => {
                let along = (at.x + 1.0) / 2.0;
                (Vec3::ONE, along * ramp(at.y.abs(), 0.3 + 0.7 * along, 0.1))
            }
        }
    }
}

/// The sheet's texture, which is made when it is first asked for.
pub fn texture(egui: &egui::Context) -> TextureId {
    let key = egui::Id::unique("sprite sheet");
    if let Some(known) = egui.data(|data| data.get_temp::<TextureHandle>(key)) {
        return known.id();
    }
    let handle = egui.load_texture("sprite sheet", sheet(), egui::TextureOptions::LINEAR);
    let id = handle.id();
    egui.data_mut(|data| data.insert_temp(key, handle));
    id
}

fn sheet() -> ColorImage {
    let mut pixels = Vec::new();
    for row in 0..SIDE {
        for sprite in Sprite::ALL {
            for column in 0..SIDE {
                let at = vec2(column as f32, row as f32) / (SIDE - 1) as f32 * 2.0 - 1.0;
                let (colour, opacity) = sprite.paint(at);
                // A clear border keeps a sprite from bleeding into its neighbours.
                let opacity = opacity * ramp(at.abs().max_element(), 1.0, 0.94);
                let [red, green, blue, alpha] = (colour.min(Vec3::ONE).extend(1.0) * opacity)
                    .to_array()
                    .map(|share| (share * 255.0) as u8);
                pixels.push(Color32::from_rgba_premultiplied(red, green, blue, alpha));
            }
        }
    }
    ColorImage::new([SIDE * Sprite::ALL.len(), SIDE], pixels)
}

/// Blotches of two sizes, from 0 to 1.
fn mottle(at: Vec2) -> f32 {
    0.65 * noise(at * 2.2 + 7.0) + 0.35 * noise(at * 5.0 + 19.0)
}

/// Runs from 0 between the spikes of a star to as much as 1 on them.
fn spikes(at: Vec2, count: f32) -> f32 {
    let turns = (at.to_angle() / std::f32::consts::TAU + 0.5) * count;
    let sharpness = (1.0 - (2.0 * turns.fract() - 1.0).abs()).powi(2);
    sharpness * (0.5 + 0.5 * random_at(vec2(turns.floor(), count)))
}

/// A heap of round lumps, lit from the north-west as the ships are.
fn cloud(at: Vec2, seed: f32) -> (Vec3, f32) {
    const LUMPS: u8 = 14;
    let mut light = 0.8;
    let mut opacity = 0.0;
    // The outer lumps come first, and the inner ones are heaped on them.
    for lump in (0..LUMPS).rev().map(f32::from) {
        let out = 0.62 * (lump / f32::from(LUMPS)).sqrt();
        let centre = Vec2::from_angle(2.4 * lump + seed) * out;
        let radius = (0.56 - 0.28 * out) * (0.72 + 0.28 * random_at(vec2(lump, seed)));
        let within = (at - centre) / radius;
        let cover = ramp(within.length() + 0.4 * (noise(at * 6.0 + seed) - 0.5), 1.15, 0.45);
        let lit = 0.97 - 0.12 * within.element_sum() - 0.08 * at.element_sum();
        light += (lit - light) * cover;
        opacity += (1.0 - opacity) * cover;
    }
    // It frays towards its rim.
    opacity *= ramp(at.length() + 0.5 * (mottle(at + seed) - 0.5) * at.length(), 1.02, 0.45);
    opacity *= ramp(at.length(), 1.0, 0.9);
    // Its shadows are a little blue.
    (Vec3::new(light, 0.05 + 0.95 * light, 0.14 + 0.86 * light), opacity)
}

/// The colour of fire, from dull red at a heat of 0 to white at 1.
fn fire(heat: f32) -> Vec3 {
    Vec3::new(0.6 + 0.4 * ramp(heat, -0.1, 0.3), 0.16 + 0.82 * ramp(heat, 0.05, 0.9), 0.05)
        + Vec3::Z * 0.8 * ramp(heat, 0.6, 1.1)
}

/// A tongue that swells from its root on the left, and frays to a point.
fn flame(at: Vec2) -> (Vec3, f32) {
    let along = (at.x + 1.0) / 2.0;
    let half_width = 2.3 * along.powf(0.6) * (1.0 - along) + 0.02;
    let across = at.y.abs() / half_width + 1.5 * along * (mottle(at * vec2(1.2, 2.6)) - 0.5);
    (fire(1.35 - 0.75 * along - 0.75 * across), ramp(across, 1.05, 0.7))
}

/// A column of spray, which rises from the left in jets of uneven height.
fn plume(at: Vec2) -> (Vec3, f32) {
    let along = (at.x + 1.0) / 2.0;
    let across = at.y / (0.42 + 0.55 * along);
    let top = (1.0 - 0.6 * across * across) * (0.7 + 0.35 * noise(vec2(across * 4.0, 3.0)));
    let body = ramp(across.abs(), 1.0, 0.7) * ramp(along, top, top - 0.2) * ramp(along, 0.0, 0.08);
    let light = 0.97 - 0.16 * ramp(across, -0.1, 0.8);
    let spray = 1.0 - 0.7 * along * noise(at * vec2(5.0, 9.0));
    (Vec3::new(light, 0.4 + 0.6 * light, 1.0), body * spray)
}

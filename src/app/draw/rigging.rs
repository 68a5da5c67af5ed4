//! Masts and sails: trimmed to the wind, leaning as she heels, and going over the side.

use super::brush::Brush;
use super::flag::{self, Colours};
use super::hull::{RAW_WOOD, TIMBER};
use super::portrait::Portrait;
use super::sail::{CANVAS, Sailcloth};
use super::silhouette::{self, Canvas, Mast};
use super::sprite_sheet::Sprite;
use super::sprites::Sprites;
use crate::app::easing::{slowing, stage};
use crate::app::theme;
use crate::geometry::{Heading, Vec2, vec2};
use crate::rules::Sail;
use egui::Color32;

/// A mainmast's height is this share of her length.
const MAST_HEIGHT: f32 = 0.46;
/// A mast has hit the water once this share of its fall has passed. It then swings astern.
const SPLASH: f32 = 0.42;
const SODDEN: Color32 = Color32::from_rgb(0x7c, 0xa4, 0xa8);

/// Draws her masts, her sails and her pennant.
pub fn draw(deck: Brush<'_>, portrait: &Portrait<'_>, colours: Colours) {
    let rig = Rig::new(deck, portrait, colours);
    let masts = || (0..).zip(portrait.masts.iter().copied());
    for (number, (mast, fall)) in masts().filter(|&(_, (_, fall))| fall > 0.0) {
        rig.falling_mast(number, mast, fall);
    }
    if let Some(&(foremast, 0.0)) = portrait.masts.last()
        && silhouette::has_bowsprit(portrait.class)
        && portrait.ship.condition.sail != Sail::Battle
    {
        rig.jib(foremast);
    }
    let standing = || masts().filter(|&(_, (_, fall))| fall == 0.0);
    for (number, (mast, _)) in standing() {
        rig.standing_mast(number, mast);
    }
    let tallest = standing().map(|(_, (mast, _))| mast).max_by(|a, b| a.size.total_cmp(&b.size));
    if let Some(mast) = tallest {
        flag::pennant(deck, portrait, colours, mast.foot + rig.to_head(mast));
    }
}

/// The side, as -1 for port or 1 for starboard, over which a numbered mast falls.
pub fn falling_side(portrait: &Portrait<'_>, mast: u8) -> f32 {
    if (portrait.ship.id.0 + usize::from(mast)).is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// How a ship's sails are set for the wind, in her own frame.
struct Rig<'a> {
    deck: Brush<'a>,
    portrait: &'a Portrait<'a>,
    colours: Colours,
    /// The size of the sails, which is 1 under plain sail.
    spread: f32,
    /// How well they are filled, which is about 1 when they draw and near 0 when they are furled.
    filled: f32,
    /// The side away from the wind runs from -1 for port to 1 for starboard, so that sails swing
    /// across as she passes through the wind, rather than jumping.
    lee: f32,
    /// This runs from 0 with the wind dead ahead to 1 with it dead astern.
    from_astern: f32,
}

impl<'a> Rig<'a> {
    fn new(deck: Brush<'a>, portrait: &'a Portrait<'a>, colours: Colours) -> Self {
        let wind = deck.aboard(deck.pen.wind.downwind());
        let spread = match portrait.ship.condition.sail {
            Sail::Battle => 0.68,
            Sail::Plain => 1.0,
            Sail::Full => 1.3,
        };
        let drawing = 0.8 + 0.2 * portrait.ship.speed_share(portrait.class);
        Self {
            deck,
            portrait,
            colours,
            spread: egui::lerp(spread..=0.8, portrait.furled),
            filled: egui::lerp(drawing..=0.22, portrait.furled),
            lee: (wind.x * 8.0).clamp(-1.0, 1.0),
            from_astern: (1.0 - wind.y) / 2.0,
        }
    }

    fn height(&self, mast: Mast) -> f32 {
        MAST_HEIGHT * self.portrait.class.length * mast.size
    }

    /// The vector from a standing mast's foot to its head. The wind leans it a little too.
    fn to_head(&self, mast: Mast) -> Vec2 {
        let pressed = 0.07 * self.lee * self.portrait.ship.speed_share(self.portrait.class);
        (self.portrait.lean + Vec2::X * pressed) * self.height(mast)
    }

    /// A sail on a spar, which bellies to leeward by this share of its length.
    fn fore_and_aft(&self, spar: [Vec2; 2], depth: f32, number: u8) -> Sailcloth {
        let leeward = -self.lee.signum() * self.lee.abs().max(0.6);
        let belly = (spar[1] - spar[0]).perp() * leeward * depth * self.filled;
        Sailcloth {
            spar,
            belly,
            squareness: 0.0,
            torn: self.portrait.ship.condition.rigging_lost,
            seed: self.portrait.random(number, 3),
        }
    }

    /// The sail of a mast that stands upright.
    fn sail(&self, number: u8, mast: Mast) -> Sailcloth {
        let class = self.portrait.class;
        let size = mast.size * self.spread;
        let swing_deg = self.lee * (14.0 + 40.0 * self.from_astern) * (1.0 - self.portrait.furled);
        let boom = Heading::from_degrees(180.0 - swing_deg).direction() * class.length * size;
        match mast.canvas {
            Canvas::Gaff => {
                let share = if class.masts == 1 { 0.62 } else { 0.44 };
                self.fore_and_aft([mast.foot, mast.foot + boom * share], 0.36, number)
            }
            Canvas::Lateen => {
                self.fore_and_aft([mast.foot - boom * 0.14, mast.foot + boom * 0.4], 0.36, number)
            }
            Canvas::Square => {
                let braced_deg = self.lee * 36.0 * (1.0 - self.from_astern);
                let yard = Heading::from_degrees(90.0 + braced_deg).direction();
                let spar = [-1.0, 1.0].map(|end| mast.foot + yard * end * class.beam * size);
                let depth = 0.15 * class.length * size.sqrt() * self.filled;
                let cloth = self.fore_and_aft(spar, 0.0, number);
                Sailcloth { belly: -yard.perp() * depth, squareness: 0.5, ..cloth }
            }
        }
    }

    fn set(&self, sail: &Sailcloth, colours: Colours) {
        if !self.deck.pen.clock.low_quality {
            sail.shadow(self.deck, self.deck.aboard(vec2(1.2, 1.7)));
        }
        sail.draw(self.deck, colours);
    }

    fn spar(&self, ends: [Vec2; 2], metres: f32) {
        self.deck.line(ends, self.deck.pen.scaled_stroke(metres, theme::INK));
    }

    fn jib(&self, foremast: Mast) {
        let class = self.portrait.class;
        let tack = vec2(0.0, -0.63 * class.length);
        let share = if foremast.canvas == Canvas::Square { 0.22 } else { 0.4 };
        let to_clew = vec2(0.3 * self.lee, 1.0) * share * class.length;
        let spar = [tack, tack + to_clew + self.to_head(foremast) * 0.5];
        if self.portrait.furled < 1.0 {
            self.set(
                &self.fore_and_aft(spar, 0.3, u8::MAX),
                Colours { team: None, ..self.colours },
            );
        }
    }

    fn standing_mast(&self, number: u8, mast: Mast) {
        let to_head = self.to_head(mast);
        if to_head.length() * self.deck.pen.zoom > 3.0 {
            self.deck.bar([mast.foot, mast.foot + to_head], 0.7, theme::INK);
        }
        let sail = self.sail(number, mast);
        let sail = Sailcloth { spar: sail.spar.map(|end| end + to_head * 0.6), ..sail };
        self.set(&sail, self.colours);
        self.spar(sail.spar, 0.4);
        self.deck.disc(mast.foot + to_head * 0.6, 0.08 * self.portrait.class.beam, theme::INK);
    }

    /// The mast topples over the side with its sail, and trails there by its shrouds.
    fn falling_mast(&self, number: u8, mast: Mast, fall: f32) {
        let Self { deck, portrait, .. } = *self;
        let toppled = stage(fall, 0.0, SPLASH).powi(2);
        let trailed = slowing(stage(fall, SPLASH, 1.0), 2);
        let side = falling_side(portrait, number);
        let lying = Heading::from_degrees(side * (100.0 + 36.0 * trailed)).direction();
        let to_head = self
            .to_head(mast)
            .lerp(lying * self.height(mast).max(1.6 * portrait.class.beam), toppled);
        let rail = vec2(side * silhouette::half_beam_at(portrait.class, mast.foot.y), mast.foot.y);
        let heel = mast.foot.lerp(rail, 0.6 * trailed);
        let head = heel + to_head;

        if !portrait.ship.condition.is_wrecked() {
            deck.disc(mast.foot, 0.11 * portrait.class.beam, TIMBER);
            deck.disc(mast.foot, 0.07 * portrait.class.beam, RAW_WOOD);
        }
        if (SPLASH..1.0).contains(&fall) {
            let mut sprites = Sprites::new(deck.pen);
            for (along, size) in [(0.5, 0.25), (0.75, 0.4), (1.0, 0.3)] {
                let place = deck.pose.to_map(heel + to_head * along);
                let radius = to_head.length() * size * (0.6 + trailed);
                let foam = Color32::WHITE.gamma_multiply(1.0 - trailed);
                sprites.round(Sprite::Cloud, place, radius, 9.0 * along, foam);
            }
            sprites.paint();
        }
        // The sail twists as it falls, and ends by streaming from its spar, which lies askew.
        let standing = self.sail(number, mast);
        let streaming = Vec2::from_angle(0.45 * side).rotate(lying);
        let twist = Vec2::from_angle(standing.belly.angle_to(streaming) * toppled);
        let [from, to] = standing.spar;
        let middle = heel + to_head * 0.6 + (from.midpoint(to) - mast.foot) * (1.0 - toppled);
        let half_spar = twist.rotate(to - from) * (0.5 - 0.14 * toppled);
        let spar = [middle - half_spar, middle + half_spar];
        let depth = egui::lerp(standing.belly.length()..=0.42 * to_head.length(), toppled);
        let sail = Sailcloth {
            spar,
            belly: twist.rotate(standing.belly).normalize_or_zero() * depth,
            squareness: egui::lerp(standing.squareness..=0.7, toppled),
            torn: egui::lerp(standing.torn..=0.4, toppled),
            ..standing
        };
        let dye = self.colours.dye.gamma_multiply(1.0 - 0.5 * trailed);
        let wet = Brush { stain: (SODDEN, 0.3 * trailed), ..deck };
        sail.draw(wet, Colours { dye, ..self.colours });
        if !deck.pen.clock.low_quality {
            let shrouds = [rail - Vec2::Y * 2.0, heel + to_head * 0.6, rail + Vec2::Y * 3.0];
            deck.line(shrouds, (0.6, CANVAS.gamma_multiply(0.5 * toppled)));
        }
        self.spar(spar, 0.4);
        self.spar([heel, head], 0.7);
    }
}

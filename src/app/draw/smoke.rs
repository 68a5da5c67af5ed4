//! The smoke that lies on the water, under the ships and their paths.
//!
//! It keeps two times. It billows and thins by its age, which runs on while the player plans, until
//! it has settled. It drifts and clears only while a turn plays. So it hangs still between turns,
//! and goes on from there.

use super::blasts;
use super::particles::{Effect, POWDER_SMOKE, drift};
use super::pen::Pen;
use super::render_state::{Playing, RenderState};
use super::ripple::{Ripple, Ripples};
use super::sprite_sheet::Sprite;
use super::sprites::Sprites;
use crate::app::easing::{ramp, slowing};
use crate::geometry::Vec2;
use crate::sim::{Event, EventKind, Tick};
use egui::Color32;
use std::f32::consts::TAU;

const PALL: Color32 = Color32::from_rgba_premultiplied(0x3c, 0x38, 0x36, 0xe0);

/// Smoke has billowed out and thinned by this age in seconds, which is within a turn's aftermath.
const SETTLED: f32 = 2.5;
/// The opacity of one puff once it has settled, at low quality and at high, where more overlap.
const HANGING_LOW: f32 = 0.24;
const HANGING_HIGH: f32 = 0.15;
/// A puff's radius grows by this many metres in each second that it drifts.
const SPREADING: f32 = 0.8;
/// In two turns of any wind, a broadside's smoke gets no farther than this many metres from where
/// it was fired, and twice its ship's length.
const GUN_SMOKE_REACH: f32 = 150.0;
/// All the puffs together may cover this share of the view at low quality, and this at high.
const MOST_COVER_LOW: f32 = 0.18;
const MOST_COVER_HIGH: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puff {
    pub centre: Vec2,
    pub radius: f32,
    pub opacity: f32,
    sprite: Sprite,
    /// The radians by which its sprite is turned.
    turn: f32,
    colour: Color32,
}

/// Where a puff comes from.
struct Source {
    place: Vec2,
    /// The second of its turn at which it begins.
    begins: f32,
    /// The metres that it rolls by its own force, and its radius when it has.
    thrown: Vec2,
    radius: f32,
    colour: Color32,
}

pub fn draw(sprites: &mut Sprites<'_>, moment: &RenderState<'_>) {
    for puff in puffs(sprites.pen, moment) {
        let tint = puff.colour.gamma_multiply(puff.opacity);
        sprites.round(puff.sprite, puff.centre, puff.radius, puff.turn, tint);
    }
}

/// The smoke of this turn and of the last, with the oldest first.
pub fn puffs(pen: &Pen<'_>, moment: &RenderState<'_>) -> Vec<Puff> {
    let length = Tick::LAST.seconds();
    let played = moment.playing.map_or(0.0, |now| now.seconds.min(length));
    let mut puffs = Vec::new();
    if let Some(before) = moment.before {
        let last_wind = moment.scenario.map.wind.in_turn(moment.start.turn);
        for source in sources(pen, before) {
            let then = length - source.begins;
            let carried = drift(last_wind) * then + drift(pen.wind) * played;
            let mut puff = source.puff(pen, before.seconds, then + played, carried);
            puff.opacity *= ramp(played, length, 0.2 * length);
            puffs.push(puff);
        }
    }
    if let Some(now) = moment.playing {
        for source in sources(pen, now) {
            let adrift = played - source.begins;
            puffs.push(source.puff(pen, now.seconds, adrift, drift(pen.wind) * adrift));
        }
    }
    thin_out(pen, &mut puffs);
    puffs
}

/// Fades the oldest puffs away, where there are more than can be afforded.
fn thin_out(pen: &Pen<'_>, puffs: &mut Vec<Puff>) {
    let most = if pen.clock.low_quality { MOST_COVER_LOW } else { MOST_COVER_HIGH };
    let mut cover = 0.0;
    for puff in puffs.iter_mut().rev() {
        let seen = (puff.centre + puff.radius).min(pen.view.max)
            - (puff.centre - puff.radius).max(pen.view.min);
        cover += (seen.max(Vec2::ZERO) / pen.view.size()).element_product();
        puff.opacity *= ramp(cover, most, 0.7 * most);
    }
    puffs.retain(|puff| puff.opacity > 0.0);
}

/// Everything that has made smoke in a turn so far, but for broadsides that are far out of view.
fn sources(pen: &Pen<'_>, turn: Playing<'_>) -> Vec<Source> {
    let ripples = Ripples::new(turn.events);
    let mut sources = Vec::new();
    for event in turn.past_events() {
        let begins = event.tick.seconds();
        if is_broadside_near_view(pen, event)
            && let Some(ripple) = ripples.of(event)
        {
            add_gun_smoke(&mut sources, pen, turn, &ripple);
        } else if let EventKind::Lobbed { .. } = event.what {
            let (place, colour) = (event.position, POWDER_SMOKE);
            sources.push(Source { place, begins, thrown: Vec2::ZERO, radius: 11.0, colour });
        } else if let Some(size) = blasts::size(event, pen.scenario) {
            add_pall(&mut sources, pen, event.position, begins, size);
        }
    }
    sources.retain(|source| source.begins <= turn.seconds);
    sources
}

fn is_broadside_near_view(pen: &Pen<'_>, event: &Event) -> bool {
    let EventKind::Fire { by, .. } = event.what else { return false };
    let length = by.ship().map_or(0.0, |id| pen.scenario.ship(id).class.length);
    pen.sees(event.position, GUN_SMOKE_REACH + 2.0 * length)
}

/// Adds the dark smoke that a blast of this size leaves, which rolls out as its fire dies.
fn add_pall(sources: &mut Vec<Source>, pen: &Pen<'_>, place: Vec2, blast_at: f32, size: f32) {
    let count: u8 = if pen.clock.low_quality { 3 } else { 6 };
    let first_way = TAU * Effect::new(place, 0.0).chance(0);
    for index in 0..count {
        let way = Vec2::from_angle(first_way + TAU * f32::from(index) / f32::from(count));
        let luck = Effect::new(place + way, 0.0);
        let thrown = way * size * (0.25 + 0.3 * luck.chance(0));
        let radius = size * (0.3 + 0.15 * luck.chance(1));
        sources.push(Source { place, begins: blast_at, thrown, radius, colour: PALL });
    }
}

fn add_gun_smoke(sources: &mut Vec<Source>, pen: &Pen<'_>, turn: Playing<'_>, ripple: &Ripple) {
    let count = ripple.guns.len();
    let puffs = if pen.clock.low_quality { count.min(2 + count / 4).min(5) } else { count.min(12) };
    // A few puffs must keep close, to be seen as one bank.
    let spread = (puffs as f32 / 10.0).min(1.0);
    for index in 0..puffs {
        let gun = ripple.guns[index * (count - 1) / (puffs - 1).max(1)];
        let place = ripple.muzzle(gun, gun.fires, turn.tracks, pen.scenario);
        let luck = Effect::new(place, 0.0);
        // Near and far puffs take turns, which gives the bank its depth, and its ends fan out.
        let reach = if index.is_multiple_of(2) { 1.0 } else { 11.0 } + 9.0 * luck.chance(0);
        let middle = ripple.muzzle(ripple.guns[count / 2], gun.fires, turn.tracks, pen.scenario);
        let thrown = ripple.aim * 8.0
            + (ripple.aim * reach + place - middle + luck.scatter() * 3.0) * spread;
        let radius = 9.0 + 4.5 * luck.chance(1);
        sources.push(Source { place, begins: gun.fires, thrown, radius, colour: POWDER_SMOKE });
    }
}

impl Source {
    /// The puff at a second of its own turn, when the wind has had it for `adrift` seconds and has
    /// `carried` it so many metres.
    fn puff(&self, pen: &Pen<'_>, seconds: f32, adrift: f32, carried: Vec2) -> Puff {
        let luck = Effect::new(self.place + self.thrown, 0.0);
        let age = seconds - self.begins;
        let hanging = if pen.clock.low_quality { HANGING_LOW } else { HANGING_HIGH };
        let still = Puff {
            centre: self.place + self.thrown,
            radius: self.radius,
            opacity: hanging * ramp(age, 0.0, 0.4),
            sprite: Sprite::smoke(luck.chance(0)),
            turn: luck.chance(1) - 0.5,
            colour: self.colour,
        };
        if pen.clock.reduced {
            return still;
        }
        let rolled = slowing(age / SETTLED, 6);
        let curl = (luck.chance(2) - 0.5) * (slowing(age / SETTLED, 2) + 0.2 * adrift);
        Puff {
            centre: self.place + self.thrown * rolled + carried * (0.8 + 0.4 * luck.chance(3)),
            radius: self.radius * (0.15 + 0.85 * rolled) + SPREADING * adrift,
            opacity: egui::lerp(0.95..=hanging, slowing((age - 0.35) / (SETTLED - 0.35), 2)),
            turn: still.turn + 1.4 * curl,
            ..still
        }
    }
}

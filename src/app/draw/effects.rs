//! What each event of a turn looks like. An effect is worked out from its event and its age, so it
//! needs no state, plays backwards in a replay, and cannot touch the simulation.

use super::particles::{Effect, SOOT};
use super::pen::Pen;
use super::render_state::{Playing, RenderState, ShipView};
use super::ripple::Ripples;
use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use super::{blasts, burning, gunfire, impacts, shot, smoke};
use crate::app::easing::ramp;
use crate::app::theme;
use crate::geometry::{Pose, Vec2};
use crate::rules::Load;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Event, EventKind, Feat, Line, Tick};
use egui::Color32;

/// Nothing flies farther from an event than this many metres, and twice the size of its blast.
const REACH: f32 = 85.0;

/// Draws what lies under the ships and their paths: foam, firelight on the water, and smoke.
pub fn draw_under(pen: &Pen<'_>, moment: &RenderState<'_>) {
    let mut sprites = Sprites::new(pen);
    if !pen.clock.reduced {
        for turn in moment.turns() {
            let ripples = Ripples::new(turn.events);
            for (event, effect) in recent(pen, turn) {
                on_water(&mut sprites, turn, &ripples, event, effect);
            }
        }
    }
    smoke::draw(&mut sprites, moment);
    for ship in ships_near_view(pen, moment) {
        burning::smoke(&mut sprites, ship);
    }
    sprites.paint();
}

/// Draws what flies over the ships: flame, splinters and spray.
pub fn draw_over(pen: &Pen<'_>, moment: &RenderState<'_>) {
    let mut sprites = Sprites::new(pen);
    for ship in ships_near_view(pen, moment) {
        burning::flames(&mut sprites, ship);
    }
    let forts =
        moment.bodies().into_iter().map(Thing::Body).filter(|&body| moment.scenario.is_armed(body));
    for thing in moment.ships().map(Thing::Ship).chain(forts) {
        if moment.condition(thing).is_some_and(|condition| condition.burning.is_some()) {
            burning::blaze(&mut sprites, thing, moment.pose(thing));
        }
    }
    for turn in moment.turns() {
        let ripples = Ripples::new(turn.events);
        for (event, effect) in recent(pen, turn) {
            if pen.clock.reduced {
                still_mark(&mut sprites, event, effect);
            } else {
                in_air(&mut sprites, turn, &ripples, event, effect);
            }
        }
    }
    sprites.paint();
}

/// The ships whose fires, or the smoke of them, may be in view.
fn ships_near_view(pen: &Pen<'_>, moment: &RenderState<'_>) -> Vec<ShipView> {
    let is_near = |&id: &ShipId| {
        pen.sees(moment.pose(id).position, REACH + pen.scenario.ship(id).class.length)
    };
    moment.ships().filter(is_near).map(|id| moment.ship_view(id)).collect()
}

/// The events of a turn whose effects may be in view.
fn recent<'a>(pen: &Pen<'_>, turn: Playing<'a>) -> impl Iterator<Item = (&'a Event, Effect)> {
    turn.recent_events().filter_map(move |(event, age)| {
        let reach = REACH + 2.0 * blasts::size(event, pen.scenario).unwrap_or(0.0);
        pen.sees(event.position, reach).then(|| (event, Effect::new(event.position, age)))
    })
}

fn on_water(
    sprites: &mut Sprites<'_>,
    turn: Playing<'_>,
    ripples: &Ripples<'_>,
    event: &Event,
    effect: Effect,
) {
    if let Some(ripple) = ripples.of(event) {
        gunfire::light_on_water(sprites, turn, &ripple);
    } else if let Some(size) = blasts::size(event, sprites.pen.scenario) {
        blasts::on_water(sprites, effect, size);
    } else if let Some(radius) = foam_radius(event) {
        effect.ring(sprites, radius, 1.0 + 0.05 * radius, Color32::WHITE.gamma_multiply(0.8));
    }
}

/// The metres to which a ring of foam spreads from an event, if it stirs the water.
fn foam_radius(event: &Event) -> Option<f32> {
    match event.what {
        EventKind::Skip { .. } | EventKind::Sink { .. } | EventKind::Touch { .. } => Some(5.5),
        EventKind::KegDropped { .. } | EventKind::Anchor { line: Line::Fast, .. } => Some(8.0),
        EventKind::Pickup { .. } => Some(12.0),
        EventKind::Collision { speed, .. } => Some(5.0 + 1.4 * speed.min(14.0)),
        _ => None,
    }
}

fn in_air(
    sprites: &mut Sprites<'_>,
    turn: Playing<'_>,
    ripples: &Ripples<'_>,
    event: &Event,
    effect: Effect,
) {
    let scenario = sprites.pen.scenario;
    let size = blasts::size(event, scenario).unwrap_or(0.0);
    match event.what {
        EventKind::Fire { .. } => {
            if let Some(ripple) = ripples.of(event) {
                gunfire::flames(sprites, turn, &ripple);
            }
        }
        EventKind::Skip { shot, .. } | EventKind::Sink { shot, .. } => {
            let (load, velocity) = flight(turn, shot, event.tick, scenario);
            impacts::miss(sprites, effect, velocity, load);
        }
        EventKind::Hit { shot, target, load, wound, .. } => {
            let (_, velocity) = flight(turn, shot, event.tick, scenario);
            impacts::hit(sprites, effect, velocity.normalize_or_zero(), target, load, wound);
        }
        EventKind::Collision { between, speed, .. } => {
            impacts::collision(sprites, effect, between, speed);
        }
        EventKind::Fouled { .. } => impacts::rags(sprites, effect, Vec2::ZERO, 14),
        EventKind::KegDropped { .. } | EventKind::Anchor { line: Line::Fast, .. } => {
            effect.plume(sprites, UP * 9.0, 6.0);
        }
        EventKind::Parted { .. } | EventKind::Anchor { .. } | EventKind::Grapple { .. } => {
            impacts::snap(sprites, effect);
        }
        EventKind::Lobbed { .. } => gunfire::mortar(sprites, effect),
        EventKind::Explosion { .. } => blasts::keg(sprites, effect, size),
        EventKind::Burst { .. }
        | EventKind::Effect { feat: Feat::BlownUp { .. } | Feat::SetOff { .. }, .. } => {
            blasts::shell(sprites, effect, size);
        }
        EventKind::Wrecked { thing, .. } => {
            let fixed = Pose { position: event.position, forward: Vec2::X };
            let pose = turn.tracks.pose_at(thing, turn.seconds).unwrap_or(fixed);
            blasts::wreck(sprites, effect, pose, size);
        }
        EventKind::Captured { team, .. } => {
            for index in 0..2 {
                let ring = effect.part(index, 0.25 * f32::from(index));
                ring.ring(sprites, 40.0, 1.2, theme::pale(theme::team(scenario, team)));
            }
        }
        EventKind::Touch { .. }
        | EventKind::Pickup { .. }
        | EventKind::Boarding { .. }
        | EventKind::Graze { .. }
        | EventKind::Blast { .. }
        | EventKind::Effect { .. }
        | EventKind::Struck { .. }
        | EventKind::ZoneHeld { .. } => {}
    }
}

/// Gives a shot's load, and its velocity just before a tick as a share of that at the muzzle.
fn flight(turn: Playing<'_>, id: u32, tick: Tick, scenario: &Scenario) -> (Load, Vec2) {
    let Ok(index) = turn.tracks.shots.binary_search_by_key(&id, |track| track.id) else {
        return (Load::Round, Vec2::ZERO);
    };
    let track = &turn.tracks.shots[index];
    let velocity = shot::velocity(track, tick.seconds() - 0.03);
    (track.load, velocity / scenario.rules.battle.shot_speed)
}

/// With reduced motion nothing flashes or flies. A mark fades in and out where the event was.
fn still_mark(sprites: &mut Sprites<'_>, event: &Event, effect: Effect) {
    let Some(life) = effect.life(1.2) else { return };
    let opacity = ramp(life, 0.0, 0.15) * ramp(life, 1.0, 0.4);
    let mut mark = |sprite, radius, colour: Color32| {
        sprites.round(sprite, effect.at, radius, 0.0, colour.gamma_multiply(opacity));
    };
    match event.what {
        EventKind::Hit { target: Thing::Edge, .. } => {}
        EventKind::Hit { target: Thing::Land, .. } => mark(Sprite::Wisp, 4.0, SOOT),
        EventKind::Hit { .. } => mark(Sprite::Star, 4.5, Color32::WHITE),
        EventKind::Explosion { .. } | EventKind::Burst { .. } | EventKind::Wrecked { .. } => {
            mark(Sprite::Fireball, 12.0, Color32::WHITE);
        }
        _ => {
            if let Some(radius) = foam_radius(event) {
                mark(Sprite::Ring, radius, Color32::WHITE);
            }
        }
    }
}

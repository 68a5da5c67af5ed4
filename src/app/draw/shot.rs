//! Shot in flight, and the trail that is foreseen for it.

use super::particles::POWDER_SMOKE;
use super::pen::Pen;
use super::render_state::{Playing, RenderState};
use super::ripple::{Gun, Ripple, Ripples};
use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use crate::geometry::{Vec2, Vec3};
use crate::rules::Load;
use crate::scenario::{Scenario, Thing};
use crate::sim::{ShotTrack, Tick};
use egui::Color32;
use std::collections::BTreeMap;

/// The dots of a trail are this many ticks apart.
const TRAIL_STEP: usize = 6;
/// A shot's streak is as long as its flight in this many seconds.
const STREAK_SECONDS: f32 = 0.24;

/// Where a point in the air is drawn on the chart.
fn lifted(point: Vec3) -> Vec2 {
    point.truncate() + UP * point.z
}

/// A shot as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub id: u32,
    pub at: Vec3,
    by: Thing,
    load: Load,
    /// Its velocity over the water, in m/s.
    velocity: Vec2,
}

/// The shot that is in the air. Between turns it hangs where it is.
pub fn balls(moment: &RenderState<'_>) -> Vec<Ball> {
    let Some(now) = moment.playing else {
        let hanging = moment.start.shots.iter().map(|shot| {
            let velocity = shot.velocity.truncate();
            Ball { id: shot.id, at: shot.position, by: shot.by, load: shot.load, velocity }
        });
        return hanging.collect();
    };
    let in_turn = Ripples::new(now.events);
    let ripples: Vec<_> = now.events.iter().filter_map(|event| in_turn.of(event)).collect();
    let mut guns = BTreeMap::new();
    for ripple in &ripples {
        guns.extend(ripple.guns.iter().map(|&gun| (gun.shot, (ripple, gun))));
    }
    let mut balls = Vec::new();
    for track in &now.tracks.shots {
        let Some(true_place) = track.at(now.seconds) else { continue };
        let at = match guns.get(&track.id) {
            Some(&(ripple, gun)) if now.seconds < gun.lands => {
                catching_up(track, ripple, gun, now, moment.scenario)
            }
            _ => Some(true_place),
        };
        if let Some(at) = at {
            let velocity = velocity(track, now.seconds);
            balls.push(Ball { id: track.id, at, by: track.by, load: track.load, velocity });
        }
    }
    balls
}

/// Where a ball is drawn that leaves its muzzle late, and must still land where and when it does.
fn catching_up(
    track: &ShotTrack,
    ripple: &Ripple,
    gun: Gun,
    now: Playing<'_>,
    scenario: &Scenario,
) -> Option<Vec3> {
    if now.seconds < gun.fires {
        return None;
    }
    let flown = (now.seconds - gun.fires) / (gun.lands - gun.fires);
    let on_track = track.at(egui::lerp(ripple.fired..=gun.lands, flown))?;
    // It starts at the muzzle, which has sailed on since the track began.
    let muzzle = ripple.muzzle(gun, gun.fires, now.tracks, scenario);
    let offset = muzzle - track.at(ripple.fired)?.truncate();
    Some(on_track + offset.extend(0.0) * (1.0 - flown))
}

/// A shot's velocity over the water at a second of the turn, or at the nearest end of its track.
pub fn velocity(track: &ShotTrack, seconds: f32) -> Vec2 {
    let index = Tick::covering(seconds).index().saturating_sub(track.first.index());
    // The last step is cut short by whatever stops the shot.
    let index = index.min(track.points.len().saturating_sub(3));
    match track.points[index..] {
        [from, to, ..] => (to - from).truncate() / Tick(1).seconds(),
        _ => Vec2::ZERO,
    }
}

/// Draws each shot in the air, with its shadow and a streak that shows the way it is going.
pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>) {
    let mut sprites = Sprites::new(pen);
    let balls = balls(moment);
    let radius = sprites.at_least(1.1, 2.9).min(5.0 / pen.zoom);
    for ball in &balls {
        let at = lifted(ball.at);
        // The streak does not reach back past the gun.
        let from_gun = (moment.pose(ball.by).position.distance(ball.at.truncate()) - 8.0).max(0.0);
        let tail = at - (ball.velocity * STREAK_SECONDS).clamp_length_max(from_gun);
        if !pen.clock.low_quality {
            sprites.round(
                Sprite::Disc,
                ball.at.truncate(),
                radius,
                0.0,
                Color32::from_black_alpha(50),
            );
        }
        sprites.between(
            Sprite::Streak,
            [tail, at],
            1.7 * radius,
            POWDER_SMOKE.gamma_multiply(0.85),
        );
    }
    // The pale rims show the balls against a hull or deep water, and lie under all of them.
    for (colour, rim) in [(POWDER_SMOKE, 1.1 / pen.zoom), (Color32::BLACK, 0.0)] {
        for &ball in &balls {
            draw_iron(&mut sprites, ball, radius, rim, colour);
        }
    }
    // A gleam on each tells the balls apart where they fly close together.
    for ball in balls.iter().filter(|ball| ball.load == Load::Round) {
        let gleam = lifted(ball.at) - 0.25 * radius;
        sprites.round(Sprite::Disc, gleam, 0.35 * radius, 0.0, Color32::GRAY);
    }
    sprites.paint();
}

/// Draws the shape of a shot, grown by `rim`. `radius` is that of a round shot.
fn draw_iron(sprites: &mut Sprites<'_>, ball: Ball, radius: f32, rim: f32, colour: Color32) {
    let at = lifted(ball.at);
    match ball.load {
        Load::Round => sprites.round(Sprite::Disc, at, radius + rim, 0.0, colour),
        Load::Chain => {
            // The two balls whirl round each other as they go.
            let flown = at.dot(ball.velocity.normalize_or_zero());
            let half_chain = Vec2::from_angle(ball.id as f32 + 0.3 * flown) * 1.7 * radius;
            let ends = [at - half_chain, at + half_chain];
            sprites.between(Sprite::Sliver, ends, 0.6 * radius + rim, colour);
            for end in ends {
                sprites.round(Sprite::Disc, end, 0.7 * radius + rim, 0.0, colour);
            }
        }
        Load::Grape => {
            for pellet in (0..4_u8).map(f32::from) {
                let way = Vec2::from_angle(ball.id as f32 + 1.7 * pellet);
                let place = at + way * (0.9 + 0.7 * pellet) * radius;
                sprites.round(Sprite::Disc, place, 0.5 * (radius + rim), 0.0, colour);
            }
        }
    }
}

/// Draws dots at equal times along a foreseen shot, which rise and fall with it.
pub fn trail(pen: &Pen<'_>, track: &ShotTrack, colour: Color32) {
    for &point in track.points.iter().step_by(TRAIL_STEP) {
        if pen.sees(point.truncate(), 10.0) {
            let radius = 0.9 + 0.07 * point.z.min(8.0);
            pen.painter.circle_filled(pen.at(lifted(point)), radius, colour.gamma_multiply(0.8));
        }
    }
}

//! A ship at one instant, with all that the last few seconds have set moving aboard her. It is
//! worked out from events and their ages, so it plays backwards in a replay.

use super::render_state::{AFTERMATH, RenderState, ShipView};
use super::silhouette::{self, Mast};
use crate::app::chance::random_at;
use crate::app::easing::stage;
use crate::geometry::{Vec2, vec2};
use crate::rules::{Load, ShipClass};
use crate::scenario::{TeamId, Thing};
use crate::sim::{Event, EventKind, Line, Side, Tracks, Wound};

/// A whole broadside leans her by about half this many metres for each metre of height.
const HEEL: f32 = 0.62;
/// She rocks by this much for a blow that would take her whole hull.
const ROCK: f32 = 2.6;
const MOST_LEAN: f32 = 0.42;
/// She has stopped swaying after this many seconds.
const SWAY_SECONDS: f32 = 2.4;
/// A mast takes this many seconds to fall and swing astern.
const MAST_FALL_SECONDS: f32 = 2.0;
/// A fresh hole glows for this many seconds.
const GLOW_SECONDS: f32 = 2.2;
/// Sails are taken in for a boarding, or set again, in this many seconds.
const FURL_SECONDS: f32 = 0.6;

#[derive(Clone)]
pub struct Portrait<'a> {
    pub ship: ShipView,
    pub class: &'a ShipClass,
    /// How many metres, in her own frame, each metre of height is carried by her heel.
    pub lean: Vec2,
    /// The seconds since each [`Side`] fired, if it has only just done so.
    pub since_fired: [Option<f32>; 3],
    /// Where shot has only just struck, in her own frame, and its heat from 1 down to 0.
    pub fresh_holes: Vec<(Vec2, f32)>,
    /// Each mast, and how much of its fall has passed, from 0 to 1.
    pub masts: Vec<(Mast, f32)>,
    /// How far her sails are taken in, from 0 to 1.
    pub furled: f32,
    pub flag_change: Option<FlagChange>,
}

/// She has only just been taken, or struck her colours.
#[derive(Clone, Copy)]
pub struct FlagChange {
    pub from: TeamId,
    /// The seconds since then.
    pub age: f32,
}

impl<'a> Portrait<'a> {
    /// As much of a ship as is needed to draw her when she is tiny.
    pub fn tiny(moment: &RenderState<'a>, ship: ShipView) -> Self {
        let class = &*moment.scenario.ship(ship.id).class;
        let fall = |mast: Mast| (mast, f32::from(ship.condition.rigging_lost > mast.falls_at));
        Self {
            ship: ShipView { settled: f32::from(ship.condition.is_wrecked()), ..ship },
            class,
            lean: Vec2::ZERO,
            since_fired: [None; 3],
            fresh_holes: Vec::new(),
            masts: silhouette::masts(class).into_iter().map(fall).collect(),
            furled: 0.0,
            flag_change: None,
        }
    }

    /// The ship once all that is swaying, falling or sinking has come to rest.
    pub fn at_rest(moment: &RenderState<'a>, ship: ShipView) -> Self {
        let is_idle = ship.struck || ship.condition.is_anchored() || moment.is_grappled(ship.id);
        Self { furled: f32::from(is_idle), ..Self::tiny(moment, ship) }
    }

    pub fn moving(moment: &RenderState<'a>, ship: ShipView) -> Self {
        let mut portrait = Self { ship, ..Self::at_rest(moment, ship) };
        for turn in moment.turns() {
            for (event, age) in turn.recent_events() {
                portrait.react(turn.tracks, event, age);
            }
        }
        portrait.lean = portrait.lean.clamp_length_max(MOST_LEAN);
        for (mast, fall) in &mut portrait.masts {
            if *fall > 0.0
                && let Some(age) = moment.since_rigging_loss(ship.id, mast.falls_at)
            {
                *fall = (age / MAST_FALL_SECONDS).clamp(0.0, 1.0);
            }
        }
        portrait
    }

    /// A number from 0 to 1 that is always the same for one numbered part of this ship.
    pub fn random(&self, part: u8, purpose: u8) -> f32 {
        random_at(vec2(self.ship.id.0 as f32 + f32::from(purpose) / 256.0, f32::from(part)))
    }

    /// Her beam and length in metres.
    pub fn size(&self) -> Vec2 {
        vec2(self.class.beam, self.class.length)
    }

    fn react(&mut self, tracks: &Tracks, event: &Event, age: f32) {
        let id = self.ship.id;
        let her = Thing::Ship(id);
        for (_, share, _) in event.what.harms().filter(|&(victim, ..)| victim == her) {
            let place = tracks.pose(id, event.tick).to_local(event.position);
            // She rolls more readily than she pitches.
            let away = -(place / self.size()).normalize_or_zero() * vec2(1.0, 0.5);
            self.lean += away * ROCK * share * sway(age, 0.9);
            if let EventKind::Hit { wound, load: Load::Round, .. } = event.what
                && wound != Wound::Aloft
                && age < GLOW_SECONDS
            {
                self.add_fresh_hole(place, 1.0 - age / GLOW_SECONDS);
            }
        }
        match event.what {
            EventKind::Fire { by, side, guns, .. } if by == her => self.recoil(side, guns, age),
            EventKind::Captured { ship, from, .. } if ship == id => {
                self.flag_change = Some(FlagChange { from, age });
            }
            EventKind::Struck { ship } if ship == id => {
                self.flag_change = Some(FlagChange { from: self.ship.team, age });
                self.furled *= stage(age, 0.0, FURL_SECONDS);
            }
            EventKind::Grapple { by, target, line } if by == id || target == id => {
                self.furled = match line {
                    _ if self.ship.condition.is_anchored() => self.furled,
                    Line::Fast => self.furled.min(stage(age, 0.0, FURL_SECONDS)),
                    // Her sails stay in while any flag is changed, so that it can be seen.
                    Line::CastOff => {
                        self.furled.max(stage(age, AFTERMATH, AFTERMATH - FURL_SECONDS))
                    }
                    Line::Parted => self.furled.max(stage(age, FURL_SECONDS, 0.0)),
                };
            }
            _ => {}
        }
    }

    /// `place` is in her own frame, and is moved to within her side.
    fn add_fresh_hole(&mut self, place: Vec2, heat: f32) {
        let aft = place.y.clamp(-0.44 * self.class.length, 0.46 * self.class.length);
        let side = 0.85 * silhouette::half_beam_at(self.class, aft);
        self.fresh_holes.push((vec2(place.x.clamp(-side, side), aft), heat));
    }

    fn recoil(&mut self, side: Side, guns: u8, age: f32) {
        self.since_fired[side as usize] = Some(age);
        let away = match side {
            Side::Port => Vec2::X,
            Side::Starboard => -Vec2::X,
            Side::Bow => Vec2::Y * 0.7,
        };
        let share = f32::from(guns) / f32::from(side.battery(self.class).guns.max(1));
        self.lean += away * HEEL * share * sway(age, 1.7);
    }
}

/// A swing to and fro, each of `period` seconds, that dies away.
fn sway(age: f32, period: f32) -> f32 {
    (std::f32::consts::TAU * age / period).sin() * (1.0 - stage(age, 0.0, SWAY_SECONDS)).powi(2)
}

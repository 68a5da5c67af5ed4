//! When and where each gun of a broadside is seen and heard to fire.
//!
//! The simulation fires them all in one tick. They are shown one after another, from bow to stern.

use crate::geometry::{Pose, Vec2, vec2};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Side, Tick, Tracks};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// The last gun fires this many seconds after the first, if there is time.
pub const RIPPLE_SECONDS: f32 = 0.35;
/// A gun waits for at most this share of its ball's flight, so the ball can make up the time.
const LONGEST_WAIT: f32 = 0.65;
/// A fort's muzzles are this many metres from its middle, and its row of guns is as long.
const FORT_METRES: f32 = 7.0;

/// One broadside, gun by gun.
pub struct Ripple {
    pub by: Thing,
    /// The unit vector along which the guns are laid.
    pub aim: Vec2,
    /// The second of the turn at which it is fired.
    pub fired: f32,
    /// The guns go in the order in which they fire.
    pub guns: Vec<Gun>,
    side: Side,
    position: Vec2,
}

#[derive(Clone, Copy)]
pub struct Gun {
    pub shot: u32,
    /// The second of the turn at which it is shown to fire.
    pub fires: f32,
    /// The second at which its ball first meets anything, or else the turn's end.
    pub lands: f32,
    /// Its place in the row, from 0 at the bow to 1 at the stern.
    place: f32,
}

/// Works out the ripples of one turn. It reads the turn's events once, when it is first asked.
pub struct Ripples<'a> {
    events: &'a [Event],
    /// The tick at which each shot first meets anything.
    landings: OnceCell<BTreeMap<u32, Tick>>,
}

impl<'a> Ripples<'a> {
    pub fn new(events: &'a [Event]) -> Self {
        Self { events, landings: OnceCell::new() }
    }

    /// The ripple of one of the turn's events, if that is a broadside.
    pub fn of(&self, event: &Event) -> Option<Ripple> {
        let EventKind::Fire { by, side, guns: count, bearing, first_shot, .. } = event.what else {
            return None;
        };
        let fired = event.tick.seconds();
        // The simulation numbers the shots from the stern.
        let gun = |index: u8| {
            let shot = first_shot.wrapping_add(index.into());
            let place =
                if count == 1 { 0.5 } else { 1.0 - f32::from(index) / f32::from(count - 1) };
            Gun { shot, fires: fired, lands: self.landing(shot).seconds(), place }
        };
        let mut guns: Vec<_> = (0..count).rev().map(gun).collect();
        if let [_, rest @ ..] = &mut guns[..] {
            let longest = |gun: &Gun| LONGEST_WAIT * (gun.lands - fired) / gun.place;
            let ripple = rest.iter().map(longest).fold(RIPPLE_SECONDS, f32::min);
            for gun in rest {
                gun.fires += ripple * gun.place;
            }
        }
        Some(Ripple { by, aim: bearing.direction(), fired, guns, side, position: event.position })
    }

    fn landing(&self, shot: u32) -> Tick {
        let landings = self.landings.get_or_init(|| {
            let mut landings = BTreeMap::new();
            for event in self.events {
                if let EventKind::Skip { shot, .. }
                | EventKind::Sink { shot, .. }
                | EventKind::Hit { shot, .. } = event.what
                {
                    landings.entry(shot).or_insert(event.tick);
                }
            }
            landings
        });
        landings.get(&shot).copied().unwrap_or(Tick::LAST)
    }
}

impl Ripple {
    /// Where a gun's muzzle is at a second of the turn. It moves with its ship.
    pub fn muzzle(&self, gun: Gun, seconds: f32, tracks: &Tracks, scenario: &Scenario) -> Vec2 {
        let aft = 2.0 * gun.place - 1.0;
        let (Thing::Ship(id), Some(pose)) = (self.by, tracks.pose_at(self.by, seconds)) else {
            let fort = Pose { position: self.position, forward: self.aim };
            return fort.to_map(vec2(0.5 * aft, -1.0) * FORT_METRES);
        };
        let class = &scenario.ship(id).class;
        let port = match self.side {
            Side::Port => vec2(-0.55, 0.28 * aft),
            Side::Starboard => vec2(0.55, 0.28 * aft),
            Side::Bow => vec2(0.2 * aft, -0.55),
        };
        pose.to_map(port * vec2(class.beam, class.length))
    }
}

//! Shots gathered into broadsides, and what comes of each.

use crate::geometry::Vec2;
use crate::rules::Load;
use crate::scenario::Thing;
use crate::sim::{Event, EventKind, Shot, Side, Tick};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Broadside {
    pub by: Thing,
    pub load: Load,
    /// When and from which side it is fired, or `None` if it was in the air already.
    pub fired: Option<(Tick, Side)>,
    /// What it harms most, or else what it was meant for.
    pub target: Option<Thing>,
    /// Where it was laid, or where it comes down if it was in the air already.
    pub point: Vec2,
    /// Where it is fired from, or where it is now if it is in the air already.
    pub from: Vec2,
    /// The middle of where its shot strikes the target, or else of where it comes down. It is
    /// `point` while all of it is in the air.
    pub to: Vec2,
    pub fall: Fall,
    /// When its first shot comes down.
    pub lands: Option<Tick>,
    pub shots: Vec<u32>,
    /// Some of its shot is still in the air when the events end. What that will do is not counted.
    pub is_still_flying: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fall {
    /// The target loses this share of her hull, and the `toll` of chain or grape.
    Hits {
        share: f32,
        toll: f32,
        rakes: bool,
    },
    /// It does no harm, and most of it strikes this thing.
    Blocked(Thing),
    Misses,
    /// It has done no harm yet, and some of it has not come down when the events end.
    InAir,
}

/// The event that ends each shot's flight, by the shot's number.
type FlightEnds<'a> = BTreeMap<u32, &'a Event>;

/// What one broadside does to one thing.
#[derive(Default)]
struct Damage {
    share: f32,
    /// The part of `share` that raking shots take.
    raking: f32,
    toll: f32,
    shots: usize,
}

impl Broadside {
    /// Gives the broadsides that the shots `in_air` make up, then those that are fired in `events`.
    pub fn gather(in_air: &[Shot], events: &[Event]) -> Vec<Self> {
        let ends: FlightEnds<'_> =
            events.iter().filter_map(|event| Some((event.what.spent_shot()?, event))).collect();
        let fly_together = |a: &Shot, b: &Shot| {
            a.by == b.by && a.velocity.truncate().dot(b.velocity.truncate()) > 0.0
        };
        let earlier = in_air.chunk_by(fly_together).map(|shots| Self::in_flight(shots, &ends));
        let fired = events.iter().filter_map(Self::fired_in);
        earlier.chain(fired).map(|broadside| broadside.landed(&ends)).collect()
    }

    /// The share of hull that it takes from its target.
    pub fn share(&self) -> f32 {
        if let Fall::Hits { share, .. } = self.fall { share } else { 0.0 }
    }

    pub fn involves(&self, thing: impl Into<Thing>) -> bool {
        let thing = thing.into();
        self.by == thing || self.target == Some(thing)
    }

    /// When it is fired.
    pub fn tick(&self) -> Tick {
        self.fired.map_or(Tick(0), |(tick, _)| tick)
    }

    fn in_flight(shots: &[Shot], ends: &FlightEnds<'_>) -> Self {
        let first = &shots[0];
        let from = first.position.truncate();
        Self {
            by: first.by,
            load: first.load,
            fired: None,
            target: None,
            from,
            to: from,
            point: ends.get(&first.id).map_or(from, |end| end.position),
            fall: Fall::InAir,
            lands: None,
            is_still_flying: true,
            shots: shots.iter().map(|shot| shot.id).collect(),
        }
    }

    fn fired_in(event: &Event) -> Option<Self> {
        let EventKind::Fire { by, side, load, guns, first_shot, point, target, .. } = event.what
        else {
            return None;
        };
        Some(Self {
            by,
            load,
            fired: Some((event.tick, side)),
            target,
            from: event.position,
            to: point,
            point,
            fall: Fall::InAir,
            lands: None,
            is_still_flying: true,
            shots: (0..guns).map(|gun| first_shot.wrapping_add(gun.into())).collect(),
        })
    }

    /// Fills in when and how the broadside comes down.
    fn landed(mut self, ends: &FlightEnds<'_>) -> Self {
        let ends: Vec<&Event> =
            self.shots.iter().filter_map(|shot| ends.get(shot).copied()).collect();
        let worst_hit = self
            .damage_by_thing(&ends)
            .into_iter()
            .max_by(|(_, a), (_, b)| a.share.total_cmp(&b.share).then(a.shots.cmp(&b.shots)));
        self.lands = ends.iter().map(|end| end.tick).min();
        self.is_still_flying = ends.len() < self.shots.len();
        self.fall = match worst_hit {
            Some((target, Damage { share, raking, toll, .. })) if share > 0.0 => {
                self.target = Some(target);
                Fall::Hits { share, toll, rakes: raking > share / 2.0 }
            }
            _ if self.is_still_flying => Fall::InAir,
            Some((thing, Damage { shots, .. })) if shots * 2 > ends.len() => Fall::Blocked(thing),
            _ => Fall::Misses,
        };
        self.to = self.middle_of_fall(&ends);
        self
    }

    fn middle_of_fall(&self, ends: &[&Event]) -> Vec2 {
        let struck = match self.fall {
            Fall::Hits { .. } => self.target,
            Fall::Blocked(thing) => Some(thing),
            Fall::Misses => None,
            Fall::InAir => return self.point,
        };
        let counts = |end: &&&Event| match end.what {
            EventKind::Hit { target, .. } => struck.is_none_or(|thing| thing == target),
            _ => struck.is_none(),
        };
        let places: Vec<_> = ends.iter().filter(counts).map(|end| end.position).collect();
        if places.is_empty() {
            return self.point;
        }
        places.iter().sum::<Vec2>() / places.len() as f32
    }

    fn damage_by_thing(&self, ends: &[&Event]) -> BTreeMap<Thing, Damage> {
        let mut by_thing = BTreeMap::<Thing, Damage>::new();
        for end in ends {
            // Harmless shot that is past its mark has missed, whatever it fetches up on.
            let is_short = self.from.distance(end.position) <= self.from.distance(self.point);
            if let EventKind::Hit { target, wound, damage, toll, .. } = end.what
                && (damage > 0.0 || (is_short && target != Thing::Edge))
            {
                let sum = by_thing.entry(target).or_default();
                sum.share += damage;
                sum.toll += toll;
                sum.shots += 1;
                if wound.is_rake() {
                    sum.raking += damage;
                }
            }
        }
        by_thing
    }
}

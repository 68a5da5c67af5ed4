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
    /// `None` if it was in the air already.
    pub fired: Option<(Tick, Side)>,
    /// What it harms most, or else what it was meant for.
    pub target: Option<Thing>,
    /// Where it was laid, or where it comes down if it was in the air already.
    pub point: Vec2,
    /// Where it is when it is first seen.
    from: Vec2,
    pub fall: Fall,
    /// When its first shot comes down.
    pub lands: Option<Tick>,
    pub shots: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fall {
    /// The target loses this share of her hull, and the `toll` of chain or grape.
    Hits {
        share: f32,
        toll: f32,
        rakes: bool,
    },
    /// It does no harm, and most of it strikes this.
    Blocked(Thing),
    Misses,
    /// None of it has come down when the events end.
    InAir,
}

impl Broadside {
    /// Those of `in_air`, then those that are fired in `events`.
    pub fn gather(in_air: &[Shot], events: &[Event]) -> Vec<Self> {
        let ends: BTreeMap<_, _> =
            events.iter().filter_map(|event| Some((event.what.spent_shot()?, event))).collect();
        let flies_with = |a: &Shot, b: &Shot| {
            a.by == b.by && a.velocity.truncate().dot(b.velocity.truncate()) > 0.0
        };
        let earlier = in_air.chunk_by(flies_with).map(|shots| Self {
            by: shots[0].by,
            load: shots[0].load,
            fired: None,
            target: None,
            from: shots[0].position.truncate(),
            point: ends.get(&shots[0].id).map_or(shots[0].position.truncate(), |end| end.position),
            fall: Fall::InAir,
            lands: None,
            shots: shots.iter().map(|shot| shot.id).collect(),
        });
        let fired = events.iter().filter_map(|event| {
            let EventKind::Fire { by, side, load, guns, first_shot, point, target, .. } =
                event.what
            else {
                return None;
            };
            let shots = (0..guns).map(|gun| first_shot.wrapping_add(gun.into())).collect();
            let (fired, from) = (Some((event.tick, side)), event.position);
            Some(Self {
                by,
                load,
                fired,
                from,
                target,
                point,
                fall: Fall::InAir,
                lands: None,
                shots,
            })
        });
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

    /// `ends` has the event that ends each shot's flight.
    fn landed(mut self, ends: &BTreeMap<u32, &Event>) -> Self {
        #[derive(Default)]
        struct Struck {
            share: f32,
            raking: f32,
            toll: f32,
            shots: usize,
        }
        let ends: Vec<_> = self.shots.iter().filter_map(|shot| ends.get(shot)).collect();
        let mut struck = BTreeMap::<Thing, Struck>::new();
        for end in &ends {
            // Harmless shot that is past its mark has missed, whatever it fetches up on.
            let is_short = self.from.distance(end.position) <= self.from.distance(self.point);
            if let EventKind::Hit { target, wound, damage, toll, .. } = end.what
                && (damage > 0.0 || (is_short && target != Thing::Edge))
            {
                let tally = struck.entry(target).or_default();
                tally.share += damage;
                tally.toll += toll;
                tally.raking += if wound.is_rake() { damage } else { 0.0 };
                tally.shots += 1;
            }
        }
        let most = struck
            .into_iter()
            .max_by(|(_, a), (_, b)| a.share.total_cmp(&b.share).then(a.shots.cmp(&b.shots)));
        self.lands = ends.iter().map(|end| end.tick).min();
        self.fall = match most {
            Some((target, Struck { share, raking, toll, .. })) if share > 0.0 => {
                self.target = Some(target);
                Fall::Hits { share, toll, rakes: raking > share / 2.0 }
            }

            Some((thing, Struck { shots, .. })) if shots * 2 > ends.len() => Fall::Blocked(thing),
            _ if ends.is_empty() => Fall::InAir,
            _ => Fall::Misses,
        };
        self
    }
}

//! Compiling a map's joints, and what a hinge means for collisions.

use super::compiled::Scenario;
use super::things::{Joint, Thing};
use crate::geometry::{Form, Segment, Vec2, outline};
use crate::map::{JointEntry, JointKind};
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, ValidationError, both, ensure};

impl Joint {
    pub fn new(entry: &JointEntry, scenario: &Scenario) -> Checked<Self> {
        let find =
            |index: usize| scenario.find_thing(&entry.between[index]).under(index).under("between");
        let length = entry.length.map(|length| within("length", length, 0.1..=limits::MAP_SIDE));
        let things = <[Thing; 2]>::from(both(find(0), find(1)).also(length.transpose())?);
        ensure!(things[0] != things[1], "a joint needs two different things");
        let poses = things.map(|thing| scenario.start(thing).pose());
        let place = |given: Option<Vec2>, end: usize| {
            let point = given.or((!things[end].is_shore()).then_some(poses[end].position));
            let point = point.ok_or_else(|| {
                ValidationError::new("an end on land needs its place, in \"at\" or \"to\"")
            })?;
            limits::check_point(point).map(|()| point)
        };
        let at = place(entry.at, 0)?;
        let (to, rope) = match entry.kind {
            JointKind::Hinge => {
                ensure!(
                    entry.to.is_none() && entry.length.is_none(),
                    "a hinge has only \"at\"; use a rope for a length"
                );
                (at, None)
            }
            JointKind::Rope => {
                let to = place(entry.to, 1)?;
                let length = entry.length.unwrap_or(at.distance(to));
                within("length", length, 0.1..=limits::MAP_SIDE)?;
                ensure!(
                    at.distance(to) <= length + 0.1,
                    "the rope is {length} m long, but its ends start {:.1} m apart",
                    at.distance(to)
                );
                (to, Some(length))
            }
        };
        Ok(Self {
            ends: [(things[0], poses[0].to_local(at)), (things[1], poses[1].to_local(to))],
            rope,
        })
    }

    pub fn things(&self) -> [Thing; 2] {
        self.ends.map(|(thing, _)| thing)
    }

    /// Hinged things overlap at their pin. A thing that is hinged to land still meets it elsewhere.
    pub fn stops_collisions(&self) -> bool {
        self.rope.is_none() && !self.things().iter().any(|thing| thing.is_shore())
    }
}

impl Scenario {
    /// Whether a hinge keeps two things from colliding.
    pub fn are_hinged(&self, [a, b]: [Thing; 2]) -> bool {
        let mut hinges = self.joints.iter().filter(|joint| joint.stops_collisions());
        hinges.any(|joint| [[a, b], [b, a]].contains(&joint.things()))
    }

    /// The circles in which a thing that is hinged to land meets no shore, in its own frame. One round
    /// each pin takes in the land that the pin is in, and room to swing. Others cover whatever else of
    /// it starts ashore.
    pub fn room_round_pins(&self, thing: Thing) -> Vec<Form> {
        /// Metres to swing: this much, and the thing's thickness up to the second figure.
        const SWING: [f32; 2] = [0.5, 3.0];
        let pin = |joint: &Joint| match joint.ends {
            [(ours, pin), (shore, _)] | [(shore, _), (ours, pin)]
                if ours == thing && shore.is_shore() =>
            {
                Some(pin)
            }
            _ => None,
        };
        let pins: Vec<_> =
            self.joints.iter().filter(|joint| joint.rope.is_none()).filter_map(pin).collect();
        if pins.is_empty() {
            return Vec::new();
        }
        let sides =
            self.build(thing).parts.iter().map(|part| part.form.bounds().size().min_element());
        let swing = SWING[0] + sides.fold(0.0, f32::max).min(SWING[1]);
        let (pose, mut ashore) = (self.start(thing).pose(), self.places_ashore(thing, swing / 2.0));
        let mut rooms = Vec::new();
        for centre in pins {
            let is_joined = |at: &&Vec2| {
                let way = (1..8_u8).map(|step| centre.lerp(**at, f32::from(step) / 8.0));
                way.filter(|on| on.distance(centre) > swing)
                    .all(|on| self.is_ashore(pose.to_map(on)))
            };
            let reach =
                ashore.iter().filter(is_joined).map(|at| at.distance(centre)).fold(0.0, f32::max);
            ashore.retain(|at| at.distance(centre) > reach);
            rooms.push(Form::Circle { centre, radius: reach + swing });
        }
        rooms.extend(ashore.into_iter().map(|centre| Form::Circle { centre, radius: swing }));
        rooms
    }

    /// The points of a thing's outline that start ashore, about so many metres apart.
    fn places_ashore(&self, thing: Thing, spacing: f32) -> Vec<Vec2> {
        const MOST: f32 = 256.0;
        let solids = self.build(thing).parts.iter().filter(|part| part.is_substance());
        let outlines = solids.flat_map(|part| part.form.regions()).map(|region| region.outline);
        let sides: Vec<_> =
            outlines.flat_map(|ring| outline::edges(&ring).collect::<Vec<_>>()).collect();
        let length = |side: &Segment| side.a.distance(side.b);
        let spacing = spacing.max(sides.iter().map(length).sum::<f32>() / MOST);
        let (mut places, mut next) = (Vec::new(), 0.0);
        for side in &sides {
            while next < length(side) {
                places.push(side.a.lerp(side.b, next / length(side)));
                next += spacing;
            }
            next -= length(side);
        }
        places.retain(|&at| self.is_ashore(self.start(thing).pose().to_map(at)));
        places
    }

    /// On land or off the map, and not merely against the shore.
    fn is_ashore(&self, point: Vec2) -> bool {
        /// Metres.
        const AGAINST: f32 = 0.02;
        (self.land.coast.is_land(point) || !self.bounds().contains(point))
            && self.nearest_shore(point).distance(point) > AGAINST
    }
}

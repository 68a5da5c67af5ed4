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

    /// The circles in which a thing meets no shore, in its own frame: one round each pin that holds
    /// it to land. Each takes in whatever of it starts ashore, and room to swing.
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
        let room = |&centre: &Vec2| {
            let is_ours =
                |at: &Vec2| pins.iter().all(|other| other.distance(*at) >= centre.distance(*at));
            let ashore = self.places_ashore(thing).filter(is_ours).map(|at| at.distance(centre));
            let sides =
                self.build(thing).parts.iter().map(|part| part.form.bounds().size().min_element());
            let swing = SWING[0] + sides.fold(0.0, f32::max).min(SWING[1]);
            Form::Circle { centre, radius: ashore.fold(0.0, f32::max) + swing }
        };
        pins.iter().map(room).collect()
    }

    /// The corners of a thing that start on land or off the map, and where its sides go ashore.
    fn places_ashore(&self, thing: Thing) -> impl Iterator<Item = Vec2> {
        let (pose, coast, map) = (self.start(thing).pose(), &self.land.coast, self.bounds());
        let solids = self.build(thing).parts.iter().filter(|part| part.is_substance());
        let outlines = solids.flat_map(|part| part.form.regions()).map(|region| region.outline);
        let sides = outlines.flat_map(|ring| outline::edges(&ring).collect::<Vec<_>>());
        let ashore = move |side: Segment| {
            let [a, b] = [side.a, side.b].map(|end| pose.to_map(end));
            let landfall =
                |from: Vec2, to| Some(from.lerp(to, coast.landfall(Segment::new(from, to))?));
            let off_map =
                outline::edges(&map.corners()).find_map(|edge| edge.crossing(Segment::new(a, b)));
            [
                (coast.is_land(a) || !map.contains(a)).then_some(a),
                landfall(a, b),
                landfall(b, a),
                off_map,
            ]
        };
        sides.flat_map(ashore).flatten().map(move |at| pose.to_local(at))
    }
}

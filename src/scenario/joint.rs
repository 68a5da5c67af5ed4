//! Compiling a map's joints, and what a hinge means for collisions.

use super::compiled::Scenario;
use super::things::{Joint, Thing};
use crate::geometry::{Form, Segment, Vec2, outline};
use crate::map::{JointEntry, JointKind};
use crate::text::defect::{Defect, Field};
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, both, require};

impl Joint {
    pub fn new(entry: &JointEntry, scenario: &Scenario) -> Checked<Self> {
        let find =
            |index: usize| scenario.find_thing(&entry.between[index]).under(index).under("between");
        let given_length = entry.length.map(check_rope_length).transpose();
        let (first, second) = both(find(0), find(1)).also(given_length)?;
        require(first != second, Defect::JoinedToItself)?;
        let is_late = scenario.arrives_late(first) || scenario.arrives_late(second);
        require(!is_late, Defect::JoinedToLateShip)?;
        let at = place_of_end(entry.at, first, scenario)?;
        let (to, rope) = match entry.kind {
            JointKind::Hinge => {
                require(entry.to.is_none() && entry.length.is_none(), Defect::HingeWithRopeKeys)?;
                (at, None)
            }
            JointKind::Rope => {
                let to = place_of_end(entry.to, second, scenario)?;
                let gap = at.distance(to);
                let length = entry.length.unwrap_or(gap);
                check_rope_length(length)?;
                require(gap <= length + 0.1, Defect::RopeTooShort { length, gap })?;
                (to, Some(length))
            }
        };
        let end = |thing, point| (thing, scenario.start(thing).pose().to_local(point));
        Ok(Self { ends: [end(first, at), end(second, to)], rope })
    }

    pub fn things(&self) -> [Thing; 2] {
        self.ends.map(|(thing, _)| thing)
    }

    pub fn is_hinge(&self) -> bool {
        self.rope.is_none()
    }

    /// The most metres that it allows between its ends.
    pub fn length(&self) -> f32 {
        self.rope.unwrap_or(0.0)
    }

    /// Hinged things overlap at their pin. A thing that is hinged to land still meets it elsewhere.
    pub fn stops_collisions(&self) -> bool {
        self.is_hinge() && !self.things().iter().any(|thing| thing.is_shore())
    }
}

fn check_rope_length(length: f32) -> Checked {
    field_within(Field::RopeLength, length, 0.1..=limits::MAP_SIDE)
}

/// Where on the map a joint is fastened to a thing. Unless it is given, that is the thing's position.
fn place_of_end(given: Option<Vec2>, thing: Thing, scenario: &Scenario) -> Checked<Vec2> {
    let point = match given {
        Some(point) => point,
        None if thing.is_shore() => return Err(Defect::LandEndHasNoPlace.into()),
        None => scenario.start(thing).pose().position,
    };
    limits::check_point(point)?;
    Ok(point)
}

impl Scenario {
    pub(super) fn hinges(&self) -> impl Iterator<Item = &Joint> {
        self.joints.iter().filter(|joint| joint.is_hinge())
    }

    /// Whether a hinge keeps two things from colliding.
    pub fn are_hinged(&self, [a, b]: [Thing; 2]) -> bool {
        let mut hinges = self.joints.iter().filter(|joint| joint.stops_collisions());
        hinges.any(|joint| [[a, b], [b, a]].contains(&joint.things()))
    }

    /// The circles in which a thing that is hinged to land meets no shore, in its own frame. One round
    /// each pin takes in the land that the pin is in, and room to swing. Others cover whatever else of
    /// it starts ashore.
    pub fn room_round_pins(&self, thing: Thing) -> Vec<Form> {
        /// A thing has this many metres to swing in, and its own thickness as well.
        const LEAST_SWING: f32 = 0.5;
        /// No more metres of its thickness than this count.
        const MOST_THICKNESS: f32 = 3.0;
        let pin = |joint: &Joint| match joint.ends {
            [(ours, pin), (shore, _)] | [(shore, _), (ours, pin)]
                if ours == thing && shore.is_shore() =>
            {
                Some(pin)
            }
            _ => None,
        };
        let pins: Vec<_> = self.hinges().filter_map(pin).collect();
        if pins.is_empty() {
            return Vec::new();
        }
        let sides =
            self.build(thing).parts.iter().map(|part| part.form.bounds().size().min_element());
        let swing = LEAST_SWING + sides.fold(0.0, f32::max).min(MOST_THICKNESS);
        let pose = self.start(thing).pose();
        let mut ashore = self.places_ashore(thing, swing / 2.0);
        let mut rooms = Vec::new();
        for centre in pins {
            // A place is joined to the pin if the way between them is all ashore, beyond the swing.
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
        const MOST_POINTS: f32 = 256.0;
        let solids = self.build(thing).parts.iter().filter(|part| part.is_substance());
        let outlines = solids.flat_map(|part| part.form.regions()).map(|region| region.outline);
        let sides: Vec<_> =
            outlines.flat_map(|ring| outline::edges(&ring).collect::<Vec<_>>()).collect();
        let length = |side: &Segment| side.a.distance(side.b);
        let spacing = spacing.max(sides.iter().map(length).sum::<f32>() / MOST_POINTS);
        let mut places = Vec::new();
        let mut next = 0.0;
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

    /// Whether a point is on land or off the map, and not merely against the shore.
    fn is_ashore(&self, point: Vec2) -> bool {
        /// A point within this many metres of the shore is against it.
        const AGAINST: f32 = 0.02;
        (self.land.coast.is_land(point) || !self.bounds().contains(point))
            && self.nearest_shore(point).distance(point) > AGAINST
    }
}

//! Classes of ship, and how one inherits from another.

use super::battle::{Battery, Mortar};
use super::effects::Effects;
use super::filter::Filter;
use crate::geometry::{Vec2, vec2};
use crate::text::defect::{Defect, NameKind, ProblemSubject};
use crate::text::limits::{self, within};
use crate::text::names::{self, Register};
use crate::text::{Check, Checked, Problems, ValidationError, require};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// No class may carry more kegs than this, or more anchors.
pub const MOST_STORES: u8 = 8;

/// Declares each property of a class once, for the whole class and for the entry that may leave it
/// to a parent. A number may name its range, and what has `or` may be left out altogether.
macro_rules! class_properties {
    ($($(#[$doc:meta])* $name:ident: $type:ty $(= $range:expr)? $(; or $default:expr)?,)*) => {
        /// A class with every property settled.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct ShipClass {
            pub name: String,
            $($(#[$doc])* pub $name: $type,)*
        }

        /// A class as it is written.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub struct ClassEntry {
            /// The class that supplies whatever this one leaves out.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub from: Option<String>,
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$type>,)*
        }

        /// The entry is whole in itself, with no parent.
        impl From<&ShipClass> for ClassEntry {
            fn from(class: &ShipClass) -> Self {
                let whole = Self { from: None, $($name: Some(Clone::clone(&class.$name)),)* };
                Self { effects: whole.effects.filter(|effects| !effects.is_empty()), ..whole }
            }
        }

        impl ClassEntry {
            fn settle(&self, name: &str, parent: Option<&ShipClass>) -> Checked<ShipClass> {
                let mut problems = Problems::default();
                $(
                    let key = stringify!($name);
                    let given = self.$name.as_ref().or(parent.map(|parent| &parent.$name)).cloned();
                    let $name = given$(.or(Some($default)))?.ok_or_else(|| Defect::ClassKeyMissing(key.to_owned()))?;
                    $(problems.note(within(key, $name as f32, $range));)?
                )*
                let class = ShipClass { name: name.to_owned(), $($name,)* };
                if let Some(mortar) = &class.mortar {
                    problems.note(mortar.check().under("mortar"));
                }
                problems.note(class.effects.check().under("effects"));
                problems.note(class.check_polar().under("polar"));
                problems.finish()?;
                Ok(class)
            }
        }
    };
}

class_properties! {
    /// Metres from stem to stern.
    length: f32 = 4.0..=200.0,
    /// Metres from side to side.
    beam: f32 = 1.0..=100.0,
    /// Her masts are only drawn, and change nothing.
    masts: u8 = 0.0..=5.0,
    material: String,
    /// Her group in the collision rules.
    collider: String,
    filter: Filter,
    /// Metres a second on her best point of sail, in the rules' standard wind.
    speed: f32 = 0.5..=60.0,
    /// Pairs of degrees off the wind and the share of `speed` that she makes there.
    polar: Vec<[f32; 2]>,
    /// Metres a second each second, setting sail.
    acceleration: f32 = 0.1..=60.0,
    /// Metres a second each second, backing her sails.
    braking: f32 = 0.1..=60.0,
    /// Degrees a second with full way on.
    turn_deg: f32 = 1.0..=180.0,
    /// Degrees a second with no way on.
    pivot_deg: f32 = 1.0..=180.0,
    /// Metres a second, going astern or warping off a shore.
    astern: f32 = 0.1..=30.0,
    /// How fast the keel stops sideways motion, per second.
    keel: f32 = 0.1..=30.0,
    /// The share of a beam wind that sets her sideways under full sail.
    leeway: f32 = 0.0..=0.5,
    /// Points of damage that wreck her.
    strength: f32 = 1.0..=100_000.0,
    /// Metres from the water to her rail. Above it, shot finds only rigging.
    freeboard: f32 = 0.5..=50.0,
    /// The guns on each side.
    guns: u8 = 0.0..=60.0,
    /// Points for each ball.
    damage: f32 = 0.0..=10_000.0,
    /// Metres to the first splash, at most.
    range: f32 = 20.0..=1_000.0,
    /// The seconds that it takes to reload.
    reload: f32 = 0.5..=600.0,
    /// How far her guns train either way.
    arc_deg: f32 = 1.0..=89.0,
    kegs: u8 = 0.0..=f32::from(MOST_STORES),
    /// What she counts for in choosing fleets, and in the score.
    cost: f32 = 0.1..=1_000.0,
    /// The men aboard. They are half her `strength` unless it is given.
    crew: f32 = 1.0..=50_000.0; or (strength / 2.0).max(1.0),
    anchors: u8 = 0.0..=f32::from(MOST_STORES); or 2,
    /// Metres a second that she can row, whatever the wind.
    oars: f32 = 0.0..=60.0; or 0.0,
    /// The guns that fire ahead. In all else they are like those on her sides.
    bow_guns: u8 = 0.0..=60.0; or 0,
    mortar: Option<Mortar>; or None,
    /// The rules that are different for her.
    effects: Effects; or Effects::default(),
}

impl ShipClass {
    /// The convex outline of the hull in the ship's own frame, clockwise from the stem.
    pub fn hull(&self) -> Vec<Vec2> {
        /// The starboard side, in half-beams and half-lengths.
        const SIDE: [Vec2; 4] =
            [vec2(0.62, -0.7), vec2(1.0, -0.22), vec2(1.0, 0.5), vec2(0.68, 1.0)];
        let port = SIDE.iter().rev().map(|point| vec2(-point.x, point.y));
        let half = vec2(self.beam, self.length) / 2.0;
        [vec2(0.0, -1.0)].into_iter().chain(SIDE).chain(port).map(|point| point * half).collect()
    }

    /// Its name without the refits and the officers, which follow a comma.
    pub fn bare_name(&self) -> &str {
        self.name.split(',').next().unwrap_or_default()
    }

    pub fn has_guns(&self) -> bool {
        self.guns > 0 || self.bow_guns > 0
    }

    pub fn battery(&self) -> Battery {
        Battery { guns: self.guns, damage: self.damage, range: self.range, reload: self.reload }
    }

    fn check_polar(&self) -> Checked {
        let is_in_range = |&[degrees, share]: &[f32; 2]| {
            (0.0..=180.0).contains(&degrees) && (0.05..=1.0).contains(&share)
        };
        let is_sound = (1..=64).contains(&self.polar.len())
            && self.polar.is_sorted_by(|a, b| a[0] < b[0])
            && self.polar.iter().all(is_in_range);
        require(is_sound, Defect::BadPolar)
    }
}

/// Settles `entries` and adds them to `classes`, replacing any of the same name. An entry may
/// inherit from any other, and one that replaces a class inherits from it unless it says otherwise or
/// is whole in itself. So a class keeps its meaning when the game gains one of the same name.
pub fn add_classes(
    classes: &mut Register<Arc<ShipClass>>,
    entries: &IndexMap<String, ClassEntry>,
) -> Checked {
    let mut written = Register::of(NameKind::Class);
    for (name, entry) in entries {
        written.insert(name, entry);
    }
    let earlier = classes.clone();
    let mut problems = Problems::default();
    for name in entries.keys() {
        let class = problems.note(settle(name, &written, &earlier, 0));
        classes.insert(name, class.map(Arc::new));
    }
    problems.finish().under("classes")
}

fn settle(
    name: &str,
    written: &Register<&ClassEntry>,
    earlier: &Register<Arc<ShipClass>>,
    depth: usize,
) -> Checked<ShipClass> {
    let blame =
        |error: ValidationError| error.about(&ProblemSubject::Class(name.to_owned())).under(name);
    let entry = written.find(name)?;
    let parent = match entry.from.as_deref().filter(|from| !names::same(from, name)) {
        None if entry.settle(name, None).is_ok() => None,
        None => earlier.get(name).cloned(),
        Some(_) if depth == limits::DEPTH => {
            return Err(blame(ValidationError::from(Defect::ClassInheritsTooDeeply).under("from")));
        }
        Some(from) if written.get(from).is_some() => {
            Some(Arc::new(settle(from, written, earlier, depth + 1)?))
        }
        Some(from) => Some(earlier.find(from).under("from").map_err(blame)?.clone()),
    };
    entry.settle(name, parent.as_deref()).map_err(blame)
}

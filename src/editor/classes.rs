//! A map's own classes of ship: designing one, renaming it and deleting it.

use crate::fleets;
use crate::geometry::{Heading, Vec2, vec2};
use crate::map::{BodyEntry, MapFile, ShipEntry};
use crate::rules::{ClassEntry, Rules, ShipClass, add_classes};
use crate::scenario::{Scenario, sketch};
use crate::text::defect::NameKind;
use crate::text::names::{self, Register};
use crate::text::{Checked, limits};
use indexmap::IndexMap;
use std::sync::Arc;

/// Ships get this class when there is no other for them.
pub const USUAL: &str = "brig";

/// A class that is being designed. Nothing on the map changes until it is applied.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassDesign {
    /// The name of the class that it replaces, unless it is a new one.
    pub original: Option<String>,
    pub name: String,
    pub entry: ClassEntry,
}

/// A design and the class that it is based on, each with every property settled.
pub struct Comparison {
    pub design: Checked<Arc<ShipClass>>,
    pub model: Arc<ShipClass>,
}

impl ClassDesign {
    /// A new class that starts out as this one, under a name that nothing has yet.
    pub fn like(class: &str, scenario: &Scenario) -> Self {
        let based_on_it = ClassEntry { from: Some(class.to_owned()), ..ClassEntry::default() };
        let own = own_name(&scenario.map, class).map(|name| &scenario.map.classes[name]);
        let entry = own.filter(|entry| entry.from.is_some()).cloned().unwrap_or(based_on_it);
        let numbered = (2..).map(|number| format!("new {class} {number}"));
        let mut candidates = [format!("new {class}")].into_iter().chain(numbered);
        let name = candidates.find(|name| !scenario.classes.has(name)).unwrap_or_default();
        Self { original: None, name, entry }
    }

    /// One of the map's own classes, by its place among them.
    pub fn of(map: &MapFile, place: usize) -> Option<Self> {
        let (name, entry) = map.classes.get_index(place)?;
        Some(Self { original: Some(name.clone()), name: name.clone(), entry: entry.clone() })
    }

    /// The name of the class that it is based on. One that replaces a shipped class is based on that.
    pub fn parent(&self) -> &str {
        self.entry.from.as_ref().or(self.original.as_ref()).map_or(USUAL, String::as_str)
    }

    /// Whether its name is its own, or one that no class has.
    pub fn has_good_name(&self, scenario: &Scenario) -> bool {
        let is_kept = self.original.as_ref().is_some_and(|old| names::same(old, &self.name));
        is_kept || !(self.name.trim().is_empty() || scenario.classes.has(&self.name))
    }

    pub fn compare(&self, map: &MapFile, rules: &Rules) -> Comparison {
        let mut others = map.classes.clone();
        if let Some(original) = &self.original {
            others.shift_remove(original);
        }
        let known = all_classes(rules, &others);
        let model = known.get(self.parent()).or(known.get(USUAL)).expect("a brig is shipped");
        let name = self.original.as_ref().unwrap_or(&self.name);
        let mut with_it = known.clone();
        let added = add_classes(&mut with_it, &[(name.clone(), self.entry.clone())].into());
        Comparison {
            design: added.and_then(|()| with_it.find(name).cloned()),
            model: model.clone(),
        }
    }

    /// Puts it on the map. A new name is followed by ships, forts and the classes based on it.
    pub fn apply(&self, map: &mut MapFile, rules: &Rules) {
        let name = self.name.trim();
        let mut entry = self.entry.clone();
        let mut place = map.classes.len();
        if let Some(original) = &self.original
            && let Some((index, ..)) = map.classes.shift_remove_full(original)
        {
            place = index;
            rename_mentions(map, original, name);
            if name != original && entry.from.is_none() && is_shipped(rules, original) {
                entry.from = Some(original.clone());
            }
        }
        map.classes.shift_insert(place, name.to_owned(), entry);
    }

    /// The class that its ships and forts get if it is deleted.
    pub fn heir(&self, scenario: &Scenario) -> &str {
        match &self.original {
            Some(original) if is_shipped(&scenario.rules, original) => original,
            Some(original) if names::same(original, self.parent()) => USUAL,
            _ if scenario.classes.has(self.parent()) => self.parent(),
            _ => USUAL,
        }
    }

    /// Deletes the class that it replaces. Any class that was based on that keeps its numbers.
    pub fn delete(&self, map: &mut MapFile, scenario: &Scenario) {
        let Some(original) = &self.original else { return };
        map.classes.shift_remove(original);
        for (name, entry) in &mut map.classes {
            if entry.from.as_ref().is_some_and(|from| names::same(from, original))
                && let Some(class) = scenario.classes.get(name)
            {
                *entry = ClassEntry::from(&**class);
            }
        }
        rename_mentions(map, original, self.heir(scenario));
    }
}

/// Whether a class is the fort's, or is based on that.
pub fn is_for_forts(map: &MapFile, class: &str) -> bool {
    let parent = |class: &&str| map.classes[own_name(map, class)?].from.as_deref();
    let mut lineage = std::iter::successors(Some(class), parent).take(limits::DEPTH);
    lineage.any(|class| names::same(class, Rules::FORT))
}

/// What a design should cost, judging by its model. The powers fit the shipped classes' costs.
pub fn fair_cost(design: &ShipClass, model: &ShipClass) -> f32 {
    /// A ship with no guns counts as dealing so many points a second, since she can ram and board.
    const LEAST_FIRE: f32 = 0.3;
    let worth = |class: &ShipClass| {
        let fire = f32::from(class.guns.max(class.bow_guns)) * class.damage / class.reload;
        let threat = fire.max(LEAST_FIRE) * class.range;
        class.strength.powf(0.85) * threat.powf(0.4) * class.speed.powf(0.25)
    };
    ((model.cost * worth(design) / worth(model) * 10.0).round() / 10.0).clamp(0.1, 1000.0)
}

/// A patch of sea of this shape, which just holds a side's ship of each class, one above the other.
/// A fort stands in for them if the class is for forts.
pub fn showroom(
    classes: [&ShipClass; 2],
    is_for_forts: bool,
    side: &str,
    shape: Vec2,
    like: &Scenario,
) -> Option<Scenario> {
    /// The sea is at least so many metres wide, so that a small ship looks small.
    const LEAST_WIDTH: f32 = 60.0;
    let width = classes.map(|class| 1.7 * class.length).into_iter().fold(LEAST_WIDTH, f32::max);
    let mut map = MapFile::open_sea(String::new(), shape * width / shape.x);
    map.materials.clone_from(&like.map.materials);
    // A side's colour depends on the other sides.
    map.listed_sides = like.map.all_sides();
    if is_for_forts {
        let fort = BodyEntry::fort(side);
        map.bodies.push(BodyEntry { id: "fort".to_owned(), position: map.size / 2.0, ..fort });
    } else {
        for (place, (class, depth)) in classes.into_iter().zip([0.28, 0.71]).enumerate() {
            let name = place.to_string();
            let at = map.size * vec2(0.47, depth);
            let ship = fleets::ship(0, place, &name, at, Heading::from_degrees(90.0));
            map.ships.push(ShipEntry { team: side.to_owned(), under_way: false, ..ship });
            map.classes.insert(name, class.into());
        }
    }
    Some(sketch(map, like.rules.clone(), None).ok()?.scenario)
}

/// The rules' classes and a map's `own`, among which there is always a sound [`USUAL`].
fn all_classes(rules: &Rules, own: &IndexMap<String, ClassEntry>) -> Register<Arc<ShipClass>> {
    let mut shipped = Register::of(NameKind::Class);
    add_classes(&mut shipped, &rules.classes).expect("the rules have been checked");
    let mut all = shipped.clone();
    // A class with a problem is listed among the map's problems, and is left out here.
    let _ = add_classes(&mut all, own);
    if all.get(USUAL).is_none() {
        all.insert(USUAL, shipped.get(USUAL).cloned());
    }
    all
}

/// A class's place among the map's own, if the map defines it.
pub fn own_place(map: &MapFile, class: &str) -> Option<usize> {
    map.classes.keys().position(|name| names::same(name, class))
}

/// The map's own spelling of a class, if it defines that.
fn own_name<'a>(map: &'a MapFile, class: &str) -> Option<&'a str> {
    let (name, _) = map.classes.get_index(own_place(map, class)?)?;
    Some(name)
}

fn is_shipped(rules: &Rules, class: &str) -> bool {
    rules.classes.keys().any(|name| names::same(name, class))
}

fn rename_mentions(map: &mut MapFile, old: &str, new: &str) {
    for fort in map.bodies.iter_mut().filter_map(|body| body.fort.as_mut()) {
        if names::same(fort.class.as_deref().unwrap_or(Rules::FORT), old) {
            fort.class = (new != Rules::FORT).then(|| new.to_owned());
        }
    }
    let ships = map.ships.iter_mut().map(|ship| &mut ship.class);
    let children = map.classes.values_mut().filter_map(|entry| entry.from.as_mut());
    for mention in ships.chain(children).filter(|mention| names::same(mention, old)) {
        new.clone_into(mention);
    }
}

//! The plans that a captain tries.

use super::level::Style;
use super::view::{TeamView, nearest_enemy};
use crate::geometry::{Heading, angle_between};
use crate::rules::Load;
use crate::scenario::{Goal, Scenario, ShipId};
use crate::sim::{Choice, Course, Fire, Orders, Snapshot};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Orders for one ship in this turn, and a course for the next.
#[derive(Clone, Debug)]
pub struct Plan {
    pub course: Course,
    /// `None` lays her broadside on the nearest enemy.
    pub then: Option<Course>,
    pub fire: Fire,
    pub drop_keg: bool,
    pub choices: Vec<Choice>,
}

impl Plan {
    pub fn give(&self, id: ShipId, orders: &mut Orders) {
        orders.set_course(id, self.course.clone());
        orders.set_fire(id, self.fire);
        orders.set_drop_keg(id, self.drop_keg);
        self.choices.iter().for_each(|&choice| orders.choose(id, choice));
    }
}

/// The same number for every ship of a fleet, so that one trial can try one plan of each.
pub fn plans(view: &TeamView<'_>, id: ShipId, style: &Style, random: &mut Pcg32) -> Vec<Plan> {
    let motion = view.now.ship(id).motion;
    let choices = [shell(view, id), boarding(view, id)].concat();
    let plan = |course, then| Plan {
        course,
        then,
        fire: Fire::Auto,
        drop_keg: false,
        choices: choices.clone(),
    };
    let steady = |course: Course| plan(course.clone(), Some(course));
    let mut turning = |&(first, second): &(f32, f32)| {
        let heading = motion.heading.turned(first + random.random_range(-7.0..7.0));
        plan(Course::Steer(heading), Some(Course::Steer(heading.turned(second))))
    };
    let mut plans: Vec<_> = style.turns.iter().map(&mut turning).collect();

    let stop = Course::sail_to(motion.position + motion.velocity);
    let lead = view
        .lead(id, motion.position)
        .map(|lead| Course::Steer(Heading::along(lead - motion.position)));
    let onward = lead.unwrap_or(stop.clone());
    let mut engaging = plan(engage(&view.now, view.scenario(), id), None);
    engaging.drop_keg = is_chased(view, id);
    plans.extend([steady(onward), steady(stop), engaging]);
    plans
}

/// A shell for the nearest enemy whose present course takes her within reach, and clear of friends.
fn shell(view: &TeamView<'_>, id: ShipId) -> Vec<Choice> {
    let (scenario, ship) = (view.scenario(), view.now.ship(id));
    let is_loaded = ship.condition.mortar_reloading == 0;
    let Some(mortar) = scenario.ship(id).class.mortar.filter(|_| is_loaded) else {
        return Vec::new();
    };
    let then = |thing| {
        let motion = view.now.motion(thing, scenario);
        motion.position + motion.velocity * scenario.rules.choices.shell_flight
    };
    let (friends, enemies): (Vec<_>, Vec<_>) =
        view.now.fighting(scenario).partition(|&(_, team)| team == view.team);
    let from = ship.motion.position;
    let marks = enemies.into_iter().map(|(enemy, _)| then(enemy)).filter(|&mark| {
        mortar.fall(from, mark) == mark
            && friends.iter().all(|&(friend, _)| then(friend).distance(mark) > 2.0 * mortar.radius)
    });
    marks
        .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
        .map(Choice::Mortar)
        .into_iter()
        .collect()
}

/// A ship that must be taken whole gets grape and a grapnel.
fn boarding(view: &TeamView<'_>, id: ShipId) -> Vec<Choice> {
    match view.scenario().goal {
        Some(Goal::Capture { team, quarry }) if team == view.team => {
            let choices = [Choice::Load(Load::Grape), Choice::Grapple(Some(quarry))];
            choices
                .into_iter()
                .filter(|&choice| view.now.allows(id, choice, view.scenario()))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn is_chased(view: &TeamView<'_>, id: ShipId) -> bool {
    let (scenario, pose) = (view.scenario(), view.now.ship(id).motion.pose());
    let has_keg = view.now.ship(id).condition.kegs_dropped < scenario.ship(id).class.kegs;
    let astern = |enemy| pose.to_local(view.now.ship(enemy).motion.position);
    has_keg
        && nearest_enemy(&view.now, scenario, id)
            .map(astern)
            .is_some_and(|at| (25.0..90.0).contains(&at.y) && at.x.abs() < 25.0)
}

/// The rule of thumb: close with the nearest enemy, then turn the better loaded side to her.
pub fn engage(state: &Snapshot, scenario: &Scenario, id: ShipId) -> Course {
    let Some(enemy) = nearest_enemy(state, scenario, id) else { return Course::Hold };
    let (ship, theirs) = (state.ship(id), state.ship(enemy).motion);
    let offset =
        theirs.position + theirs.velocity * 2.0 - ship.motion.position - ship.motion.velocity * 1.5;
    let class = &scenario.ship(id).class;
    if class.bow_guns > class.guns || ship.grapple == Some(enemy) {
        return Course::Steer(Heading::along(offset));
    }
    let angle_off = 100.0 * (1.5 - offset.length() / class.range).clamp(0.0, 0.9);
    // Seconds until that side can fire. With the enemy to port, she steers to starboard of her.
    let wait = |side: usize, heading: Heading| {
        let turning =
            angle_between(ship.motion.heading.direction(), heading.direction()).abs() / 0.45;
        turning.max(f32::from(ship.condition.reloading[side]) / 60.0)
    };
    let [port, starboard] = [angle_off, -angle_off].map(|off| Heading::along(offset).turned(off));
    Course::Steer(if wait(0, port) <= wait(1, starboard) { port } else { starboard })
}

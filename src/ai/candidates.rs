//! The plans that a captain tries.

use super::plan::ShipPlan;
use super::rule_of_thumb::{intercept, is_chased, nearest_enemy};
use super::tricks;
use super::tuning::{LevelTuning, Stance};
use super::view::{CLOSING, TeamView};
use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Condition, Course, Fire, Order, Snapshot, Tick};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Metres a second below which she thinks of backing off.
const SLOW: f32 = 2.0;
/// The most degrees by which chance changes each turn that she tries.
const JITTER: f32 = 9.0;

/// Plans that differ only in their courses, and those for her effects. Each has a shell if she has a
/// mark for one. `foreseen` is how two turns may end.
pub fn courses(
    view: &TeamView<'_>,
    id: ShipId,
    skill: &LevelTuning,
    foreseen: &[Snapshot],
    random: &mut Pcg32,
) -> Vec<ShipPlan> {
    let scenario = view.scenario();
    let ship = view.now.ship(id);
    let motion = ship.motion;
    let mut plans = Vec::new();
    for &[first, second] in &skill.turns {
        let heading = motion.heading.turned(first + random.random_range(-JITTER..JITTER));
        let second_course = Course::Steer(heading.turned(second));
        plans.push(ShipPlan::new(Course::Steer(heading), Some(second_course)));
    }
    let stopping = ShipPlan::keeping(Course::sail_to(motion.position + motion.velocity));
    plans.push(match view.next_waypoint(id) {
        Some(point) => ShipPlan::steady(Heading::along(point - motion.position)),
        None => stopping.clone(),
    });
    let is_anchored = ship.condition.cable.is_some();
    plans.push(if is_anchored { stopping.with(Order::Anchor(true)) } else { stopping });
    plans.push(ShipPlan::engaging(&view.now, scenario, id));
    if let Some(hunt) = view.hunt(id) {
        let course = Course::Steer(hunt.heading(&view.now, scenario));
        plans.extend([ShipPlan::new(course.clone(), None), ShipPlan::keeping(course)]);
    }
    plans.extend(tricks::plans(view, id));
    if motion.velocity.length() < SLOW {
        let astern = motion.position - motion.heading.direction() * scenario.ship(id).class.length;
        plans.push(ShipPlan::keeping(Course::sail_to(astern)));
    }
    for order in orders_for_every_course(view, id, skill, foreseen) {
        for plan in &mut plans {
            plan.extra.give(order.clone());
        }
    }
    plans
}

fn orders_for_every_course(
    view: &TeamView<'_>,
    id: ShipId,
    skill: &LevelTuning,
    foreseen: &[Snapshot],
) -> Vec<Order> {
    let mut orders = Vec::new();
    if let Some(likeliest_end) = foreseen.first()
        && let Some(mark) = mortar_mark(view, id, likeliest_end)
    {
        orders.push(Order::Mortar(mark));
    }
    // A captain who tries no variations would otherwise never board the ship that she must take.
    if skill.variations == 0
        && let Some(prize) = view.scenario().prize_for(view.team)
    {
        orders.push(Order::Grapple(Some(prize)));
    }
    orders.retain(|order| view.now.allows(id, order, view.scenario()));
    orders
}

/// The plan with each order beyond the helm that might be of use.
pub fn variations(
    view: &TeamView<'_>,
    id: ShipId,
    plan: &ShipPlan,
    foreseen: &[Snapshot],
) -> Vec<ShipPlan> {
    let now = &view.now;
    let scenario = view.scenario();
    let mut plans = Vec::new();
    for order in orders_worth_trying(view, id, foreseen) {
        let is_new = now.ship(id).standing_orders().all(|standing| standing != order)
            && !plan.extra.contains(&order);
        if is_new && now.allows(id, &order, scenario) {
            plans.push(plan.clone().with(order));
        }
    }
    if let Some(enemy) = enemy_to_board(view, id) {
        let boarding = plan.clone().with(Order::Grapple(Some(enemy)));
        let closing = ShipPlan {
            course: Course::Steer(Heading::along(intercept(now, id, enemy))),
            second_course: None,
            extra: boarding.extra.clone(),
        };
        plans.extend([boarding, closing]);
    }
    if is_chased(now, scenario, id) {
        plans.push(plan.clone().with(Order::Keg));
    }
    if view.is_in_action(id) && !plans_blind(view) {
        plans.push(plan.clone().with(Order::Fire(Fire::Hold)));
    }
    plans
}

/// An open captain plans too far ahead to know which broadside is worth waiting for, so her gunners
/// always take what comes.
fn plans_blind(view: &TeamView<'_>) -> bool {
    view.stance == Stance::Open
}

/// Standing orders that suit her situation, whether or not she has them already or may give them.
fn orders_worth_trying(view: &TeamView<'_>, id: ShipId, foreseen: &[Snapshot]) -> Vec<Order> {
    let scenario = view.scenario();
    let near: Vec<_> = view.enemies_near(id).collect();
    let mut orders = Sail::ALL.map(Order::Sail).to_vec();
    orders.extend([Order::Load(Load::Round), Order::Target(None), Order::Grapple(None)]);
    for load in [Load::Chain, Load::Grape] {
        let range = scenario.rules.choices.range(load, scenario.ship(id).class.range);
        if near.iter().any(|&enemy| distance(view, id, enemy) < range + CLOSING / 2.0) {
            orders.push(Order::Load(load));
        }
    }
    if !near.is_empty() {
        orders.push(Order::Anchor(true));
    }
    if near.len() > 1 && !plans_blind(view) {
        let strength_left = |&enemy: &Thing| {
            let hull = view.now.condition(enemy).map_or(1.0, Condition::hull);
            (hull * scenario.strength(enemy).unwrap_or(0.0)) as u32
        };
        orders.push(Order::Target(near.iter().copied().min_by_key(strength_left)));
    }
    // Every course already has the shell for the likeliest end.
    for end in foreseen.iter().skip(1) {
        if let Some(mark) = mortar_mark(view, id, end) {
            orders.push(Order::Mortar(mark));
        }
    }
    orders
}

/// The ship that must be captured, or else the nearest enemy, if she can be reached in a turn.
fn enemy_to_board(view: &TeamView<'_>, id: ShipId) -> Option<ShipId> {
    let scenario = view.scenario();
    let enemy = scenario.prize_for(view.team).or_else(|| nearest_enemy(&view.now, scenario, id))?;
    let is_in_reach =
        distance(view, id, enemy.into()) < CLOSING + scenario.ship(id).class.effects.harpoon;
    (is_in_reach && view.now.is_foe_of(id, enemy, scenario)).then_some(enemy)
}

fn distance(view: &TeamView<'_>, id: ShipId, other: Thing) -> f32 {
    view.now.motion(other, view.scenario()).position.distance(view.now.ship(id).motion.position)
}

/// Where to lay her mortar, if two turns end in `end`. The mark is where the slowest enemy will be
/// as the shell falls, of those that are then in reach and clear of friends.
fn mortar_mark(view: &TeamView<'_>, id: ShipId, end: &Snapshot) -> Option<Vec2> {
    let scenario = view.scenario();
    let ship = view.now.ship(id);
    let mortar = scenario.ship(id).class.mortar?;
    if ship.condition.mortar_reloading > 0 {
        return None;
    }
    let seconds_before_end = Tick(0).after_turns(2).seconds() - scenario.rules.choices.shell_flight;
    let place_at_fall = |thing: Thing| {
        let motion = end.motion(thing, scenario);
        motion.position - motion.velocity * seconds_before_end
    };
    let (friends, enemies): (Vec<_>, Vec<_>) =
        view.now.fighting(scenario).partition(|&(_, team)| team == view.team);
    let prize = scenario.prize_for(view.team).map(Thing::Ship);
    let can_be_shelled = |&enemy: &Thing| {
        let mark = place_at_fall(enemy);
        let is_in_reach = mortar.fall(ship.motion.position, mark) == mark;
        let is_clear = |friend| place_at_fall(friend).distance(mark) > 1.5 * mortar.radius;
        Some(enemy) != prize && is_in_reach && friends.iter().all(|&(friend, _)| is_clear(friend))
    };
    let speed = |&enemy: &Thing| end.motion(enemy, scenario).velocity.length();
    let targets = enemies.into_iter().map(|(enemy, _)| enemy).filter(can_be_shelled);
    targets.min_by(|a, b| speed(a).total_cmp(&speed(b))).map(place_at_fall)
}

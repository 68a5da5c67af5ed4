//! The plans that a captain tries.

use super::plan::Plan;
use super::rule_of_thumb::{engage, intercept, is_chased, nearest_enemy};
use super::temper::Style;
use super::view::{CLOSE, TeamView};
use crate::geometry::{Heading, Vec2};
use crate::rules::{Load, Sail};
use crate::scenario::{ShipId, Thing};
use crate::sim::{Condition, Course, Fire, Order, Snapshot, Tick};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Metres a second below which she thinks of backing off.
const SLOW: f32 = 2.0;

/// Courses alone, and a shell if she has a mark for one. `foreseen` is how two turns may end.
pub fn courses(
    view: &TeamView<'_>,
    id: ShipId,
    style: &Style,
    foreseen: &[Snapshot],
    random: &mut Pcg32,
) -> Vec<Plan> {
    let (now, scenario, motion) = (&view.now, view.scenario(), view.now.ship(id).motion);
    let mut turning = |&[first, second]: &[f32; 2]| {
        let heading = motion.heading.turned(first + random.random_range(-9.0..9.0));
        Plan::new(Course::Steer(heading), Some(Course::Steer(heading.turned(second))))
    };
    let mut plans: Vec<_> = style.turns.iter().map(&mut turning).collect();
    let stop = Course::sail_to(motion.position + motion.velocity);
    let lead = view.lead(id, motion.position).map(|lead| Heading::along(lead - motion.position));
    let lying = Plan::new(stop.clone(), Some(stop));
    plans.extend([
        lead.map_or(lying.clone(), Plan::steady),
        if now.ship(id).condition.cable.is_some() {
            lying.with(Order::Anchor(true))
        } else {
            lying
        },
        Plan::new(Course::Steer(engage(now, scenario, id)), None),
    ]);
    if motion.velocity.length() < SLOW {
        let astern = motion.position - motion.heading.direction() * scenario.ship(id).class.length;
        plans.push(Plan::new(Course::sail_to(astern), Some(Course::sail_to(astern))));
    }
    let prize = scenario.prize_for(view.team).filter(|_| style.variations == 0);
    let always: Vec<_> = foreseen
        .iter()
        .take(1)
        .filter_map(|end| marks(view, id, end).next())
        .map(Order::Mortar)
        .chain(prize.map(|prize| Order::Grapple(Some(prize))))
        .collect();
    let always = always.into_iter().filter(|order| now.allows(id, order, scenario));
    plans.into_iter().map(|plan| always.clone().fold(plan, Plan::with)).collect()
}

/// The plan with each order beyond the helm that might be of use.
pub fn variations(
    view: &TeamView<'_>,
    id: ShipId,
    plan: &Plan,
    foreseen: &[Snapshot],
) -> Vec<Plan> {
    let (now, scenario, ship) = (&view.now, view.scenario(), view.now.ship(id));
    let distance =
        |other: Thing| now.motion(other, scenario).position.distance(ship.motion.position);
    let near: Vec<_> = view.near(id).collect();
    let weakest = near.iter().copied().min_by_key(|&enemy| {
        let hull = now.condition(enemy).map_or(1.0, Condition::hull);
        (hull * scenario.strength(enemy).unwrap_or(0.0)) as u32
    });
    let mut choices = Sail::ALL.map(Order::Sail).to_vec();
    choices.extend([Order::Load(Load::Round), Order::Target(None), Order::Grapple(None)]);
    if !near.is_empty() {
        let range = |load| scenario.rules.choices.range(load, scenario.ship(id).class.range);
        let will_carry =
            |&load: &Load| near.iter().any(|&enemy| distance(enemy) < range(load) + CLOSE / 2.0);
        choices.extend([Load::Chain, Load::Grape].into_iter().filter(will_carry).map(Order::Load));
        choices.push(Order::Anchor(true));
        choices.extend(weakest.filter(|_| near.len() > 1).map(|enemy| Order::Target(Some(enemy))));
    }
    choices.extend(
        foreseen.iter().skip(1).filter_map(|end| marks(view, id, end).next()).map(Order::Mortar),
    );
    choices.retain(|choice| {
        now.allows(id, choice, scenario)
            && ship.standing_orders().all(|standing| standing != *choice)
            && !plan.extra.contains(choice)
    });
    let mut plans: Vec<_> = choices.into_iter().map(|choice| plan.clone().with(choice)).collect();
    let prize = scenario.prize_for(view.team).or_else(|| nearest_enemy(now, scenario, id));
    if let Some(enemy) =
        prize.filter(|&enemy| distance(enemy.into()) < CLOSE && now.is_foe_of(id, enemy, scenario))
    {
        let closing = Plan {
            course: Course::Steer(Heading::along(intercept(now, id, enemy))),
            then: None,
            ..plan.clone()
        };
        plans.extend([plan.clone(), closing].map(|plan| plan.with(Order::Grapple(Some(enemy)))));
    }
    if is_chased(now, scenario, id) {
        plans.push(plan.clone().with(Order::Keg));
    }
    if !near.is_empty() {
        plans.push(plan.clone().with(Order::Fire(Fire::Hold)));
    }
    plans
}

/// Where enemies will be when a shell falls, if two turns end so: those in reach and clear of
/// friends, the slowest first.
fn marks(view: &TeamView<'_>, id: ShipId, end: &Snapshot) -> impl Iterator<Item = Vec2> {
    let (scenario, ship, mut marks) = (view.scenario(), view.now.ship(id), Vec::new());
    if let Some(mortar) =
        scenario.ship(id).class.mortar.filter(|_| ship.condition.mortar_reloading == 0)
    {
        let early = Tick(0).after_turns(2).seconds() - scenario.rules.choices.shell_flight;
        let then = |thing: Thing| {
            let motion = end.motion(thing, scenario);
            (motion.position - motion.velocity * early, motion.velocity.length())
        };
        let (friends, enemies): (Vec<_>, Vec<_>) =
            view.now.fighting(scenario).partition(|&(_, team)| team == view.team);
        let is_wanted = |&(enemy, _): &(Thing, _)| {
            enemy.ship().is_none() || enemy.ship() != scenario.prize_for(view.team)
        };
        marks.extend(enemies.into_iter().filter(is_wanted).map(|(enemy, _)| then(enemy)).filter(
            |&(mark, _)| {
                mortar.fall(ship.motion.position, mark) == mark
                    && friends
                        .iter()
                        .all(|&(friend, _)| then(friend).0.distance(mark) > 1.5 * mortar.radius)
            },
        ));
    }
    marks.sort_by(|a, b| a.1.total_cmp(&b.1));
    marks.into_iter().map(|(mark, _)| mark)
}

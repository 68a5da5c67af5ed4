//! Finds orders that win a mission with three stars.

use crate::ai::{ComputerPlayers, Level};
use crate::game::{Game, Stars};
use crate::geometry::Heading;
use crate::import::missions;
use crate::record;
use crate::scenario::TeamId;
use crate::sim::Order;
use crate::sim::{Course, Fire, Orders, OrdersEntry, OrdersFile};
use crate::text::Source;
use crate::text::json::Document;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// Changes that are tried side by side in each round.
const BATCH: u64 = 16;

/// A mission, played to its end or to par.
struct Attempt {
    game: Game,
    stars: Option<Stars>,
    /// It is the greater, the nearer the attempt is to a win with every ship afloat.
    promise: f32,
}

/// The names of the lessons and missions.
pub fn names() -> impl Iterator<Item = &'static str> {
    missions().map(|(name, _)| name)
}

/// Starts from an orders file, if there is one, and from what each captain would do. It then changes
/// the best attempt at random, for up to so many rounds. Gives the text of an orders file, which is
/// the one given if that still wins, and the rounds that it took.
pub fn solve(name: &str, stored: Option<&str>, rounds: u64) -> Option<(String, u64)> {
    let game = record::open_shipped(missions().find(|(known, _)| *known == name)?).ok()?;
    let game = Game { computer: Some(game.usual_computer()), ..game };
    let read = |text| {
        OrdersFile::all(Document::parse(Source::new(name, text)).ok()?, game.scenario()).ok()
    };
    let mut best = play(game.clone(), stored.and_then(read).unwrap_or_default(), None);
    if let Some(text) = stored.filter(|_| best.is_perfect()) {
        return Some((text.to_owned(), 0));
    }
    for round in 0..rounds {
        let attempts =
            (0..BATCH).into_par_iter().map(|index| vary(&best.game, round * BATCH + index));
        for attempt in attempts.collect::<Vec<_>>() {
            if (attempt.stars, attempt.promise) >= (best.stars, best.promise) {
                best = attempt;
            }
        }
        if best.is_perfect() {
            let line =
                |orders| serde_json::to_string(&OrdersEntry::of(&orders, game.scenario())).ok();
            let lines: Option<Vec<_>> = own_orders(&best.game).into_iter().map(line).collect();
            return Some((format!("{{\"turns\": [\n  {}\n]}}\n", lines?.join(",\n  ")), round + 1));
        }
    }
    None
}

impl Attempt {
    fn is_perfect(&self) -> bool {
        self.stars == Some(Stars(3))
    }
}

fn own_orders(game: &Game) -> Vec<Orders> {
    let ours = |index: usize| {
        game.turns[index].orders.only(TeamId(0), &game.after(index).snapshot, game.scenario())
    };
    (0..game.turns_played()).map(ours).collect()
}

/// Goes back to some turn of an attempt, and goes on from there with one order changed, or under a
/// captain, or both.
fn vary(before: &Game, seed: u64) -> Attempt {
    let (random, scenario) = (&mut Pcg32::seed_from_u64(seed), before.scenario());
    let from = if seed < BATCH { 0 } else { random.random_range(0..before.turns_played()) };
    let (mut game, mut rest) = (before.clone(), own_orders(before).split_off(from));
    game.turns.truncate(from);
    let fleet: Vec<_> = scenario.first_fleet(TeamId(0)).collect();
    let (ship, now) = (fleet[random.random_range(0..fleet.len())], game.snapshot());
    let things: Vec<_> =
        scenario.things().map(|thing| now.motion(thing, scenario).position).collect();
    let scatter = Heading::from_degrees(random.random_range(0.0..360.0)).direction()
        * random.random::<f32>().powi(2);
    let place = things[random.random_range(0..things.len())];
    let held = random.random_range(1..=4).min(rest.len());
    let course = match random.random_range(0..6) {
        0 => Some(Course::Steer(now.ship(ship).motion.heading.turned(scatter.x * 150.0))),
        1 => Some(Course::sail_to(place + scatter * 150.0)),
        2 => Some(Course::sail_to(
            scenario.zone().map_or(place, |goal| goal.centre) + scatter * 60.0,
        )),
        3 => {
            rest[0].give(ship, Order::Fire(Fire::At(place + scatter * 30.0)));
            None
        }
        4 => {
            rest[0].give(ship, Order::Keg);
            None
        }
        _ => None,
    };
    course.iter().for_each(|course| {
        rest[..held].iter_mut().for_each(|orders| orders.set_course(ship, course.clone()))
    });
    let level = [None, None, Some(Level::Normal), Some(Level::Hard)][seed as usize % 4];
    if level.is_some() {
        rest.truncate(if seed < BATCH { 0 } else { held });
    }
    play(game, rest, level.map(|level| ComputerPlayers::one(TeamId(0), level, seed)))
}

/// Plays on with these orders, and then the captain's, until the match is decided or past par.
fn play(mut game: Game, orders: Vec<Orders>, captain: Option<ComputerPlayers>) -> Attempt {
    let (stage, opponent, mut orders) =
        (game.stage.clone(), game.usual_computer(), orders.into_iter());
    let (scenario, par) = (&*stage.scenario, game.mission().map_or(1, |mission| mission.par));
    while !game.is_over() && game.snapshot().turn < par {
        let now = game.recent_turns();
        let mut next =
            orders.next().or_else(|| Some(captain.as_ref()?.orders(&now))).unwrap_or_default();
        next.merge(opponent.orders(&now));
        game.advance(next);
    }
    let (end, points) = (game.snapshot(), game.snapshot().points(scenario));
    let lost = scenario.first_fleet(TeamId(0)).filter(|&id| !end.ship(id).is_fighting()).count();
    let runners = scenario.first_fleet(TeamId(0)).filter_map(|id| {
        let goal = scenario.zone().filter(|_| end.is_bound_for_zone(id, scenario))?;
        Some(goal.centre.distance(end.ship(id).motion.position) / 100.0)
    });
    let promise = 0.3 * points[0]
        - points[1..].iter().sum::<f32>()
        - 0.4 * lost as f32
        - runners.reduce(f32::min).unwrap_or(0.0)
        + end.tally.held(TeamId(0)) as f32;
    Attempt { stars: game.stars().filter(|&stars| stars > Stars(0)), promise, game }
}

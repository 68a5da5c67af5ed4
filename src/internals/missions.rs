//! Finds orders that win a mission with three stars, against its opponent's open orders.

use crate::ai::{ComputerPlayers, Level};
use crate::game::{Game, Stars};
use crate::geometry::Heading;
use crate::import::{Shipped, missions_in};
use crate::record;
use crate::scenario::TeamId;
use crate::sim::{Course, Fire, Order, Orders, OrdersEntry, OrdersFile};
use crate::text::Source;
use crate::text::json::Document;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// The player has the first team.
const PLAYER: TeamId = TeamId(0);
/// The number of changes that are tried side by side in each round.
const BATCH: u64 = 4;

/// A mission, played to its end or to par.
struct Attempt {
    game: Game,
    stars: Option<Stars>,
    /// The promise is greater, the nearer the attempt is to a win with every ship afloat.
    promise: f32,
}

fn lessons_and_missions() -> impl Iterator<Item = Shipped> {
    missions_in("lessons/").chain(missions_in("missions/"))
}

/// The names of the lessons and missions.
pub fn names() -> impl Iterator<Item = &'static str> {
    lessons_and_missions().map(|(name, _)| name)
}

/// The stars that the reader earns by herself, and the turns that she takes. The reader is a `hard`
/// captain who sees the opponent's orders.
pub fn play_as_reader(name: &str) -> Option<(u8, usize)> {
    let game = play(opened(name)?, Vec::new(), Some(reader(0)), u32::MAX).game;
    Some((game.stars()?.0, game.turns_played()))
}

/// Starts from an orders file, if there is one, and from what the reader would do. It then changes
/// the best attempt at random, for up to so many rounds. Gives the text of an orders file, which is
/// the one given if that still wins, and the rounds that it took.
pub fn solve(name: &str, stored: Option<&str>, rounds: u64) -> Option<(String, u64)> {
    let game = opened(name)?;
    let stored_orders = stored.and_then(|text| read_orders(name, text, &game));
    let par = par(&game);
    let mut best = play(game, stored_orders.unwrap_or_default(), None, par);
    if let Some(text) = stored
        && best.is_perfect()
    {
        return Some((text.to_owned(), 0));
    }
    for round in 0..rounds {
        let seeds = round * BATCH..(round + 1) * BATCH;
        let attempts: Vec<_> = seeds.into_par_iter().map(|seed| vary(&best.game, seed)).collect();
        for attempt in attempts {
            if (attempt.stars, attempt.promise) >= (best.stars, best.promise) {
                best = attempt;
            }
        }
        if best.is_perfect() {
            return Some((write_orders(&best.game)?, round + 1));
        }
    }
    None
}

impl Attempt {
    fn is_perfect(&self) -> bool {
        self.stars == Some(Stars(3))
    }
}

/// The mission as the window begins it.
fn opened(name: &str) -> Option<Game> {
    let map = lessons_and_missions().find(|(known, _)| *known == name)?;
    let game = record::open_shipped(map).ok()?;
    let mut game = Game { computer: Some(game.usual_computer().opened()), ..game };
    game.fix_open_orders();
    Some(game)
}

fn par(game: &Game) -> u32 {
    game.mission().map_or(1, |mission| mission.par)
}

fn reader(seed: u64) -> ComputerPlayers {
    ComputerPlayers::one(PLAYER, Level::Hard, seed)
}

fn read_orders(name: &str, text: &str, game: &Game) -> Option<Vec<Orders>> {
    let document = Document::parse(Source::new(name, text)).ok()?;
    OrdersFile::all(document, game.scenario()).ok()
}

/// The player's orders as the text of an orders file, with one turn to a line.
fn write_orders(game: &Game) -> Option<String> {
    let mut lines = Vec::new();
    for orders in players_orders(game) {
        lines.push(serde_json::to_string(&OrdersEntry::of(&orders, game.scenario())).ok()?);
    }
    Some(format!("{{\"turns\": [\n  {}\n]}}\n", lines.join(",\n  ")))
}

fn players_orders(game: &Game) -> Vec<Orders> {
    let in_turn = |index: usize| {
        game.turns[index].orders.only(PLAYER, &game.after(index).snapshot, game.scenario())
    };
    (0..game.turns_played()).map(in_turn).collect()
}

/// Goes back to some turn of an attempt, and goes on from there with one order changed, or under the
/// reader, or both. In the first round, it goes back to the start and the reader gives every order.
fn vary(before: &Game, seed: u64) -> Attempt {
    let mut random = Pcg32::seed_from_u64(seed);
    let is_first_round = seed < BATCH;
    let from = if is_first_round { 0 } else { random.random_range(0..before.turns_played()) };
    let mut game = before.clone();
    game.turns.truncate(from);
    let mut orders = players_orders(before).split_off(from);
    let turns_changed = change_an_order(&game, &mut orders, &mut random);
    let captain = (is_first_round || seed.is_multiple_of(BATCH)).then(|| reader(seed));
    if captain.is_some() {
        orders.truncate(if is_first_round { 0 } else { turns_changed });
    }
    play(game, orders, captain, par(before))
}

/// Changes one ship's order at random in the coming turns, or one time in six changes nothing.
/// Gives the number of turns for which a new course is kept.
fn change_an_order(game: &Game, orders: &mut [Orders], random: &mut Pcg32) -> usize {
    let now = game.snapshot();
    let scenario = game.scenario();
    let fleet: Vec<_> = now.fleet(PLAYER, scenario).collect();
    let ship = fleet[random.random_range(0..fleet.len())];
    // The scatter is a point in the unit circle, most often near its middle.
    let direction = Heading::from_degrees(random.random_range(0.0..360.0)).direction();
    let scatter = direction * random.random::<f32>().powi(2);
    let things: Vec<_> = scenario.things().collect();
    let place = now.motion(things[random.random_range(0..things.len())], scenario).position;
    let turns = random.random_range(1..=4).min(orders.len());
    let mut keep_course = |course: Course| {
        for orders in &mut orders[..turns] {
            orders.set_course(ship, course.clone());
        }
    };
    match random.random_range(0..6) {
        0 => keep_course(Course::Steer(now.ship(ship).motion.heading.turned(scatter.x * 150.0))),
        1 => keep_course(Course::sail_to(place + scatter * 150.0)),
        2 => {
            let goal = scenario.zone().map_or(place, |zone| zone.centre);
            keep_course(Course::sail_to(goal + scatter * 60.0));
        }
        3 => orders[0].give(ship, Order::Fire(Fire::At(place + scatter * 30.0))),
        4 => orders[0].give(ship, Order::Keg),
        _ => {}
    }
    turns
}

/// Plays on with these orders, and then the captain's, until the match is decided or `last_turn` is over.
fn play(
    mut game: Game,
    orders: Vec<Orders>,
    captain: Option<ComputerPlayers>,
    last_turn: u32,
) -> Attempt {
    let mut orders = orders.into_iter();
    while !game.is_over() && game.snapshot().turn < last_turn {
        let next = match (orders.next(), &captain) {
            (Some(given), _) => given,
            (None, Some(captain)) => captain.orders(&game.recent_turns()),
            (None, None) => Orders::default(),
        };
        game.play_against_computer(next);
    }
    let stars = game.stars().filter(|&stars| stars > Stars(0));
    Attempt { stars, promise: promise(&game), game }
}

/// Counts harm to the enemy, the player's ships that are left, and nearness to the goal.
fn promise(game: &Game) -> f32 {
    let end = game.snapshot();
    let scenario = game.scenario();
    let points = end.points(scenario);
    let ships_lost = scenario.first_fleet(PLAYER).filter(|&id| !end.ship(id).is_fighting()).count();
    let metres_to_goal = scenario.zone().and_then(|zone| {
        let runners =
            scenario.first_fleet(PLAYER).filter(|&id| end.is_bound_for_zone(id, scenario));
        runners.map(|id| zone.centre.distance(end.ship(id).motion.position)).reduce(f32::min)
    });
    0.3 * points[0]
        - points[1..].iter().sum::<f32>()
        - 0.4 * ships_lost as f32
        - metres_to_goal.unwrap_or(0.0) / 100.0
        + end.tally.held(PLAYER) as f32
}

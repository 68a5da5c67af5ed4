//! Matches between captains and scripts, and what is counted in them.

pub use super::always::Always;
pub use super::scripts::Script;
use crate::ai::{ComputerPlayers, Level};
pub use crate::fleets::Odds;
use crate::fleets::Setup;
use crate::game::Game;
use crate::generate::Waters;
use crate::import::Shelf;
use crate::record;
use crate::rules::{Load, Sail};
use crate::scenario::{Scenario, TeamId, Thing};
use crate::sim::{Event, EventKind, Order, Orders, Snapshot};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// Who gives one side's orders.
#[derive(Clone, Copy, Debug)]
pub enum Commander {
    /// Her orders are sealed, and she reads any that are open.
    Captain(Level),
    /// A captain who fixes her orders two turns ahead.
    Open(Level),
    Script(Script),
    /// A captain who is held to a rule, and chooses all else.
    Bound(Level, Always),
}

/// One side of a match.
#[derive(Clone)]
pub struct Entrant {
    pub commander: Commander,
    pub fleet: Fleet,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fleet {
    /// She has the map's own ships.
    Charted,
    /// She has so many ships of each class instead.
    Chosen(Vec<(&'static str, u8)>),
    /// She has the map's second fleet, and the further ships that make these odds.
    Reinforced(Odds),
}

/// How a match went for its first entrant.
#[derive(Default)]
pub struct Played {
    pub won: bool,
    pub lost: bool,
    /// The share of her fleet's worth that is left, less the enemy's.
    pub margin: f32,
    pub turns: usize,
    /// The number of turns with no fire, hit or boarding.
    pub quiet: usize,
    /// The most quiet turns in a row.
    pub longest_quiet: usize,
    /// Each of her ships counts once for each turn that she begins in the fight.
    pub ship_turns: usize,
    /// The number of ship-turns with a grounding.
    pub aground: usize,
    /// The number of ship-turns with a collision between friends.
    pub fouled: usize,
    /// The number of times that two of the enemy's ships fouled each other, or one ran aground or was hit
    /// by her own side.
    pub enemy_mishaps: usize,
    /// The turns that were played after a fleet had first fallen below a quarter of the other's worth.
    pub turns_when_decided: usize,
    pub orders_used: BTreeSet<&'static str>,
    pub thinking: Duration,
    pub record: Vec<u8>,
}

/// `map` is a shipped map's name, or else a seed for the generator. With `swapped`, the first
/// entrant has the second team, unless that is to be reinforced.
pub fn play(map: &str, entrants: &[Entrant; 2], swapped: bool, seed: u64) -> Played {
    let swapped = swapped && !matches!(entrants[1].fleet, Fleet::Reinforced(_));
    let our_team = TeamId(swapped.into());
    let by_team = if swapped { [&entrants[1], &entrants[0]] } else { entrants.each_ref() };
    let mut game = set_up(map, by_team);
    for (team, entrant) in [TeamId(0), TeamId(1)].into_iter().zip(by_team) {
        if let Commander::Open(level) = entrant.commander {
            game.keep_open_captains_of(&ComputerPlayers::one(team, level, seed).opened());
        }
    }
    let mut played = Played::default();
    let mut quiet_in_a_row = 0;
    while !game.is_over() {
        let mut orders = Orders::default();
        for (team, entrant) in [TeamId(0), TeamId(1)].into_iter().zip(by_team) {
            let start = Instant::now();
            let own = entrant.commander.orders(&game, team, seed);
            if team == our_team {
                played.thinking += start.elapsed();
                played
                    .orders_used
                    .extend(own.flattened().filter_map(|(_, order)| order_name(order)));
            }
            orders.merge(own);
        }
        let before = game.snapshot().clone();
        let events = game.play_against_computer(orders).events;
        played.count_late_turn(&before, game.scenario());
        played.count_mishaps(TeamId(1 - our_team.0), &before, &events, game.scenario());
        if events.iter().any(is_combat) {
            quiet_in_a_row = 0;
        } else {
            quiet_in_a_row += 1;
            played.quiet += 1;
            played.longest_quiet = played.longest_quiet.max(quiet_in_a_row);
        }
        played.count_collisions(our_team, &before, &events, game.scenario());
    }
    let winner = game.snapshot().outcome().and_then(|outcome| outcome.winner);
    let points = game.snapshot().points(game.scenario());
    Played {
        margin: points[our_team.0] - points[1 - our_team.0],
        record: game.to_bytes().unwrap_or_default(),
        won: winner == Some(our_team),
        lost: winner.is_some_and(|team| team != our_team),
        turns: game.turns_played(),
        ..played
    }
}

impl Commander {
    fn orders(self, game: &Game, team: TeamId, seed: u64) -> Orders {
        let captain = |level| ComputerPlayers::one(team, level, seed);
        match self {
            Self::Captain(level) => captain(level).orders(&game.recent_turns()),
            // The match itself has her orders.
            Self::Open(_) => Orders::default(),
            Self::Bound(level, rule) => {
                captain(level).orders_given(&game.recent_turns(), &rule.orders(game, team))
            }
            Self::Script(script) => script.orders(game, team, seed),
        }
    }
}

impl Played {
    /// Counts a turn that began in `before`, if the battle was as good as decided by then.
    fn count_late_turn(&mut self, before: &Snapshot, scenario: &Scenario) {
        let worth = before.worth(scenario);
        let is_decided = worth[0].min(worth[1]) < worth[0].max(worth[1]) / 4.0;
        if scenario.goal.is_none() && (is_decided || self.turns_when_decided > 0) {
            self.turns_when_decided += 1;
        }
    }

    fn count_mishaps(
        &mut self,
        enemy: TeamId,
        before: &Snapshot,
        events: &[Event],
        scenario: &Scenario,
    ) {
        let is_hers = |thing| before.team_of(thing, scenario) == Some(enemy);
        // Two things that harm each other, or do so again and again, make one mishap.
        let mut pairs = BTreeSet::new();
        for (victim, _, by) in events.iter().flat_map(|event| event.what.harms()) {
            if is_hers(victim) && (is_hers(by) || by.is_shore()) {
                pairs.insert([victim.min(by), victim.max(by)]);
            }
        }
        self.enemy_mishaps += pairs.len();
    }

    /// Counts one turn, which began in `before`, for each of the team's ships.
    fn count_collisions(
        &mut self,
        team: TeamId,
        before: &Snapshot,
        events: &[Event],
        scenario: &Scenario,
    ) {
        let is_friend = |&other: &Thing| {
            before.is_fighting(other) && before.team_of(other, scenario) == Some(team)
        };
        for id in before.fleet(team, scenario).filter(|&id| before.ship(id).is_fighting()) {
            let mut struck = Vec::new();
            for event in events {
                if let EventKind::Collision { between: [ship, other], .. } = event.what
                    && ship == id.into()
                {
                    struck.push(other);
                }
            }
            self.ship_turns += 1;
            self.aground += usize::from(struck.iter().any(|other| other.is_shore()));
            self.fouled += usize::from(struck.iter().any(is_friend));
        }
    }
}

fn is_combat(event: &Event) -> bool {
    matches!(
        event.what,
        EventKind::Fire { .. }
            | EventKind::Lobbed { .. }
            | EventKind::Hit { .. }
            | EventKind::Boarding { .. }
    )
}

/// The cost of a ship of a shipped class.
pub fn cost(class: &str) -> u8 {
    let game = Game::generated(0, Waters::ALL[0]).expect("a generated map");
    let class = game.scenario().ship_classes().find(|other| other.name == class);
    class.expect("a shipped class").cost as u8
}

fn set_up(map: &str, by_team: [&Entrant; 2]) -> Game {
    let game = open(map).expect("a shipped map or a seed");
    if let Fleet::Reinforced(odds) = by_team[1].fleet {
        return odds.apply(game.scenario()).expect("a sound map").map_or(game, Game::new);
    }
    let count_of_each_class = |entrant: &Entrant| {
        let Fleet::Chosen(ships) = &entrant.fleet else { return Vec::new() };
        let count =
            |name: &str| ships.iter().find(|(class, _)| *class == name).map(|&(_, count)| count);
        game.scenario().ship_classes().map(|class| count(&class.name).unwrap_or(0)).collect()
    };
    let setup = Setup { fleets: by_team.map(count_of_each_class), ..Setup::default() };
    game.set_up(&setup).expect("room for the fleets").unwrap_or(game)
}

fn open(map: &str) -> Option<Game> {
    if let Some(shipped) = Shelf::all_maps().find(|&(name, _)| name == map) {
        return record::open_shipped(shipped).ok();
    }
    let seed: u64 = map.parse().ok()?;
    Game::generated(seed, Waters::ALL[seed as usize % 3]).ok()
}

/// The name of an order, unless it is one that every ship starts with.
fn order_name(order: &Order) -> Option<&'static str> {
    Some(match order {
        Order::Load(Load::Chain) => "chain",
        Order::Load(Load::Grape) => "grape",
        Order::Sail(Sail::Battle) => "battle sail",
        Order::Sail(Sail::Full) => "full sail",
        Order::Target(Some(_))
        | Order::Anchor(true)
        | Order::Grapple(Some(_))
        | Order::Mortar(_) => order.key(),
        _ => return None,
    })
}

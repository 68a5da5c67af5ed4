//! Matches between captains and scripts, and what is counted in them.

pub use super::always::Always;
pub use super::scripts::Script;
use crate::ai::{ComputerPlayers, Level};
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
    Captain(Level),
    Script(Script),
    /// A captain who is held to a rule, and chooses all else.
    Bound(Level, Always),
}

/// One side of a match.
#[derive(Clone, Copy)]
pub struct Entrant {
    pub commander: Commander,
    /// A class and a number of its ships, which take the place of the map's own.
    pub fleet: Option<(&'static str, u8)>,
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
    pub orders_used: BTreeSet<&'static str>,
    pub thinking: Duration,
    pub record: Vec<u8>,
}

/// `map` is a shipped map's name, or else a seed for the generator. With `swapped`, the first
/// entrant has the second team.
pub fn play(map: &str, entrants: [Entrant; 2], swapped: bool, seed: u64) -> Played {
    let our_team = TeamId(swapped.into());
    let by_team = if swapped { [entrants[1], entrants[0]] } else { entrants };
    let mut game = set_up(map, by_team);
    let mut played = Played::default();
    let mut quiet_in_a_row = 0;
    while !game.is_over() {
        let mut orders = Orders::default();
        for (team, entrant) in [TeamId(0), TeamId(1)].into_iter().zip(by_team) {
            let start = Instant::now();
            let own = entrant.commander.orders(&game, team, seed);
            if team == our_team {
                played.thinking += start.elapsed();
                played.orders_used.extend(own.flattened().filter_map(|(_, order)| name(order)));
            }
            orders.merge(own);
        }
        let before = game.snapshot().clone();
        let events = game.advance(orders).events;
        if events.iter().any(is_fighting) {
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
            Self::Bound(level, rule) => {
                captain(level).orders_given(&game.recent_turns(), &rule.orders(game, team))
            }
            Self::Script(script) => script.orders(game, team, seed),
        }
    }
}

impl Played {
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

fn is_fighting(event: &Event) -> bool {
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

fn set_up(map: &str, by_team: [Entrant; 2]) -> Game {
    let game = open(map).expect("a shipped map or a seed");
    let count_of_each_class = |entrant: Entrant| {
        let Some((class, count)) = entrant.fleet else { return Default::default() };
        let classes = game.scenario().ship_classes();
        classes.map(|other| if other.name == class { count } else { 0 }).collect()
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
fn name(order: &Order) -> Option<&'static str> {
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

//! Matches between captains and scripts, and what is counted in them.

pub use super::doctrine::Always;
pub use super::scripts::Script;
use crate::ai::{ComputerPlayers, Level};
use crate::fleets::Setup;
use crate::game::Game;
use crate::generate::Waters;
use crate::import::Shelf;
use crate::record;
use crate::rules::{Load, Sail};
use crate::scenario::{TeamId, Thing};
use crate::sim::{EventKind, Order, Orders};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Captain(Level),
    Script(Script),
    /// A captain who is held to a rule, and chooses all else.
    Bound(Level, Always),
}

/// A player, and so many ships of one class in place of the map's own.
pub type Entrant = (Player, Option<(&'static str, u8)>);

/// Ships and orders are those of the first entrant.
#[derive(Default)]
pub struct Played {
    pub won: bool,
    pub lost: bool,
    /// The share of her fleet's worth that is left, less the enemy's.
    pub margin: f32,
    pub turns: usize,
    /// Turns with no fire, hit or boarding, and the most of those in a row.
    pub quiet: usize,
    pub longest_quiet: usize,
    pub ship_turns: usize,
    /// Ship-turns with a grounding, and with a collision between friends.
    pub aground: usize,
    pub fouled: usize,
    pub orders_used: BTreeSet<&'static str>,
    pub thinking: Duration,
    pub record: Vec<u8>,
}

/// `map` is a shipped map's name, or else a seed for the generator. With `swapped`, the first
/// entrant has the second team.
pub fn play(map: &str, entrants: [Entrant; 2], swapped: bool, seed: u64) -> Played {
    let (first, sides) =
        (TeamId(swapped.into()), [0, 1].map(|team| entrants[team ^ usize::from(swapped)]));
    let (mut game, mut played, mut quiet) = (set_up(map, sides), Played::default(), 0);
    while !game.is_over() {
        let mut orders = Orders::default();
        for (team, (player, _)) in [TeamId(0), TeamId(1)].into_iter().zip(sides) {
            let start = Instant::now();
            let own = match player {
                Player::Captain(level) => {
                    ComputerPlayers::one(team, level, seed).orders(&game.recent_turns())
                }
                Player::Bound(level, rule) => ComputerPlayers::one(team, level, seed)
                    .orders_round(&game.recent_turns(), &rule.orders(&game, team)),
                Player::Script(script) => script.orders(&game, team, seed),
            };
            if team == first {
                played.thinking += start.elapsed();
                played.orders_used.extend(own.each().filter_map(|(_, order)| name(order)));
            }
            orders.merge(own);
        }
        let (before, events) = (game.snapshot().clone(), game.advance(orders).events);
        let is_lively = |what| {
            matches!(
                what,
                EventKind::Fire { .. }
                    | EventKind::Lobbed { .. }
                    | EventKind::Hit { .. }
                    | EventKind::Boarding { .. }
            )
        };
        quiet = if events.iter().any(|event| is_lively(event.what)) { 0 } else { quiet + 1 };
        played.quiet += usize::from(quiet > 0);
        played.longest_quiet = played.longest_quiet.max(quiet);
        for id in before.fleet(first, game.scenario()).filter(|&id| before.ship(id).is_fighting()) {
            let met = events.iter().filter_map(|event| match event.what {
                EventKind::Collision { between: [ship, other], .. } if ship == id.into() => {
                    Some(other)
                }
                _ => None,
            });
            played.ship_turns += 1;
            played.aground += usize::from(met.clone().any(Thing::is_shore));
            played.fouled += usize::from(met.clone().any(|other| {
                before.is_fighting(other) && before.team_of(other, game.scenario()) == Some(first)
            }));
        }
    }
    let winner = game.snapshot().outcome().and_then(|outcome| outcome.winner);
    let points = game.snapshot().points(game.scenario());
    Played {
        margin: points[first.0] - points[1 - first.0],
        record: game.to_bytes().unwrap_or_default(),
        won: winner == Some(first),
        lost: winner.is_some_and(|team| team != first),
        turns: game.turns_played(),
        ..played
    }
}

/// Of a shipped class.
pub fn cost(class: &str) -> u8 {
    let game = Game::generated(0, Waters::ALL[0]).expect("a generated map");
    let class = game.scenario().ship_classes().find(|other| other.name == class);
    class.expect("a shipped class").cost as u8
}

fn set_up(map: &str, sides: [Entrant; 2]) -> Game {
    let game = match (Shelf::all_maps().find(|&(name, _)| name == map), map.parse::<u64>()) {
        (Some(shipped), _) => record::open_shipped(shipped).ok(),
        (None, seed) => {
            seed.ok().and_then(|seed| Game::generated(seed, Waters::ALL[seed as usize % 3]).ok())
        }
    };
    let game = game.expect("a shipped map or a seed");
    let fleet = |(class, count)| {
        game.scenario()
            .ship_classes()
            .map(|other| if other.name == class { count } else { 0 })
            .collect()
    };
    let setup = Setup {
        fleets: sides.map(|(_, ships)| ships.map(fleet).unwrap_or_default()),
        ..Setup::default()
    };
    game.set_up(&setup).expect("room for the fleets").unwrap_or(game)
}

/// An order that differs from a ship's first, by name.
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

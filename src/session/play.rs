//! A match as it is played in the window: whose orders are awaited, the live turn, and saving.

use crate::ai::{ComputerPlayers, Level};
use crate::game::{Game, LiveTurn};
use crate::predict::Job;
use crate::record::Saves;
use crate::scenario::TeamId;
use crate::sim::{Orders, TurnLog};

pub struct Session {
    game: Game,
    /// Written after every turn.
    pub saves: Saves,
    phase: Phase,
}

enum Phase {
    Planning {
        /// The players who have yet to finish, the present one first.
        waiting: Vec<TeamId>,
        given: Orders,
        /// The captains plan while the players do.
        thinking: Job<Orders>,
        /// In a duel, until the other player's orders have come.
        awaits_other: bool,
    },
    Playing(Box<LiveTurn>),
    Over,
}

impl Session {
    /// Players command every fleet that the computer does not.
    pub fn new(mut game: Game, computer: ComputerPlayers, saves: Saves) -> Self {
        game.computer = Some(computer);
        Self { phase: Phase::next_in(&game), game, saves }
    }

    /// The same people and captains on another map. If this match has begun, its files are left to it.
    pub fn restarted_on(&mut self, game: Game) -> Self {
        let fleets = game.scenario().fleets().count();
        let mut computer = self.game.computer.clone().unwrap_or_default();
        computer.captains.retain(|(team, _)| team.0 < fleets);
        computer.steady.retain(|team| team.0 < fleets);
        let newcomers = game.scenario().fleets().skip(self.game.scenario().fleets().count());
        computer.captains.extend(newcomers.map(|team| (team, Level::Normal)));
        if self.game.mission().is_some() {
            computer = ComputerPlayers::usual(game.scenario());
        }
        let saves = if self.game.turns_played() == 0 {
            std::mem::take(&mut self.saves)
        } else {
            Saves::fresh()
        };
        Self::new(game, computer, saves)
    }

    /// The same match from its start. The captains think afresh, except in a mission.
    pub fn rematch(&self) -> Self {
        let mut computer = self.game.computer.clone().unwrap_or_default();
        computer.seed = computer.seed.wrapping_add(self.game.mission().is_none().into());
        Self::new(self.game.restarted(), computer, Saves::fresh())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether nobody else's time or trust is at stake.
    pub fn is_solo(&self) -> bool {
        !self.is_hot_seat() && self.game.duel.is_none()
    }

    pub fn is_hot_seat(&self) -> bool {
        self.game.players().count() > 1
    }

    /// The team whose side of things is to be shown for planning. It may have no player to give it
    /// orders, if only the computer is left.
    pub fn planner(&self) -> Option<TeamId> {
        let Phase::Planning { waiting, .. } = &self.phase else { return None };
        waiting.first().copied()
    }

    /// Whether the present planner's orders are the last that the turn waits for.
    pub fn is_last_planner(&self) -> bool {
        matches!(&self.phase, Phase::Planning { waiting, .. } if waiting.len() <= 1)
    }

    pub fn live(&self) -> Option<&LiveTurn> {
        if let Phase::Playing(live) = &self.phase { Some(live) } else { None }
    }

    /// Whether every player here has given orders, and the turn waits for someone else's.
    pub fn is_waiting(&self) -> bool {
        matches!(&self.phase, Phase::Planning { waiting, .. } if waiting.is_empty())
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    /// Fixes the present planner's orders.
    pub fn commit(&mut self, orders: &Orders) {
        if let Some(team) = self.planner()
            && let Phase::Planning { waiting, given, .. } = &mut self.phase
        {
            given.merge(orders.only(team, self.game.scenario()));
            waiting.remove(0);
        }
    }

    /// In a duel, takes both players' orders for the turn that is awaited.
    pub fn admit(&mut self, orders: &Orders) {
        if let Phase::Planning { given, awaits_other, .. } = &mut self.phase {
            (*given, *awaits_other) = (orders.clone(), false);
        }
    }

    /// Lets time pass, and gives the turn that it finished, if any. A turn begins once every order
    /// is in; until then the sea stands still.
    pub fn elapse(&mut self, seconds: f32) -> Option<TurnLog> {
        let mut finished = None;
        self.phase = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Planning { waiting, mut given, thinking, awaits_other: false }
                if waiting.is_empty() && thinking.is_done() =>
            {
                given.merge(thinking.result());
                Phase::Playing(Box::new(LiveTurn::begin(&self.game, given)))
            }
            Phase::Playing(mut live) => {
                live.elapse(seconds);
                if live.is_over() {
                    finished = Some(live.finish(&mut self.game));
                    self.save();
                    Phase::next_in(&self.game)
                } else {
                    Phase::Playing(live)
                }
            }
            unchanged => unchanged,
        };
        finished
    }

    /// The match goes on even if this fails. The screen shows the trouble.
    fn save(&mut self) {
        let _ = self.saves.save(&self.game);
    }

    /// Between two people, a turn that has been played stands.
    pub fn can_undo(&self) -> bool {
        self.game.turns_played() > 0
            && self.is_solo()
            && (self.planner().is_some() || self.is_over())
    }

    /// Takes back the last turn, and gives the orders that it was played with.
    pub fn undo(&mut self) -> Option<Orders> {
        let orders = self.can_undo().then(|| self.game.undo())??;
        self.save();
        self.phase = Phase::next_in(&self.game);
        Some(orders)
    }
}

impl Phase {
    fn next_in(game: &Game) -> Self {
        let snapshot = game.snapshot();
        if snapshot.outcome().is_some() {
            return Self::Over;
        }
        let afloat =
            |&team: &TeamId| game.scenario().fleet(team).any(|id| snapshot.ship(id).is_fighting());
        let mut waiting: Vec<_> = game.players().filter(afloat).collect();
        if waiting.is_empty() {
            waiting.push(game.players().next().unwrap_or(TeamId(0)));
        }
        let thinking = game.computer.clone().unwrap_or_default().think(&game.stage, snapshot);
        Self::Planning {
            waiting,
            given: Orders::default(),
            thinking,
            awaits_other: game.duel.is_some(),
        }
    }
}

//! The ways in which a session begins.

use super::lesson::Lesson;
use super::matchup::{Matchup, may_be_set_up};
use super::network::Network;
use super::state::{Contest, LastTurn, Phase, Session};
use super::watch::MapWatch;
use crate::ai::ComputerPlayers;
use crate::duel::{Duel, MapReference, random};
use crate::fleets::{Budget, Setup};
use crate::game::{Carrier, Game, Seating};
use crate::import::{ImportOptions, Shipped};
use crate::link::Link;
use crate::map::Mission;
use crate::planning::{Planner, Tools};
use crate::record::{self, Saver, Saves, Slot};
use crate::scenario::TeamId;
use crate::sim::Orders;
use crate::text::{Result, Warnings};
use std::path::Path;

impl Session {
    /// The game says who controls each team. It must not be a duel.
    pub fn new(game: Game, saves: Saves) -> Self {
        Self::begin(Contest::Local(Box::new(game)), saves)
    }

    /// People at this screen command every fleet that the computer does not. It says whose orders are open.
    pub fn against(computer: ComputerPlayers, game: Game, saves: Saves) -> Self {
        Self::new(Game { computer: Some(computer), ..game }, saves)
    }

    pub fn mission(map: Shipped) -> Result<Self> {
        let game = record::open_shipped(map)?;
        Ok(Self::solo(game, Saves::fresh()))
    }

    /// One person plays the map's usual opponent, whose orders are open.
    pub fn solo(game: Game, saves: Saves) -> Self {
        Self::against(game.usual_computer().opened(), game, saves)
    }

    /// People take these seats at a map that has a briefing. The computer's orders are open.
    pub fn seated(seating: Seating, game: Game, saves: Saves) -> Self {
        let computer = seating.suited_to(game.scenario()).computer(game.scenario());
        Self::against(computer.opened(), game, saves)
    }

    /// Begins a battle as it was chosen, with fleets that must keep to the budget. A record goes on as it
    /// was played. A map that was read from a file with some `options` is watched.
    pub fn skirmish(
        game: Game,
        matchup: &Matchup,
        budget: Budget,
        options: Option<ImportOptions>,
        saves: Saves,
    ) -> Result<Self> {
        if !may_be_set_up(&game) {
            let is_record = game.turns_played() > 0 || game.computer.is_some();
            if is_record {
                return Self::resume_in(game, saves);
            }
            return Ok(Self::solo(game, saves).watching(options));
        }
        budget.check(&matchup.setup, game.scenario())?;
        let battle = matchup.prepare(&game)?.game;
        let computer = matchup.computer(battle.scenario(), fresh_seed());
        let mut session = Self::against(computer, battle, saves).watching(options);
        if let Some(watch) = &mut session.watch {
            watch.as_opened = Some(game);
            watch.matchup = Some(matchup.clone());
        }
        Ok(session)
    }

    /// Begins a duel as its inviter, with the wind and the fleets that she has chosen within the budget.
    pub fn invite(
        game: Game,
        reference: MapReference,
        setup: &Setup,
        budget: Budget,
        carrier: Carrier,
    ) -> Result<Self> {
        let setup = if may_be_set_up(&game) { setup.clone() } else { Setup::default() };
        budget.check(&setup, game.scenario())?;
        let game = game.set_up(&setup)?.unwrap_or(game);
        let duel = Duel::invite(game, reference, setup, [random()?, random()?])?;
        Ok(Self::of_duel(duel, carrier, ""))
    }

    /// Plays on with a record, in its own file. It is read afresh, since it may have changed.
    pub fn resume(path: &Path) -> Result<Self> {
        Self::resume_also_in(path, None)
    }

    /// Like [`Self::resume`], and saves the match in another file too.
    pub fn resume_also_in(path: &Path, other: Option<Slot>) -> Result<Self> {
        let saves = Saves::of(Slot::reopen(path)?).and(other);
        let game = record::open_record(record::read_source(path)?, &mut Warnings::default())?;
        Self::resume_in(game, saves)
    }

    /// Plays on with the players that the game was last played by.
    pub fn resume_in(game: Game, saves: Saves) -> Result<Self> {
        if game.duel.is_some() {
            return Ok(Self::begin(Contest::Duel(Box::new(Duel::resume(game)?)), saves));
        }
        Ok(Self::against(game.usual_computer(), game, saves))
    }

    /// Takes a duel that has just begun, and saves it at once.
    pub fn of_duel(mut duel: Duel, carrier: Carrier, address: &str) -> Self {
        duel.state_mut().carrier = carrier;
        duel.state_mut().address = address.to_owned();
        let mut session = Self::begin(Contest::Duel(Box::new(duel)), Saves::fresh());
        session.save();
        session
    }

    /// Begins the battle of a link, in a save of its own. `game` is the link's map.
    pub fn linked(link: &Link, game: Game, carrier: Carrier) -> Result<Self> {
        match link {
            Link::Invitation(linked) => {
                let duel = Duel::join(game, linked.invitation.clone(), random()?)?;
                Ok(Self::of_duel(duel, carrier, ""))
            }
            Link::Place(_, opposition) => {
                let matchup = Matchup { setup: Setup::default(), opposition: *opposition };
                Self::skirmish(game, &matchup, Budget::default(), None, Saves::fresh())
            }
            _ => Ok(Self::solo(game, Saves::fresh())),
        }
    }

    /// Has the battle take up its map whenever that is saved, if it was read from a file with some `options`.
    pub fn watching(mut self, options: Option<ImportOptions>) -> Self {
        self.watch = options.and_then(|options| MapWatch::new(options, self.contest.game()));
        self
    }

    /// Gives a map that was read from a file, once, and with none of a skirmish's choices.
    pub fn take_opened_map(&mut self) -> Option<Game> {
        self.watch.as_mut()?.as_opened.take()
    }

    pub fn tried_from_the_editor(self) -> Self {
        Self { is_from_the_editor: true, ..self }
    }

    /// Whether the map comes from the editor, or from a file that its maker may be working on.
    pub fn is_for_a_maker(&self) -> bool {
        self.is_from_the_editor || self.watch.is_some()
    }

    fn begin(contest: Contest, saves: Saves) -> Self {
        let game = contest.game();
        let team = game.players().next().unwrap_or(TeamId(0));
        let played = game.turns_played();
        let last_turn = played.checked_sub(1).map(|index| LastTurn {
            start: contest.seen_after(index, team),
            log: game.replay(index),
            seconds_since: f32::INFINITY,
        });
        let mut session = Self {
            phase: Phase::Over,
            fixing: None,
            planner: Planner::new(game, team, &Orders::default()),
            tools: Tools::default(),
            seen: contest.seen_after(played, team),
            last_turn,
            lesson: Lesson::of(game),
            saver: Saver::new(saves),
            was_sealed: false,
            network: Network::Closed,
            watch: None,
            voyage: None,
            tried_for: None,
            playing_on: 0,
            early: Vec::new(),
            is_from_the_editor: false,
            hinting: Default::default(),
            may_earn_stars: false,
            events: Vec::new(),
            contest,
        };
        let game = session.contest.game();
        session.tools.ring_is_off = game.mission().is_some_and(Mission::is_plain_lesson);
        if game.lacks_open_orders() {
            match game.start_fixing_open_orders().result_if_prompt() {
                Ok(open) => session.open_with(open),
                Err(job) => session.phase = Phase::Opening(job),
            }
        } else {
            session.open();
        }
        session.advance_lesson();
        session
    }
}

/// A seed for one new battle or map.
pub fn fresh_seed() -> u64 {
    getrandom::u32().unwrap_or_default().into()
}

//! Which parts of a forecast depend on orders that are sealed from the team that looks at it.

use super::broadside::Broadside;
use super::certainty::Certainty;
use super::forecast::{Forecast, Loss};
use crate::scenario::{Scenario, ShipId, TeamId, Thing};
use crate::sim::{Event, EventKind, Snapshot, Tick, Tracks};

/// While any enemy's orders are sealed, few things are sure: where an undisturbed ship sails in the
/// first turn, what she runs into there, and what shot that is already in the air does to her.
#[derive(Clone, Copy)]
pub struct Doubts<'a> {
    start: &'a Snapshot,
    scenario: &'a Scenario,
    /// There is no team if nothing is sealed from it.
    team: Option<TeamId>,
}

impl<'a> Doubts<'a> {
    /// An onlooker, who has no team, is shown no guesses.
    pub fn new(start: &'a Snapshot, scenario: &'a Scenario, team: Option<TeamId>) -> Self {
        Self { start, scenario, team: team.filter(|&team| !start.is_foreseen_by(team, scenario)) }
    }

    /// The certainty of the forecast as a whole.
    pub fn overall(self) -> Certainty {
        Certainty::sure_if(self.team.is_none())
    }

    /// Whether this is a ship that may yet be given orders which the team cannot see.
    pub fn is_sealed(self, thing: Thing) -> bool {
        let (Some(team), Thing::Ship(id)) = (self.team, thing) else { return false };
        !self.start.is_lost(thing) && self.start.is_sealed_from(id, team, self.scenario)
    }

    /// The tick of the first turn from which a thing's path is a guess. That is at once if she is a
    /// sealed ship, is grappled to one, or may be moved by the effect of one. Otherwise it is when
    /// she first meets one.
    pub fn path_guessed_from(self, thing: Thing, first_turn: &Tracks) -> Option<Tick> {
        if !self.overall().is_guess() {
            return None;
        }
        if self.is_sealed(thing) {
            return Some(Tick(0));
        }
        let id = thing.ship()?;
        let mut bound = self.scenario.ship_ids().filter(|&other| self.start.are_bound(id, other));
        if bound.any(|other| self.is_sealed(other.into())) {
            return Some(Tick(0));
        }
        if self.scenario.ship_ids().any(|other| self.may_move(other, id)) {
            return Some(Tick(0));
        }
        let meets_sealed_ship = |between: [Thing; 2]| {
            between.contains(&thing) && between.into_iter().any(|other| self.is_sealed(other))
        };
        let mut contacts = first_turn.contacts.iter();
        contacts.find(|(_, contact)| meets_sealed_ship(contact.between)).map(|&(tick, _)| tick)
    }

    pub fn of_event(self, event: &Event, forecast: &Forecast) -> Certainty {
        if self.team.is_none() {
            return Certainty::Sure;
        }
        let is_placed = |thing: Thing| self.is_place_sure(thing, event.tick, forecast);
        Certainty::sure_if(match event.what {
            EventKind::Hit { shot, target, .. } => {
                self.start.shots.iter().any(|flying| flying.id == shot) && is_placed(target)
            }
            EventKind::Blast { source: Thing::Ship(by), target, .. } => {
                self.start.shells.iter().any(|shell| shell.by == by) && is_placed(target)
            }
            EventKind::Collision { between, .. } => between.into_iter().all(is_placed),
            EventKind::Fouled { between, .. } => between.into_iter().all(|id| is_placed(id.into())),
            EventKind::Wrecked { thing, .. } => !self.of_harm_to(thing, forecast).is_guess(),
            _ => false,
        })
    }

    pub fn of_broadside(self, broadside: &Broadside, forecast: &Forecast) -> Certainty {
        if self.team.is_none() {
            return Certainty::Sure;
        }
        let (None, Some(lands)) = (broadside.fired, broadside.lands) else {
            return Certainty::Guess;
        };
        Certainty::sure_if(match broadside.target {
            Some(target) => self.is_place_sure(target, lands, forecast),
            // An enemy may yet steer into a shot of ours that would miss her.
            None => self.is_sealed(broadside.by),
        })
    }

    /// What something will lose, and whether all of that is sure.
    pub fn loss(self, thing: Thing, forecast: &Forecast) -> Loss {
        let loss = forecast.loss(thing);
        let certainty = if loss.captured || loss.surrenders {
            self.overall()
        } else {
            self.of_harm_to(thing, forecast)
        };
        Loss { certainty, ..loss }
    }

    fn of_harm_to(self, thing: Thing, forecast: &Forecast) -> Certainty {
        let harms_it = |event: &&Event| {
            event.what.harms().any(|(victim, ..)| victim == thing)
                || event.what.tolls().any(|toll| toll.of == thing)
        };
        let mut harms = forecast.events.iter().filter(harms_it);
        Certainty::sure_if(!harms.any(|event| self.of_event(event, forecast).is_guess()))
    }

    /// Whether a sealed ship's orders may decide if an effect moves another ship in the first turn.
    /// She may shove, spin or tow her, or draw a broadside from her that recoils.
    fn may_move(self, sealed: ShipId, id: ShipId) -> bool {
        /// Two ships close by no more than about so many metres in a turn.
        const CLOSING: f32 = 120.0;
        if !self.is_sealed(sealed.into()) {
            return false;
        }
        let [theirs, ours] = [sealed, id].map(|ship| &self.scenario.ship(ship).class);
        let [from, to] = [sealed, id].map(|ship| self.start.ship(ship).motion.position);
        let distance = from.distance(to) - CLOSING;
        (theirs.effects.moves_from_afar() && distance < theirs.range.max(theirs.effects.harpoon))
            || (ours.effects.recoil > 0.0 && distance < ours.range)
    }

    /// By the second turn, unforeseen shot may have slowed or wrecked any ship.
    fn is_place_sure(self, thing: Thing, tick: Tick, forecast: &Forecast) -> bool {
        let guessed_from = self.path_guessed_from(thing, &forecast.first().tracks);
        tick <= Tick::LAST && guessed_from.is_none_or(|from| tick < from)
    }
}

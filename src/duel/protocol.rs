//! The protocol. The inviter commits to orders, the guest answers with hers, and the inviter reveals.
//!
//! What a player has to say follows from her record alone. So a lost message can be made again,
//! and a match goes on from its record at any step.
//!
//! The inviter plays each turn before the guest does, and both may upgrade in between. So the guest
//! takes her first turn under a new simulation as it comes out, and the inviter, on hearing of another
//! state than her own, plays that turn again from the same orders.

use super::crypto::digest;
use super::error::DuelError;
use super::invitation::{Invitation, MapReference};
use super::message::{Commitment, GUEST, INVITER, Message, SaltedOrders, Statement};
use super::packet::Packet;
use super::transport::{Offer, PlayerStatus, Transport};
use super::wire_orders::WireOrders;
use crate::fleets::Setup;
use crate::game::{Carrier, DuelState, Game, UncutPlan};
use crate::scenario::TeamId;
use crate::sim::{self, Orders, OrdersEntry};
use crate::text::Result;

/// A message needs at most this many bytes besides its orders.
const MESSAGE_OVERHEAD: usize = 64;

#[derive(Clone)]
pub struct Duel {
    /// The game always has its `duel`.
    game: Game,
    invitation: Invitation,
}

impl Duel {
    /// `game` has had `setup` applied. `secret` and `private` must be random.
    pub fn invite(
        game: Game,
        reference: MapReference,
        setup: Setup,
        [secret, private]: [[u8; 16]; 2],
    ) -> Result<Self, DuelError> {
        let invitation = Invitation::new(&game, reference, setup, secret);
        Self::begin(game, invitation, INVITER, private)
    }

    /// `private` must be random.
    pub fn join(game: Game, invitation: Invitation, private: [u8; 16]) -> Result<Self, DuelError> {
        Self::begin(invitation.game_on(game)?.restarted(), invitation, GUEST, private)
    }

    pub fn resume(game: Game) -> Result<Self, DuelError> {
        let state = game.duel.as_ref().ok_or(DuelError::NotADuel)?;
        let invitation = Invitation::read(&state.invitation.parse()?)?;
        Ok(Self { game, invitation })
    }

    /// The game must be saved before anything that this duel says is sent.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn state(&self) -> &DuelState {
        self.game.duel.as_ref().expect("a duel's game has its state")
    }

    pub fn state_mut(&mut self) -> &mut DuelState {
        self.game.duel.as_mut().expect("a duel's game has its state")
    }

    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    pub fn is_inviter(&self) -> bool {
        self.state().team == INVITER
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// This player's orders for the next turn as she gave them, once they are fixed.
    pub fn planned(&self) -> Option<Orders> {
        self.state().planned(self.game.scenario())
    }

    /// This player's orders for the next turn as they are sent and played, once they are fixed.
    pub fn fixed(&self) -> Option<Orders> {
        self.state().fixed.as_ref()?.resolve(self.game.scenario()).ok()
    }

    /// Fixes this player's part of these orders for the next turn. The same orders may be fixed again.
    pub fn fix(&mut self, orders: &Orders) -> Result<(), DuelError> {
        if self.is_over() {
            return Err(DuelError::Over);
        }
        let turn = self.played() + 1;
        let packed = self.pack(turn, orders);
        if let Some(planned) = self.planned() {
            let is_same = self.pack(turn, &planned) == packed;
            return if is_same { Ok(()) } else { Err(DuelError::AlreadyFixed(turn)) };
        }
        let team = self.state().team;
        let scenario = self.game.scenario();
        let planned = packed.resolve(team, self.game.snapshot(), scenario)?;
        let (cut, later_stops) = self.game.planning_view(team).cut(&planned, scenario);
        if self.pack(turn, &cut).to_bytes().len() > Packet::LONGEST - MESSAGE_OVERHEAD {
            return Err(DuelError::TooLong);
        }
        let fixed = OrdersEntry::of(&cut, scenario);
        let plan = UncutPlan { orders: OrdersEntry::of(&planned, scenario), later_stops };
        self.state_mut().fixed = Some(fixed);
        self.state_mut().plan = Some(plan);
        Ok(())
    }

    /// Gives the match up. It may be given up again, to repeat the message.
    pub fn resign(&mut self) -> Result<(), DuelError> {
        if self.is_over() && !self.has_resigned() {
            return Err(DuelError::Over);
        }
        self.game.resigned = Some(self.state().team);
        Ok(())
    }

    fn has_resigned(&self) -> bool {
        self.game.resigned == Some(self.state().team)
    }

    /// What this player has to say now, if anything. It is the same until the duel changes.
    pub fn outgoing(&self) -> Option<Packet> {
        let statement = if self.game.resigned.is_some() {
            self.resignation()?
        } else if self.is_inviter() {
            self.inviters_statement()?
        } else {
            self.guests_statement()?
        };
        let message =
            Message { statement, played: self.played() as u32, state: self.fingerprint() };
        Some(message.seal(&self.invitation.secret))
    }

    /// This player's resignation. If it is the other who has resigned, there is nothing to say.
    fn resignation(&self) -> Option<Statement> {
        if !self.has_resigned() {
            None
        } else if self.is_inviter() {
            Some(Statement::InviterResigns(self.last_reveal()))
        } else {
            Some(Statement::GuestResigns)
        }
    }

    fn inviters_statement(&self) -> Option<Statement> {
        match (self.last_reveal(), self.next_commitment()) {
            (None, None) => None,
            (None, Some(commitment)) => Some(Statement::Commit(commitment)),
            (Some(reveal), None) => Some(Statement::Reveal(reveal)),
            (Some(reveal), Some(commitment)) => {
                Some(Statement::RevealAndCommit(reveal, commitment))
            }
        }
    }

    /// The guest says nothing of her orders until the inviter is bound by a commitment.
    fn guests_statement(&self) -> Option<Statement> {
        if self.state().commitment.is_some() {
            let orders = self.fixed()?;
            Some(Statement::Answer(self.pack(self.played() + 1, &orders)))
        } else if self.has_just_upgraded() {
            Some(Statement::Played)
        } else {
            None
        }
    }

    /// The inviter's orders for the last turn, if a turn has been played.
    fn last_reveal(&self) -> Option<SaltedOrders> {
        let turn = self.played();
        let orders = &self.game.turns[turn.checked_sub(1)?].orders;
        Some(self.salted(turn, orders))
    }

    /// The inviter's commitment for the next turn, once her orders are fixed.
    fn next_commitment(&self) -> Option<Commitment> {
        let turn = self.played() + 1;
        Some(self.salted(turn, &self.fixed()?).commitment(turn))
    }

    pub fn offer(&self) -> Offer {
        let status = PlayerStatus {
            played: self.played(),
            is_over: self.is_over(),
            is_newcomer: self.played() == 0 && self.state().commitment.is_none(),
            seat: digest("seat", &[&self.state().private]),
        };
        Offer { status, packet: self.outgoing() }
    }

    /// Whether the other player has said that she has the last turn, or the resignation.
    pub fn is_confirmed_by(&self, transport: &dyn Transport) -> bool {
        let Some(other) = transport.other() else { return false };
        if self.game.resigned.is_some() { other.is_over } else { other.played >= self.played() }
    }

    /// Takes the next packet that has come, if there is one, and says whether anything has changed.
    pub fn receive_from(&mut self, transport: &mut dyn Transport) -> Result<bool> {
        let mut has_changed = false;
        while !has_changed && let Some(packet) = transport.receive() {
            match self.receive(&packet?) {
                Ok(()) => has_changed = true,
                Err(error) => transport.refused(error)?,
            }
        }
        if self.is_inviter()
            && self.state().guest.is_none()
            && let Some(guest) = transport.other()
        {
            self.state_mut().guest = Some(guest.seat);
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Takes the other player's message, and plays the turn that it completes, if any.
    pub fn receive(&mut self, packet: &Packet) -> Result<(), DuelError> {
        let message = Message::open(packet, &self.invitation.secret)?;
        if message.sender() == self.state().team {
            return Err(DuelError::Reflected);
        }
        if message.is_resignation() {
            return self.receive_resignation(&message);
        }
        if self.game.resigned.is_some() {
            return Err(DuelError::Over);
        }
        if (message.played as usize) < self.played() {
            return Err(DuelError::Repeated);
        }
        // A message is tried on a copy, so that a refusal changes nothing.
        let mut next = self.clone();
        if self.is_inviter() {
            next.hear_guest(&message)?;
        } else {
            next.hear_inviter(&message)?;
        }
        *self = next;
        Ok(())
    }

    fn receive_resignation(&mut self, message: &Message) -> Result<(), DuelError> {
        // If both resign at once, the inviter's resignation stands in both records.
        let overrules_ours = self.has_resigned() && !self.is_inviter();
        if self.game.resigned.is_some() && !overrules_ours {
            return Err(DuelError::Over);
        }
        // A resignation stands even if the turn that it reveals has been seen already, or cannot be played.
        if message.statement.reveal().is_some() {
            let mut next = self.clone();
            if next.hear_inviter(message).is_ok() {
                *self = next;
            }
        }
        self.game.resigned = Some(message.sender());
        Ok(())
    }

    fn begin(
        game: Game,
        invitation: Invitation,
        team: TeamId,
        private: [u8; 16],
    ) -> Result<Self, DuelError> {
        if game.turns_played() > 0 {
            return Err(DuelError::AlreadyBegun);
        }
        let fleets = game.scenario().fleets().count();
        if fleets != 2 {
            return Err(DuelError::NotTwoFleets(fleets));
        }
        let mut game = game.restarted();
        let state = DuelState {
            team,
            invitation: invitation.packet().to_string(),
            private,
            fixed: None,
            plan: None,
            later_stops: Vec::new(),
            guest: None,
            commitment: None,
            carrier: Carrier::default(),
            address: String::new(),
        };
        game.duel = Some(state);
        Ok(Self { game, invitation })
    }

    /// The guest either answers with her orders, or only says what state she has reached.
    fn hear_guest(&mut self, message: &Message) -> Result<(), DuelError> {
        let has_played_again = self.reconcile(message);
        self.check_state(message)?;
        if let Statement::Answer(orders) = &message.statement {
            return self.play(orders);
        }
        if has_played_again { Ok(()) } else { Err(DuelError::Repeated) }
    }

    /// The inviter reveals her orders for one turn, commits to those for the next, or does both.
    fn hear_inviter(&mut self, message: &Message) -> Result<(), DuelError> {
        let turn = self.played() + 1;
        let mut has_played = false;
        if message.played as usize == turn
            && let Some(reveal) = message.statement.reveal()
        {
            self.play_revealed(reveal)?;
            has_played = true;
        }
        if self.reconcile(message) {
            has_played = true;
        }
        match self.check_state(message) {
            // The inviter will play this turn again, once she hears how it came out here.
            Err(DuelError::Diverged(_)) if self.has_just_upgraded() => {}
            checked => checked?,
        }
        if !self.is_over()
            && let Some(commitment) = message.statement.commitment()
        {
            let Some(earlier) = self.state().commitment else {
                self.state_mut().commitment = Some(commitment);
                return Ok(());
            };
            if commitment != earlier {
                return Err(DuelError::BrokenPromise(turn));
            }
        }
        if has_played { Ok(()) } else { Err(DuelError::Repeated) }
    }

    /// Plays the next turn with the inviter's orders, which must be those that she committed to.
    fn play_revealed(&mut self, reveal: &SaltedOrders) -> Result<(), DuelError> {
        let turn = self.played() + 1;
        let promised = self.state().commitment.ok_or(DuelError::OutOfOrder(turn))?;
        if reveal.commitment(turn) != promised {
            return Err(DuelError::BrokenPromise(turn));
        }
        self.play(&reveal.orders)
    }

    /// Plays the last turn again, if another simulation played it and the sender has another state.
    /// Gives `true` if it did.
    fn reconcile(&mut self, message: &Message) -> bool {
        if !matches!(self.check_state(message), Err(DuelError::Diverged(_))) {
            return false;
        }
        let Some(last) = self.game.turns.pop_if(|turn| turn.simulation != sim::VERSION) else {
            return false;
        };
        self.game.advance(last.orders.clone());
        if self.is_over() {
            self.close_turn();
        }
        true
    }

    /// Whether the other player may yet have something to say that this one needs.
    pub fn awaits_other(&self) -> bool {
        if self.is_over() {
            let last = self.game.turns.last();
            let is_stale = last.is_some_and(|turn| turn.simulation != sim::VERSION);
            return self.is_inviter() && is_stale && self.game.resigned.is_none();
        }
        let awaits_commitment = !self.is_inviter() && self.state().commitment.is_none();
        self.state().fixed.is_some() || awaits_commitment
    }

    /// Whether the last turn is the first that this version of the simulation has played.
    fn has_just_upgraded(&self) -> bool {
        let (last, version_before) = match self.game.turns.as_slice() {
            [] => return false,
            [last] => (last, self.invitation.simulation),
            [.., before, last] => (last, before.simulation),
        };
        last.simulation == sim::VERSION && version_before != sim::VERSION
    }

    /// Checks that a message's sender had played the same turns, to the same state.
    fn check_state(&self, message: &Message) -> Result<(), DuelError> {
        if message.played as usize != self.played() {
            return Err(DuelError::OutOfOrder(self.played() + 1));
        }
        if message.state != self.fingerprint() {
            return Err(DuelError::Diverged(self.played()));
        }
        Ok(())
    }

    fn play(&mut self, theirs: &WireOrders) -> Result<(), DuelError> {
        let mut orders = self.fixed().ok_or(DuelError::OutOfOrder(self.played() + 1))?;
        let their_team = if self.is_inviter() { GUEST } else { INVITER };
        orders.merge(theirs.resolve(their_team, self.game.snapshot(), self.game.scenario())?);
        self.game.advance(orders);
        self.close_turn();
        Ok(())
    }

    fn close_turn(&mut self) {
        let state = self.state_mut();
        state.later_stops = state.plan.take().map(|plan| plan.later_stops).unwrap_or_default();
        state.fixed = None;
        state.commitment = None;
    }

    fn played(&self) -> usize {
        self.game.turns_played()
    }

    /// The hash that each message carries.
    pub fn fingerprint(&self) -> [u8; 4] {
        digest("state", &[self.game.latest().hash.to_string().as_bytes()])
    }

    /// This player's part of the orders for a turn, by who held each ship when it began.
    fn pack(&self, turn: usize, orders: &Orders) -> WireOrders {
        let before = &self.game.after(turn - 1).snapshot;
        WireOrders::of(&orders.only(self.state().team, before, self.game.scenario()))
    }

    fn salted(&self, turn: usize, orders: &Orders) -> SaltedOrders {
        SaltedOrders {
            salt: digest("salt", &[&self.state().private, &(turn as u64).to_le_bytes()]),
            orders: self.pack(turn, orders),
        }
    }
}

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
use super::message::{Commitment, Message, Opening, Word};
use super::packet::Packet;
use super::transport::{Offer, Standing, Transport};
use super::wire_orders::WireOrders;
use crate::fleets::Setup;
use crate::game::{Carrier, DuelState, Game, UncutPlan};
use crate::scenario::TeamId;
use crate::sim::{self, Orders, OrdersEntry};
use crate::text::Result;

const INVITER: TeamId = TeamId(0);
const GUEST: TeamId = TeamId(1);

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

    /// The same, as they are sent and played.
    pub fn fixed(&self) -> Option<Orders> {
        self.state().fixed.as_ref()?.resolve(self.game.scenario()).ok()
    }

    /// Fixes this player's part of these orders for the next turn. The same may be fixed again.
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
        let (team, scenario) = (self.state().team, self.game.scenario());
        let planned = packed.resolve(team, self.game.snapshot(), scenario)?;
        let (cut, later_stops) = self.game.planning_view(team).cut(&planned, scenario);
        if self.pack(turn, &cut).to_bytes().len() > Packet::LONGEST - 64 {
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
        let (played, fixed) = (self.played(), self.fixed());
        let reveal = || Some(self.opening(played, &self.game.turns[played.checked_sub(1)?].orders));
        let word = if self.has_resigned() {
            if self.is_inviter() { Word::InviterResigns(reveal()) } else { Word::GuestResigns }
        } else if self.game.resigned.is_some() {
            return None;
        } else if self.is_inviter() {
            match (
                reveal(),
                fixed.map(|orders| self.opening(played + 1, &orders).commitment(played + 1)),
            ) {
                (None, commitment) => Word::Commit(commitment?),
                (Some(reveal), Some(commitment)) => Word::RevealAndCommit(reveal, commitment),
                (Some(reveal), None) => Word::Reveal(reveal),
            }
        } else {
            // She says nothing of her orders until the inviter is bound.
            match self.state().commitment.and(fixed) {
                Some(orders) => Word::Answer(self.pack(played + 1, &orders)),
                None => (self.state().commitment.is_none() && self.has_just_upgraded())
                    .then_some(Word::Played)?,
            }
        };
        Some(
            Message { word, played: played as u32, state: self.fingerprint() }
                .seal(&self.invitation.secret),
        )
    }

    pub fn offer(&self) -> Offer {
        let standing = Standing {
            played: self.played(),
            is_over: self.is_over(),
            is_newcomer: self.played() == 0 && self.state().commitment.is_none(),
            seat: digest("seat", &[&self.state().private]),
        };
        Offer { standing, packet: self.outgoing() }
    }

    /// Whether the other player has said that she has the last turn, or the resignation.
    pub fn is_confirmed_by(&self, transport: &dyn Transport) -> bool {
        transport.other().is_some_and(|other| match self.game.resigned {
            Some(_) => other.is_over,
            None => other.played >= self.played(),
        })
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
        let is_resignation = matches!(message.word, Word::InviterResigns(_) | Word::GuestResigns);
        // If both resign at once, the inviter's stands in both records.
        let overrules = is_resignation && self.game.resigned == Some(GUEST) && !self.is_inviter();
        if self.game.resigned.is_some() && !overrules {
            return Err(DuelError::Over);
        }
        if (message.played as usize) < self.played() && !is_resignation {
            return Err(DuelError::Repeated);
        }
        let mut next = self.clone();
        match &message.word {
            Word::Answer(orders) => next.hear_guest(&message).and_then(|()| next.play(orders))?,
            Word::Played if self.agree(&message).is_ok() => return Err(DuelError::Repeated),
            Word::Played => next.hear_guest(&message)?,
            Word::Commit(commitment) => next.hear_inviter(&message, None, Some(*commitment))?,
            Word::RevealAndCommit(opening, commitment) => {
                next.hear_inviter(&message, Some(opening), Some(*commitment))?
            }
            Word::Reveal(opening) => next.hear_inviter(&message, Some(opening), None)?,
            Word::InviterResigns(Some(opening)) => {
                // It stands even if its turn has been seen already, or cannot be played.
                if next.hear_inviter(&message, Some(opening), None).is_err() {
                    next = self.clone();
                }
            }
            Word::InviterResigns(None) | Word::GuestResigns => {}
        }
        if is_resignation {
            next.game.resigned = Some(message.sender());
        }
        *self = next;
        Ok(())
    }

    fn begin(
        mut game: Game,
        invitation: Invitation,
        team: TeamId,
        private: [u8; 16],
    ) -> Result<Self, DuelError> {
        match game.scenario().fleets().count() {
            _ if game.turns_played() > 0 => return Err(DuelError::AlreadyBegun),
            2 => game = game.restarted(),
            count => return Err(DuelError::NotTwoFleets(count)),
        }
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

    fn hear_guest(&mut self, message: &Message) -> Result<(), DuelError> {
        self.reconcile(message);
        self.agree(message)
    }

    /// Plays the last turn again, if another simulation played it and the sender stands elsewhere.
    /// Gives `true` if it did.
    fn reconcile(&mut self, message: &Message) -> bool {
        let differs = matches!(self.agree(message), Err(DuelError::Diverged(_)));
        let Some(last) = self.game.turns.pop_if(|turn| differs && turn.simulation != sim::VERSION)
        else {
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
        let mut versions = self
            .game
            .turns
            .iter()
            .rev()
            .map(|turn| turn.simulation)
            .chain([self.invitation.simulation]);
        versions.next() == Some(sim::VERSION)
            && versions.next().is_some_and(|before| before != sim::VERSION)
    }

    fn hear_inviter(
        &mut self,
        message: &Message,
        reveal: Option<&Opening>,
        commitment: Option<Commitment>,
    ) -> Result<(), DuelError> {
        let turn = self.played() + 1;
        let reveal = reveal.filter(|_| message.played as usize == turn);
        if let Some(opening) = reveal {
            if self.state().commitment.ok_or(DuelError::OutOfOrder(turn))?
                != opening.commitment(turn)
            {
                return Err(DuelError::BrokenPromise(turn));
            }
            self.play(&opening.orders)?;
        }
        let has_played = self.reconcile(message) || reveal.is_some();
        match self.agree(message) {
            Err(DuelError::Diverged(_)) if self.has_just_upgraded() => {}
            other => other?,
        }
        match (self.state().commitment, commitment.filter(|_| !self.is_over())) {
            (None, Some(new)) => self.state_mut().commitment = Some(new),
            (Some(old), Some(new)) if old != new => return Err(DuelError::BrokenPromise(turn)),
            _ if !has_played => return Err(DuelError::Repeated),
            _ => {}
        }
        Ok(())
    }

    /// Checks that a message's sender stood where this game does.
    fn agree(&self, message: &Message) -> Result<(), DuelError> {
        if message.played as usize != self.played() {
            return Err(DuelError::OutOfOrder(self.played() + 1));
        }
        (message.state == self.fingerprint())
            .then_some(())
            .ok_or(DuelError::Diverged(self.played()))
    }

    fn play(&mut self, theirs: &WireOrders) -> Result<(), DuelError> {
        let mut orders = self.fixed().ok_or(DuelError::OutOfOrder(self.played() + 1))?;
        orders.merge(theirs.resolve(
            if self.is_inviter() { GUEST } else { INVITER },
            self.game.snapshot(),
            self.game.scenario(),
        )?);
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

    fn opening(&self, turn: usize, orders: &Orders) -> Opening {
        Opening {
            salt: digest("salt", &[&self.state().private, &(turn as u64).to_le_bytes()]),
            orders: self.pack(turn, orders),
        }
    }
}

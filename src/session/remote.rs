//! A session's dealings with the other player of a duel. Nothing here waits.

use super::play::{Phase, Session};
use crate::duel::{DuelError, LinkStatus, Offer, TcpTransport, Transport, random};
use crate::game::{DuelState, Game};
use crate::text::{Diagnostic, Result};

impl Session {
    /// What may be sent. Nothing may until it is saved: after a restart, this side could not stand by it.
    pub fn offer(&self) -> Option<Offer> {
        self.duel().filter(|_| self.saver.is_safe()).map(|duel| duel.offer())
    }

    /// Takes what has come, and shows the turn that it completes, if any.
    pub fn receive_from(&mut self, transport: &mut dyn Transport) -> Result<()> {
        while let Some(mut duel) = self.duel()
            && duel.receive_from(transport)?
        {
            let game = duel.game().clone();
            // After an upgrade the last turn may have been played again, and is then shown again.
            match game.turns_played().checked_sub(1).filter(|_| game.latest() != self.game.latest())
            {
                Some(last) => self.show((game.clone(), game.replay(last))),
                None => self.keep_between_turns(game),
            }
        }
        Ok(())
    }

    pub fn resign(&mut self) -> Result<()> {
        let mut duel = self.duel().ok_or(DuelError::NotADuel)?;
        duel.resign()?;
        self.keep_between_turns(duel.game().clone());
        Ok(())
    }

    /// A resignation ends the match at once, unless a turn is being shown.
    fn keep_between_turns(&mut self, game: Game) {
        self.keep(game);
        if self.game.is_over() && self.playing().is_none() {
            self.phase = Phase::Over;
        }
    }

    /// Stores how the messages travel, for the next time that the match is opened.
    pub fn remember(&mut self, change: impl FnOnce(&mut DuelState)) {
        self.game.duel.as_mut().map(change);
        self.saver.save(&self.game);
    }
}

/// A duel's connection, which is kept up while the player plans.
#[derive(Default)]
pub enum Network {
    #[default]
    Closed,
    Open(Box<TcpTransport>),
    Failed(Diagnostic),
}

impl Network {
    /// The inviter listens at this address, and the guest dials it.
    pub fn open(session: &mut Session, address: &str) -> Self {
        let private = match random() {
            Ok(private) => private,
            Err(error) => return Self::Failed(error),
        };
        session.remember(|duel| {
            duel.address = address.trim().to_owned();
            duel.make_seat_her_own(private);
        });
        let opened = session.duel().map(|duel| match duel.is_inviter() {
            true => TcpTransport::host(address, &duel),
            false => Ok(TcpTransport::connect(address, duel.invitation(), false)),
        });
        opened.map_or(Self::Closed, |opened| {
            opened.map(Box::new).map_or_else(Self::Failed, Self::Open)
        })
    }

    pub fn exchange(&mut self, session: &mut Session) {
        if let Self::Open(link) = self {
            session.offer().iter().for_each(|offer| link.send(offer));
            if let Err(error) = session.receive_from(&mut **link) {
                *self = Self::Failed(error);
            }
        }
    }

    pub fn is_connected(&self) -> bool {
        matches!(self, Self::Open(link) if link.status == LinkStatus::Connected)
    }

    /// Whether the other player may yet lack the last turn of a finished match, or a resignation.
    pub fn final_turn_unconfirmed(&self, session: &Session) -> bool {
        let Some(duel) = session.duel().filter(|_| session.is_over()) else { return false };
        let is_confirmed = matches!(self, Self::Open(link) if duel.is_confirmed_by(&**link));
        !is_confirmed && duel.outgoing().is_some()
    }
}

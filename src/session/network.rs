//! A duel's connection, which is kept up while the player plans.

use crate::duel::{ConnectionStatus, Duel, TcpTransport};
use crate::text::Diagnostic;

#[derive(Default)]
pub enum Network {
    #[default]
    Closed,
    Open(Box<TcpTransport>),
    Failed(Diagnostic),
}

impl Network {
    /// The inviter listens at this address, and the guest dials it.
    pub(super) fn open(duel: &Duel, address: &str) -> Self {
        if !duel.is_inviter() {
            return Self::Open(Box::new(TcpTransport::connect(address, duel.invitation(), false)));
        }
        match TcpTransport::host(address, duel) {
            Ok(transport) => Self::Open(Box::new(transport)),
            Err(error) => Self::Failed(error),
        }
    }

    pub fn is_connected(&self) -> bool {
        matches!(self, Self::Open(transport) if transport.status == ConnectionStatus::Connected)
    }
}

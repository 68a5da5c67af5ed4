//! A page offers no duels by sound (see `Carrier::OFFERED`), so this modem is never used.

use super::speed::Speed;
use crate::duel::error::DuelError;
use crate::duel::packet::Packet;

const WHY: &str = "a page has no modem";

pub struct Modem;

impl Modem {
    pub fn new() -> Self {
        Self
    }

    pub fn chirp(&mut self, _: &Packet, _: Speed) -> Result<Vec<f32>, DuelError> {
        unreachable!("{WHY}")
    }

    pub fn hear(&mut self, _: &[f32]) -> Vec<Packet> {
        unreachable!("{WHY}")
    }

    pub fn progress(&self) -> Option<(usize, usize)> {
        unreachable!("{WHY}")
    }
}

//! A page offers no duels by sound, so it never makes a modem.

use super::speed::Speed;
use crate::duel::error::DuelError;
use crate::duel::packet::Packet;

pub enum Modem {}

impl Modem {
    pub fn new() -> Self {
        unreachable!("only the carriers in `Carrier::OFFERED` are used")
    }

    pub fn chirp(&mut self, _: &Packet, _: Speed) -> Result<Vec<f32>, DuelError> {
        match *self {}
    }

    pub fn hear(&mut self, _: &[f32]) -> Vec<Packet> {
        match *self {}
    }

    pub fn progress(&self) -> Option<(usize, usize)> {
        match *self {}
    }
}

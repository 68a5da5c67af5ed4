mod plans;
mod protocol;
mod resigning;
mod sound;
mod upgrade;

use super::*;
use crate::game::Game;
use crate::scenes::*;

/// The inviter and the guest.
fn pair_on(game: &Game, secret: u8) -> [Duel; 2] {
    let inviter = Duel::invite(
        game.clone(),
        MapReference::of(game),
        Default::default(),
        [[secret; 16], [7; 16]],
    )
    .unwrap();
    let invitation = Invitation::read(&inviter.state().invitation.parse().unwrap()).unwrap();
    [inviter, Duel::join(game.clone(), invitation, [9; 16]).unwrap()]
}

fn pair() -> [Duel; 2] {
    pair_on(&shipped("narrows"), 1)
}

/// Fixes a player's orders, and gives the packet that she then has to send.
fn say(duel: &mut Duel, orders: &crate::sim::Orders) -> Packet {
    duel.fix(orders).unwrap();
    duel.outgoing().unwrap()
}

fn reloaded(duel: &Duel) -> Duel {
    let text = String::from_utf8(duel.game().to_bytes().unwrap()).unwrap();
    Duel::resume(load(&text, &mut Default::default()).unwrap()).unwrap()
}

/// Plays a turn, which both then have. Gives the longer of the messages that carried orders.
fn exchange([inviter, guest]: &mut [Duel; 2], orders: &crate::sim::Orders) -> usize {
    let commitment = say(inviter, orders);
    guest.receive(&commitment).unwrap();
    let answer = say(guest, orders);
    inviter.receive(&answer).unwrap();
    // The reveal is measured as it usually travels, with her next commitment.
    let reveal = inviter.outgoing().unwrap();
    guest.receive(&reveal).unwrap();
    answer.bytes().len().max(reveal.bytes().len() + size_of::<message::Commitment>())
}

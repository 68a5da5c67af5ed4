mod protocol;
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
    let invitation = Invitation::read(&inviter.state.invitation.parse().unwrap()).unwrap();
    [inviter, Duel::join(game.clone(), invitation).unwrap()]
}

fn pair() -> [Duel; 2] {
    pair_on(&shipped("narrows"), 1)
}

fn say(duel: &mut Duel, orders: &crate::sim::Orders) -> Packet {
    duel.fix(orders).unwrap();
    duel.outgoing().unwrap()
}

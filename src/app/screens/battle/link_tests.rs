//! Links that are handed to a battle.

use super::mode::Mode;
use super::player_for_tests::Player;
use super::sheet::Sheet;
use crate::app::screen::Screen;
use crate::duel::{Duel, MapReference};
use crate::link::{Link, LinkedInvitation};
use crate::record::Saves;
use crate::scenes::shipped;
use crate::session::Session;
use crate::sim::Orders;

/// An inviter who has fixed her first orders.
fn inviter(secret: u8) -> Duel {
    let secrets = [[secret; 16], [9; 16]];
    let mut duel =
        Duel::invite(shipped("narrows"), MapReference::Custom, Default::default(), secrets)
            .unwrap();
    duel.fix(&Orders::default()).unwrap();
    duel
}

fn player_of(duel: &Duel) -> Player {
    Player::at(Session::resume_in(duel.game().clone(), Saves::default()).unwrap())
}

fn code_link(duel: &Duel) -> String {
    Link::Code(duel.outgoing().unwrap()).write(None).unwrap()
}

#[test]
fn a_duel_takes_the_link_of_its_own_code_and_leaves_every_other() {
    let host = inviter(1);
    let mut guest = Duel::join(shipped("narrows"), host.invitation().clone(), [2; 16]).unwrap();
    guest.receive(&host.outgoing().unwrap()).unwrap();
    guest.fix(&Orders::default()).unwrap();
    let mut player = player_of(&host);
    assert!(!player.battle.take_link("#map=narrows"));
    assert!(!player.battle.take_link(&code_link(&inviter(3))));
    assert!(player.battle.take_link(&code_link(&guest)));
    player.frame(Vec::new());
    assert_eq!(player.battle.session.game().turns_played(), 1);
    assert!(!player.battle.mode.is_covered());
}

#[test]
fn her_own_links_and_a_damaged_one_change_nothing_and_open_the_signals() {
    let host = inviter(1);
    let invitation = Link::from(LinkedInvitation::from(host.invitation().clone()));
    let code = code_link(&host);
    let mut player = player_of(&host);
    for link in [&invitation.write(None).unwrap(), &code, &code[..20]] {
        player.battle.mode = Mode::Sail;
        assert!(player.battle.take_link(link));
        assert!(matches!(player.battle.mode, Mode::Sheet(Sheet::Signals(_))));
        assert_eq!(player.battle.session.game().duel, host.game().duel);
    }
}

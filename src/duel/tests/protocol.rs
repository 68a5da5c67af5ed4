use super::*;
use crate::duel::message::{Message, SaltedOrders, Statement};
use crate::duel::wire_orders::{WireOrder, WireOrders};
use crate::fleets::{Breeze, Setup};
use crate::geometry::vec2;
use crate::scenario::ShipId;
use crate::sim::{Course, Orders};
use proptest::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::sync::Arc;

const SECRET: [u8; 16] = [1; 16];

/// Checks that a packet is refused, and that nothing changes.
fn refusal(duel: &mut Duel, packet: &Packet) -> DuelError {
    let before = duel.game().to_bytes().unwrap();
    let error = duel.receive(packet).unwrap_err();
    assert_eq!(duel.game().to_bytes().unwrap(), before);
    error
}

/// A message as someone who has the invitation might change it.
fn altered(packet: &Packet, change: impl FnOnce(&mut Message)) -> Packet {
    let mut message = Message::open(packet, &SECRET).unwrap();
    change(&mut message);
    message.seal(&SECRET)
}

fn sail(x: f32) -> Orders {
    let mut orders = order(FIRST, Course::sail_to(vec2(x, 300.0)));
    orders.set_course(ShipId(3), Course::sail_to(vec2(x, 200.0)));
    orders
}

fn steer(degrees: f32) -> Orders {
    let mut orders = order(FIRST, Course::Steer(degrees.into()));
    orders.set_course(ShipId(3), Course::Steer(degrees.into()));
    orders
}

proptest! {
    #![proptest_config(seeded(6))]
    #[test]
    fn both_play_the_same_match_and_no_message_counts_twice_or_out_of_turn(seed: u64) {
        let mut plain = shipped("narrows");
        let mut random = Pcg32::seed_from_u64(seed);
        let mut duels = pair();
        let mut latecomers = pair();
        let mut said: Vec<(usize, Packet)> = Vec::new();
        for turn in 0..4 {
            let orders = random_orders(&plain, &mut random);
            let mut sent = Orders::default();
            for from in [0, 1] {
                let packet = say(&mut duels[from], &orders);
                sent.merge(duels[from].fixed().unwrap());
                duels[from] = reloaded(&duels[from]);
                assert_eq!(duels[from].outgoing().as_ref(), Some(&packet), "it can be sent again, unchanged");
                duels[1 - from].receive(&packet).unwrap();
                if turn > 0 {
                    assert_eq!(refusal(&mut latecomers[1 - from], &packet), DuelError::OutOfOrder(1));
                }
                said.push((from, packet));
                for (from, packet) in &said {
                    assert_eq!(refusal(&mut duels[1 - from], packet), DuelError::Repeated);
                    assert_eq!(refusal(&mut duels[*from], packet), DuelError::Reflected);
                }
            }
            plain.advance(sent);
        }
        let last = duels[0].outgoing().unwrap();
        duels[1].receive(&last).unwrap();
        assert_eq!(duels.map(|duel| duel.game().snapshot().hash()), [plain.snapshot().hash(); 2]);
    }

    #[test]
    fn neither_can_change_orders_once_they_are_fixed(honest in 100_u16..400, other in 400_u16..800) {
        let [mut inviter, mut guest] = pair();
        let [honest, other] = [honest, other].map(|eighths| steer(f32::from(eighths) / 8.0));
        let mut cheat = inviter.clone();
        guest.receive(&say(&mut inviter, &honest)).unwrap();
        assert_eq!(inviter.fix(&other), Err(DuelError::AlreadyFixed(1)));
        assert_eq!(refusal(&mut guest, &say(&mut cheat, &other)), DuelError::BrokenPromise(1));

        let mut wavering = guest.clone();
        let answer = say(&mut guest, &honest);
        cheat.receive(&answer).unwrap();
        assert_eq!(refusal(&mut guest, &cheat.outgoing().unwrap()), DuelError::BrokenPromise(1));
        inviter.receive(&answer).unwrap();
        assert_eq!(refusal(&mut inviter, &say(&mut wavering, &other)), DuelError::Repeated);
    }
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn no_bytes_are_taken_for_a_message_or_make_it_panic(bytes in prop::collection::vec(any::<u8>(), 0..90), text: String, flip in 0_usize..240) {
        thread_local!(static READY: ([Duel; 2], Packet) = {
            let [mut inviter, guest] = pair();
            let packet = say(&mut inviter, &sail(300.0));
            ([inviter, guest], packet)
        });
        let ([mut inviter, mut guest], good) = READY.with(Clone::clone);
        prop_assert_eq!(text.parse::<Packet>(), Err(DuelError::Damaged));
        prop_assert!(guest.receive(&Packet::new(bytes.clone())).is_err());
        let as_invitation = Packet::new([&[invitation::MARK, 1, 1], &bytes[..]].concat());
        if let Ok(invitation) = Invitation::read(&as_invitation) {
            let _ = invitation.find_map();
        }

        let mut damaged = good.bytes().to_vec();
        let mut forged = good.body().to_vec();
        for bytes in [&mut damaged, &mut forged] {
            bytes[flip / 8] ^= 1 << (flip % 8);
        }
        prop_assert_eq!(Packet::from_bytes(&damaged), Err(DuelError::Damaged));
        prop_assert!(guest.receive(&Packet::new(forged)).is_err());

        // Nothing that the other player might sign causes a panic either.
        if let Ok(orders) = postcard::from_bytes(&[&[bytes.len() as u8 % 3, 3], &bytes[..]].concat()) {
            let _ = inviter.receive(&altered(&good, |message| message.statement = Statement::Answer(orders)));
        }
    }
}

#[test]
fn nothing_of_either_players_orders_can_be_seen_early() {
    let [mut inviter, mut guest] = pair();
    guest.fix(&sail(500.0)).unwrap();
    assert_eq!(guest.outgoing(), None, "she waits for the commitment");
    // Trying the right orders with any other salt does not give the commitment away.
    let Statement::Commit(commitment) =
        Message::open(&say(&mut inviter, &sail(300.0)), &SECRET).unwrap().statement
    else {
        panic!()
    };
    let mut twin = Duel::invite(
        shipped("narrows"),
        MapReference::Custom,
        Default::default(),
        [SECRET, [8; 16]],
    )
    .unwrap();
    assert_ne!(
        Message::open(&say(&mut twin, &sail(300.0)), &SECRET).unwrap().statement,
        Statement::Commit(commitment)
    );
}

#[test]
fn orders_for_the_other_side_or_past_a_limit_are_refused_from_either_player() {
    let [mut inviter, mut guest] = pair();
    let first = say(&mut inviter, &sail(300.0));
    let answer = |ship, order| {
        altered(&first, |message| {
            message.statement = Statement::Answer(WireOrders(vec![(ship, order)]));
        })
    };
    assert_eq!(
        refusal(&mut inviter, &answer(0, WireOrder::HoldFire)),
        DuelError::NotTheirShip("tern".into())
    );
    for (ship, order) in [
        (6, WireOrder::HoldFire),
        (3, WireOrder::SailTo([i32::MAX, 0])),
        (3, WireOrder::FireAt([0, i32::MIN])),
    ] {
        assert!(matches!(refusal(&mut inviter, &answer(ship, order)), DuelError::BadOrders(_)));
    }
    let salted = SaltedOrders { salt: [0; 12], orders: WireOrders(vec![(3, WireOrder::HoldFire)]) };
    guest
        .receive(&altered(&first, |message| {
            message.statement = Statement::Commit(salted.commitment(1));
        }))
        .unwrap();
    guest.fix(&sail(500.0)).unwrap();
    let reveal = altered(&first, |message| {
        message.statement = Statement::Reveal(salted);
        message.played = 1;
    });
    assert_eq!(refusal(&mut guest, &reveal), DuelError::NotTheirShip("kite".into()));
}

#[test]
fn another_match_a_forgery_and_a_different_state_are_each_named() {
    let [mut inviter, mut guest] = pair();
    let [mut stranger, _] = pair_on(&shipped("narrows"), 2);
    assert_eq!(refusal(&mut guest, &say(&mut stranger, &sail(300.0))), DuelError::OtherMatch);
    assert_eq!(refusal(&mut guest, &inviter.invitation().packet()), DuelError::IsInvitation);
    let first = say(&mut inviter, &sail(300.0));
    assert_eq!(
        refusal(&mut guest, &Packet::new([&[0, 0], &first.body()[2..]].concat())),
        DuelError::Forged
    );
    guest.receive(&first).unwrap();
    let answer = say(&mut guest, &sail(500.0));
    assert_eq!(
        refusal(&mut inviter, &altered(&answer, |message| message.state[0] ^= 1)),
        DuelError::Diverged(0)
    );

    let mut record = inviter.game().clone();
    inviter.receive(&answer).unwrap();
    Arc::make_mut(&mut record.start).hash.0 ^= 1;
    assert_eq!(refusal(&mut Duel::resume(record).unwrap(), &answer), DuelError::Diverged(0));
    assert_eq!(
        refusal(
            &mut guest,
            &altered(&inviter.outgoing().unwrap(), |message| message.state[0] ^= 1)
        ),
        DuelError::Diverged(1)
    );
}

#[test]
fn another_version_other_rules_and_another_map_are_caught_at_the_invitation() {
    let [inviter, _] = pair();
    let invitation = inviter.invitation();
    let game = shipped("narrows");
    let join = |game| Duel::join(game, invitation.clone(), [9; 16]).err();
    assert_eq!(join(invitation.find_map().unwrap()), None);
    assert_eq!(join(shipped("cyclades")), Some(DuelError::OtherMap));
    assert_eq!(join(under_rules(&game, "{\"ice\" from \"land\"}")), Some(DuelError::OtherRules));
    for (place, what) in [(1, "protocol"), (2, "simulation")] {
        let mut body = invitation.packet().body().to_vec();
        body[place] = 99;
        let checked = Invitation::read(&Packet::new(body)).and_then(|read| read.check(&game));
        let Err(DuelError::OtherVersion { what: named, theirs, .. }) = checked else {
            panic!("{checked:?}")
        };
        assert_eq!((named, theirs), (what, 99));
    }
}

#[test]
fn a_code_survives_mail_and_chat() {
    let packet = say(&mut pair()[0], &sail(300.0));
    let code = packet.to_string();
    let wrapped = format!("> {}\r\n> {} \u{a0}\u{200b}", &code[..13], &code[13..]);
    for spelling in [
        wrapped,
        code.to_lowercase(),
        format!("[09:05] Other player: OK, 0 regrets – turn 01: {code} (edited) your move"),
        format!(
            "On Monday you wrote:\n> {}\n> {}\n\n{code}\n-- \nSent from 0 km",
            &code[..13],
            &code[13..]
        ),
        format!("`{}`", code.replace('-', " – ")),
        code.replace('0', "O").replace('1', "l"),
    ] {
        assert_eq!(spelling.parse().as_ref(), Ok(&packet));
    }
    assert_eq!(code[1..].parse::<Packet>(), Err(DuelError::Damaged));
    let invitation = pair()[0].invitation().packet();
    assert_eq!(format!("join me: {invitation} ok?").parse().as_ref(), Ok(&invitation));
    assert_eq!(
        format!("{invitation}, then {code}").parse::<Packet>(),
        Err(DuelError::SeveralCodes(2))
    );
    assert_eq!("0 ".repeat(500_000).parse::<Packet>(), Err(DuelError::Damaged));
}

#[test]
fn an_invitation_carries_the_wind_and_the_fleets() {
    let setup = Setup {
        wind_from: Some(3),
        breeze: Breeze::Strong,
        fleets: [vec![0, 0, 0, 2, 1, 0], vec![0, 0, 0, 0, 0, 1]],
        refits: vec![crate::fleets::Fitting { team: 0, class: 4, refit: 3 }],
    };
    let charted = shipped("narrows");
    let game = charted.set_up(&setup).unwrap().unwrap();
    let inviter =
        Duel::invite(game.clone(), MapReference::of(&charted), setup, [SECRET; 2]).unwrap();
    let invitation = Invitation::read(&inviter.invitation().packet()).unwrap();
    // The guest finds the shipped map, opens a file, or is sent the host's.
    for map in [invitation.find_map().unwrap(), charted, game.clone()] {
        let guest = Duel::join(map, invitation.clone(), [9; 16]).unwrap();
        assert_eq!(
            (guest.game().start.hash, &guest.game().scenario().map),
            (game.start.hash, &game.scenario().map)
        );
    }
    assert!(matches!(
        Duel::join(shipped("harbour"), invitation, [9; 16]),
        Err(DuelError::OtherMap)
    ));
}

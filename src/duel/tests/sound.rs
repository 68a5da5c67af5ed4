use super::*;
use crate::duel::modem::{Modem, RATE, Speed};
use crate::duel::room::Room;
use crate::geometry::vec2;
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::{Course, Order, Orders};
use serde_json::json;

#[test]
fn three_sail_to_orders_take_at_most_three_seconds_on_the_largest_map() {
    // A mark takes the most bytes when it is far from the origin, and near enough to be sent.
    let place = |index: u8| vec2(19_000.0 + 100.0 * f32::from(index), 19_900.0);
    let ships = (0..6).map(|index| {
        let team = json!({"team": if index < 3 { "red" } else { "blue" }});
        with(ship(&format!("s{index}"), "sloop", place(index).into(), 0.0, 0.0), team)
    });
    let map = game(json!({"size": [20_000, 20_000], "ships": ships.collect::<Vec<_>>()}));
    let [mut inviter, mut guest] = pair_on(&map, 1);
    let mut orders = Orders::default();
    for index in 0..6 {
        orders.set_course(ShipId(index.into()), Course::sail_to(place(index) + 5.0));
    }
    let first = say(&mut inviter, &orders);
    guest.receive(&first).unwrap();
    let answer = say(&mut guest, &orders);
    inviter.receive(&answer).unwrap();
    let longest = say(&mut inviter, &orders);
    assert_eq!(longest.bytes().len(), 72, "the simulated room is tried with this length");
    for packet in [pair()[0].invitation().packet(), first, answer, longest] {
        assert!(Modem::new().chirp(&packet, Speed::Quick).unwrap().len() <= 3 * RATE as usize);
    }
}

#[test]
fn three_headings_with_a_choice_for_each_ship_take_at_most_three_seconds() {
    let [mut inviter, mut guest] = pair();
    let mut orders = Orders::default();
    let choices =
        [Order::Target(Some(ShipId(4).into())), Order::Load(Load::Chain), Order::Anchor(true)];
    for (id, choice) in (0..3).map(ShipId).zip(choices) {
        orders.set_course(id, Course::Steer(350.0.into()));
        orders.give(id, choice);
    }
    guest.receive(&say(&mut inviter, &orders)).unwrap();
    inviter.receive(&say(&mut guest, &Orders::default())).unwrap();
    let longest = say(&mut inviter, &orders);
    assert!(Modem::new().chirp(&longest, Speed::Quick).unwrap().len() <= 3 * RATE as usize);
    guest.receive(&longest).unwrap();
    assert_eq!(guest.game().turns[0].orders, orders);
}

#[test]
fn messages_get_through_each_simulated_room() {
    for (name, room) in Room::EACH {
        assert_eq!(room.trial(8, false), (8, 0), "{name}");
    }
    assert_eq!(Room::EACH[4].1.trial(2, true), (2, 0));
}

#[test]
fn a_long_packet_is_split_and_a_lost_part_comes_with_the_next_playing() {
    let packet = Packet::new((0..=255).collect());
    let signal =
        [Modem::new().chirp(&packet, Speed::Quick).unwrap(), vec![0.0; RATE as usize]].concat();
    let mut listener = Modem::new();
    assert_eq!(listener.hear(&signal[signal.len() / 5..]), []);
    assert_eq!(listener.progress(), Some((2, 3)));
    let heard: Vec<_> = signal.chunks(777).flat_map(|chunk| listener.hear(chunk)).collect();
    assert_eq!(heard, [packet]);
    assert_eq!(
        listener.chirp(&Packet::new(vec![0; 1600]), Speed::Quick),
        Err(DuelError::TooLongForSound)
    );
}

#[test]
fn a_chirp_that_breaks_off_does_not_deafen_it_to_the_next() {
    let packet = Packet::new((0..60).collect());
    let signal = Modem::new().chirp(&packet, Speed::Quick).unwrap();
    assert_eq!(Modem::new().hear(&[&signal[..signal.len() / 2], &signal].concat()), [packet]);
}

#[test]
fn a_modem_does_not_hear_itself() {
    let [ours, theirs] = [1, 2].map(|byte| Packet::new(vec![byte; 30]));
    let (reply, quiet) =
        (Modem::new().chirp(&theirs, Speed::Quick).unwrap(), vec![0.0; RATE as usize]);
    let mut modem = Modem::new();
    let echo = modem.chirp(&ours, Speed::Quick).unwrap();
    assert_eq!(modem.hear(&[echo, quiet.clone(), reply, quiet].concat()), [theirs]);
}

#[test]
fn a_wav_file_may_be_streamed_or_padded_or_have_wide_samples() {
    let packet = Packet::new((0..20).collect());
    let samples = &wav::write(&packet, Speed::Quick, 16_000, 1).unwrap()[44..];
    let chunk = |tag: &[u8], body: &[u8]| {
        [tag, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let plain = chunk(b"fmt ", &words(&[1, 1, 16_000, 0, 32_000, 0, 2, 16]));
    // This format has 24 bits in each 32, and gives whole-number samples their long name.
    let wide = [
        0xfffe, 1, 16_000, 0, 64_000, 0, 4, 32, 22, 24, 4, 0, 1, 0, 0, 16, 0x80, 0xaa00, 0x3800,
        0x719b,
    ];
    let widened: Vec<_> = samples.chunks(2).flat_map(|it| [0, 0, it[0], it[1]]).collect();
    let riff = |chunks: &[&[u8]]| chunk(b"RIFF", &[&b"WAVE"[..], &chunks.concat()].concat());
    for file in [
        [b"RIFF\xff\xff\xff\xffWAVE", &plain[..], b"data\xff\xff\xff\xff", samples].concat(),
        riff(&[&plain, &chunk(b"iXML", b"odd"), &chunk(b"data", samples)]),
        riff(&[&chunk(b"fmt ", &words(&wide)), &chunk(b"data", &widened)]),
    ] {
        assert_eq!(wav::read(&file[..]), Ok(vec![packet.clone()]));
    }
}

#[test]
fn a_wav_file_is_read_back_at_any_common_rate_and_a_bad_one_says_why() {
    let packet = Packet::new((0..60).collect());
    for (rate, channels) in [(16_000, 1), (22_050, 2), (44_100, 2), (48_000, 1), (96_000, 1)] {
        let file = wav::write(&packet, Speed::Quick, rate, channels).unwrap();
        assert_eq!(wav::read(&file[..]), Ok(vec![packet.clone()]), "{rate}");
        assert!(wav::read(&file[..file.len() / 2]).unwrap_err().contains("no message"));
    }
    assert!(wav::read(&b"RIFF but nothing more"[..]).unwrap_err().contains("not a WAV file"));
}

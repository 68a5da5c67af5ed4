use super::address::Kind;
use super::contents::{Link, invitation_in, packet_in};
use super::envelope::{MOST_SYMBOLS, seal, seal_as};
use super::error::LinkError;
use super::invitation::LinkedInvitation;
use super::map::{MOST_TEXT_BYTES, MapText};
use super::voyage::LinkedVoyage;
use crate::ai::Level;
use crate::duel::{Duel, DuelError, MapReference, sender_of};
use crate::fleets::{Odds, Opposition, Setup};
use crate::game::Game;
use crate::import::atlas::{AtlasRequest, Extent, Place, find_town};
use crate::import::missions_in;
use crate::scenario::TeamId;
use crate::scenes::{game, seeded, ship, shipped, with};
use crate::sim::Orders;
use crate::voyage::{Commission, Rank};
use flate2::read::DeflateEncoder;
use glam::dvec2;
use proptest::prelude::*;
use serde_json::json;
use std::io::Read;

const PAGE: Option<&str> = Some("https://example.org/game/");

fn pond() -> Game {
    let fleet = |id, team, x| with(ship(id, "sloop", [x, 200.0], 0.0, 0.0), json!({"team": team}));
    let ships = [fleet("tern", "red", 200.0), fleet("kite", "blue", 500.0)];
    game(json!({"name": "Pond", "size": [700, 400], "ships": ships}))
}

fn brest() -> Place {
    let town = find_town("Brest, France").unwrap();
    let frame = Extent { min: town.at - dvec2(0.2, 0.02), max: town.at + dvec2(0.1, 0.2) };
    let usual = AtlasRequest::off(Some(town), frame);
    AtlasRequest { width: Some(1800.0), ships: 2.try_into().ok(), ..usual }.into()
}

fn commission() -> Commission {
    let fleet = Some("Flotilla".to_owned());
    Commission { seed: 1805, difficulty: Level::Hard, fleet, rank: 2, day: None }
}

fn inviter(game: Game, reference: MapReference, setup: Setup) -> Duel {
    let game = game.set_up(&setup).unwrap().unwrap_or(game);
    Duel::invite(game, reference, setup, [[1; 16], [2; 16]]).unwrap()
}

fn invitation_with_map(duel: &Duel) -> Link {
    let enclosed = Some((&duel.game().scenario().map).into());
    LinkedInvitation { invitation: duel.invitation().clone(), enclosed }.into()
}

fn one_of_each_kind() -> [Link; 7] {
    let mut duel = inviter(pond(), MapReference::Custom, Setup::default());
    duel.fix(&Orders::default()).unwrap();
    [
        Link::Shipped("ice-gate".to_owned()),
        Link::Town("Portland, ME".to_owned()),
        Link::Place(brest(), Opposition::Open(Odds::Easy)),
        Link::Voyage(LinkedVoyage::new("north", &commission()).unwrap()),
        Link::Map((&pond().scenario().map).into()),
        invitation_with_map(&duel),
        Link::Code(duel.outgoing().unwrap()),
    ]
}

fn links_with_data() -> Vec<(String, Link)> {
    let links = one_of_each_kind().into_iter().skip(2);
    links.map(|link| (link.write(None).unwrap(), link)).collect()
}

fn sent(link: &Link) -> Link {
    Link::read(&link.write(PAGE).unwrap()).unwrap()
}

fn open_chart(text: &str) -> crate::text::Result<Game> {
    sent(&Link::Map(MapText(text.to_owned()))).map().unwrap().open()
}

#[test]
fn every_link_of_the_first_format_still_means_what_it_did() {
    let fixture = include_str!("../../tests/fixtures/links-1.txt");
    let links: Vec<_> = fixture.lines().map(|line| Link::read(line).unwrap()).collect();
    let [
        shipped,
        town,
        place,
        Link::Voyage(voyage),
        map,
        Link::Invitation(linked),
        Link::Code(code),
    ] = &links[..]
    else {
        panic!("the kinds have changed: {links:?}");
    };
    assert_eq!(*shipped, Link::Shipped("ice-gate".to_owned()));
    assert_eq!(*town, Link::Town("Portland, ME".to_owned()));
    assert_eq!(*place, Link::Place(brest(), Opposition::Open(Odds::Easy)));
    assert_eq!((voyage.sea(), voyage.commission()), ("north", commission()));
    for map in [map.map(), linked.map()] {
        assert_eq!(map.unwrap().open().unwrap().scenario().map, pond().scenario().map);
    }
    assert_eq!(sender_of(code, &linked.invitation), Some(TeamId(0)));
}

#[test]
fn the_choices_that_a_link_stores_by_their_order_keep_it() {
    let bytes = |opposition| postcard::to_allocvec::<Opposition>(&opposition).unwrap();
    let open = [Odds::Novice, Odds::Easy, Odds::Fair, Odds::Hard].map(Opposition::Open);
    assert_eq!(open.map(bytes), [[0, 0], [0, 1], [0, 2], [0, 3]]);
    let sealed = [Level::Easy, Level::Normal, Level::Hard].map(Opposition::Sealed);
    assert_eq!(sealed.map(bytes), [[1, 0], [1, 1], [1, 2]]);
    assert_eq!(bytes(Opposition::HotSeat), [2]);
}

#[test]
fn a_link_is_read_whatever_a_chat_puts_round_it() {
    for link in one_of_each_kind() {
        for page in [None, PAGE] {
            let text = link.write(page).unwrap();
            for wrapped in [
                format!("  {text}\r\n"),
                format!("<{text}>"),
                format!("{text}."),
                format!("Look (#1 of 2): [here]({text})\nSee you"),
            ] {
                assert!(Link::is_in(&wrapped), "{wrapped}");
                assert_eq!(Link::read(&wrapped).as_ref(), Ok(&link), "{wrapped}");
            }
        }
    }
}

#[test]
fn a_links_data_is_letters_and_digits_which_a_mail_may_wrap_and_quote() {
    for (text, link) in links_with_data() {
        let (key, data) = text.split_once('=').unwrap();
        assert!(data.bytes().all(|symbol| symbol.is_ascii_alphanumeric()));
        let lines: Vec<_> = data.as_bytes().chunks(20).map(String::from_utf8_lossy).collect();
        for line_break in ["\r\n> ", "%20"] {
            let wrapped = format!("{key}={} and good luck", lines.join(line_break));
            assert_eq!(Link::read(&wrapped).as_ref(), Ok(&link));
        }
    }
}

#[test]
fn a_town_that_is_typed_with_blanks_is_read_whole() {
    assert_eq!(Link::read("#place=Portland, ME."), Ok(Link::Town("Portland, ME".to_owned())));
    assert_eq!(Link::read("#place=Portland%2C%2"), Err(LinkError::CutShort));
}

#[test]
fn a_link_that_is_cut_short_anywhere_says_so() {
    for (text, _) in links_with_data() {
        for end in text.find('=').unwrap() + 1..text.len() {
            assert_eq!(Link::read(&text[..end]), Err(LinkError::CutShort));
        }
    }
    assert_eq!(Link::read("https://example.org/#voy"), Err(LinkError::UnknownKind));
    assert_eq!(Link::read("https://example.org/"), Err(LinkError::Absent));
}

#[test]
fn a_link_with_any_symbol_changed_is_refused() {
    for (text, _) in links_with_data() {
        for place in text.find('=').unwrap() + 1..text.len() {
            let other = if &text[place..=place] == "a" { "q" } else { "a" };
            let mut changed = text.clone();
            changed.replace_range(place..=place, other);
            assert!(matches!(Link::read(&changed), Err(LinkError::Damaged | LinkError::CutShort)));
        }
    }
}

#[test]
fn a_link_from_a_newer_release_asks_for_an_update() {
    let newer = seal_as(2, Kind::Voyage, b"anything").unwrap();
    assert_eq!(Link::read(&format!("#voyage={newer}")), Err(LinkError::Newer));
    assert_eq!(Link::read(&format!("#chart={newer}")), Err(LinkError::Damaged));
    assert_eq!(Link::read("#regatta=abc"), Err(LinkError::UnknownKind));
}

#[test]
fn a_name_is_never_a_path() {
    for name in ["maps%2Fnarrows.json", "Cargo.toml", "..%2Fnarrows"] {
        assert!(matches!(Link::read(&format!("#map={name}")), Err(LinkError::UnknownName(_))));
    }
    assert_eq!(LinkedVoyage::new("seas/own.json", &commission()), None);
}

#[test]
fn a_voyage_that_this_release_does_not_have_is_refused() {
    let read = |sea: &str, fleet: Option<&str>, rank: usize| {
        let body = postcard::to_allocvec(&(sea, 7_u64, Level::Easy, fleet, rank)).unwrap();
        Link::read(&format!("#voyage={}", seal(Kind::Voyage, &body).unwrap()))
    };
    assert!(read("north", None, 0).is_ok());
    assert!(read("own.json", None, 0).is_err());
    assert!(read("north", Some("Armada"), 0).is_err());
    assert!(read("north", None, Rank::ladder().len()).is_err());
}

#[test]
fn a_links_map_can_name_no_file_and_cannot_be_a_record() {
    let naming = json!({"size": [900, 900], "colliders": "resources/colliders.set"});
    let refusal = open_chart(&naming.to_string()).err().unwrap();
    assert!(refusal.to_string().contains("this map is not a file"), "{refusal}");
    let refusal = open_chart(r#"{"map": {}, "turns": []}"#).err().unwrap();
    assert!(refusal.to_string().contains("not a map"), "{refusal}");
    assert!(open_chart(r#"<map version="1.10"/>"#).is_err());
    assert!(open_chart(r#"{"size": [90000, 900]}"#).is_err());
}

#[test]
fn a_map_that_inflates_past_the_limit_is_refused() {
    let blanks = vec![b' '; MOST_TEXT_BYTES + 1];
    let mut packed = Vec::new();
    DeflateEncoder::new(&blanks[..], Default::default()).read_to_end(&mut packed).unwrap();
    let text = format!("#chart={}", seal(Kind::Chart, &packed).unwrap());
    assert_eq!(Link::read(&text), Err(LinkError::TooLarge));
}

#[test]
fn every_puzzle_fits_in_a_link_and_a_large_map_does_not() {
    let link_of = |name| Link::Map((&shipped(name).scenario().map).into());
    for (name, _) in missions_in("puzzles/") {
        let opened = sent(&link_of(name)).map().unwrap().open().unwrap();
        assert_eq!(opened.scenario().map, shipped(name).scenario().map);
        assert!(link_of(name).write(None).unwrap().len() < MOST_SYMBOLS);
    }
    assert_eq!(link_of("hebrides").write(None), None);
}

#[test]
fn a_maps_text_that_quotes_a_link_is_not_one() {
    assert!(!Link::is_in(r#"{"size": [9, 9], "description": "After #map=narrows"}"#));
}

#[test]
fn a_frame_that_is_not_on_the_globe_is_refused() {
    for [min, max] in [[0.0, f64::NAN], [1.0, 1.0], [2.0, 1.0], [0.0, 1e-200], [0.0, 1e300]] {
        let frame = Extent { min: dvec2(min, min), max: dvec2(max, max) };
        assert!(Place::from(AtlasRequest::of(frame)).battle().is_err());
    }
}

#[test]
fn an_invitations_link_is_all_that_a_guest_needs() {
    let setup = Setup { wind_from: Some(3), ..Setup::default() };
    let at_brest = Game::new(brest().battle().unwrap());
    let place = inviter(at_brest, MapReference::Place(brest()), setup.clone());
    let custom = inviter(pond(), MapReference::Custom, setup);
    let bare = Link::from(LinkedInvitation::from(place.invitation().clone()));
    for (link, duel, needs_atlas) in
        [(bare, &place, true), (invitation_with_map(&custom), &custom, false)]
    {
        assert_eq!(link.needs_atlas(), needs_atlas);
        let linked = invitation_in(&link.write(PAGE).unwrap()).unwrap();
        let map = linked.map().unwrap().open().unwrap();
        let guest = Duel::join(map, linked.invitation, [3; 16]).unwrap();
        assert_eq!(guest.fingerprint(), duel.fingerprint());
    }
}

#[test]
fn a_code_is_taken_bare_or_in_a_link_and_another_kind_is_refused_by_name() {
    let [shipped, .., link] = one_of_each_kind();
    let Link::Code(code) = &link else { panic!("the last kind is a code") };
    for text in [code.to_string(), format!("#{code}"), link.write(PAGE).unwrap()] {
        assert_eq!(packet_in(&text).as_ref(), Ok(code));
        assert_eq!(invitation_in(&text), Err(DuelError::NotInvitation.into()));
    }
    assert_eq!(packet_in(&shipped.write(PAGE).unwrap()), Err(LinkError::NotOfADuel));
    assert_eq!(packet_in("T0AB"), Err(DuelError::Damaged.into()));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_body_or_text_makes_the_reader_panic(
        kind in prop::sample::select(&[Kind::Coast, Kind::Voyage, Kind::Chart, Kind::Duel, Kind::Code, Kind::Place, Kind::Map]),
        body in prop::collection::vec(any::<u8>(), 0..80),
        text in "\\PC{0,40}",
    ) {
        for data in [seal(kind, &body).unwrap(), text] {
            drop(Link::read(&format!("#{}={data}", kind.key())));
        }
    }
}

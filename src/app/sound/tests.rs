//! What comes out of the speaker, measured with no device.

use super::cue::{Cue, SpeakerCommand};
use super::mixing::{CEILING, MixingDesk};
use super::scene::commands;
use super::score::{falling_masts, notes};
use super::synth::{self, RATE};
use crate::app::camera::Camera;
use crate::app::draw::ripple::RIPPLE_SECONDS;
use crate::geometry::{Vec2, vec2};
use crate::rules::Load;
use crate::scenario::{ShipId, Thing};
use crate::scenes::{game, play, ship, with};
use crate::sim::{Event, EventKind, Fire, Order, Orders, Tick};
use serde_json::json;

const MIDDLE: Vec2 = vec2(1000.0, 1000.0);

/// What is asked of the speaker in each frame of a turn, at 20 frames a second and full volume.
/// Each command comes with the second at which its frame began.
fn heard(events: &[Event]) -> Vec<(f32, SpeakerCommand)> {
    let mut camera = Camera::new(2.0 * MIDDLE, MIDDLE, 2.0);
    camera.set_viewport(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(800.0, 600.0)));
    let mut heard = Vec::new();
    for frame in 0..60_u8 {
        let start = f32::from(frame) / 20.0;
        let end = if frame == 59 { f32::MAX } else { f32::from(frame + 1) / 20.0 };
        let asked = commands(notes(events), start..end, &camera, 1.0);
        heard.extend(asked.into_iter().map(|command| (start, command)));
    }
    heard
}

/// The seconds of the turn at which a cue is played.
fn times(events: &[Event], wanted: Cue) -> Vec<f32> {
    let time = |(start, command)| match command {
        SpeakerCommand::Play { cue, delay, .. } if cue == wanted => Some(start + delay),
        _ => None,
    };
    heard(events).into_iter().filter_map(time).collect()
}

/// The left channel of a turn's first five seconds.
fn recording(events: &[Event]) -> Vec<f32> {
    let (mut desk, output) = MixingDesk::new([0.0; 2]);
    for (start, command) in heard(events) {
        if let SpeakerCommand::Play { cue, gains, pitch, delay } = command {
            desk.perform(SpeakerCommand::Play { cue, gains, pitch, delay: start + delay });
        }
    }
    output.step_by(2).take(5 * RATE as usize).collect()
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The first turn of two lines of ships of one class, which fire at once.
fn exchange(a_side: u8, class: &str) -> Vec<Event> {
    let one = |index: u8| {
        let place = [850.0 + 60.0 * f32::from(index / 2), 950.0 + 100.0 * f32::from(index % 2)];
        let team = ["red", "blue"][usize::from(index % 2)];
        with(ship(&format!("ship {index}"), class, place, 90.0, 6.0), json!({"team": team}))
    };
    let ships: Vec<_> = (0..2 * a_side).map(one).collect();
    game(json!({"ships": ships})).advance(Orders::default()).events
}

fn event(tick: u16, what: EventKind) -> Event {
    Event { tick: Tick(tick), position: MIDDLE, what }
}

#[test]
fn every_cue_is_audible_stays_in_range_and_ends_in_silence() {
    for kind in Cue::ALL {
        let samples = synth::cue(kind);
        assert!(loudness(&samples) > 0.03, "{kind:?}");
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{kind:?}");
        assert!(samples.last().unwrap().abs() < 0.001, "{kind:?}");
    }
}

#[test]
fn an_event_is_heard_once_from_its_own_side_and_fainter_out_of_view() {
    let splash = |(tick, x)| Event {
        position: vec2(x, 1000.0),
        ..event(tick, EventKind::Skip { shot: 1, by: Thing::Land })
    };
    let events = [(30, 850.0), (60, 1150.0), (90, 1900.0)].map(splash);
    let gains = heard(&events).into_iter().filter_map(|(_, command)| match command {
        SpeakerCommand::Play { gains, .. } => Some(gains),
        SpeakerCommand::Weather(_) => None,
    });
    let gains: Vec<_> = gains.collect();
    let [west, east, far] = gains[..] else { panic!("three splashes were heard as {gains:?}") };
    assert!(west[0] > 2.0 * west[1] && east[1] > 2.0 * east[0] && far[1] < east[1] / 10.0);
}

#[test]
fn a_broadside_is_heard_gun_by_gun_as_it_is_seen() {
    for (class, guns) in [("sloop", 4), ("two-decker", 12)] {
        let times = times(&exchange(1, class), Cue::Gun);
        assert_eq!(times.len(), guns);
        assert!((times[guns - 1] - times[0] - RIPPLE_SECONDS).abs() < 0.001, "{times:?}");
    }
}

#[test]
fn six_a_side_are_loud_but_never_clip_and_need_few_voices() {
    let mut events = exchange(6, "two-decker");
    for id in 0..3 {
        events.push(event(80, EventKind::Wrecked { thing: ShipId(id).into(), cause: None }));
    }
    assert!(notes(&events).len() > 250 && heard(&events).len() < 60, "{}", heard(&events).len());
    let samples = recording(&events);
    assert!(samples.iter().all(|sample| sample.abs() <= CEILING));
    assert!(loudness(&samples[..RATE as usize / 2]) > 0.15);
    // A clipped wave has flat tops.
    let is_flat = |run: &[f32]| run.iter().all(|sample| sample.abs() > 0.999 * CEILING);
    let flat = samples.windows(4).filter(|run| is_flat(run)).count();
    assert!(flat < samples.len() / 500, "{flat}");
}

#[test]
fn a_boarding_is_heard_with_no_gap_for_as_long_as_it_lasts() {
    let round = EventKind::Boarding { between: [ShipId(0), ShipId(1)], lost: [0.1; 2] };
    let samples = recording(&[30, 60, 90, 120].map(|tick| event(tick, round)));
    let tenths: Vec<_> = samples.chunks(RATE as usize / 10).map(loudness).collect();
    assert!(tenths[6..26].iter().all(|&tenth| tenth > 0.015), "{tenths:?}");
    assert!(tenths[..4].iter().chain(&tenths[32..]).all(|&tenth| tenth < 0.001), "{tenths:?}");
}

#[test]
fn a_ship_that_is_lost_as_the_turn_ends_is_heard_to_the_last() {
    let events = [event(179, EventKind::Wrecked { thing: ShipId(0).into(), cause: None })];
    assert_eq!([Cue::Blast, Cue::BreakUp].map(|cue| times(&events, cue).len()), [3, 1]);
}

#[test]
fn a_fleet_that_surrenders_raises_one_cheer() {
    let events = [0, 1, 2].map(|id| event(180, EventKind::Struck { ship: ShipId(id) }));
    assert_eq!(times(&events, Cue::Cheer).len(), 1);
}

#[test]
fn a_mast_is_heard_to_fall_when_the_chain_that_cuts_it_strikes() {
    let theirs =
        with(ship("theirs", "frigate", [1000.0, 1060.0], 90.0, 0.0), json!({"team": "blue"}));
    let mut game =
        game(json!({"ships": [ship("ours", "frigate", MIDDLE.to_array(), 90.0, 0.0), theirs]}));
    let mut orders = Orders::default();
    orders.give(ShipId(0), Order::Load(Load::Chain));
    orders.give(ShipId(1), Order::Fire(Fire::Hold));
    let logs = play(&mut game, orders, 3);
    let falls: Vec<_> =
        logs.iter().map(|log| falling_masts(&log.tracks, game.scenario())).collect();
    assert!(falls[0].is_empty() && !falls[1].is_empty() && falls[2].is_empty(), "{falls:?}");
    for fall in &falls[1] {
        let is_chain =
            |event: &&Event| matches!(event.what, EventKind::Hit { load: Load::Chain, .. });
        assert!(
            logs[1].events.iter().filter(is_chain).any(|hit| hit.tick.seconds() == fall.seconds)
        );
    }
}

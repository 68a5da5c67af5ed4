//! A duel goes on once both players have upgraded, at whatever step they stood.

use super::*;
use crate::game::Checkpoint;
use crate::map::MapFile;
use crate::rules::Rules;
use crate::scenario::{TeamId, compile};
use crate::sim::{Course, Orders, Outcome, Verdict};
use std::sync::Arc;

/// The duel as an earlier simulation would have left it: with other ends to its turns.
/// `second_outcome`, if it is given, replaces the outcome of the second turn.
fn as_before(duel: &Duel, second_outcome: Option<Option<Outcome>>) -> Duel {
    let mut record = duel.game().clone();
    let mut invitation = duel.invitation().clone();
    invitation.simulation = 0;
    record.duel.as_mut().unwrap().invitation = invitation.packet().to_string();
    for (index, turn) in record.turns.iter_mut().map(Arc::make_mut).enumerate() {
        let mut end = turn.end.snapshot.clone();
        end.ships[0].motion.position.x += 1.0 + index as f32;
        if index == 1
            && let Some(outcome) = second_outcome
        {
            end.tally.outcome = outcome;
        }
        turn.end = Checkpoint::new(end);
        turn.simulation = 0;
    }
    Duel::resume(record).unwrap()
}

/// Each player says what she has to, until the match is decided for both.
fn play_out(duels: &mut [Duel; 2]) {
    for from in [0, 1].repeat(8) {
        if !duels[from].is_over() && duels[from].fixed().is_none() {
            duels[from].fix(&Orders::default()).unwrap();
        }
        let heard = duels[from].outgoing().map(|packet| duels[1 - from].receive(&packet));
        assert!(matches!(heard, None | Some(Ok(()) | Err(DuelError::Repeated))), "{heard:?}");
    }
    assert!(duels[0].is_over() && duels[0].game().turns == duels[1].game().turns);
}

/// The two players after so many messages, on a map that is decided by `turn_limit`.
fn after_messages(count: usize, turn_limit: u32) -> [Duel; 2] {
    let map = MapFile { turn_limit, ..shipped("narrows").scenario().map.clone() };
    let mut duels = pair_on(&Game::new(compile(map, Rules::shipped()).unwrap()), 1);
    for from in [0, 1].into_iter().cycle().take(count) {
        let packet = say(&mut duels[from], &order(FIRST, Course::Steer(45.0.into())));
        duels[1 - from].receive(&packet).unwrap();
    }
    duels
}

#[test]
fn it_goes_on_from_every_step_and_the_turns_that_both_had_stay_as_they_were() {
    for count in 0..6 {
        let mut duels = after_messages(count, 4).map(|duel| as_before(&duel, None));
        let agreed = duels[1].game().turns.clone();
        play_out(&mut duels);
        assert!(duels[0].game().turns_played() == 4 && duels[0].game().turns.starts_with(&agreed));
    }
}

#[test]
fn it_goes_on_when_the_two_simulations_disagree_whether_it_is_over() {
    let won = Outcome { winner: Some(TeamId(0)), by: Verdict::LastAfloat };
    for (turn_limit, before) in [(2, None), (4, Some(won))] {
        let mut duels = after_messages(4, turn_limit).map(|duel| as_before(&duel, Some(before)));
        play_out(&mut duels);
        assert_eq!(duels[0].game().turns_played(), turn_limit as usize);
    }
}

#[test]
fn it_goes_on_when_each_played_the_last_turn_under_another_release() {
    let [inviter, mut guest] = after_messages(4, 4);
    guest.receive(&inviter.outgoing().unwrap()).unwrap();
    let mut record = as_before(&guest, None).game().clone();
    let last = Arc::make_mut(record.turns.last_mut().unwrap());
    last.end.snapshot.ships[1].motion.position.y += 3.0;
    last.end.hash = last.end.snapshot.hash();
    play_out(&mut [as_before(&inviter, None), Duel::resume(record).unwrap()]);
}

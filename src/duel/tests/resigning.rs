use super::*;
use crate::scenario::TeamId;
use crate::sim::Orders;

#[test]
fn either_player_may_resign_at_any_step_and_both_records_agree_who_won() {
    for (messages, loser) in (0..5).flat_map(|messages| [(messages, 0), (messages, 1)]) {
        let mut duels = pair();
        for from in [0, 1].into_iter().cycle().take(messages) {
            let packet = say(&mut duels[from], &Orders::default());
            duels[1 - from].receive(&packet).unwrap();
        }
        duels[loser].resign().unwrap();
        let resignation = reloaded(&duels[loser]).outgoing().unwrap();
        assert_eq!(duels[loser].receive(&resignation), Err(DuelError::Reflected));
        duels[1 - loser].receive(&resignation).unwrap();
        for duel in &mut duels {
            assert_eq!(reloaded(duel).game().outcome().unwrap().winner, Some(TeamId(1 - loser)));
            assert_eq!(duel.fix(&Orders::default()), Err(DuelError::Over));
        }
        assert_eq!(duels[1 - loser].resign(), Err(DuelError::Over));
        assert_eq!(duels[1 - loser].outgoing(), None);
        if loser == 0 {
            assert_eq!(
                duels[0].game().turns,
                duels[1].game().turns,
                "the guest sees the last turn"
            );
        }
    }
}

#[test]
fn two_resignations_that_cross_leave_one_winner() {
    let mut duels = pair();
    let resignations = duels.each_mut().map(|duel| {
        duel.resign().unwrap();
        duel.outgoing().unwrap()
    });
    assert_eq!(duels[0].receive(&resignations[1]), Err(DuelError::Over));
    duels[1].receive(&resignations[0]).unwrap();
    assert_eq!(duels.map(|duel| duel.game().outcome().unwrap().winner), [Some(TeamId(1)); 2]);
}

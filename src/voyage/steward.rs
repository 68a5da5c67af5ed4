//! A computer captain's choices on a voyage. They are the same at every level, which differ only at sea.

use super::port::Deal;
use super::state::Voyage;
use crate::ai::Level;
use crate::game::Game;
use crate::scenario::TeamId;
use crate::text::Checked;

/// Plays up to so many more battles of a voyage that is in port, and keeps no record of them.
pub fn sail(mut voyage: Voyage, level: Level, battles: usize) -> Checked<Voyage> {
    for _ in 0..battles {
        if voyage.result().is_some() {
            break;
        }
        let choice = make_ready(&mut voyage);
        let mut game = voyage.engage(choice)?;
        fight(&voyage, &mut game, level);
        voyage.settle(&game);
    }
    Ok(voyage)
}

/// Does the business of the port, and gives the battle to sail for.
pub fn make_ready(voyage: &mut Voyage) -> usize {
    go_ashore(voyage);
    choose(voyage).unwrap_or_default()
}

/// Sells what cannot fight, mends the rest, and spends what is left on ships before refits.
fn go_ashore(voyage: &mut Voyage) {
    let worth = |voyage: &Voyage, class: &str| {
        voyage.class(class).ok().filter(|class| class.has_guns()).map_or(0.0, |class| class.cost)
    };
    let weakest = |voyage: &Voyage| {
        let worths = voyage.fleet.iter().map(|ship| worth(voyage, &ship.class));
        worths.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    while (voyage.is_overfull() || weakest(voyage).1 == 0.0)
        && voyage.deal(&Deal::Sell(weakest(voyage).0)).is_ok()
    {}
    _ = voyage.deal(&Deal::MendAll);
    let mut hulls = voyage.hulls();
    hulls.sort_by(|a, b| worth(voyage, b).total_cmp(&worth(voyage, a)));
    for class in hulls.iter().cycle().take(3 * hulls.len()) {
        let mut traded = voyage.clone();
        let (ship, least) = weakest(voyage);
        if voyage.fleet.len() >= voyage.sea.terms.most_ships && worth(voyage, class) > least + 1.0 {
            _ = traded.deal(&Deal::Sell(ship));
        }
        if traded.deal(&Deal::Buy(class.clone())).is_ok() {
            *voyage = traded;
        }
    }
    let is_last_port = voyage.stage() + 1 == voyage.route.len();
    if voyage.fleet.len() == voyage.sea.terms.most_ships && voyage.purse > 250 || is_last_port {
        for (ship, refit) in
            voyage.refits().into_iter().cycle().take(voyage.fleet.len()).enumerate()
        {
            _ = voyage.deal(&Deal::Refit(ship, refit));
        }
    }
}

/// The richest battle in which the fleet is well ahead, or else the safest.
fn choose(voyage: &Voyage) -> Option<usize> {
    let worths = voyage.fleet.iter().filter_map(|ship| {
        Some(voyage.class(&ship.class).ok()?.cost * f32::from(ship.hull) / 100.0)
    });
    let (ours, offers) = (worths.sum::<f32>(), voyage.route.get(voyage.stage())?);
    let safe = voyage
        .choices()
        .into_iter()
        .filter(|&choice| ours > 1.4 * voyage.enemy_strength(voyage.stage(), choice));
    let safest = || voyage.choices().into_iter().min_by_key(|&choice| offers[choice].danger);
    safe.max_by_key(|&choice| offers[choice].reward).or_else(safest)
}

/// Plays the battle that is under way to its end, or until it is time to retreat.
pub fn fight(voyage: &Voyage, game: &mut Game, level: Level) {
    let mut computer = game.usual_computer();
    computer.captains.push((TeamId(0), level));
    let may_retreat = voyage.stage() + 1 < voyage.route.len();
    let is_beaten = |game: &Game| {
        let (state, scenario) = (game.snapshot(), game.scenario());
        let worth = state.worth(scenario);
        may_retreat && state.points(scenario)[0] < 0.45 && worth[1] > 1.5 * worth[0]
    };
    while !game.is_over() && !is_beaten(game) {
        game.advance(computer.orders(&game.recent_turns()));
    }
}

//! Why a key or a button has done nothing, in words.

use crate::planning::Refusal;
use crate::scenario::{Scenario, ShipId};

pub fn words(refusal: Refusal, scenario: &Scenario) -> String {
    let name = |ship: ShipId| scenario.name_of(ship.into());
    let words = match refusal {
        Refusal::TurnIsPlaying => "Wait until this turn has played.",
        Refusal::OrdersAreSent => {
            "Your orders are sealed, and the other player's are still to come."
        }
        Refusal::BattleIsOver => "The battle is over.",
        Refusal::NoShipLeft => "You have no ship left to command.",
        Refusal::OutOfTheFight(ship) => &format!("{} is out of the fight.", name(ship)),
        Refusal::NotOursToOrder(ship) => {
            &format!("{} is not yours. Select one of your own ships.", name(ship))
        }
        Refusal::TurnStandsOnAVoyage => "On a voyage, a turn cannot be taken back.",
        Refusal::TurnStandsBetweenPeople => "Against another person, a turn cannot be taken back.",
        Refusal::NoPlayingOnBetweenPeople => "Against another person, play one turn at a time.",
        Refusal::NoHintBetweenPeople => "There is no hint against another person.",
        Refusal::NoTurnYet => "No turn has been played yet.",
        Refusal::NothingToUndo => "You have given no order in this turn to take back.",
        Refusal::NothingToRedo => "You have taken back no order to give again.",
        Refusal::NoWaypoint(ship) => &format!("{} has no waypoint to drop.", name(ship)),
        Refusal::NoOtherShip => "No other ship of yours can take orders.",
        Refusal::NoOtherEnemy => "There is no other enemy to select.",
        Refusal::FleetNeedsOurShip => "First select one of your own ships.",
        Refusal::GuessNeedsAnEnemy => "First select the enemy whose course you want to guess.",
        Refusal::NothingToGuess => "The enemy's orders are open, so there is nothing to guess.",
        Refusal::NoGuesses => "You have made no guesses.",
        Refusal::MapIsUnchanged => "There is no newer map to load.",
        Refusal::NotAReplay => "That key is for replays. Settings has the speed of a turn.",
    };
    words.to_owned()
}

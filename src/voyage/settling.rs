//! What a battle leaves of the fleet, and what it earns.

use super::state::{Aftermath, Ending, Engagement, Vessel, Voyage};
use crate::game::Game;
use crate::game::Story;
use crate::predict::Cancel;
use crate::scenario::{ShipId, TeamId};
use crate::text::{Checked, ensure};

const OURS: TeamId = TeamId(0);

impl Voyage {
    /// Commits to a choice.
    pub fn engage(&mut self, choice: usize) -> Checked<Game> {
        ensure!(self.choices().contains(&choice), "that battle cannot be reached from here");
        ensure!(
            !self.is_overfull(),
            "a fleet has at most {} ships; sell one first",
            self.sea.terms.most_ships
        );
        let game = self.battle(choice)?;
        self.battles.push(Engagement { choice, record: 0, tag: None, end: None });
        Ok(game)
    }

    /// Whether a match is the battle that this voyage began at a stage.
    pub fn is_battle_of(&self, stage: usize, game: &Game) -> bool {
        let (battle, scenario) = (&self.battles[stage], game.scenario());
        if battle.tag.is_some() || game.voyage_tag.is_some() {
            return battle.tag == game.voyage_tag;
        }
        match &battle.end {
            Some(end) => end.hash == game.latest().hash.to_string(),
            None => {
                scenario.title() == self.route[stage][battle.choice].title()
                    && self.fleet.iter().all(|ship| scenario.find_ship(&ship.name).is_ok())
            }
        }
    }

    /// What retreating costs, besides any ship that is grappled.
    pub fn price_of_retreat(&self) -> u32 {
        (self.purse as f32 * self.sea.terms.retreat).round() as u32
    }

    /// Takes the result of the battle that is under way. To settle one that is not over is to retreat from it.
    pub fn settle(&mut self, game: &Game) {
        let (stage, end) = (self.stage(), game.snapshot());
        let Some(offer) = self.offer(stage).cloned() else { return };
        let (ending, mut news) = match end.outcome().map(|outcome| outcome.winner) {
            Some(Some(OURS)) => {
                self.purse = self.purse.saturating_add(offer.reward);
                (Ending::Won, vec![format!("A victory, and {} in prize money.", offer.reward)])
            }
            Some(Some(_)) => (Ending::Lost, vec!["A defeat, and no prize money.".to_owned()]),
            Some(None) => {
                (Ending::Drawn, vec!["Neither side won, and there is no prize money.".to_owned()])
            }
            None => {
                let price = self.price_of_retreat().min(self.purse);
                self.purse -= price;
                let cost =
                    (price > 0).then(|| format!(", and threw {price} in stores over the side"));
                (Ending::Retreated, vec![format!("You broke off{}.", cost.unwrap_or_default())])
            }
        };
        let (scenario, stories, town) =
            (game.scenario(), game.stories(&Cancel::default()), &offer.town);
        let is_held = |id| ending == Ending::Retreated && is_grappled(game, id);
        let is_ours =
            |id| end.ship(id).is_fighting() && end.owner(id, scenario) == OURS && !is_held(id);
        let worn = |ship: &mut Vessel, id| {
            let (condition, left) =
                (end.ship(id).condition, |lost: f32| (100.0 * (1.0 - lost)).round() as u8);
            (ship.hull, ship.crew) = (left(condition.hull_lost).max(1), left(condition.crew_lost));
            ship.rigging = left(condition.rigging_lost);
        };
        for mut ship in std::mem::take(&mut self.fleet) {
            let Ok(id) = scenario.find_ship(&ship.name) else {
                self.fleet.push(ship);
                continue;
            };
            ship.history.extend(deeds(&stories[id.0]).map(|deeds| format!("{deeds} off {town}.")));
            if is_ours(id) {
                worn(&mut ship, id);
                self.fleet.push(ship);
            } else {
                let fate = if end.ship(id).condition.is_wrecked() { "wrecked" } else { "taken" };
                news.push(format!("{} was {fate}.", ship.name));
                ship.history.push(format!("Was {fate} off {town}."));
                self.gone.push(ship);
            }
        }
        for id in
            scenario.ship_ids().filter(|&id| scenario.ship(id).first_team != OURS && is_ours(id))
        {
            let (prize, captor) =
                (scenario.ship(id), stories[id.0].captured.map(|(_, by)| &*scenario.ship(by).id));
            let mut ship = Vessel::new(
                prize.id.clone(),
                &prize.class.name,
                format!("Taken by {} off {town}.", captor.unwrap_or("boarders")),
            );
            worn(&mut ship, id);
            news.push(format!("The {} {} is your prize.", ship.class, ship.name));
            self.fleet.push(ship);
        }
        self.battles[stage].end = Some(Aftermath {
            ending,
            turns: game.turns_played(),
            hash: game.latest().hash.to_string(),
            news,
        });
    }
}

fn is_grappled(game: &Game, id: ShipId) -> bool {
    let (end, scenario) = (game.snapshot(), game.scenario());
    let binds = |from: ShipId, to: ShipId| {
        end.ship(from).condition.grapnel.is_some_and(|line| line.to == to)
    };
    let mut enemies = scenario
        .ship_ids()
        .filter(|&other| end.ship(other).is_fighting() && end.owner(other, scenario) != OURS);
    enemies.any(|enemy| binds(enemy, id))
}

fn deeds(story: &Story) -> Option<String> {
    let ships = |count| if count == 1 { "an enemy".to_owned() } else { format!("{count} enemies") };
    match (story.wrecked, story.prizes) {
        (0, 0) => (story.taken > 0.5 && story.end.is_none()).then(|| "Was badly mauled".to_owned()),
        (wrecked, 0) => Some(format!("Wrecked {}", ships(wrecked))),
        (0, prizes) => Some(format!("Boarded and took {}", ships(prizes))),
        (wrecked, prizes) => Some(format!("Wrecked {} and took {prizes}", ships(wrecked))),
    }
}

//! What a battle leaves of the fleet, and what it earns.

use super::commission::Deed;
use super::events::Handicap;
use super::fight::OURS;
use super::state::{BattleEnding, BattleResult, ChosenBattle, Vessel, Voyage};
use crate::game::{Game, Story};
use crate::predict::Cancel;
use crate::scenario::ShipId;
use crate::sim::{AimState, Condition};
use crate::text::{Checked, ensure};

/// A ship that loses more than this share of her hull in a battle has it noted in her history.
const BADLY_DAMAGED: f32 = 0.5;
const NO_PRIZE: &str = "Only a ship that you board is a prize, not one that surrenders.";

/// A battle that is being settled.
struct EndedBattle<'a> {
    game: &'a Game,
    ending: BattleEnding,
    town: &'a str,
    /// What each ship did, in the order of [`ShipId`].
    stories: Vec<Story>,
}

impl Voyage {
    /// Commits to a choice, and gives its battle.
    pub fn engage(&mut self, choice: usize) -> Checked<Game> {
        ensure!(self.choices().contains(&choice), "that battle cannot be reached from here");
        self.check_in_port()?;
        self.check_room_for(self.fleet.len())?;
        let game = self.battle(choice)?;
        self.battles.push(ChosenBattle { choice, record: 0, tag: None, end: None });
        Ok(game)
    }

    /// Whether a match is the battle that this voyage began at a stage.
    pub fn is_battle_of(&self, stage: usize, game: &Game) -> bool {
        let battle = &self.battles[stage];
        if battle.tag.is_some() || game.voyage_tag.is_some() {
            return battle.tag == game.voyage_tag;
        }
        if let Some(end) = &battle.end {
            return end.hash == game.latest().hash.to_string();
        }
        let scenario = game.scenario();
        scenario.title() == self.route[stage][battle.choice].title()
            && self.fleet.iter().all(|ship| scenario.find_ship(&ship.name).is_ok())
    }

    /// What retreating costs, besides any ship that is grappled.
    pub fn price_of_retreat(&self) -> u32 {
        (self.purse as f32 * self.sea.terms.retreat).round() as u32
    }

    /// Takes the result of the battle that is under way. To settle one that is not over is to retreat from it.
    pub fn settle(&mut self, game: &Game) {
        let stage = self.stage();
        let Some(offer) = self.offer(stage).cloned() else { return };
        let ending = ending_of(game);
        let stories = game.stories(&Cancel::default());
        let battle = EndedBattle { game, ending, town: &offer.town, stories };

        let mut news = vec![self.settle_purse(ending, offer.reward)];
        let has_met_aim = game.snapshot().second_aim(game.scenario()) == Some(AimState::Met);
        if has_met_aim {
            self.purse = self.purse.saturating_add(offer.bonus);
            news.push(format!("The second aim earned {}.", offer.bonus));
        }
        let gone_before = self.gone.len();
        self.settle_fleet(&battle, &mut news);
        let prizes = self.take_prizes(&battle, &mut news);
        let ships = &game.scenario().map.ships;
        self.names_met.extend(ships.iter().map(|ship| ship.id.clone()));
        self.known_strength = Some(self.strength());
        if battle.has_enemy_surrendered() && !self.has_had_news(NO_PRIZE) {
            news.push(NO_PRIZE.to_owned());
        }
        let rivals = self.settle_rivals(game, ending, &mut news);
        let choice = self.battles[stage].choice;
        let is_pursuer_astern = self.caught_by(choice).is_none() && self.days_for_defeat() > 0;
        self.settle_pursuit(choice, ending, rivals.is_pursuer_beaten);
        let sails_on = !self.fleet.is_empty() && !self.is_last_stage(stage);
        if ending != BattleEnding::Won && is_pursuer_astern && sails_on {
            news.push("With no victory, your pursuer gains on you.".to_owned());
        }
        if rivals.is_pursuer_beaten
            && let Some(next) = &self.pursuit
        {
            news.push(format!("{} takes up the pursuit.", next.captain));
        }
        self.handicaps.retain(|handicap| matches!(handicap, Handicap::Flagship(_)));
        if ending == BattleEnding::Won {
            self.free_prisoners(&mut news);
        }
        self.battles[stage].end = Some(BattleResult {
            ending,
            turns: game.turns_played(),
            has_met_aim,
            hash: game.latest().hash.to_string(),
            news,
        });

        self.note_deeds(prizes, rivals.is_pursuer_beaten);
        if self.result().is_none() {
            let has_lost_a_ship = self.gone.len() > gone_before;
            self.come_into_port(ending, has_lost_a_ship, rivals.officers);
        }
    }

    /// Brings on the officers and the event that follow a battle, if the voyage goes on. `won_over`
    /// has the officers of the captains who were beaten.
    fn come_into_port(
        &mut self,
        ending: BattleEnding,
        has_lost_a_ship: bool,
        won_over: Vec<String>,
    ) {
        if !self.officers.prisoners.is_empty() {
            self.add_news("A win will free the prisoners.".to_owned());
        }
        if ending == BattleEnding::Won {
            self.offer_officers(won_over);
        }
        // A defeat that costs no ship brings no help, or it would pay to run from every battle.
        if ending == BattleEnding::Won || has_lost_a_ship {
            self.draw_event(ending);
        }
    }

    fn has_had_news(&self, sentence: &str) -> bool {
        self.fought().flat_map(|(_, end)| &end.news).any(|told| told == sentence)
    }

    fn note_deeds(&mut self, prizes: usize, is_pursuer_beaten: bool) {
        let aims = self.fought().filter(|(_, end)| end.has_met_aim).count();
        for (deed, is_done) in [
            (Deed::TwoPrizes, prizes >= 2),
            (Deed::ThreeAims, aims >= 3),
            (Deed::PursuerBeaten, is_pursuer_beaten),
            (Deed::VoyageWon, self.result() == Some(true)),
        ] {
            // A voyage from before there were officers is told of no deeds.
            if is_done && self.deeds.insert(deed) && !self.tables.officers.is_empty() {
                self.add_news(deed.news());
            }
        }
    }

    fn free_prisoners(&mut self, news: &mut Vec<String>) {
        for officer in std::mem::take(&mut self.officers.prisoners) {
            news.push(format!("The {officer} is free again."));
            self.post(&officer, self.berth_for(&officer));
        }
    }

    /// Takes the prize money or pays for the retreat, and gives the news of it.
    fn settle_purse(&mut self, ending: BattleEnding, reward: u32) -> String {
        match ending {
            BattleEnding::Won => {
                self.purse = self.purse.saturating_add(reward);
                format!("A victory, and {reward} in prize money.")
            }
            BattleEnding::Lost => "A defeat, and no prize money.".to_owned(),
            BattleEnding::Drawn => "Neither side won, and there is no prize money.".to_owned(),
            BattleEnding::Retreated => {
                let price = self.price_of_retreat().min(self.purse);
                self.purse -= price;
                if price > 0 {
                    format!("You broke off, and lost stores worth {price}.")
                } else {
                    "You broke off.".to_owned()
                }
            }
        }
    }

    /// Carries each ship's damage over, and strikes off the ships that were wrecked or taken.
    fn settle_fleet(&mut self, battle: &EndedBattle<'_>, news: &mut Vec<String>) {
        let town = battle.town;
        for mut ship in std::mem::take(&mut self.fleet) {
            let Ok(id) = battle.game.scenario().find_ship(&ship.name) else {
                self.fleet.push(ship);
                continue;
            };
            if let Some(summary) = summary_of(&battle.stories[id.0]) {
                ship.history.push(format!("{summary} off {town}."));
            }
            let condition = &battle.game.snapshot().ship(id).condition;
            if battle.sails_on_with_us(id) {
                copy_damage(condition, &mut ship);
                self.fleet.push(ship);
            } else {
                let fate = if condition.is_wrecked() { "wrecked" } else { "taken" };
                news.push(format!("{} was {fate}.", ship.name));
                ship.history.push(format!("Was {fate} off {town}."));
                self.settle_lost_officers(&mut ship, battle.ending, news);
                self.gone.push(ship);
            }
        }
    }

    /// The officers of a ship that is lost are saved in a victory, and are otherwise prisoners.
    fn settle_lost_officers(
        &mut self,
        ship: &mut Vessel,
        ending: BattleEnding,
        news: &mut Vec<String>,
    ) {
        if ship.officers.is_empty() {
            return;
        }
        let officers = ship.officers.join(" and ");
        if ending == BattleEnding::Won {
            news.push(format!("You saved her {officers}."));
            self.officers.waiting.append(&mut ship.officers);
        } else {
            news.push(format!("The enemy has her {officers}."));
            self.officers.prisoners.append(&mut ship.officers);
        }
    }

    /// Gives the number of prizes.
    fn take_prizes(&mut self, battle: &EndedBattle<'_>, news: &mut Vec<String>) -> usize {
        let scenario = battle.game.scenario();
        let ships_before = self.fleet.len();
        for id in scenario.ship_ids() {
            let prize = scenario.ship(id);
            if prize.first_team == OURS || !battle.sails_on_with_us(id) {
                continue;
            }
            let captor = match battle.stories[id.0].captured {
                Some((_, by)) => scenario.ship(by).id.as_str(),
                None => "boarders",
            };
            let origin = format!("Taken by {captor} off {}.", battle.town);
            let class = self.class_without_officers(&prize.class.name);
            let mut ship = Vessel::new(prize.id.clone(), class, origin);
            copy_damage(&battle.game.snapshot().ship(id).condition, &mut ship);
            news.push(format!("The {} {} is your prize.", ship.class, ship.name));
            self.fleet.push(ship);
        }
        self.fleet.len() - ships_before
    }
}

impl EndedBattle<'_> {
    fn has_enemy_surrendered(&self) -> bool {
        let (end, scenario) = (self.game.snapshot(), self.game.scenario());
        scenario.ship_ids().any(|id| end.ship(id).struck && end.owner(id, scenario) != OURS)
    }

    /// A retreat leaves behind any ship that an enemy has grappled.
    fn sails_on_with_us(&self, id: ShipId) -> bool {
        let end = self.game.snapshot();
        let is_left_behind = self.ending == BattleEnding::Retreated && is_grappled(self.game, id);
        end.ship(id).is_fighting() && end.owner(id, self.game.scenario()) == OURS && !is_left_behind
    }
}

fn ending_of(game: &Game) -> BattleEnding {
    let Some(outcome) = game.snapshot().outcome() else { return BattleEnding::Retreated };
    match outcome.winner {
        Some(OURS) => BattleEnding::Won,
        Some(_) => BattleEnding::Lost,
        None => BattleEnding::Drawn,
    }
}

/// Whether an enemy that is still in the fight has a line aboard this ship.
fn is_grappled(game: &Game, id: ShipId) -> bool {
    let end = game.snapshot();
    game.scenario().ship_ids().any(|other| {
        let ship = end.ship(other);
        ship.is_fighting()
            && end.owner(other, game.scenario()) != OURS
            && ship.condition.grapnel.is_some_and(|line| line.to == id)
    })
}

fn copy_damage(condition: &Condition, ship: &mut Vessel) {
    let percent_left = |share_lost: f32| (100.0 * (1.0 - share_lost)).round() as u8;
    ship.hull = percent_left(condition.hull_lost).max(1);
    ship.rigging = percent_left(condition.rigging_lost);
    ship.crew = percent_left(condition.crew_lost);
}

/// The start of a sentence for a ship's history, if her battle was worth one.
fn summary_of(story: &Story) -> Option<String> {
    let enemies =
        |count| if count == 1 { "an enemy".to_owned() } else { format!("{count} enemies") };
    let survived_badly_damaged = story.taken > BADLY_DAMAGED && story.end.is_none();
    match (story.wrecked, story.prizes) {
        (0, 0) if survived_badly_damaged => Some("Was badly mauled".to_owned()),
        (0, 0) => None,
        (wrecked, 0) => Some(format!("Wrecked {}", enemies(wrecked))),
        (0, prizes) => Some(format!("Boarded and took {}", enemies(prizes))),
        (wrecked, prizes) => Some(format!("Wrecked {} and took {prizes}", enemies(wrecked))),
    }
}

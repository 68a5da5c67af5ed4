//! The enemy's named captains: the flagship's, the one who pursues the fleet, and those who have escaped it.

use super::fight::{FightPlan, OURS, ShipGroup};
use super::state::{BattleEnding, EscapedCaptain, Pursuit, Voyage};
use super::tables::Tables;
use crate::game::Game;
use crate::scenario::ShipId;

/// A captain who escapes comes back so many stages later, or else with the flagship.
const STAGES_AWAY: usize = 2;

/// What became of the named captains of a battle.
#[derive(Default)]
pub(super) struct RivalsFates {
    /// The officers of the captains who were beaten.
    pub officers: Vec<String>,
    pub is_pursuer_beaten: bool,
}

impl Pursuit {
    pub(super) fn first(tables: &Tables, seed: u64) -> Option<Self> {
        let captain = tables.deal_captains(seed).pursuers.into_iter().next()?;
        Some(Self { captain, lead: tables.numbers.pursuit?.lead })
    }
}

impl Voyage {
    /// The last fight, and the group in it that is the flagship.
    pub fn flagship(&self) -> Option<(&FightPlan, &ShipGroup)> {
        let fight = &self.sea.fights[&self.route.last()?.first()?.fight];
        Some((fight, fight.groups.iter().find(|group| group.is_named)?))
    }

    /// The days that the pursuer gains while the fleet sails to a battle. The safe way is the long one.
    pub fn days_to(&self, stage: usize, choice: usize) -> u8 {
        let danger = self.route[stage][choice].danger;
        self.tables.numbers.pursuit.map_or(0, |pursuit| pursuit.days[danger])
    }

    /// The days that the pursuer gains by a battle that is not won.
    pub fn days_for_defeat(&self) -> u8 {
        let numbers = self.tables.numbers.pursuit.filter(|_| self.pursuit.is_some());
        numbers.map_or(0, |numbers| numbers.days_for_defeat)
    }

    /// The pursuer, if she would join the battle of a choice at this stage.
    pub fn caught_by(&self, choice: usize) -> Option<&String> {
        let pursuit = self.pursuit.as_ref()?;
        (pursuit.lead <= self.days_to(self.stage(), choice)).then_some(&pursuit.captain)
    }

    /// The captains who will join whichever battle is chosen at a stage.
    pub fn returning_at(&self, stage: usize) -> impl Iterator<Item = &EscapedCaptain> {
        self.escaped.iter().filter(move |escaped| escaped.stage == stage)
    }

    /// A captain is beaten only if her ship is wrecked or boarded. If her fleet loses without that, she slips away.
    pub(super) fn settle_rivals(
        &mut self,
        game: &Game,
        ending: BattleEnding,
        news: &mut Vec<String>,
    ) -> RivalsFates {
        let stage = self.stage();
        let scenario = game.scenario();
        let mut fates = RivalsFates::default();
        self.escaped.retain(|escaped| escaped.stage > stage);
        for id in scenario.ship_ids() {
            let Some(named) = &scenario.map.ships[id.0].captain else { continue };
            let name = &named.name;
            let Some(captain) = self.tables.captains.get(name) else { continue };
            let is_pursuer = self.pursuit.as_ref().is_some_and(|it| it.captain == *name);
            if is_wrecked_or_taken(game, id) {
                news.push(format!("{name} is beaten."));
                self.captains_beaten.push(name.clone());
                fates.officers.push(captain.officer.clone());
                fates.is_pursuer_beaten |= is_pursuer;
            } else if is_pursuer {
                news.push(format!("{name} falls astern, but is still on your trail."));
            } else if ending == BattleEnding::Won && !self.is_last_stage(stage) {
                news.push(format!("{name} escaped, and will be back."));
                self.escaped.push(EscapedCaptain {
                    captain: name.clone(),
                    class: self.class_without_officers(&scenario.ship(id).class.name).to_owned(),
                    stage: (stage + STAGES_AWAY).min(self.route.len() - 1),
                });
            }
        }
        fates
    }

    /// Moves the pursuer on, as the battle of this stage's `choice` ends.
    pub(super) fn settle_pursuit(&mut self, choice: usize, ending: BattleEnding, is_beaten: bool) {
        let stage = self.stage();
        let Some(numbers) = self.tables.numbers.pursuit else { return };
        let Some(mut pursuit) = self.pursuit.clone() else { return };
        if is_beaten {
            let pursuers = self.tables.deal_captains(self.seed).pursuers;
            let next = pursuers.into_iter().skip_while(|name| *name != pursuit.captain).nth(1);
            let lead = numbers.lead.saturating_add(numbers.days_for_beating);
            self.pursuit = next.map(|captain| Pursuit { captain, lead });
        } else {
            pursuit.lead = match self.caught_by(choice) {
                Some(_) => numbers.lead,
                None => pursuit.lead - self.days_to(stage, choice),
            };
            self.pursuit = Some(pursuit);
        }
        if ending != BattleEnding::Won {
            self.change_lead(-i32::from(self.days_for_defeat()));
        }
        self.change_lead(self.port_of(&self.route[stage][choice]).days.into());
    }

    pub(super) fn change_lead(&mut self, days: i32) {
        if let Some(pursuit) = &mut self.pursuit {
            pursuit.lead = (i32::from(pursuit.lead) + days).clamp(0, u8::MAX.into()) as u8;
        }
    }
}

fn is_wrecked_or_taken(game: &Game, id: ShipId) -> bool {
    let end = game.snapshot();
    end.ship(id).condition.is_wrecked() || end.owner(id, game.scenario()) == OURS
}

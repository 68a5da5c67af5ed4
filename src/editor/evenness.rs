//! A map's trial, in which captains fight it several times.

use super::fight::{Fight, RunningFight};
use super::findings::Findings;
use super::item::Item;
use crate::game::Game;
use crate::map::MapFile;
use std::sync::Arc;

/// The fights so far. The next goes on in the background while the map is the same.
pub struct Evenness {
    /// The [`deciding_part`] of the map that is fought.
    tried: MapFile,
    /// The map in the editor, as it was last compared with that.
    edited: Arc<MapFile>,
    is_current: bool,
    start: Game,
    pub fights: Vec<Fight>,
    fighting: Option<RunningFight>,
}

impl Evenness {
    pub const FIGHTS: usize = 8;

    /// `start` is the `edited` map as it would be played.
    pub fn start(edited: Arc<MapFile>, start: Game) -> Self {
        Self {
            tried: deciding_part(&edited),
            edited,
            is_current: true,
            fighting: Some(RunningFight::start(start.clone(), 0)),
            start,
            fights: Vec::new(),
        }
    }

    /// The turn that the fight under way has reached, if there is one.
    pub fn turn(&self) -> Option<usize> {
        Some(self.fighting.as_ref()?.turns_played() + 1)
    }

    /// What the fights show, once all have ended.
    pub fn findings(&self) -> Option<Findings<'_>> {
        (self.fights.len() == Self::FIGHTS)
            .then(|| Findings::new(self.start.scenario(), &self.fights))
    }

    /// Takes in a fight that has ended, and starts the next.
    pub fn poll(&mut self) {
        if let Some(ended) = self.fighting.take_if(|fight| fight.job.is_done()) {
            self.fights.push(ended.job.result());
            self.start_next_fight();
        }
    }

    /// Waits for the fight that is under way, and says whether there is one.
    #[cfg(test)]
    pub fn wait(&self) -> bool {
        self.fighting.as_ref().map(|fight| fight.job.wait()).is_some()
    }

    /// Whether these are the fights of the map as it stands. Undoing a change makes them so again.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Compares the map in the editor with the one that is fought. The turn limit that the trial
    /// itself suggests takes no win away, so it counts as no change.
    pub fn follow(&mut self, edited: &Arc<MapFile>) {
        if Arc::ptr_eq(&self.edited, edited) {
            return;
        }
        self.edited = edited.clone();
        let mut now = deciding_part(edited);
        let suggested = self.findings().and_then(|findings| findings.pace());
        if suggested.is_some_and(|pace| pace.turn_limit == now.turn_limit) {
            now.turn_limit = self.tried.turn_limit;
        }
        self.is_current = now == self.tried;
        if !self.is_current {
            self.fighting = None;
        } else if self.fighting.is_none() {
            self.start_next_fight();
        }
    }

    fn start_next_fight(&mut self) {
        if self.fights.len() < Self::FIGHTS {
            let seed = self.fights.len() as u64;
            self.fighting = Some(RunningFight::start(self.start.clone(), seed));
        }
    }
}

/// The map without all that has no part in a fight.
fn deciding_part(map: &MapFile) -> MapFile {
    let mut map = map.clone();
    map.name.clear();
    map.description.clear();
    map.labels.clear();
    // Each ship is known by her place instead, under a name that nobody can type.
    for index in 0..map.ships.len() {
        Item::Ship(index).rename(&mut map, &format!("\0{index}"));
    }
    // Saving may rename the file of its rules, which the editor cannot change.
    map.colliders = None;
    if let Some(mission) = &mut map.mission {
        mission.id.clear();
        mission.briefing.clear();
        mission.second_briefing.clear();
        mission.hint.clear();
        mission.par = 0;
    }
    map
}

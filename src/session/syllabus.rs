//! What the lessons have reached. A lesson teaches an action by naming it in braces.

use crate::import::missions;
use crate::map::Mission;
use serde::Deserialize;
use std::sync::LazyLock;

/// The shipped lessons and missions, in the order of play.
static PATH: LazyLock<Vec<Mission>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct MissionMap {
        mission: Mission,
    }
    let maps = missions().filter_map(|(_, text)| serde_json::from_str::<MissionMap>(text).ok());
    maps.map(|map| map.mission).collect()
});

/// How far along the path of lessons a battle lies.
#[derive(Clone, Copy)]
pub struct Syllabus {
    /// A battle that is not on the path has no place, and withholds nothing.
    place: Option<usize>,
}

impl Syllabus {
    pub fn of(mission: Option<&Mission>) -> Self {
        let place = |mission: &Mission| PATH.iter().position(|known| known.id == mission.id);
        Self { place: mission.and_then(place) }
    }

    pub fn is_first_lesson(self) -> bool {
        self.place == Some(0)
    }

    /// Whether this lesson or an earlier one names an action.
    pub fn has_reached(self, action: &str) -> bool {
        self.place.is_none_or(|place| is_named(action, &PATH[..=place]))
    }

    /// Whether an action is first named in a later lesson. One that no lesson names is not.
    pub fn is_still_to_come(self, action: &str) -> bool {
        !self.has_reached(action) && is_named(action, &PATH)
    }
}

fn is_named(action: &str, missions: &[Mission]) -> bool {
    let mention = format!("{{{action}}}");
    missions.iter().flat_map(|mission| &mission.steps).any(|step| step.text.contains(&mention))
}

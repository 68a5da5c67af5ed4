//! What the player has chosen, as it is stored.

use super::keys::Keys;
use crate::ai::Level;
use crate::editor::SettledLand;
use crate::fleets::{Budget, Odds, Opposition, Setup};
use crate::session::Matchup;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The volume of everything is in per cent.
    pub volume: u8,
    /// The volume of the sea and the wind is in per cent of that.
    pub sea_volume: u8,
    /// The scale is in per cent of the size that suits the window.
    pub scale: u8,
    pub full_screen: bool,
    /// The width and height that the player last gave the window.
    pub window: Option<[u32; 2]>,
    pub quality: Quality,
    pub reduced_motion: bool,
    /// Turns are shown at so many per cent of true speed.
    pub turn_speed: u16,
    /// Whether an order selects the next ship that has none.
    pub auto_next: bool,
    pub keys: Keys,
    pub skirmish: SkirmishChoices,
    #[serde(skip_serializing_if = "SettledLand::is_empty")]
    pub settled_land: SettledLand,
}

/// What Skirmish was last set to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkirmishChoices {
    pub map: Option<ChosenMap>,
    pub mode: SkirmishMode,
    /// The odds are for open orders, and choose the captain.
    pub odds: Odds,
    /// The captain who plays with sealed orders.
    pub opponent: Level,
    pub budget: Budget,
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkirmishMode {
    OpenOrders,
    SealedOrders,
    HotSeat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChosenMap {
    Shipped(String),
    /// A generated map is known by its place on the shelf. The seed is new each time.
    Generated(usize),
    File(String),
}

impl SkirmishChoices {
    pub fn matchup(&self) -> Matchup {
        let opposition = match self.mode {
            SkirmishMode::OpenOrders => Opposition::Open(self.odds),
            SkirmishMode::SealedOrders => Opposition::Sealed(self.opponent),
            SkirmishMode::HotSeat => Opposition::HotSeat,
        };
        Matchup { setup: self.setup.clone(), opposition }
    }
}

impl Default for SkirmishChoices {
    fn default() -> Self {
        Self {
            map: None,
            mode: SkirmishMode::OpenOrders,
            odds: Odds::default(),
            opponent: Level::Easy,
            budget: Budget::default(),
            setup: Setup::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// The quality is low where there is no graphics card.
    Auto,
    Low,
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            sea_volume: 60,
            scale: 100,
            full_screen: false,
            window: None,
            quality: Quality::Auto,
            reduced_motion: false,
            turn_speed: 100,
            auto_next: false,
            keys: Keys::default(),
            skirmish: SkirmishChoices::default(),
            settled_land: SettledLand::default(),
        }
    }
}

/// Every screen fits into so many points.
const LEAST_ROOM: egui::Vec2 = egui::vec2(960.0, 600.0);
const LEAST_ZOOM: f32 = 0.25;

impl Settings {
    /// Seconds of a turn that are shown in a second.
    pub fn pace(&self) -> f32 {
        f32::from(self.turn_speed.clamp(25, 400)) / 100.0
    }

    /// The interface's zoom in a window of this size. It leaves screens the room that they need, if any zoom can.
    pub fn zoom(&self, window: egui::Vec2) -> f32 {
        const ROOMY: egui::Vec2 = egui::vec2(1536.0, 864.0);
        self.zoom_within((window / ROOMY).min_elem().max(1.0), window, LEAST_ROOM)
    }

    /// For a finger, controls are as large as the window allows, up to a point.
    pub fn zoom_for_fingers(&self, window: egui::Vec2, fits_a_phone: bool) -> f32 {
        const FINGER_SIZED: f32 = 1.3;
        const PHONE_ROOM: egui::Vec2 = egui::vec2(860.0, 400.0);
        let usual = self.zoom_within(FINGER_SIZED, window, LEAST_ROOM);
        if fits_a_phone { usual.max(self.zoom_within(1.0, window, PHONE_ROOM)) } else { usual }
    }

    fn zoom_within(&self, suited: f32, window: egui::Vec2, least_room: egui::Vec2) -> f32 {
        let wanted = suited * f32::from(self.scale.max(50)) / 100.0;
        // In steps, so that dragging a window's edge does not make fonts anew in every frame.
        (wanted.min((window / least_room).min_elem()) * 16.0).floor().max(16.0 * LEAST_ZOOM) / 16.0
    }
}

/// Whether a window is so small that even the least zoom leaves screens less room than they need.
pub fn is_too_small(room: egui::Vec2, zoom: f32) -> bool {
    zoom <= LEAST_ZOOM && (room.x < LEAST_ROOM.x || room.y < LEAST_ROOM.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::keys::Action;
    use crate::game::Stars;
    use crate::record::{PROGRESS, Progress, SETTINGS, Stored};
    use crate::text::json::Format;

    fn fixture<T: Clone + PartialEq + Default + Serialize + serde::de::DeserializeOwned>(
        text: &str,
        format: &'static Format,
    ) -> T {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let (stored, notice) = Stored::load(Some(file.path().to_owned()), format);
        assert_eq!(notice, None);
        stored.value
    }

    #[test]
    fn former_actions_hand_on_their_keys_and_keys_that_new_actions_would_have_stay_the_players() {
        let stored = r#"{"format": 1, "Keys": {"Reach": "F3", "danger": "I", "play": "O"}}"#;
        let keys = fixture::<Settings>(stored, &SETTINGS).keys;
        assert_eq!(keys.spell("{ring} {hint} {play}"), "[F3] [I] [O]");
        assert_eq!(keys.spell("{last_turn} {play_on}"), "[J] [P]");
    }

    #[test]
    fn the_hint_inherits_a_key_that_was_chosen_for_the_best_heading_but_never_t() {
        let keys = |stored| fixture::<Settings>(stored, &SETTINGS).keys.spell("{hint} {guess}");
        assert_eq!(keys(r#"{"format": 1, "keys": {"best": "F3"}}"#), "[F3] [T]");
        assert_eq!(keys(include_str!("../../tests/fixtures/released-1-settings.json")), "[J] [T]");
        assert_eq!(keys(include_str!("../../tests/fixtures/released-2-settings.json")), "[J] [T]");
    }

    #[test]
    fn a_skirmish_from_before_there_were_odds_becomes_a_fair_one_and_keeps_its_level() {
        let released = include_str!("../../tests/fixtures/released-2-settings.json");
        let choices = fixture::<Settings>(released, &SETTINGS).skirmish;
        assert_eq!(choices.matchup().opposition, Opposition::Open(Odds::Fair));
        assert_eq!(choices.opponent, Level::Hard);
        let with_no_level = r#"{"format": 1, "skirmish": {"opponent": null}}"#;
        assert_eq!(fixture::<Settings>(with_no_level, &SETTINGS), Settings::default());
    }

    #[test]
    fn released_files_that_have_the_usual_keys_get_the_usual_keys_of_today() {
        for released in [
            include_str!("../../tests/fixtures/released-1-settings.json"),
            include_str!("../../tests/fixtures/released-2-settings.json"),
        ] {
            let keys = fixture::<Settings>(released, &SETTINGS).keys;
            assert_eq!(keys.spell("{look_ahead} {play_on}"), "[Space] [O]");
            assert_eq!(keys, Keys::default());
        }
    }

    #[test]
    fn the_frozen_settings_with_odds_and_a_key_for_looking_ahead_open() {
        let stored = include_str!("../../tests/fixtures/simulation-3/settings.json");
        let settings = fixture::<Settings>(stored, &SETTINGS);
        assert_eq!(settings.keys.spell("{look_ahead} {play_on}"), "[F3] [O]");
        assert_eq!(settings.skirmish.matchup().opposition, Opposition::Open(Odds::Hard));
    }

    #[test]
    fn a_players_own_keys_are_kept_and_looking_ahead_takes_one_that_is_free() {
        for (stored, expected) in [
            (r#""play_on": "F3", "auto_next": "O""#, "[F3] [Space] [K]"),
            (r#""play_on": "Space", "keg": "O", "auto_next": "K""#, "[K] [Space] [O]"),
            (r#""play_on": "K", "keg": "Space", "auto_next": "O""#, "[K] [O] [Space]"),
            (r#""play_on": "Space", "look_ahead": "O""#, "[Space] [O] [K]"),
        ] {
            let text = format!(r#"{{"format": 1, "auto_next": true, "keys": {{{stored}}}}}"#);
            let settings = fixture::<Settings>(&text, &SETTINGS);
            assert_eq!(settings.keys.spell("{play_on} {look_ahead} {keg}"), expected);
            assert!(settings.auto_next);
        }
    }

    #[test]
    fn a_lesson_that_names_the_key_for_auto_next_points_to_the_setting() {
        let mut mission = serde_json::json!({"steps": [{"text": "Press {auto_next}."}]});
        crate::map::rename_former_actions(&mut mission);
        assert_eq!(mission["steps"][0]["text"], "Press \"Go to the next\" in Settings.");
    }

    #[test]
    fn hot_seat_is_remembered() {
        let stored = r#"{"format": 1, "skirmish": {"mode": "hot_seat"}}"#;
        let choices = fixture::<Settings>(stored, &SETTINGS).skirmish;
        assert_eq!(choices.matchup().opposition, Opposition::HotSeat);
    }

    #[test]
    fn settings_and_progress_of_format_1_open_whole() {
        let mut keys = Keys::default();
        keys.bind(Action::Play, egui::Key::Space);
        keys.bind(Action::PlayOn, egui::Key::P);
        let expected = Settings {
            volume: 35,
            sea_volume: 0,
            scale: 125,
            full_screen: true,
            quality: Quality::High,
            reduced_motion: true,
            keys,
            ..Settings::default()
        };
        assert_eq!(
            fixture::<Settings>(include_str!("../../tests/fixtures/settings-1.json"), &SETTINGS),
            expected
        );
        let progress: Progress =
            fixture(include_str!("../../tests/fixtures/progress-1.json"), &PROGRESS);
        assert_eq!(
            ["casting-off", "convoy", "the-boom"].map(|id| progress.stars(id)),
            [3, 1, 0].map(Stars)
        );
    }
}

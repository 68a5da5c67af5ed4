//! Settling a file's land, with made-up input and no window.

use super::browser::{Answer, Browser, BrowsingFor};
use super::tracing::TracingPage;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::battle::player_for_tests::{key_event, left_button};
use crate::editor::Tracing;
use crate::game::Game;
use crate::geometry::{Vec2, vec2};
use crate::import::ImportOptions;
use crate::import::picture::tests::{BLUE, GREEN, two_islands};
use crate::record;
use crate::text::Warnings;
use egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, Ui};
use serde_json::json;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Places on the picture of two islands, in shares of its size.
const PLACES: [Vec2; 3] = [vec2(0.275, 0.33), vec2(0.725, 0.63), vec2(0.5, 0.1)];
const PICTURE: &str = "The file's picture";

/// A window with a made-up clock, which lists the words of each frame with their places.
struct Desk {
    folder: tempfile::TempDir,
    egui: egui::Context,
    context: AppContext,
    seconds: f64,
    words: Vec<(String, Rect)>,
    page: Option<TracingPage>,
    /// The game that a page has set sail on.
    sailed: Rc<RefCell<Option<Game>>>,
}

impl Desk {
    fn new() -> Self {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        egui.enable_accesskit();
        Self {
            folder: tempfile::tempdir().unwrap(),
            egui,
            context: AppContext::default(),
            seconds: 0.0,
            words: Vec::new(),
            page: None,
            sailed: Rc::default(),
        }
    }

    fn write(&self, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join("coast");
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn playing(contents: impl AsRef<[u8]>) -> Self {
        let mut desk = Self::new();
        desk.play(&desk.write(contents));
        desk
    }

    fn play(&mut self, path: &Path) {
        let sailed = self.sailed.clone();
        let launch = Box::new(move |game, _| {
            sailed.replace(Some(game));
            Ok(Destination::Title)
        });
        let tracing = Tracing::open(path, ImportOptions::default()).unwrap();
        self.page = Some(TracingPage::new(tracing, Some(launch)));
        self.act([]);
    }

    fn frame(&mut self, events: Vec<Event>, mut show: impl FnMut(&mut Ui, &mut AppContext)) {
        self.seconds += 0.2;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        let input =
            RawInput { screen_rect, events, time: Some(self.seconds), ..Default::default() };
        let mut output = self.egui.run_ui(input, |ui| show(ui, &mut self.context));
        output.textures_delta.clear();
        let nodes = output.platform_output.accesskit_update.take().unwrap().nodes;
        let placed = nodes.iter().filter_map(|(_, node)| {
            let area = node.bounds()?;
            let rect = Rect::from_x_y_ranges(
                area.x0 as f32..=area.x1 as f32,
                area.y0 as f32..=area.y1 as f32,
            );
            Some((node.label().or(node.value())?.to_owned(), rect))
        });
        self.words = placed.collect();
    }

    /// Gives the page each event in a frame of its own, and then lets it finish its work.
    fn act(&mut self, events: impl IntoIterator<Item = Event>) {
        let mut page = self.page.take().unwrap();
        for event in events {
            self.frame(vec![event], |ui, context| drop(page.frame(ui, context)));
        }
        for _ in 0..4 {
            self.frame(Vec::new(), |ui, context| drop(page.frame(ui, context)));
            page.tracing.wait();
            page.panes.wait();
        }
        self.page = Some(page);
    }

    fn find(&self, words: &str) -> Option<Rect> {
        self.words.iter().find(|(shown, _)| shown.contains(words)).map(|&(_, rect)| rect)
    }

    fn clicks(&self, label: &str, place: Vec2) -> [Event; 3] {
        let at = self.find(label).expect(label).lerp_inside(place.to_array());
        let button = |is_down| left_button(at, is_down, Modifiers::NONE);
        [Event::PointerMoved(at), button(true), button(false)]
    }

    fn click(&mut self, label: &str, place: Vec2) {
        self.act(self.clicks(label, place));
    }

    /// Presses Enter, and says which of the places are land in the battle.
    fn sail(&mut self) -> [bool; 3] {
        self.act(enter());
        land_at_places(&self.sailed.take().expect("Enter sets sail"))
    }
}

fn enter() -> [Event; 2] {
    [true, false].map(|is_down| key_event(Key::Enter, is_down))
}

fn land_at_places(game: &Game) -> [bool; 3] {
    PLACES.map(|place| game.scenario().land.coast.is_land(place * game.scenario().map.size))
}

/// Geographic data with the picture's two islands, of which the first is the larger.
fn two_polygons() -> String {
    let square = |place: Vec2, half: f32| {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        [corners.map(|[x, y]| [place.x + x * half, 1.0 - place.y + y * half])]
    };
    let squares = [square(PLACES[0], 0.1), square(PLACES[1], 0.08)];
    json!({"type": "MultiPolygon", "bbox": [0, 0, 1, 1], "coordinates": squares}).to_string()
}

#[test]
fn a_guess_is_shown_with_its_note_and_one_enter_sails_on_it() {
    let mut desk = Desk::playing(two_islands(GREEN, BLUE));
    assert!(desk.find("Land is all but what is blue.").is_some(), "{:?}", desk.words);
    assert!(desk.find("--").is_none() && desk.sailed.borrow().is_none());
    assert_eq!(desk.sail(), [true, true, false]);
    assert!(!desk.egui.has_requested_repaint(), "the page comes to rest");
}

#[test]
fn a_click_makes_water_and_a_click_on_its_mark_takes_it_back() {
    let mut desk = Desk::playing(two_polygons());
    desk.click(PICTURE, PLACES[1]);
    assert_eq!(desk.sail(), [true, false, false]);
    desk.click(PICTURE, PLACES[1]);
    assert_eq!(desk.sail(), [true, true, false]);
}

#[test]
fn a_click_on_most_of_the_land_swaps_it_and_undo_swaps_back() {
    let mut desk = Desk::playing(two_polygons());
    desk.click(PICTURE, PLACES[0]);
    assert_eq!(desk.sail(), [false, false, true]);
    desk.click("Undo", Vec2::splat(0.5));
    assert_eq!(desk.sail(), [true, true, false]);
}

#[test]
fn a_click_is_obeyed_after_a_swap() {
    for file in [two_islands(GREEN, BLUE), two_polygons().into_bytes()] {
        let mut desk = Desk::playing(file);
        desk.click("Swap land and water", Vec2::splat(0.5));
        desk.click(PICTURE, PLACES[2]);
        assert_eq!(desk.sail(), [true, true, false]);
    }
}

#[test]
fn enter_straight_after_a_click_sails_on_the_land_as_it_was_clicked() {
    let mut desk = Desk::playing(two_polygons());
    desk.act(desk.clicks(PICTURE, PLACES[1]).into_iter().chain(enter()));
    assert_eq!(land_at_places(&desk.sailed.take().unwrap()), [true, false, false]);
}

#[test]
fn a_picture_with_no_telling_waits_for_a_click() {
    let mut desk = Desk::playing(two_islands([255; 4], [255; 4]));
    assert!(desk.find("click its water").is_some() && desk.find("Set sail").is_none());
    desk.click(PICTURE, PLACES[2]);
    assert_eq!(desk.sail(), [false; 3]);
}

#[test]
fn what_was_settled_is_there_the_next_time_and_a_save_meanwhile_is_not_missed() {
    let mut desk = Desk::playing(two_polygons());
    desk.click(PICTURE, PLACES[1]);
    let stored = serde_json::to_string(&desk.context.settings).unwrap();
    desk.context.settings = serde_json::from_str(&stored).unwrap();
    desk.play(&desk.folder.path().join("coast"));
    desk.write(two_polygons().replacen('{', r#"{"name": "Newer", "#, 1));
    desk.act(enter());
    let game = desk.sailed.take().unwrap();
    assert_eq!((game.scenario().title(), land_at_places(&game)), ("Newer", [true, false, false]));
}

#[test]
fn a_file_opened_in_a_list_shows_its_guess_before_it_is_chosen() {
    let mut desk = Desk::new();
    let mut browser = Browser::new(BrowsingFor::Joining);
    browser.open(desk.write(two_polygons()));
    let mut chosen = None;
    let mut events = Vec::new().into_iter();
    // Whichever thread is first, nothing is pressed until the page shows what it is pressed on.
    while chosen.is_none() {
        if desk.find("Land is").is_some()
            && desk.find(PICTURE).is_some()
            && desk.find("Undo").is_none()
            && events.len() == 0
        {
            events = [&desk.clicks(PICTURE, PLACES[1])[..], &enter()].concat().into_iter();
        }
        desk.frame(events.next().into_iter().collect(), |ui, context| {
            chosen = browser.show(ui, context, ["Choose a map", "Invite"], |_, _, _| ());
        });
    }
    let Some(Answer::Map(game)) = chosen else { panic!("no map was chosen") };
    assert_eq!(land_at_places(&game), [true, false, false]);
    assert!(!browser.chosen().has_unseen_guess());
}

#[test]
fn land_that_a_layer_or_an_option_declares_is_no_guess() {
    let desk = Desk::new();
    let is_guessed = |text: &str, options| {
        let game = record::open(&desk.write(text), &options, &mut Warnings::default()).unwrap();
        game.assets.is_land_guessed
    };
    let tiled = |layer: &str| {
        let rock = json!({"id": 1, "x": 20, "y": 20, "width": 60, "height": 60});
        let layers = [json!({"type": "objectgroup", "name": layer, "objects": [rock]})];
        json!({"width": 50, "height": 36, "tilewidth": 16, "tileheight": 16, "layers": layers})
            .to_string()
    };
    let named = ImportOptions { solid: vec!["Things".to_owned()], ..Default::default() };
    assert!(!is_guessed(&tiled("Land"), ImportOptions::default()));
    assert!(is_guessed(&tiled("Things"), ImportOptions::default()));
    assert!(!is_guessed(&tiled("Things"), named));
    assert!(is_guessed(&two_polygons(), ImportOptions::default()));
    assert!(!is_guessed(r#"{"size": [600, 600]}"#, ImportOptions::default()));
}

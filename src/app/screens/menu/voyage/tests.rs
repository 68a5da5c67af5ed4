//! The pages between battles, with made-up input and no window.

use super::VoyagePage;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::battle::player_for_tests::left_button;
use crate::record::{SavedVoyage, load_voyage};
use crate::scenario::TeamId;
use crate::sim::{Outcome, Verdict};
use crate::text::Warnings;
use crate::voyage::{Commission, Deal, Deed, Sea, Voyage};
use egui::{Event, Modifiers, Pos2, RawInput, Rect, Shape, Vec2, vec2};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// The interface is never given less room than this.
const SMALLEST_WINDOW: Vec2 = vec2(960.0, 600.0);

static AT_HOME: LazyLock<Voyage> = LazyLock::new(|| {
    let [sea, ..] = Sea::shipped();
    Voyage::new(sea, &Commission::of_seed(3)).unwrap()
});

/// The first battle is won, with nobody harmed.
static AFTER_A_WIN: LazyLock<Voyage> = LazyLock::new(|| {
    let mut voyage = AT_HOME.clone();
    let mut game = voyage.engage(0).unwrap();
    Arc::make_mut(&mut game.start).snapshot.tally.outcome =
        Some(Outcome { winner: Some(TeamId(0)), by: Verdict::LastAfloat });
    voyage.settle(&game);
    voyage
});

/// A voyage's page in the smallest window.
struct Reader {
    folder: tempfile::TempDir,
    egui: egui::Context,
    context: AppContext,
    page: Option<VoyagePage>,
    seconds: f64,
    controls: Vec<(String, Rect)>,
    /// Each text that the last frame painted, and whether all of it was in view.
    texts: Vec<(String, bool)>,
    destination: Option<Destination>,
}

impl Reader {
    fn of(voyage: Voyage) -> Self {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        egui.enable_accesskit();
        let mut reader = Self {
            folder: tempfile::tempdir().unwrap(),
            egui,
            context: AppContext::default(),
            page: None,
            seconds: 0.0,
            controls: Vec::new(),
            texts: Vec::new(),
            destination: None,
        };
        reader.page = Some(VoyagePage::new(SavedVoyage::begin(voyage, &reader.path()).unwrap()));
        reader.rest();
        reader
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("voyage.json")
    }

    fn saved(&self) -> Voyage {
        load_voyage(&self.path(), &mut Warnings::default()).unwrap()
    }

    /// Builds the page anew, as the way back from a trial does.
    fn come_back(&mut self) {
        self.page = None;
        let saved = SavedVoyage::open(&self.path(), &mut Warnings::default()).unwrap();
        self.page = Some(VoyagePage::new(saved));
        self.rest();
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frame_after(0.5, events);
    }

    fn frame_after(&mut self, seconds: f64, events: Vec<Event>) {
        self.seconds += seconds;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SMALLEST_WINDOW));
        let input =
            RawInput { screen_rect, events, time: Some(self.seconds), ..Default::default() };
        let page = self.page.as_mut().unwrap();
        let mut output = self.egui.run_ui(input, |ui| {
            self.destination = page.frame(ui, &mut self.context).or(self.destination.take());
        });
        page.wait_for_jobs();
        output.textures_delta.clear();
        self.controls.clear();
        for (_, node) in output.platform_output.accesskit_update.take().unwrap().nodes {
            if let (Some(label), Some(area)) = (node.label(), node.bounds()) {
                let corner = |x, y| Pos2::new(x as f32, y as f32);
                let rect = Rect::from_min_max(corner(area.x0, area.y0), corner(area.x1, area.y1));
                self.controls.push((label.to_owned(), rect));
            }
        }
        self.texts.clear();
        for clipped in output.shapes {
            if let Shape::Text(text) = clipped.shape
                && !text.galley.is_empty()
            {
                let is_in_view = clipped.clip_rect.contains_rect(text.visual_bounding_rect());
                self.texts.push((text.galley.text().to_owned(), is_in_view && !text.galley.elided));
            }
        }
    }

    fn rest(&mut self) {
        for _ in 0..4 {
            self.frame(vec![Event::PointerGone]);
        }
    }

    #[track_caller]
    fn point_at(&mut self, label: &str) -> Pos2 {
        let found = self.controls.iter().find(|(shown, _)| shown.starts_with(label));
        let at = found.unwrap_or_else(|| panic!("no {label:?} in {:?}", self.controls)).1.center();
        self.frame(vec![Event::PointerMoved(at)]);
        at
    }

    #[track_caller]
    fn double_click(&mut self, label: &str) {
        let at = self.point_at(label);
        for is_down in [true, false, true, false] {
            self.frame_after(0.05, vec![left_button(at, is_down, Modifiers::NONE)]);
        }
        self.rest();
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        let at = self.point_at(label);
        for is_down in [true, false] {
            self.frame(vec![left_button(at, is_down, Modifiers::NONE)]);
        }
        self.rest();
    }

    fn says(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    /// Checks the number of words and figures at rest, and that none is cut off.
    #[track_caller]
    fn assert_quiet(&self, most_words: usize) {
        let count = self.texts.iter().flat_map(|(text, _)| text.split_whitespace()).count();
        assert!(count <= most_words, "{count} words: {:?}", self.texts);
        assert!(self.texts.iter().all(|&(_, is_whole)| is_whole), "{:?}", self.texts);
    }
}

fn names<const N: usize>(names: [&str; N]) -> Vec<String> {
    names.map(str::to_owned).into()
}

/// The fleet is in a port of this kind, with the Hammer in its first ship.
fn in_port(kind: &str) -> Voyage {
    let mut voyage = Voyage { event: None, purse: 1000, ..AFTER_A_WIN.clone() };
    voyage.officers.offered.clear();
    voyage.route[0][0].port = Some(kind.to_owned());
    voyage.fleet[0].officers = names(["Hammer"]);
    voyage
}

#[test]
fn each_page_says_few_words_at_rest_and_all_of_them_fit_the_smallest_window() {
    Reader::of(AT_HOME.clone()).assert_quiet(110);

    let mut voyage = Voyage { event: Some("A treasure wreck".to_owned()), ..AFTER_A_WIN.clone() };
    voyage.officers.offered = names(["Hammer", "Skimmer", "Drover"]);
    let mut reader = Reader::of(voyage);
    reader.assert_quiet(60);
    reader.click("Take the Hammer");
    reader.assert_quiet(50);
    reader.click("Sail on");
    reader.assert_quiet(47);
    reader.click("Choose the next battle");
    reader.assert_quiet(100);
}

#[test]
fn every_event_and_every_officer_fits_the_smallest_window() {
    let rich = in_port("arsenal");
    for title in rich.tables.events.keys() {
        Reader::of(Voyage { event: Some(title.clone()), ..rich.clone() }).assert_quiet(78);
    }
    let officers: Vec<_> = rich.tables.officers.keys().cloned().collect();
    for offered in officers.chunks(3) {
        let mut voyage = AFTER_A_WIN.clone();
        voyage.officers.offered = offered.to_vec();
        Reader::of(voyage).assert_quiet(66);
    }
}

#[test]
fn a_trial_leads_back_to_the_officer_and_the_ship_that_were_picked() {
    let mut voyage = AFTER_A_WIN.clone();
    voyage.fleet[0].officers = names(["Hammer"]);
    voyage.officers.offered = names(["Skimmer", "Firemaster", "Drover"]);
    let mut reader = Reader::of(voyage.clone());
    assert!(reader.says("Goes with the Hammer"));
    for label in ["Firemaster", &voyage.fleet[1].name, "Try on the water"] {
        reader.click(label);
    }
    assert!(matches!(reader.destination, Some(Destination::Battle(_))));
    reader.come_back();
    reader.click("Take the Firemaster");
    assert_eq!(reader.saved().fleet[1].officers, ["Firemaster"]);
}

#[test]
fn a_waiting_officer_and_unmended_damage_are_pointed_out_until_they_are_seen_to() {
    let mut voyage = in_port("arsenal");
    voyage.fleet[0].hull = 50;
    voyage.officers.waiting = names(["Bull"]);
    let mut reader = Reader::of(voyage);
    assert!(reader.says("The Bull waits") && reader.says("not repaired"));
    assert!(reader.says("Refits") && !reader.says("Ships") && !reader.says("Officers"));
    for label in ["Bull", "Hammer", "Repair all"] {
        reader.click(label);
    }
    assert_eq!(reader.saved().fleet[0].officers, ["Bull"]);
    assert!(reader.says("The Hammer waits") && !reader.says("not repaired"));
    reader.click("Hammer");
    reader.click("Move here");
    assert!(!reader.says("waits") && reader.saved().officers.waiting.is_empty());
}

#[test]
fn a_full_fleet_trades_a_ship_in_at_the_stated_price_and_keeps_her_officers() {
    let mut voyage = in_port("dockyard");
    let class = voyage.classes_for_sale().remove(0);
    voyage.deal(&Deal::Buy(class.clone())).unwrap();
    let old = voyage.fleet[0].name.clone();
    let price = voyage.price(&Deal::Buy(class.clone())) + voyage.price(&Deal::Sell(0));
    let mut reader = Reader::of(voyage.clone());
    for label in [&class, &old, &format!("Trade {old} in, and pay {price}")] {
        reader.click(label);
    }
    let after = reader.saved();
    assert_eq!((after.fleet.len(), &after.gone[0].name), (3, &old));
    assert_eq!((&after.fleet[0].class, &after.fleet[0].officers), (&class, &names(["Hammer"])));
    assert_eq!(i64::from(voyage.purse - after.purse), price);
}

#[test]
fn a_ship_is_sold_by_a_second_click_but_not_by_a_double_one() {
    let voyage = in_port("arsenal");
    let mut reader = Reader::of(voyage.clone());
    reader.click(&voyage.fleet[1].name);
    reader.double_click("Sell for");
    assert_eq!(reader.saved().fleet.len(), voyage.fleet.len());
    reader.click("Really sell");
    assert_eq!(reader.saved().fleet.len(), voyage.fleet.len() - 1);
}

#[test]
fn a_refit_is_bought_for_the_ship_that_was_being_looked_at() {
    let voyage = in_port("arsenal");
    let refit = voyage.refits().remove(0);
    let mut reader = Reader::of(voyage.clone());
    for label in [&voyage.fleet[1].name, &refit, "Buy for"] {
        reader.click(label);
    }
    let fleet = reader.saved().fleet;
    assert_eq!((fleet[0].refits.len(), &fleet[1].refits), (0, &vec![refit]));
}

#[test]
fn the_route_warns_of_the_pursuer_and_says_when_she_arrives() {
    let mut voyage = AT_HOME.clone();
    let admiral = voyage.flagship().unwrap().1.captain.clone().unwrap().name;
    let pursuer = voyage.pursuit.clone().unwrap().captain;
    voyage.pursuit.as_mut().unwrap().lead = 0;
    let reader = Reader::of(voyage);
    assert!(reader.says(&format!("{pursuer} catches you here")) && reader.says(&admiral));
    assert!(reader.says(&format!(": {pursuer}'s ")) && reader.says("In turn "));
}

#[test]
fn the_ending_tells_the_rank_the_officers_and_what_was_earned() {
    let mut voyage = in_port("arsenal");
    voyage.route.truncate(1);
    voyage.deeds.insert(Deed::VoyageWon);
    let reader = Reader::of(voyage);
    for words in ["The voyage is won", "Lieutenant", "Hammer", "Lone frigate", "rank of Commander"]
    {
        assert!(reader.says(words), "no {words:?} in {:?}", reader.texts);
    }
    reader.assert_quiet(80);
}

#[test]
fn a_voyage_of_the_last_release_shows_nothing_that_it_lacks() {
    let path = Path::new("tests/fixtures/released-2-voyage/voyage.json");
    let mut voyage = load_voyage(path, &mut Warnings::default()).unwrap();
    voyage.battles.retain(|battle| battle.end.is_some());
    let mut reader = Reader::of(voyage);
    for next in ["Choose the next battle", "Port"] {
        for words in ["Officer", "berth", "behind", "Captain", "Admiral", "flagship", " more."] {
            assert!(!reader.says(words), "{words:?} in {:?}", reader.texts);
        }
        reader.click(next);
    }
    assert!(reader.says("Refits") && reader.says("Ships"));
}

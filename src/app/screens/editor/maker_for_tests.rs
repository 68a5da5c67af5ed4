//! A map maker for tests, who works the editor with made-up input and no window.
//!
//! She finds a control by its label, as a screen reader would. Her time is made up, and she waits
//! for the work in the background after each thing that she does.

use super::handles::Handle;
use super::screen::Editor;
use crate::app::context::AppContext;
use crate::app::pointer_kind::PointerKind;
use crate::app::screen::{Destination, Screen};
use crate::app::screens::battle::player_for_tests::left_button;
use crate::editor::{self, EditedMap, OpenedForEditing};
use crate::geometry::Vec2;
use crate::map::{BodyEntry, MapFile};
use crate::rules::Rules;
use crate::text::Warnings;
use egui::epaint::ClippedShape;
use egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, Role, Shape};
use serde_json::{Value, json};
use tempfile::TempDir;

const WINDOW: egui::Vec2 = egui::vec2(1280.0, 720.0);
const FRAME_SECONDS: f64 = 0.2;
/// A list or a sheet takes this many frames to find its size and its place.
const FRAMES_TO_SETTLE: usize = 3;

pub struct Maker {
    pub editor: Editor,
    pub context: AppContext,
    /// Where the editor last asked to go.
    pub destination: Option<Destination>,
    /// Her maps and her drafts are kept under this.
    pub folder: TempDir,
    egui: egui::Context,
    seconds: f64,
    /// What the last frame showed, from back to front.
    controls: Vec<Control>,
    /// Each text that the last frame painted on the chart, and where.
    pub chart_words: Vec<(String, Rect)>,
}

struct Control {
    words: String,
    role: Role,
    is_enabled: bool,
    rect: Rect,
}

impl Maker {
    /// Starts on a map that has no file yet.
    pub fn of(map: Value) -> Self {
        let edited_map = EditedMap::of(serde_json::from_value(map).unwrap(), Rules::shipped());
        Self::at(edited_map, tempfile::tempdir().unwrap())
    }

    /// Writes a file, and opens it.
    pub fn opening(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.json");
        std::fs::write(&path, text).unwrap();
        let opened = editor::open(&path, Default::default(), &mut Warnings::default()).unwrap();
        let OpenedForEditing::Map(edited_map) = opened else { panic!("it is not a map") };
        Self::at(*edited_map, folder)
    }

    fn at(edited_map: EditedMap, folder: TempDir) -> Self {
        let egui = egui::Context::default();
        crate::app::theme::install(&egui);
        egui.enable_accesskit();
        let mut maker = Self {
            editor: Editor::new(edited_map.within(folder.path())).unwrap(),
            context: AppContext::default(),
            destination: None,
            folder,
            egui,
            seconds: 0.0,
            controls: Vec::new(),
            chart_words: Vec::new(),
        };
        maker.settle();
        maker
    }

    pub fn use_fingers(&mut self) {
        PointerKind::Finger.set(&self.egui);
        self.settle();
    }

    pub fn map(&self) -> &MapFile {
        self.editor.edited_map.map()
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.seconds += FRAME_SECONDS;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, WINDOW));
        let input =
            RawInput { screen_rect, time: Some(self.seconds), events, ..RawInput::default() };
        let mut output = self.egui.run_ui(input, |ui| {
            self.context.attend(ui);
            if let Some(destination) = self.editor.frame(ui, &mut self.context) {
                self.destination = Some(destination);
            }
        });
        output.textures_delta.clear();
        self.read_chart(&output.shapes);
        self.controls.clear();
        for (_, node) in output.platform_output.accesskit_update.take().unwrap().nodes {
            let Some(bounds) = node.bounds() else { continue };
            let corners = [[bounds.x0, bounds.y0], [bounds.x1, bounds.y1]];
            let words = node.label().or(node.value()).filter(|words| !words.is_empty());
            if !matches!(node.role(), Role::GenericContainer | Role::TextRun | Role::Unknown) {
                self.controls.push(Control {
                    words: words.or(node.placeholder()).unwrap_or_default().to_owned(),
                    role: node.role(),
                    is_enabled: !node.is_disabled(),
                    rect: Rect::from_points(&corners.map(|[x, y]| Pos2::new(x as f32, y as f32))),
                });
            }
        }
    }

    /// Of the copies that outline a text, only the last is kept, which is its face.
    fn read_chart(&mut self, shapes: &[ClippedShape]) {
        let chart = self.editor.camera.camera.viewport();
        self.chart_words.clear();
        for clipped in shapes.iter().filter(|clipped| clipped.clip_rect == chart) {
            let Shape::Text(text) = &clipped.shape else { continue };
            self.chart_words.pop_if(|(last, _)| last == text.galley.text());
            let rect = Rect::from_min_size(text.pos, text.galley.size());
            self.chart_words.push((text.galley.text().to_owned(), rect));
        }
    }

    /// Lets frames pass until the screen is at rest, and shows all that the background has found.
    pub fn settle(&mut self) {
        let mut quiet_frames = 0;
        while quiet_frames < FRAMES_TO_SETTLE {
            self.frame(Vec::new());
            quiet_frames = if self.editor.wait_for_jobs() { 0 } else { quiet_frames + 1 };
        }
    }

    /// Whether any control, or any text on a panel, has these words in it.
    pub fn sees(&self, words: &str) -> bool {
        self.controls.iter().any(|control| control.words.contains(words))
    }

    #[track_caller]
    pub fn assert_sees(&self, words: &str) {
        assert!(self.sees(words), "no {words:?} in {:?}", self.all_words());
    }

    /// Clicks the control with just this label, or failing that some text that has it.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let usable = || self.controls.iter().filter(|control| control.is_enabled);
        let button = usable().find(|control| control.role != Role::Label && control.words == label);
        let Some(control) = button.or_else(|| usable().find(|text| text.words.contains(label)))
        else {
            panic!("no {label:?} to click in {:?}", self.all_words())
        };
        self.drag_on_screen(control.rect.center(), control.rect.center(), Modifiers::NONE);
    }

    /// What the control beside a label shows.
    #[track_caller]
    pub fn read(&self, label: &str) -> &str {
        &self.beside(label).words
    }

    /// Types over the text or the number beside a label.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click_beside(label);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.type_text(text);
        self.press(Key::Enter);
    }

    /// Picks from the list beside a label.
    #[track_caller]
    pub fn choose(&mut self, label: &str, option: &str) {
        let list = self.beside(label).rect;
        self.click_beside(label);
        let is_in_list = |control: &&Control| {
            let is_in_column = control.rect.x_range().contains(list.center().x);
            let is_button = ![Role::Label, Role::TextInput].contains(&control.role);
            is_in_column && control.rect != list && is_button && control.words == option
        };
        let Some(found) = self.controls.iter().find(is_in_list) else {
            panic!("{label} offers no {option:?} in {:?}", self.all_words())
        };
        self.drag_on_screen(found.rect.center(), found.rect.center(), Modifiers::NONE);
    }

    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            let modifiers = if letter.is_uppercase() { Modifiers::SHIFT } else { Modifiers::NONE };
            let key = Key::from_name(&letter.to_string());
            let [down, up] = [true, false].map(|pressed| Some(key_event(key?, pressed, modifiers)));
            self.frame(
                [down, Some(Event::Text(letter.into())), up].into_iter().flatten().collect(),
            );
        }
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| key_event(key, pressed, modifiers);
        self.frame(vec![Event::ModifiersChanged(modifiers), event(true), event(false)]);
        self.frame(vec![Event::ModifiersChanged(Modifiers::NONE)]);
        self.settle();
    }

    pub fn click_chart(&mut self, at: Vec2) {
        self.drag(at, at);
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.drag_with(Modifiers::NONE, from, to);
    }

    /// Drags one of the selection's knobs.
    #[track_caller]
    pub fn drag_knob(&mut self, wanted: Handle, to: Vec2) {
        let Editor { analysis, tools, camera, .. } = &self.editor;
        let all =
            Handle::all(self.map(), &analysis.scenario, &tools.selected, camera.camera.zoom());
        let (_, at) = all.into_iter().find(|&(handle, _)| handle == wanted).unwrap();
        self.drag(at, to);
    }

    pub fn double_click_chart(&mut self, at: Vec2) {
        let at = self.editor.camera.camera.to_screen(at);
        let click = [true, false].map(|pressed| left_button(at, pressed, Modifiers::NONE));
        self.frame(vec![Event::PointerMoved(at)]);
        self.frame(click.to_vec());
        self.frame(click.to_vec());
        self.settle();
    }

    pub fn undo(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::Z);
    }

    pub fn drag_with(&mut self, modifiers: Modifiers, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|point| self.editor.camera.camera.to_screen(point));
        self.drag_on_screen(from, to, modifiers);
    }

    pub fn drag_on_screen(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.frame(vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.frame(vec![left_button(from, true, modifiers)]);
        if to != from {
            self.frame(vec![Event::PointerMoved(from.lerp(to, 0.5))]);
            self.frame(vec![Event::PointerMoved(to)]);
        }
        self.frame(vec![left_button(to, false, modifiers)]);
        self.frame(vec![Event::ModifiersChanged(Modifiers::NONE), Event::PointerGone]);
        self.settle();
    }

    #[track_caller]
    fn click_beside(&mut self, label: &str) {
        let at = self.beside(label).rect.center();
        self.drag_on_screen(at, at, Modifiers::NONE);
    }

    /// The nearest control to the right of a label, in the same row.
    #[track_caller]
    fn beside(&self, label: &str) -> &Control {
        let is_label = |control: &&Control| control.role == Role::Label && control.words == label;
        let Some(label) = self.controls.iter().find(is_label) else {
            panic!("no row is labelled {label:?} in {:?}", self.all_words())
        };
        let in_row = self.controls.iter().filter(|control| {
            control.rect.left() >= label.rect.right()
                && label.rect.y_range().contains(control.rect.center().y)
        });
        in_row.min_by(|a, b| a.rect.left().total_cmp(&b.rect.left())).unwrap()
    }

    fn all_words(&self) -> Vec<&str> {
        self.controls.iter().map(|control| control.words.as_str()).collect()
    }
}

fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

/// Two red brigs in the west, and in the east a column of three blue ones and a blue fort.
pub fn two_fleets() -> Value {
    let ship = |id: &str, team: &str, x: u32, y: u32| json!({"id": id, "team": team, "class": "brig", "position": [x, y], "under_way": true});
    let position = Vec2::new(780.0, 540.0);
    let fort = BodyEntry { id: "keep".to_owned(), position, ..BodyEntry::fort("blue") };
    json!({
        "name": "Sea",
        "size": [900, 700],
        "ships": [
            ship("tern", "red", 150, 300),
            ship("skua", "red", 150, 400),
            ship("kite", "blue", 600, 250),
            ship("hawk", "blue", 600, 350),
            ship("owl", "blue", 600, 450),
        ],
        "islands": [{"outline": [[750, 500], [880, 500], [880, 650], [750, 650]]}],
        "bodies": [fort],
    })
}

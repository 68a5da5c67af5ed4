//! The title screen and its pages, over a battle that fights itself.

mod attract;
mod browser;
mod entry;
mod files;
mod fleets;
mod missions;
mod replays;
mod settings;
mod skirmish;
mod title;
mod two_players;
mod venue;

pub use settings::SettingsPage;

use super::camera::Camera;
use super::desk::Desk;
use super::keys::struck;
use super::shell::{Next, Screen};
use super::widgets::{self, Plate};
use crate::sim::Stage;
use attract::Attract;
use egui::{Key, Rect, Ui, UiBuilder, vec2};
use std::sync::Arc;

pub struct Menu {
    attract: Attract,
    page: Box<dyn Page>,
}

trait Page {
    fn show(&mut self, ui: &Ui, desk: &mut Desk) -> Option<Choice>;
}

enum Choice {
    Back,
    Open(Box<dyn Page>),
    Start(Box<dyn Screen>),
}

impl Menu {
    pub fn two_players() -> Self {
        Self { page: Box::new(two_players::TwoPlayers::new()), ..Self::title() }
    }

    pub fn title() -> Self {
        Self { attract: Attract::new(), page: Box::new(title::Title::new()) }
    }
}

impl Screen for Menu {
    fn frame(&mut self, ui: &mut Ui, desk: &mut Desk) -> Next {
        self.attract.show(ui, desk.is_fine());
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let choice = dropped.map(|path| Choice::Open(Box::new(skirmish::Skirmish::on(path))));
        self.page = match choice.or_else(|| self.page.show(ui, desk))? {
            Choice::Back => Box::new(title::Title::new()),
            Choice::Open(page) => page,
            Choice::Start(screen) => return Some(screen),
        };
        ui.ctx().request_repaint();
        None
    }

    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)> {
        Some(self.attract.backdrop())
    }
}

/// A sheet that all but fills the window, with a way back. `contents` get the room under its heading.
fn page(
    ui: &Ui,
    title: &str,
    tallest: f32,
    contents: impl FnOnce(&mut Ui, Rect) -> Option<Choice>,
) -> Option<Choice> {
    let height = (ui.ctx().content_rect().height() - 84.0).min(tallest);
    widgets::sheet(ui, title, 1080.0, |ui| {
        let top = ui.cursor().min;
        widgets::heading(ui, title, 28.0);
        let (body, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), height - 56.0), egui::Sense::hover());
        let choice = contents(ui, body);
        let corner = Rect::from_min_size(top + vec2(0.0, 4.0), vec2(120.0, 30.0));
        let back = within(ui, corner, |ui| Plate::small("Back").fit().key("Esc").show(ui));
        choice.or((back || struck(ui, Key::Escape)).then_some(Choice::Back))
    })
}

/// Lays things out in a rectangle, which they cannot stretch.
fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child = ui.new_child(
        UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min)),
    );
    child.shrink_clip_rect(rect.expand(2.0));
    contents(&mut child)
}

/// A page's room as a wide part, and a column at its right.
fn with_sidebar(body: Rect) -> [Rect; 2] {
    let split = body.right() - 310.0;
    [body.with_max_x(split - 16.0), body.with_min_x(split)]
}

/// A column as a part that scrolls, over a foot of this height.
fn with_foot(column: Rect, height: f32) -> [Rect; 2] {
    let split = column.bottom() - height;
    [column.with_max_y(split - 6.0), column.with_min_y(split)]
}

fn scrolled<R>(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    within(ui, rect, |ui| {
        egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents).inner
    })
}

//! The logbook: every voyage, to go on with, to look back on, or to be rid of.

use super::super::file_place::show_file;
use super::super::layout::{PAGE_HEIGHT, page, scrolled, with_foot, with_sidebar, within};
use super::logbook_entry::{LogbookEntry, LogbookReader, how_far};
use super::route::{ChartUse, RouteChart};
use crate::app::context::AppContext;
use crate::app::keys::pressed;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::record::VoyagesFolder;
use crate::voyage::Voyage;
use egui::{Align2, Key, Rect, Sense, Ui, vec2};

const ROW_HEIGHT: f32 = 50.0;

pub struct Logbook {
    reader: LogbookReader,
    entries: Vec<LogbookEntry>,
    chosen: usize,
    /// Deleting the chosen voyage has been asked for, and waits to be confirmed.
    is_deleting: bool,
    chart: RouteChart,
}

impl Logbook {
    pub fn new() -> Self {
        Self {
            reader: LogbookReader::start(VoyagesFolder::of_user().ok()),
            entries: Vec::new(),
            chosen: 0,
            is_deleting: false,
            chart: RouteChart::new(),
        }
    }

    fn show_body(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        context: &mut AppContext,
    ) -> Option<Destination> {
        if self.entries.is_empty() {
            let words = if self.reader.is_done() {
                "Nothing yet. Every voyage that you set out on is kept here."
            } else {
                "Opening the logbook…"
            };
            widgets::emptiness(ui, body, words);
            return None;
        }
        let [list, column] = with_sidebar(body);
        let [about, foot] = with_foot(column, 70.0);
        let is_double_clicked = within(ui, list, |ui| self.show_list(ui));
        let entry = &self.entries[self.chosen];
        scrolled(ui, about, "about", |ui| match &entry.voyage {
            Ok(voyage) => {
                describe(ui, voyage, &mut self.chart);
                show_file(ui, &entry.path, context);
            }
            Err(error) => {
                widgets::prose(ui, &error.to_string(), theme::sans(13.0), theme::ALARM, 14);
            }
        });
        let is_over = entry.voyage.as_ref().is_ok_and(|voyage| voyage.result().is_some());
        let open = Button::brass(if is_over { "See how it ended" } else { "Sail on" }).first();
        let is_pressed = within(ui, foot, |ui| {
            let is_pressed = open.enabled(entry.voyage.is_ok()).show(ui);
            self.is_deleting |= Button::small("Delete").show(ui);
            is_pressed
        });
        let opens = (is_pressed || is_double_clicked) && entry.voyage.is_ok();
        opens.then(|| Destination::Voyage(entry.path.clone()))
    }

    /// Returns whether the chosen row was double-clicked.
    fn show_list(&mut self, ui: &mut Ui) -> bool {
        let mut is_double_clicked = false;
        egui::ScrollArea::vertical().id_salt("voyages").auto_shrink(false).show(ui, |ui| {
            for (index, entry) in self.entries.iter().enumerate() {
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                let (rect, response) =
                    widgets::card(ui, size, index == self.chosen, &entry.title());
                if ui.is_rect_visible(rect) {
                    paint_row(ui.painter(), rect, entry, index == self.chosen);
                }
                if response.clicked() {
                    is_double_clicked = response.double_clicked() && index == self.chosen;
                    self.chosen = index;
                    response.surrender_focus();
                }
            }
        });
        is_double_clicked
    }

    fn confirm_deleting(&mut self, ui: &Ui, context: &mut AppContext) {
        let entry = &self.entries[self.chosen];
        let Some(is_confirmed) = ask_to_delete(ui, entry) else { return };
        self.is_deleting = false;
        if !is_confirmed {
            return;
        }
        let deleted = VoyagesFolder::of_user().and_then(|voyages| voyages.delete(&entry.path));
        if context.or_tell(deleted).is_some() {
            self.entries.remove(self.chosen);
            self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
        }
    }
}

fn paint_row(painter: &egui::Painter, rect: Rect, entry: &LogbookEntry, is_chosen: bool) {
    if is_chosen {
        painter.rect_stroke(rect, 4.0, (2.5, theme::DARK_BRASS), egui::StrokeKind::Inside);
    }
    let room = rect.shrink2(vec2(10.0, 5.0));
    let (top, bottom) = room.split_top_bottom_at_fraction(0.56);
    let small = theme::sans(12.5);
    let title = top.with_max_x(top.right() - 125.0);
    widgets::write(
        painter,
        title,
        Align2::LEFT_CENTER,
        &entry.title(),
        theme::serif(17.0),
        theme::INK,
    );
    let date = widgets::line(painter, &entry.date(), small.clone(), theme::FADED_INK, room.width());
    let date_place = Align2::RIGHT_CENTER.align_size_within_rect(date.size(), bottom);
    painter.galley(date_place.min, date, theme::FADED_INK);
    let officers = bottom.with_max_x(date_place.left() - 12.0);
    widgets::write(
        painter,
        officers,
        Align2::LEFT_CENTER,
        &entry.officers(),
        small,
        theme::FADED_INK,
    );
    let Ok(voyage) = &entry.voyage else { return };
    widgets::write(
        painter,
        top,
        Align2::RIGHT_CENTER,
        &how_far(voyage),
        theme::sans(13.0),
        theme::INK,
    );
    if voyage.result() == Some(true) {
        let at = top.right_center() - vec2(40.0, 0.0);
        emblem::star(painter, at, (5, 8.0), [theme::GOLD; 2], (1.0, theme::DARK_BRASS).into());
    }
}

fn describe(ui: &mut Ui, voyage: &Voyage, chart: &mut RouteChart) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 220.0), Sense::hover());
    within(ui, room, |ui| chart.show(ui, room.shrink(1.0), voyage, ChartUse::WholeRoute));
    widgets::note(ui, &format!("Seed {}, at {} difficulty.", voyage.seed, voyage.difficulty));
    if voyage.is_computer_sailed {
        widgets::note(ui, "A computer captain has sailed it, so it earns nothing.");
    }
    for ship in &voyage.fleet {
        let title = format!("{}, {}", ship.name, ship.class);
        widgets::prose(ui, &title, theme::serif(17.0), theme::DARK_BRASS, 1);
        if !ship.officers.is_empty() {
            widgets::prose(ui, &ship.officers.join(", "), theme::sans(13.0), theme::INK, 2);
        }
    }
}

/// Gives the answer, once there is one.
fn ask_to_delete(ui: &Ui, entry: &LogbookEntry) -> Option<bool> {
    let details = match &entry.voyage {
        Ok(voyage) => format!("{}. {}. Seed {}.", how_far(voyage), entry.date(), voyage.seed),
        Err(_) => entry.path.display().to_string(),
    };
    widgets::sheet(ui, "deleting", 440.0, |ui| {
        widgets::heading(ui, "Delete this voyage?", 22.0);
        widgets::prose(ui, &entry.title(), theme::serif(17.0), theme::DARK_BRASS, 2);
        widgets::prose(ui, &details, theme::sans(14.0), theme::INK, 4);
        widgets::note(ui, "Its battles go with it. You keep the fleets and ranks that it earned.");
        ui.add_space(8.0);
        if Button::brass("Keep it").first().show(ui) || pressed(ui, Key::Escape) {
            return Some(false);
        }
        Button::paper("Delete it for good").show(ui).then_some(true)
    })
}

impl Screen for Logbook {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        self.entries.extend(self.reader.take(ui, context));
        let destination =
            page(ui, "Logbook", PAGE_HEIGHT, |ui, body| self.show_body(ui, body, context));
        if self.is_deleting {
            self.confirm_deleting(ui, context);
            return None;
        }
        destination
    }
}

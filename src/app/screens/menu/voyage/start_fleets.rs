//! The cards from which a starting fleet is chosen.

use super::ship_picture::paint_ships;
use super::start_seas::ListedSea;
use crate::app::theme;
use crate::app::widgets::{self, Help, icons::IconPen};
use crate::record::Progress;
use crate::rules::ShipClass;
use crate::voyage::{Deed, StartingFleet};
use egui::text::LayoutJob;
use egui::{Align, Align2, CursorIcon, Painter, Pos2, Rect, Ui, vec2};
use std::sync::Arc;

/// This is what the sea's own first ships are called, beside the starting fleets.
pub const USUAL_FLEET: &str = "Patrol";
const USUAL_ABOUT: &str = "The sea's own first ships. Each win offers you an officer.";

/// The row of cards and the line under it are this tall.
pub const HEIGHT: f32 = CARD_HEIGHT + 26.0;
const CARD_HEIGHT: f32 = 134.0;

struct FleetCard<'a> {
    /// The sea's own first ships have no name.
    name: Option<&'a str>,
    about: &'a str,
    ships: Vec<Arc<ShipClass>>,
    officers: Vec<&'a str>,
    /// The deed that is still to be done, if the fleet has not been earned.
    locked_by: Option<Deed>,
}

/// Shows a card for each fleet, and what the chosen one is about. Only an earned one can be chosen,
/// or one that a link has `lent`.
pub fn show(
    ui: &mut Ui,
    sea: &ListedSea,
    progress: &Progress,
    lent: Option<&str>,
    chosen: &mut Option<String>,
) {
    let cards = cards(sea, progress, lent);
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / cards.len() as f32 - gap).floor();
    ui.horizontal(|ui| {
        for card in &cards {
            if card.show(ui, width, card.name == chosen.as_deref()) {
                *chosen = card.name.map(str::to_owned);
            }
        }
    });
    if let Some(card) = cards.iter().find(|card| card.name == chosen.as_deref()) {
        widgets::prose(ui, card.about, theme::sans(13.0), theme::INK, 1);
    }
}

fn cards(sea: &ListedSea, progress: &Progress, lent: Option<&str>) -> Vec<FleetCard<'static>> {
    let mut cards = vec![FleetCard {
        name: None,
        about: USUAL_ABOUT,
        ships: sea.classes_of(sea.first_ships.iter()),
        officers: Vec::new(),
        locked_by: None,
    }];
    for (name, fleet) in StartingFleet::shipped() {
        let officers = fleet.ships.iter().flat_map(|ship| &ship.officers);
        let is_open = progress.has_earned(fleet) || lent == Some(name);
        cards.push(FleetCard {
            name: Some(name),
            about: &fleet.about,
            ships: sea.classes_of(fleet.ships.iter().map(|ship| &ship.class)),
            officers: officers.map(String::as_str).collect(),
            locked_by: (!is_open).then_some(fleet.earned_by),
        });
    }
    cards
}

impl FleetCard<'_> {
    /// Returns whether the fleet was chosen.
    fn show(&self, ui: &mut Ui, width: f32, is_chosen: bool) -> bool {
        let name = self.name.unwrap_or(USUAL_FLEET);
        let (rect, response) = widgets::card(ui, vec2(width, CARD_HEIGHT), is_chosen, name);
        let mut painter = ui.painter().with_clip_rect(rect);
        let inner = rect.shrink(5.0);
        let (picture, words) = inner.split_top_bottom_at_y(inner.top() + 58.0);
        let (title, foot) = words.split_top_bottom_at_y(words.top() + 24.0);
        if is_chosen && !response.has_focus() {
            painter.rect_stroke(rect, 4.0, (2.5, theme::DARK_BRASS), egui::StrokeKind::Inside);
        }
        let (ink, line) = match self.locked_by {
            Some(deed) => {
                painter.rect_filled(rect.shrink(2.0), 3.0, theme::PAPER);
                (theme::FADED_INK, deed.words().to_owned())
            }
            None if self.officers.is_empty() => (theme::INK, "No officers yet".to_owned()),
            None => (theme::INK, self.officers.join(", ")),
        };
        let size = if width < 120.0 { 13.0 } else { 16.0 };
        let title = title.expand2(vec2(3.0, 0.0));
        widgets::write(&painter, title, Align2::CENTER_CENTER, name, theme::serif(size), ink);
        paint_centred(&painter, foot, line);
        if self.locked_by.is_some() {
            painter.multiply_opacity(0.4);
        }
        paint_ships(&painter, picture, &self.ships);
        if self.locked_by.is_some() {
            paint_padlock(ui.painter(), picture.left_top() + vec2(9.0, 9.0));
        }

        let response = response.help(self.about);
        if self.locked_by.is_some() {
            response.on_hover_cursor(CursorIcon::NotAllowed);
            return false;
        }
        response.clicked()
    }
}

fn paint_centred(painter: &Painter, room: Rect, text: String) {
    let mut job = LayoutJob::simple(text, theme::sans(11.5), theme::FADED_INK, room.width());
    job.halign = Align::Center;
    job.wrap.max_rows = 3;
    painter.galley(room.center_top(), painter.layout_job(job), theme::FADED_INK);
}

fn paint_padlock(painter: &Painter, centre: Pos2) {
    let pen = IconPen { painter, centre, ink: theme::FADED_INK, scale: 1.0 };
    pen.ring(0.0, -2.5, 2.8);
    pen.fill(&[(-5.0, -1.5), (5.0, -1.5), (5.0, 6.0), (-5.0, 6.0)]);
}

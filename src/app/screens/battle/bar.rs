//! The selected ship's name, and the few buttons that give her orders.

use super::view::BattleView;
use crate::app::hud::overlay::{GAP, Overlay, plaque};
use crate::app::hud::{RequestedActions, drawer};
use crate::app::keys::Action;
use crate::app::order_table::{BarGroup, OrderButton};
use crate::app::widgets::emblem;
use crate::app::widgets::icons::IconPen;
use crate::app::{theme, widgets};
use crate::planning::{Control, Press};
use crate::rules::{Load, Sail};
use crate::text::names::capitalised;
use egui::{
    Align2, Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};

/// The size of a button, and the paper round a row of them, in points.
const BUTTON: egui::Vec2 = vec2(56.0, 48.0);
const RIM: f32 = 7.0;
const BUTTON_GAP: f32 = 4.0;
/// Points that are kept for the ship's name and class.
const NAME_ROOM: f32 = 108.0;
/// Points of width for the words above the bar.
pub const WORDS_WIDTH: f32 = 520.0;
/// A ship has these orders until she is given others, so they do not light their group's button.
const USUAL: [Control; 2] = [Control::Load(Load::Round), Control::Sail(Sail::Plain)];

/// A group of orders, and those of them that are offered.
pub type Slot = (BarGroup, Vec<&'static OrderButton>);

/// What a button looks like.
struct Face<'a> {
    /// The button has this order's icon.
    order: &'a OrderButton,
    label: &'a str,
    is_lit: bool,
    is_dim: bool,
    /// Each pip is a keg or an anchor that she has left.
    pips: u8,
}

impl BattleView<'_> {
    /// Lists what the selected ship can do, as far as the lessons have reached. An order that no
    /// lesson names comes with its group, and one that she has been given is never hidden.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let syllabus = self.player_view.syllabus();
        let is_reached = |button: &OrderButton| {
            syllabus.has_reached(button.name) || self.is_unusual(button.control)
        };
        let mut slots = Vec::new();
        for group in BarGroup::ALL {
            let is_offered = |button: &&OrderButton| {
                self.planner.control(button.control).is_of_use()
                    && (is_reached(button) || !syllabus.is_still_to_come(button.name))
            };
            let buttons: Vec<_> = group.buttons().filter(is_offered).collect();
            if buttons.iter().any(|button| is_reached(button)) {
                slots.push((group, buttons));
            }
        }
        slots
    }

    /// Shows the bar at the foot of the window, to the left of `right`. Gives its place, and the
    /// control that the pointer is on.
    pub(super) fn show_bar(
        &self,
        overlay: Overlay<'_>,
        right: f32,
        asked: &mut RequestedActions<'_>,
    ) -> Option<(Rect, Option<Control>)> {
        let ship = self.planner.selected();
        let takes_orders = self.planner.is_ours(ship) || self.planner.is_sealed(ship);
        let slots = self.slots();
        if !takes_orders || !self.player_view.shows_plan() || slots.is_empty() {
            return None;
        }
        let size = row_size(slots.len()) + vec2(NAME_ROOM, 0.0);
        let middle = overlay.room.center().x.min(right - size.x / 2.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(pos2(middle, overlay.room.bottom()), size);
        let mut pointed = None;
        overlay.piece("orders", rect, |ui| {
            ui.painter().add(plaque(rect));
            self.paint_name(ui, rect.with_max_x(rect.left() + NAME_ROOM + RIM));
            if !self.player_view.takes_orders() {
                ui.disable();
            }
            for (index, slot) in slots.iter().enumerate() {
                let place = place_in_row(rect.min + vec2(NAME_ROOM, 0.0), index);
                pointed = self.show_slot(overlay, ui, place, slot, asked).or(pointed);
            }
        });
        if let Some((control, foot)) = pointed {
            let place = (Align2::CENTER_BOTTOM, foot - vec2(0.0, RIM + GAP));
            let words = |ui: &mut Ui| self.explain_order(ui, control, asked.keys);
            overlay.note("order help", place, WORDS_WIDTH, words);
        }
        Some((rect, pointed.map(|(control, _)| control)))
    }

    pub(super) fn is_bar_open(&self, overlay: Overlay<'_>) -> bool {
        self.slots().iter().any(|(group, _)| overlay.shows_drawer(group.label()))
    }

    fn paint_name(&self, ui: &Ui, rect: Rect) {
        let ship = self.scenario().ship(self.planner.selected());
        let (top, bottom) = rect
            .shrink2(vec2(RIM, 0.0))
            .translate(vec2(RIM, 0.0))
            .split_top_bottom_at_fraction(0.55);
        let name = capitalised(&ship.id);
        let others = self.planner.commanded().count().saturating_sub(1);
        let class = if others > 0 {
            format!("and {others} more")
        } else {
            ship.class.bare_name().to_owned()
        };
        let painter = ui.painter();
        widgets::write(painter, top, Align2::LEFT_BOTTOM, &name, theme::serif(18.0), theme::INK);
        let team = self.player_view.snapshot().owner(self.planner.selected(), self.scenario());
        emblem::team(painter, bottom.min + vec2(4.5, 9.0), 4.2, self.scenario(), team);
        widgets::write(
            painter,
            bottom.with_min_x(bottom.left() + 13.0),
            Align2::LEFT_TOP,
            &class,
            theme::sans(12.5),
            theme::FADED_INK,
        );
    }

    /// Gives the control that the pointer is on, and the top of its button.
    fn show_slot(
        &self,
        overlay: Overlay<'_>,
        ui: &Ui,
        rect: Rect,
        (group, buttons): &Slot,
        asked: &mut RequestedActions<'_>,
    ) -> Option<(Control, Pos2)> {
        if let [only] = buttons[..] {
            return self.show_order(ui, rect, only, asked);
        }
        let chosen = buttons.iter().find(|button| self.is_lit(button.control));
        let order = chosen.or(buttons.first())?;
        let is_lit = self.is_unusual(order.control);
        let label =
            if is_lit && *group == BarGroup::Shot { order.short_label } else { group.label() };
        let face = Face { order, label, is_lit, is_dim: false, pips: 0 };
        let handle = self.show_face(ui, rect, group_id(*group), group.label(), &face);
        // A small arrowhead tells that the button opens.
        let centre = rect.right_top() + vec2(-7.0, 6.0);
        let pen = IconPen { painter: ui.painter(), centre, ink: theme::BRASS, scale: 1.0 };
        pen.fill(&[(0.0, -2.0), (3.2, 2.0), (-3.2, 2.0)]);

        let foot = rect.center_top() - vec2(0.0, RIM + 2.0);
        let row = Align2::CENTER_BOTTOM.anchor_size(foot, row_size(buttons.len()));
        if !ui.is_enabled() || !drawer::is_open(&handle, row) {
            return None;
        }
        overlay.drawer(group.label(), row, |ui| {
            let mut pointed = None;
            for (index, button) in buttons.iter().enumerate() {
                let place = place_in_row(row.min, index);
                pointed = self.show_order(ui, place, button, asked).or(pointed);
            }
            pointed
        })
    }

    fn show_order(
        &self,
        ui: &Ui,
        rect: Rect,
        order: &OrderButton,
        asked: &mut RequestedActions<'_>,
    ) -> Option<(Control, Pos2)> {
        let ship = self.planner.selected();
        let state = self.player_view.snapshot();
        let control = order.control;
        let (label, pips) = match control {
            Control::Anchor if state.ship(ship).condition.moored => ("Slip", 0),
            Control::Anchor if self.planner.is_at_anchor() => ("Cut", 0),
            Control::Anchor => (order.short_label, state.anchors_left(ship, self.scenario())),
            Control::Keg => (order.short_label, self.planner.kegs_left(ship)),
            _ => (order.short_label, 0),
        };
        let is_dim = matches!(self.planner.control(control).press, Press::Refuse(_));
        let face = Face { order, label, is_lit: self.is_lit(control), is_dim, pips };
        let response = self.show_face(ui, rect, id(control), order.label, &face);
        if response.clicked() {
            asked.actions.push(Action::Order(control));
        }
        response.hovered().then_some((control, rect.center_top()))
    }

    /// `name` is what a screen reader calls the button.
    fn show_face(&self, ui: &Ui, rect: Rect, id: Id, name: &str, face: &Face<'_>) -> Response {
        let response = ui.interact(rect, id, Sense::CLICK);
        let (fill, edge) = if face.is_lit && self.planner.is_sealed(self.planner.selected()) {
            (theme::GUESS, (2.0, theme::DARK_BRASS))
        } else if face.is_lit {
            (theme::LOADED, (2.0, theme::DARK_BRASS))
        } else if response.hovered() {
            (Color32::WHITE, (1.0, theme::BRASS))
        } else {
            (theme::BRIGHT_PAPER, (1.0, theme::OLD_PAPER))
        };
        let ink = if face.is_dim { theme::OLD_PAPER } else { theme::INK };
        let painter = ui.painter();
        painter.rect(rect, 4.0, fill, edge, StrokeKind::Inside);
        let centre = rect.center_top() + vec2(0.0, 17.0);
        (face.order.icon)(&IconPen { painter, centre, ink, scale: 1.35 });
        for pip in 0..face.pips {
            let place = vec2(-6.0 - 5.0 * f32::from(pip / 4), 7.0 + 5.5 * f32::from(pip % 4));
            painter.circle_filled(rect.right_top() + place, 1.9, theme::DARK_BRASS);
        }
        let foot = rect.shrink(2.0);
        widgets::write(painter, foot, Align2::CENTER_BOTTOM, face.label, theme::sans(12.5), ink);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name));
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn is_lit(&self, control: Control) -> bool {
        self.planner.control(control).is_lit || self.mode.is_aiming(control)
    }

    fn is_unusual(&self, control: Control) -> bool {
        !USUAL.contains(&control) && self.is_lit(control)
    }
}

fn row_size(count: usize) -> egui::Vec2 {
    let width = count as f32 * (BUTTON.x + BUTTON_GAP) - BUTTON_GAP;
    vec2(width, BUTTON.y) + egui::Vec2::splat(2.0 * RIM)
}

fn place_in_row(corner: Pos2, index: usize) -> Rect {
    Rect::from_min_size(corner + vec2(RIM + index as f32 * (BUTTON.x + BUTTON_GAP), RIM), BUTTON)
}

pub fn id(control: Control) -> Id {
    Id::unique(("order", OrderButton::of(control).name))
}

pub fn group_id(group: BarGroup) -> Id {
    Id::unique(("orders", group.label()))
}

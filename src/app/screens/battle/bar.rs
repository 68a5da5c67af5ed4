//! The bar of orders for the selected ship, and the words for one that is pointed at.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::labels::Caption;
use crate::app::hud::RequestedActions;
use crate::app::keys::Action;
use crate::app::order_table::{BarGroup, ORDER_BUTTONS, OrderButton};
use crate::app::{theme, widgets};
use crate::planning::{Control, Press};
use crate::predict::Exchange;
use crate::report::{logbook, words};
use crate::scenario::ShipId;
use crate::sim::{Order, OrderKind, Tick};
use egui::{Align2, Color32, CursorIcon, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};

const ROWS: [&[BarGroup]; 2] = [&[BarGroup::Shot, BarGroup::Sail], &[BarGroup::Other]];
const HEIGHT: f32 = 35.0;
/// Points between groups, and between the buttons of a group.
const GROUP_GAP: f32 = 5.0;
const BUTTON_GAP: f32 = 1.0;

impl BattleView<'_> {
    /// Gives the control that the pointer is on.
    pub fn show_bar(&self, ui: &mut Ui, asked: &mut RequestedActions<'_>) -> Option<Control> {
        let mut pointed = None;
        ui.spacing_mut().item_spacing.y = GROUP_GAP - 2.0;
        for row in ROWS {
            let mut groups: Vec<_> = row.iter().map(|&group| self.buttons_of_use(group)).collect();
            groups.retain(|buttons| !buttons.is_empty());
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            let count = groups.iter().map(Vec::len).sum::<usize>() as f32;
            let between_groups = (GROUP_GAP - BUTTON_GAP) * groups.len() as f32;
            let pitch = (rect.width() + GROUP_GAP - between_groups) / count;
            let mut left = rect.left();
            for group in groups {
                for button in group {
                    let right = left + pitch - BUTTON_GAP;
                    let place = Rect::from_x_y_ranges(left.round()..=right.round(), rect.y_range());
                    if self.show_button(ui, place, button, asked) {
                        pointed = Some(button.control);
                    }
                    left += pitch;
                }
                left += GROUP_GAP - BUTTON_GAP;
            }
        }
        pointed
    }

    /// What the order that is pointed at is for, and what comes of it.
    pub fn explanation(&self) -> Option<Caption> {
        let (title, help) = match (self.pointed, self.mode) {
            (Some(control), _) => self.help(control),
            (None, Mode::Aim(control)) => {
                (OrderButton::of(*control).prompt?.to_owned(), "Esc goes back.")
            }
            _ => return None,
        };
        let mut caption = Caption::new(Color32::WHITE)
            .sized(13.5)
            .say(&title, Color32::WHITE)
            .sized(12.0)
            .say(&format!("  {help}"), theme::PAPER);
        let (Some(tried), Some(forecast)) = (self.planner.tried_order(), self.forecast()) else {
            return Some(caption);
        };
        let outcome = forecast.exchange(self.planner.selected(), self.scenario());
        let comparison = match tried.without {
            Some(without) if without != outcome => {
                Some(format!("   without it: {}", words::exchange(without).join(", ")))
            }
            _ if outcome == Exchange::default() => None,
            _ => Some("   with it or without".to_owned()),
        };
        if let Some(comparison) = comparison {
            caption = self.with_exchange(caption.next_line().sized(12.5), outcome);
            caption = caption.sized(11.5).say(&comparison, theme::OLD_PAPER);
        }
        if let Order::Grapple(Some(target)) = tried.order {
            caption = caption.next_line().sized(12.5).say(&self.odds(target), theme::PAPER);
        }
        Some(caption)
    }

    fn buttons_of_use(&self, group: BarGroup) -> Vec<&'static OrderButton> {
        let in_group = ORDER_BUTTONS.iter().filter(|button| button.group == group);
        in_group.filter(|button| self.planner.control(button.control).is_of_use()).collect()
    }

    /// Says whether the pointer is on the button.
    fn show_button(
        &self,
        ui: &Ui,
        rect: Rect,
        button: &OrderButton,
        asked: &mut RequestedActions<'_>,
    ) -> bool {
        let action = Action::Order(button.control);
        let state = self.planner.control(button.control);
        let response = ui.interact(rect, id(button.control), Sense::CLICK);
        let is_lit =
            (state.is_lit || self.mode.is_aiming(button.control)) && self.player_view.shows_plan();
        let is_guess = self.planner.is_sealed(self.planner.selected());
        let (fill, edge) = if is_lit && is_guess {
            (theme::GUESS, theme::DARK_BRASS)
        } else if is_lit {
            (theme::LOADED, theme::DARK_BRASS)
        } else if response.hovered() {
            (Color32::WHITE, theme::BRASS)
        } else {
            (theme::BRIGHT_PAPER, theme::OLD_PAPER)
        };
        let ink =
            if matches!(state.press, Press::Refuse(_)) { theme::OLD_PAPER } else { theme::INK };
        let painter = ui.painter();
        painter.rect(rect, 3.0, fill, (1.0, edge), StrokeKind::Inside);
        button.paint_icon(painter, rect.center_top() + vec2(-2.0, 12.0), ink);
        let corner = rect.shrink2(vec2(3.0, 1.0)).with_min_x(rect.center().x + 3.0);
        let key = asked.keys.name(action);
        widgets::write(
            painter,
            corner,
            Align2::RIGHT_TOP,
            key,
            theme::sans(9.5),
            theme::DARK_BRASS,
        );
        let foot = rect.shrink2(vec2(0.0, 1.0));
        let label = self.short_label(button);
        widgets::write(painter, foot, Align2::CENTER_BOTTOM, &label, theme::sans(10.5), ink);
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), button.label));
        if response.clicked() {
            asked.actions.push(action);
        }
        response.on_hover_cursor(CursorIcon::PointingHand).hovered()
    }

    /// A few buttons tell how the selected ship stands.
    fn short_label(&self, button: &OrderButton) -> String {
        let ship = self.planner.selected();
        let condition = self.player_view.snapshot().ship(ship).condition;
        let reloading = condition.mortar_reloading;
        match button.control {
            Control::Anchor if condition.moored => "Slip".to_owned(),
            Control::Anchor if self.planner.is_at_anchor() => "Cut".to_owned(),
            Control::Mortar if reloading > 0 => {
                format!("{:.0} s", Tick(reloading).seconds().ceil())
            }
            Control::Keg => format!("{} ×{}", button.short_label, self.planner.kegs_left(ship)),
            _ => button.short_label.to_owned(),
        }
    }

    /// Gives a title, and the help that follows it.
    fn help(&self, control: Control) -> (String, &'static str) {
        let ship = self.planner.selected();
        let scenario = self.scenario();
        let button = OrderButton::of(control);
        let victim = |kind| {
            let victim = self.planner.order_in_force(ship, kind)?.victim()?;
            Some(logbook::name(victim, scenario))
        };
        match control {
            Control::Target if let Some(name) = victim(OrderKind::Target) => {
                (format!("Target: {name}"), "Click to fire at any enemy again.")
            }
            Control::Board if let Some(name) = victim(OrderKind::Grapple) => {
                let help = if self.planner.prey_off_course().is_some() {
                    "Click to steer for her afresh, and again to let her go."
                } else {
                    "Click to let her go."
                };
                (format!("Boarding {name}"), help)
            }
            Control::Anchor if self.player_view.snapshot().ship(ship).condition.moored => (
                "Slip the mooring".to_owned(),
                "She is free to sail, and cannot take it up again. A new course does the same.",
            ),
            Control::Anchor if self.planner.is_at_anchor() => (
                "Cut the cable".to_owned(),
                "She sails on, and the anchor is lost. A new course does the same.",
            ),
            Control::Anchor => {
                let left = self.player_view.snapshot().anchors_left(ship, scenario);
                (format!("Anchor, {left} left"), button.help)
            }
            Control::Load(load) => {
                let range = scenario.rules.choices.range(load, scenario.ship(ship).class.range);
                (format!("{}, {range:.0} m", button.label), button.help)
            }
            _ => (button.label.to_owned(), button.help),
        }
    }

    /// Says who would win a boarding, and whether it will begin.
    fn odds(&self, target: ShipId) -> String {
        let ship = self.planner.selected();
        let scenario = self.scenario();
        let state = self.player_view.snapshot();
        let [ours, theirs] = [ship, target].map(|id| state.men(id, scenario).round());
        let crews = format!("{ours} men against {theirs}");
        let reaches = self.forecast().is_some_and(|forecast| forecast.grapples(ship));
        match state.prospect(ship, target, scenario) {
            Some(end) if !reaches => {
                let winner = logbook::name(end.winner.into(), scenario);
                let seconds = end.seconds.ceil();
                format!("{crews}: {winner} would win in {seconds:.0} s, but no line is thrown yet")
            }
            _ => crews,
        }
    }
}

pub fn id(control: Control) -> egui::Id {
    egui::Id::unique(("order", OrderButton::of(control).name))
}

//! The bar of orders for the selected ship, and the words for one that is pointed at.

use super::advice::exchange_caption;
use super::mode::{Aim, Mode};
use super::offers::{Cell, Press};
use super::view::BattleView;
use crate::app::draw::labels::Caption;
use crate::app::hud::Asked;
use crate::app::keys::Action::{self, Anchor, Board, Target};
use crate::app::widgets::icons;
use crate::app::{theme, widgets};
use crate::planning::Order;
use crate::report::{logbook, words};
use crate::scenario::ShipId;
use crate::sim::Choice;
use egui::{Align2, Color32, CursorIcon, Rect, Sense, StrokeKind, Ui, vec2};

const HEIGHT: f32 = 35.0;
/// Points between groups and rows, and between the cells of a group.
const GAPS: [f32; 2] = [5.0, 1.0];

impl BattleView<'_> {
    /// Gives the action that the pointer is on.
    pub fn show_bar(&self, ui: &mut Ui, asked: &mut Asked<'_>) -> Option<Action> {
        let mut pointed = None;
        ui.spacing_mut().item_spacing.y = GAPS[0] - 2.0;
        for row in Action::BAR {
            let cells = |group: &&[Action]| {
                group
                    .iter()
                    .filter_map(|&action| self.cell(action))
                    .filter(|cell| cell.is_shown)
                    .collect()
            };
            let groups: Vec<Vec<_>> =
                row.iter().map(cells).filter(|cells: &Vec<_>| !cells.is_empty()).collect();
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            let count = groups.iter().map(Vec::len).sum::<usize>() as f32;
            let pitch =
                (rect.width() + GAPS[0] - (GAPS[0] - GAPS[1]) * groups.len() as f32) / count;
            let mut left = rect.left();
            for group in groups {
                for cell in group {
                    let place = Rect::from_x_y_ranges(
                        left.round()..=(left + pitch - GAPS[1]).round(),
                        rect.y_range(),
                    );
                    pointed =
                        self.show_cell(ui, place, &cell, asked).then_some(cell.action).or(pointed);
                    left += pitch;
                }
                left += GAPS[0] - GAPS[1];
            }
        }
        pointed
    }

    /// Says whether the pointer is on it.
    fn show_cell(&self, ui: &Ui, rect: Rect, cell: &Cell, asked: &mut Asked<'_>) -> bool {
        let response = ui.interact(rect, id(cell.action), Sense::CLICK);
        let is_guess = !self.planner.is_ours(self.planner.selected());
        let (fill, edge) = match cell.is_lit && self.session.shows_plan() {
            true if is_guess => (theme::GUESS, theme::DARK_BRASS),
            true => (theme::LOADED, theme::DARK_BRASS),
            false if response.hovered() => (Color32::WHITE, theme::BRASS),
            false => (theme::BRIGHT_PAPER, theme::OLD_PAPER),
        };
        let ink = if matches!(cell.press, Press::Lacks(_)) { theme::OLD_PAPER } else { theme::INK };
        let painter = ui.painter();
        painter.rect(rect, 3.0, fill, (1.0, edge), StrokeKind::Inside);
        icons::paint(painter, cell.action, rect.center_top() + vec2(-2.0, 12.0), ink);
        let key = rect.shrink2(vec2(3.0, 1.0)).with_min_x(rect.center().x + 3.0);
        widgets::write(
            painter,
            key,
            Align2::RIGHT_TOP,
            asked.keys.name(cell.action),
            theme::sans(9.5),
            theme::DARK_BRASS,
        );
        widgets::write(
            painter,
            rect.shrink2(vec2(0.0, 1.0)),
            Align2::CENTER_BOTTOM,
            &cell.label,
            theme::sans(10.5),
            ink,
        );
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Button,
                ui.is_enabled(),
                cell.action.about().label,
            )
        });
        asked.actions.extend(response.clicked().then_some(cell.action));
        response.on_hover_cursor(CursorIcon::PointingHand).hovered()
    }

    /// What the order that is pointed at is for, and what comes of it.
    pub fn explanation(&self) -> Option<Caption> {
        let (title, help) = match (self.pointed.and_then(|action| self.cell(action)), self.mode) {
            (Some(cell), _) => self.help(&cell),
            (None, Mode::Aim(aim)) => (prompt(*aim).to_owned(), "Esc goes back.".to_owned()),
            _ => return None,
        };
        let caption = Caption::new(Color32::WHITE)
            .sized(13.5)
            .say(&title, Color32::WHITE)
            .sized(12.0)
            .say(&format!("  {help}"), theme::PAPER);

        let Some((trial, forecast)) = self.planner.trial().zip(self.forecast()) else {
            return Some(caption);
        };
        let outcome = forecast.exchange(self.planner.selected(), self.scenario());
        let caption = match trial.without {
            Some(without) if without != outcome => {
                let caption =
                    exchange_caption(caption.next_line().sized(12.5), outcome).sized(11.5);
                caption.say(
                    &format!("   without it: {}", words::exchange(without).join(", ")),
                    theme::OLD_PAPER,
                )
            }
            _ if outcome == Default::default() => caption,
            _ => exchange_caption(caption.next_line().sized(12.5), outcome)
                .sized(11.5)
                .say("   with it or without", theme::OLD_PAPER),
        };
        Some(match trial.order {
            Order::Choice(Choice::Grapple(Some(target))) => {
                caption.next_line().sized(12.5).say(&self.odds(target), theme::PAPER)
            }
            _ => caption,
        })
    }

    fn help(&self, cell: &Cell) -> (String, String) {
        let (ship, scenario, about) =
            (self.planner.selected(), self.scenario(), cell.action.about());
        let victim = |key| self.planner.choices(ship).find(|choice| choice.key() == key)?.victim();
        let name = |thing| logbook::name(thing, scenario);
        let range = |load| scenario.rules.choices.range(load, scenario.ship(ship).class.range);
        let (title, help) = match (cell.action, cell.press) {
            (Target, _) if let Some(it) = victim("target") => {
                (format!("Target: {}", name(it)), "Click to fire at any enemy again.")
            }
            (Board, _) if let Some(it) = victim("grapple") => {
                (format!("Boarding {}", name(it)), "Click to let her go.")
            }
            (Anchor, _) if self.session.snapshot().ship(ship).condition.cable.is_some() => (
                "Cut the cable".to_owned(),
                "She sails on, and the anchor is lost. A new course does the same.",
            ),
            (Anchor, _) => (
                format!("Anchor, {} left", self.session.snapshot().anchors_left(ship, scenario)),
                about.help,
            ),
            (_, Press::Give(Order::Choice(Choice::Load(load)))) => {
                (format!("{}, {:.0} m", about.label, range(load)), about.help)
            }
            _ => (about.label.to_owned(), about.help),
        };
        (title, help.to_owned())
    }

    /// Who would win a boarding, and whether it will begin.
    fn odds(&self, target: ShipId) -> String {
        let (ship, scenario, state) =
            (self.planner.selected(), self.scenario(), self.session.snapshot());
        let men = [ship, target].map(|id| state.men(id, scenario).round());
        let reaches = self.forecast().is_some_and(|forecast| forecast.grapples(ship));
        let end = state.prospect(ship, target, scenario).filter(|_| !reaches).map(|end| {
            let (winner, throw) =
                (logbook::name(end.winner.into(), scenario), scenario.rules.choices.grapnel.throw);
            format!(
                ": {winner} would win in {:.0} s. Steer within {throw:.0} m of her.",
                end.seconds.ceil()
            )
        });
        format!("{} men against {}{}", men[0], men[1], end.unwrap_or_default())
    }
}

fn prompt(aim: Aim) -> &'static str {
    match aim {
        Aim::Broadside => "Click where to lay one broadside.",
        Aim::Mortar => "Click where the shell is to fall. The ghosts are where ships will be then.",
        Aim::Target => "Click her target.",
        Aim::Grapple => "Click the ship to board.",
    }
}

pub fn id(action: Action) -> egui::Id {
    egui::Id::unique(("order", action as u8))
}

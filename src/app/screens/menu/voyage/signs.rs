//! The small pictures that stand for words on a voyage's pages. Each has a shape of its own.

use crate::app::theme;
use crate::app::widgets::icons::IconPen;
use crate::app::widgets::{self, emblem};
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Ui, vec2};

const GAIN_INK: Color32 = theme::colour([0x1f, 0x5c, 0x4a]);
/// The words beside a sign begin so many points after its left edge.
const INDENT: f32 = 19.0;

#[derive(Clone, Copy)]
pub enum Sign {
    Money,
    Pursuer,
    Port,
    Captain,
    Flagship,
    Aim,
    Deed,
    Gain,
    Cost,
    Warning,
}

impl Sign {
    pub fn gain_or_cost(is_gain: bool) -> Self {
        if is_gain { Self::Gain } else { Self::Cost }
    }

    pub fn paint(self, painter: &Painter, centre: Pos2) {
        let pen = |ink| IconPen { painter, centre, ink, scale: 1.0 };
        let ink = pen(theme::INK);
        let paper = pen(theme::BRIGHT_PAPER);
        match self {
            Self::Money => {
                painter.circle(centre, 6.0, theme::GOLD, (1.2, theme::DARK_BRASS));
                pen(theme::BRASS).ring(0.0, 0.0, 2.8);
            }
            Self::Pursuer => {
                ink.fill(&[(-7.5, 3.0), (7.5, 3.0), (4.5, 6.5), (-6.0, 6.5)]);
                ink.fill(&[(0.0, -8.0), (0.0, 2.0), (-6.0, 2.0)]);
                ink.fill(&[(1.2, -6.0), (6.0, 2.0), (1.2, 2.0)]);
            }
            Self::Port => {
                let brass = pen(theme::DARK_BRASS);
                brass.fill(&[(-6.5, 6.0), (-6.5, -1.0), (-3.0, -4.0), (0.5, -1.0), (0.5, 6.0)]);
                brass.fill(&[(1.5, 6.0), (1.5, -4.0), (4.0, -8.0), (6.5, -4.0), (6.5, 6.0)]);
            }
            Self::Captain => {
                ink.line(&[(-5.0, -7.5), (-5.0, 7.5)]);
                ink.fill(&[(-5.0, -7.0), (7.5, -7.0), (2.0, -2.5), (-5.0, -2.5)]);
                ink.fill(&[(-5.0, -3.0), (2.0, -3.0), (7.5, 1.5), (-5.0, 1.5)]);
            }
            Self::Flagship => {
                emblem::star(painter, centre, (5, 8.0), [theme::ALARM; 2], egui::Stroke::NONE);
            }
            Self::Aim => {
                ink.ring(0.0, 0.0, 5.5);
                ink.disc(0.0, 0.0, 2.2);
            }
            Self::Deed => {
                let edge = (1.0, theme::DARK_BRASS).into();
                emblem::star(painter, centre, (5, 8.0), [theme::GOLD; 2], edge);
            }
            Self::Gain => {
                pen(GAIN_INK).disc(0.0, 0.0, 7.0);
                paper.line(&[(-4.0, 0.0), (4.0, 0.0)]);
                paper.line(&[(0.0, -4.0), (0.0, 4.0)]);
            }
            Self::Cost => {
                pen(theme::ALARM).fill(&[(-6.0, -6.0), (6.0, -6.0), (6.0, 6.0), (-6.0, 6.0)]);
                paper.line(&[(-4.0, 0.0), (4.0, 0.0)]);
            }
            Self::Warning => {
                pen(theme::ALARM).fill(&[(0.0, -7.5), (7.5, 6.5), (-7.5, 6.5)]);
                paper.line(&[(0.0, -2.5), (0.0, 2.0)]);
                paper.disc(0.0, 4.2, 0.9);
            }
        }
    }

    /// Paints the sign at the left of `room`, and one line of words after it.
    pub fn write(self, painter: &Painter, room: Rect, text: &str) {
        self.paint(painter, room.left_center() + vec2(7.0, 0.0));
        let rest = room.with_min_x(room.left() + INDENT);
        widgets::write(painter, rest, Align2::LEFT_CENTER, text, theme::sans(12.5), self.ink());
    }

    /// Shows the sign, and a sentence that wraps beside it.
    pub fn show(self, ui: &mut Ui, text: &str) {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(15.0, 17.0), Sense::hover());
            self.paint(ui.painter(), rect.center());
            widgets::prose(ui, text, theme::sans(13.5), self.ink(), 4);
        });
    }

    fn ink(self) -> Color32 {
        match self {
            Self::Gain => GAIN_INK,
            Self::Cost | Self::Warning => theme::ALARM,
            _ => theme::INK,
        }
    }
}

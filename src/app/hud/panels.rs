//! The editor's panels, which lie round the chart and take their room from it.

use crate::app::theme;
use crate::app::widgets::paper;
use egui::{Frame, Margin, Panel, Ui};

pub const SIDE_WIDTH: f32 = 264.0;

#[derive(Clone, Copy)]
pub enum Edge {
    Left,
    Right,
}

/// Shows a panel of paper from the top of the window to the bottom.
pub fn paper_panel(ui: &mut Ui, edge: Edge, width: f32, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin { left: 16, right: 14, top: 8, bottom: 14 };
    let room = ui.available_rect_before_wrap();
    let (panel, sheet) = match edge {
        Edge::Left => (Panel::left("left side"), room.with_max_x(room.left() + width)),
        Edge::Right => (Panel::right("side"), room.with_min_x(room.right() - width)),
    };
    ui.painter().add(paper::stock(sheet));
    ui.painter().extend(paper::frame(sheet));
    let panel = panel.resizable(false).show_separator_line(false).exact_size(width);
    panel.frame(Frame::new().inner_margin(margin)).show(ui, contents);
}

/// Shows the strip of buttons along the bottom. Those for which there is no room are left out.
pub fn strip(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::TABLE).inner_margin(Margin::symmetric(6, 3));
    let panel = Panel::bottom("strip").resizable(false).show_separator_line(false).frame(frame);
    panel.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            contents(ui);
        });
    });
}

/// Shows a panel at the foot of the side panel.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
    Panel::bottom("footer")
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents);
}

/// Shows a band of paper above the chart, which makes room for it.
pub fn banner<R>(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(theme::PAPER)
        .stroke((2.0, theme::BRASS))
        .inner_margin(Margin::symmetric(14, 7));
    Panel::top(name)
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents)
        .inner
}

//! A compass card with the wind blowing across it.

use crate::app::theme;
use crate::app::widgets::Help;
use crate::geometry::Heading;
use crate::map::Wind;
use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui};

const RADIUS: f32 = 17.5;
const WIND: Color32 = Color32::from_rgb(0x1f, 0x6a, 0x88);

/// A shift of wind that is coming has this colour.
pub const COMING: Color32 = theme::ALARM;

pub const HELP: &str = "The arrow flies with the wind. A ship is quickest with it on her side, and \
    crawls straight into it.";

pub fn show(ui: &mut Ui, wind: Wind, coming: Option<Wind>) {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(RADIUS * 2.0 + 2.0), Sense::hover());
    response.help(HELP);
    paint(ui.painter(), rect.center(), wind, coming);
}

/// `coming` is the wind after the next shift.
pub fn paint(painter: &Painter, centre: Pos2, wind: Wind, coming: Option<Wind>) {
    let at = |heading: Heading, reach: f32| {
        centre + egui::Vec2::from((heading.direction() * reach).to_array())
    };
    painter.circle(centre, RADIUS, theme::BRIGHT_PAPER, (2.0, theme::BRASS));
    for point in 0..8_u8 {
        let heading = Heading::from_degrees(f32::from(point) * 45.0);
        let inner = RADIUS - if point % 2 == 0 { 6.0 } else { 3.5 };
        painter.line_segment([at(heading, inner), at(heading, RADIUS)], (1.2, theme::BRASS));
    }
    let draw_arrow = |wind: Wind, width: f32, colour: Color32| {
        if wind.speed > 0.0 {
            let to = wind.from.turned(180.0);
            let barb_deg = 10.0 + 15.0 * width;
            painter.line_segment([at(wind.from, 13.0), at(to, 6.0)], (width, colour));
            let head =
                vec![at(to, 15.0), at(to.turned(barb_deg), 7.5), at(to.turned(-barb_deg), 7.5)];
            painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
        }
    };
    if let Some(coming) = coming {
        draw_arrow(coming, 1.3, COMING);
    }
    draw_arrow(wind, 3.0, WIND);
}

//! A compass rose with the wind blowing across it.

use crate::app::theme;
use crate::geometry::Heading;
use crate::map::Wind;
use egui::{Align2, Color32, Sense, Shape, Stroke, Ui};

const RADIUS: f32 = 34.0;
const WIND: Color32 = Color32::from_rgb(0x1f, 0x6a, 0x88);

pub fn show(ui: &mut Ui, wind: Wind) {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(RADIUS * 2.0 + 6.0), Sense::hover());
    response.on_hover_text("The arrow flies with the wind. A ship is quickest with it on her side, and crawls straight into it.");
    let painter = ui.painter();
    let at = |heading: Heading, reach: f32| {
        rect.center() + egui::Vec2::from((heading.direction() * reach).to_array())
    };
    painter.circle(rect.center(), RADIUS, theme::BRIGHT_PAPER, (2.0, theme::BRASS));
    for point in [1, 3, 5, 7, 0, 2, 4, 6] {
        let heading = Heading::from_degrees(point as f32 * 45.0);
        let tip = at(heading, RADIUS * if point % 2 == 0 { 0.66 } else { 0.48 });
        for (side, shade) in [(-45.0, theme::DARK_PAPER), (45.0, theme::BRASS)] {
            let facet = vec![rect.center(), tip, at(heading.turned(side), 6.0)];
            painter.add(Shape::convex_polygon(facet, shade, Stroke::NONE));
        }
    }
    for (degrees, letter) in [(0.0, "N"), (90.0, "E"), (180.0, "S"), (270.0, "W")] {
        let place = at(Heading::from_degrees(degrees), RADIUS - 6.5);
        painter.text(place, Align2::CENTER_CENTER, letter, theme::sans(9.0), theme::FADED_INK);
    }
    if wind.speed > 0.0 {
        let to = wind.from.turned(180.0);
        painter.line_segment([at(wind.from, 23.0), at(to, 14.0)], (3.0, WIND));
        let head = vec![at(to, 25.0), at(to.turned(32.0), 13.0), at(to.turned(-32.0), 13.0)];
        painter.add(Shape::convex_polygon(head, WIND, Stroke::NONE));
    }
}

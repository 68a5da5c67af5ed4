//! An officer's badge, which is drawn from her effects. Its outline says whether she works by shot,
//! by the ram, by powder or by seamanship, and its picture says what she does.

use crate::app::theme;
use crate::app::widgets::icons::IconPen;
use crate::app::widgets::{self, emblem};
use crate::rules::{Blow, Effects};
use crate::voyage::Voyage;
use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

const SHOT: Color32 = theme::colour([0x1f, 0x4a, 0x66]);
const RAM: Color32 = theme::colour([0x7a, 0x26, 0x1c]);
const POWDER: Color32 = theme::colour([0x3a, 0x30, 0x2a]);
const SEAMANSHIP: Color32 = theme::colour([0x2a, 0x5c, 0x48]);

pub fn paint(painter: &Painter, centre: Pos2, radius: f32, voyage: &Voyage, officer: &str) {
    let Some(officer) = voyage.tables.officers.get(officer) else { return };
    paint_field(painter, centre, radius, &officer.effects);
    let pen = IconPen { painter, centre, ink: theme::BRIGHT_PAPER, scale: radius / 12.5 };
    paint_picture(&pen, &officer.effects);
}

/// Paints the outline of a berth that nobody has.
pub fn paint_empty(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_stroke(centre, radius - 1.0, (1.0, theme::BRASS));
}

/// Shows an officer's badge, with her name and her sentence beside it.
pub fn describe(ui: &mut Ui, voyage: &Voyage, name: &str) {
    let Some(officer) = voyage.tables.officers.get(name) else { return };
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::hover());
        paint(ui.painter(), rect.center(), 14.0, voyage, name);
        widgets::prose(ui, &format!("{name}: {}", officer.about), theme::sans(13.0), theme::INK, 4);
    });
}

fn paint_field(painter: &Painter, centre: Pos2, radius: f32, effects: &Effects) {
    let rim = Stroke::new((radius / 12.0).max(1.2), theme::BRASS);
    let polygon = |corners: &[(f32, f32)], fill| {
        let corners = corners.iter().map(|&(x, y)| centre + vec2(x, y) * radius);
        painter.add(Shape::convex_polygon(corners.collect(), fill, rim));
    };
    let has = |blow: Blow| blow != Blow::default();
    if has(effects.ram) || effects.iron_stem > 0.0 {
        let shield = [
            (-0.85, -0.85),
            (0.85, -0.85),
            (0.85, 0.3),
            (0.55, 0.75),
            (0.0, 1.05),
            (-0.55, 0.75),
            (-0.85, 0.3),
        ];
        polygon(&shield, RAM);
    } else if has(effects.blast)
        || effects.keg_chain + effects.keg_chase + effects.wreck_blast > 0.0
    {
        let keg = [
            (-0.65, -0.92),
            (0.65, -0.92),
            (0.88, -0.35),
            (0.88, 0.35),
            (0.65, 0.92),
            (-0.65, 0.92),
            (-0.88, 0.35),
            (-0.88, -0.35),
        ];
        polygon(&keg, POWDER);
    } else if has(effects.shot) || effects.skim + effects.recoil > 0.0 {
        painter.circle(centre, radius * 0.95, SHOT, rim);
    } else {
        polygon(&[(0.0, -1.1), (1.1, 0.0), (0.0, 1.1), (-1.1, 0.0)], SEAMANSHIP);
    }
}

fn paint_picture(pen: &IconPen<'_>, effects: &Effects) {
    let mut blows = [effects.shot, effects.ram, effects.blast].into_iter();
    if let Some(blow) = blows.find(|&blow| blow != Blow::default()) {
        paint_blow(pen, blow);
    } else if effects.harpoon > 0.0 {
        pen.line(&[(0.0, -3.0), (0.0, 6.0)]);
        pen.fill(&[(0.0, -9.0), (3.5, -1.0), (0.0, -3.0)]);
        pen.fill(&[(0.0, -9.0), (0.0, -3.0), (-3.5, -1.0)]);
        pen.ring(0.0, 7.3, 1.3);
    } else if effects.prize_crew > 0.0 {
        pen.line(&[(-3.0, -6.5), (-3.0, 6.5)]);
        pen.fill(&[(-3.0, -6.0), (7.0, -2.0), (-3.0, 2.0)]);
    } else if effects.club_haul {
        pen.ring(0.0, -6.3, 1.5);
        pen.line(&[(0.0, -5.0), (0.0, 7.0)]);
        pen.line(&[(-3.2, -2.8), (3.2, -2.8)]);
        pen.line(&[(-6.0, 1.5), (-3.8, 5.2), (0.0, 7.0), (3.8, 5.2), (6.0, 1.5)]);
    } else if effects.skim > 0.0 {
        pen.line(&arc((-5.0, 4.0), 2.5, 180.0, 360.0));
        pen.line(&arc((3.5, 4.0), 6.0, 180.0, 270.0));
        pen.disc(5.0, -2.2, 2.7);
    } else if effects.recoil > 0.0 {
        pen.line(&[(-2.5, -5.0), (-7.5, 0.0), (-2.5, 5.0)]);
        pen.line(&[(1.5, -5.0), (-3.5, 0.0), (1.5, 5.0)]);
        pen.disc(4.8, 0.0, 2.5);
    } else if effects.iron_stem > 0.0 {
        pen.fill(&[(-7.0, -4.5), (7.5, -4.5), (2.5, 1.5), (-7.0, 1.5)]);
        pen.fill(&[(-7.0, 0.5), (2.5, 0.5), (7.5, 4.5), (-5.5, 4.5)]);
    } else if effects.keg_chain > 0.0 {
        let kegs = [(0.0, -5.0), (5.0, 4.0), (-5.0, 4.0), (0.0, -5.0)];
        pen.line(&kegs);
        for (x, y) in kegs {
            pen.disc(x, y, 2.8);
        }
    } else if effects.keg_chase > 0.0 {
        pen.disc(3.0, -3.5, 3.5);
        pen.line(&[(1.0, -1.0), (0.5, 3.0), (-4.0, 2.5), (-5.0, 7.0)]);
    } else {
        emblem::star(pen.painter, pen.centre, (8, 8.5 * pen.scale), [pen.ink; 2], Stroke::NONE);
    }
}

fn paint_blow(pen: &IconPen<'_>, blow: Blow) {
    if blow.fire > 0.0 {
        pen.disc(0.0, 2.8, 4.6);
        pen.fill(&[(1.0, -8.5), (4.4, 1.5), (-3.0, 1.0)]);
        pen.fill(&[(-4.2, -4.5), (0.0, 1.0), (-4.6, 2.8)]);
    } else if blow.push > 0.0 {
        pen.fill(&[(-7.5, -1.6), (-1.0, -1.6), (-1.0, 1.6), (-7.5, 1.6)]);
        pen.fill(&[(-1.5, -5.0), (4.0, 0.0), (-1.5, 5.0)]);
        pen.fill(&[(4.8, -5.5), (7.0, -5.5), (7.0, 5.5), (4.8, 5.5)]);
    } else if blow.push < 0.0 {
        pen.ring(3.5, -6.0, 1.4);
        pen.line(&[(3.5, -4.6), (3.5, 3.0)]);
        pen.line(&arc((-0.5, 3.0), 4.0, 0.0, 180.0));
        pen.fill(&[(-5.2, -2.0), (-1.8, 2.5), (-5.2, 3.2)]);
    } else if blow.spin_deg > 0.0 {
        pen.line(&arc((0.0, 0.3), 5.8, -20.0, 270.0));
        pen.fill(&[(-0.5, -8.5), (4.5, -5.3), (-0.5, -2.3)]);
    } else if blow.silence > 0.0 && blow.jam > 0.0 {
        pen.line(&[(-6.0, -6.0), (6.0, 6.0)]);
        pen.line(&[(6.0, -6.0), (-6.0, 6.0)]);
        pen.line(&[(-5.5, 1.5), (-1.5, 5.5)]);
        pen.line(&[(5.5, 1.5), (1.5, 5.5)]);
    } else if blow.silence > 0.0 {
        pen.fill(&[(-6.5, 0.5), (7.5, 1.8), (7.5, 4.7), (-6.5, 6.0)]);
        pen.fill(&[(-4.2, -6.0), (-1.8, -6.0), (-3.0, 0.5)]);
        pen.line(&[(-5.8, -6.3), (-0.2, -6.3)]);
    } else {
        pen.ring(0.0, 0.0, 5.0);
        for (x, y) in [(8.0, 0.0), (0.0, 8.0), (5.6, 5.6), (5.6, -5.6)] {
            pen.line(&[(x, y), (-x, -y)]);
        }
    }
}

/// The points of an arc, whose ends are in degrees clockwise from the right.
fn arc((x, y): (f32, f32), radius: f32, from: f32, to: f32) -> Vec<(f32, f32)> {
    let point = |step: u8| {
        let offset = Vec2::angled(egui::lerp(from..=to, f32::from(step) / 16.0).to_radians());
        (x + offset.x * radius, y + offset.y * radius)
    };
    (0..=16).map(point).collect()
}

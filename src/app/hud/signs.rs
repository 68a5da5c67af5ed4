//! The pictures on the wordless buttons.

use crate::app::theme;
use crate::app::widgets::icons::IconPen;

pub type Sign = fn(&IconPen<'_>);

pub fn menu(pen: &IconPen<'_>) {
    for y in [-4.5, 0.0, 4.5] {
        pen.line(&[(-6.0, y), (6.0, y)]);
    }
}

/// An open book stands for the log.
pub fn log(pen: &IconPen<'_>) {
    for side in [-1.0, 1.0] {
        let page = [(0.0, -3.8), (3.0, -5.5), (7.5, -5.0), (7.5, 5.0), (3.0, 4.5), (0.0, 6.2)];
        pen.line(&page.map(|(x, y)| (x * side, y)));
    }
    pen.line(&[(0.0, -3.8), (0.0, 6.2)]);
}

pub fn eye(pen: &IconPen<'_>) {
    for side in [-1.0, 1.0] {
        let lid = [(-8.0, 0.0), (-5.0, 3.2), (-1.8, 4.6), (1.8, 4.6), (5.0, 3.2), (8.0, 0.0)];
        pen.line(&lid.map(|(x, y)| (x, y * side)));
    }
    pen.disc(0.0, 0.0, 2.7);
}

pub fn undo(pen: &IconPen<'_>) {
    pen.line(&[
        (-3.0, -3.0),
        (2.0, -3.0),
        (5.0, -1.7),
        (6.2, 1.2),
        (5.0, 4.2),
        (2.0, 5.5),
        (-3.0, 5.5),
    ]);
    pen.fill(&[(-7.5, -3.0), (-2.5, -7.0), (-2.5, 1.0)]);
}

/// Four corners stand for framing the fight.
pub fn frame(pen: &IconPen<'_>) {
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        pen.line(&[(3.0 * x, 5.5 * y), (7.0 * x, 5.5 * y), (7.0 * x, 2.0 * y)]);
    }
    pen.fill(&[(-3.5, -1.6), (1.0, -1.6), (4.0, 0.0), (1.0, 1.6), (-3.5, 1.6)]);
}

/// A lamp stands for the hint.
pub fn hint(pen: &IconPen<'_>) {
    pen.line(&[
        (-2.0, 3.5),
        (-2.5, 1.2),
        (-4.6, -1.5),
        (-4.4, -4.8),
        (-1.8, -7.2),
        (1.8, -7.2),
        (4.4, -4.8),
        (4.6, -1.5),
        (2.5, 1.2),
        (2.0, 3.5),
    ]);
    pen.fill(&[(-2.6, 3.5), (2.6, 3.5), (1.8, 7.5), (-1.8, 7.5)]);
}

pub fn route(pen: &IconPen<'_>) {
    pen.line(&[(-6.0, 5.0), (-4.0, -3.0), (0.0, -6.0), (4.0, -3.0), (5.4, 2.5)]);
    pen.disc(-6.0, 5.0, 1.8);
    pen.ring(5.8, 4.5, 1.6);
    pen.fill(&[(-2.6, 4.0), (0.0, -1.5), (2.6, 4.0)]);
}

pub fn waypoint(pen: &IconPen<'_>) {
    pen.line(&[(-6.5, 5.5), (-2.0, -4.0), (6.0, 1.0)]);
    pen.disc(-2.0, -4.0, 2.2);
    pen.disc(6.0, 1.0, 2.2);
}

pub fn fleet(pen: &IconPen<'_>) {
    for (x, y) in [(-5.0, 2.0), (0.0, -2.0), (5.0, 2.0)] {
        pen.fill(&[
            (x, y - 5.0),
            (x + 1.8, y - 1.5),
            (x + 1.5, y + 4.5),
            (x - 1.5, y + 4.5),
            (x - 1.8, y - 1.5),
        ]);
    }
}

pub fn cross(pen: &IconPen<'_>) {
    pen.line(&[(-5.0, -5.0), (5.0, 5.0)]);
    pen.line(&[(-5.0, 5.0), (5.0, -5.0)]);
}

pub fn play(pen: &IconPen<'_>) {
    pen.fill(&[(-4.0, -6.5), (7.0, 0.0), (-4.0, 6.5)]);
}

pub fn pause(pen: &IconPen<'_>) {
    for x in [-5.0, 1.5] {
        pen.fill(&[(x, -6.0), (x + 3.5, -6.0), (x + 3.5, 6.0), (x, 6.0)]);
    }
}

pub fn play_on(pen: &IconPen<'_>) {
    for x in [-6.0, 0.8] {
        pen.fill(&[(x, -5.0), (x + 7.0, 0.0), (x, 5.0)]);
    }
}

pub fn later(pen: &IconPen<'_>) {
    pen.fill(&[(-4.5, -5.5), (4.0, 0.0), (-4.5, 5.5)]);
    pen.line(&[(4.8, -5.5), (4.8, 5.5)]);
}

pub fn earlier(pen: &IconPen<'_>) {
    pen.fill(&[(4.5, -5.5), (4.5, 5.5), (-4.0, 0.0)]);
    pen.line(&[(-4.8, -5.5), (-4.8, 5.5)]);
}

pub fn flag(pen: &IconPen<'_>) {
    pen.line(&[(-5.0, 7.5), (-5.0, -7.0), (6.5, -5.5), (6.5, 1.5), (-5.0, 0.0)]);
}

/// A hoist of flags stands for a duel's link.
pub fn signals(pen: &IconPen<'_>) {
    pen.line(&[(-4.5, 7.5), (-4.5, -7.5)]);
    pen.fill(&[(-4.5, -7.0), (4.0, -7.0), (4.0, -1.5), (-4.5, -1.5)]);
    pen.fill(&[(-4.5, 0.0), (7.0, 2.8), (-4.5, 5.5)]);
}

/// The hoist is struck through while the link is down.
pub fn no_signals(pen: &IconPen<'_>) {
    signals(pen);
    IconPen { ink: theme::ALARM, ..*pen }.fill(&[
        (-9.5, 7.5),
        (7.5, -9.5),
        (9.5, -7.5),
        (-7.5, 9.5),
    ]);
}

pub fn warning(pen: &IconPen<'_>) {
    IconPen { ink: theme::ALARM, ..*pen }.fill(&[(0.0, -10.0), (9.5, 6.5), (-9.5, 6.5)]);
    let mark = IconPen { ink: theme::BRIGHT_PAPER, ..*pen };
    mark.fill(&[(-1.2, -4.5), (1.2, -4.5), (0.7, 1.6), (-0.7, 1.6)]);
    mark.disc(0.0, 4.0, 1.2);
}

pub fn tick(pen: &IconPen<'_>) {
    pen.line(&[(-4.0, 0.0), (-1.2, 3.0), (4.0, -3.5)]);
}

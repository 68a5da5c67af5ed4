//! A voyage's route on the map of the world.

use super::super::world_view::WorldView;
use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::import::atlas::Extent;
use crate::voyage::{Ending, Offer, Voyage};
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Ui, vec2};

pub const DANGERS: [&str; 3] = ["slight", "real", "grave"];

pub struct RouteChart {
    view: WorldView,
}

impl RouteChart {
    pub fn new() -> Self {
        Self { view: WorldView::without_towns() }
    }

    /// With a `chosen` battle it closes in on the next few stages. Gives the choice that was clicked.
    pub fn show(
        &mut self,
        ui: &Ui,
        room: Rect,
        voyage: &Voyage,
        chosen: Option<usize>,
    ) -> Option<usize> {
        let (stage, choices) =
            (voyage.stage(), if chosen.is_some() { voyage.choices() } else { Vec::new() });
        let sailed: Vec<_> = [voyage.home]
            .into_iter()
            .chain((0..voyage.battles.len()).filter_map(|stage| Some(voyage.offer(stage)?.at)))
            .collect();
        let (ahead, behind) = if chosen.is_some() {
            (stage..voyage.route.len().min(stage + 3), stage)
        } else {
            (0..voyage.route.len(), 0)
        };
        self.view.set_room(room);
        self.view.fit(
            Extent::around(
                voyage.route[ahead].iter().flatten().map(|offer| offer.at).chain([sailed[behind]]),
            )
            .grown(0.5),
            0.72,
        );
        self.view.paint(ui);
        let (painter, here) =
            (ui.painter().with_clip_rect(room), self.view.place(sailed[sailed.len() - 1]));
        let place = |stage: usize, choice: usize| self.view.place(voyage.route[stage][choice].at);
        for &choice in &choices {
            let (width, colour) = if chosen == Some(choice) {
                (3.0, theme::GOLD)
            } else {
                (1.5, theme::BRIGHT_PAPER)
            };
            painter.extend(Shape::dashed_line(
                &[here, place(stage, choice)],
                (width, colour),
                7.0,
                5.0,
            ));
            for next in voyage
                .onward(stage + 1, Some(choice))
                .into_iter()
                .filter(|_| chosen == Some(choice))
            {
                painter.extend(Shape::dotted_line(
                    &[place(stage, choice), place(stage + 1, next)],
                    theme::BRIGHT_PAPER,
                    7.0,
                    1.3,
                ));
            }
        }
        let track: Vec<_> = sailed.iter().map(|&at| self.view.place(at)).collect();
        painter.line(track.clone(), (5.0, theme::INK));
        painter.line(track.clone(), (2.5, theme::BRIGHT_PAPER));
        painter.circle(track[0], 5.0, theme::BRIGHT_PAPER, (1.5, theme::INK));
        for (number, ((_, end), &at)) in (1..).zip(voyage.fought().zip(&track[1..])) {
            painter.circle(
                at,
                9.0,
                if end.ending == Ending::Won { theme::GOLD } else { theme::DARK_PAPER },
                (1.5, theme::INK),
            );
            painter.text(at, Align2::CENTER_CENTER, number, theme::sans(11.0), theme::INK);
        }
        let (mut clicked, mut labels) = (None, vec![(here, voyage.port(), false)]);
        for (later, offers) in
            voyage.route.iter().enumerate().skip(stage).filter(|_| voyage.result() != Some(true))
        {
            for (choice, offer) in
                offers.iter().enumerate().filter(|(choice, _)| room.contains(place(later, *choice)))
            {
                let (at, is_open, is_last) = (
                    place(later, choice),
                    later == stage && choices.contains(&choice),
                    later + 1 == voyage.route.len(),
                );
                mark(&painter, at, offer, is_open, is_last);
                let response = ui.interact(
                    Rect::from_center_size(at, vec2(22.0, 22.0)),
                    ui.make_persistent_id((later, choice)),
                    Sense::CLICK,
                );
                let about = format!(
                    "{}\nDanger: {}. Prize money: {}",
                    offer.title(),
                    DANGERS[offer.danger],
                    offer.reward
                );
                clicked = (response
                    .on_hover_ui(|ui| widgets::prose(ui, &about, theme::sans(13.0), theme::INK, 3))
                    .clicked()
                    && is_open)
                    .then_some(choice)
                    .or(clicked);
                labels.extend((is_open || is_last).then_some((
                    at,
                    &*offer.town,
                    is_open && chosen == Some(choice),
                )));
            }
        }
        let mut taken = Vec::from_iter(
            labels.iter().map(|&(at, ..)| Rect::from_center_size(at, vec2(20.0, 20.0))),
        );
        labels
            .into_iter()
            .for_each(|(at, name, is_lit)| label(&painter, at, name, is_lit, &mut taken));
        ui.painter().rect_stroke(room, 0.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Outside);
        clicked
    }
}

pub fn danger_colour(offer: &Offer) -> Color32 {
    theme::health(1.0 - offer.danger as f32 / 2.0)
}

fn mark(painter: &Painter, at: Pos2, offer: &Offer, is_open: bool, is_last: bool) {
    if is_last {
        emblem::star(painter, at, (5, 13.0), [theme::ALARM; 2], (1.2, theme::BRIGHT_PAPER).into());
    } else {
        painter.circle(
            at,
            if is_open { 9.0 } else { 4.5 },
            danger_colour(offer),
            (if is_open { 2.0 } else { 1.0 }, theme::INK),
        );
    }
}

/// On the first side of its place that is free.
fn label(painter: &Painter, at: Pos2, name: &str, is_lit: bool, taken: &mut Vec<Rect>) {
    let words = widgets::line(painter, name, theme::sans(13.0), theme::INK, 160.0);
    let sides = [
        (Align2::LEFT_CENTER, vec2(16.0, 0.0)),
        (Align2::RIGHT_CENTER, vec2(-16.0, 0.0)),
        (Align2::CENTER_TOP, vec2(0.0, 14.0)),
        (Align2::CENTER_BOTTOM, vec2(0.0, -14.0)),
    ];
    let rects = sides.map(|(align, offset)| {
        align.anchor_size(at + offset, words.size()).expand2(vec2(4.0, 1.0))
    });
    let is_free = |rect: &Rect| {
        painter.clip_rect().contains_rect(*rect)
            && !taken.iter().any(|other| other.intersects(*rect))
    };
    let rect = rects.into_iter().find(is_free).unwrap_or(rects[0]);
    painter.rect_filled(
        rect,
        3.0,
        if is_lit { theme::GOLD } else { theme::PAPER.gamma_multiply(0.9) },
    );
    painter.galley(rect.min + vec2(4.0, 1.0), words, theme::INK);
    taken.push(rect);
}

//! An event between battles: what has happened, the way ahead, and what each answer gains and costs.

use super::super::layout::within;
use super::request::Request;
use super::route::{ChartUse, RouteChart};
use super::signs::Sign;
use super::{officer_badge, standing};
use crate::app::theme;
use crate::app::widgets;
use crate::voyage::{Answer, Term, Voyage};
use egui::{Rect, Sense, Ui, vec2};

const COLUMN_WIDTH: f32 = 390.0;
/// An answer's card has so many points for its heading, for each term, and for what is said of an officer or a refit.
const HEADING_HEIGHT: f32 = 59.0;
const TERM_HEIGHT: f32 = 22.0;
const SENTENCE_HEIGHT: f32 = 40.0;
/// The page before has its buttons in a foot of this height. No answer lies there, so that a double
/// click gives none.
const CLEAR_FOOT: f32 = 42.0;

pub fn show(
    ui: &mut Ui,
    body: Rect,
    voyage: &Voyage,
    chart: &mut RouteChart,
    has_news: bool,
) -> Option<Request> {
    let (_, event) = voyage.open_event()?;
    let (sea, column) = body.split_left_right_at_x(body.right() - COLUMN_WIDTH);
    let mut sea = sea.with_max_x(sea.right() - 18.0);
    if has_news {
        sea.min.y = standing::show_news(ui, sea, voyage);
    }
    chart.show(ui, sea, voyage, ChartUse::LookingAhead);

    let mut request = None;
    within(ui, column.with_max_y(column.bottom() - CLEAR_FOOT), |ui| {
        widgets::centred(ui, &event.text, theme::serif(19.0), theme::INK, 3);
        ui.add_space(6.0);
        for (index, answer) in event.answers.iter().enumerate() {
            let size = vec2(ui.available_width(), height_of(answer));
            let (room, _) = ui.allocate_exact_size(size, Sense::hover());
            if within(ui, room, |ui| show_answer(ui, voyage, answer)) {
                request = Some(Request::Answer(index));
            }
        }
    });
    request
}

fn height_of(answer: &Answer) -> f32 {
    let explained = answer.terms.iter().filter(|term| matches!(term, Term::Officer | Term::Refit));
    HEADING_HEIGHT
        + TERM_HEIGHT * answer.terms.len().max(1) as f32
        + SENTENCE_HEIGHT * explained.count() as f32
}

/// Returns whether the answer was given.
fn show_answer(ui: &mut Ui, voyage: &Voyage, answer: &Answer) -> bool {
    if voyage.allows_answer(answer).is_err() {
        ui.disable();
    }
    let (rect, response) = widgets::card(ui, ui.available_size(), false, &answer.words);
    within(ui, rect.shrink2(vec2(14.0, 10.0)), |ui| {
        widgets::centred(ui, &answer.words, theme::serif(17.0), theme::INK, 2);
        widgets::paper::rule(ui);
        if answer.terms.is_empty() {
            widgets::centred(ui, "Nothing changes", theme::sans(13.5), theme::FADED_INK, 1);
        }
        let (gains, costs): (Vec<_>, Vec<_>) = answer.terms.iter().partition(|term| term.is_gain());
        for term in gains.into_iter().chain(costs) {
            show_term(ui, voyage, term);
        }
    });
    response.clicked()
}

fn show_term(ui: &mut Ui, voyage: &Voyage, term: &Term) {
    match voyage.describe_term(term) {
        Ok(words) => Sign::gain_or_cost(term.is_gain()).show(ui, &words),
        Err(refusal) => widgets::complain(ui, &refusal),
    }
    if *term == Term::Officer
        && let Ok(officer) = voyage.officer_met()
    {
        officer_badge::describe(ui, voyage, &officer);
    }
}

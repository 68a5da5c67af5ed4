//! An event between battles: what has happened, and what each answer gains and costs.

use super::super::layout::{side_by_side, with_foot, within};
use super::request::Request;
use super::signs::Sign;
use super::{officer_badge, ship_picture, standing};
use crate::app::theme;
use crate::app::widgets;
use crate::voyage::{Answer, Term, Voyage};
use egui::{Rect, Ui, vec2};

const ANSWER_HEIGHT: f32 = 176.0;
/// The page before has its buttons in a foot of this height. No answer lies there, so that a double
/// click gives none.
const CLEAR_FOOT: f32 = 42.0;

pub fn show(ui: &mut Ui, body: Rect, voyage: &Voyage, has_news: bool) -> Option<Request> {
    let (_, event) = voyage.open_event()?;
    let [mut rest, answers] = with_foot(body.with_max_y(body.bottom() - CLEAR_FOOT), ANSWER_HEIGHT);
    if has_news {
        rest.min.y = within(ui, rest, |ui| {
            standing::show_news(ui, voyage);
            ui.cursor().top()
        });
    }
    let [picture, text] = with_foot(rest, 76.0);
    let picture = side_by_side(picture.with_min_y(picture.top() + 6.0), 1, 872.0, 0.0)[0];
    ship_picture::paint_passage(ui.painter(), picture, voyage);
    ui.painter().rect_stroke(picture, 2.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Outside);
    within(ui, text.with_min_y(text.top() + 16.0), |ui| {
        widgets::centred(ui, &event.text, theme::serif(20.0), theme::INK, 2);
    });

    let mut request = None;
    let cards = side_by_side(answers, event.answers.len(), 280.0, 16.0);
    for (index, (answer, room)) in event.answers.iter().zip(cards).enumerate() {
        if within(ui, room, |ui| show_answer(ui, voyage, answer)) {
            request = Some(Request::Answer(index));
        }
    }
    request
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

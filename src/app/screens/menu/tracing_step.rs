//! The look at a guess that comes between choosing a file in a list of maps and using it.

use super::layout::page;
use super::map_card::{MapCard, Origin};
use super::tracing::{POLL_EVERY, TALLEST, TITLE, TracingAnswer, TracingPage};
use crate::app::context::AppContext;
use crate::editor::Tracing;
use crate::predict::Job;
use crate::text::Result;
use egui::Ui;

/// What is done with the map once its land is settled.
#[derive(Clone, Copy, PartialEq)]
pub enum SettlingFor {
    Playing,
    Sending,
}

pub struct TracingStep {
    pub purpose: SettlingFor,
    opening: Option<Job<Result<Tracing>>>,
    page: Option<TracingPage>,
}

impl TracingStep {
    /// There is none unless the card's land is a guess that has not been seen.
    pub fn of(card: &MapCard, purpose: SettlingFor) -> Option<Self> {
        let Origin::File(path, options) = card.origin.clone() else { return None };
        card.has_unseen_guess().then(|| {
            let opening =
                Job::compute((path, options), |(path, options), _| Tracing::open(&path, options));
            Self { purpose, opening: Some(opening), page: None }
        })
    }

    /// On leaving, even by going back, the card takes the land that has been chosen.
    pub fn show(
        &mut self,
        ui: &Ui,
        context: &mut AppContext,
        card: &mut MapCard,
        verb: &str,
    ) -> Option<TracingAnswer> {
        if let Some(opening) = self.opening.take_if(|job| job.is_done()) {
            match opening.result() {
                Ok(tracing) => self.page = Some(TracingPage::new(tracing, None)),
                Err(error) => return Some(TracingAnswer::Go(Err(error))),
            }
        }
        let Some(tracing_page) = &mut self.page else {
            ui.ctx().request_repaint_after(POLL_EVERY);
            let back = page(ui, TITLE, TALLEST, |_, _| None);
            return back.map(|_| TracingAnswer::Back);
        };
        let verb = if self.purpose == SettlingFor::Sending { "Send" } else { verb };
        let answer = tracing_page.show(ui, context, Some(verb))?;
        if matches!(tracing_page.tracing.traced(), Some(Ok(_))) {
            card.settle_land(tracing_page.tracing.options());
        }
        Some(answer)
    }
}

//! A voyage between battles.

use super::super::layout::{page, with_sidebar};
use super::ending;
use super::next_battle::{Next, NextBattle};
use super::port::Port;
use super::route::RouteChart;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::record::SavedVoyage;
use crate::session::Session;
use egui::{Rect, Ui};

pub struct VoyagePage {
    saved: SavedVoyage,
    chart: RouteChart,
    view: View,
    /// The port was opened from the route, which Back then leads to.
    has_put_back: bool,
}

enum View {
    Port(Box<Port>),
    Route(NextBattle),
}

impl VoyagePage {
    pub fn new(saved: SavedVoyage) -> Self {
        let view = if saved.voyage().stage() == 0 {
            View::Route(NextBattle::new(saved.voyage()))
        } else {
            View::Port(Box::default())
        };
        Self { saved, chart: RouteChart::new(), view, has_put_back: false }
    }

    fn title(&self) -> String {
        let voyage = self.saved.voyage();
        match (voyage.result(), &self.view) {
            (Some(true), _) => "The voyage is won".to_owned(),
            (Some(false), _) => "The voyage is lost".to_owned(),
            (None, View::Port(_)) => format!("In port at {}", voyage.port()),
            (None, View::Route(_)) => {
                format!("Battle {} of {}", voyage.stage() + 1, voyage.route.len())
            }
        }
    }

    fn show_body(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let [world, column] = with_sidebar(body);
        let voyage = self.saved.voyage();
        if voyage.result().is_some() {
            self.chart.show(ui, world, voyage, None);
            return context.or_tell(ending::show(ui, column, &self.saved)?);
        }
        match &mut self.view {
            View::Port(port) => {
                let (deal, sails) = port.show(ui, body, voyage);
                if sails {
                    self.view = View::Route(NextBattle::new(voyage));
                }
                if let Some(deal) = deal {
                    context.or_tell(self.saved.deal(&deal));
                }
            }
            View::Route(next) => {
                if let Some(clicked) = self.chart.show(ui, world, voyage, Some(next.chosen)) {
                    next.chosen = clicked;
                }
                match next.show(ui, column, voyage)? {
                    Next::Port => {
                        self.view = View::Port(Box::default());
                        self.has_put_back = true;
                    }
                    Next::Fight => {
                        let engaged = Session::engage(&mut self.saved, next.chosen);
                        return context.or_tell(engaged).map(Destination::from);
                    }
                }
            }
        }
        None
    }
}

impl Screen for VoyagePage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let choice = page(ui, &self.title(), 660.0, |ui, body| self.show_body(ui, body, context));
        let goes_back = matches!(choice, Some(Destination::Title));
        if goes_back && self.has_put_back && matches!(self.view, View::Port(_)) {
            self.view = View::Route(NextBattle::new(self.saved.voyage()));
            return None;
        }
        choice
    }
}

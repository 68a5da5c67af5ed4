//! A voyage between battles. It shows the page for whatever the voyage waits for, and does what is asked there.

use super::super::layout::{PAGE_HEIGHT, page};
use super::inspection::make_deals;
use super::next_battle::{self, NextBattle};
use super::officer_choice::OfficerChoice;
use super::port::Port;
use super::request::{Posting, Request};
use super::route::RouteChart;
use super::{ending, event, standing};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::game::officer_trial;
use crate::record::SavedVoyage;
use crate::session::Session;
use crate::text::Result;
use crate::voyage::{Step, Voyage};
use egui::{Id, Rect, Ui};

pub struct VoyagePage {
    saved: SavedVoyage,
    chart: RouteChart,
    view: View,
    /// The last battle's news is told on the first page only.
    has_news: bool,
    /// The port was opened from the route, which Back then leads to.
    goes_back_to_route: bool,
    /// The page has not yet had a frame.
    is_new: bool,
}

enum View {
    Officers(OfficerChoice),
    Event,
    Port(Box<Port>),
    Route(NextBattle),
    Ending,
}

impl View {
    fn of(voyage: &Voyage) -> Self {
        match voyage.step() {
            Step::ChoosingOfficer => Self::Officers(OfficerChoice::new(voyage)),
            Step::AnsweringEvent => Self::Event,
            Step::Over => Self::Ending,
            Step::InPort if voyage.stage() == 0 => Self::Route(NextBattle::new(voyage)),
            Step::InPort | Step::Fighting => Self::Port(Box::default()),
        }
    }
}

impl VoyagePage {
    pub fn new(saved: SavedVoyage) -> Self {
        let view = View::of(saved.voyage());
        Self {
            saved,
            chart: RouteChart::new(),
            view,
            has_news: true,
            goes_back_to_route: false,
            is_new: true,
        }
    }

    #[cfg(test)]
    pub fn wait_for_jobs(&self) {
        if let View::Route(next) = &self.view
            && let Some(card) = next.chosen_card()
        {
            card.wait();
        }
    }

    fn title(&self) -> String {
        let voyage = self.saved.voyage();
        match &self.view {
            View::Officers(_) => "Choose an officer".to_owned(),
            View::Event => voyage.event.clone().unwrap_or_default(),
            View::Port(_) => format!("In port at {}", voyage.port()),
            View::Route(_) => format!("Battle {} of {}", voyage.stage() + 1, voyage.route.len()),
            View::Ending if voyage.result() == Some(true) => "The voyage is won".to_owned(),
            View::Ending => "The voyage is lost".to_owned(),
        }
    }

    fn show_body(&mut self, ui: &mut Ui, body: Rect) -> Result<Option<Destination>> {
        let voyage = self.saved.voyage();
        if matches!(self.view, View::Port(_)) {
            let [world, ..] = next_battle::divide(body);
            self.chart.prepare(ui, world, voyage);
        }
        let request = match &mut self.view {
            View::Officers(choice) => choice.show(ui, body, voyage),
            View::Event => event::show(ui, body, voyage, &mut self.chart, self.has_news),
            View::Port(port) => port.show(ui, body, voyage, self.has_news),
            View::Route(next) => next.show(ui, body, voyage, &mut self.chart),
            View::Ending => {
                return ending::show(ui, body, &self.saved, &mut self.chart).transpose();
            }
        };
        standing::show_corner(ui, body, voyage);
        match request {
            Some(request) => self.obey(ui, request),
            None => Ok(None),
        }
    }

    fn obey(&mut self, ui: &Ui, request: Request) -> Result<Option<Destination>> {
        match request {
            Request::Take(Posting { officer, ship }) => {
                self.saved.change(|voyage| Ok(voyage.choose_officer(&officer, ship)?))?;
                self.turn_to(View::of(self.saved.voyage()));
            }
            Request::Answer(index) => {
                self.saved.change(|voyage| Ok(voyage.answer(index)?))?;
                self.turn_to(View::of(self.saved.voyage()));
            }
            Request::Deals(deals) => self.saved.change(|voyage| Ok(make_deals(voyage, &deals)?))?,
            Request::ShowRoute => self.turn_to(View::Route(NextBattle::new(self.saved.voyage()))),
            Request::ShowPort => {
                self.turn_to(View::Port(Box::default()));
                self.goes_back_to_route = true;
            }
            Request::Try(posting) => {
                let session = self.trial(&posting)?;
                ui.data_mut(|data| {
                    data.insert_temp(self.trial_id(), posting);
                });
                return Ok(Some(session.into()));
            }
            Request::Fight(choice) => {
                return Ok(Some(Session::engage(&mut self.saved, choice)?.into()));
            }
        }
        Ok(None)
    }

    fn turn_to(&mut self, view: View) {
        self.view = view;
        self.has_news = false;
    }

    /// An officer with no berth is tried in the first armed ship, in place of that ship's last officer.
    fn trial(&self, posting: &Posting) -> Result<Session> {
        let voyage = self.saved.voyage();
        let first_armed = (0..voyage.fleet.len()).find(|&ship| voyage.is_armed(ship));
        let mut ship = voyage.fleet[posting.ship.or(first_armed).unwrap_or_default()].clone();
        if posting.ship.is_none() {
            ship.officers.pop();
        }
        ship.officers.push(posting.officer.clone());
        let game = officer_trial(&posting.officer, &voyage.design(&ship)?)?;
        Ok(Session::trial(game, self.saved.path()))
    }

    /// This page lets go of the voyage's file during a trial, and is built anew after it. Meanwhile
    /// the interface's memory keeps who is on trial, under this id.
    fn trial_id(&self) -> Id {
        Id::unique(("officer on trial", self.saved.path()))
    }

    fn resume_after_trial(&mut self, ui: &Ui) {
        let id = self.trial_id();
        let Some(tried) = ui.data_mut(|data| data.remove_temp::<Posting>(id)) else { return };
        match &mut self.view {
            View::Officers(choice) => choice.resume(self.saved.voyage(), tried),
            View::Port(port) => {
                port.resume(self.saved.voyage(), tried.officer);
                self.has_news = false;
            }
            _ => {}
        }
    }

    /// Takes one step back within the voyage, and returns whether there was one to take.
    fn step_back(&mut self) -> bool {
        let View::Port(port) = &mut self.view else { return false };
        if port.step_back() {
            return true;
        }
        if self.goes_back_to_route {
            self.turn_to(View::Route(NextBattle::new(self.saved.voyage())));
        }
        self.goes_back_to_route
    }
}

impl Screen for VoyagePage {
    fn bookmark(&self) -> Option<std::path::PathBuf> {
        Some(self.saved.path().to_owned())
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if std::mem::take(&mut self.is_new) {
            self.resume_after_trial(ui);
        }
        let tallest =
            if matches!(self.view, View::Route(_) | View::Ending) { PAGE_HEIGHT } else { 580.0 };
        let choice = page(ui, &self.title(), tallest, |ui, body| {
            context.or_tell(self.show_body(ui, body))?
        });
        if matches!(choice, Some(Destination::Title)) && self.step_back() {
            return None;
        }
        choice
    }
}

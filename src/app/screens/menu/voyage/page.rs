//! A voyage between battles, and the way from there to a battle and back.

use super::super::layout::{page, with_sidebar};
use super::ending;
use super::next_battle::{Next, NextBattle};
use super::port::Port;
use super::route::RouteChart;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::record::SavedVoyage;
use crate::session::Session;
use crate::text::{Result, Warnings};
use egui::Ui;
use std::path::Path;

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

/// Where a voyage stands: in a battle, or ashore. A battle that is over, or is retreated from, is settled.
pub fn arrive(path: &Path, retreats: bool, context: &mut AppContext) -> Result<Destination> {
    let (mut saved, mut warnings) =
        (SavedVoyage::open(path, &mut Warnings::default())?, Warnings::default());
    let battle = saved.battle_under_way(&mut warnings)?;
    warnings.into_vec().into_iter().for_each(|warning| context.tell(warning));
    match battle {
        Some(battle) if retreats || battle.game.is_over() => saved.settle(battle)?,
        Some(battle) => return Ok(Session::of_voyage(&saved, battle).into()),
        None => {}
    }
    Ok(Destination::Ashore(Box::new(saved)))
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
}

impl Screen for VoyagePage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let voyage = self.saved.voyage();
        let title = match (voyage.result(), &self.view) {
            (Some(true), _) => "The voyage is won".to_owned(),
            (Some(false), _) => "The voyage is lost".to_owned(),
            (None, View::Port(_)) => format!("In port at {}", voyage.port()),
            (None, View::Route(_)) => {
                format!("Battle {} of {}", voyage.stage() + 1, voyage.route.len())
            }
        };
        let choice = page(ui, &title, 660.0, |ui, body| {
            let ([world, column], voyage) = (with_sidebar(body), self.saved.voyage());
            match &mut self.view {
                _ if voyage.result().is_some() => {
                    self.chart.show(ui, world, voyage, None);
                    return context.or_tell(ending::show(ui, column, &self.saved)?);
                }
                View::Port(port) => {
                    let (deal, sails) = port.show(ui, body, voyage);
                    if sails {
                        self.view = View::Route(NextBattle::new(voyage));
                    }
                    context.or_tell(self.saved.deal(&deal?));
                }
                View::Route(next) => {
                    next.chosen = self
                        .chart
                        .show(ui, world, voyage, Some(next.chosen))
                        .unwrap_or(next.chosen);
                    match next.show(ui, column, voyage)? {
                        Next::Port => {
                            (self.view, self.has_put_back) = (View::Port(Box::default()), true)
                        }
                        Next::Fight => {
                            let battle = context.or_tell(self.saved.engage(next.chosen))?;
                            return Some(Session::of_voyage(&self.saved, battle).into());
                        }
                    }
                }
            }
            None
        });
        if self.has_put_back
            && matches!((&choice, &self.view), (Some(Destination::Title), View::Port(_)))
        {
            self.view = View::Route(NextBattle::new(self.saved.voyage()));
            return None;
        }
        choice
    }
}

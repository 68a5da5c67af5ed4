//! The wait while the map of a link or an invitation is made, and the battle that then begins.

use super::waiting::show_wait;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::game::{Carrier, Game};
use crate::link::{Link, LinkedMap};
use crate::predict::Job;
use crate::session::Session;
use crate::text::Result;
use egui::Ui;

pub struct LinkedBattle {
    link: Link,
    /// An invitation's duel goes on by this carrier.
    carrier: Carrier,
    opening: Option<Job<Result<Game>>>,
}

impl LinkedBattle {
    /// `map` is the link's own.
    pub fn new(link: Link, map: LinkedMap, carrier: Carrier) -> Self {
        Self { link, carrier, opening: Some(Job::compute(map, |map, _| map.open())) }
    }

    fn begin(&self, game: Game, context: &mut AppContext) -> Result<Session> {
        // A friend's map joins the player's own, as one in a file does.
        if matches!(self.link, Link::Map(_)) {
            context.map_keeper.keep(game.clone());
        }
        Session::linked(&self.link, game, self.carrier)
    }
}

impl Screen for LinkedBattle {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let words =
            if self.link.needs_atlas() { "Charting the coast…" } else { "Opening the map…" };
        if show_wait(ui, words) {
            return Some(Destination::Title);
        }
        let opened = self.opening.take_if(|job| job.is_done())?.result();
        let begun = opened.and_then(|game| self.begin(game, context));
        let Some(session) = context.or_tell(begun) else { return Some(Destination::Title) };
        let goes_by_links = session.view().duel().is_some() && context.page.is_some();
        Some(if goes_by_links { Destination::Welcome(Box::new(session)) } else { session.into() })
    }
}

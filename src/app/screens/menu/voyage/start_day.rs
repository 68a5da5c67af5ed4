//! The card that leads to the voyage of the day.

use super::logbook_entry::how_far;
use super::start_fleets::USUAL_FLEET;
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::files;
use crate::predict::Job;
use crate::record::{VoyagesFolder, load_voyage};
use crate::text::{Result, Warnings};
use crate::voyage::{Day, Voyage};
use egui::{Align2, Ui, vec2};
use std::path::PathBuf;

const NAME: &str = "Voyage of the day";

pub struct DayCard {
    pub today: Day,
    /// The day's sea and fleet.
    terms: String,
    /// How the day's voyage has gone.
    standing: String,
    /// The card has been clicked, and the voyage is being charted. One that has been begun needs no charting.
    opening: Option<(VoyagesFolder, Job<Option<Result<Voyage>>>)>,
}

impl DayCard {
    pub fn new(today: Day, voyages: Option<&VoyagesFolder>) -> Self {
        let path = voyages.map(|voyages| voyages.path_for(today));
        let begun = path.filter(|path| files::exists(path));
        let standing = match begun.map(|path| load_voyage(&path, &mut Warnings::default())) {
            None => "Not sailed yet".to_owned(),
            Some(Ok(voyage)) => how_far(&voyage),
            Some(Err(_)) => "It cannot be read: see the logbook".to_owned(),
        };
        let fleet = today.commission().fleet.unwrap_or(USUAL_FLEET.to_owned());
        Self { today, terms: format!("{}, {fleet}", today.sea().name), standing, opening: None }
    }

    /// Returns whether the card was clicked.
    pub fn show(&self, ui: &mut Ui) -> bool {
        let (rect, response) = widgets::card(ui, vec2(ui.available_width(), 66.0), false, NAME);
        let room = rect.shrink2(vec2(10.0, 6.0));
        let write = |room, align, text: &str, font, ink| {
            widgets::write(ui.painter(), room, align, text, font, ink);
        };
        let top = room.with_max_y(room.top() + 20.0);
        write(top, Align2::LEFT_CENTER, NAME, theme::serif(17.0), theme::INK);
        write(top, Align2::RIGHT_CENTER, &self.today.words(), theme::sans(12.0), theme::FADED_INK);
        let rest = room.with_min_y(top.bottom() + 2.0);
        write(rest, Align2::LEFT_TOP, &self.terms, theme::sans(13.0), theme::FADED_INK);
        let standing = if self.is_opening() { "Charting the route…" } else { &self.standing };
        write(rest, Align2::LEFT_BOTTOM, standing, theme::sans(13.0), theme::DARK_BRASS);
        let help = "Everyone has the same voyage today, with its fleet on loan. \
                    The next comes at midnight, UTC.";
        response.help(help).clicked()
    }

    /// Begins the day's voyage in the background, unless it has been begun.
    pub fn open(&mut self, voyages: VoyagesFolder) {
        if self.is_opening() {
            return;
        }
        let is_begun = files::exists(&voyages.path_for(self.today));
        let day_to_chart = if is_begun { None } else { Some(self.today) };
        let job = Job::compute(day_to_chart, |day, _| Some(day?.voyage().map_err(Into::into)));
        self.opening = Some((voyages, job));
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Gives the voyage's file once, when it is ready.
    pub fn take_opened(&mut self) -> Option<Result<PathBuf>> {
        let (voyages, job) = self.opening.take_if(|(_, job)| job.is_done())?;
        // A voyage that had been begun may have been deleted since, and is then charted here.
        let chart = || job.result().unwrap_or_else(|| Ok(self.today.voyage()?));
        Some(voyages.begin_or_find(self.today, chart))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_card_tells_how_todays_voyage_has_gone_and_starts_afresh_tomorrow() {
        let folder = tempfile::tempdir().unwrap();
        let voyages = VoyagesFolder(folder.path().to_owned());
        let card = |date: &str| DayCard::new(date.parse().unwrap(), Some(&voyages));
        assert_eq!(card("2027-01-30").terms, "The North, Lone frigate");
        assert_eq!(card("2027-01-30").standing, "Not sailed yet");
        let mut clicked = card("2027-01-30");
        clicked.open(voyages.clone());
        clicked.opening.as_ref().unwrap().1.wait();
        let path = clicked.take_opened().unwrap().unwrap();
        assert!(card("2027-01-30").standing.starts_with("At battle 1 of "));
        assert_eq!(card("2027-01-31").standing, "Not sailed yet");
        std::fs::write(path, "{").unwrap();
        assert!(card("2027-01-30").standing.contains("cannot be read"));
    }
}

//! The first page.

use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button, paper};
use crate::files::Stamp;
use crate::game::Progress;
use crate::record::{SavedVoyage, autosave, load_voyage};
use crate::report::voyage::standing;
use crate::session::Session;
use crate::text::Warnings;
use egui::{Align2, Area, Id, RichText, Ui, vec2};
use std::path::PathBuf;

pub struct Title {
    /// The match that was played last.
    last: Option<MapCard>,
    /// An unfinished voyage that was played since, and where it stands.
    voyage: Option<(PathBuf, String)>,
    /// Continue was pressed while that was loading.
    continuing: bool,
}

impl Title {
    pub fn new() -> Self {
        let last = autosave::all().into_iter().next();
        let newer = SavedVoyage::all()
            .into_iter()
            .next()
            .filter(|(played, _)| last.as_ref().is_none_or(|last| *played > Stamp::of(last)));
        let unfinished = newer.and_then(|(_, path)| {
            let voyage = load_voyage(&path, &mut Warnings::default()).ok()?;
            voyage.result().is_none().then(|| (path, standing(&voyage)))
        });
        Self {
            continuing: false,
            voyage: unfinished,
            last: last.map(|path| MapCard::new(Origin::file(path))),
        }
    }

    /// The last voyage or match if it is unfinished, or else the first lesson or mission that is not won.
    fn show_continue(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        self.last.iter_mut().for_each(|last| last.poll(ui));
        let last = self.last.as_ref();
        let unfinished =
            last.and_then(|last| last.game().zip(last.path())).filter(|(game, _)| !game.is_over());
        let progress = &context.progress.value;
        let (mission, is_newcomer) = (
            progress.next_mission(),
            last.is_none() && self.voyage.is_none() && *progress == Progress::default(),
        );
        let is_loading = last.is_some_and(|last| last.loaded.is_none());
        let note = match (unfinished, last.and_then(|last| last.loaded.as_ref())) {
            _ if let Some((_, standing)) = &self.voyage => standing.clone(),
            (Some((game, _)), _) => {
                format!("{}, turn {}", game.scenario().title(), game.turns_played() + 1)
            }
            (_, Some(Err(_))) => "The last save is damaged: see Replays".to_owned(),
            _ if is_loading => " ".to_owned(),
            _ if is_newcomer => "The first lesson takes a minute".to_owned(),
            _ if mission.is_some() => "On to the next mission".to_owned(),
            _ => "Every mission is won. Now for a voyage".to_owned(),
        };
        let pressed =
            Button::brass(if is_newcomer { "Learn to sail" } else { "Continue" }).first().show(ui);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), 18.0), egui::Sense::hover());
        widgets::write(
            ui.painter(),
            rect,
            Align2::CENTER_TOP,
            &note,
            theme::sans(13.0),
            theme::FADED_INK,
        );
        self.continuing |= pressed;
        match (unfinished, mission) {
            _ if is_loading || !std::mem::take(&mut self.continuing) => None,
            _ if let Some((path, _)) = &self.voyage => Some(Destination::Voyage(path.clone())),
            (Some((_, path)), _) => context.or_tell(Session::resume(path)).map(Destination::from),
            (None, Some(map)) => context.or_tell(Session::mission(map)).map(Destination::from),
            (None, None) => Some(Destination::Voyages),
        }
    }

    fn show_sheet(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = -16.0;
            ui.label(RichText::new("Dead").font(theme::serif(58.0)));
            ui.label(RichText::new("Reckoning").font(theme::serif(58.0)));
        });
        ui.add_space(18.0);
        paper::rule(ui);
        ui.vertical_centered(|ui| {
            ui.label(
                RichText::new("The preview is the turn")
                    .font(theme::serif(17.0))
                    .color(theme::DARK_BRASS),
            )
        });
        ui.add_space(12.0);
        let mut choice = self.show_continue(ui, context);
        for (name, page) in [
            ("Voyage", Destination::Voyages),
            ("Lessons and missions", Destination::Missions),
            ("Skirmish", Destination::Skirmish(None)),
            ("Two players", Destination::TwoPlayers),
            ("Chart room", Destination::ChartRoom),
            ("Replays", Destination::Replays),
        ] {
            let is_for_maps = matches!(page, Destination::ChartRoom);
            let help = if is_for_maps { "Sail off any coast on Earth, or draw a map" } else { "" };
            if Button::paper(name).help(help).show(ui) {
                choice = Some(page);
            }
        }
        ui.columns_const(|[first, second]| {
            let settings = Button::paper("Settings").show(first).then_some(Destination::Settings);
            if Button::paper("Quit").show(second) {
                second.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
            choice.or(settings)
        })
    }
}

impl Screen for Title {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let area = Area::new(Id::unique("title")).pivot(Align2::LEFT_CENTER);
        let area =
            area.fixed_pos(ui.max_rect().left_center() + vec2(ui.max_rect().width() * 0.045, 0.0));
        area.show(ui.ctx(), |ui| paper::framed(ui, 26, 300.0, |ui| self.show_sheet(ui, context)))
            .inner
    }
}

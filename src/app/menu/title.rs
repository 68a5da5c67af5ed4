//! The first page.

use super::map_card::{MapCard, Origin};
use super::missions::Missions;
use super::replays::Replays;
use super::settings::SettingsPage;
use super::skirmish::Skirmish;
use super::two_players::TwoPlayers;
use super::{Choice, Page};
use crate::app::context::AppContext;
use crate::app::widgets::{self, Button, paper};
use crate::app::{launch, theme};
use crate::record::autosave;
use egui::{Align2, Area, Id, RichText, Ui, vec2};

pub struct Title {
    /// The match that was played last.
    last: Option<MapCard>,
    /// Continue was pressed while that was loading.
    continuing: bool,
}

impl Title {
    pub fn new() -> Self {
        Self {
            continuing: false,
            last: autosave::all().into_iter().next().map(|path| MapCard::new(Origin::file(path))),
        }
    }

    /// The last match if it is unfinished, or else the first lesson or mission that is not won.
    fn show_continue(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Choice> {
        self.last.iter_mut().for_each(|last| last.poll(ui));
        let last = self.last.as_ref();
        let unfinished =
            last.and_then(|last| last.game().zip(last.path())).filter(|(game, _)| !game.is_over());
        let is_new = |&(id, _): &launch::Shipped| context.progress.value.stars(id).0 == 0;
        let (mission, is_newcomer) = (
            launch::campaign().find(is_new),
            last.is_none() && launch::campaign().all(|map| is_new(&map)),
        );
        let is_loading = last.is_some_and(|last| last.loaded.is_none());
        let note = match (unfinished, last.and_then(|last| last.loaded.as_ref())) {
            (Some((game, _)), _) => {
                format!("{}, turn {}", game.scenario().title(), game.turns_played() + 1)
            }
            (_, Some(Err(_))) => "The last save is damaged: see Replays".to_owned(),
            _ if is_loading => " ".to_owned(),
            _ if is_newcomer => "Five short lessons".to_owned(),
            _ if mission.is_some() => "On to the next mission".to_owned(),
            _ => "Every mission is won. Now for a skirmish".to_owned(),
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
            (Some((_, path)), _) => context.or_tell(launch::resume(path)).map(Choice::Start),
            (None, Some(map)) => context.or_tell(launch::mission(map)).map(Choice::Start),
            (None, None) => Some(Choice::Open(Box::new(Skirmish::new()))),
        }
    }

    fn show_sheet(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Choice> {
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
        type Open = fn() -> Box<dyn Page>;
        let pages: [(_, Open); _] = [
            ("Missions", || Box::new(Missions::new())),
            ("Skirmish", || Box::new(Skirmish::new())),
            ("Two players", || Box::new(TwoPlayers::default())),
            ("Replays", || Box::new(Replays::new())),
            ("Settings", || Box::new(SettingsPage::default())),
        ];
        for (name, open) in pages {
            if Button::paper(name).show(ui) {
                choice = Some(Choice::Open(open()));
            }
        }
        if Button::paper("Quit").show(ui) {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        choice
    }
}

impl Page for Title {
    fn show(&mut self, ui: &Ui, context: &mut AppContext) -> Option<Choice> {
        let area = Area::new(Id::unique("title")).pivot(Align2::LEFT_CENTER);
        let area =
            area.fixed_pos(ui.max_rect().left_center() + vec2(ui.max_rect().width() * 0.045, 0.0));
        area.show(ui.ctx(), |ui| paper::framed(ui, 26, 300.0, |ui| self.show_sheet(ui, context)))
            .inner
    }
}

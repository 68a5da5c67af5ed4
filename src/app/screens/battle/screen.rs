//! The battle screen itself. It passes input to its session, and shows what the session says.

use super::coach::Coach;
use super::ending::Ending;
use super::mode::{DeferredAction, Mode};
use super::picture::Picture;
use super::sheet::Sheet;
use super::view::BattleView;

use crate::app::camera_controller::{CameraController, Occasion};
use crate::app::context::AppContext;
use crate::app::draw::AFTERMATH;
use crate::app::framing::Subject;
use crate::app::hud::log::Log;
use crate::app::hud::minimap::Minimap;
use crate::app::hud::{self, Asked};
use crate::app::keys::{Action, Keys};
use crate::app::playback::pace;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::sound::Cue;
use crate::app::theme;
use crate::app::widgets::{self, Button};

use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::Slice;
use crate::sim::Tick;

use crate::session::{MapWatch, Network, Phase, Session};
use egui::{Event, Ui};
use std::time::Duration;

/// Seconds of the last turn's smoke before the result is shown.
const RESULT_AFTER: f32 = 1.2;

pub struct Battle {
    pub(super) session: Session,
    pub(super) mode: Mode,
    pub(super) camera: CameraController,
    pub(super) coach: Coach,
    pub(super) sequel: Option<DeferredAction>,
    /// Where the advice for the selected ship was last written.
    advice: Option<egui::Rect>,
    /// The control of the order bar that the pointer is on.
    pointed: Option<Control>,
    /// Where the right button went down, while it is held.
    pub(super) right_press: Option<egui::Pos2>,
    /// Where the arrow keys have put the pointer.
    pub(super) cursor: Option<Vec2>,
    /// The seconds into the forecast that the timeline shows.
    pub(super) scrub: Option<f32>,
    /// Whether collision shapes are shown.
    pub(super) inspecting: bool,
    pub(super) log: Log,
    minimap: Minimap,
    pub(super) network: Network,
    pub(super) watch: Option<Box<MapWatch>>,
}

impl Battle {
    pub fn new(mut session: Session, watch: Option<Box<MapWatch>>) -> Self {
        if session.is_over() {
            session.aftermath.iter_mut().for_each(|(_, since)| *since = RESULT_AFTER);
        }
        let (game, mut log) = (session.game(), Log::default());
        session.aftermath.iter().for_each(|(last, _)| log.add(game, last));
        Self {
            mode: Sheet::opening(&session).map_or(Mode::Sail, Mode::Sheet),
            camera: CameraController::new(game.scenario().map.size),
            sequel: None,
            advice: None,
            pointed: None,
            coach: Coach::new(game),
            right_press: None,
            cursor: None,
            scrub: None,
            inspecting: false,
            minimap: Minimap::default(),
            session,
            log,
            network: Network::Closed,
            watch,
        }
    }

    pub fn dialling(mut session: Session) -> Self {
        let address = session.duel().map(|duel| duel.state().address.clone()).unwrap_or_default();
        Self { network: Network::open(&mut session, &address), ..Self::new(session, None) }
    }

    pub(super) fn view(&self) -> BattleView<'_> {
        let Self { cursor, scrub, advice, pointed, .. } = *self;
        BattleView {
            cursor,
            scrub,
            advice,
            pointed,
            ..BattleView::of(&self.session, &self.mode, &self.camera.camera)
        }
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        self.mode = Mode::Sheet(sheet);
    }

    /// Lets time pass, and follows what the session does with it.
    fn elapse(&mut self, ui: &Ui, context: &mut AppContext) {
        // After a stall the turn goes on from where it was, rather than jumping to its end.
        let seconds = if self.mode.is_covered() && !matches!(self.mode, Mode::Sheet(Sheet::Curtain))
        {
            0.0
        } else {
            ui.input(|input| input.unstable_dt).min(0.5)
        };
        let playing =
            self.view().render_state().playing.filter(|_| !context.settings.reduced_motion);
        let seconds = seconds
            * context.settings.pace()
            * playing.map_or(1.0, |now| pace(now.events, now.seconds));
        if let (Mode::Review(at), Some((log, _))) = (&mut self.mode, &self.session.aftermath) {
            context.sound.hear(&log.events, *at..*at + seconds, &self.camera.camera);
            *at += seconds;
        }
        if matches!(self.mode, Mode::Review(at) if at >= Tick::LAST.seconds() || self.session.playing().is_some())
        {
            self.mode = Mode::Sail;
        }
        let since =
            |session: &Session| session.aftermath.as_ref().map_or(f32::INFINITY, |last| last.1);
        let (turns, smoke) = (self.session.turns_shown(), since(&self.session));
        let heard = self.session.playing().map_or(0.0, |(_, seconds)| seconds);
        self.session.elapse(seconds);
        let (session, camera) = (&self.session, &self.camera.camera);
        if let Some((log, seconds)) = session.playing() {
            context.sound.hear(&log.events, heard..seconds, camera);
        } else if let Some((log, _)) =
            session.aftermath.as_ref().filter(|_| session.turns_shown() > turns)
        {
            context.sound.hear(&log.events, heard..f32::MAX, camera);
            self.log.add(session.game(), log);
            if let Some(outcome) = log.end.outcome() {
                let is_won = session.game().players().any(|team| Some(team) == outcome.winner);
                context.sound.play(if is_won { Cue::Victory } else { Cue::Defeat });
            }
            if self.network.final_turn_unconfirmed(session) {
                self.open(Sheet::Signals(Box::default()));
            }
        } else if session.is_over()
            && !self.mode.is_covered()
            && (smoke..since(session)).contains(&RESULT_AFTER)
        {
            self.open(Sheet::Result(Ending::new(ui, session.game())));
        }
        let awarded = self.session.award(&mut context.progress);
        context.or_tell(awarded);
    }

    /// Takes the network's news. The sheet of signals gives way to it, and comes back for a failure.
    fn attend_network(&mut self, ui: &Ui) {
        let (was_open, was_connected) =
            (matches!(self.network, Network::Open(_)), self.network.is_connected());
        self.network.exchange(&mut self.session);
        let has_news = self.session.playing().is_some_and(|(_, seconds)| seconds == 0.0)
            || (self.network.is_connected() && !was_connected);
        if has_news && matches!(self.mode, Mode::Sheet(Sheet::Signals(_))) {
            self.mode = Mode::Sail;
        }
        match self.network {
            Network::Open(_) => ui.ctx().request_repaint_after(Duration::from_millis(120)),
            Network::Failed(_) if was_open => self.open(Sheet::Signals(Box::default())),
            _ => {}
        }
    }

    /// Gives `true` if it shows any news. Before the first turn, a sound map is taken up without asking.
    fn show_map_news(&mut self, ui: &mut Ui, asked: &mut Asked<'_>) -> bool {
        let Some(watch) = &mut self.watch else { return false };
        watch.poll();
        let is_under_way = self.session.game().turns_played() > 0 || !self.session.is_planning();
        let (text, colour) = match &watch.news {
            None => return false,
            Some(Ok(_)) if !is_under_way => {
                asked.actions.push(Action::Reload);
                return false;
            }
            Some(Ok(_)) => ("The map has changed. This match stays saved.".to_owned(), theme::INK),
            Some(Err(error)) => (error.to_string(), theme::ALARM),
        };
        hud::banner(ui, "map news", |ui| {
            widgets::prose(ui, &text, theme::sans(13.5), colour, 6);
            if matches!(watch.news, Some(Ok(_))) {
                asked.offer(ui, Action::Reload, Button::small("Start afresh on it").fit());
            }
        });
        true
    }

    pub(super) fn take_up_map(&mut self) {
        if let Some(Ok(game)) =
            self.watch.as_mut().and_then(|watch| watch.news.take_if(|news| news.is_ok()))
        {
            let mut fresh = Self::new(self.session.restarted_on(game), self.watch.take());
            fresh.camera.adopt(&self.camera);
            *self = Self { inspecting: self.inspecting, ..fresh };
        }
    }

    /// The keys that were pressed. Any key or click ends playing on or a review, and does nothing else.
    fn keyed(&mut self, ui: &Ui, keys: &Keys) -> Vec<Action> {
        let interrupts = |event: &Event| {
            matches!(
                event,
                Event::Key { pressed: true, repeat: false, .. }
                    | Event::PointerButton { pressed: true, .. }
            )
        };
        let is_reviewing = matches!(self.mode, Mode::Review(_));
        let stopped = ui.input(|input| input.events.iter().any(interrupts))
            && (is_reviewing || self.session.stop_playing_on());
        if stopped && is_reviewing {
            self.mode = Mode::Sail;
            ui.input_mut(|input| input.events.retain(|event| !interrupts(event)));
        }
        if stopped || is_reviewing || self.mode.is_covered() {
            Vec::new()
        } else {
            keys.pressed(ui)
        }
    }

    /// `beacon` is a place that a lesson points at.
    fn move_camera(&mut self, ui: &Ui, beacon: Option<Vec2>) {
        let Self { session, mode, camera, .. } = self;
        let (planner, game) = (&session.planner, session.game());
        let reviewed = session.aftermath.as_ref().filter(|_| matches!(mode, Mode::Review(_)));
        let playing = reviewed.map(|(log, _)| log).or(session.playing().map(|(log, _)| log));
        let foreseen = planner
            .preview
            .forecast()
            .filter(|_| session.shows_plan())
            .map(|forecast| forecast.turns());
        let turns = playing.map(std::slice::from_ref).or(foreseen);
        let occasion = Occasion {
            turn: session.turns_shown() - usize::from(reviewed.is_some()),
            team: planner.team,
            is_playing: playing.is_some(),
            has_paths: turns.is_some(),
        };
        let start = &game.after(occasion.turn).snapshot;
        let subject = || {
            Subject::fight(game.scenario(), start, turns.unwrap_or_default(), planner.selected())
                .with(beacon)
        };
        camera.update(ui, ui.available_rect_before_wrap(), occasion, subject);
        if let Some(point) = self.minimap.show(
            ui,
            &BattleView::of(&self.session, &self.mode, &self.camera.camera).render_state(),
            &self.camera.camera,
        ) {
            self.camera.look_at(point);
        }
    }

    fn work_on_plan(&mut self, ui: &Ui) {
        let view = self.view();
        let pointer = view
            .pointer(ui)
            .filter(|_| self.scrub.is_none() && ui.input(|input| input.modifiers.is_none()));
        let hovered = pointer.and_then(|at| view.course_at(at));
        let tried = view.tried_order(view.pointer(ui));
        self.session.planner.try_out(tried);
        match self.session.phase() {
            Phase::Planning(_) => self.session.tools.work(
                &mut self.session.planner,
                hovered,
                Slice::lasting(Slice::FRAME_SHARE),
            ),
            Phase::HandingOver(_) => self.open(Sheet::Curtain),
            _ if !matches!(self.mode, Mode::Sheet(_) | Mode::Review(_)) => self.mode = Mode::Sail,
            _ => {}
        }
    }
}

impl Screen for Battle {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let had_resignation = self.session.game().resigned.is_some();
        self.attend_network(ui);
        self.elapse(ui, context);
        let (selected, was_covered) = (self.session.planner.selected(), self.mode.is_covered());
        let (keys, auto_next) = (&context.settings.keys, context.settings.auto_next);
        let mut asked = Asked { keys, actions: self.keyed(ui, keys) };
        self.view()
            .show_strip(ui, &mut asked, self.camera.is_framing(), auto_next)
            .then(|| self.open(Sheet::Pause));
        let mut request;
        (request, self.pointed) = self.view().show_panel(ui, &mut asked, &self.log, &self.network);
        self.scrub = self.view().show_timeline(ui);
        if !self.show_map_news(ui, &mut asked) {
            self.coach = self.coach.show(ui, self.view(), keys);
        }
        let beacon = self.coach.step(&self.session).and_then(|step| step.at);
        self.move_camera(ui, beacon);
        if !was_covered {
            self.camera.steer(ui, Some(keys));
            self.take_orders(ui, auto_next);
        }
        for action in asked.actions {
            self.perform(action, ui, &mut context.settings);
        }

        self.follow_up(ui, auto_next);
        if selected != self.session.planner.selected() {
            (self.cursor, self.advice) = (None, None);
            self.camera.seek(self.session.planner.pose().position);
            ui.ctx().request_repaint();
        }
        self.work_on_plan(ui);
        let picture = Picture {
            keys: &context.settings.keys,
            beacon,
            covered: self.minimap.rect,
            inspecting: self.inspecting,
        };
        self.advice = self.view().draw(ui, picture);
        if was_covered && let Mode::Sheet(sheet) = &mut self.mode {
            request = sheet.show(ui, &mut self.session, &mut self.network, context);
        }
        if !had_resignation && self.session.game().resigned.is_some() && self.session.is_over() {
            self.open(Sheet::Result(Ending::new(ui, self.session.game())));
            ui.ctx().request_repaint();
        }

        let is_smoking = self.session.aftermath.as_ref().is_some_and(|last| last.1 < AFTERMATH);
        let is_paused = was_covered && !matches!(self.mode, Mode::Sheet(Sheet::Curtain));
        let is_moving = is_smoking || matches!(self.mode, Mode::Review(_));
        if ((is_moving || self.session.is_busy()) && !is_paused)
            || request.is_some()
            || was_covered != self.mode.is_covered()
        {
            ui.ctx().request_repaint();
        } else if !self.session.saver.is_safe()
            || self.session.tools.is_waiting()
            || self.sequel.is_some()
            || !(self.session.is_planning() || self.session.is_over())
        {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        self.handle(request?, ui, &mut context.settings)
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        Some(Scenery::of(self.session.game(), self.view().render_state(), &self.camera.camera))
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.session.finish();
        self.network.exchange(&mut self.session);
        let awarded = self.session.award(&mut context.progress);
        context.or_tell(awarded);
    }
}

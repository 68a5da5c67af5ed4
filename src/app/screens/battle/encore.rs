//! A battle's best moment, played again close up before its result.

use crate::app::camera::Camera;
use crate::app::clock::AnimationClock;
use crate::app::draw::{Playing, RenderState};
use crate::app::easing::stage;
use crate::app::pointer_kind::PointerKind;
use crate::app::{theme, widgets};
use crate::geometry::{Bounds, Vec2};
use crate::scenario::{Scenario, Thing};
use crate::session::{BestMoment, ComingAccount};
use crate::sim::Tick;
use egui::{Align2, Color32, Id, LayerId, Order, Rect, Ui};

/// The share of its true speed at which it is played, at the most.
pub const SPEED: f32 = 0.65;
/// It begins so many seconds before the blow, and ends so many after a loss or any other blow.
const LEAD_IN: f32 = 1.3;
const AFTER_LOSS: f32 = 2.6;
const AFTER_BLOW: f32 = 1.4;
/// The result comes instead, if the moment has not been found within so many seconds of real time.
const LONGEST_WAIT: f64 = 1.0;
/// Each bar of the letterbox covers this share of the window's height.
const BAR: f32 = 0.11;
/// The picture comes up out of the dark over so many seconds of the battle.
const FADE_IN: f32 = 0.2;
/// The closest zoom, and the furthest at which whoever strikes the blow is shown too, in points to
/// a metre.
const CLOSEST: f32 = 6.0;
const FURTHEST: f32 = 2.6;
/// The picture has so many metres of water round the middle of each ship.
const MARGIN: f32 = 34.0;
/// The camera creeps closer from this share of its last zoom.
const CREEP: f32 = 0.9;

pub struct Encore {
    pub account: ComingAccount,
    /// The seconds of the battle that have been played again.
    shown: f32,
    /// The time at which the wait for the account began.
    waiting_since: Option<f64>,
}

impl Encore {
    pub fn new(account: ComingAccount) -> Self {
        Self { account, shown: 0.0, waiting_since: None }
    }

    /// Plays on for so many seconds, once the moment has been found. Says whether it is over, or has
    /// been waited for too long by `now`.
    pub fn advance(&mut self, seconds: f32, now: f64) -> bool {
        if self.moment().is_some() {
            self.shown += seconds;
        }
        if !self.account.poll() {
            return now - *self.waiting_since.get_or_insert(now) >= LONGEST_WAIT;
        }
        self.moment().is_none_or(|moment| self.seconds(moment) >= span(moment)[1])
    }

    pub fn render_state<'a>(&'a self, scenario: &'a Scenario) -> Option<RenderState<'a>> {
        let moment = self.moment()?;
        Some(instant(moment, self.seconds(moment), scenario))
    }

    /// The view holds the victim throughout, and whoever strikes the blow if she is near enough.
    pub fn close_up(
        &self,
        scenario: &Scenario,
        viewport: Rect,
        clock: AnimationClock,
    ) -> Option<Camera> {
        let moment = self.moment()?;
        let [from, to] = span(moment);
        let place = |thing: Thing, at| instant(moment, at, scenario).pose(thing).position;
        let room = Vec2::new(viewport.width(), viewport.height() * (1.0 - 2.0 * BAR));
        let around = |places: &[Vec2]| Bounds::around(places.iter().copied()).grown(MARGIN);
        let fitting = |bounds: Bounds| (room / bounds.size()).min_element().min(CLOSEST);

        let (by, victim) = (moment.highlight.by, moment.highlight.victim);
        let mut places = vec![place(victim, from), place(victim, to)];
        let mut shown = around(&places);
        if scenario.is_armed(by) {
            places.extend([place(by, from), place(by, moment.seconds)]);
            if fitting(around(&places)) >= FURTHEST {
                shown = around(&places);
            }
        }
        let mut zoom = fitting(shown);
        if !clock.reduced && !clock.low_quality {
            zoom *= egui::lerp(CREEP..=1.0, stage(self.seconds(moment), from, to));
        }
        // The camera knows only the strip between the bars, so that none hides the map's edge.
        let mut camera = Camera::new(scenario.map.size, shown.centre(), zoom);
        camera.set_viewport(viewport.shrink2(egui::vec2(0.0, (viewport.height() * BAR).floor())));
        Some(camera)
    }

    /// Paints the letterbox, with the line that says what is shown.
    pub fn show_letterbox(&self, ui: &Ui) {
        let Some(moment) = self.moment() else { return };
        let window = ui.ctx().content_rect();
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("encore")));
        let darkness = 1.0 - self.shown / FADE_IN;
        if darkness > 0.0 && !AnimationClock::of(ui.ctx()).reduced {
            painter.rect_filled(window, 0.0, Color32::BLACK.gamma_multiply(darkness));
        }
        let height = (window.height() * BAR).ceil();
        let foot = window.with_min_y(window.bottom() - height);
        let head = window.with_max_y(window.top() + height);
        painter.rect_filled(head, 0.0, Color32::BLACK);
        let title = "The battle is over. Its best moment again (any key skips)";
        widgets::write(
            &painter,
            head,
            Align2::CENTER_CENTER,
            &PointerKind::of(ui.ctx()).reworded(title),
            theme::sans(15.0),
            theme::OLD_PAPER,
        );
        painter.rect_filled(foot, 0.0, Color32::BLACK);
        let font = theme::serif(26.0);
        widgets::write(&painter, foot, Align2::CENTER_CENTER, &moment.caption, font, theme::PAPER);
    }

    fn moment(&self) -> Option<&BestMoment> {
        self.account.account.best_moment.as_ref()
    }

    /// The instant on screen, in seconds from the start of the moment's first turn.
    fn seconds(&self, moment: &BestMoment) -> f32 {
        span(moment)[0] + self.shown
    }
}

/// The seconds at which the playing of a moment begins and ends.
fn span(moment: &BestMoment) -> [f32; 2] {
    let after = if moment.highlight.is_loss() { AFTER_LOSS } else { AFTER_BLOW };
    [(moment.seconds - LEAD_IN).max(0.0), moment.seconds + after]
}

fn instant<'a>(moment: &'a BestMoment, seconds: f32, scenario: &'a Scenario) -> RenderState<'a> {
    let (index, seconds) = moment.turn_at(seconds);
    let last_log = index.checked_sub(1).map(|last| &moment.turns[last].1);
    let before = last_log.map(|log| Playing::of(log, Tick::LAST.seconds() + seconds));
    match moment.turns.get(index) {
        Some((start, log)) => {
            RenderState { scenario, start, playing: Some(Playing::of(log, seconds)), before }
        }
        None => {
            let (_, last) = &moment.turns[index - 1];
            RenderState { scenario, start: &last.end, playing: None, before }
        }
    }
}

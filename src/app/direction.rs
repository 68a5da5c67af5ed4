//! Where the camera leans while a turn plays, and when it shakes.

use super::camera::Camera;
use super::clock::AnimationClock;
use crate::game::{Deed, Highlight};
use crate::geometry::{Bounds, Vec2};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Snapshot, Tick, TurnLog};

/// A lean begins so many seconds before what it is for.
const LEAD: f32 = 1.0;
/// Two highlights have a lean each only if they are so many seconds apart.
const APART: f32 = 1.6;
/// A lighter blow than this is not worth a move.
const LEAST_WEIGHT: f32 = 0.18;
/// A lean takes the zoom so many times closer, for a loss and for a blow.
const LOSS_CLOSENESS: f32 = 1.5;
const BLOW_CLOSENESS: f32 = 1.15;
/// A lean goes this share of the way to having it in the middle, for a loss and for a blow.
const LOSS_PULL: f32 = 0.8;
const BLOW_PULL: f32 = 0.35;
/// To hold all that it should, a lean may zoom out to this share of the zoom that it left.
const WIDEST: f32 = 0.8;
/// The closest zoom of a lean, in points to a metre.
const CLOSEST: f32 = 4.5;
/// What a lean shows is so many metres inside the view, unless it is at the map's edge.
const MARGIN: f32 = 34.0;
/// A lean is left out if it would move no corner of the picture by this many points.
const LEAST_MOVE: f32 = 30.0;
/// A blow of at least this weight shakes the view.
const GREAT_BLOW: f32 = 0.5;
/// A shake lasts so many seconds of the turn, and moves the picture by at most so many points.
const SHAKE_SECONDS: f32 = 0.22;
const SHAKE_POINTS: f32 = 4.5;
/// A shake swings at so many radians a second, across the window and up it.
const SHAKE_RATES: [f32; 2] = [95.0, 70.0];

/// A turn that is on screen, so many seconds in. The seconds may run on past its end.
#[derive(Clone, Copy)]
pub struct ShownTurn<'a> {
    pub scenario: &'a Scenario,
    pub start: &'a Snapshot,
    pub log: &'a TurnLog,
    pub seconds: f32,
}

/// What the camera does in one turn.
#[derive(Default)]
pub struct CameraPlan {
    /// The leans are in order of time.
    leans: Vec<Lean>,
    /// The second and the place of each blow that shakes the view.
    great_blows: Vec<(f32, Vec2)>,
}

struct Lean {
    /// The second of the turn at which the camera sets off.
    begins: f32,
    view: Camera,
}

impl ShownTurn<'_> {
    fn place(&self, thing: Thing, tick: Tick) -> Vec2 {
        match self.log.tracks.pose_at(thing, tick.seconds()) {
            Some(pose) => pose.position,
            None => self.start.motion(thing, self.scenario).position,
        }
    }

    /// Where a thing is from a tick until the turn's end.
    fn passage(&self, thing: Thing, from: Tick) -> [Vec2; 2] {
        [from, Tick::LAST].map(|tick| self.place(thing, tick))
    }

    /// The middle of the goal's ring, and where the ship or fort with the star is.
    fn goal(&self) -> Vec<Vec2> {
        let mut places = Vec::new();
        places.extend(self.scenario.zone().map(|zone| zone.centre));
        if let Some(starred) = self.scenario.starred() {
            places.extend(self.passage(starred, Tick(0)));
        }
        places
    }
}

impl CameraPlan {
    /// Plans at most `most_leans` moves away from the view `home`. Every move repaints the whole
    /// sea, so at low quality only a loss gets one, and nothing shakes.
    pub fn plan(
        turn: ShownTurn<'_>,
        home: &Camera,
        most_leans: usize,
        clock: AnimationClock,
    ) -> Self {
        let mut plan = Self::default();
        if clock.reduced {
            return plan;
        }
        let most_leans = if clock.low_quality { 1 } else { most_leans };
        let mut highlights = Highlight::all(turn.start, turn.log, turn.scenario);
        highlights
            .retain(|one| one.is_loss() || (!clock.low_quality && one.weight >= LEAST_WEIGHT));
        let mut leant_for: Vec<f32> = Vec::new();
        for highlight in &highlights {
            let seconds = highlight.tick.seconds();
            if leant_for.len() < most_leans
                && leant_for.iter().all(|other| (other - seconds).abs() >= APART)
                && let Some(view) = view_of(highlight, &highlights, turn, home)
            {
                leant_for.push(seconds);
                plan.leans.push(Lean { begins: seconds - LEAD, view });
            }
            let is_great = highlight.weight >= GREAT_BLOW && highlight.deed != Deed::Capture;
            if is_great && !clock.low_quality {
                plan.great_blows.push((seconds, turn.place(highlight.victim, highlight.tick)));
            }
        }
        plan.leans.sort_by(|a, b| a.begins.total_cmp(&b.begins));
        plan
    }

    /// The number and the view of the last lean that has begun.
    pub fn lean_at(&self, seconds: f32) -> Option<(usize, &Camera)> {
        let number = self.leans.iter().rposition(|lean| lean.begins <= seconds)?;
        Some((number, &self.leans[number].view))
    }

    /// The points by which the picture is jolted. A blow that is out of view is not felt.
    pub fn shake_at(&self, seconds: f32, camera: &Camera) -> Option<egui::Vec2> {
        let is_felt = |&&(struck, place): &&(f32, Vec2)| {
            (0.0..SHAKE_SECONDS).contains(&(seconds - struck)) && camera.view().contains(place)
        };
        let age = seconds - self.great_blows.iter().find(is_felt)?.0;
        let swing = egui::Vec2::from(SHAKE_RATES.map(|rate| (rate * age).sin()));
        Some(swing * SHAKE_POINTS * (1.0 - age / SHAKE_SECONDS))
    }
}

/// The view for a highlight, if one is worth moving to. It keeps the goal if `home` shows it, and
/// only a loss that cannot be seen together with the goal leaves it to its pointer.
fn view_of(
    highlight: &Highlight,
    all: &[Highlight],
    turn: ShownTurn<'_>,
    home: &Camera,
) -> Option<Camera> {
    let is_in_view = |place: &Vec2| home.view().contains(*place);
    let victim = turn.passage(highlight.victim, highlight.tick);
    let goal: Vec<_> = turn.goal().into_iter().filter(is_in_view).collect();
    let mut company = Vec::new();
    if turn.scenario.is_armed(highlight.by) {
        company.push(turn.place(highlight.by, highlight.tick));
    }
    let mut others = Vec::new();
    for other in all.iter().filter(|other| other.is_loss() || !highlight.is_loss()) {
        others.push(turn.place(other.victim, other.tick));
    }
    if !highlight.is_loss() {
        // A blow is not worth losing sight of another, or going far afield for.
        others.retain(is_in_view);
        let places = [&company[..], &others, &goal, &victim].concat();
        let view = leaning(home, victim[0], &places, BLOW_CLOSENESS, BLOW_PULL)?;
        return (is_in_view(&victim[0]) && is_worth_moving(home, &view)).then_some(view);
    }
    let choices = [
        [&company[..], &others, &goal, &victim].concat(),
        [&others[..], &goal, &victim].concat(),
        [&company[..], &goal, &victim].concat(),
        [&goal[..], &victim].concat(),
        victim.to_vec(),
    ];
    choices.iter().find_map(|places| leaning(home, victim[0], places, LOSS_CLOSENESS, LOSS_PULL))
}

/// The closest view that leans from `home` towards a place and still holds all of `places`.
fn leaning(
    home: &Camera,
    towards: Vec2,
    places: &[Vec2],
    closeness: f32,
    pull: f32,
) -> Option<Camera> {
    const ZOOM_STEP: f32 = 0.96;
    let needed = Bounds::around(places.iter().copied()).grown(MARGIN);
    let mut view = home.clone();
    let mut zoom = (home.zoom() * closeness).min(CLOSEST).max(home.zoom());
    while zoom >= home.zoom() * WIDEST {
        view.set_zoom(zoom);
        let half = view.view().size() / 2.0;
        let (least, most) = (needed.max - half, needed.min + half);
        if least.cmple(most).all() {
            view.look_at_within_map(home.centre().lerp(towards, pull).clamp(least, most));
            return Some(view);
        }
        zoom *= ZOOM_STEP;
    }
    None
}

fn is_worth_moving(from: &Camera, to: &Camera) -> bool {
    let moved = |corner: Vec2| from.to_screen(corner).distance(to.to_screen(corner));
    from.view().corners().into_iter().any(|corner| moved(corner) >= LEAST_MOVE)
}

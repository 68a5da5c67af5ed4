//! From the pointer on the chart to edits.

use super::handles::Handle;
use super::tool::{Makes, Tool};
use crate::app::camera::Camera;
use crate::app::widgets::is_bare;
use crate::editor::{Document, Item, Kit, Piece, TrialCourse, land};
use crate::geometry::{Region, Vec2};
use crate::map::{Island, MapFile};
use egui::{Event, PointerButton, Pos2, Ui};
use std::ops::RangeInclusive;

/// Points within which a thing is picked, and that the pointer must go to be dragging.
pub const SLACK: f32 = 8.0;

pub struct Hand {
    pub tool: Tool,
    pub selected: Option<Item>,
    /// The brush's radius, in metres.
    pub brush: f32,
    /// The material and height of new land.
    pub ground: Island,
    pub kit: Kit,
    pub trial: Option<TrialCourse>,
    /// Of the outline that is being plotted.
    pub corners: Vec<Vec2>,
    pub grip: Option<Grip>,
    /// Strokes that the sea does not show yet, each with the revision of the land that has it.
    pub wet: Vec<(u64, Makes, Vec<Region>)>,
    right_press: Option<Pos2>,
}

/// A press that has not been let go.
pub struct Grip {
    pub hold: Hold,
    /// Never empty.
    pub path: Vec<Vec2>,
    has_moved: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Brush(Makes),
    Shore,
    New(Piece),
    Whole(Item),
    Handle(Item, Handle),
}

impl Hand {
    pub const BRUSHES: RangeInclusive<f32> = 3.0..=400.0;

    pub fn new(map: &MapFile) -> Self {
        let is_blank = map.islands.is_empty() && map.ships.is_empty();
        let (selected, ground, trial, corners, grip, wet, right_press) = Default::default();
        Self {
            tool: if is_blank { Tool::Brush(Makes::Land) } else { Tool::Select },
            brush: (map.size.max_element() / 24.0).round().clamp(4.0, 60.0),
            kit: Kit { sides: map.sides(), ..Kit::of("brig") },
            selected,
            ground,
            trial,
            corners,
            grip,
            wet,
            right_press,
        }
    }

    pub fn take(&mut self, tool: Tool) {
        self.corners.clear();
        self.selected.take_if(|_| tool != Tool::Select);
        self.tool = tool;
    }

    /// Keeps the same thing selected across a change that may have moved it in its list.
    pub fn follow_selection(&mut self, was: &MapFile, now: &MapFile) {
        let Some(item) = self.selected.filter(|item| self.grip.is_none() && item.is_on(was)) else {
            return;
        };
        let counts = |map: &MapFile| {
            [map.ships.len(), map.bodies.len(), map.islands.len(), map.labels.len()]
        };
        let moved = item.id(was).and_then(|id| Item::named(now, id));
        let is_unmoved = item.is_on(now) && item.id(now) == item.id(was) && item.id(was).is_some();
        self.selected = moved
            .filter(|_| !is_unmoved)
            .or((is_unmoved || counts(was) == counts(now)).then_some(item));
    }

    pub fn resize_brush(&mut self, times: f32) {
        self.brush = (self.brush * times).clamp(*Self::BRUSHES.start(), *Self::BRUSHES.end());
    }

    /// Takes back one thing: a drag, a plot, a tool or the selection. Says whether there was any.
    pub fn back_off(&mut self, document: &mut Document) -> bool {
        if self.grip.take().is_some() {
            document.cancel();
            self.selected = None;
        } else if !self.corners.is_empty() {
            self.corners.clear();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            return self.selected.take().is_some();
        }
        true
    }

    /// What a press here would take hold of. `zoom` is points to a metre.
    pub fn hold_at(&self, map: &MapFile, at: Vec2, zoom: f32) -> Option<Hold> {
        let slack = SLACK / zoom;
        let handle = || {
            let item = self.selected?;
            let handles = Handle::all(map, item, zoom).into_iter();
            let nearest = handles.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
            nearest
                .filter(|(_, place)| place.distance(at) < slack)
                .map(|(handle, _)| Hold::Handle(item, handle))
        };
        match self.tool {
            Tool::Select => handle().or_else(|| Item::at(map, at, slack).map(Hold::Whole)),
            Tool::Brush(makes) => Some(Hold::Brush(makes)),
            Tool::Plot(_) => None,
            Tool::Reshape => Some(Hold::Shore),
            // These are laid over or between other things.
            Tool::Place(piece @ (Piece::Current | Piece::Boom | Piece::Goal | Piece::Shoal)) => {
                handle().or(Some(Hold::New(piece)))
            }
            Tool::Place(piece) => {
                let figure = || Item::figure_at(map, at, slack / 4.0).map(Hold::Whole);
                handle().or_else(figure).or(Some(Hold::New(piece)))
            }
        }
    }

    /// Takes the frame's events in order, so that a quick click is never lost.
    pub fn work(&mut self, ui: &Ui, camera: &Camera, document: &mut Document) {
        let is_on_chart = |at: Pos2| camera.viewport().contains(at) && is_bare(ui, at);
        let mut is_behind = false;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(to) if let Some(grip) = &mut self.grip => {
                    let to = camera.to_map(camera.viewport().clamp(to));
                    grip.has_moved |= to.distance(grip.path[0]) * camera.zoom() > SLACK / 2.0;
                    grip.path.push(to);
                    is_behind = true;
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    if !pressed {
                        self.release(document);
                    } else if is_on_chart(pos) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        self.press(document, camera.to_map(pos), camera.zoom());
                    }
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Secondary,
                    pressed,
                    modifiers,
                } => {
                    let began = std::mem::replace(&mut self.right_press, pressed.then_some(pos));
                    if began.is_some_and(|began| began.distance(pos) < SLACK / 2.0)
                        && is_on_chart(pos)
                    {
                        self.send(document.map(), camera.to_map(pos), modifiers.any());
                    }
                }
                _ => {}
            }
        }
        if is_behind {
            self.follow(document);
        }
    }

    /// Makes land or water of the corners that have been plotted.
    pub fn close_plot(&mut self, document: &mut Document) {
        if let (Tool::Plot(makes), 3..) = (self.tool, self.corners.len()) {
            let area = land::plot(&std::mem::take(&mut self.corners));
            self.lay(document, makes, area);
        }
    }

    fn press(&mut self, document: &mut Document, at: Vec2, zoom: f32) {
        document.finish();
        if let Tool::Plot(_) = self.tool {
            let at = beyond_the_edge(at, document.map().size, 1.5 * SLACK / zoom);
            let mut ends = [self.corners.first(), self.corners.last()]
                .map(|end| end.copied())
                .into_iter()
                .flatten();
            return match ends.any(|end| end.distance(at) * zoom < SLACK) {
                true => self.close_plot(document),
                false => self.corners.push(at),
            };
        }
        let hold = self.hold_at(document.map(), at, zoom);
        self.selected = match hold {
            Some(Hold::Whole(item) | Hold::Handle(item, _)) => Some(item),
            _ => None,
        };
        self.grip = hold.map(|hold| Grip { hold, path: vec![at], has_moved: false });
        self.follow(document);
    }

    /// Makes the map as the drag has it so far.
    fn follow(&mut self, document: &mut Document) {
        let Some(Grip { hold, path, has_moved }) = &self.grip else { return };
        let (from, to) = (path[0], path[path.len() - 1]);
        match *hold {
            Hold::New(piece) => {
                let to = has_moved.then_some(to);
                self.selected = Some(document.amend(|map| piece.place(map, from, to, &self.kit)));
            }
            _ if !has_moved => {}
            Hold::Brush(_) => {}
            Hold::Shore => document.amend(|map| land::pull(map, from, to - from, self.brush)),
            Hold::Whole(item) => document.amend(|map| item.shift(map, (to - from).round())),
            Hold::Handle(item, handle) => document.amend(|map| handle.drag(map, item, to)),
        }
    }

    fn release(&mut self, document: &mut Document) {
        self.follow(document);
        let Some(Grip { hold, path, .. }) = self.grip.take() else { return };
        match hold {
            Hold::Brush(makes) => self.lay(document, makes, land::stroke(&path, self.brush)),
            Hold::New(Piece::Label | Piece::Goal) => self.tool = Tool::Select,
            _ => {}
        }
        document.finish();
    }

    fn lay(&mut self, document: &mut Document, makes: Makes, area: Vec<Region>) {
        document.step(|map| match makes {
            Makes::Land => land::raise(map, &area, &self.ground),
            Makes::Water => land::sink(map, &area),
        });
        self.wet.push((document.revision().land, makes, area));
    }

    /// The selected ship's trial course goes to a point, or else on to it.
    fn send(&mut self, map: &MapFile, to: Vec2, goes_on: bool) {
        if let Some(Item::Ship(index)) = self.selected {
            let ship = map.ships[index].id.clone();
            let before = self.trial.take().filter(|trial| goes_on && trial.ship == ship);
            let via = before.map(|trial| [trial.via, vec![trial.to]].concat()).unwrap_or_default();
            self.trial = Some(TrialCourse { ship, to, via });
        }
    }
}

/// A corner that is meant for the map's edge goes past it, so that no thread of water is left.
fn beyond_the_edge(at: Vec2, size: Vec2, slack: f32) -> Vec2 {
    let past = Vec2::splat(2.0);
    Vec2::select(
        at.cmplt(Vec2::splat(slack)),
        -past,
        Vec2::select(at.cmpgt(size - slack), size + past, at),
    )
}

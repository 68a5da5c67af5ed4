//! The tool in use and the selection, and how the pointer on the chart edits the map with them.

use super::handles::Handle;
use super::tool::{Surface, Tool};
use crate::app::camera::Camera;
use crate::app::widgets::is_bare;
use crate::editor::{Item, MapDocument, NewItemDefaults, Placeable, TrialCourse, land};
use crate::geometry::{Region, Vec2};
use crate::map::{Island, MapFile};
use egui::{Event, PointerButton, Pos2, Ui};
use std::ops::RangeInclusive;

/// Points within which a thing is picked, and that the pointer must go to be dragging.
pub const SLACK: f32 = 8.0;

pub struct ToolState {
    pub tool: Tool,
    pub selected: Option<Item>,
    /// The brush's radius, in metres.
    pub brush: f32,
    /// The material and height of new land.
    pub ground: Island,
    pub defaults: NewItemDefaults,
    pub trial: Option<TrialCourse>,
    /// The corners of the outline that is being plotted.
    pub corners: Vec<Vec2>,
    pub drag: Option<ToolDrag>,
    pub pending_strokes: Vec<PendingStroke>,
    /// Where the right button went down, while it is down.
    right_press: Option<Pos2>,
}

/// Land or water that is on the map, but that the sea does not show yet.
pub struct PendingStroke {
    /// The first revision of the land that has it.
    pub land_revision: u64,
    pub surface: Surface,
    pub area: Vec<Region>,
}

/// A press that has not been let go.
pub struct ToolDrag {
    pub target: DragTarget,
    /// The places on the map that the pointer has been through. There is always at least one.
    pub path: Vec<Vec2>,
    has_moved: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DragTarget {
    Brush(Surface),
    Shore,
    New(Placeable),
    Whole(Item),
    Handle(Item, Handle),
}

impl ToolDrag {
    /// Where it began, and where it has got to.
    pub fn ends(&self) -> (Vec2, Vec2) {
        (self.path[0], self.path[self.path.len() - 1])
    }
}

impl ToolState {
    pub const BRUSHES: RangeInclusive<f32> = 3.0..=400.0;

    pub fn new(map: &MapFile) -> Self {
        let is_blank = map.islands.is_empty() && map.ships.is_empty();
        Self {
            tool: if is_blank { Tool::Brush(Surface::Land) } else { Tool::Select },
            brush: (map.size.max_element() / 24.0).round().clamp(4.0, 60.0),
            defaults: NewItemDefaults { sides: map.sides(), ..NewItemDefaults::of("brig") },
            selected: None,
            ground: Island::default(),
            trial: None,
            corners: Vec::new(),
            drag: None,
            pending_strokes: Vec::new(),
            right_press: None,
        }
    }

    pub fn pick_tool(&mut self, tool: Tool) {
        self.corners.clear();
        if tool != Tool::Select {
            self.selected = None;
        }
        self.tool = tool;
    }

    /// Selects nothing, if what was selected is not on the map any more.
    pub fn drop_lost_selection(&mut self, map: &MapFile) {
        self.selected = self.selected.filter(|item| item.is_on(map));
    }

    /// Keeps the same thing selected across a change that may have moved it in its list.
    pub fn follow_selection(&mut self, was: &MapFile, now: &MapFile) {
        let Some(item) = self.selected else { return };
        if self.drag.is_some() || !item.is_on(was) {
            return;
        }
        if let Some(id) = item.id(was) {
            if item.is_on(now) && item.id(now) == Some(id) {
                return;
            }
            if let Some(moved) = Item::named(now, id) {
                self.selected = Some(moved);
                return;
            }
        }
        // It has no id, or has been renamed, so it is known only by its index.
        let counts = |map: &MapFile| {
            [map.ships.len(), map.bodies.len(), map.islands.len(), map.labels.len()]
        };
        if counts(was) != counts(now) {
            self.selected = None;
        }
    }

    pub fn resize_brush(&mut self, times: f32) {
        self.brush = (self.brush * times).clamp(*Self::BRUSHES.start(), *Self::BRUSHES.end());
    }

    /// Takes back one thing: a drag, a plot, a tool or the selection. Says whether there was any.
    pub fn cancel_one_thing(&mut self, document: &mut MapDocument) -> bool {
        if self.drag.take().is_some() {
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
    pub fn target_at(&self, map: &MapFile, at: Vec2, zoom: f32) -> Option<DragTarget> {
        let slack = SLACK / zoom;
        let placeable = match self.tool {
            Tool::Brush(surface) => return Some(DragTarget::Brush(surface)),
            Tool::Plot(_) => return None,
            Tool::Reshape => return Some(DragTarget::Shore),
            Tool::Select => None,
            Tool::Place(placeable) => Some(placeable),
        };
        if let Some(handle) = self.handle_at(map, at, zoom) {
            return Some(handle);
        }
        match placeable {
            None => Item::at(map, at, slack).map(DragTarget::Whole),
            // These are laid over or between other things.
            Some(
                new @ (Placeable::Current | Placeable::Boom | Placeable::Goal | Placeable::Shoal),
            ) => Some(DragTarget::New(new)),
            Some(new) => match Item::figure_at(map, at, slack / 4.0) {
                Some(figure) => Some(DragTarget::Whole(figure)),
                None => Some(DragTarget::New(new)),
            },
        }
    }

    fn handle_at(&self, map: &MapFile, at: Vec2, zoom: f32) -> Option<DragTarget> {
        let item = self.selected?;
        let handles = Handle::all(map, item, zoom).into_iter();
        let (nearest, place) =
            handles.min_by(|(_, a), (_, b)| a.distance(at).total_cmp(&b.distance(at)))?;
        (place.distance(at) < SLACK / zoom).then_some(DragTarget::Handle(item, nearest))
    }

    /// Takes the frame's events in order, so that a quick click is never lost.
    pub fn take_pointer(&mut self, ui: &Ui, camera: &Camera, document: &mut MapDocument) {
        let is_on_chart = |at: Pos2| camera.viewport().contains(at) && is_bare(ui, at);
        let mut has_dragged = false;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(to) if let Some(drag) = &mut self.drag => {
                    let to = camera.to_map(camera.viewport().clamp(to));
                    drag.has_moved |= to.distance(drag.path[0]) * camera.zoom() > SLACK / 2.0;
                    drag.path.push(to);
                    has_dragged = true;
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
                    let is_click =
                        self.right_press.is_some_and(|began| began.distance(pos) < SLACK / 2.0);
                    self.right_press = pressed.then_some(pos);
                    if is_click && is_on_chart(pos) {
                        self.set_trial_course(document.map(), camera.to_map(pos), modifiers.any());
                    }
                }
                _ => {}
            }
        }
        if has_dragged {
            self.apply_drag(document);
        }
    }

    /// Makes land or water of the corners that have been plotted.
    pub fn close_plot(&mut self, document: &mut MapDocument) {
        if let Tool::Plot(surface) = self.tool
            && self.corners.len() >= 3
        {
            let area = land::plot(&std::mem::take(&mut self.corners));
            self.paint(document, surface, area);
        }
    }

    fn press(&mut self, document: &mut MapDocument, at: Vec2, zoom: f32) {
        document.finish();
        if let Tool::Plot(_) = self.tool {
            self.plot_corner(document, at, zoom);
            return;
        }
        let target = self.target_at(document.map(), at, zoom);
        self.selected = match target {
            Some(DragTarget::Whole(item) | DragTarget::Handle(item, _)) => Some(item),
            _ => None,
        };
        self.drag = target.map(|target| ToolDrag { target, path: vec![at], has_moved: false });
        self.apply_drag(document);
    }

    /// A click on the first corner or on the last closes the plot.
    fn plot_corner(&mut self, document: &mut MapDocument, at: Vec2, zoom: f32) {
        let at = beyond_the_edge(at, document.map().size, 1.5 * SLACK / zoom);
        let is_clicked = |corner: &Vec2| corner.distance(at) * zoom < SLACK;
        if self.corners.first().is_some_and(is_clicked)
            || self.corners.last().is_some_and(is_clicked)
        {
            self.close_plot(document);
        } else {
            self.corners.push(at);
        }
    }

    /// Makes the map as the drag has it so far.
    fn apply_drag(&mut self, document: &mut MapDocument) {
        let Some(drag) = &self.drag else { return };
        let (from, to) = drag.ends();
        match drag.target {
            DragTarget::New(placeable) => {
                let to = drag.has_moved.then_some(to);
                self.selected =
                    Some(document.amend(|map| placeable.place(map, from, to, &self.defaults)));
            }
            _ if !drag.has_moved => {}
            DragTarget::Brush(_) => {}
            DragTarget::Shore => document.amend(|map| land::pull(map, from, to - from, self.brush)),
            DragTarget::Whole(item) => document.amend(|map| item.shift(map, (to - from).round())),
            DragTarget::Handle(item, handle) => document.amend(|map| handle.drag(map, item, to)),
        }
    }

    fn release(&mut self, document: &mut MapDocument) {
        self.apply_drag(document);
        let Some(ToolDrag { target, path, .. }) = self.drag.take() else { return };
        match target {
            DragTarget::Brush(surface) => {
                self.paint(document, surface, land::stroke(&path, self.brush));
            }
            DragTarget::New(Placeable::Label | Placeable::Goal) => self.tool = Tool::Select,
            _ => {}
        }
        document.finish();
    }

    fn paint(&mut self, document: &mut MapDocument, surface: Surface, area: Vec<Region>) {
        document.step(|map| match surface {
            Surface::Land => land::raise(map, &area, &self.ground),
            Surface::Water => land::sink(map, &area),
        });
        let land_revision = document.revision().land;
        self.pending_strokes.push(PendingStroke { land_revision, surface, area });
    }

    /// Sends the selected ship to a point. If she `goes_on`, she first sails the course that she had.
    fn set_trial_course(&mut self, map: &MapFile, to: Vec2, goes_on: bool) {
        let Some(Item::Ship(index)) = self.selected else { return };
        let ship = map.ships[index].id.clone();
        let mut via = Vec::new();
        if let Some(before) = self.trial.take()
            && goes_on
            && before.ship == ship
        {
            via = before.via;
            via.push(before.to);
        }
        self.trial = Some(TrialCourse { ship, to, via });
    }
}

/// A corner that is meant for the map's edge goes past it, so that no thread of water is left.
fn beyond_the_edge(at: Vec2, size: Vec2, slack: f32) -> Vec2 {
    const METRES_PAST: f32 = 2.0;
    let snapped = |coordinate: f32, side: f32| {
        if coordinate < slack {
            -METRES_PAST
        } else if coordinate > side - slack {
            side + METRES_PAST
        } else {
            coordinate
        }
    };
    Vec2::new(snapped(at.x, size.x), snapped(at.y, size.y))
}

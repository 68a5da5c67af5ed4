//! How the pointer on the chart selects things, and edits the map with the tool in use.

use super::handles::{self, Handle};
use super::tool::{Surface, Tool};
use super::tool_state::{DragTarget, Latch, PendingStroke, SLACK, ToolDrag, ToolState};
use crate::app::camera::Camera;
use crate::app::pointer_kind::PointerKind;
use crate::app::widgets::is_bare;
use crate::editor::{Item, ItemSet, MapDocument, Placeable, TrialCourse, land, shoals};
use crate::geometry::{Bounds, Region, Vec2};
use crate::map::MapFile;
use crate::scenario::Scenario;
use egui::{Event, PointerButton, Pos2, Ui};

impl ToolState {
    /// What a press here would take hold of. `zoom` is points to a metre.
    pub fn target_at(
        &self,
        map: &MapFile,
        scenario: &Scenario,
        at: Vec2,
        zoom: f32,
    ) -> Option<DragTarget> {
        let slack = self.pointer_kind.reach(SLACK) / zoom;
        let placeable = match self.tool {
            Tool::Brush(surface) => return Some(DragTarget::Brush(surface)),
            Tool::Plot(_) => return None,
            Tool::Reshape => return Some(DragTarget::Shore),
            Tool::Select => None,
            Tool::Place(placeable) => Some(placeable),
        };
        let handles = Handle::all(map, scenario, &self.selected, zoom).into_iter();
        if let Some((handle, place)) =
            handles.min_by(|(_, a), (_, b)| a.distance(at).total_cmp(&b.distance(at)))
            && place.distance(at) < slack
        {
            return Some(DragTarget::Handle(handle));
        }
        let hull = hull_at(map, scenario, at);
        Some(match placeable {
            None => match hull.or_else(|| Item::at(map, at, slack)) {
                // A box may start on a shore or a bank, so that is moved only once it is selected.
                Some(ground) if is_ground(ground, map) && !self.selected.contains(ground) => {
                    DragTarget::Box(Some(ground))
                }
                Some(item) => DragTarget::Whole(item),
                None => DragTarget::Box(None),
            },
            // These are laid over or between other things.
            Some(new @ (Placeable::Current | Placeable::Boom | Placeable::Goal)) => {
                DragTarget::New(new)
            }
            Some(new) => hull
                .or_else(|| Item::figure_at(map, at, slack / 4.0))
                .map_or(DragTarget::New(new), DragTarget::Whole),
        })
    }

    /// Takes the frame's events in order, so that a quick click is never lost.
    pub fn take_pointer(
        &mut self,
        ui: &Ui,
        camera: &Camera,
        document: &mut MapDocument,
        scenario: &Scenario,
    ) {
        self.pointer_kind = PointerKind::of(ui.ctx());
        self.latch = self.latch.filter(|&latch| self.can_latch(latch));
        let mut has_dragged = false;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(to) if let Some(drag) = &mut self.drag => {
                    let to = camera.to_map(camera.viewport().clamp(to));
                    drag.has_moved |= to.distance(drag.path[0]) * camera.zoom() > SLACK / 2.0;
                    drag.path.push(to);
                    has_dragged = true;
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    let adds =
                        modifiers.shift || modifiers.command || self.latch == Some(Latch::Adding);
                    if !pressed {
                        self.release(document, scenario, adds);
                    } else if is_on_chart(ui, camera, pos)
                        && self.latch == Some(Latch::TryingCourse)
                    {
                        self.set_trial_course(document.map(), camera.to_map(pos), false);
                    } else if is_on_chart(ui, camera, pos) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        self.press(document, scenario, camera.to_map(pos), camera.zoom(), adds);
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
                    if is_click && is_on_chart(ui, camera, pos) {
                        self.set_trial_course(document.map(), camera.to_map(pos), modifiers.any());
                    }
                }
                _ => {}
            }
        }
        if has_dragged {
            self.apply_drag(document, scenario);
        }
        let double_click = ui.input(|input| {
            let is_double = input.pointer.button_double_clicked(PointerButton::Primary);
            input.pointer.latest_pos().filter(|_| is_double && !input.modifiers.any())
        });
        if double_click.is_some_and(|at| is_on_chart(ui, camera, at))
            && self.latch.is_none()
            && let Some(Item::Ship(index)) = self.selected.only()
        {
            self.selected = ItemSet::fleet(document.map(), &document.map().ships[index].team);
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

    /// A press that `adds` keeps what is selected, and puts what it is on into that, or takes it out.
    fn press(
        &mut self,
        document: &mut MapDocument,
        scenario: &Scenario,
        at: Vec2,
        zoom: f32,
        adds: bool,
    ) {
        document.finish();
        if let Tool::Plot(_) = self.tool {
            self.plot_corner(document, at, zoom);
            return;
        }
        let Some(target) = self.target_at(document.map(), scenario, at, zoom) else { return };
        match target {
            DragTarget::Whole(item) if adds => {
                self.selected.toggle(item);
                return;
            }
            DragTarget::Whole(item) if !self.selected.contains(item) => {
                self.selected = ItemSet::of(item);
            }
            DragTarget::Whole(_) | DragTarget::Handle(_) => {}
            DragTarget::Box(_) if adds => {}
            _ => self.selected = ItemSet::default(),
        }
        let held = self.selected.clone();
        self.drag = Some(ToolDrag { target, path: vec![at], has_moved: false, held });
        self.apply_drag(document, scenario);
    }

    /// A click on the first corner or on the last closes the plot.
    fn plot_corner(&mut self, document: &mut MapDocument, at: Vec2, zoom: f32) {
        let at = beyond_the_edge(at, document.map().size, 1.5 * SLACK / zoom);
        let is_clicked =
            |corner: &Vec2| corner.distance(at) * zoom < self.pointer_kind.reach(SLACK);
        if self.corners.first().is_some_and(is_clicked)
            || self.corners.last().is_some_and(is_clicked)
        {
            self.close_plot(document);
        } else {
            self.corners.push(at);
        }
    }

    /// Makes the map as the drag has it so far.
    fn apply_drag(&mut self, document: &mut MapDocument, scenario: &Scenario) {
        let Some(drag) = &self.drag else { return };
        let (from, to) = drag.ends();
        match drag.target {
            DragTarget::New(placeable) => {
                let to = drag.has_moved.then_some(to);
                let item = document.amend(|map| placeable.place(map, from, to, &self.defaults));
                self.selected = ItemSet::of(item);
            }
            DragTarget::Handle(Handle::Line) => {
                self.selected =
                    document.amend(|map| handles::lay_line(map, scenario, &drag.held, to));
            }
            _ if !drag.has_moved => {}
            DragTarget::Brush(_) => {}
            DragTarget::Shore => document.amend(|map| land::pull(map, from, to - from, self.brush)),
            DragTarget::Whole(_) => document.amend(|map| drag.held.shift(map, (to - from).round())),
            DragTarget::Handle(handle) => document.amend(|map| handle.drag(map, &drag.held, to)),
            DragTarget::Box(_) => {
                let boxed = ItemSet::within(document.map(), Bounds::around([from, to]));
                self.selected = drag.held.items().chain(boxed.items()).collect();
            }
        }
    }

    fn release(&mut self, document: &mut MapDocument, scenario: &Scenario, adds: bool) {
        self.apply_drag(document, scenario);
        let Some(ToolDrag { target, path, has_moved, .. }) = self.drag.take() else { return };
        match target {
            DragTarget::Brush(surface) => {
                self.paint(document, surface, land::stroke(&path, self.brush));
            }
            DragTarget::New(Placeable::Label | Placeable::Goal) => self.tool = Tool::Select,
            DragTarget::Whole(item) if !has_moved && !adds => self.selected = ItemSet::of(item),
            DragTarget::Box(Some(ground)) if !has_moved => self.selected.toggle(ground),
            _ => {}
        }
        document.finish();
    }

    fn paint(&mut self, document: &mut MapDocument, surface: Surface, area: Vec<Region>) {
        let land_before = document.revision().land;
        document.step(|map| match surface {
            Surface::Land => land::raise(map, &area, &self.ground),
            Surface::Shoal => shoals::paint(map, &area),
            Surface::Water => {
                land::sink(map, &area);
                shoals::carve(map, &area);
            }
        });
        let land_revision = document.revision().land;
        if land_revision != land_before {
            self.pending_strokes.push(PendingStroke { land_revision, surface, area });
        }
    }

    /// Sends the selected ship to a point. If she `goes_on`, she first sails the course that she had.
    fn set_trial_course(&mut self, map: &MapFile, to: Vec2, goes_on: bool) {
        let Some(Item::Ship(index)) = self.selected.only() else { return };
        let ship = map.ships[index].id.clone();
        let mut via = Vec::new();
        if let Some(before) = self.trial_course.take()
            && goes_on
            && before.ship == ship
        {
            via = before.via;
            via.push(before.to);
        }
        self.trial_course = Some(TrialCourse { ship, to, via });
    }
}

/// Whether a point of the screen is on the chart, with no panel or sheet over it.
pub fn is_on_chart(ui: &Ui, camera: &Camera, at: Pos2) -> bool {
    camera.viewport().contains(at) && is_bare(ui, at)
}

fn is_ground(item: Item, map: &MapFile) -> bool {
    match item {
        Item::Island(_) => true,
        Item::Body(index) => shoals::is_bank(&map.bodies[index]),
        _ => false,
    }
}

/// The ship whose hull covers a point. The map alone does not say how long she is.
fn hull_at(map: &MapFile, scenario: &Scenario, at: Vec2) -> Option<Item> {
    let mut ships = scenario.ships.iter();
    let ship = ships.rfind(|ship| ship.build.distance_to(ship.start.pose().to_local(at)) == 0.0)?;
    Item::named(map, &ship.id)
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

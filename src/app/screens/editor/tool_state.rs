//! The tool in use, the selection, and any drag that is under way.

use super::handles::Handle;
use super::tool::{Surface, Tool};
use crate::app::pointer_kind::PointerKind;
use crate::editor::{Item, ItemSet, MapDocument, NewItemDefaults, Placeable, TrialCourse, classes};
use crate::geometry::{Region, Vec2};
use crate::map::{Island, MapFile};
use egui::Pos2;
use std::ops::RangeInclusive;

/// A thing is picked from so many points away. A press that moves half as far is a drag.
pub const SLACK: f32 = 8.0;

pub struct ToolState {
    pub tool: Tool,
    pub pointer_kind: PointerKind,
    pub selected: ItemSet,
    /// A latch lasts only while something is selected.
    pub latch: Option<Latch>,
    /// The brush's radius, in metres.
    pub brush: f32,
    /// The material and height of new land.
    pub ground: Island,
    pub defaults: NewItemDefaults,
    /// The course that a ship has been told to try.
    pub trial_course: Option<TrialCourse>,
    /// The corners of the outline that is being plotted.
    pub corners: Vec<Vec2>,
    pub drag: Option<ToolDrag>,
    pub pending_strokes: Vec<PendingStroke>,
    /// Where the right button went down, while it is down.
    pub right_press: Option<Pos2>,
}

/// What a finger's taps have been set to do, since it has no Shift and no right button.
#[derive(Clone, Copy, PartialEq)]
pub enum Latch {
    Adding,
    TryingCourse,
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
    pub has_moved: bool,
    /// What the press left selected.
    pub held: ItemSet,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DragTarget {
    Brush(Surface),
    Shore,
    New(Placeable),
    /// The whole selection is held by this item.
    Whole(Item),
    Handle(Handle),
    /// A drag selects what is in its box, and a click selects any land or bank that was under it.
    Box(Option<Item>),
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
            defaults: NewItemDefaults::of(classes::USUAL),
            selected: ItemSet::default(),
            latch: None,
            ground: Island::default(),
            trial_course: None,
            corners: Vec::new(),
            drag: None,
            pending_strokes: Vec::new(),
            pointer_kind: PointerKind::Mouse,
            right_press: None,
        }
    }

    pub fn pick_tool(&mut self, tool: Tool) {
        self.corners.clear();
        self.latch = None;
        if tool != Tool::Select {
            self.selected = ItemSet::default();
        }
        self.tool = tool;
    }

    /// Keeps the same things selected across a change that may have moved them in their lists.
    pub fn follow_selection(&mut self, was: &MapFile, now: &MapFile) {
        if self.drag.is_none() {
            self.selected = self.selected.followed(was, now);
        }
    }

    pub fn can_latch(&self, latch: Latch) -> bool {
        self.pointer_kind.is_finger()
            && match latch {
                Latch::Adding => self.tool == Tool::Select && !self.selected.is_empty(),
                Latch::TryingCourse => matches!(self.selected.only(), Some(Item::Ship(_))),
            }
    }

    pub fn resize_brush(&mut self, times: f32) {
        self.brush = (self.brush * times).clamp(*Self::BRUSHES.start(), *Self::BRUSHES.end());
    }

    /// Takes back one thing: a drag, a plot, a tool or the selection. Says whether there was any.
    pub fn cancel_one_thing(&mut self, document: &mut MapDocument) -> bool {
        if self.drag.take().is_some() {
            document.cancel();
            self.selected = ItemSet::default();
        } else if !self.corners.is_empty() {
            self.corners.clear();
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else {
            return !std::mem::take(&mut self.selected).is_empty();
        }
        true
    }
}

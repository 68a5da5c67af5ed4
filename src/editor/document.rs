//! A map, and every step that led to it.

use crate::map::{BodyEntry, Island, JointEntry, MapFile};
use std::mem::{replace, take};
use std::ops::Range;
use std::sync::Arc;

/// Changes gather into one step until that is finished, so a whole drag is undone at once.
pub struct MapDocument {
    map: Arc<MapFile>,
    /// The map as the unfinished step found it.
    base: Option<Arc<MapFile>>,
    done: Vec<MapDiff>,
    undone: Vec<MapDiff>,
    revision: Revision,
}

/// Counts of changes, for whatever is worked out from the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Revision {
    pub map: u64,
    pub land: u64,
}

impl MapDocument {
    pub fn new(map: MapFile) -> Self {
        Self {
            map: Arc::new(map),
            base: None,
            done: Vec::new(),
            undone: Vec::new(),
            revision: Revision::default(),
        }
    }

    pub fn map(&self) -> &Arc<MapFile> {
        &self.map
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Adds to the unfinished step.
    pub fn change<R>(&mut self, edit: impl FnOnce(&mut MapFile) -> R) -> R {
        self.edit_from(self.map.clone(), edit)
    }

    /// Does the unfinished step over, in another way.
    pub fn amend<R>(&mut self, edit: impl FnOnce(&mut MapFile) -> R) -> R {
        self.edit_from(self.base.clone().unwrap_or(self.map.clone()), edit)
    }

    /// Makes a whole step of one change.
    pub fn step<R>(&mut self, edit: impl FnOnce(&mut MapFile) -> R) -> R {
        self.finish();
        let result = self.change(edit);
        self.finish();
        result
    }

    /// Ends the unfinished step. One that changed nothing is not kept.
    pub fn finish(&mut self) {
        if let Some(base) = self.base.take().filter(|base| *base != self.map) {
            self.done.push(MapDiff::between(&self.map, Arc::unwrap_or_clone(base)));
            self.undone.clear();
        }
    }

    /// Drops the unfinished step.
    pub fn cancel(&mut self) {
        self.amend(|_| ());
        self.base = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() || self.base.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.finish();
        if let Some(diff) = self.done.pop() {
            let inverse = self.apply(diff);
            self.undone.push(inverse);
        }
    }

    pub fn redo(&mut self) {
        self.finish();
        if let Some(diff) = self.undone.pop() {
            let inverse = self.apply(diff);
            self.done.push(inverse);
        }
    }

    fn apply(&mut self, diff: MapDiff) -> MapDiff {
        let mut map = MapFile::clone(&self.map);
        let inverse = diff.apply(&mut map);
        self.set_map(map);
        inverse
    }

    fn edit_from<R>(&mut self, start: Arc<MapFile>, edit: impl FnOnce(&mut MapFile) -> R) -> R {
        let mut map = MapFile::clone(&start);
        map.list_sides();
        let result = edit(&mut map);
        map.tidy_sides();
        if map != *self.map {
            self.base.get_or_insert(start);
            self.set_map(map);
        }
        result
    }

    fn set_map(&mut self, map: MapFile) {
        self.revision.map += 1;
        if map.size != self.map.size || map.islands != self.map.islands {
            self.revision.land += 1;
        }
        self.map = Arc::new(map);
    }
}

/// The way from one map to another. Of the lists that can be long, it keeps only what differs.
struct MapDiff {
    /// The map that it leads to, with those lists empty.
    rest: Box<MapFile>,
    islands: Splice<Island>,
    bodies: Splice<BodyEntry>,
    joints: Splice<JointEntry>,
}

impl MapDiff {
    fn between(from: &MapFile, mut to: MapFile) -> Self {
        Self {
            islands: Splice::between(&from.islands, take(&mut to.islands)),
            bodies: Splice::between(&from.bodies, take(&mut to.bodies)),
            joints: Splice::between(&from.joints, take(&mut to.joints)),
            rest: Box::new(to),
        }
    }

    /// Changes the map, and gives the way back.
    fn apply(self, map: &mut MapFile) -> Self {
        let mut old = replace(map, *self.rest);
        map.islands = take(&mut old.islands);
        map.bodies = take(&mut old.bodies);
        map.joints = take(&mut old.joints);
        Self {
            islands: self.islands.apply(&mut map.islands),
            bodies: self.bodies.apply(&mut map.bodies),
            joints: self.joints.apply(&mut map.joints),
            rest: Box::new(old),
        }
    }
}

/// A change to a list, which replaces one stretch of it.
struct Splice<T> {
    removed: Range<usize>,
    inserted: Vec<T>,
}

impl<T: PartialEq> Splice<T> {
    fn between(from: &[T], mut to: Vec<T>) -> Self {
        let head = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let tails = from[head..].iter().rev().zip(to[head..].iter().rev());
        let tail = tails.take_while(|(a, b)| a == b).count();
        Self {
            removed: head..from.len() - tail,
            inserted: to.drain(head..to.len() - tail).collect(),
        }
    }

    fn apply(self, list: &mut Vec<T>) -> Self {
        let removed = self.removed.start..self.removed.start + self.inserted.len();
        Self { removed, inserted: list.splice(self.removed, self.inserted).collect() }
    }
}

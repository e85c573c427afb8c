//! The broad phase of queries: a tree of the movers' boxes.
//!
//! The solver's own broad phase holds what a step needs, and only after a step. This one is made by the first query. Edits
//! and steps only leave a note, and the next query catches up with what has changed.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;

use glam::{DQuat, DVec3};

use crate::geometry::{BoxTree, Pose, Shape};
use crate::model::{Id, Movers};

/// A body that moves has the box of its bounding ball, which takes no work as it turns, unless its radius is more than this
/// many times its thickness.
const SLENDER: f64 = 3.0;

/// A shape with more parts than this has a tree of its own.
const FEW_PARTS: usize = 8;

/// A box is enlarged by this share of its coordinates, which is more than a ray's slack.
const PADDING: f64 = 1e-12;

/// Where a mover was when its box was made.
#[derive(Clone, Copy)]
struct Placed {
    position: DVec3,
    /// Whether its box is a tight one, which depends on its orientation.
    is_tight: bool,
}

pub(super) struct Index {
    /// Its items are the movers' indices.
    pub tree: BoxTree,
    /// The trees of shapes that have many parts, about their centres of mass.
    pub parts: BTreeMap<Id, BoxTree>,
    placed: Vec<Placed>,
    /// Of those that have tight boxes.
    orientations: Vec<DQuat>,
    edited: Vec<Id>,
    has_stepped: bool,
}

#[inline(always)]
fn padded((low, high): (DVec3, DVec3)) -> (DVec3, DVec3) {
    let padding = PADDING * (low.abs() + high.abs()).element_sum();
    (low - padding, high + padding)
}

/// The box of a shape's parts with their skins, given the pose of its centre of mass.
pub(super) fn extent(shape: &Shape, pose: &Pose) -> (DVec3, DVec3) {
    let boxes = shape.parts.iter().map(|part| part_extent(part, pose));
    boxes.reduce(|(low, high), next| (low.min(next.0), high.max(next.1))).unwrap_or_default()
}

fn part_extent(part: &crate::geometry::Part, pose: &Pose) -> (DVec3, DVec3) {
    let ((low, high), skin) = (part.convex.extent(&pose.compose(&part.pose)), part.convex.skin());
    padded((low - skin, high + skin))
}

impl Index {
    fn new(movers: &Movers) -> Self {
        let (placed, orientations) = (Vec::with_capacity(movers.len()), Vec::with_capacity(movers.len()));
        let (tree, parts, edited) = (BoxTree::new(&[]), BTreeMap::new(), Vec::new());
        let mut index = Self { tree, parts, placed, orientations, edited, has_stepped: false };
        index.tree = BoxTree::new(&Vec::from_iter((0..movers.len()).map(|mover| index.admit(movers, mover))));
        index
    }

    /// Takes a mover that is new or may have a new shape, and gives its box.
    fn admit(&mut self, movers: &Movers, mover: usize) -> (DVec3, DVec3) {
        let shape = movers.rigid[mover].as_ref().map(|rigid| &*rigid.shape);
        let is_tight = shape.is_some_and(|shape| movers.fixed[mover] || shape.radius > SLENDER * shape.thickness);
        if mover == self.placed.len() {
            self.placed.push(Placed { position: DVec3::ZERO, is_tight });
            self.orientations.push(DQuat::IDENTITY);
        }
        self.placed[mover].is_tight = is_tight;
        if let Some(shape) = shape.filter(|shape| shape.parts.len() > FEW_PARTS) {
            let boxes = shape.parts.iter().map(|part| part_extent(part, &Pose::IDENTITY));
            self.parts.insert(movers.id[mover], BoxTree::new(&Vec::from_iter(boxes)));
        } else {
            self.parts.remove(&movers.id[mover]);
        }
        self.place(movers, mover)
    }

    #[inline(always)]
    fn place(&mut self, movers: &Movers, mover: usize) -> (DVec3, DVec3) {
        let position = movers.position[mover];
        self.placed[mover].position = position;
        if self.placed[mover].is_tight
            && let Some(rigid) = &movers.rigid[mover]
        {
            self.orientations[mover] = rigid.spin.orientation;
            return extent(&rigid.shape, &Pose::new(position, rigid.spin.orientation));
        }
        padded((position - movers.radius[mover], position + movers.radius[mover]))
    }

    fn is_current(&self) -> bool {
        !self.has_stepped && self.edited.is_empty() && !self.tree.is_worn()
    }

    fn catch_up(&mut self, movers: &Movers) {
        let known = self.placed.len();
        while let Some(id) = self.edited.pop() {
            if let Some(mover) = movers.index_of(id).filter(|&mover| mover < known) {
                let corners = self.admit(movers, mover);
                self.tree.set(mover, corners);
            }
        }
        if std::mem::take(&mut self.has_stepped) {
            for mover in 0..known {
                let Placed { position, is_tight } = self.placed[mover];
                if position != movers.position[mover]
                    || (is_tight && self.orientations[mover] != movers.spin(mover).orientation)
                {
                    let corners = self.place(movers, mover);
                    self.tree.shift(mover, corners);
                }
            }
            self.tree.refit();
        }
        for mover in known..=movers.len() {
            if self.tree.is_worn() {
                self.tree.rebuild();
            }
            if mover < movers.len() {
                let corners = self.admit(movers, mover);
                self.tree.push(corners);
            }
        }
    }
}

/// A world's index, once it has been asked for.
#[derive(Default)]
pub(in crate::world) struct LazyIndex(RefCell<Option<Box<Index>>>);

impl LazyIndex {
    pub fn note_step(&mut self) {
        if let Some(index) = self.0.get_mut() {
            index.has_stepped = true;
        }
    }

    /// A thing has been added or changed. Once there are more such notes than movers, starting afresh is quicker.
    pub fn note_edit(&mut self, id: Id) {
        self.0.get_mut().take_if(|index| {
            index.edited.push(id);
            index.edited.len() > index.placed.len()
        });
    }

    /// The mover that had this index and this id has been removed.
    pub fn note_removal(&mut self, mover: usize, id: Id) {
        if let Some(index) = self.0.get_mut().as_mut().filter(|index| mover < index.placed.len()) {
            index.tree.remove(mover);
            index.placed.remove(mover);
            index.orientations.remove(mover);
            index.parts.remove(&id);
        }
    }

    /// The index as the movers are now. A query from within another's filter finds it in use, and already up to date.
    pub(super) fn get(&self, movers: &Movers) -> Option<Ref<'_, Index>> {
        if let Ok(mut slot) = self.0.try_borrow_mut() {
            let index = slot.get_or_insert_with(|| Box::new(Index::new(movers)));
            if !index.is_current() {
                index.catch_up(movers);
            }
        }
        Ref::filter_map(self.0.borrow(), Option::as_deref).ok()
    }
}

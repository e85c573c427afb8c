//! Each mover's features, and which movers are advanced together. It changes only when the model is edited.

use crate::laws::{self, Features, System};
use crate::model::live::{Owner, Reading, Slot, Subject};
use crate::model::{Attachments, Drag, Model, NONE};

/// A group coupled by springs or gravitation advances together to each event if it has at most this many movers.
/// In a larger one, one impact must not cost a pass over the whole group.
const SMALL_GROUP: u32 = 16;

/// A mover with no other features needs an island only when it is near something: these laws bound its acceleration,
/// and the kernels that advance it alone know them.
pub const SELF_CONTAINED: Features = Features::BODY.union(laws::GRAVITY).union(laws::OWN_FORCE).union(laws::DRAG);

/// So does a particle with no other features than these, if it is [in a field](Topology::in_field).
const IN_FIELD: Features = SELF_CONTAINED
    .difference(Features::BODY)
    .union(laws::LIVE_GRAVITY)
    .union(laws::LIVE_OWN_FORCE)
    .union(laws::LIVE_DRAG);

#[derive(Default)]
pub struct Topology {
    pub attachments: Attachments,
    /// One for each mover.
    pub features: Vec<Features>,
    /// The features that any mover has.
    pub all: Features,
    /// Pairs of movers that always share an island. A bonded mover with no partner is paired with itself.
    pub bonds: Vec<[u32; 2]>,
    /// The members of each large coupled group, in order.
    pub large_groups: Vec<Vec<u32>>,
    /// The movers that a live law acts on.
    pub live: Vec<u32>,
    /// The particles whose only formulas are fields that read no other mover, which a kernel predicts. Each comes after
    /// the serial of its force and whether it has drag, and they are in that order.
    pub in_field: Vec<((Option<u32>, bool), u32)>,
    /// The joints whose motors seek a position.
    pub servos: Vec<usize>,
    /// Given to every mover, on top of its own.
    pub imposed: Features,
}

/// Disjoint sets of movers.
#[derive(Default)]
pub struct Sets {
    parent: Vec<u32>,
}

impl Sets {
    /// Puts each of `count` movers in a set of its own.
    pub fn reset(&mut self, count: usize) {
        self.parent.clear();
        self.parent.extend(0..count as u32);
    }

    /// The lowest member of a mover's set.
    pub fn root(&mut self, mut mover: u32) -> u32 {
        while self.parent[mover as usize] != mover {
            let grandparent = self.parent[self.parent[mover as usize] as usize];
            self.parent[mover as usize] = grandparent;
            mover = grandparent;
        }
        mover
    }

    pub fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        self.parent[a.max(b) as usize] = a.min(b);
    }
}

/// The serial of a mover's live force and whether it has drag, if the kernel for fields can follow its formulas. That
/// controls its own error, so it takes no named method.
fn kind_in_field(model: &Model, mover: usize) -> Option<(Option<u32>, bool)> {
    let (Model { live, movers, .. }, owner) = (model, Owner::Thing(model.movers.id[mover]));
    let reads_mover = |reading: &Reading| match *reading {
        Reading::Mover(Subject::Thing(id), ..) => movers.index_of(id).is_some_and(|other| !movers.fixed[other]),
        _ => matches!(reading, Reading::Link(..)),
    };
    let formulas =
        [live.get(Slot::Force, owner), live.get(Slot::Gravity, Owner::World), live.get(Slot::Wind, Owner::World)];
    let suits = model.settings.error_control().is_some()
        && !live.has_any(&[Slot::LinearDrag, Slot::QuadraticDrag], owner)
        && !formulas.iter().flatten().any(|formula| formula.program.inputs.iter().any(reads_mover));
    suits.then(|| (formulas[0].map(|formula| formula.serial), movers.drag[mover] != Drag::default()))
}

impl Topology {
    pub fn system<'a>(&'a self, model: &'a Model) -> System<'a> {
        System::new(model, &self.attachments)
    }

    /// Whether a mover has any of these features.
    pub fn has(&self, mover: usize, features: Features) -> bool {
        self.features[mover].intersects(features)
    }

    pub fn rebuild(&mut self, model: &Model) {
        self.attachments.rebuild(model);
        self.find_features(model);
        self.servos.clear();
        let is_servo = |&index: &usize| model.joints[index].motor.is_some_and(|motor| motor.servo.is_some());
        self.servos.extend((0..model.joints.len()).filter(is_servo));
        self.bonds.clear();
        self.find_groups(model);
        for joint in &model.joints {
            let mut moving = joint.ends.iter().map(|end| end.mover).filter(|&mover| model.movers.moves(mover));
            if let Some(first) = moving.next() {
                self.bonds.push([first, moving.next().unwrap_or(first)]);
                self.bonds.extend(moving.map(|other| [first, other]));
            }
        }
        self.bonds.as_flattened().iter().for_each(|&mover| self.features[mover as usize] |= Features::BONDED);
        self.in_field.clear();
        for (mover, features) in (0..).zip(&mut self.features) {
            let is_placed = features.intersects(Features::FIXED | Features::LARGE_GROUP | Features::BONDED);
            if is_placed || SELF_CONTAINED.contains(*features) {
                continue;
            }
            if let Some(kind) = kind_in_field(model, mover as usize).filter(|_| IN_FIELD.contains(*features)) {
                self.in_field.push((kind, mover));
            } else {
                self.bonds.push([mover; 2]);
                *features |= Features::BONDED;
            }
        }
        self.in_field.sort_unstable();
    }

    fn find_features(&mut self, model: &Model) {
        let (system, movers) = (System::new(model, &self.attachments), &model.movers);
        self.features.clear();
        self.features.extend((0..movers.len()).map(|mover| {
            let mut features = self.imposed | laws::select(|law| law.acts_on(system, mover));
            features.set(Features::FIXED, movers.fixed[mover]);
            features.set(Features::BODY, movers.rigid[mover].is_some());
            features.set(Features::JOINTED, system.links.joints(mover).next().is_some());
            features.set(Features::DRIVEN, model.is_driven(mover));
            features.set(Features::LIVE_MASS, model.live.has_any(&[Slot::Mass], Owner::Thing(movers.id[mover])));
            features
        }));
        self.all = self.features.iter().copied().collect();
        self.live.clear();
        self.live.extend((0..).zip(&self.features).filter(|each| each.1.intersects(laws::LIVE)).map(|each| each.0));
        for joint in &model.joints {
            if model.live.moves(joint)
                || joint.ends.iter().any(|end| end.mover != NONE && model.is_driven(end.mover as usize))
            {
                let moving = joint.ends.iter().filter(|end| movers.moves(end.mover));
                moving.for_each(|end| self.features[end.mover as usize] |= Features::DRIVEN);
            }
        }
    }

    /// Bonds the members of each small group that the laws couple, and lists the large ones.
    fn find_groups(&mut self, model: &Model) {
        self.large_groups.clear();
        if (SELF_CONTAINED | Features::FIXED).contains(self.all) && model.live.is_empty() {
            return;
        }
        let (count, mut sets) = (model.movers.len(), Sets::default());
        sets.reset(count);
        laws::each(self.all, |_, law| {
            law.couple(model, &mut |pair| {
                if pair.iter().all(|&mover| model.movers.moves(mover)) {
                    sets.join(pair);
                }
            });
        });
        model.couple_by_formulas(SMALL_GROUP as usize, &mut |pair| sets.join(pair));
        let (mut size, mut group_of) = (vec![0; count], vec![NONE; count]);
        (0..count as u32).for_each(|mover| size[sets.root(mover) as usize] += 1);
        for mover in 0..count as u32 {
            let root = sets.root(mover);
            if size[root as usize] <= SMALL_GROUP {
                self.bonds.extend((root != mover).then_some([root, mover]));
                continue;
            }
            if root == mover {
                group_of[root as usize] = self.large_groups.len() as u32;
                self.large_groups.push(Vec::new());
            }
            self.large_groups[group_of[root as usize] as usize].push(mover);
            self.features[mover as usize] |= Features::LARGE_GROUP;
        }
    }

    /// Whether a joint between two movers keeps them from colliding.
    pub fn shields(&self, model: &Model, a: u32, b: u32) -> bool {
        let links = &self.attachments;
        let (fewer, other) = if links.count(a as usize) <= links.count(b as usize) { (a, b) } else { (b, a) };
        let mut joints = links.joints(fewer as usize).map(|index| &model.joints[index]);
        let is_between = |[first, last]: [u32; 2]| [first, last] == [fewer, other] || [last, first] == [fewer, other];
        joints.any(|joint| !joint.collide && is_between(joint.outer_ends().map(|end| end.mover)))
    }

    /// Lists the indices of the joints on these movers, in order.
    pub fn joints_of(&self, movers: &[u32], joints: &mut Vec<u32>) {
        joints.clear();
        joints
            .extend(movers.iter().flat_map(|&mover| self.attachments.joints(mover as usize)).map(|index| index as u32));
        joints.sort_unstable();
        joints.dedup();
    }
}

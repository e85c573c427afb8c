//! Particles and bodies, together called movers, stored one array to a field.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};
use wide::f64x8;

use super::{Id, Inertia, Kinematics, NONE};
use crate::geometry::{Shape, SphericalLayer};

/// The coefficients of F = −(linear + quadratic |v|) v.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// In kg/s.
    pub linear: f64,
    /// In kg/m.
    pub quadratic: f64,
}

/// The coefficients of τ = −(linear + quadratic |ω|) ω.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AngularDrag {
    /// In N m s.
    pub linear: f64,
    /// In N m s².
    pub quadratic: f64,
}

/// A body's rotational state. It holds L, not ω, since L is what a torque changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Spin {
    /// Takes the body's axes to the world's.
    pub orientation: DQuat,
    /// About the centre of mass, in world axes.
    pub angular_momentum: DVec3,
}

/// What a body has beyond a particle.
#[derive(Clone)]
pub struct Rigid {
    /// Its shape, about its centre of mass.
    pub shape: Arc<Shape>,
    /// Its inertia tensor. Like bodies share one, as they do a shape.
    pub inertia: Arc<Inertia>,
    /// Its present rotational state.
    pub spin: Spin,
    /// Its rotational state before the last step.
    pub previous: Spin,
    /// The steady torque that the scene states, in world axes.
    pub torque: DVec3,
    /// Its drag on rotation.
    pub angular_drag: AngularDrag,
}

/// One particle or body, for putting into [`Movers`].
#[derive(Clone)]
pub struct Mover {
    /// Its id.
    pub id: Id,
    /// Its centre of mass.
    pub position: DVec3,
    /// The velocity of its centre of mass.
    pub velocity: DVec3,
    /// In kilograms.
    pub mass: f64,
    /// No force moves a fixed mover, and it starts with no velocity.
    pub fixed: bool,
    /// A particle's radius. A body's is taken from its shape.
    pub radius: f64,
    /// The steady force that the scene states, at the centre of mass.
    pub force: DVec3,
    /// Its air resistance.
    pub drag: Drag,
    /// Index into [`super::Materials`].
    pub material: u32,
    /// Present for a body.
    pub rigid: Option<Rigid>,
}

/// All particles and bodies. Each array has one entry for each mover; [`Mover`] describes the fields.
#[derive(Clone, Default)]
#[allow(missing_docs)]
pub struct Movers {
    pub id: Vec<Id>,
    pub position: Vec<DVec3>,
    pub velocity: Vec<DVec3>,
    /// The position before the last step, to draw between steps and to take a step back.
    pub previous_position: Vec<DVec3>,
    /// The velocity before the last step.
    pub previous_velocity: Vec<DVec3>,
    pub mass: Vec<f64>,
    pub fixed: Vec<bool>,
    /// For a body, the radius of a ball about its centre of mass that holds it.
    pub radius: Vec<f64>,
    pub force: Vec<DVec3>,
    pub drag: Vec<Drag>,
    pub material: Vec<u32>,
    pub rigid: Vec<Option<Box<Rigid>>>,
    /// No mover before this index is a body. A scene's particles come first, so a pass over bodies starts here.
    leading_particles: usize,
}

/// Runs the same statement on every array of a [`Movers`].
macro_rules! each_column {
    ($movers:expr, $column:ident => $statement:expr) => {
        each_column!($movers, $column => $statement; id, position, velocity, previous_position, previous_velocity,
            mass, fixed, radius, force, drag, material, rigid)
    };
    ($movers:expr, $column:ident => $statement:expr; $($field:ident),*) => {{
        $({ let $column = &mut $movers.$field; $statement; })*
    }};
}

impl Movers {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.id.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.id.is_empty()
    }

    /// The index of the mover with this id.
    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.id.binary_search(&id).ok()
    }

    /// Makes room for exactly `count` more.
    pub fn reserve(&mut self, count: usize) {
        each_column!(self, column => column.reserve_exact(count));
    }

    /// Appends a mover, whose id must be above all the others', and returns its index.
    pub fn push(&mut self, mover: Mover) -> usize {
        self.leading_particles += usize::from(self.leading_particles == self.len());
        each_column!(self, column => column.push(Default::default()));
        self.replace(self.len() - 1, mover);
        self.len() - 1
    }

    /// Overwrites the mover at `index`.
    pub fn replace(&mut self, index: usize, mut mover: Mover) {
        if mover.fixed {
            mover.velocity = DVec3::ZERO;
        }
        if let Some(rigid) = &mut mover.rigid {
            if mover.fixed {
                rigid.spin.angular_momentum = DVec3::ZERO;
            }
            rigid.previous = rigid.spin;
            mover.radius = rigid.shape.radius;
            self.leading_particles = self.leading_particles.min(index);
        }
        self.id[index] = mover.id;
        self.position[index] = mover.position;
        self.velocity[index] = mover.velocity;
        self.previous_position[index] = mover.position;
        self.previous_velocity[index] = mover.velocity;
        self.mass[index] = mover.mass;
        self.fixed[index] = mover.fixed;
        self.radius[index] = mover.radius;
        self.force[index] = mover.force;
        self.drag[index] = mover.drag;
        self.material[index] = mover.material;
        self.rigid[index] = mover.rigid.map(Box::new);
    }

    /// Drops each mover whose entry in `new_index` is [`NONE`], keeping the order of the rest.
    pub(super) fn retain(&mut self, new_index: &[u32]) {
        each_column!(self, column => {
            let mut kept = new_index.iter();
            column.retain(|_| kept.next() != Some(&NONE));
        });
        self.leading_particles = self.rigid.iter().take_while(|rigid| rigid.is_none()).count();
    }

    /// Whether forces move the mover with this index. They do not move the world, [`NONE`].
    pub fn moves(&self, index: u32) -> bool {
        self.fixed.get(index as usize) == Some(&false)
    }

    /// 1 / m, or zero for a fixed mover.
    pub fn inverse_mass(&self, index: usize) -> f64 {
        if self.fixed[index] { 0.0 } else { 1.0 / self.mass[index] }
    }

    /// Where a mover's mass lies for gravitation. A particle with a radius is a uniform ball.
    pub fn layer(&self, index: usize) -> SphericalLayer {
        let ball = SphericalLayer { inner: 0.0, outer: self.radius[index] };
        self.rigid[index].as_ref().map_or(ball, |rigid| rigid.shape.layer)
    }

    /// The rotational state; a particle's is the identity, at rest.
    pub fn spin(&self, index: usize) -> Spin {
        self.rigid[index].as_ref().map_or_else(Spin::default, |rigid| rigid.spin)
    }

    /// The pose and velocities of a mover, or of the world for [`NONE`].
    pub fn kinematics(&self, index: u32) -> Kinematics {
        if index == NONE {
            return Kinematics::default();
        }
        let index = index as usize;
        let (orientation, angular_velocity) = self.rigid[index].as_ref().map_or_else(Default::default, |rigid| {
            let Spin { orientation, angular_momentum } = rigid.spin;
            (orientation, rigid.inertia.angular_velocity(orientation, angular_momentum))
        });
        Kinematics { position: self.position[index], orientation, velocity: self.velocity[index], angular_velocity }
    }

    /// |ω|², which is zero for a particle.
    #[inline(always)]
    pub fn squared_spin(&self, index: usize) -> f64 {
        let of = |rigid: &Rigid| rigid.inertia.squared_spin(rigid.spin.orientation, rigid.spin.angular_momentum);
        self.rigid[index].as_deref().map_or(0.0, of)
    }

    /// Δv = J / m and ΔL = r × J, for an impulse at `arm` from the centre of mass. A fixed mover ignores it.
    pub fn apply_impulse(&mut self, index: usize, impulse: DVec3, arm: DVec3) {
        if self.fixed[index] {
            return;
        }
        self.velocity[index] += impulse / self.mass[index];
        if let Some(rigid) = &mut self.rigid[index] {
            rigid.spin.angular_momentum += rigid.inertia.admit(rigid.spin.orientation, arm.cross(impulse));
        }
    }

    /// ½ m v² + ½ ω · L, in joules.
    pub fn kinetic_energy(&self, index: usize) -> f64 {
        let turning = self.kinematics(index as u32).angular_velocity.dot(self.spin(index).angular_momentum);
        0.5 * (self.mass[index] * self.velocity[index].length_squared() + turning)
    }

    /// Brings a mover to rest where it is, and returns the joules that it had.
    pub(crate) fn stop(&mut self, index: usize) -> f64 {
        let (energy, spin) = (self.kinetic_energy(index), self.spin(index));
        self.set_state(index, self.position[index], DVec3::ZERO, Spin { angular_momentum: DVec3::ZERO, ..spin });
        energy
    }

    /// Sets where a mover is and how it moves. A particle ignores `spin`.
    pub fn set_state(&mut self, index: usize, position: DVec3, velocity: DVec3, spin: Spin) {
        (self.position[index], self.velocity[index]) = (position, velocity);
        if let Some(rigid) = &mut self.rigid[index] {
            rigid.spin = spin;
        }
    }

    /// The first mover whose state is no longer finite, or is so large that its square is not.
    pub fn first_not_finite(&self) -> Option<usize> {
        let turning = |rigid: &Rigid| rigid.spin.angular_momentum.length_squared() + rigid.spin.orientation.w;
        let size = |index: usize| {
            self.position[index].length_squared()
                + self.velocity[index].length_squared()
                + self.rigid[index].as_deref().map_or(0.0, turning)
        };
        let sum_of_squares = |list: &[DVec3]| {
            let (rows, rest) = bytemuck::cast_slice::<_, f64>(list).as_chunks::<8>();
            let sums = rows.iter().map(|row| f64x8::from_array(*row)).fold(f64x8::ZERO, |sum, row| sum + row * row);
            sums.reduce_add() + rest.iter().map(|x| x * x).sum::<f64>()
        };
        let spins: f64 = self.rigid.iter().skip(self.leading_particles).flatten().map(|rigid| turning(rigid)).sum();
        if (sum_of_squares(&self.position) + sum_of_squares(&self.velocity) + spins).is_finite() {
            return None;
        }
        (0..self.len()).find(|&index| !size(index).is_finite())
    }

    /// Records the present state of every mover as its previous one.
    pub fn remember_all(&mut self) {
        self.previous_position.copy_from_slice(&self.position);
        self.previous_velocity.copy_from_slice(&self.velocity);
        self.rigid.iter_mut().skip(self.leading_particles).flatten().for_each(|rigid| rigid.previous = rigid.spin);
    }

    /// Records the present state of one mover as its previous one.
    pub fn remember(&mut self, index: usize) {
        self.previous_position[index] = self.position[index];
        self.previous_velocity[index] = self.velocity[index];
        if let Some(rigid) = &mut self.rigid[index] {
            rigid.previous = rigid.spin;
        }
    }

    /// Puts one mover back in its previous state.
    pub fn rewind(&mut self, index: usize) {
        self.position[index] = self.previous_position[index];
        self.velocity[index] = self.previous_velocity[index];
        if let Some(rigid) = &mut self.rigid[index] {
            rigid.spin = rigid.previous;
        }
    }
}

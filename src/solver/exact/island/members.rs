//! The movers of an island, called its nodes: first the members, then the world, then anything driven that they meet.

use glam::{DMat3, DVec3};

use crate::constraints::Wrench;
use crate::geometry::Pose;
use crate::integrate::Method;
use crate::laws::System;
use crate::model::live::Driven;
use crate::model::{Id, Kinematics, Model, NONE, Rates, State};
use crate::solver::exact::problem::Six;
use crate::solver::loads::Loads;

/// One node in one state, with what turns scaled velocities into real ones. Those are zero unless it is a member.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub at: Kinematics,
    pub pose: Pose,
    /// 1 / √m.
    linear_root: f64,
    /// S with S Sᵀ = I⁻¹, in world axes.
    angular_root: DMat3,
    pub largest_inverse_moment: f64,
    /// Its true mass and inertia, over the plain ones of the loads.
    pub shares: [f64; 2],
}

impl Frame {
    fn immovable(at: Kinematics, pose: Pose) -> Self {
        Self { at, pose, linear_root: 0.0, angular_root: DMat3::ZERO, largest_inverse_moment: 0.0, shares: [1.0; 2] }
    }

    /// The scaled velocity that a wrench gives: M^−½ times it.
    #[inline(always)]
    pub fn scale(&self, wrench: &Wrench) -> Six {
        let (linear, angular) = (wrench.linear * self.linear_root, self.angular_root.transpose() * wrench.angular);
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z].into()
    }

    /// The same, for a force through the centre of mass.
    pub fn scale_force(&self, force: DVec3) -> Six {
        let linear = force * self.linear_root;
        [linear.x, linear.y, linear.z, 0.0, 0.0, 0.0].into()
    }

    /// The scaled form of v and of a body's L, or of their rates a and I α.
    pub fn scale_rates(&self, linear: DVec3, angular: Option<DVec3>) -> Six {
        let linear = linear * (1.0 / self.linear_root);
        let angular = angular.map_or(DVec3::ZERO, |angular| self.angular_root.transpose() * angular * self.shares[1]);
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z].into()
    }

    pub fn inverse_mass(&self) -> f64 {
        self.linear_root * self.linear_root
    }

    pub fn is_member(&self) -> bool {
        self.linear_root > 0.0
    }

    /// The changes in v and ω that a scaled velocity stands for.
    #[inline(always)]
    pub fn unscale(&self, z: &Six) -> (DVec3, DVec3) {
        (DVec3::new(z[0], z[1], z[2]) * self.linear_root, self.angular_root * DVec3::new(z[3], z[4], z[5]))
    }

    /// The changes in v and L that it stands for, if this is the frame of that node of `loads`.
    #[inline(always)]
    pub fn kick(&self, loads: &Loads, node: usize, z: &Six) -> (DVec3, DVec3) {
        let (velocity, omega) = self.unscale(z);
        let inertia = loads.inertias.get(node);
        (velocity, inertia.map_or(DVec3::ZERO, |inertia| inertia.angular_momentum(self.at.orientation, omega)))
    }

    /// Adds to the members' `rates` the scaled accelerations `z`.
    pub fn accelerate(frames: &[Self], loads: &Loads, z: &[Six], rates: &mut Rates) {
        for (node, (sum, z)) in rates.acceleration.iter_mut().zip(z).enumerate() {
            let (acceleration, torque) = frames[node].kick(loads, node, z);
            *sum += acceleration;
            if let Some(sum) = rates.torque.get_mut(node) {
                *sum += torque;
            }
        }
    }

    /// Brings the frames of members whose masses are not live to another state.
    pub fn follow(frames: &mut [Self], loads: &Loads, state: &State) {
        for (node, frame) in frames[..loads.members.len()].iter_mut().enumerate() {
            (frame.at.position, frame.at.velocity) = (state.position[node], state.velocity[node]);
            frame.pose.position = frame.at.position;
            if let Some(inertia) = loads.inertias.get(node) {
                frame.at.orientation = state.spin[node].orientation;
                frame.at.angular_velocity = state.angular_velocity[node];
                frame.pose = frame.at.pose();
                frame.angular_root = frame.pose.rotation * inertia.inverse_root;
            }
        }
    }

    /// Fills in one frame for each node, with the members in `state` and the `driven` things as they are at `time`.
    pub fn fill(frames: &mut Vec<Self>, loads: &Loads, state: &State, (system, driven, time): (System, &[Id], f64)) {
        frames.clear();
        frames.extend(loads.mass.iter().enumerate().map(|(node, mass)| {
            let at = state.kinematics(node as u32);
            let mut frame = Self { linear_root: 1.0 / mass.sqrt(), ..Self::immovable(at, Pose::at(at.position)) };
            if let Some(inertia) = loads.inertias.get(node) {
                frame.pose = at.pose();
                frame.angular_root = frame.pose.rotation * inertia.inverse_root;
                frame.largest_inverse_moment = inertia.largest_inverse;
            }
            frame
        }));
        loads.weigh(system, time, state, |node, shares @ [of_mass, of_inertia]| {
            let frame = &mut frames[node];
            (frame.shares, frame.linear_root) = (shares, frame.linear_root / of_mass.sqrt());
            frame.angular_root *= 1.0 / of_inertia.sqrt();
            frame.largest_inverse_moment /= of_inertia;
        });
        frames.push(Self::immovable(Kinematics::default(), Pose::IDENTITY));
        frames.extend(
            driven.iter().map(|&id| system.model.given_at(id, time).at).map(|at| Self::immovable(at, at.pose())),
        );
    }
}

#[derive(Default)]
pub struct Members {
    /// Their masses and their smooth forces.
    pub loads: Loads,
    pub method: Method,
    /// The movers and planes of the nodes after the world's, and their present accelerations.
    pub driven: Vec<Id>,
    pub given: Vec<Kinematics>,
    /// The world's time at the start of the step, and the seconds since.
    pub began: f64,
    pub elapsed: f64,
    pub state: State,
    pub frames: Vec<Frame>,
    /// The smooth accelerations in `state`, and the largest of them.
    pub rates: Rates,
    pub largest_acceleration: f64,
}

impl Members {
    pub fn time(&self) -> f64 {
        self.began + self.elapsed
    }

    /// The node that stands for the world, and for anything that stands still. It is also the number of members.
    pub fn world(&self) -> usize {
        self.loads.members.len()
    }

    /// The node of one of the model's movers.
    pub fn node_of(&mut self, model: &Model, mover: u32) -> usize {
        match self.loads.node_of(model, mover) {
            NONE if mover != NONE => self.node_of_fixed(model, model.movers.id[mover as usize]),
            NONE => self.world(),
            node => node as usize,
        }
    }

    /// The node of the plane or fixed mover with this id. A driven one gets its own when it is first asked for.
    pub fn node_of_fixed(&mut self, model: &Model, id: Id) -> usize {
        if model.drive(id).is_none() {
            return self.world();
        }
        if !self.driven.contains(&id) {
            self.driven.push(id);
        }
        self.world() + 1 + self.driven.iter().take_while(|&&other| other != id).count()
    }

    /// With the masses that the frames have.
    pub fn kinetic_energy(&self) -> f64 {
        self.kinetic_energy_of(&self.state, |node| self.frames.get(node).map_or([1.0; 2], |frame| frame.shares))
    }

    /// In any state, with these shares of each node's plain mass and inertia.
    pub fn kinetic_energy_of(&self, state: &State, shares: impl Fn(usize) -> [f64; 2]) -> f64 {
        let State { velocity, spin, angular_velocity, .. } = state;
        let moving = self.loads.mass.iter().zip(velocity).map(|(mass, velocity)| mass * velocity.length_squared());
        let turning = spin.iter().zip(angular_velocity).map(|(spin, omega)| spin.angular_momentum.dot(*omega));
        let moving = moving.enumerate().map(|(node, twice)| twice * shares(node)[0]);
        0.5 * moving.chain(turning.enumerate().map(|(node, twice)| twice * shares(node)[1])).sum::<f64>()
    }

    /// The present accelerations of a driven node.
    pub fn given(&self, node: usize) -> Option<&Kinematics> {
        self.given.get(node.checked_sub(self.world() + 1)?)
    }

    /// The accelerations of something driven, dressed as velocities.
    pub fn dressed(Driven { acceleration, angular_acceleration, .. }: Driven) -> Kinematics {
        Kinematics { velocity: acceleration, angular_velocity: angular_acceleration, ..Kinematics::default() }
    }

    /// A node's accelerations, dressed as velocities so that a Jacobian can act on them. I α = τ − ω × L.
    pub fn accelerations(loads: &Loads, state: &State, rates: &Rates, node: usize) -> Kinematics {
        let angular_velocity = loads.inertias.get(node).map_or(DVec3::ZERO, |inertia| {
            let (spin, omega) = (state.spin[node], state.angular_velocity[node]);
            inertia.angular_velocity(spin.orientation, rates.torque[node] - omega.cross(spin.angular_momentum))
        });
        let velocity = rates.acceleration.get(node).copied().unwrap_or_default();
        Kinematics { velocity, angular_velocity, ..Kinematics::default() }
    }
}

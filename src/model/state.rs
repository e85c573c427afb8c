//! A working copy of the state of some movers, and its rates of change.

use glam::DVec3;

use super::{Inertia, Kinematics, Movers, Spin, rotation_by};

/// The state of a group of movers, each called a node.
///
/// Bodies come first, so node `i` turns when `i < spin.len()`. After the movers come fixed points that forces refer to.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// Each node's centre of mass.
    pub position: Vec<DVec3>,
    /// Each node's velocity.
    pub velocity: Vec<DVec3>,
    /// Each body's rotational state.
    pub spin: Vec<Spin>,
    /// Each body's ω, which follows from its spin.
    pub angular_velocity: Vec<DVec3>,
}

impl State {
    /// Takes the present state of `members`, which list bodies first, and appends `fixed` points.
    pub fn read(&mut self, movers: &Movers, members: &[u32], fixed: &[DVec3]) {
        self.position.clear();
        self.position.extend(members.iter().map(|&mover| movers.position[mover as usize]));
        self.position.extend(fixed);
        self.velocity.clear();
        self.velocity.extend(members.iter().map(|&mover| movers.velocity[mover as usize]));
        self.velocity.resize(self.position.len(), DVec3::ZERO);
        self.spin.clear();
        self.angular_velocity.clear();
        for rigid in members.iter().map_while(|&mover| movers.rigid[mover as usize].as_ref()) {
            self.spin.push(rigid.spin);
            self.angular_velocity
                .push(rigid.inertia.angular_velocity(rigid.spin.orientation, rigid.spin.angular_momentum));
        }
    }

    /// Becomes a copy of `other` without allocating anew.
    pub fn copy_from(&mut self, other: &Self) {
        self.position.clone_from(&other.position);
        self.velocity.clone_from(&other.velocity);
        self.spin.clone_from(&other.spin);
        self.angular_velocity.clone_from(&other.angular_velocity);
    }

    /// Sets a body's spin, and ω with it.
    pub fn set_spin(&mut self, node: usize, inertia: &Inertia, spin: Spin) {
        self.spin[node] = spin;
        self.angular_velocity[node] = inertia.angular_velocity(spin.orientation, spin.angular_momentum);
    }

    /// Adds to a node's velocity and, if it is a body with this `inertia`, to its angular momentum.
    pub fn kick(&mut self, node: usize, inertia: Option<&Inertia>, gain: DVec3, angular_gain: DVec3) {
        self.velocity[node] += gain;
        if let Some(inertia) = inertia {
            let spin = self.spin[node];
            self.set_spin(node, inertia, Spin { angular_momentum: spin.angular_momentum + angular_gain, ..spin });
        }
    }

    /// Shifts a node and, if it is a body with this `inertia`, turns it.
    pub fn displace(&mut self, node: usize, inertia: Option<&Inertia>, (shift, turn): (DVec3, DVec3)) {
        self.position[node] += shift;
        if let Some(inertia) = inertia {
            let spin = self.spin[node];
            self.set_spin(node, inertia, Spin { orientation: rotation_by(turn) * spin.orientation, ..spin });
        }
    }

    /// A node's pose and velocities. Any index past the nodes is the world.
    pub fn kinematics(&self, node: u32) -> Kinematics {
        let node = node as usize;
        let Some(&position) = self.position.get(node) else { return Kinematics::default() };
        let (orientation, angular_velocity) =
            self.spin.get(node).map_or_else(Default::default, |spin| (spin.orientation, self.angular_velocity[node]));
        Kinematics { position, orientation, velocity: self.velocity[node], angular_velocity }
    }
}

/// A group of movers whose [`State`] can be integrated.
pub trait Group {
    /// How many nodes move.
    fn size(&self) -> usize {
        self.masses().len()
    }
    /// The mass of each.
    fn masses(&self) -> &[f64];
    /// The part of the acceleration of each that never changes.
    fn steady_accelerations(&self) -> &[DVec3];
    /// Each body's inertia.
    fn inertias(&self) -> &[Inertia];
}

/// How fast the velocities and angular momenta of a [`State`] change.
#[derive(Clone, Debug, Default)]
pub struct Rates {
    /// dv/dt of each node that moves.
    pub acceleration: Vec<DVec3>,
    /// dL/dt of each body.
    pub torque: Vec<DVec3>,
    /// The power that drag and dampers take, in watts.
    pub dissipation: f64,
    /// How far off the accelerations may be where joints were solved for, in m/s².
    pub noise: f64,
}

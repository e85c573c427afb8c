//! The inertia tensor and its inverse.

use glam::{DMat3, DQuat, DVec3};

use crate::extremes::Extremes;
use crate::geometry::principal_axes;

/// A principal moment below this share of the largest is rounding: the masses lie on that axis.
const SINGULAR_SHARE: f64 = 1e-12;

/// An inertia tensor about the centre of mass, in the body's own axes.
///
/// A body cannot spin about an axis with no moment, so the inverse is zero along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inertia {
    /// I₀, in kg m².
    pub tensor: DMat3,
    /// I₀⁻¹.
    pub inverse: DMat3,
    /// S with S Sᵀ = I₀⁻¹: the principal axes, each divided by the root of its moment.
    pub inverse_root: DMat3,
    /// The largest eigenvalue of I₀⁻¹.
    pub largest_inverse: f64,
    /// Whether all three moments are equal, so that ω stays parallel to L.
    pub isotropic: bool,
    /// Whether some axis has no moment.
    pub singular: bool,
}

impl Inertia {
    /// For something that never turns.
    pub const LOCKED: Self = Self {
        tensor: DMat3::ZERO,
        inverse: DMat3::ZERO,
        inverse_root: DMat3::ZERO,
        largest_inverse: 0.0,
        isotropic: true,
        singular: false,
    };

    /// From a symmetric tensor with no negative moment.
    pub fn new(tensor: DMat3) -> Self {
        let (moments, axes) = principal_axes(tensor);
        let floor = SINGULAR_SHARE * moments.max_element();
        let inverses = moments.map(|moment| if moment > floor { 1.0 / moment } else { 0.0 });
        Self {
            tensor,
            inverse: axes * DMat3::from_diagonal(inverses) * axes.transpose(),
            inverse_root: axes * DMat3::from_diagonal(inverses.map(f64::sqrt)),
            largest_inverse: inverses.max_element(),
            isotropic: moments.min_element() == moments.max_element(),
            singular: inverses.min_element() == 0.0,
        }
    }

    /// ω = R I₀⁻¹ Rᵀ L, in world axes.
    pub fn angular_velocity(&self, orientation: DQuat, angular_momentum: DVec3) -> DVec3 {
        if self.isotropic {
            return angular_momentum * self.largest_inverse;
        }
        orientation * (self.inverse * (orientation.conjugate() * angular_momentum))
    }

    /// |ω|², which is quicker to find than ω.
    #[inline(always)]
    pub fn squared_spin(&self, orientation: DQuat, angular_momentum: DVec3) -> f64 {
        if self.isotropic {
            return (angular_momentum * self.largest_inverse).length_squared();
        }
        (self.inverse * (orientation.conjugate() * angular_momentum)).length_squared()
    }

    /// L = R I₀ Rᵀ ω, in world axes.
    pub fn angular_momentum(&self, orientation: DQuat, angular_velocity: DVec3) -> DVec3 {
        orientation * (self.tensor * (orientation.conjugate() * angular_velocity))
    }

    /// A bound on how fast ω changes its direction or doubles, in 1/s. It is zero for a sphere that has no torque.
    pub fn fastest_rate(&self, angular_momentum: DVec3, torque: DVec3) -> f64 {
        if self.isotropic && torque == DVec3::ZERO {
            return 0.0;
        }
        angular_momentum.length() * self.largest_inverse + (torque.length() * self.largest_inverse).sqrt()
    }

    /// R I₀ Rᵀ.
    pub fn in_world(&self, orientation: DQuat) -> DMat3 {
        let rotation = DMat3::from_quat(orientation);
        rotation * self.tensor * rotation.transpose()
    }

    /// The angular momentum that a body has after a turn of √`squared_turn` radians, made at the steady ω that it began with.
    ///
    /// Keeping L gives precession. But the body's axis then circles ω, and not L, so any wobble grows by about the square of
    /// the turn. A free body keeps both |L| and L · ω. So L is tilted along the part of ω that is across it, on which
    /// L · ω depends, by no more than that square times the wobble. Scaling mends the rest, so rounding starts no wobble.
    pub fn with_energy(
        &self,
        orientation: DQuat,
        angular_momentum: DVec3,
        twice_energy: f64,
        squared_turn: f64,
    ) -> DVec3 {
        // In the body's own axes.
        let own = orientation.conjugate() * self.admit(orientation, angular_momentum);
        let (omega, square) = (self.inverse * own, own.length_squared());
        let across = omega - own * if square > 0.0 { omega.dot(own) / square } else { 0.0 };
        // The tilt is this many times `across`, whose length is the slope of L · ω.
        let (slope, most) = (across.length_squared(), squared_turn * (square / omega.length_squared()).sqrt());
        let tilt =
            if slope > 0.0 { (0.5 * (twice_energy - own.dot(omega)) / slope).larger(-most).smaller(most) } else { 0.0 };
        let own = own + across * tilt;
        let left = own.dot(self.inverse * own);
        orientation * own * if left > 0.0 { (twice_energy / left).sqrt() } else { 0.0 }
    }

    /// The part of a torque or an angular momentum that the body can take: none about an axis with no moment.
    pub fn admit(&self, orientation: DQuat, vector: DVec3) -> DVec3 {
        if !self.singular {
            return vector;
        }
        self.angular_momentum(orientation, self.angular_velocity(orientation, vector))
    }
}

//! The flight of a locked mover that is near nothing: a parabola in its free directions, at a steady spin.

use glam::DVec3;

use crate::constraints::across;
use crate::laws::{self, Features, gravity};
use crate::model::{Model, Spin, rotation_by};
use crate::solver::outcome::{EndState, Outcome, Tally};

/// Its only joint must be its lock.
pub const HANDLES: Features = laws::GRAVITY.union(Features::BODY).union(Features::JOINTED).union(Features::BONDED);

/// Advances it by `dt` seconds, unless it could wobble or the scene asks for a method's own errors.
///
/// A body's moment of inertia about an axis does not change as it turns about that axis. So with no other, it keeps its ω.
pub fn advance(model: &Model, mover: u32, dt: f64, outcome: &mut Outcome) -> Option<Tally> {
    let (lock, at) = (model.lock(mover as usize)?, model.movers.kinematics(mover));
    let rigid = model.movers.rigid[mover as usize].as_deref();
    let is_steady = lock.rotation.len() > 1 || at.angular_velocity == DVec3::ZERO;
    model.settings.error_control().filter(|_| is_steady)?;
    let (gain, turn) = (across(&lock.translation, gravity::acceleration(model)) * dt, at.angular_velocity * dt);
    let (fall, orientation) = (gain * (0.5 * dt), (rotation_by(turn) * at.orientation).normalize());
    let (angular_momentum, swing) = rigid.map_or_else(Default::default, |rigid| {
        (rigid.inertia.angular_momentum(orientation, at.angular_velocity), turn.length() * rigid.shape.spin_radius)
    });
    outcome.end_states.push(EndState {
        mover,
        position: at.position + (at.velocity * dt + fall),
        velocity: at.velocity + gain,
        spin: Spin { orientation, angular_momentum },
        stray: fall.length() + swing,
    });
    Some(Tally::default())
}

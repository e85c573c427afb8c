//! Drag on rotation: τ = −(b + c |ω|) ω. It is a couple, so it leaves the centre of mass alone, and wind plays no part.

use glam::DVec3;

use super::drag::{decay_rate, resistance};
use super::law::STABLE_DECAY;
use super::{Energy, Force, ForceKind, Instant, Law, Nature, System};
use crate::extremes::Extremes;
use crate::model::live::{Circumstances, Owner, Slot};
use crate::model::{AngularDrag, Id, Model, Rigid};

const SLOTS: [Slot; 2] = [Slot::LinearAngularDrag, Slot::QuadraticAngularDrag];

pub struct SpinDrag<const LIVE: bool>;

/// A body's b and c.
fn coefficients(now: &Circumstances, mover: usize) -> [f64; 2] {
    let movers = &now.model.movers;
    let plain = movers.rigid[mover].as_ref().map(|rigid| rigid.angular_drag).unwrap_or_default();
    [(SLOTS[0], plain.linear), (SLOTS[1], plain.quadratic)].map(|(slot, plain)| {
        now.live(slot, Owner::Thing(movers.id[mover]), mover as u32).map_or(plain, |outputs| outputs[0])
    })
}

/// d|τ|/d|ω| = b + 2 c |ω|, in N m s. Divided by a moment of inertia, it is how fast a change of spin decays.
///
/// Under the body's own steady torque T, the spin may rise to where c |ω|² = T.
pub fn damping(now: &Circumstances, mover: usize) -> f64 {
    let [linear, quadratic] = coefficients(now, mover);
    let steady = now.model.movers.rigid[mover].as_ref().map_or(0.0, |rigid| rigid.torque.length());
    let terminal = if quadratic > 0.0 { (steady / quadratic).sqrt() } else { 0.0 };
    decay_rate(linear, quadratic, (now.state)(mover as u32).angular_velocity.length().larger(terminal))
}

/// That decay about the body's easiest axis, in 1/s, in the model's present state.
pub fn fastest_decay(model: &Model, mover: usize) -> f64 {
    let easiest = model.movers.rigid[mover].as_ref().map_or(0.0, |rigid| rigid.inertia.largest_inverse);
    model.live.harmlessly(|| model.now(|now| damping(now, mover))) * easiest
}

impl<const LIVE: bool> Law for SpinDrag<LIVE> {
    fn nature(&self) -> Nature {
        Nature { kind: ForceKind::AngularDrag, energy: Energy::Dissipated, is_steady: false, allows_sleep: true }
            .live_if(LIVE)
    }

    fn acts_on(&self, System { model: Model { movers, live, .. }, .. }: System, mover: usize) -> bool {
        let Some(Rigid { angular_drag, .. }) = movers.rigid[mover].as_deref() else { return false };
        if live.has_any(&SLOTS, Owner::Thing(movers.id[mover])) {
            LIVE
        } else {
            !LIVE && *angular_drag != AngularDrag::default()
        }
    }

    fn forces(&self, now: &Instant, mover: usize, report: &mut dyn FnMut(Force)) {
        let [linear, quadratic] = coefficients(&now.circumstances(), mover);
        let omega = (now.state)(mover as u32).angular_velocity;
        report(Force {
            torque: omega * -resistance(linear, quadratic, omega.length()).0,
            ..Force::central(DVec3::ZERO)
        });
    }

    /// The plain law answers for the live one too.
    fn stiffest(&self, model: &Model, _: f64) -> Option<(Id, f64)> {
        let movers = &model.movers;
        let bodies = (0..movers.len()).filter(|&mover| !LIVE && movers.rigid[mover].is_some() && !movers.fixed[mover]);
        let rates = bodies.map(|mover| (movers.id[mover], fastest_decay(model, mover) / STABLE_DECAY));
        rates.filter(|each| each.1 > 0.0).reduce(|worst, next| if next.1 > worst.1 { next } else { worst })
    }
}

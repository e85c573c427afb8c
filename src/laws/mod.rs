//! The laws of force, one to a file. Every tier, kernel and reading takes its physics from here.
//!
//! A smooth force implements [`Law`], and has one line in the list below. Friction and restitution act only at
//! contacts, so they are functions that each way of solving contacts calls.
//!
//! Each law is written once and listed twice. Its live form takes the forces whose numbers follow formulas, or whose
//! source is driven, and its plain form takes the rest. So a kernel keeps the plain springs of a cloth in a gusty wind.

pub mod angular_drag;
pub mod applied;
pub mod damper;
pub mod drag;
mod features;
pub mod friction;
pub mod gravitation;
pub mod gravity;
mod held;
mod law;
pub mod own_force;
pub mod restitution;
pub mod spring;
pub mod torsion;

pub use features::Features;
use glam::DVec3;
pub use held::Held;
pub use law::{Energy, Force, ForceKind, Instant, Law, Nature, System};

/// Declares the two features that mark the movers that each law acts on, steadily and live.
macro_rules! laws {
    ($($feature:ident, $live:ident: $file:ident::$law:ident,)*) => {
        enum Place { $($law),* }

        $(pub const $feature: Features = Features::of_law(2 * Place::$law as u32);)*
        $(pub const $live: Features = Features::of_law(2 * Place::$law as u32 + 1);)*

        /// The features of the live laws, and of all.
        pub const LIVE: Features = Features::empty()$(.union($live))*;
        pub const ALL: Features = LIVE$(.union($feature))*;

        /// Visits each law that is among `features`, with its own feature.
        #[inline(always)]
        pub fn each(features: Features, mut visit: impl FnMut(Features, &dyn Law)) {
            $(if features.contains($feature) {
                visit($feature, &$file::$law::<false>);
            })*
            if features.intersects(LIVE) {
                $(if features.contains($live) {
                    visit($live, &$file::$law::<true>);
                })*
            }
        }
    };
}

laws! {
    GRAVITY, LIVE_GRAVITY: gravity::Gravity,
    GRAVITATION, LIVE_GRAVITATION: gravitation::UniversalGravitation,
    DRAG, LIVE_DRAG: drag::AirDrag,
    ANGULAR_DRAG, LIVE_ANGULAR_DRAG: angular_drag::SpinDrag,
    OWN_FORCE, LIVE_OWN_FORCE: own_force::OwnForce,
    SPRING, LIVE_SPRING: spring::Hooke,
    DAMPER, LIVE_DAMPER: damper::Damper,
    APPLIED, LIVE_APPLIED: applied::Applied,
    TORSION, LIVE_TORSION: torsion::Torsion,
    TORSION_DAMPER, LIVE_TORSION_DAMPER: torsion::TorsionDamper,
}

/// The acceleration that the laws among `features` give a mover. It is only an estimate's input, so a formula that fails
/// here does not fail the step.
pub fn trial_acceleration(features: Features, now: &Instant, mover: usize) -> DVec3 {
    let (model, mut sum) = (now.system.model, DVec3::ZERO);
    model.live.harmlessly(|| each(features, |_, law| law.forces(now, mover, &mut |own| sum += own.force)));
    sum / model.movers.mass[mover]
}

/// The features of the laws that pass a test.
#[inline(always)]
pub fn select(test: impl Fn(&dyn Law) -> bool) -> Features {
    let mut selected = Features::empty();
    each(ALL, |feature, law| selected.set(feature, test(law)));
    selected
}

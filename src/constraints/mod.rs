//! Joints, one kind to a file. Each states itself as rows, which both tiers solve.

mod equations;
mod fitting;
mod joint;
mod lock;
mod motor;
mod row;
mod stretch;
mod turns;

pub use equations::separation;
pub use fitting::{Coordinate, Fitting, Gearing, Lock, Socket, Stop, TorsionSpring, Wire};
pub use joint::{Joint, JointType, Placement, Tracked, frame_about};
pub use lock::{across, spanning};
pub use motor::{Motor, Servo};
pub use row::{Jacobian, Row, RowKind, Rows, Wrench};
pub use string::Leg;

/// Declares each kind's module, whose name is also its word in a scene.
macro_rules! joints {
    ($(#[doc = $doc:literal] $kind:ident: $file:ident,)*) => {
        $(mod $file;)*

        /// Which relative motion a joint allows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum JointKind { $(#[doc = $doc] $kind),* }

        impl JointKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];
            pub(crate) const WORDS: &[&str] = &[$(stringify!($file)),*];

            pub(crate) fn rules(self) -> &'static JointType {
                [$(&$file::TYPE),*][self as usize]
            }
        }
    };
}

joints! {
    #[doc = "Keeps the anchors `length` apart."] Rod: rod,
    #[doc = "Keeps the anchors at most `length` apart."] Rope: rope,
    #[doc = "Keeps the anchors together."] Ball: ball,
    #[doc = "Allows turning about one axis."] Hinge: hinge,
    #[doc = "Allows sliding along one axis."] Slider: slider,
    #[doc = "Allows nothing."] Weld: weld,
    #[doc = "Allows sliding in one plane, and turning about its normal."] Planar: planar,
    #[doc = "Runs through eyes and over wheels, and may go slack."] String: string,
    #[doc = "Keeps the rates of two hinges or sliders in a ratio."] Gear: gear,
    #[doc = "Keeps a bead on a curve."] Wire: wire,
}

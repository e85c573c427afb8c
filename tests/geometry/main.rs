//! Shapes and contacts against formulas, and against `parry3d-f64` as an independent oracle.

mod cases;
mod curves;
mod distances;
mod features;
mod hollows;
mod hulls;
mod mass;
mod meshes;
mod oracle;
mod queries;
mod resting;

//! The most that a world may hold. Each limit is far above real use, and is there to keep a stranger's scene from
//! exhausting memory or overflowing the arithmetic.

/// The newest scene format that this release reads, and the one that it writes.
pub const VERSION: u32 = 2;
/// Particles in one world.
pub const PARTICLES: usize = 1_000_000;
/// Bodies in one world.
pub const BODIES: usize = 100_000;
/// Planes in one world. Every mover is tested against each.
pub const PLANES: usize = 1_000;
/// Surfaces in one world. Every mover is tested against each one's box.
pub const SURFACES: usize = 500;
/// Springs in one world: a cloth has four to a particle.
pub const SPRINGS: usize = 4_000_000;
/// Joints in one world, and applied forces too.
pub const JOINTS: usize = 1_000_000;
/// Stops on one string. Each of its rows has a part for every stop.
pub const STOPS: usize = 64;
/// Names in one thing's `groups`, `ignores` or `collidesWith`. A world may use any number of different ones.
pub const GROUPS: usize = 32;
/// Bytes of scene text.
pub const TEXT_BYTES: usize = 128 << 20;
/// Compounds inside compounds.
pub const COMPOUND_DEPTH: usize = 16;
/// Points and parts in one body's shape.
pub const SHAPE_PIECES: usize = 20_000;
/// Triangles in one mesh or heightfield: those of a grid of 1,025 by 1,025 heights.
pub const TRIANGLES: usize = 1 << 21;
/// Points in one mesh.
pub const MESH_POINTS: usize = 1 << 22;
/// Points that a curve goes through.
pub const CURVE_POINTS: usize = crate::geometry::Curve::MAX_POINTS;
/// Places where the path of a curve switches from one case of an `if`, `abs` or the like to another.
pub const PATH_SWITCHES: usize = 1_000;
/// Integrator steps in one step.
pub const SUBSTEPS: u32 = 10_000;
/// The finest `tolerance`. Below it, rounding is as large as the error that is being measured.
pub const FINEST_TOLERANCE: f64 = 1e-12;
/// The coarsest `tolerance`. Above it, a move is too long for its estimate of error to be trusted.
pub const COARSEST_TOLERANCE: f64 = 1e-2;
/// Bytes in a name, as UTF-8.
pub const NAME_BYTES: usize = 1_000;
/// Characters in a formula or a label.
pub const FORMULA_CHARACTERS: usize = crate::formula::LONGEST;
/// Operations and brackets inside each other in a formula. Each term of a sum counts as one.
pub const FORMULA_DEPTH: usize = crate::formula::DEEPEST;
/// Formulas in one thing, or in all the settings.
pub const FORMULAS: usize = 2_000;
/// Parameters in one world.
pub const PARAMETERS: usize = 1_000;
/// Moments in one world, measures too, and actions in one moment.
pub const MOMENTS: usize = 200;
/// Operations in one live formula, or in all of a world's moments and measures together.
pub const OPERATIONS: usize = 20_000;
/// Unknowns in one `solve`.
pub const UNKNOWNS: usize = 4;
/// The work of one `run`, in substeps of one particle: some seconds.
pub const RUN_WORK: f64 = 1e9;
/// The work of all the runs of one `solve`.
pub const SOLVE_WORK: f64 = 1.5e9;
/// The highest id.
pub const ID: u32 = i32::MAX as u32;
/// Lists and objects inside each other. A compound takes three levels.
pub const NESTING: usize = 64;
/// Values in one object's definition, or in all the settings with `view`.
pub const VALUES: usize = 1_000_000;
/// The largest magnitude of any number. A galaxy is 1e42 kg, and a product of six such numbers is still finite.
pub const LARGEST: f64 = 1e50;
/// The smallest mass, density or timestep. An electron is 9e-31 kg.
pub const SMALLEST: f64 = 1e-50;
/// The largest length in a shape, in metres. Inertia grows as its fifth power.
pub const LARGEST_SIZE: f64 = 1e20;
/// The smallest size of a solid, in metres.
pub const SMALLEST_SIZE: f64 = 1e-20;

//! The explicit Runge–Kutta pair of Tsitouras (2011): fifth order, with a fourth-order result to compare.
//!
//! It costs what Dormand and Prince's does, and takes a sixth as much energy from an oscillation.

use super::explicit::Pair;

/// The evaluations in one move.
pub const STAGES: usize = 7;

/// The weights of the fifth-order result. The last stage is taken at that result, for the estimate alone.
pub const RESULT: [f64; STAGES] =
    [0.09646076681806523, 0.01, 0.4798896504144996, 1.379008574103742, -3.290069515436081, 2.324710524099774, 0.0];

/// Those weights less the fourth-order ones.
pub const ERROR: [f64; STAGES] = [
    -0.001780011052225777,
    -0.0008164344596567469,
    0.007880878010261995,
    -0.1447110071732629,
    0.5823571654525552,
    -0.45808210592918697,
    0.015151515151515152,
];

/// For each stage after the first: how far into the move it lies, and the weights of the earlier slopes in its state.
pub const TABLEAU: [(f64, &[f64]); STAGES - 1] = [
    (0.161, &[0.161]),
    (0.327, &[-0.008480655492356989, 0.335480655492357]),
    (0.9, &[2.8971530571054935, -6.359448489975075, 4.3622954328695815]),
    (0.9800255409045097, &[5.325864828439257, -11.748883564062828, 7.4955393428898365, -0.09249506636175525]),
    (1.0, &[5.86145544294642, -12.92096931784711, 8.159367898576159, -0.071584973281401, -0.028269050394068383]),
    (1.0, &RESULT),
];

pub(super) const PAIR: Pair = Pair { tableau: &TABLEAU, result: &RESULT, error: &ERROR };

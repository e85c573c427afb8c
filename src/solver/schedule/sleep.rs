//! Lets groups that have come to rest stop costing time, and wakes them.

use bytemuck::{Pod, Zeroable, cast};
use glam::DVec3;

use crate::collision::Collision;
use crate::extremes::Extremes;
use crate::laws::{self, Features};
use crate::model::{Model, NONE};
use crate::solver::report::Tier;
use crate::topology::{Sets, Topology};

/// Steps between looks at what is at rest. A look is a pass over every mover.
pub const LOOK_EVERY: u32 = 8;

/// A group sleeps once every member has been at rest at this many looks in a row: half a second.
const LOOKS_AT_REST: u8 = 4;

/// The bits that count those looks.
const LOOK_BITS: u32 = 3;

/// In the exact tier, rest means moving less than this share of one's size in a step, which is rounding.
const EXACT_REST: f64 = 1e-12;

/// In the crowd tier, whose contacts never stop trembling, it means this share: a tenth of a pixel in ten seconds, for
/// something 20 pixels across.
const CROWD_REST: f64 = 2e-5;

/// Or it means a speed below this share of √(g · size), the speed of falling one's own size. The two agree for things of
/// about a metre, and this lets smaller ones sleep as those do.
const FALLING_REST: f64 = 4e-4;

/// Without friction, those shares are this much smaller: just above the rounding of the weights in single precision.
const SLIPPERY_REST: f64 = 3e-3;

/// Set if a mover's last step had something that can keep a slow motion going: no friction, or no weight.
const SLIPPERY: u8 = 0x80;

/// Set if a mover's crowd may change its speed all at once in the next step.
const JOSTLED: u8 = 0x80;

/// An island that overran stays in the crowd tier for this many steps before it is tried again.
const COOLING_STEPS: u8 = 20;

/// One that is not worth trying, being violent or in a throng, stays for this many.
const WAITING_STEPS: u8 = 5;

/// A mover counts as rough for this many steps after the crowd tier last had it. In about four seconds, a heap has
/// scattered and its pieces have stopped bouncing.
const ROUGH_STEPS: u8 = 235;

/// The `tier` of a fixed mover.
const FIXED: u8 = u8::MAX;

/// What the solver remembers of one mover.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Status {
    /// The next in the ring of movers that sleep and wake together, or [`NONE`] while awake.
    pub next_sleeper: u32,
    /// Two counts: its looks at rest in the low [`LOOK_BITS`], and above them the steps for which it counts as crushed.
    /// The top bit is [`JOSTLED`].
    counts: u8,
    /// Steps for which it still counts as rough. Above [`ROUGH_STEPS`], it is cooling too.
    crowd_steps: u8,
    tier: u8,
    /// The pace of its island in the crowd tier, and the bit [`SLIPPERY`].
    crowd: u8,
}

impl Status {
    pub const NEW: Self = Self { next_sleeper: NONE, counts: 0, crowd_steps: 0, tier: 0, crowd: 0 };

    pub fn is_asleep(&self) -> bool {
        self.next_sleeper != NONE
    }

    fn looks_at_rest(&self) -> u8 {
        self.counts % (1 << LOOK_BITS)
    }

    fn set_looks_at_rest(&mut self, looks: u8) {
        self.counts = self.counts - self.looks_at_rest() + looks;
    }

    /// The steps for which the crowd tier still takes it to be under a crushing load.
    pub fn crushed_steps(&self) -> u8 {
        (self.counts & !JOSTLED) >> LOOK_BITS
    }

    pub fn set_crushed_steps(&mut self, steps: u8) {
        debug_assert!(steps <= !JOSTLED >> LOOK_BITS);
        self.counts = self.counts & JOSTLED | steps << LOOK_BITS | self.looks_at_rest();
    }

    pub fn is_jostled(&self) -> bool {
        self.counts & JOSTLED != 0 && self.is_in(Tier::Crowd)
    }

    pub fn set_jostled(&mut self, jostled: bool) {
        self.counts = self.counts & !JOSTLED | if jostled { JOSTLED } else { 0 };
    }

    pub fn set_tier(&mut self, tier: Tier) {
        self.tier = tier as u8;
        if tier == Tier::Crowd {
            self.crowd_steps = self.crowd_steps.max(ROUGH_STEPS);
        }
    }

    /// Whether its motion has lately been only as true as the crowd tier makes it.
    pub fn is_rough(&self) -> bool {
        self.crowd_steps > 0
    }

    /// Whether its island has to stay in the crowd tier.
    pub fn is_cooling(&self) -> bool {
        self.crowd_steps > ROUGH_STEPS
    }

    pub fn start_cooling(&mut self) {
        self.crowd_steps = ROUGH_STEPS + COOLING_STEPS;
    }

    pub fn wait_in_crowd(&mut self) {
        self.crowd_steps = self.crowd_steps.max(ROUGH_STEPS + WAITING_STEPS);
    }

    pub fn count_step(&mut self) {
        self.crowd_steps = self.crowd_steps.saturating_sub(1);
    }

    pub fn pace(&self) -> u8 {
        self.crowd & !SLIPPERY
    }

    pub fn set_pace(&mut self, pace: u8) {
        debug_assert!(pace < SLIPPERY);
        self.crowd = self.crowd & SLIPPERY | pace;
    }

    pub fn set_slippery(&mut self, slippery: bool) {
        self.crowd = self.pace() | if slippery { SLIPPERY } else { 0 };
    }

    pub fn set_fixed(&mut self, fixed: bool) {
        if fixed != self.is_fixed() {
            *self = Self { tier: if fixed { FIXED } else { 0 }, ..Self::NEW };
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.tier == FIXED
    }

    pub fn is_in(&self, tier: Tier) -> bool {
        self.tier == tier as u8
    }

    /// Whether it is awake in the free tier with nothing to count down, as most are in a large world.
    pub fn is_plain(&self) -> bool {
        const MASK: Status = Status { next_sleeper: NONE, counts: 0, crowd_steps: u8::MAX, tier: u8::MAX, crowd: 0 };
        cast::<_, u64>(*self) & cast::<_, u64>(MASK) == cast::<_, u64>(Self::NEW)
    }

    pub fn wake_alone(&mut self) {
        self.next_sleeper = NONE;
        self.set_looks_at_rest(0);
    }
}

/// Wakes a mover and all that fell asleep with it.
pub fn wake(status: &mut [Status], mover: u32) {
    let mut next = mover;
    while let Some(member) = status.get_mut(next as usize) {
        next = member.next_sleeper;
        member.wake_alone();
    }
}

/// For `Collision::find_near`: wakes a mover if asked to, and says whether it is awake.
pub fn waker(status: &mut [Status]) -> impl FnMut(u32, bool) -> bool {
    |mover, rouse| {
        if rouse {
            wake(status, mover);
        }
        !status[mover as usize].is_asleep()
    }
}

/// Stops a crowd that only trembles and is about to be tried in the exact tier again, which would otherwise have to time
/// every slip and tap of that. Returns the joules that it had.
pub fn stop_trembling(model: &mut Model, status: &[Status], members: &[u32], dt: f64) -> f64 {
    let members = members.iter().map(|&mover| mover as usize);
    let is_due = members.clone().map(|mover| status[mover].crowd_steps).max() == Some(ROUGH_STEPS + 1);
    if !(is_due && members.clone().all(|mover| is_at_rest(model, &status[mover], mover, dt))) {
        return 0.0;
    }
    members.map(|mover| model.movers.stop(mover)).sum()
}

/// Both the velocity and the last move must be small, so that a turning point is not taken for rest. After a short
/// step, both and the acceleration are judged by what they would come to in a whole one.
fn is_at_rest(model: &Model, status: &Status, mover: usize, dt: f64) -> bool {
    let movers = &model.movers;
    let (position, radius) = (movers.position[mover], movers.radius[mover]);
    let (gravity, steps) = (model.settings.gravity.length(), (model.settings.timestep / dt).larger(1.0));
    let dt = dt * steps;
    let size = if radius > 0.0 { radius } else { gravity * dt * dt * 100.0 };
    let limit = if status.is_in(Tier::Free) {
        0.0
    } else if status.is_in(Tier::Crowd) && gravity > 0.0 {
        let limit = (CROWD_REST * size).larger(FALLING_REST * (gravity * size).sqrt() * dt);
        if status.crowd & SLIPPERY == 0 { limit } else { SLIPPERY_REST * limit }
    } else {
        EXACT_REST * size + 4.0 * f64::EPSILON * position.abs().max_element()
    };
    let small = |motion: DVec3| motion.length_squared() <= limit * limit;
    small(movers.velocity[mover] * dt)
        && small(movers.previous_velocity[mover] * dt)
        && small((movers.velocity[mover] - movers.previous_velocity[mover]) * (0.5 * dt * steps))
        && small((position - movers.previous_position[mover]) * steps)
        && movers.rigid[mover].as_ref().is_none_or(|rigid| {
            let turned = 2.0 * steps * (rigid.spin.orientation * rigid.previous.orientation.conjugate()).xyz();
            let turning = movers.kinematics(mover as u32).angular_velocity * dt;
            let size = size.larger(f64::MIN_POSITIVE.sqrt());
            small(turning * size) && (small(turned * size) || rigid.spin == rigid.previous)
        })
}

/// Scratch space for finding the groups that can sleep.
#[derive(Default)]
pub struct Sleep {
    sets: Sets,
    restless: Vec<bool>,
}

impl Sleep {
    /// Counts one look at every mover that is awake, and says whether any has been at rest long enough.
    pub fn look(&self, model: &Model, topology: &Topology, status: &mut [Status], dt: f64) -> bool {
        let (mut any, restless) = (false, Features::DRIVEN | laws::select(|law| !law.nature().allows_sleep));
        for (mover, status) in status.iter_mut().enumerate() {
            if !status.is_asleep() && !model.movers.fixed[mover] {
                let at_rest = !topology.has(mover, restless) && is_at_rest(model, status, mover, dt);
                status.set_looks_at_rest(if at_rest { (status.looks_at_rest() + 1).min(LOOKS_AT_REST) } else { 0 });
                any |= status.looks_at_rest() == LOOKS_AT_REST;
            }
        }
        any
    }

    /// Puts to sleep each group whose members are all ready. Those that may touch or are coupled make a group.
    pub fn settle(&mut self, model: &mut Model, status: &mut [Status], topology: &Topology, collision: &Collision) {
        self.sets.reset(status.len());
        collision.near.iter().for_each(|near| self.sets.join(collision.movers(near)));
        topology.bonds.iter().for_each(|&bond| self.sets.join(bond));
        for group in &topology.large_groups {
            group.iter().for_each(|&mover| self.sets.join([group[0], mover]));
        }
        self.restless.clear();
        self.restless.resize(status.len(), false);
        for (mover, status) in (0..).zip(status.iter()) {
            self.restless[self.sets.root(mover) as usize] |=
                status.is_asleep() || status.looks_at_rest() < LOOKS_AT_REST;
        }
        for joint in model.joints.iter().filter(|joint| super::servos::is_straining(model, joint)) {
            for end in joint.ends.iter().filter(|end| end.mover != NONE) {
                self.restless[self.sets.root(end.mover) as usize] = true;
            }
        }
        for mover in 0..status.len() {
            let root = self.sets.root(mover as u32) as usize;
            if self.restless[root] {
                continue;
            }
            status[mover].next_sleeper = if mover == root { root as u32 } else { status[root].next_sleeper };
            status[root].next_sleeper = mover as u32;
            model.movers.stop(mover);
            model.movers.remember(mover);
        }
    }
}

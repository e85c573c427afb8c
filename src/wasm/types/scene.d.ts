// Written by src/scene/schema from the Rust types. Do not edit.

export type Integrator = "auto" | "euler" | "semi-implicit" | "verlet" | "midpoint" | "rk4";

export type Sweep = "extrude" | "revolve";

export type DampingMode = "axial" | "full";

export type Acts = "both" | "push" | "pull";

export type Frame = "world" | "body";

export type Axis = "x" | "y" | "z";

export type ShapeDef =
  | SphereShapeDef
  | BoxShapeDef
  | CapsuleShapeDef
  | CylinderShapeDef
  | HullShapeDef
  | CompoundShapeDef
  | PointsShapeDef
  | ConeShapeDef
  | RodShapeDef
  | HoopShapeDef
  | RingShapeDef
  | ShellShapeDef
  | MeshShapeDef
  | HeightfieldShapeDef;

export type JointDef =
  | RodJointDef
  | RopeJointDef
  | BallJointDef
  | HingeJointDef
  | SliderJointDef
  | WeldJointDef
  | PlanarJointDef
  | StringJointDef
  | GearJointDef
  | WireJointDef;

/** Everything in a scene but its lists of things. */
export interface SettingsDef {
  /** The uniform field, in m/s². Default `[0,0,-9.8]`. */
  gravity?: Quantities | Formula | undefined;
  /** The velocity of the air, for drag, in m/s. Default `[0,0,0]`. */
  wind?: Quantities | Formula | undefined;
  /** Attraction between masses. Off unless stated. */
  gravitation?: GravitationDef | null | undefined;
  /** A normal. Each particle and body keeps to its own plane across it, and turns only about it. Off unless stated. */
  planar?: Quantities | Formula | null | undefined;
  /** How smooth motion is advanced. `auto` chooses its own moves, and a named method takes `substeps` equal ones. Default `"auto"`. */
  integrator?: Integrator | undefined;
  /** The error that `auto` allows in a move, as a share of the change that the move makes. Default `1e-7`. */
  tolerance?: number | Formula | undefined;
  /** The seconds that one step advances. Default `0.016666666666666666`. */
  timestep?: number | Formula | undefined;
  /** A named method's moves in one step. Under `auto`, the fewest that things in contact take. Default `4`. */
  substeps?: number | undefined;
  /** Simulated seconds for each real second in `advance`. It changes no result. Default `1`. */
  timeScale?: number | Formula | undefined;
  /** Whether resting things may stop costing time. Default `true`. */
  sleep?: boolean | undefined;
  /** For a value that neither side of a contact states. */
  material?: MaterialDef | undefined;
  /** Values for particular pairs, ahead of every other rule. Default `[]`. */
  materialPairs?: readonly MaterialPairDef[] | undefined;
  /** Named numbers for formulas to use. They may use each other, in any order. */
  parameters?: Record<string, number | Formula | Quantities> | undefined;
  /** What happens on the way. Default `[]`. */
  moments?: readonly MomentDef[] | undefined;
  /** What is measured. Default `[]`. */
  measures?: readonly MeasureDef[] | undefined;
  /** The seconds after which the run ends, if no action has stopped it. */
  duration?: number | Formula | null | undefined;
  /** What `solve` is to find. A world only keeps it. */
  solve?: SolveDef | null | undefined;
  /** Where a saved run carries on from. */
  progress?: ProgressDef | null | undefined;
  /** The page's own data, which a world keeps and does not read. */
  view?: unknown | undefined;
}

/** An endless plane, which no force moves. */
export interface PlaneDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** Any point on it. Default `[0,0,0]`. */
  point?: Quantities | Formula | undefined;
  /** Toward the free side. It is normalised. Default `[0,0,1]`. */
  normal?: Quantities | Formula | undefined;
  /** Where its `motion` starts from, in m/s. Default `[0,0,0]`. */
  velocity?: Quantities | Formula | undefined;
  /** Where its `motion` starts from, about its `point`, in rad/s. Default `[0,0,0]`. */
  angularVelocity?: Quantities | Formula | undefined;
  /** Its side of a contact. */
  material?: MaterialDef | undefined;
  /** The collision groups that it is in, by name. Default `[]`. */
  groups?: readonly string[] | undefined;
  /** It passes through anything in one of these groups. Default `[]`. */
  ignores?: readonly string[] | undefined;
  /** If stated, it passes through anything that is in none of these groups. */
  collidesWith?: readonly string[] | null | undefined;
  /** Whether the beginning and the end of each of its contacts are events. Default `false`. */
  reportsContacts?: boolean | undefined;
  /** Drives it, whatever pushes back. */
  motion?: MotionDef | null | undefined;
}

/** A mass that never rotates. */
export interface ParticleDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** In metres. Default `[0,0,0]`. */
  position?: Quantities | Formula | undefined;
  /** In m/s. Default `[0,0,0]`. */
  velocity?: Quantities | Formula | undefined;
  /** In kilograms. Default `1`. */
  mass?: number | Formula | undefined;
  /** In metres. Two particles collide only if both have a radius. Default `0`. */
  radius?: number | Formula | undefined;
  /** A fixed particle never moves, and takes no velocity. A `motion` drives one. Default `false`. */
  fixed?: boolean | undefined;
  /** The axes that it does not travel along. */
  lock?: LockDef | undefined;
  /** A force, in newtons. Default `[0,0,0]`. */
  force?: Quantities | Formula | undefined;
  /** Its air resistance. */
  drag?: DragDef | undefined;
  /** Its side of a contact. */
  material?: MaterialDef | undefined;
  /** The collision groups that it is in, by name. Default `[]`. */
  groups?: readonly string[] | undefined;
  /** It passes through anything in one of these groups. Default `[]`. */
  ignores?: readonly string[] | undefined;
  /** If stated, it passes through anything that is in none of these groups. */
  collidesWith?: readonly string[] | null | undefined;
  /** Whether the beginning and the end of each of its contacts are events. Default `false`. */
  reportsContacts?: boolean | undefined;
  /** Drives it, whatever pushes back. */
  motion?: MotionDef | null | undefined;
}

/** A rigid body. */
export interface BodyDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** Its shape, about its own origin. */
  shape: ShapeDef;
  /** In kilograms. With neither a mass nor a density it is 1. */
  mass?: number | Formula | null | undefined;
  /** In kg/m³, in place of a mass. */
  density?: number | Formula | null | undefined;
  /** In place of the computed tensor: about the centre of mass, in the shape's axes, in kg m². */
  inertia?: readonly (Quantities | Formula)[] | null | undefined;
  /** In place of a tensor: the moment about any axis through the centre of mass, in kg m². */
  momentOfInertia?: number | Formula | null | undefined;
  /** In place of the computed centre of mass: from the shape's origin, in its axes, in metres. */
  localCenterOfMass?: Quantities | Formula | null | undefined;
  /** Where the shape's origin is, in metres. Default `[0,0,0]`. */
  position?: Quantities | Formula | undefined;
  /** Takes the shape's axes to the world's. It is normalised. Default `[0,0,0,1]`. */
  orientation?: Quantities | undefined;
  /** Of the centre of mass, in m/s. Default `[0,0,0]`. */
  velocity?: Quantities | Formula | undefined;
  /** In world axes, in rad/s. Default `[0,0,0]`. */
  angularVelocity?: Quantities | Formula | undefined;
  /** A fixed body never moves, and takes no velocity. A `motion` drives one. Default `false`. */
  fixed?: boolean | undefined;
  /** The axes that it does not travel along or turn about. */
  lock?: LockDef | undefined;
  /** A force at the centre of mass, in world axes, in newtons. Default `[0,0,0]`. */
  force?: Quantities | Formula | undefined;
  /** A torque, in world axes, in newton metres. Default `[0,0,0]`. */
  torque?: Quantities | Formula | undefined;
  /** Its air resistance, at the centre of mass. */
  drag?: DragDef | undefined;
  /** Its drag on rotation. */
  angularDrag?: AngularDragDef | undefined;
  /** Everything passes through a sensor, which reports what enters and leaves it. Default `false`. */
  sensor?: boolean | undefined;
  /** Its side of a contact. */
  material?: MaterialDef | undefined;
  /** The collision groups that it is in, by name. Default `[]`. */
  groups?: readonly string[] | undefined;
  /** It passes through anything in one of these groups. Default `[]`. */
  ignores?: readonly string[] | undefined;
  /** If stated, it passes through anything that is in none of these groups. */
  collidesWith?: readonly string[] | null | undefined;
  /** Whether the beginning and the end of each of its contacts are events. Default `false`. */
  reportsContacts?: boolean | undefined;
  /** Drives it, whatever pushes back. */
  motion?: MotionDef | null | undefined;
}

/** A fixed, smooth surface, such as a ramp, a loop or a bowl. It holds things from its free side only. */
export interface SurfaceDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** In its own x–z plane. The free side is to the left of its direction, seen with x to the right and z up. */
  curve: CurveDef;
  /** Whether the curve is moved along y or turned about z. */
  sweep: Sweep;
  /** Of an extruded one, about its own y = 0, in metres. With none it is endless. */
  width?: number | Formula | null | undefined;
  /** Where its own origin is, in metres. Default `[0,0,0]`. */
  position?: Quantities | Formula | undefined;
  /** Takes its own axes to the world's. It is normalised. Default `[0,0,0,1]`. */
  orientation?: Quantities | undefined;
  /** Its side of a contact. */
  material?: MaterialDef | undefined;
  /** The collision groups that it is in, by name. Default `[]`. */
  groups?: readonly string[] | undefined;
  /** It passes through anything in one of these groups. Default `[]`. */
  ignores?: readonly string[] | undefined;
  /** If stated, it passes through anything that is in none of these groups. */
  collidesWith?: readonly string[] | null | undefined;
  /** Whether the beginning and the end of each of its contacts are events. Default `false`. */
  reportsContacts?: boolean | undefined;
}

/** A spring with a damper. */
export interface SpringDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. */
  a: Ref;
  /** Another. With none, the spring ends on the world. */
  b?: Ref | null | undefined;
  /** In the frame of `a`, if that is a body. Default `[0,0,0]`. */
  anchorA?: Quantities | Formula | undefined;
  /** In the frame of `b`, or a point of the world if there is no `b`. Default `[0,0,0]`. */
  anchorB?: Quantities | Formula | undefined;
  /** In N/m. */
  stiffness: number | Formula;
  /** In N s/m. Default `0`. */
  damping?: number | Formula | undefined;
  /** In metres. The default is its length at creation. */
  restLength?: number | Formula | null | undefined;
  /** Whether the damper resists only stretching, or the whole relative velocity. Default `"axial"`. */
  dampingMode?: DampingMode | undefined;
  /** Whether it only pushes, while it is shorter than its rest length, or only pulls. The default is both. */
  acts?: Acts | null | undefined;
}

/** One of any number of pushes on a particle or a body. */
export interface ForceDef {
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. */
  on: Ref;
  /** In newtons. Default `[0,0,0]`. */
  force?: Quantities | Formula | undefined;
  /** Where it acts, in the body's frame. The default is the centre of mass. */
  point?: Quantities | Formula | null | undefined;
  /** In newton metres. Default `[0,0,0]`. */
  torque?: Quantities | Formula | undefined;
  /** Whether the force and torque keep their direction, or turn with the body. Default `"world"`. */
  frame?: Frame | undefined;
}

/** A constraint between things, or between one and the world. */
export interface RodJointDef {
  type: "rod";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** A rod's or rope's end in the frame of `a`, if that is a body. The default is its origin. */
  anchorA?: Quantities | Formula | null | undefined;
  /** Its end in the frame of `b`, or a point of the world if there is no `b`. The default is the origin. */
  anchorB?: Quantities | Formula | null | undefined;
  /** A rod's, rope's or string's length, in metres, without what is wound on drums. The default is its length at creation. */
  length?: number | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface RopeJointDef {
  type: "rope";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** A rod's or rope's end in the frame of `a`, if that is a body. The default is its origin. */
  anchorA?: Quantities | Formula | null | undefined;
  /** Its end in the frame of `b`, or a point of the world if there is no `b`. The default is the origin. */
  anchorB?: Quantities | Formula | null | undefined;
  /** A rod's, rope's or string's length, in metres, without what is wound on drums. The default is its length at creation. */
  length?: number | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface BallJointDef {
  type: "ball";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** Where the joint is, in the world. The default is the `position` of `a`, or for a weld its centre of mass. */
  pivot?: Quantities | Formula | null | undefined;
  /** A hinge's or slider's direction in the world, by default z; a planar joint's normal, by default y; or the middle of a ball joint's cone, by default the way from its pivot to the centre of mass of `a`. */
  axis?: Quantities | Formula | null | undefined;
  /** Where a ball joint's axis on `a` points in the stated pose, in the world. The default is along `axis`. */
  axisA?: Quantities | Formula | null | undefined;
  /** How far `a` has turned about that in the stated pose, in radians. The default is 0. */
  twist?: number | Formula | null | undefined;
  /** The largest angle between a ball joint's `axisA` and its `axis`, in radians. */
  swingLimit?: number | Formula | null | undefined;
  /** A ball joint's lowest and highest `twist`, in radians. */
  twistLimits?: Quantities | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface HingeJointDef {
  type: "hinge";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** Where the joint is, in the world. The default is the `position` of `a`, or for a weld its centre of mass. */
  pivot?: Quantities | Formula | null | undefined;
  /** A hinge's or slider's direction in the world, by default z; a planar joint's normal, by default y; or the middle of a ball joint's cone, by default the way from its pivot to the centre of mass of `a`. */
  axis?: Quantities | Formula | null | undefined;
  /** The lowest and highest angle or offset. */
  limits?: Quantities | null | undefined;
  /** What drives a hinge or a slider. */
  motor?: MotorDef | null | undefined;
  /** How far `a` has turned about a hinge's axis in the stated pose, in radians. The default is 0. */
  angle?: number | Formula | null | undefined;
  /** What turns a hinge back to an angle. */
  spring?: TorsionSpringDef | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface SliderJointDef {
  type: "slider";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** Where the joint is, in the world. The default is the `position` of `a`, or for a weld its centre of mass. */
  pivot?: Quantities | Formula | null | undefined;
  /** A hinge's or slider's direction in the world, by default z; a planar joint's normal, by default y; or the middle of a ball joint's cone, by default the way from its pivot to the centre of mass of `a`. */
  axis?: Quantities | Formula | null | undefined;
  /** The lowest and highest angle or offset. */
  limits?: Quantities | null | undefined;
  /** What drives a hinge or a slider. */
  motor?: MotorDef | null | undefined;
  /** How far `a` has slid along a slider's axis in the stated pose, in metres. The default is 0. */
  offset?: number | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface WeldJointDef {
  type: "weld";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** Where the joint is, in the world. The default is the `position` of `a`, or for a weld its centre of mass. */
  pivot?: Quantities | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface PlanarJointDef {
  type: "planar";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** A hinge's or slider's direction in the world, by default z; a planar joint's normal, by default y; or the middle of a ball joint's cone, by default the way from its pivot to the centre of mass of `a`. */
  axis?: Quantities | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface StringJointDef {
  type: "string";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** A rod's, rope's or string's length, in metres, without what is wound on drums. The default is its length at creation. */
  length?: number | Formula | null | undefined;
  /** A string's stops, in order from one end to the other. */
  through: readonly StopDef[];
  /** How much of a string has come off its drums since it had its `length`, in metres. A saved run states it. */
  unwound?: number | Formula | null | undefined;
}

/** A constraint between things, or between one and the world. */
export interface GearJointDef {
  type: "gear";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b: Ref;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** The rate of a gear's `a`, over that of its `b`. */
  ratio: number | Formula;
}

/** A constraint between things, or between one and the world. */
export interface WireJointDef {
  type: "wire";
  /** Unique in its world. One is given if none is stated. */
  id?: number | null | undefined;
  /** Unique in its world. */
  name?: string | null | undefined;
  /** A particle or a body. For a gear, a hinge or a slider. */
  a: Ref;
  /** Another. With none, the joint holds on to the world. */
  b?: Ref | null | undefined;
  /** Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`. Default `false`. */
  collide?: boolean | undefined;
  /** A wire's shape: in the frame of `b`, or in the world if there is no `b`. */
  curve: CurveDef;
  /** About how far along its wire the bead is, in metres, for a curve that crosses itself. By default it is at the nearest point. */
  along?: number | Formula | null | undefined;
  /** A wire's side of its contact with the bead. */
  material?: MaterialDef | undefined;
}

/** A solid ball. */
export interface SphereShapeDef {
  type: "sphere";
  /** In metres. */
  radius: number | Formula;
}

/** A solid box. */
export interface BoxShapeDef {
  type: "box";
  /** The full lengths of its edges, in metres. */
  size: Quantities | Formula;
}

/** A solid cylinder with round caps, along its own z axis. */
export interface CapsuleShapeDef {
  type: "capsule";
  /** In metres. */
  radius: number | Formula;
  /** Between the centres of the caps, in metres. */
  length: number | Formula;
}

/** A solid cylinder, along its own z axis. */
export interface CylinderShapeDef {
  type: "cylinder";
  /** In metres. */
  radius: number | Formula;
  /** In metres. */
  length: number | Formula;
}

/** The smallest convex solid that holds some points. */
export interface HullShapeDef {
  type: "hull";
  /** At least four, not all in one plane. */
  points: readonly (Quantities | Formula)[] | FlatNumbers;
}

/** Solids fixed together, of one density unless each has a mass. */
export interface CompoundShapeDef {
  type: "compound";
  /** At least one. */
  parts: readonly PartDef[];
}

/** Point masses on a weightless frame. The body's mass is their sum. */
export interface PointsShapeDef {
  type: "points";
  /** At least one. */
  points: readonly PointMassDef[];
}

/** A solid cone. The middle of its base is its origin, and its tip is on its own z axis. */
export interface ConeShapeDef {
  type: "cone";
  /** Of its base, in metres. */
  radius: number | Formula;
  /** In metres. */
  height: number | Formula;
}

/** A thin rod along its own z axis, with I = m L² / 12 about its middle. */
export interface RodShapeDef {
  type: "rod";
  /** In metres. */
  length: number | Formula;
}

/** A thin hoop or tube about its own z axis, with I = m R². */
export interface HoopShapeDef {
  type: "hoop";
  /** In metres. */
  radius: number | Formula;
  /** Along its axis, in metres. With none, it collides as a band a tenth of its radius wide. Default `0`. */
  length?: number | Formula | undefined;
}

/** A cylinder with a hole along its own z axis. */
export interface RingShapeDef {
  type: "ring";
  /** Of its outside, in metres. */
  radius: number | Formula;
  /** Of its hole, in metres. */
  innerRadius: number | Formula;
  /** Along its axis, in metres. With none, it collides as if that were a tenth of its radius. Default `0`. */
  length?: number | Formula | undefined;
}

/** A hollow ball. A thin one has I = ⅔ m R². */
export interface ShellShapeDef {
  type: "shell";
  /** Of its outside, in metres. */
  radius: number | Formula;
  /** Of its hollow, in metres. With none, it is thin. */
  innerRadius?: number | Formula | null | undefined;
}

/** Triangles with no thickness, which things meet from either side. Only a fixed or driven body can have them. */
export interface MeshShapeDef {
  type: "mesh";
  /** The corners, in metres: a list of vectors, or x, y and z of each in one flat list. */
  points: ArrayLike<number> | readonly ArrayLike<number>[];
  /** Three indices into the points for each: a list of triples, or one flat list. With none, every three points make one. */
  triangles?: ArrayLike<number> | readonly ArrayLike<number>[] | null | undefined;
}

/** Ground whose height along its own z axis is given on a grid about its origin. Only a fixed or driven body can have it. */
export interface HeightfieldShapeDef {
  type: "heightfield";
  /** In metres: rows from −y to +y, each from −x to +x. They are a list of rows, or one flat list. */
  heights: ArrayLike<number> | readonly ArrayLike<number>[];
  /** Its full lengths along x and y, in metres. */
  size: Quantities;
  /** How many heights are in a row of a flat list. With none, the grid has as many rows as columns. */
  columns?: number | null | undefined;
}

/** Every mass attracts every other: F = G m M r / (r² + softening²)^1.5. */
export interface GravitationDef {
  /** G, in N m² / kg². Default `6.6743e-11`. */
  G?: number | Formula | undefined;
  /** Softens close passes, in metres. Default `0`. */
  softening?: number | Formula | undefined;
  /** The Barnes–Hut opening angle, in radians. Zero sums every pair; 0.5 is usual for thousands of masses. Default `0`. */
  theta?: number | Formula | undefined;
}

/** What one side of a contact states. If both sides state a value, their geometric mean acts. */
export interface MaterialDef {
  /** How much of an impact's impulse is given back, from 0 to 1. */
  restitution?: number | Formula | null | undefined;
  /** μs. If only one friction coefficient is stated, it stands for both. */
  staticFriction?: number | Formula | null | undefined;
  /** μk, at most μs. */
  kineticFriction?: number | Formula | null | undefined;
  /** The share of a particle's sliding velocity that each impact removes. */
  tangentLoss?: number | Formula | null | undefined;
  /** Whether things that strike each other are welded where they meet. If both sides state it, both must be sticky. */
  sticky?: boolean | null | undefined;
  /** μr. A body that rolls on a radius R under a load N is resisted by a couple of up to μr N R. */
  rollingResistance?: number | Formula | null | undefined;
}

/** The values that act between two particular things, ahead of their own materials. */
export interface MaterialPairDef {
  /** A plane, particle or body. */
  a: Ref;
  /** Another. */
  b: Ref;
  /** As in a material. */
  restitution?: number | Formula | null | undefined;
  /** As in a material. */
  staticFriction?: number | Formula | null | undefined;
  /** As in a material. */
  kineticFriction?: number | Formula | null | undefined;
  /** As in a material. */
  tangentLoss?: number | Formula | null | undefined;
  /** As in a material. */
  sticky?: boolean | null | undefined;
  /** As in a material. */
  rollingResistance?: number | Formula | null | undefined;
  /** With `false`, the two pass through each other. */
  collide?: boolean | null | undefined;
}

/** An instant of a run, and what happens then. */
export interface MomentDef {
  /** For `at` and `before` to call it by. */
  name?: string | null | undefined;
  /** It comes when this condition turns true, or is true at the start. */
  when: string;
  /** Whether it comes each time, or only the first. Default `false`. */
  repeat?: boolean | undefined;
  /** What it does, in order. Default `[]`. */
  do?: readonly ActionDef[] | undefined;
}

/** A reading that has a name. */
export interface MeasureDef {
  /** For formulas to call it by. */
  name: string;
  /** What it reads. */
  value: number | Formula | Quantities;
  /** The unit to show it in, such as `km/h`. It must suit the value. */
  unit?: string | null | undefined;
  /** What a person would call it. */
  label?: string | null | undefined;
}

/** The parameters to find, and what must then be true. */
export interface SolveDef {
  /** Each unknown parameter, with the values `[from, to]` to look between. */
  vary: Record<string, Quantities>;
  /** One equation for each unknown, or one inequality for one unknown. Each is read at the end of a run. */
  until: readonly string[];
}

/** How far a run has got. A world writes this when it is saved, so that the run can carry on. */
export interface ProgressDef {
  /** The time, in seconds. Default `0`. */
  time?: number | Formula | undefined;
  /** Whether an action has stopped the run. Default `false`. */
  stopped?: boolean | undefined;
  /** How often each moment has come, under its name or else its place in the list. */
  came?: Record<string, number> | undefined;
  /** The moments whose conditions are true now. Default `[]`. */
  holding?: readonly string[] | undefined;
  /** The formulas that `follow` was given. Default `[]`. */
  followed?: readonly string[] | undefined;
  /** What each `at`, `before`, `greatest`, `least`, `integral`, `work` and `period` has noted, under its text. */
  tallies?: Record<string, readonly (number | Formula | null)[]> | undefined;
  /** The kind of each thing that an action has removed, under its name or its id. */
  removed?: Record<string, string> | undefined;
}

/** Drives a thing, whatever pushes back. It has at most one of the first three, and one of the next two, as formulas of `t`. With none, it keeps its velocity or its angular velocity. A body turns about its origin. */
export interface MotionDef {
  /** In metres. */
  position?: Quantities | Formula | null | undefined;
  /** In m/s. */
  velocity?: Quantities | Formula | null | undefined;
  /** In m/s². */
  acceleration?: Quantities | Formula | null | undefined;
  /** In world axes, in rad/s. */
  angularVelocity?: Quantities | Formula | null | undefined;
  /** In world axes, in rad/s². */
  angularAcceleration?: Quantities | Formula | null | undefined;
  /** Where a particle or a body is heading, in place of a formula. */
  target?: TargetDef | null | undefined;
}

/** Motions that a thing never has, whatever pushes it. */
export interface LockDef {
  /** The world's axes that its centre of mass does not travel along. Default `[]`. */
  translation?: readonly Axis[] | undefined;
  /** The world's axes that a body does not turn about. Default `[]`. */
  rotation?: readonly Axis[] | undefined;
}

/** Air resistance: F = −(linear + quadratic |v|) v. */
export interface DragDef {
  /** In kg/s. Default `0`. */
  linear?: number | Formula | undefined;
  /** In kg/m. Default `0`. */
  quadratic?: number | Formula | undefined;
}

/** Drag on rotation: τ = −(linear + quadratic |ω|) ω. */
export interface AngularDragDef {
  /** In N m s. Default `0`. */
  linear?: number | Formula | undefined;
  /** In N m s². Default `0`. */
  quadratic?: number | Formula | undefined;
}

/** A curve in space: either a `path` with its `from` and `to`, or `points`. */
export interface CurveDef {
  /** A vector formula of `s`, in metres, such as `"2 * [sin(s), 0, 1 - cos(s)]"`. */
  path?: number | Formula | Quantities | null | undefined;
  /** The value of `s` where the path starts. */
  from?: number | Formula | null | undefined;
  /** The value of `s` where it ends. */
  to?: number | Formula | null | undefined;
  /** Places for a smooth line to go through, in metres. It is closed if the last is the first. */
  points?: readonly (Quantities | Formula)[] | FlatNumbers | null | undefined;
}

/** Drives a hinge or a slider: at a speed, or to a target. */
export interface MotorDef {
  /** The rate that it aims for, in rad/s or m/s. Default `0`. */
  speed?: number | Formula | undefined;
  /** In place of a speed: the angle or the offset that it goes to and holds, in radians or metres. */
  target?: number | Formula | null | undefined;
  /** The fastest that it goes to its target, in rad/s or m/s. Unlimited unless stated. */
  maxSpeed?: number | Formula | null | undefined;
  /** The most torque or force that it can give, in N m or N. Unlimited unless stated. */
  maxEffort?: number | Formula | null | undefined;
}

/** A torsion spring with a damper, on a hinge. */
export interface TorsionSpringDef {
  /** In N m/rad. Default `0`. */
  stiffness?: number | Formula | undefined;
  /** In N m s/rad. Default `0`. */
  damping?: number | Formula | undefined;
  /** The hinge's angle at which it has no torque, in radians. Default `0`. */
  restAngle?: number | Formula | undefined;
}

/** A place that a string ends at or runs through: a point, or with a radius a wheel. */
export interface StopDef {
  /** A particle or a body. With none, it is on the world. */
  on?: Ref | null | undefined;
  /** The point, or the wheel's centre: in a body's frame, or in the world if there is no `on`. Default `[0,0,0]`. */
  anchor?: Quantities | Formula | undefined;
  /** A wheel's, in metres. The string does not slip on a body's wheel, and runs freely over any other. */
  radius?: number | Formula | null | undefined;
  /** The direction in the world that the string goes anticlockwise about, on its way round a wheel. */
  axis?: Quantities | Formula | null | undefined;
  /** The slack between a body's wheel and the next such wheel or the end, in metres. The default is none. */
  slack?: number | Formula | null | undefined;
  /** How far an end can be drawn toward the wheel that the string passes over next, in metres. By default it stops half a radius short. */
  travel?: number | Formula | null | undefined;
}

/** One shape within a compound. */
export interface PartDef {
  /** Any shape. Point masses need the other parts to have masses too. */
  shape: ShapeDef;
  /** In kilograms. If one part has a mass, all must, and the body's is their sum. */
  mass?: number | Formula | null | undefined;
  /** Where its origin is in the compound. Default `[0,0,0]`. */
  position?: Quantities | Formula | undefined;
  /** How it is turned in the compound. Default `[0,0,0,1]`. */
  orientation?: Quantities | undefined;
}

/** A mass with no moment of inertia of its own. */
export interface PointMassDef {
  /** From the shape's origin. Default `[0,0,0]`. */
  position?: Quantities | Formula | undefined;
  /** In kilograms. Default `1`. */
  mass?: number | Formula | undefined;
  /** For collisions only, in metres. Default `0`. */
  radius?: number | Formula | undefined;
}

/** One thing that a moment does. It has exactly one of `set`, `remove`, `add`, `impulse` and `stop`. */
export interface ActionDef {
  /** The thing whose `fields` are to change. */
  set?: Ref | null | undefined;
  /** Its new fields, as in a scene. */
  fields?: Changes | null | undefined;
  /** The thing to remove, with whatever is attached to it. */
  remove?: Ref | null | undefined;
  /** The things to add, in lists as in a scene. */
  add?: Things | null | undefined;
  /** A vector, in N s. */
  impulse?: number | Formula | Quantities | null | undefined;
  /** The particle or body that gets the impulse. */
  on?: Ref | null | undefined;
  /** Another, which gets the opposite. */
  from?: Ref | null | undefined;
  /** Where the impulse acts, in the world. The default is each centre of mass. */
  point?: number | Formula | Quantities | null | undefined;
  /** Ends the run. Default `false`. */
  stop?: boolean | undefined;
}

/** A pose that a driven thing goes to at a steady velocity, and stops at. */
export interface TargetDef {
  /** In metres. */
  position?: Quantities | Formula | null | undefined;
  /** A body's, which it turns to by the shortest way. It is normalised. */
  orientation?: Quantities | null | undefined;
  /** The seconds until it arrives. By default, those of the next `step` or `advance`. */
  duration?: number | Formula | null | undefined;
}

export type ShapeFields<N = number> =
  | SphereShapeFields<N>
  | BoxShapeFields<N>
  | CapsuleShapeFields<N>
  | CylinderShapeFields<N>
  | HullShapeFields<N>
  | CompoundShapeFields<N>
  | PointsShapeFields<N>
  | ConeShapeFields<N>
  | RodShapeFields<N>
  | HoopShapeFields<N>
  | RingShapeFields<N>
  | ShellShapeFields<N>
  | MeshShapeFields
  | HeightfieldShapeFields<N>;

export type JointFields<N = number> =
  | RodJointFields<N>
  | RopeJointFields<N>
  | BallJointFields<N>
  | HingeJointFields<N>
  | SliderJointFields<N>
  | WeldJointFields<N>
  | PlanarJointFields<N>
  | StringJointFields<N>
  | GearJointFields<N>
  | WireJointFields<N>;

/** Everything in a scene but its lists of things. */
export interface SettingsFields<N = number> {
  gravity: VectorOf<N>;
  wind: VectorOf<N>;
  gravitation?: GravitationFields<N>;
  planar?: VectorOf<N>;
  integrator: Integrator;
  tolerance: N;
  timestep: N;
  substeps: number;
  timeScale: N;
  sleep: boolean;
  material: MaterialFields<N>;
  materialPairs: MaterialPairFields<N>[];
  parameters?: Record<string, number | Formula | (number | Formula)[]>;
  moments?: MomentFields[];
  measures?: MeasureFields[];
  duration?: N;
  solve?: SolveFields<N>;
  progress?: ProgressFields<N>;
  view?: Json;
}

/** An endless plane, which no force moves. */
export interface PlaneFields<N = number> {
  id: number;
  name?: string;
  point: VectorOf<N>;
  normal: VectorOf<N>;
  velocity?: VectorOf<N>;
  angularVelocity?: VectorOf<N>;
  material: MaterialFields<N>;
  groups?: string[];
  ignores?: string[];
  collidesWith?: string[];
  reportsContacts?: boolean;
  motion?: MotionFields<N>;
}

/** A mass that never rotates. */
export interface ParticleFields<N = number> {
  id: number;
  name?: string;
  position: VectorOf<N>;
  velocity: VectorOf<N>;
  mass: N;
  radius: N;
  fixed: boolean;
  lock?: LockFields;
  force: VectorOf<N>;
  drag: DragFields<N>;
  material: MaterialFields<N>;
  groups?: string[];
  ignores?: string[];
  collidesWith?: string[];
  reportsContacts?: boolean;
  motion?: MotionFields<N>;
}

/** A rigid body. */
export interface BodyFields<N = number> {
  id: number;
  name?: string;
  shape: ShapeFields<N>;
  mass?: N;
  density?: N;
  inertia?: MatrixOf<N>;
  momentOfInertia?: N;
  localCenterOfMass?: VectorOf<N>;
  position: VectorOf<N>;
  orientation: [N, N, N, N];
  velocity: VectorOf<N>;
  angularVelocity: VectorOf<N>;
  fixed: boolean;
  lock?: LockFields;
  force: VectorOf<N>;
  torque: VectorOf<N>;
  drag: DragFields<N>;
  angularDrag: AngularDragFields<N>;
  sensor?: boolean;
  material: MaterialFields<N>;
  groups?: string[];
  ignores?: string[];
  collidesWith?: string[];
  reportsContacts?: boolean;
  motion?: MotionFields<N>;
}

/** A fixed, smooth surface, such as a ramp, a loop or a bowl. It holds things from its free side only. */
export interface SurfaceFields<N = number> {
  id: number;
  name?: string;
  curve: CurveFields<N>;
  sweep: Sweep;
  width?: N;
  position: VectorOf<N>;
  orientation: [N, N, N, N];
  material: MaterialFields<N>;
  groups?: string[];
  ignores?: string[];
  collidesWith?: string[];
  reportsContacts?: boolean;
}

/** A spring with a damper. */
export interface SpringFields<N = number> {
  id: number;
  name?: string;
  a: number;
  b?: number;
  anchorA: VectorOf<N>;
  anchorB: VectorOf<N>;
  stiffness: N;
  damping: N;
  restLength: N;
  dampingMode: DampingMode;
  acts?: Acts;
}

/** One of any number of pushes on a particle or a body. */
export interface ForceFields<N = number> {
  id: number;
  name?: string;
  on: number;
  force: VectorOf<N>;
  point?: VectorOf<N>;
  torque: VectorOf<N>;
  frame: Frame;
}

/** A constraint between things, or between one and the world. */
export interface RodJointFields<N = number> {
  type: "rod";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  anchorA: VectorOf<N>;
  anchorB: VectorOf<N>;
  length: N;
}

/** A constraint between things, or between one and the world. */
export interface RopeJointFields<N = number> {
  type: "rope";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  anchorA: VectorOf<N>;
  anchorB: VectorOf<N>;
  length: N;
}

/** A constraint between things, or between one and the world. */
export interface BallJointFields<N = number> {
  type: "ball";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  pivot: VectorOf<N>;
  axis: VectorOf<N>;
  axisA?: VectorOf<N>;
  twist?: N;
  swingLimit?: N;
  twistLimits?: [N, N];
}

/** A constraint between things, or between one and the world. */
export interface HingeJointFields<N = number> {
  type: "hinge";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  pivot: VectorOf<N>;
  axis: VectorOf<N>;
  limits?: [N, N];
  motor?: MotorFields<N>;
  angle: N;
  spring?: TorsionSpringFields<N>;
}

/** A constraint between things, or between one and the world. */
export interface SliderJointFields<N = number> {
  type: "slider";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  pivot: VectorOf<N>;
  axis: VectorOf<N>;
  limits?: [N, N];
  motor?: MotorFields<N>;
  offset: N;
}

/** A constraint between things, or between one and the world. */
export interface WeldJointFields<N = number> {
  type: "weld";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  pivot?: VectorOf<N>;
}

/** A constraint between things, or between one and the world. */
export interface PlanarJointFields<N = number> {
  type: "planar";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  axis: VectorOf<N>;
}

/** A constraint between things, or between one and the world. */
export interface StringJointFields<N = number> {
  type: "string";
  id: number;
  name?: string;
  collide: boolean;
  length: N;
  through: StopFields<N>[];
  unwound?: N;
}

/** A constraint between things, or between one and the world. */
export interface GearJointFields<N = number> {
  type: "gear";
  id: number;
  name?: string;
  a: number;
  b: number;
  collide: boolean;
  ratio: N;
}

/** A constraint between things, or between one and the world. */
export interface WireJointFields<N = number> {
  type: "wire";
  id: number;
  name?: string;
  a: number;
  b?: number;
  collide: boolean;
  curve: CurveFields<N>;
  along?: N;
  material?: MaterialFields<N>;
}

/** A solid ball. */
export interface SphereShapeFields<N = number> {
  type: "sphere";
  radius: N;
}

/** A solid box. */
export interface BoxShapeFields<N = number> {
  type: "box";
  size: VectorOf<N>;
}

/** A solid cylinder with round caps, along its own z axis. */
export interface CapsuleShapeFields<N = number> {
  type: "capsule";
  radius: N;
  length: N;
}

/** A solid cylinder, along its own z axis. */
export interface CylinderShapeFields<N = number> {
  type: "cylinder";
  radius: N;
  length: N;
}

/** The smallest convex solid that holds some points. */
export interface HullShapeFields<N = number> {
  type: "hull";
  points: VectorOf<N>[];
}

/** Solids fixed together, of one density unless each has a mass. */
export interface CompoundShapeFields<N = number> {
  type: "compound";
  parts: PartFields<N>[];
}

/** Point masses on a weightless frame. The body's mass is their sum. */
export interface PointsShapeFields<N = number> {
  type: "points";
  points: PointMassFields<N>[];
}

/** A solid cone. The middle of its base is its origin, and its tip is on its own z axis. */
export interface ConeShapeFields<N = number> {
  type: "cone";
  radius: N;
  height: N;
}

/** A thin rod along its own z axis, with I = m L² / 12 about its middle. */
export interface RodShapeFields<N = number> {
  type: "rod";
  length: N;
}

/** A thin hoop or tube about its own z axis, with I = m R². */
export interface HoopShapeFields<N = number> {
  type: "hoop";
  radius: N;
  length: N;
}

/** A cylinder with a hole along its own z axis. */
export interface RingShapeFields<N = number> {
  type: "ring";
  radius: N;
  innerRadius: N;
  length: N;
}

/** A hollow ball. A thin one has I = ⅔ m R². */
export interface ShellShapeFields<N = number> {
  type: "shell";
  radius: N;
  innerRadius?: N;
}

/** Triangles with no thickness, which things meet from either side. Only a fixed or driven body can have them. */
export interface MeshShapeFields {
  type: "mesh";
  points: number[] | number[][];
  triangles?: number[] | number[][];
}

/** Ground whose height along its own z axis is given on a grid about its origin. Only a fixed or driven body can have it. */
export interface HeightfieldShapeFields<N = number> {
  type: "heightfield";
  heights: number[] | number[][];
  size: [N, N];
  columns?: number;
}

/** Every mass attracts every other: F = G m M r / (r² + softening²)^1.5. */
export interface GravitationFields<N = number> {
  G: N;
  softening: N;
  theta: N;
}

/** What one side of a contact states. If both sides state a value, their geometric mean acts. */
export interface MaterialFields<N = number> {
  restitution?: N;
  staticFriction?: N;
  kineticFriction?: N;
  tangentLoss?: N;
  sticky?: boolean;
  rollingResistance?: N;
}

/** The values that act between two particular things, ahead of their own materials. */
export interface MaterialPairFields<N = number> {
  a: number;
  b: number;
  restitution?: N;
  staticFriction?: N;
  kineticFriction?: N;
  tangentLoss?: N;
  sticky?: boolean;
  rollingResistance?: N;
  collide?: boolean;
}

/** An instant of a run, and what happens then. */
export interface MomentFields {
  name?: string;
  when: string;
  repeat?: boolean;
  do?: ActionFields[];
}

/** A reading that has a name. */
export interface MeasureFields {
  name: string;
  value: number | Formula | (number | Formula)[];
  unit?: string;
  label?: string;
}

/** The parameters to find, and what must then be true. */
export interface SolveFields<N = number> {
  vary: Record<string, [N, N]>;
  until: string[];
}

/** How far a run has got. A world writes this when it is saved, so that the run can carry on. */
export interface ProgressFields<N = number> {
  time: N;
  stopped?: boolean;
  came?: Record<string, number>;
  holding?: string[];
  followed?: string[];
  tallies?: Record<string, (N | null)[]>;
  removed?: Record<string, string>;
}

/** Drives a thing, whatever pushes back. It has at most one of the first three, and one of the next two, as formulas of `t`. With none, it keeps its velocity or its angular velocity. A body turns about its origin. */
export interface MotionFields<N = number> {
  position?: VectorOf<N>;
  velocity?: VectorOf<N>;
  acceleration?: VectorOf<N>;
  angularVelocity?: VectorOf<N>;
  angularAcceleration?: VectorOf<N>;
  target?: TargetFields<N>;
}

/** Motions that a thing never has, whatever pushes it. */
export interface LockFields {
  translation?: Axis[];
  rotation?: Axis[];
}

/** Air resistance: F = −(linear + quadratic |v|) v. */
export interface DragFields<N = number> {
  linear: N;
  quadratic: N;
}

/** Drag on rotation: τ = −(linear + quadratic |ω|) ω. */
export interface AngularDragFields<N = number> {
  linear: N;
  quadratic: N;
}

/** A curve in space: either a `path` with its `from` and `to`, or `points`. */
export interface CurveFields<N = number> {
  path?: number | Formula | (number | Formula)[];
  from?: N;
  to?: N;
  points?: VectorOf<N>[];
}

/** Drives a hinge or a slider: at a speed, or to a target. */
export interface MotorFields<N = number> {
  speed: N;
  target?: N;
  maxSpeed?: N;
  maxEffort?: N;
}

/** A torsion spring with a damper, on a hinge. */
export interface TorsionSpringFields<N = number> {
  stiffness: N;
  damping: N;
  restAngle: N;
}

/** A place that a string ends at or runs through: a point, or with a radius a wheel. */
export interface StopFields<N = number> {
  on?: number;
  anchor: VectorOf<N>;
  radius?: N;
  axis?: VectorOf<N>;
  slack?: N;
  travel?: N;
}

/** One shape within a compound. */
export interface PartFields<N = number> {
  shape: ShapeFields<N>;
  mass?: N;
  position: VectorOf<N>;
  orientation: [N, N, N, N];
}

/** A mass with no moment of inertia of its own. */
export interface PointMassFields<N = number> {
  position: VectorOf<N>;
  mass: N;
  radius: N;
}

/** One thing that a moment does. It has exactly one of `set`, `remove`, `add`, `impulse` and `stop`. */
export interface ActionFields {
  set?: Ref;
  fields?: Changes;
  remove?: Ref;
  add?: Things;
  impulse?: number | Formula | (number | Formula)[];
  on?: Ref;
  from?: Ref;
  point?: number | Formula | (number | Formula)[];
  stop?: boolean;
}

/** A pose that a driven thing goes to at a steady velocity, and stops at. */
export interface TargetFields<N = number> {
  position?: VectorOf<N>;
  orientation?: [N, N, N, N];
  duration?: N;
}

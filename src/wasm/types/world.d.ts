/** A vector or a quaternion as an object, such as a `Vector3` or a `Quaternion` of three.js. */
export interface Components<N = number> {
  readonly x: N;
  readonly y: N;
  readonly z: N;
  readonly w?: N;
}
/** Numbers as a caller may give them: an array, a typed array or components, as many as the field calls for. */
export type Numbers = readonly number[] | Float64Array | Float32Array | Components;
/** Points one after another, as x, y, z, x, y, z and so on. */
export type FlatNumbers = readonly number[] | (ArrayBufferView & ArrayLike<number>);
export type Interval = [low: number, high: number];
export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];
/** Three rows. */
export type Matrix = [Vector, Vector, Vector];
/** A formula, such as `"250 g"` or `"v * cos(angle)"`. */
export type Formula = string;
/** Numbers, any of which may be a formula. */
export type Quantities = readonly (number | Formula)[] | Float64Array | Float32Array | Components<number | Formula>;
/** Three numbers. Where they may be formulas, one formula may stand for all three. */
export type VectorOf<N> = [x: N, y: N, z: N] | Extract<N, Formula>;
export type MatrixOf<N> = [VectorOf<N>, VectorOf<N>, VectorOf<N>];
/** A name or an id. */
export type Ref = string | number;
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Lists of things. */
export interface Things {
  planes?: readonly PlaneDef[];
  particles?: readonly ParticleDef[];
  bodies?: readonly BodyDef[];
  surfaces?: readonly SurfaceDef[];
  springs?: readonly SpringDef[];
  joints?: readonly JointDef[];
  forces?: readonly ForceDef[];
}

/** Everything that a world starts from. SI units, radians, z up. */
export interface Scene extends SettingsDef, Things {
  $schema?: string;
  version?: number;
}

/** A thing in a saved scene, which leaves out the `Rare` fields while they are zero, false or empty. */
export type Saved<T, Rare extends string> = T extends unknown
  ? Omit<T, Rare> & Partial<Pick<T, Rare & keyof T>>
  : never;

/** A scene as `toScene` gives it. One with formulas is a `SavedScene<number | Formula>`. */
export interface SavedScene<N = number> extends SettingsFields<N> {
  version: 2;
  planes: Saved<PlaneFields<N>, "material">[];
  particles: Saved<ParticleFields<N>, "fixed" | "force" | "drag" | "material">[];
  bodies: Saved<BodyFields<N>, "fixed" | "force" | "torque" | "drag" | "angularDrag" | "material">[];
  /** Left out if there are none. */
  surfaces?: Saved<SurfaceFields<N>, "material">[];
  springs: Saved<SpringFields<N>, "anchorA" | "anchorB" | Implied<N, "restLength">>[];
  joints: Saved<JointFields<N>, "anchorA" | "anchorB" | Implied<N, "length" | "pivot">>[];
  forces: Saved<ForceFields<N>, "torque">[];
}

/** Fields that a scene with parameters may leave to follow from them. */
export type Implied<N, Keys> = Formula extends N ? Keys : never;

/** A description has present values, and lists the formulas that they come from apart. */
export interface Described {
  /** Under paths such as `force[0]`. It is left out if there are none. */
  formulas?: Record<string, Formula>;
}

export interface PlaneState extends PlaneFields, Described {
  kind: "plane";
}

export interface ParticleState extends ParticleFields, Described {
  kind: "particle";
  acceleration: Vector;
  sleeping: boolean;
}

export interface BodyState extends BodyFields, Described {
  kind: "body";
  mass: number;
  /** Of the centre of mass. */
  acceleration: Vector;
  angularAcceleration: Vector;
  /** In the world. */
  centerOfMass: Vector;
  /** About the centre of mass, in world axes. */
  worldInertia: Matrix;
  /** About the centre of mass, in world axes. */
  angularMomentum: Vector;
  sleeping: boolean;
}

export interface SurfaceState extends SurfaceFields, Described {
  kind: "surface";
}

export interface SpringState extends SpringFields, Described {
  kind: "spring";
  /** Its present length. */
  length: number;
}

/** What a string adds: the length of its way from end to end, and the tension between each stop and the next. */
export interface StringReadings {
  distance: number;
  tensions: number[];
}

/** What a weld does to its `a`. The couple is about the weld's place. */
export interface WeldReadings {
  force: Vector;
  couple: Vector;
}

/** A rod or a rope adds the present `distance` between its ends. */
export type JointState = { kind: "joint" } & Described &
  (
    | ((RodJointFields | RopeJointFields) & { distance: number })
    | (StringJointFields & StringReadings)
    | (WeldJointFields & WeldReadings)
    | (BallJointFields & { swing?: number })
    | Exclude<JointFields, BallJointFields | RodJointFields | RopeJointFields | StringJointFields | WeldJointFields>
  );

export interface ForceState extends ForceFields, Described {
  kind: "force";
}

/** One thing as it is now. */
export type State = PlaneState | ParticleState | BodyState | SurfaceState | SpringState | JointState | ForceState;
export type Kind = State["kind"];

/** What an id may be known to refer to: a kind of thing, or a type of joint. */
export type Sort = Kind | JointDef["type"];
/** An id that remembers what it was added as, so that `get` and `set` have that thing's fields. It is a plain number. */
export type Id<S extends Sort = Sort> = number & { readonly __sort?: S };
export type StateOf<S extends Sort> = Extract<State, { kind: S } | { type: S }>;

export type DefinitionOf<S extends Sort> = S extends Kind
  ? {
      plane: PlaneDef;
      particle: ParticleDef;
      body: BodyDef;
      surface: SurfaceDef;
      spring: SpringDef;
      joint: JointDef;
      force: ForceDef;
    }[S]
  : Extract<JointDef, { type: S }>;

/** Some fields of one thing. A joint may change its `type`, and so takes the fields of any. */
export type Changes<S extends Sort = Sort> =
  | Partial<DefinitionOf<S>>
  | StateOf<S>
  | (S extends JointDef["type"] ? Partial<JointDef> & Pick<JointDef, "type"> : never);

export type ForceKind =
  | "gravity"
  | "gravitation"
  | "normal"
  | "staticFriction"
  | "kineticFriction"
  | "rollingResistance"
  | "spring"
  | "damper"
  | "drag"
  | "angularDrag"
  | "joint"
  | "applied"
  | "drive"
  | "torsionSpring"
  | "string"
  | "gear"
  | "wire"
  | "planar"
  | "lock";

/** One arrow of a free-body diagram. */
export interface ForceEntry {
  kind: ForceKind;
  force: Vector;
  /** Its whole torque about the centre of mass. */
  torque: Vector;
  /** Where it acts, in the world. */
  point: Vector;
  /** The id of what exerts it; `null` for a field, drag or the thing's own `force`. */
  source: number | null;
}

/** Sums over a world. Energies are in joules. */
export interface Totals {
  kinetic: number;
  /** The part of `kinetic` that is rotation. */
  rotational: number;
  /** The sum of the next three. */
  potential: number;
  gravityPotential: number;
  gravitationPotential: number;
  springPotential: number;
  /** Kinetic plus potential. */
  energy: number;
  /** Taken so far by drag, dampers, friction and impacts. */
  dissipated: number;
  /** Done so far by applied forces, impulses and motors. */
  work: number;
  momentum: Vector;
  /** About the origin. */
  angularMomentum: Vector;
}

export interface ContactEvent {
  type: "impact" | "slip" | "stick";
  time: number;
  /** A particle or a body. */
  a: number;
  /** The other one, the plane or the surface; for a rope or a limit, the joint. */
  b: number;
  point: Vector;
  /** From `b` toward `a`. */
  normal: Vector;
  /** On `a`. Zero unless it is an impact. */
  impulse: Vector;
}

/** One of the scene's moments has come. It concerns no one thing, so its ids and its vectors are zero. */
export interface MomentEvent extends Omit<ContactEvent, "type"> {
  type: "moment";
  /** Its place in `moments`. */
  index: number;
  name: string | null;
}

/** Something began or ceased to overlap a sensor. Its `impulse` is zero. */
export interface SensorEvent extends Omit<ContactEvent, "type"> {
  type: "enter" | "leave";
  /** What entered or left. */
  a: number;
  /** The sensor. */
  b: number;
}

/** Two things began or ceased to touch, of which one has `reportsContacts`. Its `impulse` is zero. */
export interface TouchingEvent extends Omit<ContactEvent, "type"> {
  type: "contact" | "separation";
}

export type WorldEvent = ContactEvent | SensorEvent | TouchingEvent | MomentEvent;

/** The value of a formula: a number or a vector in SI, or whether a condition holds. */
export type Measured = number | Vector | boolean;

/** A formula, worked out. It has no `value` and no `shown` while it waits for a moment. */
export interface Evaluation {
  value?: Measured;
  /** A measure's own, or else SI. Empty for a pure number, and where a bare number hides it. */
  unit: string;
  /** The powers of the kilogram, the metre and the second, with each bare number taken as a pure one. */
  dimension: Vector;
  /** The SI unit of that dimension. */
  siUnit: string;
  /** Whether the dimension is sure. A bare number could stand for any, as the 9.8 of `9.8 * t` does. */
  isStated: boolean;
  shape: "number" | "vector" | "condition";
  /** The value in `unit`. */
  shown?: Measured;
  /** The formula as TeX, in symbols. */
  tex: string;
  /** The same, with the present values put in. */
  texWithNumbers: string;
}

/** Values for some names, each a number, a vector or a formula of parameters. */
export type Given = Record<string, number | Formula | Quantities>;

/** How a formula's TeX is to look. */
export interface Notation {
  /** What to write for some names, such as `v_0` for `speed`. */
  symbols?: Record<string, string>;
  /** Whether to show only the case of each `if` that holds. */
  decided?: boolean;
  /** Whether to put numbers in with no units: in SI, or in degrees where they were written so. */
  bare?: boolean;
}

/** A word that may follow a dot in a formula. */
export interface Member {
  name: string;
  /** In SI. Empty for a pure number or an angle. */
  unit: string;
  shape: "number" | "vector";
}

/** One use of a name in a formula. */
export interface NameUse {
  /** Without its quotes. */
  name: string;
  /** `formula.slice(start, end)` is the name as it is written, with any quotes. */
  start: number;
  end: number;
  /** A value is a parameter, a measure or a moment. A thing may have the same name as one. */
  role: "thing" | "value";
}

/** The words that mean the same in every formula. */
export interface Vocabulary {
  /** With what each one's arguments are called, and the fewest and the most that it takes. */
  functions: { name: string; parameters: string[]; fewest: number; most: number }[];
  constants: string[];
  /** The kinds of force that may be a `source`. */
  sources: string[];
  units: string[];
}

/** Which things a query sees: those that a function passes, or those that an object describes. Sensors only if asked for. */
export type QueryFilter =
  | ((id: number) => unknown)
  | {
      exclude?: Ref | readonly Ref[] | Uint32Array | null;
      /** It sees only what is in one of these collision groups. */
      groups?: string | readonly string[] | null;
      /** Whether it sees sensors too. */
      sensors?: boolean;
    };

export interface RayQuery {
  origin: Numbers;
  /** Of any length but zero. */
  direction: Numbers;
  /** In metres. Default `Infinity`. */
  maxDistance?: number;
  /** A ray that starts inside something hits it at distance 0. With `false`, it hits where it comes out. */
  solid?: boolean;
  filter?: QueryFilter | null;
}

export interface ShapeQuery {
  /** As a body's, with numbers and no formulas. */
  shape: BodyDef["shape"];
  position: Numbers;
  orientation?: Numbers;
  filter?: QueryFilter | null;
}

export interface SweepQuery extends ShapeQuery, Pick<RayQuery, "direction" | "maxDistance"> {}

export interface PointQuery {
  point: Numbers;
  filter?: QueryFilter | null;
}

/** What a ray or a swept shape hits. */
export interface Hit {
  /** A particle, a body, a plane or a surface. */
  id: number;
  /** On that thing, in the world. */
  point: Vector;
  /** Of unit length, from that thing toward what hit it. */
  normal: Vector;
  /** How far the ray or the shape went, in metres. */
  distance: number;
}

export type Tier = "free" | "exact" | "crowd";

/** One way in which the last step was not exact. */
export interface Approximation {
  kind:
    | "largeIsland"
    | "overBudget"
    | "unconverged"
    | "overlapRemoved"
    | "steadyCoupling"
    | "barnesHut"
    | "hurried"
    | "coarseTiming";
  count: number;
  message: string;
}

/** A spring or a drag that a named method needs more `substeps` for, or an `advance` that could not take all of its steps. */
export type Warning =
  | { kind: "stiffSpring" | "strongDrag"; id: number; substeps: number; curable: boolean; message: string }
  | { kind: "slowMotion"; id: null; substeps: null; curable: false; message: string };

export interface Counts {
  planes: number;
  particles: number;
  bodies: number;
  surfaces: number;
  springs: number;
  joints: number;
  forces: number;
}

export interface Stats extends Counts {
  /** The roughest tier that the last step used. */
  tier: Tier;
  /** How many particles and bodies were in each. */
  tiers: Record<Tier, number>;
  sleeping: number;
  islands: number;
  contacts: number;
  impacts: number;
  approximations: Approximation[];
  warnings: Warning[];
}

/** What a refused call throws. The world is as it was. */
export interface WorldError extends Error {
  /** Such as `particles[3].mass`. Empty if no one value is at fault. */
  path: string;
  /** For a fault in a formula, the characters that it lies between, counted from 0. */
  place?: Interval;
}

/** One simulation. A bad call throws a {@link WorldError} and changes nothing. */
export declare class World {
  /** From a scene, its JSON text, or the bytes of a scene file. */
  constructor(scene?: Scene | string | Uint8Array | ArrayBuffer);
  /** Simulated seconds so far. */
  readonly time: number;
  /** Whether an action has stopped the run, or its `duration` is over. Steps then do nothing. */
  readonly ended: boolean;

  /** Each of these adds one thing and returns its id. */
  addPlane(definition?: PlaneDef): Id<"plane">;
  addParticle(definition?: ParticleDef): Id<"particle">;
  addBody(definition: BodyDef): Id<"body">;
  addSurface(definition: SurfaceDef): Id<"surface">;
  addSpring(definition: SpringDef): Id<"spring">;
  addJoint<T extends JointDef["type"]>(definition: JointDef & { type: T }): Id<T>;
  addForce(definition: ForceDef): Id<"force">;
  /** Removes a thing, with the springs, joints and forces attached to it. One that a formula uses is refused. */
  remove(ref: Ref): void;
  /** The id of the thing with this name. */
  find(name: string): number | undefined;

  /** A thing's scene fields with their present values, and what follows from them. For a name, say what it is: `get<"body">("crate")`. */
  get<S extends Sort = Sort>(ref: Id<S> | string): StateOf<S>;
  /** Replaces the given fields, each as a whole. `null` clears an optional one. */
  set<S extends Sort = Sort>(ref: Id<S> | string, fields: NoInfer<Changes<S>>): void;
  /** The present top-level settings. */
  settings(): SettingsFields & Described;
  /** Replaces the given top-level settings, each as a whole. */
  configure(fields: SettingsDef): void;
  /** Sets a particle's or a body's own `force`, which stays until it is changed. */
  setForce(ref: Ref, force: Numbers): void;
  /** Applies an impulse at once, at a world point or else at the centre of mass. */
  applyImpulse(ref: Ref, impulse: Numbers, point?: Numbers): void;
  /**
   * Takes a fixed or driven thing to a pose at a steady velocity, pushing and carrying what it touches, and holds it there.
   * It arrives after `duration` seconds, or else as the next `step` or `advance` ends.
   */
  moveTo(ref: Ref, target: { position?: Numbers; orientation?: Numbers; duration?: number }): void;
  /** Gives a fixed or driven thing a velocity or an angular velocity, which it keeps whatever pushes back. */
  moveAt(ref: Ref, rates: { velocity?: Numbers; angularVelocity?: Numbers }): void;

  /** Advances by one `timestep`, or by exactly `dt` seconds. */
  step(dt?: number): void;
  /** Takes as many whole steps as `elapsed` real seconds call for, and returns the fraction of a step left over. */
  advance(elapsed: number): number;
  /** Steps to the end of the run, and stops exactly there. After an error the world is at its last good step. */
  run(): void;
  /** Lets a run that an action has stopped go on. */
  resume(): void;

  /**
   * The present value of a formula, or of a measure by its name. `undefined` while it waits for a moment.
   * `given` puts values in the place of some names: `t`, parameters, measures or new ones.
   */
  measure(formula: Formula | Quantities, given?: Given): Measured | undefined;
  /** The same, with its unit and its TeX. */
  evaluate(formula: Formula | Quantities, given?: Given, notation?: Notation): Evaluation;
  /** Keeps from now on what a formula needs of the past, so that `measure` can give it after edits and restores too. */
  follow(formula: Formula | Quantities): void;
  /** What may follow a dot after a text such as `ball`, `ball.velocity` or `totals()`. None, if that means nothing. */
  readings(owner: string): Member[];

  /** The first thing that a ray hits. */
  raycast(query: RayQuery): Hit | undefined;
  /** The first thing that a shape hits as it moves in a straight line. What it only slides along is not hit. */
  shapecast(query: SweepQuery): Hit | undefined;
  /** The ids of all that a point or a shape overlaps or touches, rising. */
  overlaps(query: PointQuery | ShapeQuery): number[];

  /** The velocity of the bit of a particle or a body that is now at a world point. */
  velocityAt(ref: Ref, point: Numbers): Vector;
  /** The free-body diagram of a particle or a body. */
  forces(ref: Ref): ForceEntry[];
  totals(): Totals;
  /** The events since the last call, oldest first. `dropped` counts those that did not fit. */
  takeEvents(limit?: number): WorldEvent[] & { dropped: number };
  /** The counts that `stats` has, at a cost that does not grow with them. */
  counts(): Counts;
  /** The ways in which the last step was not exact. Unlike `stats`, it is cheap at any size. */
  approximations(): Approximation[];
  stats(): Stats;

  /** The ids of all particles and bodies, rising. The other bulk reads have this order. Each fills `out` if given. */
  ids(out?: Uint32Array): Uint32Array;
  /** Three numbers each. `fraction`, from `advance`, gives the pose part of the way through the last step. */
  positions<T extends Float64Array | Float32Array = Float64Array>(out?: T, fraction?: number): T;
  /** Three numbers each. */
  velocities<T extends Float64Array | Float32Array = Float64Array>(out?: T): T;
  /** Four numbers each. */
  orientations<T extends Float64Array | Float32Array = Float64Array>(out?: T, fraction?: number): T;

  /** The present state as a scene. Formulas stay formulas, so a world that has any gives `toScene<number | Formula>()`. */
  toScene<N extends number | Formula = number>(): SavedScene<N>;
  /** The whole state. A world restored from it continues bit for bit. */
  snapshot(): Uint8Array<ArrayBuffer>;
  restore(snapshot: Uint8Array | ArrayBuffer): void;
  /** Sixteen hex digits that depend on every bit of the time and the motion. */
  stateHash(): string;

  /** Releases its memory. Any later call throws, except another `free`. */
  free(): void;
  [Symbol.dispose](): void;
}

/** The SI values of the parameters that a scene's `solve` varies. It throws if there are none in range. */
export declare function solve(scene: Scene | string | Uint8Array | ArrayBuffer): Record<string, number>;
/** All the solutions that can be found, in the order of the first unknown's range. */
export declare function solveAll(scene: Scene | string | Uint8Array | ArrayBuffer): Record<string, number>[];

/** `solve` for a caller that builds and runs each trial itself, and so can show progress or give up. */
export declare class Search {
  /** Starts the search that the scene's `solve` asks for: for one solution, or with `all` for as many as it can find. */
  constructor(scene: Scene | string | Uint8Array | ArrayBuffer, options?: { all?: boolean });
  /** An estimate from 0 to 1 that never falls. A search for one solution may end at any point of it. */
  readonly progress: number;
  /** The SI values of the trial that is wanted, until `tell` or `fail`. `undefined` once the search is over. */
  next(): Record<string, number> | undefined;
  /**
   * Takes the trial's world up to `steps` steps further, and says whether its run has ended. Unlike plain steps, it
   * throws once the search's work has run out, and it follows what the conditions read of the past.
   */
  run(world: World, steps?: number): boolean;
  /** Reads the trial's result from a world that has its values, and has run to its end. */
  tell(world: World): void;
  /** Says why the trial could not be built or run. The search goes on without it. */
  fail(message: string): void;
  /** What it found, in the order of the first unknown's range. It throws if there is none, or if it is not over. */
  solutions(): Record<string, number>[];
  /** Releases its memory. Any later call throws, except another `free`. */
  free(): void;
  [Symbol.dispose](): void;
}

/** Each use of a name that a scene gives its meaning, in the order of the text. A text that does not parse has none. */
export declare function namesIn(formula: string): NameUse[];
/** A name as a formula has to write it, in quotes if need be. The default `role` is right for both. */
export declare function writeName(name: string, role?: NameUse["role"]): string;
/** The language's own words, for completion. `World.readings` gives those that follow a dot. */
export declare function vocabulary(): Vocabulary;

/** How a projectile sets off. */
export interface Launch {
  position?: Numbers;
  velocity?: Numbers;
  /** Default `9.8`. */
  g?: number;
  /** The default is the launch height. */
  landingZ?: number;
}

export interface Flight {
  apexTime: number;
  apexZ: number;
  flightTime: number;
  landing: Vector;
  /** The level distance from the launch to the landing. */
  range: number;
}

/** A projectile's path with no drag. */
export declare function flight(launch: Launch): Flight;
/** The launch angle that rises by `height`. */
export declare function angleForHeight(speed: number, height: number, g?: number): number;
/** The low and the high launch angle for a target `range` away and `rise` above the launch. */
export declare function anglesForRange(speed: number, range: number, g?: number, rise?: number): Interval;

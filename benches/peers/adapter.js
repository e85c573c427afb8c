// Runs a kinelab scene on another engine, the way a careful user of that engine would: hidden damping
// off, and the forces that it lacks (drag, springs, gravitation) computed here before each of its steps.
import {
  add,
  distance,
  dot,
  IDENTITY,
  inverse,
  norm,
  rotate,
  scale,
  sub,
  unit,
  Z,
  ZERO,
} from "../../tests/physics/math.js";

/** The peer has no way to express the scene or the call. */
export class Unsupported extends Error {}

// Peers have no points, so a point is a ball of this radius and the planes move back to match.
const POINT = 0.1;

function flatten(scene) {
  const { particles = [], bodies = [], planes = [], material = {} } = scene;
  if (scene.integrator || planes.some((p) => p.material) || bodies.some((b) => b.shape.type === "points"))
    throw new Unsupported();
  const defaults = {
    position: ZERO,
    orientation: IDENTITY,
    velocity: ZERO,
    angularVelocity: ZERO,
    mass: 1,
    fixed: false,
  };
  const items = [
    ...particles.map((p) => ({
      ...defaults,
      ...p,
      particle: true,
      shape: { type: "sphere", radius: p.radius ?? POINT },
    })),
    ...bodies.map((b) => ({ ...defaults, ...b })),
  ];
  const indexOf = new Map(items.map((item, i) => [item.name, i]));
  const margin = particles.some((p) => !p.radius) ? POINT : 0;
  const local = (i, point) => (i < 0 ? point : rotate(inverse(items[i].orientation), sub(point, items[i].position)));
  const localAxis = (i, axis) => (i < 0 ? axis : rotate(inverse(items[i].orientation), axis));
  const link = (def) => {
    const [a, b] = [indexOf.get(def.a), def.b ? indexOf.get(def.b) : -1];
    const pointA = def.pivot ?? items[a].position;
    const pointB = def.pivot ?? def.anchorB ?? items[b].position;
    const axes = def.axis && { axisA: localAxis(a, def.axis), axisB: localAxis(b, def.axis) };
    const length = def.length ?? def.restLength ?? distance(pointA, pointB);
    return { ...def, ...axes, a, b, pointA, pointB, length, localA: local(a, pointA), localB: local(b, pointB) };
  };
  const friction = material.kineticFriction ?? material.staticFriction ?? 0;
  return {
    items,
    indexOf,
    gravity: scene.gravity ?? [0, 0, -9.8],
    sleep: scene.sleep ?? true,
    friction,
    staticFriction: material.staticFriction ?? friction,
    restitution: material.restitution ?? 0,
    planes: planes.map(({ point = ZERO, normal = Z }) => ({
      normal: unit(normal),
      point: sub(point, scale(unit(normal), margin)),
    })),
    springs: (scene.springs ?? []).map(link),
    joints: (scene.joints ?? []).map(link),
  };
}

function forcesOn(model, gravitation, states) {
  const G = gravitation && (gravitation.G ?? 6.6743e-11);
  const forces = model.items.map(({ force = ZERO, drag = {}, mass }, i) => {
    const { position, velocity } = states[i];
    const pulls = (G ? states : []).map((other, j) => {
      const r = sub(other.position, position);
      return j === i ? ZERO : scale(r, (G * mass * model.items[j].mass) / norm(r) ** 3);
    });
    return add(force, scale(velocity, -(drag.linear ?? 0) - (drag.quadratic ?? 0) * norm(velocity)), ...pulls);
  });
  for (const { a, b, pointB, length, stiffness, damping = 0, dampingMode } of model.springs) {
    const far = b < 0 ? { position: pointB, velocity: ZERO } : states[b];
    const [x, v] = [sub(far.position, states[a].position), sub(far.velocity, states[a].velocity)];
    const damped = dampingMode === "full" ? v : scale(unit(x), dot(v, unit(x)));
    const pull = add(scale(unit(x), stiffness * (norm(x) - length)), scale(damped, damping));
    forces[a] = add(forces[a], pull);
    if (b >= 0) forces[b] = sub(forces[b], pull);
  }
  return forces;
}

/**
 * `create(model, dt, careful)` builds the peer's own world. With `careful` its accuracy options are on, and
 * it takes `refine` steps for each of ours.
 */
export const adapt =
  (create) =>
  (scene, { refine = 1, careful = false } = {}) => {
    const model = flatten(scene);
    const native = create(model, (scene.timestep ?? 1 / 60) / refine, careful);
    const { items, indexOf } = model;
    let forced =
      scene.gravitation || model.springs.length || items.some((item) => item.drag || item.force || item.torque);
    const unsupported = () => {
      throw new Unsupported();
    };
    return {
      step() {
        for (let k = 0; k < refine; k++) {
          const forces = forced
            ? forcesOn(
                model,
                scene.gravitation,
                items.map((_, i) => native.state(i)),
              )
            : [];
          for (const [i, force] of forces.entries())
            if (!items[i].fixed) native.push(i, force, items[i].torque ?? ZERO);
          native.step();
        }
      },
      get: (name) => native.state(indexOf.get(name)),
      setForce(name, force) {
        items[indexOf.get(name)].force = force;
        forced = true;
      },
      applyImpulse: (name, impulse, point) => native.impulse(indexOf.get(name), impulse, point),
      raycast: native.raycast ?? unsupported,
      forces: unsupported,
      free: native.free,
    };
  };

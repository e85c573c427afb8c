// The baseline for particle scenes: RK4 written for just those scenes, in JavaScript over typed arrays.
// The peers have no RK4 and no gravitation, so this is what a user would write instead.
import { distance, ZERO } from "../../tests/physics/math.js";

/** Unconnected particles over a floor, each stepped in registers. Bounces are mirrored, not timed. */
function stepSparks({ x, v, count, drag, restitution, substeps, h }) {
  for (let i = 0; i < 3 * count; i += 3) {
    const k = drag[i / 3];
    let px = x[i],
      py = x[i + 1],
      pz = x[i + 2],
      ax = v[i],
      ay = v[i + 1],
      az = v[i + 2];
    for (let s = 0; s < substeps; s++) {
      const d1 = -k * Math.sqrt(ax * ax + ay * ay + az * az),
        x1 = d1 * ax,
        y1 = d1 * ay,
        z1 = d1 * az - 9.8;
      const bx = ax + 0.5 * h * x1,
        by = ay + 0.5 * h * y1,
        bz = az + 0.5 * h * z1;
      const d2 = -k * Math.sqrt(bx * bx + by * by + bz * bz),
        x2 = d2 * bx,
        y2 = d2 * by,
        z2 = d2 * bz - 9.8;
      const cx = ax + 0.5 * h * x2,
        cy = ay + 0.5 * h * y2,
        cz = az + 0.5 * h * z2;
      const d3 = -k * Math.sqrt(cx * cx + cy * cy + cz * cz),
        x3 = d3 * cx,
        y3 = d3 * cy,
        z3 = d3 * cz - 9.8;
      const dx = ax + h * x3,
        dy = ay + h * y3,
        dz = az + h * z3;
      const d4 = -k * Math.sqrt(dx * dx + dy * dy + dz * dz),
        w = h / 6;
      px += w * (ax + 2 * (bx + cx) + dx);
      py += w * (ay + 2 * (by + cy) + dy);
      pz += w * (az + 2 * (bz + cz) + dz);
      ax += w * (x1 + 2 * (x2 + x3) + d4 * dx);
      ay += w * (y1 + 2 * (y2 + y3) + d4 * dy);
      az += w * (z1 + 2 * (z2 + z3) + d4 * dz - 9.8);
      if (pz < 0) {
        pz *= -restitution;
        az *= -restitution;
      }
    }
    x[i] = px;
    x[i + 1] = py;
    x[i + 2] = pz;
    v[i] = ax;
    v[i + 1] = ay;
    v[i + 2] = az;
  }
}

function addSprings({ ends, rest, stiffness, damping }, x, v, force) {
  for (let s = 0; s < rest.length; s++) {
    const a = ends[2 * s],
      b = ends[2 * s + 1];
    const dx = x[b] - x[a],
      dy = x[b + 1] - x[a + 1],
      dz = x[b + 2] - x[a + 2];
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz),
      inverse = 1 / length;
    const rate = ((v[b] - v[a]) * dx + (v[b + 1] - v[a + 1]) * dy + (v[b + 2] - v[a + 2]) * dz) * inverse;
    const pull = (stiffness[s] * (length - rest[s]) + damping[s] * rate) * inverse;
    force[a] += pull * dx;
    force[a + 1] += pull * dy;
    force[a + 2] += pull * dz;
    force[b] -= pull * dx;
    force[b + 1] -= pull * dy;
    force[b + 2] -= pull * dz;
  }
}

function addGravitation({ count, mass, G, softening }, x, force) {
  for (let i = 0; i < count; i++) {
    const px = x[3 * i],
      py = x[3 * i + 1],
      pz = x[3 * i + 2],
      gm = G * mass[i];
    let fx = 0,
      fy = 0,
      fz = 0;
    for (let j = i + 1; j < count; j++) {
      const dx = x[3 * j] - px,
        dy = x[3 * j + 1] - py,
        dz = x[3 * j + 2] - pz;
      const r2 = dx * dx + dy * dy + dz * dz + softening * softening;
      const pull = (gm * mass[j]) / (r2 * Math.sqrt(r2));
      fx += pull * dx;
      fy += pull * dy;
      fz += pull * dz;
      force[3 * j] -= pull * dx;
      force[3 * j + 1] -= pull * dy;
      force[3 * j + 2] -= pull * dz;
    }
    force[3 * i] += fx;
    force[3 * i + 1] += fy;
    force[3 * i + 2] += fz;
  }
}

function stepCoupled(model) {
  const { x, v, trialX, trialV, nextX, nextV, force, weight, inverseMass, h } = model;
  for (let s = 0; s < model.substeps; s++) {
    trialX.set(x);
    trialV.set(v);
    nextX.set(x);
    nextV.set(v);
    for (const [share, reach] of [
      [h / 6, h / 2],
      [h / 3, h / 2],
      [h / 3, h],
      [h / 6, 0],
    ]) {
      force.set(weight);
      addSprings(model, trialX, trialV, force);
      if (model.G) addGravitation(model, trialX, force);
      for (let i = 0; i < x.length; i++) {
        const velocity = trialV[i],
          acceleration = force[i] * inverseMass[i];
        nextX[i] += share * velocity;
        nextV[i] += share * acceleration;
        trialX[i] = x[i] + reach * velocity;
        trialV[i] = v[i] + reach * acceleration;
      }
    }
    x.set(nextX);
    v.set(nextV);
  }
}

export default async function open() {
  return ({
    particles,
    springs = [],
    gravity = [0, 0, -9.8],
    gravitation = {},
    material = {},
    planes,
    substeps = 4,
  }) => {
    const indexOf = new Map(particles.map((p, i) => [p.name, i]));
    const column = (list, read) => Float64Array.from(list.flatMap(read));
    const at = (name) => particles[indexOf.get(name)].position;
    const model = {
      count: particles.length,
      substeps,
      h: 1 / 60 / substeps,
      G: gravitation.G ?? 0,
      softening: gravitation.softening ?? 0,
      restitution: material.restitution ?? 0,
      x: column(particles, (p) => p.position),
      v: column(particles, (p) => p.velocity),
      mass: column(particles, (p) => p.mass ?? 1),
      drag: column(particles, (p) => (p.drag?.quadratic ?? 0) / (p.mass ?? 1)),
      weight: column(particles, (p) => gravity.map((g) => g * (p.mass ?? 1))),
      inverseMass: column(particles, (p) => ZERO.map(() => (p.fixed ? 0 : 1 / (p.mass ?? 1)))),
      ends: Int32Array.from(springs.flatMap((s) => [3 * indexOf.get(s.a), 3 * indexOf.get(s.b)])),
      rest: column(springs, (s) => distance(at(s.a), at(s.b))),
      stiffness: column(springs, (s) => s.stiffness),
      damping: column(springs, (s) => s.damping),
    };
    for (const key of ["trialX", "trialV", "nextX", "nextV", "force"]) model[key] = new Float64Array(model.x.length);
    return {
      step: () => (planes ? stepSparks(model) : stepCoupled(model)),
      get: (name) => ({ position: [...model.x.subarray(3 * indexOf.get(name), 3 * indexOf.get(name) + 3)] }),
      free() {},
    };
  };
}

// cannon-es, as a peer.

import { createRequire } from "node:module";
import { arc, moments, sub, turn, X, Z } from "../../tests/physics/math.js";
import { adapt, Unsupported } from "./adapter.js";
import { installed } from "./install.js";

export default async function open() {
  const C = createRequire(import.meta.url)(installed("cannon-es/dist/cannon-es.cjs.js"));
  const [vec, quat] = [(v) => new C.Vec3(...v), (q) => new C.Quaternion(...q)];
  const shapes = {
    sphere: (s) => [new C.Sphere(s.radius)],
    box: (s) => [new C.Box(vec(s.size.map((x) => x / 2)))],
    cylinder: (s) => [new C.Cylinder(s.radius, s.radius, s.length, 64), undefined, quat(turn(X, Math.PI / 2))],
  };
  const joints = {
    ball: (j, a, b) => new C.PointToPointConstraint(a, vec(j.localA), b, vec(j.localB)),
    hinge: (j, a, b) =>
      new C.HingeConstraint(a, b, {
        pivotA: vec(j.localA),
        pivotB: vec(j.localB),
        axisA: vec(j.axisA),
        axisB: vec(j.axisB),
      }),
    rod: (j, a, b) => new C.DistanceConstraint(a, b, j.length),
  };

  return adapt((model, dt) => {
    if (model.items.some((item) => !shapes[item.shape.type]) || model.joints.some((j) => !joints[j.type]))
      throw new Unsupported();
    const world = new C.World({ gravity: vec(model.gravity) });
    world.broadphase = new C.SAPBroadphase(world);
    Object.assign(world.defaultContactMaterial, { friction: model.friction, restitution: model.restitution });
    for (const { point, normal } of model.planes) {
      world.addBody(new C.Body({ shape: new C.Plane(), position: vec(point), quaternion: quat(arc(Z, normal)) }));
    }
    const bodies = model.items.map((item) => {
      const body = new C.Body({
        mass: item.fixed ? 0 : item.mass,
        position: vec(item.position),
        quaternion: quat(item.orientation),
        velocity: vec(item.velocity),
        angularVelocity: vec(item.angularVelocity),
        linearDamping: 0,
        angularDamping: 0,
        fixedRotation: Boolean(item.particle),
      }).addShape(...shapes[item.shape.type](item.shape));
      if (!item.fixed && !item.particle) {
        // Its own inertia is that of the bounding box.
        body.invInertia.set(...moments(item.shape, item.mass).map((x) => 1 / x));
        body.updateInertiaWorld(true);
      }
      world.addBody(body);
      return body;
    });
    const ground = new C.Body();
    world.addBody(ground);
    for (const j of model.joints) world.addConstraint(joints[j.type](j, bodies[j.a], bodies[j.b] ?? ground));
    return {
      step: () => world.step(dt),
      state: (i) => ({
        position: bodies[i].position.toArray(),
        orientation: bodies[i].quaternion.toArray(),
        velocity: bodies[i].velocity.toArray(),
        angularVelocity: bodies[i].angularVelocity.toArray(),
      }),
      push(i, force, torque) {
        bodies[i].applyForce(vec(force));
        bodies[i].applyTorque(vec(torque));
      },
      impulse: (i, impulse, point) =>
        bodies[i].applyImpulse(vec(impulse), vec(sub(point, bodies[i].position.toArray()))),
      free() {},
    };
  });
}

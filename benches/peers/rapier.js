// Rapier's SIMD build, as a peer.

import { pathToFileURL } from "node:url";
import { arc, scale, turn, X, Z } from "../../tests/physics/math.js";
import { adapt } from "./adapter.js";
import { installed } from "./install.js";

const xyz = ([x, y, z, w]) => ({ x, y, z, w });
const list = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]);

export default async function open() {
  const R = await import(pathToFileURL(installed("@dimforge/rapier3d-simd-compat/dist/rapier.mjs")));
  await R.init();
  const upright = xyz(turn(X, Math.PI / 2));
  const shapes = {
    sphere: (s) => R.ColliderDesc.ball(s.radius),
    box: (s) => R.ColliderDesc.cuboid(...s.size.map((x) => x / 2)),
    mesh: (s) => R.ColliderDesc.trimesh(s.points, s.triangles, R.TriMeshFlags.FIX_INTERNAL_EDGES),
    capsule: (s) => R.ColliderDesc.capsule(s.length / 2, s.radius).setRotation(upright),
    cylinder: (s) => R.ColliderDesc.cylinder(s.length / 2, s.radius).setRotation(upright),
  };
  const joints = {
    rod: (j) => R.JointData.spring(j.length, 1e9, 0, xyz(j.localA), xyz(j.localB)),
    rope: (j) => R.JointData.rope(j.length, xyz(j.localA), xyz(j.localB)),
    ball: (j) => R.JointData.spherical(xyz(j.localA), xyz(j.localB)),
    hinge: (j) => R.JointData.revoluteWithAxes(xyz(j.localA), xyz(j.localB), xyz(j.axisA), xyz(j.axisB)),
  };

  return adapt((model, dt, careful) => {
    const world = new R.World(xyz(model.gravity));
    world.timestep = dt;
    const surface = (desc) => desc.setFriction(model.friction).setRestitution(model.restitution);
    for (const { point, normal } of model.planes) {
      const desc = new R.ColliderDesc(new R.HalfSpace(xyz(Z))).setRotation(xyz(arc(Z, normal)));
      world.createCollider(surface(desc).setTranslation(...point));
    }
    const bodies = model.items.map((item, index) => {
      const desc = (item.fixed ? R.RigidBodyDesc.fixed() : R.RigidBodyDesc.dynamic())
        .setTranslation(...item.position)
        .setRotation(xyz(item.orientation))
        .setLinvel(...item.velocity)
        .setAngvel(xyz(item.angularVelocity))
        .setCanSleep(model.sleep && !careful)
        .setUserData(index)
        .setCcdEnabled(careful);
      const body = world.createRigidBody(item.particle ? desc.lockRotations() : desc);
      world.createCollider(surface(shapes[item.shape.type](item.shape)).setMass(item.mass), body);
      return body;
    });
    const ground = world.createRigidBody(R.RigidBodyDesc.fixed());
    for (const j of model.joints)
      world.createImpulseJoint(joints[j.type](j), bodies[j.a], bodies[j.b] ?? ground, true).setContactsEnabled(false);
    return {
      step: () => world.step(),
      state: (i) => ({
        position: list(bodies[i].translation()),
        orientation: list(bodies[i].rotation()),
        velocity: list(bodies[i].linvel()),
        angularVelocity: list(bodies[i].angvel()),
      }),
      // As impulses: a force held through Rapier's inner substeps pumps energy into a spring.
      push(i, force, torque) {
        bodies[i].applyImpulse(xyz(scale(force, dt)), true);
        bodies[i].applyTorqueImpulse(xyz(scale(torque, dt)), true);
      },
      impulse: (i, impulse, point) => bodies[i].applyImpulseAtPoint(xyz(impulse), xyz(point), true),
      raycast({ origin, direction }) {
        const ray = new R.Ray(xyz(origin), xyz(direction));
        const hit = world.castRayAndGetNormal(ray, Number.MAX_VALUE, true);
        if (!hit) return undefined;
        const point = list(ray.pointAt(hit.timeOfImpact));
        return { index: hit.collider.parent().userData, point, normal: list(hit.normal), distance: hit.timeOfImpact };
      },
      free: () => world.free(),
    };
  });
}

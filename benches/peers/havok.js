// Havok, as a peer.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { arc, IDENTITY, moments, rotate, scale, X, Y, Z, ZERO } from "../../tests/physics/math.js";
import { adapt } from "./adapter.js";
import { installed } from "./install.js";

export default async function open() {
  const { default: Havok } = await import(pathToFileURL(installed("@babylonjs/havok/lib/esm/HavokPhysics_es.js")));
  const H = await Havok({ wasmBinary: readFileSync(installed("@babylonjs/havok/lib/esm/HavokPhysics.wasm")) });
  const ends = (s) => [scale(Z, -s.length / 2), scale(Z, s.length / 2), s.radius];
  const shapes = {
    sphere: (s) => H.HP_Shape_CreateSphere(ZERO, s.radius),
    box: (s) => H.HP_Shape_CreateBox(s.centre ?? ZERO, IDENTITY, s.size),
    capsule: (s) => H.HP_Shape_CreateCapsule(...ends(s)),
    cylinder: (s) => H.HP_Shape_CreateCylinder(...ends(s)),
  };
  const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z, LINEAR_DISTANCE } = H.ConstraintAxis;
  const locks = { ball: [LINEAR_X, LINEAR_Y, LINEAR_Z], hinge: [LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_Y, ANGULAR_Z] };
  const frame = (axis) => (axis ? [axis, rotate(arc(X, axis), Y)] : [X, Y]);

  return adapt((model, dt, careful) => {
    const [, world] = H.HP_World_Create();
    H.HP_World_SetGravity(world, model.gravity);
    H.HP_World_SetIdealStepTime(world, dt);
    if (careful) H.HP_World_SetSpeedLimit(world, 2000, 1000);
    const mean = H.MaterialCombine.GEOMETRIC_MEAN;
    const addBody = (item) => {
      const [, shape] = shapes[item.shape.type](item.shape);
      H.HP_Shape_SetMaterial(shape, [model.staticFriction, model.friction, model.restitution, mean, mean]);
      const [, body] = H.HP_Body_Create();
      H.HP_Body_SetShape(body, shape);
      H.HP_Body_SetMotionType(body, item.fixed ? H.MotionType.STATIC : H.MotionType.DYNAMIC);
      H.HP_Body_SetQTransform(body, [item.position, item.orientation]);
      H.HP_World_AddBody(world, body, false);
      if (item.fixed) return body;
      const [, [, , inertia, axes]] = H.HP_Shape_BuildMassProperties(shape);
      const exact = item.particle ? ZERO : item.shape.type !== "capsule" && moments(item.shape, 1);
      H.HP_Body_SetMassProperties(body, [ZERO, item.mass, exact || inertia, exact ? IDENTITY : axes]);
      H.HP_Body_SetLinearDamping(body, 0);
      H.HP_Body_SetAngularDamping(body, 0);
      H.HP_Body_SetLinearVelocity(body, item.velocity);
      H.HP_Body_SetAngularVelocity(body, item.angularVelocity);
      if (careful || !model.sleep) H.HP_Body_SetActivationControl(body, H.ActivationControl.ALWAYS_ACTIVE);
      return body;
    };
    const slab = { type: "box", size: [400, 400, 2], centre: [0, 0, -1] };
    for (const { point, normal } of model.planes)
      addBody({ shape: slab, position: point, orientation: arc(Z, normal), fixed: true });
    const bodies = model.items.map(addBody);
    const faraway = { type: "box", size: [1, 1, 1], centre: [0, 0, 1000] };
    const ground = addBody({ shape: faraway, position: ZERO, orientation: IDENTITY, fixed: true });
    for (const j of model.joints) {
      const [, joint] = H.HP_Constraint_Create();
      H.HP_Constraint_SetParentBody(joint, bodies[j.a]);
      H.HP_Constraint_SetChildBody(joint, bodies[j.b] ?? ground);
      H.HP_Constraint_SetAnchorInParent(joint, j.localA, ...frame(j.axisA));
      H.HP_Constraint_SetAnchorInChild(joint, j.localB, ...frame(j.axisB));
      for (const axis of locks[j.type] ?? [])
        H.HP_Constraint_SetAxisMode(joint, axis, H.ConstraintAxisLimitMode.LOCKED);
      if (!locks[j.type]) {
        H.HP_Constraint_SetAxisMode(joint, LINEAR_DISTANCE, H.ConstraintAxisLimitMode.LIMITED);
        H.HP_Constraint_SetAxisMinLimit(joint, LINEAR_DISTANCE, j.type === "rod" ? j.length : 0);
        H.HP_Constraint_SetAxisMaxLimit(joint, LINEAR_DISTANCE, j.length);
      }
      H.HP_Constraint_SetEnabled(joint, 1);
    }
    const state = (i) => ({
      position: H.HP_Body_GetPosition(bodies[i])[1],
      orientation: H.HP_Body_GetOrientation(bodies[i])[1],
      velocity: H.HP_Body_GetLinearVelocity(bodies[i])[1],
      angularVelocity: H.HP_Body_GetAngularVelocity(bodies[i])[1],
    });
    return {
      step: () => H.HP_World_Step(world, dt),
      state,
      push(i, force, torque) {
        H.HP_Body_ApplyImpulse(bodies[i], state(i).position, scale(force, dt));
        H.HP_Body_ApplyAngularImpulse(bodies[i], scale(torque, dt));
      },
      impulse: (i, impulse, point) => H.HP_Body_ApplyImpulse(bodies[i], point, impulse),
      free: () => H.HP_World_Release(world),
    };
  });
}

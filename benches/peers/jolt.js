// Jolt, as a peer.

import { pathToFileURL } from "node:url";
import { arc, rotate, turn, X, Z, ZERO } from "../../tests/physics/math.js";
import { adapt } from "./adapter.js";
import { installed } from "./install.js";

const list = (v) => [v.GetX(), v.GetY(), v.GetZ()];

export default async function open() {
  // Only the multithread build has SIMD. It runs here with no workers.
  const J = await (
    await import(pathToFileURL(installed("jolt-physics/dist/jolt-physics.multithread.wasm.js")))
  ).default();
  const [vec, place, quat] = [(v) => new J.Vec3(...v), (v) => new J.RVec3(...v), (q) => new J.Quat(...q)];
  const upright = (settings) =>
    new J.RotatedTranslatedShapeSettings(vec(ZERO), quat(turn(X, Math.PI / 2)), settings).Create().Get();
  const shapes = {
    sphere: (s) => new J.SphereShape(s.radius),
    box: (s, rounding) => new J.BoxShape(vec(s.size.map((x) => x / 2)), rounding),
    capsule: (s) => upright(new J.CapsuleShapeSettings(s.length / 2, s.radius)),
    cylinder: (s, rounding) => upright(new J.CylinderShapeSettings(s.length / 2, s.radius, rounding)),
  };
  const joints = {
    rod: (j) => Object.assign(new J.DistanceConstraintSettings(), { mMinDistance: j.length, mMaxDistance: j.length }),
    rope: (j) => Object.assign(new J.DistanceConstraintSettings(), { mMinDistance: 0, mMaxDistance: j.length }),
    ball: () => new J.PointConstraintSettings(),
    hinge(j) {
      const [axis, normal] = [vec(j.axis), vec(rotate(arc(Z, j.axis), X))];
      return Object.assign(new J.HingeConstraintSettings(), {
        mHingeAxis1: axis,
        mHingeAxis2: axis,
        mNormalAxis1: normal,
        mNormalAxis2: normal,
      });
    },
  };

  function newInterface() {
    const [pairs, layers] = [new J.ObjectLayerPairFilterTable(2), new J.BroadPhaseLayerInterfaceTable(2, 2)];
    for (const layer of [0, 1]) {
      pairs.EnableCollision(layer, 1);
      layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
    }
    return new J.JoltInterface(
      Object.assign(new J.JoltSettings(), {
        mMaxWorkerThreads: 0,
        mMaxContactConstraints: 16384,
        mObjectLayerPairFilter: pairs,
        mBroadPhaseLayerInterface: layers,
        mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2),
      }),
    );
  }

  return adapt((model, dt, careful) => {
    const jolt = newInterface();
    const system = jolt.GetPhysicsSystem();
    system.SetGravity(vec(model.gravity));
    if (careful)
      system.SetPhysicsSettings(Object.assign(system.GetPhysicsSettings(), { mMinVelocityForRestitution: 0.01 }));
    const registry = system.GetBodyInterface();
    const addBody = (shape, item) => {
      const motion = item.fixed ? J.EMotionType_Static : J.EMotionType_Dynamic;
      const settings = Object.assign(
        new J.BodyCreationSettings(shape, place(item.position), quat(item.orientation), motion, item.fixed ? 0 : 1),
        {
          mFriction: model.friction,
          mRestitution: model.restitution,
          mLinearDamping: 0,
          mAngularDamping: 0,
          mMaxLinearVelocity: 1e9,
          mMaxAngularVelocity: 1e4,
          mLinearVelocity: vec(item.velocity ?? ZERO),
          mAngularVelocity: vec(item.angularVelocity ?? ZERO),
          mAllowSleeping: model.sleep && !careful,
          mApplyGyroscopicForce: careful,
          mEnhancedInternalEdgeRemoval: careful,
          mMotionQuality: careful ? J.EMotionQuality_LinearCast : J.EMotionQuality_Discrete,
          mAllowedDOFs: item.particle
            ? J.EAllowedDOFs_TranslationX | J.EAllowedDOFs_TranslationY | J.EAllowedDOFs_TranslationZ
            : J.EAllowedDOFs_All,
          mOverrideMassProperties: J.EOverrideMassProperties_CalculateInertia,
        },
      );
      settings.mMassPropertiesOverride.mMass = item.mass ?? 1;
      const body = registry.CreateBody(settings);
      registry.AddBody(body.GetID(), J.EActivation_Activate);
      return body;
    };
    for (const { point, normal } of model.planes) {
      addBody(new J.PlaneShape(new J.Plane(vec(Z), 0)), { position: point, orientation: arc(Z, normal), fixed: true });
    }
    const bodies = model.items.map((item) => addBody(shapes[item.shape.type](item.shape, careful ? 0 : 0.05), item));
    for (const j of model.joints) {
      const settings = Object.assign(joints[j.type](j), { mPoint1: place(j.pointA), mPoint2: place(j.pointB) });
      system.AddConstraint(settings.Create(bodies[j.a], bodies[j.b] ?? jolt.sGetFixedToWorldBody()));
    }
    system.OptimizeBroadPhase();
    const scratch = vec(ZERO);
    const temporary = (v) => {
      scratch.Set(...v);
      return scratch;
    };
    return {
      step: () => jolt.Step(dt, 1),
      state: (i) => ({
        position: list(bodies[i].GetPosition()),
        orientation: [...list(bodies[i].GetRotation()), bodies[i].GetRotation().GetW()],
        velocity: list(bodies[i].GetLinearVelocity()),
        angularVelocity: list(bodies[i].GetAngularVelocity()),
      }),
      push(i, force, torque) {
        bodies[i].AddForce(temporary(force));
        bodies[i].AddTorque(temporary(torque));
      },
      impulse: (i, impulse, point) => bodies[i].AddImpulse(vec(impulse), place(point)),
      free: () => J.destroy(jolt),
    };
  });
}

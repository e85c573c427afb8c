// MuJoCo, as a peer for trees of bodies that hang from the world: in joint coordinates, with RK4.

import { pathToFileURL } from "node:url";
import { add, compose, cross, IDENTITY, inverse, norm, rotate, sub, ZERO } from "../../tests/physics/math.js";
import { adapt, Unsupported } from "./adapter.js";
import { installed } from "./install.js";

const GEOMS = {
  sphere: ({ radius }) => `type="sphere" size="${radius}"`,
  box: ({ size }) => `type="box" size="${size.map((x) => x / 2).join(" ")}"`,
};
const JOINTS = { ball: () => `type="ball"`, hinge: ({ axisA }) => `type="hinge" axis="${axisA.join(" ")}"` };

/** Whether each body starts at rest, and is `a` of one joint, whose `b` is the world or an earlier body. */
function isTree({ items, joints, planes }) {
  const isPlain = (item) =>
    GEOMS[item.shape.type] && !item.particle && !item.fixed && norm(item.velocity) + norm(item.angularVelocity) === 0;
  const hangs = (joint, i) => JOINTS[joint.type] && joint.a === i && joint.b < i && !joint.motor && !joint.limits;
  return planes.length === 0 && joints.length === items.length && items.every(isPlain) && joints.every(hangs);
}

/** The bodies that hang from `parent`, each placed in its axes, as MJCF. */
function branches(model, parent) {
  const { position, orientation } = model.items[parent] ?? { position: ZERO, orientation: IDENTITY };
  const body = (joint) => {
    const item = model.items[joint.a];
    const place = rotate(inverse(orientation), sub(item.position, position));
    const [x, y, z, w] = compose(inverse(orientation), item.orientation);
    return `<body name="b${joint.a}" pos="${place.join(" ")}" quat="${w} ${x} ${y} ${z}">
      <joint ${JOINTS[joint.type](joint)} pos="${joint.localA.join(" ")}"/>
      <geom ${GEOMS[item.shape.type](item.shape)} mass="${item.mass}"/>${branches(model, joint.a)}</body>`;
  };
  return model.joints
    .filter((joint) => joint.b === parent)
    .map(body)
    .join("");
}

export default async function open() {
  const M = await (await import(pathToFileURL(installed("@mujoco/mujoco/mujoco.js")))).default();
  const unsupported = () => {
    throw new Unsupported();
  };

  return adapt((model, dt) => {
    if (!isTree(model)) unsupported();
    // Left to itself it starts again from the first pose when a run blows up, which would hide that.
    const m = M.MjModel.from_xml_string(`<mujoco>
      <option timestep="${dt}" gravity="${model.gravity.join(" ")}" integrator="RK4"><flag autoreset="disable"/></option>
      <worldbody>${branches(model, -1)}</worldbody></mujoco>`);
    const data = new M.MjData(m);
    const ids = model.items.map((_, i) => M.mj_name2id(m, M.mjtObj.mjOBJ_BODY.value, `b${i}`));
    const entry = (array, id, size) => Array.from(array.subarray(size * id, size * (id + 1)));
    let isPlaced = false;
    return {
      step() {
        M.mj_step(m, data);
        isPlaced = false;
      },
      state(i) {
        // A step leaves only the joints' coordinates up to date.
        if (!isPlaced) for (const stage of [M.mj_kinematics, M.mj_comPos, M.mj_comVel]) stage(m, data);
        isPlaced = true;
        const [position, [w, x, y, z]] = [entry(data.xpos, ids[i], 3), entry(data.xquat, ids[i], 4)];
        // A body's velocity is given at the centre of mass of its whole tree, after its ω.
        const [motion, centre] = [entry(data.cvel, ids[i], 6), entry(data.subtree_com, m.body_rootid[ids[i]], 3)];
        const angularVelocity = motion.slice(0, 3);
        const velocity = add(motion.slice(3), cross(angularVelocity, sub(position, centre)));
        return { position, orientation: [x, y, z, w], velocity, angularVelocity };
      },
      push: unsupported,
      impulse: unsupported,
      free() {
        data.delete();
        m.delete();
      },
    };
  });
}

// Mini-golf with three.js. Lengths are metres, and y is up, as three.js has it.

import init, { type BodyDef, type Id, World } from "kinelab";
import * as THREE from "three";

const [G, RADIUS, ROLLING_RESISTANCE] = [9.8, 0.05, 0.12];
const UP = new THREE.Vector3(0, 1, 0);
const TEE = new THREE.Vector3(0, RADIUS, 2.5);
const CUP = new THREE.Vector3(0, 0, -2.2);

await init();
const material = { staticFriction: 0.8, restitution: 0.4, rollingResistance: ROLLING_RESISTANCE };
const world = new World({ gravity: [0, -G, 0], material });

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 5, 5);
camera.lookAt(0, 0, 0.5);
const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(2, 2, -1);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 1));
scene.background = new THREE.Color("#dfeefa");
document.body.append(renderer.domElement);

/** In the order of their ids, which is that of `world.positions()`. */
const meshes: THREE.Mesh[] = [];

function add(geometry: THREE.BufferGeometry, color: string, body: BodyDef): Id<"body"> {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  scene.add(mesh);
  meshes.push(mesh);
  return world.addBody(body);
}

const addBox = (size: THREE.Vector3Tuple, color: string, body: Partial<BodyDef>) =>
  add(new THREE.BoxGeometry(...size), color, { shape: { type: "box", size }, fixed: true, ...body });

/** A smooth bump of height 1 that ends at a radius. */
const bump = (x: number, z: number, radius: number) => Math.max(0, 1 - (x * x + z * z) / radius ** 2) ** 2;

/** A green of 2.4 m by 2.5 m. The engine takes the very arrays that are drawn. */
function addGreen(z: number, height: (x: number, z: number) => number) {
  const geometry = new THREE.PlaneGeometry(2.4, 2.5, 60, 62).rotateX(-Math.PI / 2).translate(0, 0, z);
  const points = geometry.attributes.position;
  for (let i = 0; i < points.count; i++) points.setY(i, height(points.getX(i), points.getZ(i)));
  geometry.computeVertexNormals();
  const shape = { type: "mesh", points: points.array, triangles: geometry.index?.array } as const;
  add(geometry, "#4d9a45", { shape, fixed: true });
}

addGreen(1.75, (x, z) => 0.15 * bump(x + 0.7, z - 1.4, 0.5));
addGreen(-1.75, (x, z) => 0.2 * bump(x - 0.7, z + 1.3, 0.5) - 0.14 * bump(x - CUP.x, z - CUP.z, 0.22));
for (const side of [-1, 1]) {
  addBox([0.1, 0.5, 6.2], "#a97c50", { position: [1.25 * side, -0.1, 0] });
  addBox([2.4, 0.5, 0.1], "#a97c50", { position: [0, -0.1, 3.05 * side] });
}
const bridge = addBox([1, 0.06, 1], "#d9b36c", { position: [0, -0.03, 0] });
const water = addBox([40, 0.1, 40], "#3d85c6", { position: [0, -0.35, 0], sensor: true });
const cup = add(new THREE.SphereGeometry(0.04), "#c0392b", {
  shape: { type: "sphere", radius: 0.04 },
  position: CUP.clone().setY(-0.12),
  fixed: true,
  sensor: true,
});
const ball = add(new THREE.SphereGeometry(RADIUS), "white", {
  shape: { type: "sphere", radius: RADIUS },
  mass: 0.045,
  position: TEE,
});

const marker = new THREE.Mesh(new THREE.TorusGeometry(0.07, 0.012), new THREE.MeshBasicMaterial({ color: "gold" }));
marker.visible = false;
scene.add(marker);

let [strokes, isHoled, clock] = [0, false, 0];
const lie = TEE.clone();
const ballNow = () => new THREE.Vector3(...world.get(ball).position);
const place = (position: THREE.Vector3) =>
  world.set(ball, { position, velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });

/** Whether the ball is still on whatever is under it, which may be the bridge. */
function isAtRest() {
  const origin = ballNow();
  const ground = world.raycast({ origin, direction: [0, -1, 0], maxDistance: 2 * RADIUS, filter: { exclude: ball } });
  const velocity = new THREE.Vector3(...world.get(ball).velocity);
  return ground && velocity.distanceTo(new THREE.Vector3(...world.velocityAt(ground.id, origin))) < 0.05;
}

/** The place on the course that is under the pointer. */
function pick({ clientX, clientY }: PointerEvent) {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const hit = world.raycast({ origin: caster.ray.origin, direction: caster.ray.direction, filter: { exclude: ball } });
  marker.visible = hit !== undefined;
  if (hit) marker.position.set(...hit.point);
  if (hit) marker.lookAt(new THREE.Vector3(...hit.normal).add(marker.position));
  return hit && marker.position.clone();
}

renderer.domElement.addEventListener("pointermove", pick);
renderer.domElement.addEventListener("pointerdown", (event) => {
  const target = pick(event);
  if (isHoled) {
    [strokes, isHoled] = [0, false];
    place(TEE);
  } else if (target && isAtRest()) {
    // On the level a rolling ball slows at a = μr g / (1 + ⅖), and so stops after v² / 2a.
    const way = target.sub(ballNow()).setY(0);
    const velocity = way.setLength(Math.sqrt((2 * ROLLING_RESISTANCE * G * way.length()) / 1.4));
    world.set(ball, { velocity, angularVelocity: UP.clone().cross(velocity).divideScalar(RADIUS) });
    // After a splash it is played from its last place on a green.
    if (Math.abs(ballNow().z) > 0.6) lie.copy(ballNow());
    strokes++;
  }
});

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, 1.4 * camera.aspect);
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let last = performance.now();
renderer.setAnimationLoop((now) => {
  const elapsed = THREE.MathUtils.clamp((now - last) / 1000, 0, 0.25);
  [last, clock] = [now, clock + elapsed];
  world.moveTo(bridge, { position: [0.65 * Math.sin(0.5 * clock), -0.03, 0] });
  const fraction = world.advance(elapsed);

  for (const { type, a, b } of world.takeEvents()) {
    if (type !== "enter" || a !== ball) continue;
    if (b === cup) isHoled = true;
    if (b === water) {
      strokes++;
      place(lie);
    }
  }
  const [positions, orientations] = [world.positions(undefined, fraction), world.orientations(undefined, fraction)];
  for (const [i, mesh] of meshes.entries()) {
    mesh.position.fromArray(positions, 3 * i);
    mesh.quaternion.fromArray(orientations, 4 * i);
  }
  const left = isHoled ? "In the hole! Press to play again." : `${ballNow().distanceTo(CUP).toFixed(2)} m to go.`;
  document.querySelector("output")?.replaceChildren(`Strokes: ${strokes}. ${left}`);
  renderer.render(scene, camera);
});

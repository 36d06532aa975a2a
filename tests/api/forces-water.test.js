// Buoyancy, against Archimedes. The surface is y = 0.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, box, compound, G, open, run, sphere, STEP, toList } from './support.js';

const { PI, sqrt, acos, sin, cos, abs, cbrt } = Math;
const SEA = { type: 'water', position: [0, -50, 0], size: [1000, 100, 1000] };
const aboutZ = (angle) => [0, 0, sin(angle / 2), cos(angle / 2)];

async function launch(context, body, water = {}, settings = {}) {
  const world = await open(context, {
    fields: [{ ...SEA, ...water }],
    bodies: [body],
    ...settings,
  });
  return [world, world.bodies[0]];
}

function settle(world, body, seconds = 90) {
  for (let i = 0; i < seconds / STEP && !body.isSleeping(); i++) world.step();
  assert.ok(body.isSleeping(), `still moving at ${toList(body.getVelocity())}`);
}

/** The depth at which a rising `share` of the volume reaches `wanted`. */
function solve(share, height, wanted) {
  let [low, high] = [0, height];
  for (let i = 0; i < 50; i++) {
    const middle = (low + high) / 2;
    if (share(middle) < wanted) low = middle;
    else high = middle;
  }
  return low;
}

const cap = (r, d) => (PI * d * d * (3 * r - d)) / 3;
const segment = (r, d) => r * r * acos(1 - d / r) - (r - d) * sqrt(d * (2 * r - d));
const ROD = { radius: 0.3, height: 2 };
const OCTAHEDRON = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1];

/** Each has its height, and its volume up to a depth. Its origin is half way up. */
const FLOATERS = {
  raft: [{ shape: box(2, 0.4, 2) }, 0.4, (d) => d],
  ball: [{ shape: sphere(0.5) }, 1, (d) => cap(0.5, d)],
  lentil: [{ shape: sphere(0.5), scale: [3, 1, -2] }, 1, (d) => cap(0.5, d)],
  log: [
    { shape: { type: 'cylinder', ...ROD }, rotation: aboutZ(PI / 2) },
    0.6,
    (d) => segment(0.3, d),
  ],
  capsule: [
    { shape: { type: 'capsule', ...ROD }, rotation: aboutZ(PI / 2) },
    0.6,
    (d) => 2 * segment(0.3, d) + cap(0.3, d),
  ],
  disc: [{ shape: { type: 'cylinder', radius: 1, height: 0.3 } }, 0.3, (d) => d],
  cone: [
    { shape: { type: 'cone', radius: 1, height: 1 }, rotation: aboutZ(PI), lockRotation: true },
    1,
    (d) => d ** 3,
  ],
  octahedron: [
    { shape: { type: 'hull', points: OCTAHEDRON }, lockRotation: true },
    2,
    (d) => (d < 1 ? d ** 3 : 2 - (2 - d) ** 3),
  ],
  catamaran: [
    {
      shape: compound(
        { shape: box(0.5, 0.6, 3), position: [-1, 0, 0] },
        { shape: box(0.5, 0.6, 3), position: [1, 0, 0] },
      ),
    },
    0.6,
    (d) => d,
  ],
};

for (const [name, [definition, height, volume]] of Object.entries(FLOATERS)) {
  test(`a floating ${name} falls asleep at Archimedes' draught`, async (t) => {
    for (const density of [2, 30, 250, 500, 900]) {
      const [world, body] = await launch(t, { ...definition, density, position: [0, height, 0] });
      settle(world, body);
      const draught = solve(volume, height, (density / 1000) * volume(height));
      assertNear((height / 2 - body.getPosition().y) / draught, 1, 0.004);
    }
  });
}

/** The volume and centroid of what is wet, from the lengths of upright lines through the body. */
function soundings(world, { x: halfX, z: halfZ }, isInside = () => true) {
  const count = 120;
  const sum = { volume: 0, x: 0, z: 0 };
  for (let i = 0; i < count * count; i++) {
    const x = halfX * ((2 * (i % count) + 1) / count - 1);
    const z = halfZ * ((2 * Math.floor(i / count) + 1) / count - 1);
    const under = world.raycast({ origin: [x, -5, z], direction: [0, 1, 0] });
    if (!under || !isInside(x, z)) continue;
    const over = world.raycast({ origin: [x, 5, z], direction: [0, -1, 0] }) ?? under;
    const length = Math.max(Math.min(over.point.y, 0) - under.point.y, 0);
    const column = (length * 4 * halfX * halfZ) / count ** 2;
    sum.volume += column;
    sum.x += column * x;
    sum.z += column * z;
  }
  return sum;
}

const TILTED = [
  { shape: box(1.5, 0.5, 0.8) },
  { shape: { type: 'rock', size: [2, 1, 1.5] } },
  { shape: { type: 'cylinder', radius: 0.4, height: 1.6 } },
  { shape: { type: 'cone', radius: 0.7, height: 1.2 } },
  { shape: { type: 'capsule', radiusTop: 0.2, radiusBottom: 0.5, height: 1 } },
  { shape: { type: 'capsule', radius: 0.3, height: 1 }, scale: [2, -1, 1] },
  { shape: sphere(0.5), scale: [2, 1, 1.5] },
];

/** One step of a very heavy body, with unit inertia for each kilogram, measures its load. */
async function compareLoad(t, definition, water, isInside, tolerance) {
  const mass = 1e5;
  const heavy = { mass, inertia: [mass, mass, mass], centerOfMass: [0, 0, 0] };
  const [world, body] = await launch(t, { ...definition, ...heavy }, water);
  const wet = soundings(world, { x: 1.2, z: 1.2 }, isInside);
  body.applyForce([0, mass * G, 0]);
  world.step();
  const perVolume = (1000 * G * STEP) / mass;
  assertNear(body.getVelocity().y / perVolume / wet.volume, 1, tolerance);
  const { x, z } = body.getAngularVelocity();
  assertNear([z / perVolume, -x / perVolume], [wet.x, wet.z], tolerance * wet.volume);
}

test('tilted shapes are buoyed by their wet volume, at its centroid', async (t) => {
  for (const definition of TILTED) {
    for (const [y, ...rotation] of [
      [0.1, 0.3, 0.1, 0.5, 0.8],
      [-0.3, 0.7, -0.2, 0.1, 0.4],
    ]) {
      await compareLoad(t, { ...definition, rotation, position: [0, y, 0] }, {}, undefined, 0.003);
    }
  }
});

test('what sticks out of the side of the water is not buoyed', async (t) => {
  const water = { position: [-5, -50, 0], size: [10.4, 100, 10] };
  for (const [i, definition] of TILTED.entries()) {
    const tilted = { ...definition, rotation: [0.3, 0.1, 0.5, 0.8] };
    await compareLoad(t, tilted, water, (x) => x < 0.2, i < 2 ? 0.003 : 0.03);
  }
});

test('a block floats in two layers of liquid', async (t) => {
  const [world, body] = await launch(t, { shape: box(3, 1, 3), density: 700 });
  world.addField({ type: 'water', position: [0, 0.125, 0], size: [50, 0.25, 50], density: 800 });
  settle(world, body);
  assertNear(0.5 - body.getPosition().y, 0.7 - 0.8 * 0.25, 0.002);
});

test('the surface is the highest face, whichever way is up', async (t) => {
  const water = { position: [0, 0, -5], size: [10, 10, 10], rotation: aboutZ(1) };
  const raft = { shape: box(2, 2, 0.4), density: 250 };
  const [world, body] = await launch(t, raft, water, { gravity: [0, 0, -G] });
  settle(world, body);
  assertNear(body.getPosition().z, 0.1, 0.001);
});

test('a plank rights itself from its edge, its end and upside down', async (t) => {
  for (const rotation of [[0.68, 0, 0, 0.73], aboutZ(1.5), aboutZ(2.5)]) {
    for (const density of [20, 500]) {
      const [world, body] = await launch(t, { shape: box(2, 0.1, 0.5), density, rotation });
      settle(world, body);
      const { x, z } = body.getRotation();
      assert.ok(abs(1 - 2 * (x * x + z * z)) > cos(0.005));
      assertNear((0.05 - body.getPosition().y) / (density / 1e4), 1, 0.005);
    }
  }
});

test('a raft bobs with the period 2π √(draught / g), and keeps its energy', async (t) => {
  const still = { dragCoefficient: 0, liftCoefficient: 0, dampingRatio: 0 };
  const raft = { shape: box(3, 1, 3), density: 500, position: [0, 0.2, 0] };
  const [world, body] = await launch(t, raft, still);
  run(world, 600);
  assertNear(body.getPosition().y, 0.2 * cos(10 * sqrt(G / 0.5)), 0.003);
});

test('a stone sinks at its terminal velocity, and drifts with the current', async (t) => {
  const stone = { shape: sphere(0.1), density: 2500, position: [0, -1, 0] };
  const [world, body] = await launch(t, stone, { dragCoefficient: 0.47, velocity: [1, 0, 0] });
  run(world, 600);
  assertNear(body.getVelocity(), [1, -sqrt((8 * 0.1 * 1.5 * G) / (3 * 0.47)), 0], 0.002);
});

test('a floating body drifts with the current', async (t) => {
  const [world, body] = await launch(
    t,
    { shape: box(1, 0.3, 1), density: 400 },
    { velocity: [0, 0, 2] },
  );
  assertNear(run(world, 900).bodies[0].getVelocity(), [0, 0, 2], 0.01);
  assert.ok(!body.isSleeping());
});

test('very light bodies rise no faster than drag allows, and come to rest', async (t) => {
  for (const shape of [
    sphere(0.2),
    box(0.4),
    box(1, 0.02, 0.5),
    sphere(0.01),
    { type: 'cone', ...ROD },
  ]) {
    for (const density of [0.01, 1, 10]) {
      const start = { position: [0, -3, 0], rotation: [0.3, 0.1, 0.5, 0.8] };
      const [world, body] = await launch(t, { shape, density, ...start });
      for (let i = 0; i < 300; i++) {
        world.step();
        assert.ok(Math.hypot(...toList(body.getVelocity())) < 8, `${shape.type} of ${density}`);
      }
      settle(world, body);
    }
  }
});

test('a moored float pulls with its whole buoyancy', async (t) => {
  const [world] = await launch(t, { shape: sphere(0.5), density: 1, position: [0, -3, 0] });
  const rope = world.addJoint({ type: 'ball', bodyB: 0, anchor: [0, -5, 0] });
  run(world, 20);
  assertNear(abs(rope.getForce().y) / (999 * G * cap(0.5, 1)), 1, 0.002);
});

test('a raft settles by the weight of its cargo', async (t) => {
  const [world, raft] = await launch(t, { shape: box(3, 0.5, 3), density: 100 });
  world.addBody({ shape: box(1), mass: 900, position: [0, 0.8, 0] });
  settle(world, raft);
  assertNear(0.25 - raft.getPosition().y, 0.15, 0.001);
});

test('sleepers wake when the water rises or goes', async (t) => {
  const [world, body] = await launch(t, { shape: sphere(cbrt(0.1)), density: 500 });
  const [water] = world.fields;
  settle(world, body);
  water.configure({ density: 1000 });
  assert.ok(body.isSleeping());
  water.configure({ position: [0, -49, 0] });
  settle(world, body);
  assertNear(body.getPosition().y, 1, 0.002);
  water.remove();
  assertNear(run(world, 30).bodies[0].getVelocity().y, -G / 2, 0.001);
});

test('a square bar of half the density of water floats with an edge up', async (t) => {
  const [world, bar] = await launch(t, {
    shape: box(1, 1, 6),
    density: 500,
    rotation: aboutZ(0.04),
  });
  settle(world, bar);
  assertNear(2 * Math.asin(bar.getRotation().z), PI / 4, 0.01);
});

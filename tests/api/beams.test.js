import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Quaternion, Vector3 } from 'three';
import { assertNear, assertRefused, box, G, open, run, toList, WEIGHTLESS } from './support.js';

const MATERIALS = {
  rubber: { youngsModulus: 1e7, density: 1100 },
  wood: { youngsModulus: 1e10, density: 600 },
  steel: { youngsModulus: 2e11, density: 7850 },
};

const [LENGTH, DEPTH, WIDTH] = [2, 0.04, 0.08];
const MOMENT = (WIDTH * DEPTH ** 3) / 12;

/** Along x from the origin, where it is held. */
async function cantilever(context, { density, ...beam }, body = {}, scene = WEIGHTLESS) {
  const shape = box(LENGTH, DEPTH, WIDTH);
  const world = await open(context, {
    ...scene,
    bodies: [{ shape, position: [LENGTH / 2, 0, 0], density, ...body }],
    joints: [{ type: 'fixed', bodyB: 0, anchor: [0, 0, 0] }],
  });
  const made = world.bodies[0].subdivide({ segments: 20, dampingRatio: 1, ...beam });
  const last = made.segments.at(-1);
  const turn = () => new Quaternion(...toList(last.getRotation()));
  const arm = new Vector3(LENGTH, 0, 0).sub(last.getPosition()).applyQuaternion(turn().invert());
  const tip = () => arm.clone().applyQuaternion(turn()).add(last.getPosition());
  /** The force grows for the first half of the time, so as not to overshoot. */
  const load = (force, steps = 120) => {
    for (let i = 1; i <= steps; i++) {
      const share = Math.min(1, (2 * i) / steps);
      last.applyForce(
        force.map((part) => share * part),
        tip(),
      );
      world.step();
    }
    return tip();
  };
  return { world, ...made, tip, load };
}

const assertWithin = (actual, expected, share) =>
  assertNear(actual, expected, share * Math.abs(expected));

describe('a cantilever of 20 segments', () => {
  for (const [name, material] of Object.entries(MATERIALS)) {
    test(`of ${name} bends by FL³/3EI either way, and springs back`, async (context) => {
      const { load } = await cantilever(context, material);
      const steps = name === 'rubber' ? 600 : 120;
      const force = (0.02 * 3 * material.youngsModulus * MOMENT) / LENGTH ** 3;
      const { y, z } = load([0, -force, force], steps);
      assertWithin(y, -0.02, 0.02);
      assertWithin(z, 0.02 * (DEPTH / WIDTH) ** 2, 0.02);
      assertNear(load([0, 0, 0], steps), [LENGTH, 0, 0], 1e-4);
    });
  }

  const rods = {
    cylinder: [{ type: 'cylinder', radius: 0.03, height: LENGTH }, (Math.PI * 0.03 ** 4) / 4],
    'triangular hull': [
      {
        type: 'hull',
        points: [-1, 1].flatMap((y) => [0.04, y, 0, -0.02, y, 0.03, -0.02, y, -0.03]),
      },
      0.06 ** 4 / 36,
    ],
  };
  for (const [name, [shape, moment]] of Object.entries(rods)) {
    test(`takes its cross-section from a ${name}`, async (context) => {
      const rotation = [0, 0, -Math.SQRT1_2, Math.SQRT1_2];
      const { load } = await cantilever(context, MATERIALS.wood, { shape, rotation });
      assertWithin(load([0, 10, 0]).y, (10 * LENGTH ** 3) / (3e10 * moment), 0.02);
    });
  }

  test('sags under its weight by wL⁴/8EI', async (context) => {
    const { world, tip } = await cantilever(context, MATERIALS.steel, {}, {});
    run(world, 120);
    assertWithin(tip().y, (-7850 * WIDTH * DEPTH * G * LENGTH ** 4) / (8 * 2e11 * MOMENT), 0.02);
  });

  test('stretches by FL/EA', async (context) => {
    const { load } = await cantilever(context, MATERIALS.rubber);
    assertWithin(load([100, 0, 0]).x - LENGTH, (100 * LENGTH) / (1e7 * WIDTH * DEPTH), 0.02);
  });

  test('twists by TL/GJ', async (context) => {
    const shape = { type: 'cylinder', radius: 0.03, height: LENGTH };
    const body = { shape, rotation: [0, 0, -Math.SQRT1_2, Math.SQRT1_2] };
    const { world, segments, joints } = await cantilever(context, MATERIALS.wood, body);
    for (let i = 0; i < 60; i++) {
      segments.at(-1).applyTorque([100, 0, 0]);
      world.step();
    }
    const twist = joints.reduce((sum, joint) => sum + joint.getPosition('rotationX'), 0);
    assertWithin(twist, (100 * LENGTH) / ((1e10 / 2.6) * (Math.PI / 2) * 0.03 ** 4), 0.02);
  });

  test('swings at 3.516 √(EI/ρAL⁴)', async (context) => {
    const soft = { youngsModulus: 1e9, density: 1000, dampingRatio: 0.02 };
    const { world, tip, load } = await cantilever(context, soft);
    load([0, 2, 0], 240);
    const crossings = [];
    for (let step = 0, before = 1; step < 300; step++, before = tip().y, world.step()) {
      if (step > 0 && before > 0 && tip().y <= 0) crossings.push(step);
    }
    const omega = 3.516 * Math.sqrt((1e9 * MOMENT) / (1000 * WIDTH * DEPTH * LENGTH ** 4));
    assertWithin((crossings[3] - crossings[0]) / 3 / 60, (2 * Math.PI) / omega, 0.03);
  });
});

describe('past its limits', () => {
  /** The load at the tip that gives the first joint this stress: σ = M c / I. */
  const forceFor = (stress, moment = MOMENT, reach = DEPTH / 2) =>
    (stress * moment) / reach / (0.95 * LENGTH);

  test('it springs back below the yield stress, and stays bent above', async (context) => {
    const steel = { ...MATERIALS.steel, yieldStress: 2.5e8, dampingRatio: 0.05 };
    const { world, load } = await cantilever(context, steel);
    load([0, -forceFor(0.95 * 2.5e8), 0]);
    assertNear(load([0, 0, 0], 240).y, 0, 1e-4);
    load([0, -forceFor(1.05 * 2.5e8), 0], 240);
    // Only the first joint gives, by its excess moment over its stiffness, times 1 / 0.01 - 1.
    const angle = ((0.05 * 2.5e8) / (2e11 * (DEPTH / 2))) * (1.5 * 0.1) * 99;
    const bent = load([0, 0, 0], 240).y;
    assertWithin(bent, -angle * 0.95 * LENGTH, 0.1);

    const copy = run(await open(context, JSON.parse(JSON.stringify(world.toScene()))), 60);
    assertNear(copy.bodies.at(-1).getPosition(), world.bodies.at(-1).getPosition(), 1e-4);
  });

  const ways = {
    'the thin way': (stress) => [0, forceFor(stress), 0],
    'the thick way': (stress) => [0, 0, forceFor(stress, (DEPTH * WIDTH ** 3) / 12, WIDTH / 2)],
    pulled: (stress) => [stress * WIDTH * DEPTH, 0, 0],
  };
  for (const [name, forceAt] of Object.entries(ways)) {
    test(`it snaps at its strength, ${name}`, async (context) => {
      const { world, joints, load } = await cantilever(context, {
        ...MATERIALS.wood,
        strength: 1e7,
      });
      const broken = [];
      world.on('jointBreak', ({ joint }) => broken.push(joint));
      load(forceAt(0.97e7));
      assert.deepEqual(broken, []);
      load(forceAt(1.03e7));
      assert.ok(broken.includes(joints[0]) || (name === 'pulled' && broken.length > 0));
    });
  }
});

test('a saved beam keeps its strength', async (context) => {
  const { world } = await cantilever(context, { ...MATERIALS.wood, strength: 1e7 });
  const copy = await open(context, JSON.parse(JSON.stringify(world.toScene())));
  assertWithin(copy.joints[1].getAxis('rotationZ').motor.snapTorque, (1e7 * MOMENT) / 0.02, 1e-4);
});

test('a scene makes its beams last, and their joints go to the nearest segments', async (context) => {
  const world = await open(context, {
    bodies: [
      { shape: box(0.1, 0.1, 4), name: 'plank' },
      { shape: box(), position: [0, -2, 2] },
    ],
    joints: [{ type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 0, 2] }],
    beams: [{ body: 0, youngsModulus: 1e10, segments: 4 }],
  });
  const segments = world.bodies.slice(1);
  assertNear(
    segments.map((segment) => segment.getPosition().z),
    [-1.5, -0.5, 0.5, 1.5],
  );
  assert.ok(segments.every(({ name }) => name === 'plank'));
  assert.deepEqual(segments[0].colliders[0].shape.type, 'box');
  assert.equal(world.joints.length, 4);
  assert.equal(world.joints[0].bodyA, segments[3]);
  assertNear(world.joints[0].frameA.position, [0, 0, 0.5]);
});

test('impossible input is refused', async (context) => {
  const world = await open(context, { bodies: [{ shape: box(), type: 'static' }] });
  const [wall] = world.bodies;
  assertRefused(() => wall.subdivide({ youngsModulus: 1 }), 'wrong-body-type', 'dynamic');
  assertRefused(() => wall.subdivide({ youngsModulus: 0 }), 'out-of-range', 'youngsModulus');
  assertRefused(() => wall.subdivide({}), 'missing-value', 'youngsModulus');
  const beam = { body: 0, youngsModulus: 1e9 };
  const twice = { bodies: [{ shape: box() }], beams: [beam, beam] };
  await assert.rejects(open(context, twice), /beams\[1\].*already/);
  await assert.rejects(open(context, { beams: [beam] }), /beams\[0\]\.body is 0/);
});

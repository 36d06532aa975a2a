import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorldSync } from 'cairn-physics';
import { gapOf } from './joint-gap.js';
import { assertBelow, between, positionOf, rotate, rotationOf, simulate } from './mechanics.js';
import { assertNear, assertRefused, floor, G, open, sphere } from './support.js';

const SPAN = { from: [-4, 5, 3], to: [4, 5, -3], count: 20 }; // 10 m
const massOf = (world) => world.bodies.reduce((sum, body) => sum + body.getMass(), 0);
const widestGap = (world) => Math.max(...world.joints.map(gapOf));

test('a slack rope starts as a catenary, and so stays as it is', async (t) => {
  // y = a cosh(x / a) with a = 5 has this length over 10 m, and sags by a (cosh 1 - 1).
  const rope = {
    type: 'rope',
    ...SPAN,
    length: 10 * Math.sinh(1),
    fromBody: 'world',
    toBody: 'world',
  };
  const world = await open(t, { generators: [rope] });
  const start = world.bodies.map(positionOf);
  assert.deepEqual([world.bodies.length, world.joints.length], [20, 21]);
  assertNear(Math.min(...start.map(([, y]) => y)), 5 - 5 * (Math.cosh(1) - 1), 0.02);
  simulate(world, 2);
  const moves = world.bodies.map((body, i) => between(positionOf(body), start[i]));
  assertBelow(Math.max(...moves), 0.005, 'The most that a link moved');
});

test("a bridge's planks lie flat across it, and its ends share their weight", async (t) => {
  const bridge = { type: 'bridge', ...SPAN, body: { mass: 10 } };
  const world = simulate(await open(t, { generators: [bridge] }), 2);
  for (const plank of world.bodies)
    assertNear(rotate(rotationOf(plank), [0, 0, 1]), [0.6, 0, 0.8], 1e-3);
  for (const end of [0, -1]) assertNear(world.joints.at(end).getForce().y, 100 * G, 2 * G);
});

test('a bridge bears a light load, and breaks under a heavy one', async (t) => {
  const jointsLeftUnder = async (mass) => {
    const bridge = { type: 'bridge', ...SPAN, body: { mass: 10 }, breakForce: 10_000 };
    const bodies = [{ shape: sphere(0.5), position: [0, 4.75, 0], mass }];
    return simulate(await open(t, { bodies, generators: [bridge] }), 2).joints.length;
  };
  assert.equal(await jointsLeftUnder(50), 21);
  assert.ok((await jointsLeftUnder(2000)) < 21);
});

test('a span that its links cannot make is refused', async (t) => {
  await open(t);
  const rope = (more) => () =>
    createWorldSync({ generators: [{ type: 'rope', ...SPAN, ...more }] });
  assertRefused(rope({ length: 9 }), 'out-of-range', 'generators[0].length is 9');
  assertRefused(rope({ length: 11, count: 1 }), 'out-of-range', 'more links');
  assertRefused(rope({ toBody: 'wall' }), 'bad-value', 'generators[0].toBody', '"world"');
  assertRefused(rope({ count: 1e9 }), 'limit', 'bodies');
});

test('a ragdoll has its height and mass, and starts whole and within its limits', async (t) => {
  const generators = [{ type: 'ragdoll', height: 2, mass: 90, position: [1, 2, 3] }];
  const world = await open(t, { gravity: [0, 0, 0], generators });
  const start = world.bodies.map(positionOf).flat();
  assertNear(massOf(world), 90, 1e-3);
  assertNear(world.raycast({ origin: [1, 9, 3], direction: [0, -1, 0] }).point.y, 4, 1e-3);
  assertNear(world.raycast({ origin: [1.11, 0, 3], direction: [0, 1, 0] }).point.y, 2, 1e-3);
  assertBelow(widestGap(world), 1e-5, 'The widest gap');
  assertNear(simulate(world, 1).bodies.map(positionOf).flat(), start, 1e-4);
});

test('ragdolls fall in a heap, keep their joints and limits, and go to sleep', async (t) => {
  const generators = [{ type: 'ragdoll', count: [1, 12, 1], position: [0, 0.5, 0], seed: 1 }];
  const world = await open(t, { bodies: [floor()], generators });
  while (world.stats.awakeBodyCount > 0 && world.stats.stepCount < 900) world.step();
  assert.equal(world.stats.awakeBodyCount, 0);
  assertBelow(widestGap(world), 0.005, 'The widest gap');
  for (const joint of world.joints) {
    const isHinge = joint.type === 'hinge';
    const [low, high] = isHinge ? joint.getLimits() : joint.getTwistLimits();
    const angle = isHinge ? joint.getAngle() : joint.getTwist();
    const swing = isHinge ? 0 : joint.getSwing() - joint.getSwingLimit();
    assertBelow(Math.max(low - angle, angle - high, swing), 0.03, `The excess of a ${joint.name}`);
  }
});

test('a generator runs in a living world as in a scene, or leaves nothing behind', async (t) => {
  const rope = { type: 'rope', ...SPAN, length: 11, fromBody: 0 };
  const generators = [{ type: 'ragdoll', seed: 4, position: [0, 1, 0] }, rope];
  const loaded = await open(t, { bodies: [floor()], generators });
  const world = await open(t, { bodies: [floor()] });
  const [{ bodies, joints }] = generators.map((generator) => world.generate(generator));
  assert.deepEqual([bodies[2].name, joints[1].name], ['head', 'neck']);
  assert.equal(simulate(world, 0.5).hash(), simulate(loaded, 0.5).hash());

  const grid = { type: 'grid', count: [2, 1, 1], body: { shape: [sphere(), 'none'] } };
  assertRefused(() => world.generate(grid), 'unknown-shape');
  assertRefused(() => world.generate({ ...rope, toBody: 99 }), 'bad-index', 'generator.toBody');
  assert.deepEqual(world.toScene(), loaded.toScene());
});

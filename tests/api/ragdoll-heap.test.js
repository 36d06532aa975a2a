import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gapOf } from './joint-gap.js';
import { assertBelow, walls } from './mechanics.js';
import { floor, open } from './support.js';

test('200 ragdolls fall in a heap, stay whole, and go to sleep', async (t) => {
  const generators = [{ type: 'ragdoll', count: [5, 8, 5], position: [0, 0.5, 0], seed: 7 }];
  const world = await open(t, { bodies: [floor(), ...walls(11, 20)], generators });
  while (world.stats.awakeBodyCount > 0 && world.stepCount < 900) world.step();
  assert.equal(world.stats.awakeBodyCount, 0);
  assertBelow(Math.max(...world.joints.map(gapOf)), 0.005, 'The widest gap');
});

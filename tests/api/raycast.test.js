import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, box, open, sphere } from './support.js';

const DOWN = { origin: [0, 5, 0], direction: [0, -1, 0] };

test('query-before-step', async (t) => {
  const world = await open(t);
  const cube = world.addBody({ type: 'static', shape: box(2) });
  assertNear(world.raycast(DOWN).distance, 4, 1e-4);
  cube.setPosition([0, 1, 0]);
  assertNear(world.raycast(DOWN).distance, 3, 1e-4);
  cube.remove();
  assert.equal(world.raycast(DOWN), null);
});

test('a ray gives the nearest body, with the point and normal', async (t) => {
  const bodies = [{ shape: box(20), position: [0, -20, 0] }, { shape: sphere(5) }];
  const world = await open(t, { bodies });
  for (const length of [1e-60, 1, 1e12]) {
    const hit = world.raycast({ origin: { x: 3, y: 10, z: 0 }, direction: [0, -length, 0] });
    assert.equal(hit.body, world.bodies[1]);
    assertNear(hit.distance, 6);
    assertNear(hit.point, [3, 4, 0]);
    assertNear(hit.normal, [0.6, 0.8, 0]);
  }
});

test('a ray stops at maxDistance, and passes out of the body that it starts in', async (t) => {
  const world = await open(t, { bodies: [{ shape: box(2) }] });
  assert.equal(world.raycast({ ...DOWN, maxDistance: 3.9 }), null);
  assert.ok(world.raycast({ ...DOWN, maxDistance: 4.1 }));
  assert.ok(world.raycast({ ...DOWN, maxDistance: Infinity }));
  assert.equal(world.raycast({ ...DOWN, origin: [0, 0, 0] }), null);
});

test('a bad ray is refused', async (t) => {
  const world = await open(t);
  const cast = (more) => () => world.raycast({ ...DOWN, ...more });
  assertRefused(cast({ direction: [0, 0, 0] }), 'out-of-range', 'ray.direction');
  assertRefused(cast({ maxDistance: -1 }), 'out-of-range', 'ray.maxDistance');
  assertRefused(cast({ maxDist: 1 }), 'unknown-key', 'Did you mean "maxDistance"?');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, box, floor, G, open, run, sphere } from './support.js';

async function openSleeper(context) {
  const bodies = [floor(), { shape: box(), position: [0, 0.5, 0], mass: 1 }];
  const world = run(await open(context, { bodies }), 120);
  assert.ok(world.bodies[1].isSleeping());
  return [world, world.bodies[1]];
}

test('wake-on-removal', async (t) => {
  const world = await open(t);
  const shelf = world.addBody({ type: 'static', shape: box(4, 0.2, 4), position: [0, 4.9, 0] });
  const boxes = [0, 1, 2].map((i) => world.addBody({ shape: box(), position: [0, 5.5 + i, 0] }));
  run(world, 180);
  assert.ok(boxes.every((body) => body.isSleeping()));
  shelf.remove();
  run(world, 30);
  for (const body of boxes) assertNear(body.getVelocity().y, -4.9, 0.2);
});

test('wake-on-gravity-change', async (t) => {
  const world = await open(t, { gravity: [0, 0, 0], bodies: [{ shape: sphere() }] });
  const [ball] = run(world, 120).bodies;
  assert.ok(ball.isSleeping());
  world.setGravity({ x: 0, y: -G, z: 0 });
  assert.deepEqual(world.getGravity(), { x: 0, y: -G, z: 0 });
  run(world, 30);
  assertNear(ball.getVelocity().y, -4.9, 0.2);
});

const WAKERS = {
  wake: (body) => body.wake(),
  applyForce: (body) => body.applyForce([1, 0, 0]),
  applyTorque: (body) => body.applyTorque([1, 0, 0]),
  applyImpulse: (body) => body.applyImpulse([1, 0, 0]),
  setVelocity: (body) => body.setVelocity([1, 0, 0]),
  setPosition: (body) => body.setPosition([0, 3, 0]),
  setGravityScale: (body) => body.setGravityScale(-1),
  'turning sleep off': (_, world) => world.configure({ sleep: false }),
};

for (const [name, act] of Object.entries(WAKERS)) {
  test(`${name} wakes a body`, async (t) => {
    const [world, body] = await openSleeper(t);
    act(body, world);
    assert.equal(body.isSleeping(), false);
    assert.equal(world.stats.awakeBodyCount, 1);
  });
}

test('reading, and changing another setting, leave a body asleep', async (t) => {
  const [world, body] = await openSleeper(t);
  world.raycast({ origin: [0, 5, 0], direction: [0, -1, 0] });
  world.toScene();
  world.configure({ maxStepsPerAdvance: 8 });
  assert.ok(body.isSleeping());
});

// advance(), and the buffers that a renderer reads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, box, floor, open, poseIn, run } from './support.js';
import { sphere, toList, WEIGHTLESS } from './support.js';

/** Steps of 1/8 s add up exactly. The ball goes 1 m in each. */
async function openGlider(context) {
  const world = await open(context, { ...WEIGHTLESS, timeStep: 0.125 });
  return [world, world.addBody({ shape: sphere(), velocity: [8, 0, 0] })];
}

const drawnX = (world, body) => poseIn(world.interpolatedTransforms, body)[0];

test('transforms holds each origin at its slot, before and after a step', async (t) => {
  const world = await open(t, { bodies: [floor()] });
  const shape = { type: 'compound', children: [{ shape: box(), position: [1, 0, 0] }] };
  const body = world.addBody({ shape, position: [1, 8, 3], angularVelocity: [1, 2, 3] });
  assert.deepEqual(poseIn(world.transforms, body), [1, 8, 3, 0, 0, 0, 1]);
  const buffer = world.transforms;
  run(world, 10);
  const pose = [...toList(body.getPosition()), ...toList(body.getRotation())];
  assertNear(poseIn(world.transforms, body), pose);
  assert.deepEqual(poseIn(world.transforms, world.bodies[0]), [0, -1, 0, 0, 0, 0, 1]);
  assert.equal(buffer.length > 0 ? buffer : world.transforms, world.transforms);
});

test('an empty world has empty buffers', async (t) => {
  const { transforms, interpolatedTransforms, movedSlots } = run(await open(t), 1);
  assert.deepEqual(
    [transforms.length, interpolatedTransforms.length, movedSlots.length],
    [0, 0, 0],
  );
});

test('advance takes the steps that are due, and blends across the last', async (t) => {
  const [world, ball] = await openGlider(t);
  assert.equal(world.advance(0.0625), 0);
  assertNear(drawnX(world, ball), 0);
  assert.equal(world.advance(0.21875), 2);
  assertNear(ball.getPosition().x, 2);
  assertNear(drawnX(world, ball), 1.25);
  assert.equal(world.advance(0.0625), 0);
  assertNear(drawnX(world, ball), 1.75);
  world.step();
  assertNear(drawnX(world, ball), 3);
});

test('advance drops the time past its cap', async (t) => {
  const [world] = await openGlider(t);
  assert.equal(world.advance(100), 4);
  assert.equal(world.advance(0), 0);
  world.configure({ maxStepsPerAdvance: 10 });
  assert.equal(world.advance(100), 10);
  assert.equal(world.stats.stepCount, 14);
  assertRefused(() => world.advance(-1), 'out-of-range', 'seconds');
  assertRefused(() => world.advance(NaN), 'not-finite', 'seconds');
  assertRefused(() => world.advance(), 'missing-value', 'seconds');
});

test('forces from beforeStep give one result at any frame rate', async (t) => {
  const hashAt = async (frames) => {
    const [world, ball] = await openGlider(t);
    for (let i = 0; i < frames; i++) world.advance(2 / frames, () => ball.applyForce([0, 50, 0]));
    assertNear(ball.getVelocity().y, (50 * 2) / ball.getMass());
    return world.hash();
  };
  assert.equal(await hashAt(4), await hashAt(64));
});

test('beforeStep may dispose of the world', async (t) => {
  const [world] = await openGlider(t);
  const steps = world.advance(0.5, () => world.stats.stepCount === 1 && world.dispose());
  assert.equal(steps, 1);
});

test('a teleport shows at once, with no smear', async (t) => {
  const [world, ball] = await openGlider(t);
  world.advance(0.1875);
  assertNear(drawnX(world, ball), 0.5);
  ball.setPosition([50, 0, 0]);
  assert.equal(poseIn(world.transforms, ball)[0], 50);
  assert.equal(drawnX(world, ball), 50);
  assert.deepEqual([...world.movedSlots], [ball.slot]);
});

test('movedSlots leaves out static and sleeping bodies', async (t) => {
  const world = await open(t, { bodies: [floor(), { shape: box(), position: [0, 0.5, 0] }] });
  const glider = world.addBody({ type: 'kinematic', shape: box(), position: [0, 9, 0] });
  glider.setVelocity([1, 0, 0]);
  assert.equal(world.movedSlots.length, 3);
  for (let i = 0; i < 120; i++) assert.ok(run(world, 1).movedSlots.includes(glider.slot));
  assert.deepEqual([...world.movedSlots], [glider.slot]);
  assert.deepEqual([...world.movedSlots], [glider.slot], 'a second read gives the same');
});

test('copying only the moved slots keeps a picture right, and changes no result', async (t) => {
  const cubes = { type: 'grid', count: [3, 2, 1], spacing: [2, 2, 2], position: [0, 1, 0] };
  const scene = { bodies: [floor()], generators: [{ ...cubes, body: { shape: box() } }] };
  const [world, unwatched] = [await open(t, scene), await open(t, scene)];
  const picture = new Map();
  for (let frame = 0; frame < 200; frame++) {
    run(unwatched, world.advance(frame % 3 === 0 ? 0.04 : 0.011));
    for (const slot of world.movedSlots) {
      picture.set(slot, poseIn(world.interpolatedTransforms, { slot }));
    }
  }
  for (const body of world.bodies)
    assertNear(picture.get(body.slot), poseIn(world.transforms, body));
  assert.equal(world.stats.awakeBodyCount, 0);
  assert.equal(world.hash(), unwatched.hash());
});

test('getters fill and return their target', async (t) => {
  const [world, ball] = await openGlider(t);
  const target = { x: 9, y: 9, z: 9 };
  assert.equal(ball.getVelocity(target), target);
  assert.deepEqual(target, { x: 8, y: 0, z: 0 });
  assert.equal(world.getGravity(target), target);
  assert.deepEqual(target, { x: 0, y: 0, z: 0 });
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { box, floor, open, poseIn, run, sphere } from './support.js';

// The memory never shrinks, so these run in order of how much they need.

test('create-remove-churn', async (t) => {
  const world = await open(t);
  const playRound = (round) => {
    for (let i = 0; i < 1000; i++) {
      const size = 0.5 + (1000 * round + i) * 1e-6;
      const shape = i % 2 === 0 ? box(size) : sphere(size / 2);
      world.addBody({ shape, position: [2 * (i % 32), 0, 2 * Math.floor(i / 32)] });
    }
    assert.equal(run(world, 1).stats.shapeCount, 1000);
    for (const body of world.bodies) body.remove();
    return world.stats.memoryBytes;
  };
  const sizes = Array.from({ length: 500 }, (_, round) => playRound(round));
  assert.equal(sizes[499], sizes[9]);
  assert.equal(world.stats.shapeCount, 0);
});

test('disposed and refused worlds give their memory back', async (t) => {
  const generators = [{ type: 'pyramid', base: 20, position: [0, 0.5, 0], body: { shape: box() } }];
  const line = { type: 'hull', points: [0, 0, 0, 1, 0, 0, 2, 0, 0] };
  const refused = [...generators, { type: 'grid', count: [1, 1, 1], body: { shape: line } }];
  const sizes = [];
  for (let round = 0; round < 100; round++) {
    await assert.rejects(open(t, { generators: refused }), { code: 'degenerate-shape' });
    const world = run(await open(t, { bodies: [floor()], generators }), 1);
    sizes.push(world.stats.memoryBytes);
    world.dispose();
  }
  assert.equal(sizes[99], sizes[9]);
});

test('many-worlds', async (t) => {
  const body = { shape: [box(0.5), sphere(0.3)] };
  const scatter = { type: 'scatter', count: 9, size: [2, 3, 2], position: [0, 1.5, 0], body };
  const sceneOf = (seed) => ({ bodies: [floor()], generators: [{ ...scatter, seed }] });
  const alone = [];
  for (let seed = 0; seed < 200; seed++) {
    const world = await open(t, sceneOf(seed));
    alone.push([run(world, 60).hash(), run(world, 10).hash()]);
    world.dispose();
  }
  assert.equal(new Set(alone.flat()).size, 400);

  const worlds = await Promise.all(alone.map((_, seed) => open(t, sceneOf(seed))));
  for (let step = 0; step < 60; step++) for (const world of worlds) world.step();
  worlds.forEach((world, i) => assert.equal(world.hash(), alone[i][0]));
  assert.ok(worlds[0].stats.memoryBytes < 256 * 2 ** 20);
  for (let i = 0; i < 200; i += 2) worlds[i].dispose();
  for (let i = 1; i < 200; i += 2) assert.equal(run(worlds[i], 10).hash(), alone[i][1]);
});

test('memory-grows-safely', async (t) => {
  const fixed = { type: 'static', shape: box(), position: [1, 2, 3] };
  const [world, bystander] = [await open(t), await open(t, { bodies: [fixed] })];
  const first = world.addBody(fixed);
  const readPoses = () => [
    poseIn(world.transforms, first),
    poseIn(bystander.transforms, bystander.bodies[0]),
    poseIn(bystander.interpolatedTransforms, bystander.bodies[0]),
    [...bystander.movedSlots],
  ];
  const [poses, { memoryBytes }] = [readPoses(), world.stats];
  for (let i = 0; i < 20_000 || world.stats.memoryBytes === memoryBytes; i++) {
    world.addBody({ shape: box(), position: [10 + 2 * (i % 200), 0, 2 * Math.floor(i / 200)] });
  }
  world.step();
  assert.deepEqual(first.getPosition(), { x: 1, y: 2, z: 3 });
  assert.deepEqual(readPoses(), poses);
  assert.deepEqual(poses[0], [1, 2, 3, 0, 0, 0, 1]);
});

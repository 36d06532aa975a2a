import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decomposeMesh, decomposeMeshSync, loadCairn } from 'cairn-physics';
import { cup, knot, lathe, torus, volumeOf } from './models.js';
import { assertNear, assertRefused, distance, floor, open, run, sphere } from './support.js';

const FORMS = {
  'a mesh': (mesh) => mesh,
  'a saved compound': async (mesh) => JSON.parse(JSON.stringify(await decomposeMesh(mesh))),
};

for (const [form, shapeOf] of Object.entries(FORMS)) {
  test(`a torus slides down a snug peg, as ${form}`, async (t) => {
    const shape = await shapeOf(torus(1, 0.3));
    const peg = { type: 'capsule', radius: 0.95 * 0.7, height: 4 };
    const world = await open(t, { bodies: [floor(), { type: 'static', shape: peg }] });
    const ring = world.addBody({ shape, position: [0.05, 3.5, 0] });
    run(world, 240);
    assertNear(ring.getPosition().y, 0.3, 0.005);
    assertNear(ring.getPosition(), [0, 0.3, 0], 0.05);
    assertNear(ring.getMass() / volumeOf(torus(1, 0.3)), 1000, 0.1);
  });

  for (const wall of [0.08, 0.005]) {
    test(`a cup with ${wall} m walls stands flat and holds a ball, as ${form}`, async (t) => {
      const world = await open(t, { bodies: [floor()] });
      const vessel = world.addBody({ shape: await shapeOf(cup(wall)), position: [0, 0.05, 0] });
      const ball = world.addBody({ shape: sphere(0.35), position: [0, 1.5, 0], density: 100 });
      run(world, 240);
      assertNear(vessel.getPosition(), [0, 0, 0], 0.003);
      assertNear(vessel.getRotation(), [0, 0, 0, 1], 0.002);
      assertNear(ball.getPosition().y, wall + 0.35, 0.005);
      assertNear(vessel.getMass() / volumeOf(cup(wall)), 1000, 0.1);
    });
  }

  test(`an open bowl with no thickness holds a ball, as ${form}`, async (t) => {
    const bowl = lathe([[0, 0], [0.4, 0], [0.8, 0.3], [1, 0.8]], 16); // prettier-ignore
    const world = await open(t, { bodies: [floor()] });
    const vessel = world.addBody({ shape: await shapeOf(bowl), position: [0, 0.05, 0] });
    const ball = world.addBody({ shape: sphere(0.2), position: [0.5, 1, 0] });
    run(world, 300);
    assertNear(vessel.getPosition().y, 0, 0.005);
    assertNear(ball.getPosition().y, 0.2, 0.05);
  });

  test(`one link hangs from another, as ${form}`, async (t) => {
    const shape = await shapeOf(torus(0.5, 0.1));
    const world = await open(t, {
      bodies: [
        { shape, rotation: [1, 0, 0, 1], position: [0, 5, 0] },
        { shape, rotation: [0, 0, 1, 1], position: [0, 4.4, 0], linearDamping: 1 },
        { type: 'static', shape: sphere(0.01), position: [0, 6, 0] },
      ],
      joints: [{ type: 'ball', bodyA: 0, bodyB: 2, anchor: [0, 5.5, 0] }],
    });
    const [upper, lower] = run(world, 300).bodies;
    // Each touches the other at its inner rim, 0.4 m from its centre.
    assertNear(distance(upper.getPosition(), lower.getPosition()), 0.8, 0.03);
    assert.ok(lower.getPosition().y < 4.25);
  });
}

test('a mesh and its saved compound make the same body', async (t) => {
  const [world, mesh] = [await open(t), cup(0.05)];
  const [direct, saved] = [mesh, decomposeMeshSync(mesh)].map((shape) => world.addBody({ shape }));
  assertNear(saved.getMass() / direct.getMass(), 1);
  assertNear(saved.getInertia(), direct.getInertia(), 1e-3);
});

test('the options set the budgets and the mass', async (t) => {
  const mesh = torus(1, 0.3);
  const shape = await decomposeMesh(mesh, { maxHulls: 6, maxVertices: 12, density: 50 });
  assert.equal(shape.children.length, 6);
  assert.ok(shape.children.every((child) => child.shape.points.length <= 3 * 12));
  const world = await open(t);
  assertNear(world.addBody({ shape }).getMass() / volumeOf(mesh), 50, 0.01);
  assertNear(world.addBody({ shape, mass: 3 }).getMass(), 3);
  const counts = [0.5, 0.05, 0.005].map(
    (tolerance) => decomposeMeshSync(mesh, { tolerance }).children.length,
  );
  assert.ok(counts[0] === 1 && counts[1] > 1 && counts[2] > counts[1], String(counts));
});

test('work in slices reports progress, lets timers run, and changes nothing', async () => {
  await loadCairn();
  const [mesh, shares] = [knot(100), []];
  let ticks = 0;
  const timer = setInterval(() => ticks++, 0);
  const [sliced, other] = await Promise.all([
    decomposeMesh(mesh, { onProgress: (share) => shares.push(share) }),
    decomposeMesh(cup(0.1)),
  ]).finally(() => clearInterval(timer));
  assert.ok(ticks > 0);
  assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
  assert.ok(shares.every((share, i) => i === 0 || share > shares[i - 1]));
  assert.deepEqual(sliced, decomposeMeshSync(mesh));
  assert.deepEqual(other, decomposeMeshSync(cup(0.1)));
});

test('an onProgress that throws cancels the work, and leaks nothing', async (t) => {
  const [world, mesh] = [await open(t), torus(1, 0.3, 100, 50)];
  const options = { onProgress: () => assert.fail('enough') };
  await assert.rejects(decomposeMesh(mesh, options), /enough/);
  const before = world.stats.memoryBytes;
  for (let i = 0; i < 60; i++) assert.throws(() => decomposeMeshSync(mesh, options), /enough/);
  assert.equal(world.stats.memoryBytes, before);
});

test('bad input is refused with its cause', async () => {
  await loadCairn();
  const good = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
  const cases = [
    [undefined, {}, 'missing-value', 'mesh'],
    [{ vertices: good.vertices }, {}, 'missing-value', 'mesh.indices'],
    [{ ...good, indices: [0, 1, 3] }, {}, 'bad-index', 'mesh.indices[2]'],
    [{ ...good, vertices: good.vertices.with(4, NaN) }, {}, 'not-finite', 'mesh.vertices[4]'],
    [{ ...good, indices: [0, 1, 1] }, {}, 'degenerate-shape', 'mesh has no area'],
    [good, { maxHulls: 0 }, 'out-of-range', 'options.maxHulls'],
    [good, { maxVertices: 3 }, 'out-of-range', 'options.maxVertices'],
    [good, { tolerance: 0 }, 'out-of-range', 'options.tolerance'],
    [good, { maxHull: 3 }, 'unknown-key', 'maxHulls'],
    [good, { onProgress: 1 }, 'bad-value', 'a function'],
  ];
  for (const [mesh, options, ...expected] of cases) {
    assertRefused(() => decomposeMeshSync(mesh, options), ...expected);
  }
  await assert.rejects(decomposeMesh(good, { maxHulls: 257 }), { code: 'out-of-range' });
  assert.equal(decomposeMeshSync(good, { tolerance: 1e-4 }).children.length, 1);
});

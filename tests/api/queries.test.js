// How queries sit in a program: results, predicates, shapes and bad input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HIT_STRIDE, RAY_STRIDE } from 'cairn-physics';
import { assertNear, assertRefused, box, compound, floor, open, run } from './support.js';
import { sphere, WEIGHTLESS } from './support.js';

const ALONG = { origin: [-5, 0, 0], direction: [1, 0, 0] };
const TRIANGLE = { type: 'mesh', vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };

const row = (count, more) => ({
  ...WEIGHTLESS,
  bodies: Array.from({ length: count }, (_, i) => ({
    shape: sphere(),
    position: [2 * i, 0, 0],
    ...more,
  })),
});
const idsOf = (hits) => hits.map(({ body }) => body.id);

test('impulse-inside-query', async (t) => {
  const world = await open(t, row(5, { mass: 2 }));
  const hits = world.overlap({ shape: box(20) });
  assert.equal(hits.length, 5);
  for (const { body } of hits) body.applyImpulse([4, 0, 0], body.getPosition());
  world.step();
  for (const body of world.bodies) assertNear(body.getVelocity(), [2, 0, 0], 1e-4);
});

test('lists have no limit, and their bodies may be removed on the way through', async (t) => {
  const world = await open(t, row(3000));
  const all = [...Array(3000).keys()];
  assert.deepEqual(idsOf(world.raycastAll(ALONG)), all);
  assert.equal(
    world.raycast({ ...ALONG, filter: { predicate: ({ id }) => id > 2990 } }).body.id,
    2991,
  );
  const everything = { min: [-1e12, -1e12, -1e12], max: [1e12, 1e12, 1e12] };
  assert.deepEqual(idsOf(world.overlapBox(everything)), all);
  for (const { body } of world.overlapBox(everything)) body.remove();
  assert.equal(world.raycastAny(ALONG), false);
});

test('ties go to the lower slot, then the lower child', async (t) => {
  const twins = compound({ shape: box(1) }, { shape: box(1) });
  const types = ['dynamic', 'static', 'kinematic', 'static'];
  const world = await open(t, { bodies: types.map((type) => ({ type, shape: twins })) });
  const probe = { shape: sphere(), position: ALONG.origin };
  const cast = { ...probe, direction: ALONG.direction };
  const names = (hits) => hits.map(({ body, child }) => `${body.slot}.${child}`).join(' ');
  for (const hits of [world.raycastAll(ALONG), world.shapeCastAll(cast), world.nearestAll(probe)]) {
    assert.equal(names(hits), '0.0 0.1 1.0 1.1 2.0 2.1 3.0 3.1');
  }
  const firsts = [world.raycast(ALONG), world.shapeCast(cast), world.nearest(probe)];
  assert.equal(names(firsts), '0.0 0.0 0.0');
});

test('a dynamic mesh is one child, however many pieces it has', async (t) => {
  const faces = '013 032 467 475 045 051 237 276 026 064 157 173'.match(/\d/g).map(Number);
  const corners = (x) => [...Array(8).keys()].flatMap((i) => [x + (i >> 2), (i >> 1) & 1, i & 1]);
  const shape = {
    type: 'mesh',
    vertices: [0, 3, 6].flatMap(corners),
    indices: [0, 8, 16].flatMap((first) => faces.map((corner) => first + corner)),
  };
  const world = await open(t, { bodies: [{ shape, position: [0, -0.5, -0.5] }] });
  assert.deepEqual(world.overlapPoint({ point: [2, 0, 0] }), []);
  assert.deepEqual(world.overlap({ shape: box(30) }), [{ body: world.bodies[0], child: 0 }]);
  const distances = (ray) => world.raycastAll(ray).map(({ distance }) => distance);
  assertNear(distances(ALONG), [5], 0.05);
  assertNear(distances({ origin: [12, 0, 0], direction: [-1, 0, 0] }), [5], 0.05);
});

test('a predicate may query, remove, throw or dispose', async (t) => {
  const world = await open(t, row(20));
  const asked = [];
  const predicate = (body) => {
    asked.push(body.id);
    assert.equal(
      world.nearest({ point: body.getPosition(), filter: { sensors: true } }).body,
      body,
    );
    if (body.id < 9) body.remove();
    return true;
  };
  assertNear(world.raycast({ ...ALONG, filter: { predicate } }).distance, 22.5);
  assert.deepEqual(asked, [...Array(10).keys()]);
  const failing = { predicate: () => assert.fail('mine') };
  assert.throws(() => world.raycast({ ...ALONG, filter: failing }), /mine/);
  assert.equal(world.raycast(ALONG).body.id, 9);
  const filter = { predicate: () => world.dispose() };
  assertRefused(() => world.raycast({ ...ALONG, filter }), 'disposed');
});

test('queries change neither ids nor the course of a simulation', async (t) => {
  const play = async (ask) => {
    const world = await open(t, { bodies: [floor()] });
    for (let i = 0; i < 30; i++) {
      ask(world, { shape: box(0.5 + i / 50), position: [0, 1, 0] });
      world.addBody({ shape: i % 2 ? box(0.6) : sphere(0.3), position: [i / 100, 3, 0] });
      run(world, 6);
    }
    return [world.hash(), world.toScene(), world.bodies.map(({ id, slot }) => [id, slot])];
  };
  const asking = (world, probe) => {
    world.overlap(probe);
    world.nearestAll(probe);
    world.shapeCast({ ...probe, direction: [0, -1, 0] });
  };
  assert.deepEqual(await play(asking), await play(() => {}));
});

test('a shape is known by its value, also by name or after a change', async (t) => {
  const shapes = { ball: sphere(1) };
  const world = await open(t, { shapes, bodies: [floor()] });
  const gap = (shape, scale) => world.nearest({ shape, scale, position: [0, 5, 0] }).distance;
  const holder = compound({ shape: 'ball' });
  assertNear([gap('ball'), gap('ball', 2), gap('ball', [1, 3, 1]), gap(holder)], [4, 3, 2, 4]);
  shapes.ball.radius = 2;
  assertNear([gap('ball'), gap(holder)], [3, 3]);
  const points = new Float32Array([0, -1, 0, 1, 0, 0, 0, 0, 1, -1, 0, -1]);
  assertNear(gap({ type: 'hull', points }), 4);
  points[1] = -2;
  assertNear(gap({ type: 'hull', points }), 3);
  for (let i = 0; i < 100; i++) assertNear(gap(sphere(1 + (i % 25) / 10)), 4 - (i % 25) / 10);
});

test('shapes with one centre still get a way out', async (t) => {
  const world = await open(t);
  const capsule = { shape: { type: 'capsule', radius: 0.5, height: 2 } };
  const depth = (a, b) => world.closestPoints({ a, b }).distance;
  assertNear(depth(capsule, capsule), -1);
  assertNear(depth(capsule, { point: [0, 0, 0] }), -0.5);
  assertNear(depth({ shape: sphere() }, { shape: sphere() }), -1);
  assertNear(depth({ shape: box(1, 2, 3) }, { shape: box(1, 2, 3) }), -1);
  assertNear(depth({ shape: TRIANGLE }, { shape: sphere(), position: [0.2, 0.2, 0] }), -0.5);
  assertNear(depth({ point: [0, 0, 0] }, { point: [3, 4, 0] }), 5);
});

test('a filter chooses the children that closest points are measured between', async (t) => {
  const parts = [0, 3].map((x, i) => ({ shape: sphere(), position: [x, 0, 0], group: 1 << i }));
  const world = await open(t, { bodies: [{ shape: compound(...parts) }] });
  const find = (filter) =>
    world.closestPoints({ a: { point: [5, 0, 0] }, b: world.bodies[0], filter });
  assertNear([find().childB, find().distance], [1, 1.5]);
  assertNear([find({ mask: 1 }).childB, find({ mask: 1 }).distance], [0, 4.5]);
  assert.equal(find({ mask: 4 }), null);
  assert.equal(find({ predicate: () => false }), null);
});

test('a batch of any length gives what single rays do', async (t) => {
  const world = await open(t, row(100));
  const rays = Float32Array.from(
    [...Array(150).keys()].flatMap((x) => [x, 5, 0, 0, -1, 0, Infinity]),
  );
  const hits = new Float32Array((rays.length / RAY_STRIDE) * HIT_STRIDE);
  assert.equal(world.raycastBatch(rays, hits), 75);
  for (let x = 0; x < 150; x++) {
    const [slot, , distance] = hits.subarray(x * HIT_STRIDE);
    assert.equal(world.getBodyInSlot(slot), x % 2 ? undefined : world.bodies[x / 2]);
    assert.equal(distance, x % 2 ? 0 : 4.5);
  }
  rays[70 * RAY_STRIDE + 1] = NaN;
  assertRefused(() => world.raycastBatch(rays, hits), 'not-finite', 'ray 70', 'origin[1]');
  assertRefused(() => world.raycastBatch(rays.subarray(1), hits), 'bad-value', '7 a ray');
  assertRefused(() => world.raycastBatch(rays, hits.subarray(1)), 'bad-value', 'hits has room');
  assertRefused(() => world.raycastBatch([], hits), 'bad-value', 'Float32Array');
});

test('a bad query is refused with its cause', async (t) => {
  const world = await open(t, row(2));
  const [stranger] = (await open(t, row(1))).bodies;
  const [gone] = world.bodies;
  gone.remove();
  const endless = compound(sphere());
  endless.children[0].shape = endless;
  const [shape, direction, point] = [sphere(), [1, 0, 0], [0, 0, 0]];
  for (const [method, query, code, phrase] of [
    ['raycast', undefined, 'missing-value', 'ray'],
    ['raycast', { ...ALONG, filter: { sensor: true } }, 'unknown-key', '"sensors"'],
    ['raycastAny', { ...ALONG, filter: { mask: 0.5 } }, 'bad-value', 'filter.mask'],
    ['raycastAll', { ...ALONG, filter: { types: ['fixed'] } }, 'bad-value', 'filter.types[0]'],
    ['raycast', { ...ALONG, filter: { exclude: [0] } }, 'bad-value', 'filter.exclude[0]'],
    ['raycast', { ...ALONG, filter: { exclude: [stranger] } }, 'wrong-world', 'exclude'],
    ['raycast', { ...ALONG, filter: { predicate: 1 } }, 'bad-value', 'a function'],
    ['shapeCast', { direction }, 'missing-value', 'shape, body and point'],
    ['shapeCast', { shape, direction: point }, 'out-of-range', 'cast.direction'],
    ['shapeCast', { shape, direction, skin: -1 }, 'out-of-range', 'cast.skin'],
    ['shapeCast', { shape: TRIANGLE, direction }, 'bad-value', 'cannot be cast'],
    ['overlap', { shape: sphere(-1) }, 'out-of-range', 'query.shape.radius'],
    ['overlap', { shape: 'ball' }, 'unknown-shape', 'query.shape'],
    ['overlap', { shape: endless }, 'limit', 'hold itself'],
    ['overlap', { shape, rotation: [0, 0, 0, 0] }, 'out-of-range', 'query.rotation'],
    ['overlap', { body: gone }, 'stale-handle', 'removed'],
    ['overlapPoint', { point: [NaN, 0, 0] }, 'not-finite', 'query.point[0]'],
    ['overlapBox', { min: direction, max: point }, 'out-of-range', 'along x'],
    ['nearest', { point, maxDistance: NaN }, 'not-finite', 'query.maxDistance'],
    ['nearest', { point, shape }, 'bad-value', 'exactly one'],
    ['closestPoints', { a: { point } }, 'missing-value', 'query.b'],
    ['closestPoints', { a: stranger, b: { point } }, 'wrong-world', 'query.a'],
  ]) {
    assertRefused(() => world[method](query), code, phrase);
  }
  assertNear(world.raycast({ ...ALONG, filter: { exclude: [gone] } }).distance, 6.5);
});

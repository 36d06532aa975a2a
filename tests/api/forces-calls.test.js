import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, box, open, run, sphere } from './support.js';

const SCENE = {
  fields: [
    { type: 'wind', velocity: { x: 3, y: 0, z: 0.1 }, mask: ~4 },
    {
      type: 'water',
      position: [0, -2, 0],
      size: [9, 4, 9],
      rotation: [0, 1, 0, 3],
      dampingRatio: 0.3,
    },
    { type: 'pointGravity', position: [0, 9, 0], strength: 20, radius: 1 },
  ],
  bodies: [
    { shape: box(1, 0.2, 2), density: 300 },
    { shape: sphere(), density: 50, position: [2, 1, 0] },
  ],
};

test('fields come back from toScene, bit for bit', async (t) => {
  const world = await open(t, SCENE);
  world.fields[0].configure({ density: 1.1, velocity: undefined });
  const copy = await open(t, JSON.parse(JSON.stringify(world.toScene())));
  assert.equal(run(copy, 100).hash(), run(world, 100).hash());
});

test('a field is added, changed and removed', async (t) => {
  const world = await open(t);
  const empty = world.hash();
  const field = world.addField({ type: 'pointGravity', strength: 5 });
  assert.notEqual(world.hash(), empty);
  field.configure({ position: { x: 1, y: 2, z: 3 } });
  const { position, strength, size } = field.getDefinition();
  assert.deepEqual([position, strength, size], [[1, 2, 3], 5, undefined]);
  field.remove();
  assert.deepEqual([world.fields, field.isRemoved(), world.hash()], [[], true, empty]);
  world.addField({ type: 'wind' });
  for (const call of ['remove', 'getDefinition', 'configure']) {
    assertRefused(() => field[call]({}), 'stale-handle', 'removed');
  }
});

test('bad fields and explosions are refused, and change nothing', async (t) => {
  const world = await open(t, SCENE);
  const [before, [wind]] = [world.hash(), world.fields];
  assertRefused(() => world.addField({ type: 'wnd' }), 'bad-value', 'field.type', 'wind');
  assertRefused(() => world.addField({ type: 'water' }), 'missing-value', 'field.size');
  assertRefused(() => wind.configure({ density: -1 }), 'out-of-range', 'field.density');
  assertRefused(() => wind.configure({ velocity: [NaN, 0, 0] }), 'not-finite', 'field.velocity');
  assertRefused(() => wind.configure({ strength: 1 }), 'unknown-key', 'field.strength');
  assertRefused(() => wind.configure({ type: 'water' }), 'bad-value', 'field.type');
  const blast = { position: [0, 0, 0], radius: 0, impulsePerArea: 1 };
  assertRefused(() => world.explode(blast), 'out-of-range', 'explosion.radius');
  assert.equal(world.hash(), before);
});

test('fields leave the mass and gravity scale of a body as they were', async (t) => {
  const world = await open(t, SCENE);
  const feather = world.addBody({ shape: box(), mass: 0.001, position: [-3, 0, 0] });
  run(world, 5);
  feather.setVelocity([0, 0, 0]);
  feather.applyImpulse([0.001, 0, 0]);
  assert.ok(Math.abs(feather.getVelocity().x - 1) < 1e-6);
  assert.equal(feather.getGravityScale(), 1);
});

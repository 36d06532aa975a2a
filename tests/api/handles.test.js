import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, box, floor, open, run, sphere } from './support.js';

/** A good call of every method that a body has, but those that never throw. */
function callsOn(body) {
  const values = {
    setRotation: [0, 0, 0, 1],
    setMass: 1,
    setLinearDamping: 1,
    setAngularDamping: 1,
    setGravityScale: 1,
    setEnabled: true,
  };
  const own = Object.getPrototypeOf(body);
  return [own, Object.getPrototypeOf(own)]
    .flatMap((prototype) => Object.entries(Object.getOwnPropertyDescriptors(prototype)))
    .filter(([name, { value }]) => value && !['constructor', 'isRemoved', 'off'].includes(name))
    .map(
      ([name]) =>
        () =>
          body[name](values[name] ?? { x: 1, y: 2, z: 3 }),
    );
}

test('stale-handle', async (t) => {
  const play = async (misuse) => {
    const world = await open(t, { bodies: [floor()] });
    const stale = world.addBody({ shape: box(), position: [0, 2, 0], name: 'crate' });
    stale.remove();
    const fresh = world.addBody({ shape: sphere(), position: [0, 3, 0] });
    assert.deepEqual([stale.id, fresh.id], [1, 2]);
    assert.deepEqual([stale.isRemoved(), fresh.isRemoved()], [true, false]);
    misuse(world, stale, fresh);
    return Array.from({ length: 60 }, () => run(world, 1).hash());
  };
  const misused = await play((world, bodyA, bodyB) => {
    const join = () => world.addJoint({ type: 'ball', bodyA, bodyB, anchor: [0, 0, 0] });
    for (const call of [...callsOn(bodyA), join, () => world.excludePair(bodyA, bodyB)]) {
      assertRefused(call, 'stale-handle', '"crate"', 'was removed');
    }
  });
  assert.deepEqual(misused, await play(() => {}));
});

test('everything throws after dispose, even when another world took the memory', async (t) => {
  const bodies = [floor(), { shape: box() }];
  const joints = [{ type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 0, 0] }];
  const world = await open(t, { bodies, joints });
  const [body, joint] = [world.bodies[1], world.joints[0]];
  world.dispose();
  const other = await open(t, { bodies, joints });
  const before = other.hash();

  const getters = ['bodies', 'joints', 'transforms', 'interpolatedTransforms', 'movedSlots'];
  const calls = [
    ...callsOn(body),
    ...[...getters, 'stats', 'timeStep', 'events', 'revision'].map((name) => () => world[name]),
    ...['step', 'hash', 'toScene', 'getGravity'].map((name) => () => world[name]()),
    () => joint.remove(),
    () => world.advance(0),
    () => world.addBody(bodies[1]),
    () => world.addJoint(joints[0]),
    () => world.setGravity([0, 0, 0]),
    () => world.configure({}),
    () => world.on('hit', () => {}),
    () => world.includePair(0, 1),
    () => world.raycast({ origin: [0, 5, 0], direction: [0, -1, 0] }),
  ];
  for (const call of calls) assertRefused(call, 'disposed', 'disposed');
  assert.ok(body.isRemoved() && joint.isRemoved());
  world.dispose();
  assert.equal(other.hash(), before);
});

test('bodies stay in order of creation, and a loop may remove them', async (t) => {
  const world = await open(t);
  const add = (x) => world.addBody({ shape: sphere(), position: [2 * x, 0, 0] });
  const slots = [0, 1, 2, 3, 4].map((x) => add(x).slot);
  for (const body of world.bodies) if (body.id < 3) body.remove();
  add(5).userData = 'last';
  assert.deepEqual(
    world.bodies.map(({ id }) => id),
    [3, 4, 5],
  );
  assert.deepEqual([world.bodies[0].slot, world.bodies[1].slot], slots.slice(3));
  assert.equal(world.bodies[2].userData, 'last');
  assert.equal(world.stats.bodyCount, 3);
});

test('a body reports what it was made with', async (t) => {
  const world = await open(t);
  const body = world.addBody({ shape: box(), name: '石', color: '#aa5500' });
  assert.deepEqual([body.type, body.name, body.color], ['dynamic', '石', '#aa5500']);
});

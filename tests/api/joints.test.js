import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, distance, G, open, run, sphere } from './support.js';

const PIVOT = { type: 'static', shape: sphere(0.1), position: [0, 5, 0] };
const BOB = { shape: sphere(0.1), position: [2, 5, 0], rotation: [0, 0, 1, 1] };
const JOINT = { type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 5, 0] };

test('an anchor becomes a frame on each body, and holds a pendulum', async (t) => {
  const world = await open(t, { bodies: [PIVOT, BOB], joints: [JOINT] });
  const [{ bodyA, bodyB, frameA, frameB }] = world.joints;
  assert.ok(bodyA === world.bodies[0] && bodyB === world.bodies[1]);
  assertNear(frameA.position, [0, 0, 0]);
  assertNear(frameB.position, [0, 2, 0]);
  assertNear(frameB.rotation, [0, 0, -Math.SQRT1_2, Math.SQRT1_2]);
  run(world, 45);
  assertNear(distance(bodyA.getPosition(), bodyB.getPosition()), 2, 0.02);
  assert.ok(bodyB.getPosition().y < 4);
});

test('a scene, indices, handles and frames all give the same joint', async (t) => {
  const loaded = await open(t, { bodies: [PIVOT, BOB], joints: [JOINT] });
  const { frameB } = loaded.joints[0];
  const expected = run(loaded, 60).hash();
  const definitions = [
    () => JOINT,
    ([bodyA, bodyB]) => ({ ...JOINT, bodyA, bodyB }),
    () => ({ type: 'ball', bodyA: 0, bodyB: 1, frameB: { position: frameB.position } }),
  ];
  for (const define of definitions) {
    const world = await open(t);
    world.addJoint(define([world.addBody(PIVOT), world.addBody(BOB)]));
    assert.equal(run(world, 60).hash(), expected);
  }
});

test('removing a joint lets a sleeping body fall', async (t) => {
  const hanging = { ...BOB, position: [0, 3, 0] };
  const world = run(await open(t, { bodies: [PIVOT, hanging], joints: [JOINT] }), 120);
  const [joint] = world.joints;
  assert.ok(joint.bodyB.isSleeping());
  joint.remove();
  assertRefused(() => joint.remove(), 'stale-handle', 'removed');
  assert.deepEqual([world.joints.length, world.stats.jointCount], [0, 0]);
  run(world, 30);
  assertNear(joint.bodyB.getVelocity().y, -G / 2, 0.01);
});

test('removing a body removes its joints, and no others', async (t) => {
  const chain = { type: 'chain', count: 4, from: [0, 0, 0], to: [4, 0, 0] };
  const world = await open(t, { generators: [{ ...chain, body: { shape: sphere(0.2) } }] });
  const joints = [...world.joints];
  world.bodies[1].remove();
  assert.deepEqual(
    joints.map((joint) => joint.isRemoved()),
    [true, true, false],
  );
  assert.deepEqual([world.joints.length, world.stats.jointCount], [1, 1]);
  assertRefused(() => joints[0].remove(), 'stale-handle');
  world.bodies[0].remove();
  assert.equal(world.joints[0], joints[2]);
});

test('jointed bodies collide only with collideConnected', async (t) => {
  const contactsWith = async (collideConnected) => {
    const bodies = [PIVOT, { shape: sphere(0.1), position: [0, 5.2, 0] }];
    const world = await open(t, { bodies, joints: [{ ...JOINT, collideConnected }] });
    return run(world, 2).stats.contactCount;
  };
  assert.deepEqual([await contactsWith(undefined), await contactsWith(true)], [0, 1]);
});

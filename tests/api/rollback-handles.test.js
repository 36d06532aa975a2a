// What a restore does to handles, events and the buffers that are drawn from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { portraitOf, reopen } from './rollback.js';
import { assertRefused, box, floor, open, poseIn, run, sphere } from './support.js';

const DROP = { bodies: [floor(), { name: 'crate', shape: box(), position: [0, 1, 0] }] };
const WHEELS = [{ position: [0, -0.2, 0], radius: 0.4 }];

/** One handle of each kind. */
function addAll(world) {
  const body = world.addBody({ shape: box(), position: [5, 1, 0] });
  return [
    world.addJoint({ type: 'ball', bodyB: body, anchor: [5, 2, 0] }),
    world.addVehicle({ body, wheels: WHEELS }),
    world.addCharacter({ position: [-5, 0.9, 0] }),
    world.addField({ type: 'wind', velocity: [1, 0, 0] }),
    body,
  ];
}

const lastOfAll = ({ joints, vehicles, characters, fields, bodies }) => [
  ...[joints, vehicles, characters, fields].map((list) => list.at(-1)),
  bodies.at(-2),
];

for (const [form, keep] of [
  ['a snapshot', (world) => world.snapshot()],
  ['bytes', (world) => world.snapshot().toBytes()],
]) {
  test(`by ${form}, handles of the abandoned future go stale, though their ids come again`, async (t) => {
    const world = await open(t, DROP);
    const before = keep(world);
    const first = addAll(world);
    const between = keep(world);
    world.restore(before);
    const second = addAll(world);
    const [old, fresh] = [first.at(-1), second.at(-1)];
    assert.deepEqual([fresh.id, fresh.slot], [old.id, old.slot]);
    for (const handle of first) assertRefused(() => handle.remove(), 'stale-handle');
    assert.ok(second.every((handle) => !handle.isRemoved()));

    world.restore(between);
    assert.ok(second.every((handle) => handle.isRemoved()));
    assert.ok(lastOfAll(world).every((handle, i) => handle === first[i] && !handle.isRemoved()));
  });

  test(`by ${form}, what was removed is alive again, with its userData and listeners`, async (t) => {
    const world = await open(t, DROP);
    const [crate, all] = [world.bodies[1], addAll(world)];
    const heard = [];
    crate.userData = 'mine';
    crate.on('contactBegin', ({ other }) => heard.push(other));
    const snapshot = keep(world);
    for (const handle of [crate, ...all]) handle.remove();
    run(world, 3).restore(snapshot);
    assert.equal(world.bodies[1], crate);
    assert.equal(crate.userData, 'mine');
    assert.ok(lastOfAll(world).every((handle, i) => handle === all[i] && !handle.isRemoved()));
    run(world, 40);
    assert.deepEqual(heard, [world.bodies[0]]);
  });
}

test('a whole comes back with its joint, and its pieces go', async (t) => {
  const world = await open(t, DROP);
  const crate = world.bodies[1];
  const joint = world.addJoint({ type: 'ball', bodyB: crate, anchor: [0.3, 1.5, 0] });
  const snapshot = world.snapshot();
  const pieces = crate.cut({ point: [0, 1, 0], normal: [1, 0, 0] });
  assert.equal(joint.bodyB, pieces[1]);
  world.restore(snapshot);
  assert.equal(joint.bodyB, crate);
  assert.deepEqual(crate.pieces, []);
  assert.ok(pieces.every((piece) => piece.isRemoved()));
  crate.remove();
  assert.ok(joint.isRemoved());
});

test("another world of the same scene keeps its handles, and one of another scene doesn't", async (t) => {
  const [source, twin] = [await open(t, DROP), await open(t, DROP)];
  const stranger = await open(t, { bodies: [{ shape: sphere() }, { name: 'ball', shape: box() }] });
  addAll(source);
  const [kept, lost] = [[...addAll(twin), ...twin.bodies], [...stranger.bodies]];
  const snapshot = run(source, 20).snapshot();
  for (const world of [twin, stranger]) {
    world.restore(snapshot);
    assert.equal(portraitOf(world), portraitOf(source));
  }
  assert.ok(kept.every((handle) => !handle.isRemoved()));
  assert.ok(lost.every((handle) => handle.isRemoved()));
});

test('a restore sends no events, but those that were due then come with the next step', async (t) => {
  const world = run(await open(t, DROP), 30);
  world.bodies[1].remove();
  const snapshot = world.snapshot();
  for (const each of [world, world, await reopen(t, snapshot.toBytes())]) {
    each.restore(snapshot);
    assert.deepEqual(each.events, []);
    const [{ type, bodyB }, ...others] = run(each, 1).events;
    assert.deepEqual(
      [type, bodyB.name, bodyB.isRemoved(), others],
      ['contactEnd', 'crate', true, []],
    );
  }
});

test('a handler may restore, which ends the delivery of the abandoned events', async (t) => {
  const world = await open(t, DROP);
  world.addBody({ shape: box(), position: [3, 1, 0] });
  const snapshot = world.snapshot();
  let count = 0;
  world.on('contactBegin', () => count++ === 0 && world.restore(snapshot));
  do world.step();
  while (world.stepCount > 0 && world.stepCount < 60);
  assert.deepEqual([count, world.stepCount, world.events], [1, 0, []]);
  run(world, 30);
  assert.equal(count, 3);
});

test('beforeStep may roll back and replay', async (t) => {
  const [world, plain] = [await open(t, DROP), await open(t, DROP)];
  const snapshot = world.snapshot();
  for (let frame = 0; frame < 15; frame++) {
    world.advance(2 / 60, () => {
      const { stepCount } = world;
      world.restore(snapshot);
      run(world, stepCount);
    });
  }
  assert.equal(world.hash(), run(plain, 30).hash());
});

test('a renderer that follows revision and movedSlots draws the restored world', async (t) => {
  const world = await open(t, DROP);
  const [ground, crate] = world.bodies;
  const snapshot = world.snapshot();
  run(world, 200);
  for (let frame = 0; frame < 2; frame++) world.advance(0.02, () => world.movedSlots);
  assert.equal(world.movedSlots.length, 0);
  const { revision } = world;
  world.restore(snapshot);
  assert.equal(world.revision, revision, 'Nothing needs to be built again.');
  assert.deepEqual([...world.movedSlots], [ground.slot, crate.slot]);
  assert.deepEqual(poseIn(world.interpolatedTransforms, crate), [0, 1, 0, 0, 0, 0, 1]);

  crate.setShape(sphere());
  for (let i = 0; i < 100; i++) world.addBody({ shape: box(), position: [9, 2 * i, 0] });
  const later = [world.revision, crate.revision, ground.revision, world.transforms.length];
  world.restore(snapshot);
  assert.ok(world.revision > later[0] && crate.revision > later[1]);
  assert.equal(ground.revision, later[2]);
  assert.equal(crate.colliders[0].shape.type, 'box');
  assert.equal(world.transforms.length, 2 * 7);
});

test("settings, named shapes and advance's leftover time come back too", async (t) => {
  const shapes = { slab: { type: 'box', size: { x: 2, y: 1, z: 2 } } };
  const world = await open(t, { ...DROP, shapes, timeStep: 0.01, gravity: [0, -2, 0] });
  world.advance(0.006);
  const snapshot = world.snapshot();
  world.configure({ timeStep: 0.1, gravity: [1, 0, 0] });
  world.restore(snapshot);
  for (const each of [world, await reopen(t, snapshot.toBytes())]) {
    assert.deepEqual([each.timeStep, each.getGravity().y, each.advance(0.006)], [0.01, -2, 1]);
    assert.equal(each.addBody({ shape: 'slab' }).getMass(), 4000);
    assert.equal(each.overlap({ shape: 'slab', position: [0, 9, 0] }).length, 0);
  }
});

// What events say, and when they come.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, box, compound, floor, G, open, run, sphere, STEP } from './support.js';

/** The events of so many steps, perhaps only those of some types. */
function gather(world, steps, ...types) {
  const events = Array.from({ length: steps }, () => run(world, 1).events).flat();
  return events.filter(({ type }) => types.length === 0 || types.includes(type));
}

const typesOf = (events) => events.map(({ type }) => type);
const dropped = (more) => ({
  bodies: [floor(), { shape: sphere(), position: [2, 1.5, 3], mass: 2 }],
  ...more,
});

test('a landing is a contact and a hit, with its point, normal, speed and impulse', async (t) => {
  const world = await open(t, dropped());
  const events = gather(world, 120);
  assert.deepEqual(typesOf(events), ['contactBegin', 'hit', 'sleep']);
  const speed = Math.sqrt(2 * G);
  for (const event of events.slice(0, 2)) {
    assert.ok(event.bodyA === world.bodies[0] && event.bodyB === world.bodies[1]);
    assertNear(event.step, speed / G / STEP, 1.5);
    assertNear(event.point, [2, 0, 3], 0.05);
    assertNear(event.normal, [0, 1, 0]);
    assertNear(event.speed, speed, G * STEP);
    assertNear(event.impulse, 2 * speed, 4 * G * STEP);
  }
  world.bodies[1].setVelocity([0, 5, 0]);
  assert.deepEqual(typesOf(gather(world, 10)), ['wake', 'contactEnd']);
});

test('a landing below hitSpeed is no hit', async (t) => {
  const world = await open(t, dropped({ hitSpeed: 5 }));
  assert.deepEqual(typesOf(gather(world, 40)), ['contactBegin']);
});

test('sleep-inside-sensor', async (t) => {
  const world = await open(t, { bodies: [floor()] });
  const zone = world.addBody({ type: 'static', shape: box(2), position: [0, 1, 0], sensor: true });
  const crate = world.addBody({ shape: box(0.5), position: [0, 3, 0] });
  const sensed = (steps) => gather(world, steps, 'sensorEnter', 'sensorExit');
  const entries = sensed(180);
  assert.deepEqual(typesOf(entries), ['sensorEnter']);
  assert.ok(entries[0].sensor === zone && entries[0].body === crate && crate.isSleeping());
  crate.wake();
  assert.deepEqual(sensed(180), []);
  assert.ok(crate.isSleeping());
  crate.setPosition([5, 0.25, 0]);
  assert.deepEqual(typesOf(sensed(60)), ['sensorExit']);
});

test('body.on tells of one body, from its side', async (t) => {
  const ground = compound({ shape: box(9), sensor: true }, { shape: box(9, 2, 9) });
  const world = await open(t, dropped());
  const [base, ball] = world.bodies;
  base.setShape(ground);
  world.addBody({ shape: sphere(), position: [50, 0, 0] }).on('hit', assert.fail);
  const heard = [];
  for (const body of [base, ball]) {
    for (const type of ['sensorEnter', 'hit']) body.on(type, (event) => heard.push(event));
  }
  run(world, 40);
  assert.deepEqual(
    heard.map((e) => [
      e.type,
      e.body.id,
      e.other.id,
      e.child,
      e.otherChild,
      e.isSensor ?? Math.round(e.normal.y),
    ]),
    [
      ['sensorEnter', 0, 1, 0, 0, true],
      ['sensorEnter', 1, 0, 0, 0, false],
      ['hit', 0, 1, 1, 0, -1],
      ['hit', 1, 0, 0, 1, 1],
    ],
  );
});

test('events are those of all the steps of an advance, whatever the frame rate', async (t) => {
  const summary = (events) => events.map(({ type, step }) => `${type} ${step}`);
  const expected = summary(gather(await open(t, dropped()), 120));
  for (const frame of [STEP / 4, 4 * STEP]) {
    const world = await open(t, dropped());
    const [listed, handled] = [[], []];
    for (const type of ['contactBegin', 'hit', 'sleep']) world.on(type, (e) => handled.push(e));
    while (world.stats.stepCount < 120) {
      world.advance(frame);
      listed.push(...world.events);
    }
    assert.deepEqual([summary(listed), summary(handled)], [expected, expected]);
  }
});

test("an event names a removed body's old handle, though another has its slot", async (t) => {
  const world = await open(t, { bodies: [floor(), { shape: box(), position: [0, 0.5, 0] }] });
  const crate = run(world, 1).bodies[1];
  const heard = [];
  crate.on('contactEnd', ({ body }) => heard.push(body));
  crate.remove();
  assert.equal(world.addBody({ shape: box(), position: [0, 9, 0] }).slot, crate.slot);
  assert.ok(world.events[0].type === 'contactBegin' && world.events[0].bodyB === crate);
  world.advance(3 * STEP);
  assert.deepEqual(typesOf(world.events), ['contactEnd']);
  assert.ok(world.events[0].bodyB === crate && heard.length === 1 && heard[0] === crate);
});

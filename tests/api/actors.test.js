// Characters and vehicles as parts of a world: handles, scenes, events and bad input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addCar, feetOf, play, standing } from './actors.js';
import { fixed, ground, positionOf, rotate } from './mechanics.js';
import { assertNear, assertRefused, box, G, open, toList } from './support.js';

const WHEEL = { position: [0, 0, 0], radius: 0.3 };

test('rays, sensors and contacts all see a character', async (t) => {
  const gate = fixed(box(1, 3, 3), [2, 1.5, 0], { sensor: true });
  const world = await open(t, { bodies: [ground(), gate, fixed(box(1, 3, 3), [5, 1.5, 0])] });
  const walker = world.addCharacter(standing([0, 0, 0], { input: { velocity: [3, 0, 0] } }));
  assert.equal(walker.getGround(), world.bodies[0]);
  const seen = [];
  play(world, 3, () => seen.push(...world.events.map(({ type }) => type)));
  assert.deepEqual(seen, ['contactBegin', 'sensorEnter', 'sensorExit', 'contactBegin', 'hit']);
  const hit = world.raycast({ origin: [4.2, 9, 0], direction: [0, -1, 0] });
  assert.equal(hit.body, walker.body);
  assertNear(hit.distance, 7.2, 0.002);
});

test('masks and exclusions let a character through', async (t) => {
  const bodies = [
    ground(),
    fixed(box(1, 3, 3), [2, 1.5, 0], { mask: 2 }),
    fixed(box(1, 3, 3), [4, 1.5, 0]),
  ];
  const world = await open(t, { bodies, characters: [standing([0, 0, 0])], exclusions: [[2, 3]] });
  world.characters[0].setInput({ velocity: [3, 0, 0] });
  play(world, 2);
  assertNear(positionOf(world.bodies[3]), [5.95, 0.9, 0], 0.01);
});

test('an idle character sleeps, and wakes when its ground moves or goes', async (t) => {
  const lift = { type: 'kinematic', shape: box(3, 1, 3), position: [0, -0.5, 0] };
  const world = await open(t, { bodies: [lift], characters: [standing([0, 0, 0])] });
  const [idler] = world.characters;
  play(world, 1);
  assert.ok(idler.body.isSleeping() && idler.isGrounded());
  world.bodies[0].moveTo({ position: [2, -2.5, 0] }, 1);
  play(world, 2, () => assert.ok(idler.isGrounded()));
  assertNear(positionOf(idler.body), [2, -1.1, 0], 0.002);
  world.bodies[0].remove();
  assert.ok(!idler.isGrounded());
  play(world, 0.5);
  assertNear(idler.body.getVelocity().y, -G / 2, 0.01);
});

test("a character's body can be teleported, reshaped and disabled", async (t) => {
  const world = await open(t, { bodies: [ground()], characters: [standing([0, 0, 0])] });
  const [actor] = world.characters;
  play(world, 0.1);
  actor.body.setPosition([7, 5, 0]);
  world.step();
  assert.ok(!actor.isGrounded());
  actor.body.setShape({ type: 'capsule', radius: 0.3, height: 0.4 });
  actor.setInput({ velocity: [0, 0, 1] });
  play(world, 2);
  assertNear(feetOf(actor, 1), 0, 0.002);
  actor.body.setEnabled(false);
  const before = positionOf(actor.body);
  play(world, 1);
  assert.deepEqual(positionOf(actor.body), before);
});

test('toScene keeps both, with their input, and a copy goes on alike', async (t) => {
  const world = await open(t, { bodies: [ground()] });
  addCar(world, { topSpeed: 4, wheel: { width: 0.2 } }).setInput({ throttle: 1, steer: 0.25 });
  world.addCharacter(standing([20, 0, 0], { jumpSpeed: 2 })).setInput({ velocity: [1, 0, 2] });
  const twin = await open(t, JSON.parse(JSON.stringify(world.toScene())));
  assert.deepEqual(twin.toScene(), world.toScene());
  for (const each of [world, twin]) play(each, 2);
  assert.equal(twin.hash(), world.hash());

  const copy = await open(t, world.toScene());
  for (const each of [world, copy]) play(each, 2);
  world.bodies.forEach((body, i) => assertNear(positionOf(copy.bodies[i]), positionOf(body), 0.02));
  const hash = world.hash();
  world.vehicles[0].setInput({});
  assert.notEqual(world.hash(), hash);
});

test("a wheel's pose rises, steers and rolls", async (t) => {
  const world = await open(t, { bodies: [ground()] });
  const car = addCar(world, { topSpeed: 1 });
  car.setInput({ throttle: 1, steer: 1 });
  play(world, 3);
  const [front, , rear] = car.wheels;
  assertNear(front.getLocalPosition(), [0.8, -0.3 + front.getCompression(), 1.3]);
  const angle = front.getSteerAngle();
  assertNear(rotate(toList(front.getLocalRotation()), [1, 0, 0]), [
    Math.cos(angle),
    0,
    Math.sin(angle),
  ]);
  const roll = () => 2 * Math.atan2(rear.getLocalRotation().x, rear.getLocalRotation().w);
  const before = roll();
  world.step();
  assertNear(Math.sin(roll() - before), Math.sin(rear.getSpin() / 60));
  assert.equal(rear.getGround(), world.bodies[0]);
});

test('each ends by itself or with its body, and its handle goes stale', async (t) => {
  const world = await open(t, { bodies: [ground()] });
  const [car, walker] = [addCar(world), world.addCharacter(standing([9, 0, 0]))];
  car.remove();
  const again = world.addVehicle({ body: car.body, wheels: [WHEEL] });
  walker.body.remove();
  world.addBody({ shape: box(), position: [9, 5, 0] });
  assert.deepEqual([world.characters, world.vehicles], [[], [again]]);
  assert.ok(car.isRemoved() && walker.isRemoved() && !again.isRemoved());
  const uses = [
    () => car.setInput({}),
    () => car.wheels[0].getLoad(),
    () => car.remove(),
    () => walker.isGrounded(),
  ];
  for (const use of uses) assertRefused(use, 'stale-handle', 'removed');
  play(world, 0.1);
});

test('impossible input is refused, and changes nothing', async (t) => {
  const world = await open(t, { bodies: [ground(), { shape: box(), position: [5, 1, 0] }] });
  const [car, walker] = [addCar(world), world.addCharacter(standing([9, 0, 0]))];
  const [hash, wheels] = [world.hash(), [WHEEL]];
  for (const [action, ...expected] of [
    [() => world.addCharacter({ height: 0.5 }), 'out-of-range', 'twice the radius'],
    [() => world.addCharacter({ slopeLimit: 45 }), 'out-of-range', 'radians'],
    [() => world.addCharacter({ body: 1 }), 'wrong-body-type', 'lockRotation'],
    [() => world.addCharacter({ body: 1, radius: 1 }), 'bad-value', 'radius'],
    [() => world.addVehicle({ body: 0, wheels }), 'wrong-body-type', 'static'],
    [() => world.addVehicle({ body: 9, wheels }), 'bad-index', 'vehicle.body'],
    [() => world.addVehicle({ body: walker.body, wheels }), 'wrong-body-type', 'already'],
    [() => world.addVehicle({ body: 1, wheels: [] }), 'bad-value', '1 to 16'],
    [() => world.addVehicle({ body: 1, wheels, forward: [0, 1, 0] }), 'out-of-range', 'forward'],
    [() => walker.setInput({ velocity: [NaN, 0, 0] }), 'not-finite', 'input.velocity'],
    [() => walker.setInput({ jump: 1 }), 'bad-value', 'input.jump'],
    [() => car.setInput({ throttle: 2 }), 'out-of-range', 'input.throttle'],
    [() => car.setInput({ break: 1 }), 'unknown-key', 'brake'],
  ]) {
    assertRefused(action, ...expected);
  }
  assert.equal(world.hash(), hash);
});

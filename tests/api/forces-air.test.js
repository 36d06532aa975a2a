// Drag, point gravity and explosions, against figures from mechanics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, box, compound, distance, floor, G, open, run } from './support.js';
import { sphere, STEP, toList, WEIGHTLESS } from './support.js';

const { PI, sqrt, sin, cos, abs, hypot, tanh } = Math;
const AIR = 1.225;
const aboutZ = (angle) => [0, 0, sin(angle / 2), cos(angle / 2)];
const speedOf = (body) => hypot(...toList(body.getVelocity()));

async function release(context, body, field = {}, settings = {}) {
  const fields = [{ type: 'wind', ...field }];
  const world = await open(context, { fields, bodies: [body], ...settings });
  return [world, world.bodies[0]];
}

test('a falling ball follows v = vt tanh(g t / vt)', async (t) => {
  const [world, ball] = await release(
    t,
    { shape: sphere(0.11), mass: 0.43 },
    { dragCoefficient: 0.47 },
  );
  const terminal = sqrt((2 * 0.43 * G) / (AIR * 0.47 * PI * 0.11 ** 2));
  run(world, 120);
  assertNear(speedOf(ball), terminal * tanh((2 * G) / terminal), 0.003 * terminal);
  run(world, 1200);
  assertNear(ball.getVelocity(), [0, -terminal, 0], 0.0005 * terminal);
});

test('the lightest bodies reach their terminal velocity too', async (t) => {
  for (const mass of [1e-9, 1e-6, 1e-3, 1]) {
    const [world, body] = await release(t, { shape: box(1, 0.5, 2), mass }, {}, { sleep: false });
    run(world, 300);
    assertNear(speedOf(body) / sqrt((mass * G) / AIR), 1, 0.001);
  }
});

const at = (x, y, shape) => ({ shape, position: [x, y, 0] });

/** The area that each presents along x, once turned about z by 0.6 rad if it says so. */
const [C, S, TURNED] = [cos(0.6), sin(0.6), { rotation: aboutZ(0.6) }];
const OUTLINES = [
  [{ shape: sphere(0.5), ...TURNED }, PI / 4],
  [{ shape: box(1, 2, 3), ...TURNED }, 6 * C + 3 * S],
  [{ shape: { type: 'capsule', radius: 0.5, height: 2 }, ...TURNED }, PI / 4 + 2 * C],
  [{ shape: { type: 'cylinder', radius: 0.5, height: 2 }, ...TURNED }, (PI / 4) * S + 2 * C],
  [{ shape: { type: 'cone', radius: 0.5, height: 2 } }, 1],
  [{ shape: { type: 'cone', radius: 0.5, height: 2 }, rotation: aboutZ(PI / 2) }, PI / 4],
  [{ shape: sphere(1), scale: [1, 2, 3], ...TURNED }, 3 * PI * hypot(2 * C, S)],
  [{ shape: compound(at(0, -1, box()), at(0, 1, box())) }, 2],
  [{ shape: compound(at(-1, 0, box()), at(1, 0, box()), at(3, 0, sphere(0.4))) }, 1],
  [{ shape: compound(at(0, 0, box()), at(0, 0, box())) }, 1],
  [{ shape: compound(at(-1, 0, box()), at(1, 0.5, box())) }, 1.5],
  [{ shape: compound(box(), { shape: sphere(3), sensor: true }) }, 1],
];

test('wind pushes by the projected area', async (t) => {
  for (const [definition, area] of OUTLINES) {
    const [world, body] = await release(
      t,
      { ...definition, mass: 1e4 },
      { velocity: [10, 0, 0] },
      WEIGHTLESS,
    );
    world.step();
    assertNear((1e4 * body.getVelocity().x) / STEP / (0.5 * AIR * 100 * area), 1, 0.001);
  }
});

test('a light sail loads its mast with the whole drag', async (t) => {
  const [world] = await release(
    t,
    { shape: box(0.01, 2, 2), mass: 0.01 },
    { velocity: [30, 0, 0] },
    WEIGHTLESS,
  );
  const mast = world.addJoint({ type: 'fixed', bodyB: 0, anchor: [0, 0, 0] });
  run(world, 10);
  assertNear(abs(mast.getForce().x) / (0.5 * AIR * 900 * 4), 1, 0.002);
});

test('drag never adds speed, however light or fast the body', async (t) => {
  for (const shape of [
    box(0.2, 0.001, 0.3),
    sphere(0.1),
    box(0.1),
    { type: 'cone', radius: 0.1, height: 1 },
  ]) {
    for (const [density, speed] of [
      [0.01, 5],
      [0.01, 1e4],
      [100, 300],
      [1000, 1e4],
    ]) {
      const motion = {
        velocity: [speed, 0, 0],
        angularVelocity: [3, 20, -9],
        rotation: aboutZ(0.4),
      };
      const [world, body] = await release(t, { shape, density, ...motion }, {}, WEIGHTLESS);
      for (let i = 0; i < 200; i++) {
        world.step();
        assert.ok(speedOf(body) <= speed, `${shape.type} of ${density} at ${speedOf(body)}`);
      }
      assert.ok(speedOf(body) < speed / 10);
      assert.ok(hypot(...toList(body.getAngularVelocity())) < 200);
    }
  }
});

test('a tilted plate glides, and then falls about as slowly as a level one', async (t) => {
  for (const [size, mass] of [
    [0.3, 0.007],
    [1, 2],
    [0.05, 0.0002],
  ]) {
    const plate = { shape: box(size, size / 500, size), mass, rotation: aboutZ(1.2) };
    const [world, body] = await release(t, plate);
    assert.ok(run(world, 20).bodies[0].getPosition().x < 0);
    const { y } = run(world, 600).bodies[0].getPosition();
    const sinking = (y - run(world, 600).bodies[0].getPosition().y) / 10;
    assertNear(sinking / sqrt((2 * mass * G) / (AIR * size * size)), 1, 0.3);
    assert.ok(speedOf(body) < 3 * sinking);
  }
});

test('a weathervane turns its tail downwind, in a breeze or a hurricane', async (t) => {
  for (const speed of [4, 80]) {
    const vane = {
      shape: compound(box(1, 0.02, 0.02), at(0.5, 0, box(0.3, 0.3, 0.004))),
      density: 300,
    };
    const [world, body] = await release(t, vane, {
      velocity: [speed * cos(2), 0, -speed * sin(2)],
    });
    world.addJoint({ type: 'hinge', bodyB: 0, anchor: [0, 0, 0], axis: [0, 1, 0] });
    run(world, 1200);
    const { y, w } = body.getRotation();
    assertNear([w * w - y * y, 2 * w * y], [cos(2), sin(2)], 0.02);
  }
});

test('winds add where they overlap, within their boxes and masks', async (t) => {
  const [world, inside] = await release(
    t,
    { shape: sphere(), mass: 1e-3 },
    { velocity: [1, 0, 0] },
    WEIGHTLESS,
  );
  world.addField({ type: 'wind', velocity: [0, 2, 0], size: [99, 99, 99], mask: 1 });
  const outside = world.addBody({ shape: sphere(), mass: 1e-3, position: [0, 0, 60] });
  const masked = world.addBody({ shape: sphere(), mass: 1e-3, position: [0, 0, 9], group: 2 });
  run(world, 120);
  assertNear(inside.getVelocity(), [1, 2, 0], 0.01);
  for (const body of [outside, masked]) assertNear(body.getVelocity(), [1, 0, 0], 0.01);
});

const STAR = { type: 'pointGravity', position: [1e5, 0, 0], strength: 1000 };
const CENTER = { x: 1e5, y: 0, z: 0 };
const planet = (speed) => ({
  shape: sphere(0.1),
  position: [1e5 + 10, 0, 0],
  velocity: [0, 0.6 * speed, 0.8 * speed],
});

test('a circular orbit stays circular for 300 turns', async (t) => {
  const [world, body] = await release(t, planet(10), STAR, { gravity: [0, 0, 0] });
  for (let i = 0; i < (300 * 2 * PI) / STEP / 50; i++) {
    assertNear(distance(run(world, 50).bodies[0].getPosition(), CENTER), 10, 0.003);
  }
  assertNear(speedOf(body), 10, 0.003);
});

test("an ellipse keeps its energy, and has Kepler's period", async (t) => {
  const [world, body] = await release(t, planet(12), STAR, { gravity: [0, 0, 0] });
  const energy = 144 / 2 - 100;
  const period = 2 * PI * sqrt((-1000 / (2 * energy)) ** 3 / 1000);
  run(world, Math.round(period / STEP));
  assertNear(body.getPosition(), [1e5 + 10, 0, 0], 0.15);
  run(world, 30000);
  assertNear(speedOf(body) ** 2 / 2 - 1000 / distance(body.getPosition(), CENTER), energy, 0.02);
});

test('inside its radius point gravity is a spring, and the point itself is harmless', async (t) => {
  const [world, body] = await release(t, planet(0), { ...STAR, radius: 10 }, WEIGHTLESS);
  run(world, 120);
  assertNear(body.getPosition().x - 1e5, 10 * cos(2), 0.002);
  world.fields[0].configure({ radius: 0 });
  const middle = world.addBody({ shape: sphere(0.1), position: CENTER, mask: 0 });
  world.step();
  assertNear(middle.getVelocity(), [0, 0, 0], 0);
});

test('a crate sleeps on the side of a planet', async (t) => {
  const crate = { shape: box(), position: [1e5 - 12, 0, 0] };
  const [world, body] = await release(t, crate, STAR, { gravity: [0, 0, 0] });
  world.addBody({ type: 'static', shape: sphere(10), position: CENTER });
  run(world, 180);
  assert.ok(body.isSleeping());
  assertNear(distance(body.getPosition(), CENTER), 10.5, 0.005);
});

test('an explosion pushes by the projected area', async (t) => {
  for (const [definition, area] of OUTLINES) {
    const world = await open(t, { bodies: [{ ...definition, mass: 10 }] });
    world.explode({ position: [-1e4, 0, 0], radius: 4e4, impulsePerArea: 40 });
    assertNear(world.bodies[0].getVelocity().x / (3 * area), 1, 0.002);
  }
});

test('an explosion fades with distance, and wakes only what it reaches', async (t) => {
  const crates = [2, -5, 11].map((x) => ({ shape: box(0.2), mass: 1, position: [x, 0.1, 0] }));
  const world = run(await open(t, { bodies: [floor(), ...crates] }), 60);
  world.explode({ position: [0, 0.1, 0], radius: 10, impulsePerArea: 100 });
  const [, near, far, beyond] = world.bodies;
  assertNear([near.getVelocity().x, far.getVelocity().x], [4 * 0.81, -4 * 0.51], 0.003);
  assert.deepEqual(
    [near, far, beyond].map((body) => body.isSleeping()),
    [false, false, true],
  );
});

test('an explosion spins a plank by its near end, and cannot throw past maxSpeed', async (t) => {
  const world = await open(t, {
    bodies: [{ shape: box(10, 0.2, 1) }, { shape: sphere(), mass: 1e-6, position: [4, -2, 0] }],
  });
  world.explode({ position: [4, -1, 0], radius: 1.5, impulsePerArea: 1000, maxSpeed: 20 });
  assert.ok(world.bodies[0].getAngularVelocity().z > 0);
  assertNear(world.bodies[1].getVelocity(), [0, -20, 0], 0.001);
});

test('wind slides a crate once its drag passes friction', async (t) => {
  const world = await open(t, {
    bodies: [floor(), { shape: box(), mass: 10, position: [0, 0.5, 0] }],
  });
  const crate = world.bodies[1];
  const least = sqrt((2 * 0.5 * 10 * G) / AIR);
  const wind = world.addField({ type: 'wind', velocity: [least - 0.5, 0, 0] });
  run(world, 60);
  assert.ok(crate.isSleeping());
  wind.configure({ velocity: [least + 1, 0, 0] });
  run(world, 600);
  assertNear(crate.getVelocity().x, 1, 0.01);
});

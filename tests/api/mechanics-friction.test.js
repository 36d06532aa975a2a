// Coulomb friction, the same in every direction: holding, sliding, rolling and twisting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  assertBelow,
  between,
  cross,
  fixed,
  ground,
  listOf,
  moving,
  positionOf,
  prism,
  radians,
  rotate,
  scale,
  simulate,
  spinOf,
  start,
  turn,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, open, sphere } from './support.js';

const HEADINGS = [0, 20, 45, 110, 250];
const level = (degrees) => [Math.cos(radians(degrees)), 0, Math.sin(radians(degrees))];

/** How far a body let go on a slope ends from where `rate` (m/s²) puts it, at the worst heading. */
async function slopeMiss(t, { shape, half, degrees, friction, rate, seconds, mass = 1 }) {
  let miss = 0;
  for (const downhill of HEADINGS.map(level)) {
    const rotation = turn(cross([0, 1, 0], downhill), radians(degrees));
    const world = await start(t, [
      moving(shape, rotate(rotation, [0, half, 0]), { rotation, friction, mass }),
      fixed(box(120, 2, 120), rotate(rotation, [0, -1, 0]), { rotation, friction }),
    ]);
    const expected = rotate(
      rotation,
      add([0, half, 0], scale(downhill, (rate * seconds ** 2) / 2)),
    );
    miss = Math.max(miss, between(positionOf(simulate(world, seconds).bodies[0]), expected));
  }
  return miss;
}

// A block holds while tan θ < μ. Beyond that it gains speed at g (sin θ - μ cos θ).
for (const [name, shape, half, degrees, friction, mass] of [
  ['a cube', box(1), 0.5, 25, 0.5, 1],
  ['a cube', box(1), 0.5, 26.3, 0.5, 2000],
  ['a tile', box(0.2, 0.02, 0.3), 0.01, 50, 1.3, 0.1],
  ['a hull', prism(7, 0.5, 0.3), 0.15, 10, 0.2, 5],
  ['a cube', box(1), 0.5, 27, 0.5, 1],
  ['a cube', box(1), 0.5, 35, 0.5, 1],
  ['a cube', box(1), 0.5, 10, 0, 1],
  ['a cube', box(1), 0.5, 80, 0, 1],
  ['a tile', box(0.2, 0.02, 0.3), 0.01, 60, 1.3, 0.1],
  ['a hull', prism(7, 0.5, 0.3), 0.15, 20, 0.2, 5],
]) {
  const angle = radians(degrees);
  const rate = Math.max(0, G * (Math.sin(angle) - friction * Math.cos(angle)));
  test(`${name} of friction ${friction} ${rate ? 'slides' : 'holds'} on ${degrees}°`, async (t) => {
    const setup = { shape, half, degrees, friction, rate, mass, seconds: rate ? 3 : 20 };
    assertBelow(await slopeMiss(t, setup), rate ? 0.03 : 0.005, 'the miss');
  });
}

// A ball rolls at 5/7 g sin θ if μ > 2/7 tan θ, and otherwise slides as a block does.
for (const [radius, degrees, friction] of [
  [0.5, 20, 0.8],
  [0.05, 10, 0.3],
  [3, 40, 0.3],
  [0.5, 45, 0.1],
]) {
  test(`a ball of radius ${radius} m and friction ${friction} runs down ${degrees}°`, async (t) => {
    const [sine, cosine] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
    const rate = G * Math.max((5 / 7) * sine, sine - friction * cosine);
    const setup = { shape: sphere(radius), half: radius, degrees, friction, rate, seconds: 3 };
    assertBelow(await slopeMiss(t, setup), 0.03, 'the miss');
  });
}

test('a sliding block stops after v² / 2μg, with the geometric mean of the frictions', async (t) => {
  for (const direction of HEADINGS.map(level)) {
    const block = moving(box(1, 0.4, 0.7), [0, 0.2, 0], {
      friction: 0.1,
      velocity: scale(direction, 6),
    });
    const world = simulate(await start(t, [block, ground({ friction: 0.9 })]), 3);
    assertNear(
      positionOf(world.bodies[0]),
      add(block.position, scale(direction, 36 / (0.6 * G))),
      0.03,
    );
  }
});

// Angular momentum about the point of contact is kept: m v r = 7/5 m v' r.
test('a skidding ball ends up rolling at 5/7 of its speed', async (t) => {
  for (const direction of HEADINGS.map(level)) {
    const ball = moving(sphere(0.11), [0, 0.11, 0], { velocity: scale(direction, 7) });
    const world = simulate(await start(t, [ball, ground()]), 2);
    assertNear(velocityOf(world.bodies[0]), scale(direction, 5), 0.05);
  }
});

/** The mean distance from the middle of a rectangle, by the midpoint rule. */
function meanRadius(x, z) {
  const at = (i) =>
    Math.hypot((((i % 100) - 49.5) * x) / 100, ((Math.floor(i / 100) - 49.5) * z) / 100);
  return listOf(10_000, at).reduce((sum, radius) => sum + radius) / 10_000;
}

// Under even pressure the torque is μ m g times the face's mean radius.
for (const [name, shape, radius, unitInertia] of [
  ['a square', box(1, 0.4, 1), meanRadius(1, 1), 2 / 12],
  ['an oblong', box(2, 0.4, 0.5), meanRadius(2, 0.5), 4.25 / 12],
  ['a disc', prism(32, 0.5, 0.4), 1 / 3, 1 / 8],
]) {
  test(`friction slows the twist of ${name} as even pressure does`, async (t) => {
    const body = moving(shape, [0, 0.2, 0], { angularVelocity: [0, 10, 0] });
    const world = simulate(await start(t, [body, ground()]), 0.5);
    const loss = 10 - spinOf(world.bodies[0])[1];
    assertNear(loss / ((0.5 * 0.5 * G * radius) / unitInertia), 1, 0.05);
    assertNear(spinOf(simulate(world, 2).bodies[0]), [0, 0, 0], 0.001);
    assertNear(positionOf(world.bodies[0]), body.position, 0.005);
  });
}

function rollingBall(radius, velocity, more) {
  const angularVelocity = scale(cross([0, 1, 0], velocity), 1 / radius);
  return moving(sphere(radius), [0, radius, 0], {
    velocity,
    angularVelocity,
    friction: 0.6,
    ...more,
  });
}

test('ball-rolls-to-rest', async (t) => {
  const openWith = (more) =>
    open(t, { bodies: [rollingBall(0.1, [2, 0, 0], more), ground({ friction: 0.6 })] });
  const free = await openWith();
  simulate(free, 5, () => assertNear(velocityOf(free.bodies[0]), [2, 0, 0], 0.02));
  const [ball] = simulate(await openWith({ rollingResistance: 0.05 }), 8).bodies;
  assertNear(positionOf(ball)[0], 5.71, 0.05 * 5.71);
  assert.ok(ball.isSleeping());
});

// A torque c m g r slows a rolling ball at 5/7 c g.
test('rolling resistance stops a ball equally in every direction', async (t) => {
  for (const direction of HEADINGS.map(level)) {
    const ball = rollingBall(0.7, scale(direction, 3), { rollingResistance: 0.2, mass: 80 });
    const world = simulate(await start(t, [ball, ground()]), 3);
    const way = 9 / (2 * (5 / 7) * 0.2 * G);
    assertNear(positionOf(world.bodies[0]), add(ball.position, scale(direction, way)), 0.03);
  }
});

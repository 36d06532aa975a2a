// Free bodies and tops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  cross,
  ground,
  length,
  listOf,
  moving,
  peak,
  radians,
  rotate,
  rotationOf,
  scale,
  simulate,
  start,
  totals,
  turn,
} from './mechanics.js';
import { assertNear, box, G, WEIGHTLESS } from './support.js';

for (const [size, angularVelocity] of [
  [
    [1, 0.2, 2],
    [5, 0.05, 0.05],
  ],
  [
    [0.07, 0.01, 0.15],
    [30, 1, 1],
  ],
  [
    [0.05, 2, 0.05],
    [3, 40, 1],
  ],
  [
    [10, 30, 20],
    [0.5, 0.7, 0.3],
  ],
  [
    [1, 0.3, 0.6],
    [60, 70, 50],
  ],
]) {
  test(`a free box of ${size.join(' × ')} m keeps its angular momentum and energy`, async (t) => {
    const world = await start(
      t,
      [moving(box(...size), [0, 0, 0], { angularVelocity })],
      WEIGHTLESS,
    );
    const { angularMomentum, energy } = totals(world);
    simulate(world, 20, () => {
      const now = totals(world);
      assertNear(now.angularMomentum, angularMomentum, 0.01 * length(angularMomentum));
      assertNear(now.energy / energy, 1, 0.01);
    });
  });
}

// By Euler's equations a wobble grows only about the axis whose inertia lies between the others.
test('a box flips about its middle axis, and about no other', async (t) => {
  for (const axis of [0, 1, 2]) {
    const direction = listOf(3, (i) => Number(i === axis));
    const angularVelocity = add(scale(direction, 5), [0.05, 0.05, 0.05]);
    const world = await start(
      t,
      [moving(box(1, 0.2, 2), [0, 0, 0], { angularVelocity })],
      WEIGHTLESS,
    );
    const lean = peak(world, 10, () => -rotate(rotationOf(world.bodies[0]), direction)[axis]);
    assert.ok(axis === 0 ? lean > 0.99 : lean < -0.99, `axis ${axis} reached ${-lean}`);
  }
});

// The top is a square pyramid of side a and height h, on its apex. Per unit mass its inertia is
// C = a² / 10 about its axis, and a² / 20 + 3 h² / 80 across it at the centre, l = 3 h / 4 up.
// At a lean θ and a spin ω it precesses steadily at the Ω for which g l = Ω (C ω - A Ω cos θ).
// A is about the tip if that is held, and about the centre on a smooth floor.
for (const [support, size, spin, degrees] of [
  ['a ball joint', 1, 80, 20],
  ['a ball joint', 10, 25, 60],
  ['a rough floor', 1, 80, 20],
  ['a rough floor', 10, 25, 20],
  ['a smooth floor', 1, 50, 20],
  ['a smooth floor', 10, 15, 30],
]) {
  test(`a top at ${spin} rad/s on ${support} precesses at the predicted rate`, async (t) => {
    const [side, height, arm, lean] = [0.4 * size, 0.3 * size, 0.225 * size, radians(degrees)];
    const isHeld = support !== 'a smooth floor';
    const across =
      (side ** 2 / 20 + (3 * height ** 2) / 80 + (isHeld ? arm ** 2 : 0)) * Math.cos(lean);
    const own = (spin * side ** 2) / 10;
    const rate = (own - Math.sqrt(own ** 2 - 4 * across * G * arm)) / (2 * across);

    const rotation = turn([0, 0, -1], lean);
    const axis = rotate(rotation, [0, 1, 0]);
    const angularVelocity = add([0, rate, 0], scale(axis, spin - rate * Math.cos(lean)));
    const velocity = scale(cross(angularVelocity, axis), isHeld ? arm : 0);
    const corners = listOf(4, (i) => [
      (i % 2 ? side : -side) / 2,
      height,
      (i < 2 ? side : -side) / 2,
    ]);
    const shape = { type: 'hull', points: [0, 0, 0, ...corners.flat()] };
    const top = moving(shape, [0, 0, 0], {
      rotation,
      velocity,
      angularVelocity,
      friction: isHeld ? 1 : 0,
    });
    const joints =
      support === 'a ball joint' ? [{ type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 0, 0] }] : [];
    const world = await start(t, [top, ground()], { joints });

    let [last, swept] = [axis, 0];
    simulate(world, 5, () => {
      const now = rotate(rotationOf(world.bodies[0]), [0, 1, 0]);
      swept += Math.atan2(cross(last, now)[1], last[0] * now[0] + last[2] * now[2]);
      last = now;
    });
    assertNear(swept / (5 * rate), 1, 0.02);
    assertNear(Math.acos(last[1]), lean, radians(2));
  });
}

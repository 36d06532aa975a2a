// Combine rules, static and sliding friction, and belts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertBelow,
  ground,
  length,
  moving,
  peak,
  positionOf,
  radians,
  simulate,
  spinOf,
  start,
  turn,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, open, sphere } from './support.js';

const slab = (more) => moving(box(1, 0.2, 1), [0, 0.1, 0], more);

// Of 0.2 and 0.8. Where the two surfaces disagree, the order of precedence is glTF's.
const RULES = [
  ['average', undefined, 0.5],
  [undefined, 'minimum', 0.2],
  ['maximum', 'maximum', 0.8],
  ['multiply', undefined, 0.16],
  ['minimum', 'average', 0.5],
  ['minimum', 'maximum', 0.2],
  ['multiply', 'maximum', 0.8],
];

for (const [own, other, value] of RULES) {
  test(`the rules ${own} and ${other} make ${value} of 0.2 and 0.8`, async (t) => {
    const sliding = await start(t, [
      slab({ friction: 0.2, frictionCombine: own, velocity: [4, 0, 0] }),
      ground({ friction: 0.8, frictionCombine: other }),
    ]);
    assertNear(positionOf(simulate(sliding, 3).bodies[0])[0], 16 / (2 * value * G), 0.01);

    const bouncing = await start(
      t,
      [
        moving(sphere(), [0, 1, 0], {
          restitution: 0.2,
          restitutionCombine: own,
          velocity: [0, -3, 0],
        }),
        ground({ restitution: 0.8, restitutionCombine: other }),
      ],
      { gravity: [0, 0, 0] },
    );
    assertNear(velocityOf(simulate(bouncing, 0.5).bodies[0]), [0, 3 * value, 0], 1e-3);
  });
}

const STICKY = { friction: 0.3, staticFriction: 0.7 }; // They let go at 16.7° and at 35°.

async function speedOnSlope(t, degrees, speed) {
  const gravity = [G * Math.sin(radians(degrees)), -G * Math.cos(radians(degrees)), 0];
  const world = await start(t, [slab({ ...STICKY, velocity: [speed, 0, 0] }), ground(STICKY)], {
    gravity,
  });
  return velocityOf(simulate(world, 2).bodies[0])[0];
}

const slidingRate = (degrees) =>
  G * (Math.sin(radians(degrees)) - 0.3 * Math.cos(radians(degrees)));

test('static friction holds on a slope that sliding friction cannot', async (t) => {
  assertNear(await speedOnSlope(t, 34, 0), 0, 1e-5);
  assertNear(await speedOnSlope(t, 34, 0.1), 0.1 + 2 * slidingRate(34), 0.01);
});

test('past the static limit a body slides by its sliding friction', async (t) => {
  assertNear(await speedOnSlope(t, 36, 0), 2 * slidingRate(36), 0.06); // Less one step's worth.
});

test('a body that has slid to rest is held by static friction again', async (t) => {
  const world = await start(t, [slab({ ...STICKY, velocity: [2, 0, 0] }), ground(STICKY)]);
  const [body] = simulate(world, 1.5).bodies;
  assertNear(positionOf(body)[0], 4 / (2 * 0.3 * G), 0.01);
  const pushed = peak(
    world,
    1,
    () => (body.applyForce([0.65 * G, 0, 0]), length(velocityOf(body))),
  );
  assertBelow(pushed, 1e-3, 'its speed');
});

test('a belt speeds a body up at μ g, carries it, and never lets it sleep', async (t) => {
  const belt = ground({ surfaceVelocity: [2, 0, 0], rotation: turn([0, 1, 0], radians(90)) });
  const world = await open(t, { bodies: [slab(), belt] });
  const [body] = world.bodies;
  assertNear(velocityOf(simulate(world, 0.25).bodies[0]), [0, 0, -0.25 * 0.5 * G], 0.01);
  simulate(world, 2.75);
  assertNear(velocityOf(body), [0, 0, -2], 1e-3);
  assertNear(positionOf(body), [0, 0.1, -(6 - 4 / (2 * 0.5 * G))], 0.01);
  assertNear(world.bodies[1].getPosition(), [0, -1, 0], 0);
});

test('a ball on a belt ends up rolling, at two sevenths of its speed', async (t) => {
  const world = await start(t, [
    moving(sphere(), [0, 0.5, 0]),
    ground({ surfaceVelocity: [7, 0, 0] }),
  ]);
  const [ball] = simulate(world, 2).bodies;
  assertNear(velocityOf(ball), [2, 0, 0], 0.01);
  assertNear(spinOf(ball), [0, 0, 10], 0.05);
});

test('a belt carries a whole stack', async (t) => {
  const cubes = [0, 1, 2, 3, 4, 5].map((i) => moving(box(2, 0.2, 2), [0, 0.1 + 0.2 * i, 0]));
  const world = await start(t, [...cubes, ground({ surfaceVelocity: [0.5, 0, 0] })]);
  for (const body of simulate(world, 2).bodies.slice(0, -1))
    assertNear(velocityOf(body), [0.5, 0, 0], 1e-3);
});

test('a track drives its own body, and momentum is kept', async (t) => {
  const world = await start(t, [
    moving(box(1, 0.2, 1), [0, 0.3, 0], { surfaceVelocity: [-2, 0, 0] }),
    moving(box(20, 0.2, 2), [0, 0.1, 0], { mass: 3 }),
    ground({ friction: 0 }),
  ]);
  const [tank, plank] = simulate(world, 1).bodies;
  assertNear([velocityOf(tank)[0], velocityOf(plank)[0]], [1.5, -0.5], 2e-3);
});

test('starting a belt wakes what sleeps on it, and stopping it lets that sleep', async (t) => {
  const world = await open(t, { bodies: [slab(), ground()] });
  const [body, belt] = simulate(world, 1).bodies;
  assert.ok(body.isSleeping());
  belt.setSurface({ surfaceVelocity: [1, 0, 0] });
  assertNear(velocityOf(simulate(world, 1).bodies[0]), [1, 0, 0], 1e-3);
  belt.setSurface({ surfaceVelocity: [0, 0, 0] });
  assert.ok(simulate(world, 1.5).bodies[0].isSleeping());
});

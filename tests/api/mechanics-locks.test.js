// Locked axes, and overrides of mass.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertBelow,
  capsule,
  drift,
  fixed,
  ground,
  length,
  listOf,
  moving,
  peak,
  positionOf,
  radians,
  random,
  rotationOf,
  simulate,
  spinOf,
  start,
  turn,
  velocityOf,
  walls,
} from './mechanics.js';
import { assertNear, box, G, open, sphere, WEIGHTLESS } from './support.js';

const FLAT = { lockPosition: 'z', lockRotation: 'xy' };

test('a 2D scene stays exactly in its plane, whatever its shapes and however it is struck', async (t) => {
  const next = random(1);
  const lopsided = {
    type: 'compound',
    children: [
      { shape: box(0.6, 0.3, 0.4), position: [0.1, 0, 0.13] },
      { shape: sphere(0.25), position: [-0.2, 0.2, -0.07] },
    ],
  };
  const shapes = [
    box(0.7, 0.4, 0.5),
    sphere(0.3),
    capsule(0.2, 0.4),
    lopsided,
    { type: 'rock', size: [0.8, 0.6, 0.7] },
  ];
  const pieces = listOf(40, (i) =>
    moving(shapes[i % 5], [(i % 5) - 2 + next(-0.1, 0.1), 1 + Math.floor(i / 5), 0.3], {
      ...FLAT,
      rotation: turn([0, 0, 1], next(0, 6)),
      velocity: [0, 0, 1],
      restitution: 0.2,
      rollingResistance: 0.05,
    }),
  );
  const world = await start(t, [
    ...pieces,
    ground(),
    ...walls(6, 20),
    fixed(sphere(0.5), [0, 0, 0.5]),
  ]);
  const bodies = world.bodies.slice(0, pieces.length);
  simulate(world, 3, () => bodies[7].applyImpulse([0, 0, 0.3], [1, 1, 1]));
  for (const body of simulate(world, 5).bodies.slice(0, pieces.length)) {
    const [x, y] = rotationOf(body);
    assert.deepEqual([positionOf(body)[2], Math.abs(x), Math.abs(y)], [0.3, 0, 0]);
    assert.ok(positionOf(body)[1] > 0.1 && positionOf(body)[1] < 4);
    assertBelow(length(velocityOf(body)), 0.1, 'its speed');
  }
});

test('a 2D stack of 30 stands, and sleeps', async (t) => {
  const bodies = [...listOf(30, (i) => moving(box(), [0, 0.5 + i, 0], FLAT)), ground()];
  const world = simulate(await open(t, { bodies }), 5);
  assertBelow(drift(world, bodies), 1e-3, 'the drift');
  assert.ok(world.bodies[29].isSleeping());
});

test('a ball that cannot turn slides down a slope instead of rolling', async (t) => {
  const [sine, cosine] = [Math.sin(radians(30)), Math.cos(radians(30))];
  const world = await start(t, [moving(sphere(), [0, 0.5, 0], { lockRotation: true }), ground()], {
    gravity: [G * sine, -G * cosine, 0],
  });
  const [ball] = simulate(world, 2).bodies;
  assertNear(velocityOf(ball), [2 * G * (sine - 0.5 * cosine), 0, 0], 1e-3);
  assertNear(rotationOf(ball), [0, 0, 0, 1], 0);
});

test('a tilted box that cannot turn rests on its lowest edge', async (t) => {
  const tilt = radians(1);
  const world = await start(t, [
    moving(box(), [0, 0.7, 0], { lockRotation: true, rotation: turn([0, 0, 1], tilt) }),
    ground(),
  ]);
  assertNear(
    positionOf(simulate(world, 2).bodies[0]),
    [0, (Math.cos(tilt) + Math.sin(tilt)) / 2, 0],
    4e-4, // What the solver leaves of an overlap at this size. Its other edge is 17 mm higher.
  );
});

test('a wedge lifts a piston by the tangent of its angle', async (t) => {
  const angle = radians(20);
  const world = await start(t, [
    moving(sphere(), [0, 0.6 / Math.cos(angle), 0], { lockPosition: 'xz', friction: 0 }),
    {
      type: 'kinematic',
      shape: box(20, 0.2, 2),
      rotation: turn([0, 0, 1], angle),
      velocity: [-1, 0, 0],
    },
  ]);
  assertNear(velocityOf(simulate(world, 2).bodies[0]), [0, Math.tan(angle), 0], 2e-3);
});

test('about its one free axis a tilted body has the moment n . I n', async (t) => {
  const [angle, [x, y]] = [radians(30), [(1 + 4) / 12, (16 + 4) / 12]];
  const world = await open(t, {
    ...WEIGHTLESS,
    bodies: [
      moving(box(4, 1, 2), [0, 0, 0], { lockRotation: 'xz', rotation: turn([0, 0, 1], angle) }),
    ],
  });
  const [body] = world.bodies;
  body.applyAngularImpulse([5, 1, 5]);
  const moment = x * Math.sin(angle) ** 2 + y * Math.cos(angle) ** 2;
  assertNear(spinOf(simulate(world, 2).bodies[0]), [0, 1 / moment, 0]);
});

test('a body locked in every way is a wall, until it is unlocked', async (t) => {
  const world = await start(t, [
    moving(box(), [0, 5, 0], { lockPosition: true, lockRotation: true }),
    moving(box(), [0.2, 6.5, 0], { mass: 50 }),
  ]);
  const [shelf, load] = simulate(world, 2).bodies;
  assertNear(positionOf(shelf), [0, 5, 0], 0);
  assertNear(positionOf(load), [0.2, 6, 0], 1e-3);
  shelf.setLocks({ position: false, rotation: false });
  assertNear(velocityOf(simulate(world, 1).bodies[0]), [0, -G, 0], 1e-3);
});

test('a pendulum on a rail that is free along x keeps its centre of mass', async (t) => {
  const world = await start(
    t,
    [
      moving(box(0.2), [0, 0, 0], { mass: 3, lockPosition: 'yz', lockRotation: true }),
      moving(sphere(0.1), [2, 0, 0]),
    ],
    { joints: [{ type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 0, 0] }] },
  );
  const [cart, bob] = world.bodies;
  assertBelow(
    peak(world, 3, () => Math.abs(3 * positionOf(cart)[0] + positionOf(bob)[0] - 2)),
    1e-3,
    'the shift',
  );
  assertNear(
    peak(world, 3, () => positionOf(cart)[0]),
    1,
    0.01,
  );
});

test('a ball with a low centre of mass rocks at the rate that mechanics gives', async (t) => {
  const [radius, drop, inertia] = [0.5, 0.2, 0.06];
  const world = await start(t, [
    moving(sphere(radius), [0, radius, 0], {
      centerOfMass: [0, -drop, 0],
      inertia: [inertia, inertia, inertia],
      rotation: turn([0, 0, 1], 0.1),
      friction: 1,
    }),
    ground({ friction: 1 }),
  ]);
  const period = 2 * Math.PI * Math.sqrt((inertia + (radius - drop) ** 2) / (G * drop));
  const crossings = [];
  let last = 1;
  simulate(world, 6, (time) => {
    const now = rotationOf(world.bodies[0])[2];
    if (last > 0 && now <= 0) crossings.push(time);
    last = now;
  });
  assertNear((crossings[2] - crossings[0]) / 2, period, 0.02 * period);
});

test('rocking makes no energy, on any round shape', async (t) => {
  const wheel = {
    type: 'compound',
    children: [
      {
        shape: { type: 'cylinder', radius: 0.5, height: 0.6 },
        rotation: turn([1, 0, 0], radians(90)),
      },
    ],
  };
  for (const [shape, half] of [
    [sphere(), 0],
    [capsule(0.5, 0.6), 0.3],
    [wheel, 0],
  ]) {
    for (const angle of [0.03, 1]) {
      const toy = moving(shape, [0, 0.5 + half * Math.cos(angle), 0], {
        centerOfMass: [0, -0.2 - half, 0],
        rotation: turn([0, 0, 1], angle),
        friction: 1,
      });
      const world = simulate(await start(t, [toy, ground({ friction: 1 })]), 10);
      const widest = peak(world, 4, () => 2 * Math.asin(Math.abs(rotationOf(world.bodies[0])[2])));
      assertNear(widest / angle, 0.9, 0.1);
    }
  }
});

test('a given inertia acts along its own axes', async (t) => {
  const world = await open(t, {
    ...WEIGHTLESS,
    bodies: [
      moving(sphere(), [0, 0, 0], {
        inertia: [2, 3, 4],
        inertiaRotation: turn([0, 0, 1], radians(90)),
      }),
    ],
  });
  world.bodies[0].applyAngularImpulse([6, 6, 6]);
  assertNear(spinOf(world.bodies[0]), [2, 3, 1.5]);
});

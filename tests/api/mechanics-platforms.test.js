// One-way colliders, and kinematic bodies that move to a target.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertBelow,
  between,
  capsule,
  fixed,
  ground,
  moving,
  peak,
  positionOf,
  radians,
  rotate,
  rotationOf,
  sheet,
  simulate,
  start,
  turn,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, open, sphere, STEP } from './support.js';

const PLATFORMS = {
  box: [box(6, 0.2, 6), 2.9],
  'thick box': [box(6, 1.5, 6), 2.25],
  mesh: [sheet(6, 3), 3],
};
const JUMPERS = { ball: sphere(0.4), crate: box(0.8), capsule: capsule(0.2, 0.4) };

for (const [name, [shape, height]] of Object.entries(PLATFORMS)) {
  const platform = fixed(shape, [0, height, 0], { oneWay: true }); // Its top is at 3 m.
  for (const [kind, jumper] of Object.entries(JUMPERS)) {
    const jump = async (t, rise) => {
      const velocity = [0, Math.sqrt(2 * G * rise), 0];
      const world = await start(t, [
        moving(jumper, [0.3, 0.4, 0.1], { velocity, lockRotation: true }),
        platform,
        ground(),
      ]);
      assertNear(
        peak(world, 1 + (2 * velocity[1]) / G, () => positionOf(world.bodies[0])[1]),
        0.4 + rise,
        2e-3,
      );
      return positionOf(world.bodies[0]);
    };
    test(`a ${kind} jumps through a one-way ${name} unhindered, and lands on it`, async (t) => {
      for (const rise of [3.1, 5, 200]) assertNear(await jump(t, rise), [0.3, 3.4, 0.1], 2e-3);
    });
    test(`a ${kind} that does not clear a one-way ${name} falls back`, async (t) => {
      for (const rise of [2.3, 2.9]) assertNear(await jump(t, rise), [0.3, 0.4, 0.1], 2e-3);
    });
  }
}

test('a one-way wall turns with its body, and stops a bullet from one side alone', async (t) => {
  const wall = fixed(box(4, 0.05, 4), [0, 0, 0], {
    oneWay: true,
    rotation: turn([0, 0, 1], radians(90)),
  });
  for (const [from, end] of [
    [-10, -0.075],
    [10, -290],
  ]) {
    const world = await start(
      t,
      [moving(sphere(0.05), [from, 0, 0], { velocity: [-30 * from, 0, 0] }), wall],
      { gravity: [0, 0, 0] },
    );
    assertNear(positionOf(simulate(world, 1).bodies[0]), [end, 0, 0], 2e-3);
  }
});

const deck = (more) => ({
  type: 'kinematic',
  shape: box(6, 0.2, 6),
  position: [0, -0.1, 0],
  ...more,
});

test('a kinematic body reaches its target exactly, at an even speed, and stops', async (t) => {
  const world = await open(t, { bodies: [deck()] });
  const [body] = world.bodies;
  const [position, rotation] = [[3.1, 1.9, -1], turn([1, 2, 3], 2.5)];
  body.moveTo({ position, rotation }, 2);
  simulate(world, 1);
  assertNear(positionOf(body), [1.55, 0.9, -0.5]);
  assertNear(rotationOf(body), turn([1, 2, 3], 1.25));
  assert.deepEqual(positionOf(simulate(world, 1).bodies[0]), position);
  assert.deepEqual(positionOf(simulate(world, 1).bodies[0]), position);
  assertNear(rotationOf(body), rotation, 2 ** -22); // A float's rounding.
  assert.ok(body.isSleeping());
});

test('a platform carries a sleeping crate along a path', async (t) => {
  const world = await open(t, { bodies: [moving(box(), [0, 0.5, 0]), deck()] });
  const [crate, platform] = simulate(world, 1).bodies;
  assert.ok(crate.isSleeping());
  const offset = peak(world, 10, (time) => {
    const [x, y] = positionOf(platform);
    const phase = 1 - Math.cos(time);
    platform.moveTo({ position: [phase, 0.5 * phase - 0.1, 0] });
    return between(positionOf(crate), [x, y + 0.6, 0]);
  });
  assertBelow(offset, 5e-3, "the crate's offset");
});

test('a turntable carries a crate round, and turns it', async (t) => {
  const world = await open(t, { bodies: [moving(box(0.5), [2, 0.25, 0]), deck()] });
  const [crate, table] = world.bodies;
  const angleAt = (time) => (time < 1 ? 0.25 * time * time : 0.5 * time - 0.25);
  simulate(world, 6, (time) => table.moveTo({ rotation: turn([0, 1, 0], angleAt(time)) }));
  const rotation = turn([0, 1, 0], angleAt(6 - STEP));
  assertNear(positionOf(crate), rotate(rotation, [2, 0.25, 0]), 0.01);
  assertNear(rotationOf(crate), rotation, 2e-3);
});

test('a move pushes what is in its way, where setting a position would not', async (t) => {
  const world = await start(t, [moving(sphere(), [2, 0, 0]), { type: 'kinematic', shape: box() }], {
    gravity: [0, 0, 0],
  });
  world.bodies[1].moveTo({ position: [4, 0, 0] }, 0.5);
  assertNear(velocityOf(simulate(world, 1).bodies[0]), [8, 0, 0], 1e-3);
});

test('a platform that is told to stay lets its load sleep', async (t) => {
  const world = await open(t, { bodies: [moving(box(), [0, 0.5, 0]), deck()] });
  const [crate, platform] = world.bodies;
  simulate(world, 1, () => platform.moveTo({ position: [0, -0.1, 0] }));
  simulate(world, 1, () => {
    platform.moveTo({ position: [0, -0.1, 0] });
    assert.ok(crate.isSleeping());
  });
});

test('setting a velocity calls a move off', async (t) => {
  const world = await open(t, { bodies: [deck()] });
  world.bodies[0].moveTo({ position: [9, 0, 0], rotation: turn([0, 1, 0], 1) }, 3);
  world.bodies[0].setVelocity([0, 0, 1]);
  assertNear(positionOf(simulate(world, 4).bodies[0]), [0, -0.1, 4]);
  assertNear(rotationOf(world.bodies[0]), [0, 0, 0, 1], 0);
});

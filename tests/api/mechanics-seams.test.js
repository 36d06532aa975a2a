// A flat floor made of many pieces acts as one plane.
import { test } from 'node:test';
import {
  assertBelow,
  between,
  capsule,
  cross,
  fixed,
  length,
  listOf,
  moving,
  positionOf,
  prism,
  radians,
  rotate,
  scale,
  sheet,
  simulate,
  start,
  turn,
  unit,
  unrotate,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, open, sphere } from './support.js';

const tiles = (make) =>
  listOf(18 * 8, (i) => make([(i % 18) - 8.5, -0.25, Math.floor(i / 18) - 3.5]));
const FLOORS = {
  'a coarse mesh': [fixed(sheet(20, 10), [0, 0, 0])],
  'a fine mesh': [fixed(sheet(20, 80), [0, 0, 0])],
  'static tiles': tiles((position) => fixed(box(1, 0.5, 1), position)),
  'dynamic tiles': [
    ...tiles((position) => ({ shape: box(1, 0.5, 1), position })),
    fixed(box(40, 1, 40), [0, -1, 0]),
  ],
};

const DIRECTION = unit([8, 0, 3]);
const AXLE = cross([0, 1, 0], DIRECTION);
const RIDERS = {
  box: { shape: box(0.8, 0.5, 0.8) },
  hull: { shape: prism(7, 0.5, 0.5) },
  ball: { shape: sphere(0.25), rolls: true },
  capsule: { shape: capsule(0.25, 0.8), rolls: true, rotation: turn(DIRECTION, Math.PI / 2) },
};

// A body that rolls keeps its speed, and one that slides loses μ g of it each second.
async function ride(t, floor, { rolls, ...rider }, speed, friction) {
  const body = moving(rider.shape, [-6.6, 0.25, -2.3], {
    ...rider,
    friction: friction ** 2 / 0.5,
    velocity: scale(DIRECTION, speed),
    angularVelocity: scale(AXLE, rolls && friction ? speed / 0.25 : 0),
  });
  const world = await start(t, [body, ...floor]);
  const where = `at ${speed} m/s and friction ${friction}`;
  simulate(world, Math.min(1.5, 12 / speed), (time) => {
    const expected = scale(DIRECTION, speed - (rolls ? 0 : friction * G * time));
    assertBelow(between(velocityOf(world.bodies[0]), expected) / speed, 0.01, `the jolt ${where}`);
    assertBelow(Math.abs(positionOf(world.bodies[0])[1] - 0.25), 0.001, `the lift ${where}`);
  });
}

for (const [floorName, floor] of Object.entries(FLOORS)) {
  for (const [name, rider] of Object.entries(RIDERS)) {
    test(`a ${name} crosses ${floorName} smoothly`, async (t) => {
      for (const speed of [0.5, 8, 40]) await ride(t, floor, rider, speed, 0);
      for (const speed of [2, 8, 40]) await ride(t, floor, rider, speed, 0.1);
    });
  }
}

test('roll-over-seams', async (t) => {
  const rotation = turn([0, 0, -1], radians(20));
  const ball = moving(sphere(0.1), rotate(rotation, [-4, 0.1, 0.3]), { friction: 0.6 });
  const world = await open(t, {
    bodies: [ball, fixed(sheet(10, 10), [0, 0, 0], { rotation, friction: 0.6 })],
  });
  simulate(world, 2, () => {
    const [, height, side] = unrotate(rotation, positionOf(world.bodies[0]));
    assertBelow(height - 0.1, 0.001, 'the lift');
    assertNear(side, 0.3, 0.005);
  });
  assertNear(length(velocityOf(world.bodies[0])), 4.79, 0.02 * 4.79);
});

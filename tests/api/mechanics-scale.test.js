// The same quality from 1 cm to 100 m, and far from the origin. Tolerances are shares of the size.
import { test } from 'node:test';
import {
  add,
  assertBelow,
  drift,
  fixed,
  ground,
  length,
  listOf,
  positionOf,
  prism,
  random,
  randomRotation,
  scale,
  simulate,
  start,
  turn,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, open, sphere } from './support.js';

for (const [size, away] of [
  [0.01, 0],
  [0.1, 0],
  [100, 0],
  [1, 10_000],
  [0.01, 10_000],
]) {
  const where = `${size} m, ${away} m out`;
  const place = (offset) => add(scale(offset, size), [away, away / 10, -away]);
  const base = fixed(box(60 * size, size, 60 * size), place([0, -0.5, 0]));
  const heightOf = (body) => (positionOf(body)[1] - away / 10) / size;
  const fallTime = Math.sqrt(size / G);

  test(`a stack of ten stands: ${where}`, async (t) => {
    const next = random(1);
    const cube = (i) => ({
      shape: box(size),
      position: place([next(-0.01, 0.01), i + 0.5, next(-0.01, 0.01)]),
    });
    const bodies = [base, ...listOf(10, cube)];
    assertBelow(drift(simulate(await start(t, bodies), 20), bodies) / size, 0.01, 'drift');
  });

  test(`a tumbling cube lands on a face: ${where}`, async (t) => {
    for (let seed = 0; seed < 8; seed++) {
      const cube = {
        shape: box(size),
        position: place([0, 4, 0]),
        rotation: randomRotation(random(seed)),
      };
      const [body] = simulate(await start(t, [cube, base]), 2 + 20 * fallTime).bodies;
      assertNear(heightOf(body), 0.5, 0.005);
      assertBelow((length(velocityOf(body)) * fallTime) / size, 0.001, 'speed');
    }
  });

  test(`a block slides v² / 2μg: ${where}`, async (t) => {
    const velocity = scale([0.6, 0, 0.8], Math.sqrt(10 * size * G));
    const block = { shape: box(size, size / 2, size), position: place([0, 0.25, 0]), velocity };
    const [body] = simulate(await start(t, [block, base]), 1 + 7 * fallTime).bodies;
    assertNear(positionOf(body), place([6, 0.25, 8]), 0.03 * size);
  });

  test(`an elastic ball keeps its energy: ${where}`, async (t) => {
    const ball = { shape: sphere(size / 2), position: place([0, 5.5, 0]), restitution: 1 };
    const [body] = simulate(await start(t, [ball, base]), 60 * fallTime).bodies;
    assertNear(heightOf(body) - 0.5 + velocityOf(body)[1] ** 2 / (2 * G * size), 5, 0.05);
  });
}

// The 32 sides put the axis between 9.95 and 10 mm up.
test('tiny-cylinder', async (t) => {
  const rotation = turn([1, 0, 0], Math.PI / 2);
  const cylinder = {
    shape: prism(32, 0.01, 0.015),
    position: [0, 0.06, 0],
    rotation,
    friction: 0.6,
  };
  const world = simulate(await open(t, { bodies: [cylinder, ground({ friction: 0.6 })] }), 5);
  const [x, y, z] = positionOf(world.bodies[0]);
  assertNear(y, 0.01, 0.0005);
  assertBelow(Math.hypot(x, z), 0.002, 'the move sideways');
});

// Bodies in static balance stay where they are put, so any movement is error.
import { test } from 'node:test';
import {
  add,
  assertBelow,
  between,
  capsule,
  drift,
  fixed,
  ground,
  length,
  listOf,
  moving,
  positionOf,
  prism,
  radians,
  random,
  randomVector,
  rotationOf,
  scale,
  sheet,
  simulate,
  start,
  turn,
  velocityOf,
  walls,
} from './mechanics.js';
import { box, sphere } from './support.js';

for (const [height, side, mass, seed, share] of [
  [10, 1, 10, 1, 0.01],
  [10, 0.2, 0.05, 2, 0.01],
  [17, 3, 5000, 3, 0.05],
  [30, 1, 10, 4, 0.05],
  [30, 0.25, 2, 5, 0.05],
  [60, 0.5, 1, 6, 0.25],
  [100, 1, 10, 7, 0.25],
  [100, 2, 300, 8, 0.25],
]) {
  test(`a stack of ${height} cubes of ${side} m, each up to 1% off centre, stands`, async (t) => {
    const next = random(seed);
    const place = (i) => scale([next(-0.01, 0.01), i + 0.5, next(-0.01, 0.01)], side);
    const bodies = [ground(), ...listOf(height, (i) => moving(box(side), place(i), { mass }))];
    assertBelow(drift(simulate(await start(t, bodies), 20), bodies), share * side, 'drift');
  });
}

for (const [name, shape, thickness, base] of [
  ['turned cubes', box(1), 1, ground()],
  ['planks', box(2, 0.1, 0.6), 0.1, ground()],
  ['six-sided hulls', prism(6, 0.6, 0.8), 0.8, ground()],
  ['32-sided hulls', prism(32, 0.5, 0.5), 0.5, ground()],
  ['cubes on a mesh', box(1), 1, fixed(sheet(10, 20), [0.1, 0, 0.2])],
]) {
  test(`a stack of 20 ${name}, of 1 to 100 kg, stands`, async (t) => {
    const next = random(9);
    const layer = (i) =>
      moving(shape, [0, (i + 0.5) * thickness, 0], {
        rotation: turn([0, 1, 0], next(0, 3)),
        mass: 10 ** next(0, 2),
      });
    const bodies = [base, ...listOf(20, layer)];
    assertBelow(drift(simulate(await start(t, bodies), 10), bodies), 0.05, 'drift');
  });
}

test('stack-does-not-creep', async (t) => {
  const cubes = listOf(10, (i) => moving(box(0.5), [0, 0.25 + i / 2, 0], { friction: 0.6 }));
  const world = simulate(await start(t, [ground({ friction: 0.6 }), ...cubes]), 1);
  const top = world.bodies[10];
  const [position, rotation] = [positionOf(top), rotationOf(top)];
  simulate(world, 59);
  assertBelow(between(positionOf(top), position), 0.001, 'creep');
  assertBelow(2 * between(rotationOf(top), rotation), radians(0.1), 'turn');
});

for (const [ratio, below, offset, drop] of [
  [100, 2, 0, 0],
  [10_000, 1, 0, 0],
  [10_000, 2, 0, 0],
  [10_000, 8, 0, 0],
  [10_000, 2, 0.3, 0],
  [3000, 5, 0.2, 0],
  [100, 3, 0, 1],
  [10_000, 1, 0, 2],
  [10_000, 2, 0, 0.5],
  [10_000, 3, 0.2, 0.3],
]) {
  test(`${ratio} kg rests on ${below} of 1 kg: ${offset} m off centre, from ${drop} m`, async (t) => {
    const light = listOf(below, (i) => moving(box(1), [0, i + 0.5, 0]));
    const heavy = (lift) =>
      moving(box(1), [offset, below + 0.5 + lift, offset / 2], { mass: ratio });
    const world = simulate(await start(t, [ground(), ...light, heavy(drop)]), 10);
    assertBelow(drift(world, [ground(), ...light, heavy(0)]), 0.02, 'drift');
  });
}

for (const [name, leg] of [
  ['cubes', box(0.5)],
  ['balls', sphere(0.25)],
  ['capsules', capsule(0.15, 0.2)],
]) {
  test(`a slab of 10,000 kg rests on four ${name} of 1 kg`, async (t) => {
    const legs = listOf(4, (i) => moving(leg, [i % 2 ? 1 : -1, 0.25, i < 2 ? 1 : -1]));
    const bodies = [ground(), ...legs, moving(box(3, 1, 3), [0.2, 1, 0.1], { mass: 10_000 })];
    assertBelow(drift(simulate(await start(t, bodies), 5), bodies), 0.02, 'drift');
  });
}

for (const [base, depth, side] of [
  [40, 1, 1],
  [25, 1, 0.2],
  [10, 10, 2],
]) {
  test(`a pyramid on ${base} × ${depth} cubes of ${side} m does not sag`, async (t) => {
    const spacing = scale([1.05, 1, 1.05], side);
    const pyramid = { type: 'pyramid', base, depth, spacing, position: [0, side / 2, 0] };
    const generators = [{ ...pyramid, body: { shape: box(side) } }];
    const world = await start(t, [ground()], { generators });
    const bodies = world.bodies.map((body) => ({ position: positionOf(body) }));
    assertBelow(drift(simulate(world, 5), bodies), 0.05 * side, 'sag');
  });
}

const gridOf = (shape, spacing, y) => ({
  type: 'grid',
  count: [10, 10, 10],
  spacing,
  position: [0, y, 0],
  body: { shape, mass: 1 },
});

test('a block of 1,000 kg rests on 1,000 stacked cubes of 1 kg', async (t) => {
  const block = moving(box(3, 1, 3), [0.2, 10.5, 0.1], { mass: 1000 });
  const generators = [gridOf(box(1), [1.02, 1, 1.02], 0.5)];
  const world = await start(t, [ground(), block], { generators });
  const bodies = world.bodies.map((body) => ({ position: positionOf(body) }));
  assertBelow(drift(simulate(world, 4), bodies), 0.05, 'drift');
});

test('a block of 1,000 kg does not crush a heap of 1,000 balls of 1 kg', async (t) => {
  const next = random(10);
  const cell = (i) => [(i % 10) - 4.5, Math.floor(i / 100) + 0.5, (Math.floor(i / 10) % 10) - 4.5];
  const ball = (i) => moving(sphere(0.5), add(scale(cell(i), 1.15), randomVector(next, 0.07)));
  const world = simulate(await start(t, [...listOf(1000, ball), ground(), ...walls(11.6, 14)]), 3);
  const centers = () => world.bodies.slice(0, 1000).map(positionOf);
  const top = Math.max(...centers().map(([, y]) => y)) + 0.5;
  const block = world.addBody(moving(box(8, 1, 8), [0, top + 0.5, 0], { mass: 1000 }));
  simulate(world, 4);
  const settled = centers();
  const nearest = (center, i) =>
    Math.min(center[1] + 0.5, ...settled.slice(0, i).map((other) => between(center, other)));
  assertBelow(1 - Math.min(...settled.map(nearest)), 0.02, 'overlap');
  assertBelow(length(velocityOf(block)), 0.05, "the block's speed");
});

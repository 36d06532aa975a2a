// Bodies settle without sinking, part gently from an overlap, and sleep and wake by islands.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  assertBelow,
  capsule,
  dot,
  fixed,
  ground,
  length,
  listOf,
  moving,
  peak,
  positionOf,
  prism,
  random,
  randomRotation,
  randomVector,
  rotate,
  rotationOf,
  scale,
  sheet,
  simulate,
  start,
  unit,
  velocityOf,
  walls,
} from './mechanics.js';
import { assertNear, box, open, sphere, WEIGHTLESS } from './support.js';

const SHAPES = {
  ball: sphere(0.4),
  box: box(0.9, 0.5, 0.7),
  capsule: capsule(0.25, 0.6),
  hull: prism(5, 0.45, 0.6),
  'round hull': prism(40, 0.4, 0.6),
};
const NAMES = Object.keys(SHAPES);
const PAIRS = NAMES.flatMap((first, i) => NAMES.slice(i).map((second) => [first, second]));

/** A function that gives how far the body now reaches along a unit vector. */
function reachOf(body) {
  const { type, size, points, height = 0, radius = 0 } = body.colliders[0].shape;
  let core = [
    [0, height / 2, 0],
    [0, -height / 2, 0],
  ];
  if (type === 'box')
    core = listOf(8, (i) => size.map((side, k) => ((i >> k) & 1 ? side : -side) / 2));
  if (type === 'hull')
    core = listOf(points.length / 3, (i) => Array.from(points.slice(3 * i, 3 * i + 3)));
  const placed = core.map((point) => add(positionOf(body), rotate(rotationOf(body), point)));
  return (direction) =>
    radius + placed.reduce((most, point) => Math.max(most, dot(point, direction)), -Infinity);
}

/** At least the true overlap: a seeded search for a direction along which it is below `enough`. */
function overlap(first, second, enough) {
  const [reachFirst, reachSecond, next] = [reachOf(first), reachOf(second), random(1)];
  let [best, least] = [[0, 1, 0], Infinity];
  for (let i = 0; i < 20_000 && least > enough; i++) {
    const direction = unit(add(best, randomVector(next, 10 ** next(-3, 1))));
    const depth = reachFirst(direction) + reachSecond(scale(direction, -1));
    if (depth < least) [best, least] = [direction, depth];
  }
  return least;
}

const FLOORS = [ground(), fixed(sheet(8, 16), [0.1, 0, 0.2]), fixed(prism(6, 5, 1), [0, -0.5, 0])];

for (const names of PAIRS) {
  test(`a ${names.join(' and a ')} dropped in a narrow bin come to rest without sinking`, async (t) => {
    for (let seed = 0; seed < 9; seed++) {
      const next = random(seed);
      const dropped = names.map((name, i) => ({
        shape: SHAPES[name],
        position: [next(-0.05, 0.05), 1 + 1.5 * i, next(-0.05, 0.05)],
        rotation: randomRotation(next),
        rollingResistance: 0.05,
      }));
      const world = await open(t, { bodies: [...dropped, FLOORS[seed % 3], ...walls(1.4, 4)] });
      const [first, second] = simulate(world, 15).bodies;
      assertBelow(world.stats.awakeBodyCount, 0, `the number awake with seed ${seed}`);
      assertBelow(overlap(first, second, 0.005), 0.005, `the overlap with seed ${seed}`);
      const sunk = Math.max(reachOf(first)([0, -1, 0]), reachOf(second)([0, -1, 0]));
      assertBelow(Math.abs(sunk), 0.005, `the depth in the floor with seed ${seed}`);
    }
  });

  // An overlap stores no energy, so parting must leave them with next to no speed.
  test(`a ${names.join(' and a ')} made overlapping part gently`, async (t) => {
    for (const offset of [0, 0.1, 0.3]) {
      const next = random(offset * 10);
      const made = names.map((name, i) => ({
        shape: SHAPES[name],
        position: [i * offset, 0, 0],
        rotation: offset ? randomRotation(next) : undefined,
      }));
      const world = await start(t, made, WEIGHTLESS);
      const fastest = () => Math.max(...world.bodies.map((body) => length(velocityOf(body))));
      assertBelow(peak(world, 4, fastest), 0.05, `the speed from ${offset} m`);
      assertBelow(overlap(...world.bodies, 0.005), 0.005, `the overlap from ${offset} m`);
    }
  });
}

for (const [name, floor] of [
  ['box', FLOORS[0]],
  ['mesh', FLOORS[1]],
]) {
  test(`a stack made sunk in itself and in a ${name} rises without jumping`, async (t) => {
    const world = await start(t, [
      ...listOf(4, (i) => moving(box(1), [0, 0.2 + 0.7 * i, 0])),
      floor,
    ]);
    assertBelow(
      peak(world, 5, () => positionOf(world.bodies[3])[1]),
      3.51,
      'the highest point',
    );
    assertNear(positionOf(world.bodies[3]), [0, 3.5, 0], 0.01);
  });
}

const sleepers = (world) => world.bodies.map((body) => Number(body.isSleeping())).join('');

test('islands sleep and wake as wholes, each by itself', async (t) => {
  const cubes = listOf(6, (i) => moving(box(1), [i < 3 ? 0 : 5, (i % 3) + 0.5, 0]));
  const world = simulate(await open(t, { bodies: [...cubes, ground()] }), 2);
  assert.equal(sleepers(world), '1111110');
  const ball = world.addBody(moving(sphere(0.2), [0, 4, 0]));
  simulate(world, 0.5);
  assert.equal(sleepers(world), '00011100');
  simulate(world, 2);
  assert.equal(sleepers(world), '11111101');
  assertNear(positionOf(ball), [0, 3.2, 0], 0.005);
});

test('a sleeping row passes a blow on as a waking one does', async (t) => {
  const ball = (x, more) =>
    moving(sphere(0.5), [x, 0, 0], { restitution: 1, friction: 0, ...more });
  const world = simulate(
    await open(t, { gravity: [0, 0, 0], bodies: listOf(4, (i) => ball(i)) }),
    2,
  );
  assert.equal(sleepers(world), '1111');
  world.addBody(ball(-3, { velocity: [50, 0, 0] }));
  assertNear(
    simulate(world, 0.5).bodies.map((body) => velocityOf(body)[0]),
    [0, 0, 0, 50, 0],
    1,
  );
});

test('a kinematic floor that starts to move wakes and carries its load', async (t) => {
  const bodies = [moving(box(1), [0, 0.5, 0]), ground({ type: 'kinematic' })];
  const world = simulate(await open(t, { bodies }), 2);
  assert.ok(world.bodies[0].isSleeping());
  world.bodies[1].setVelocity([0.02, 0, 0]);
  assertNear(positionOf(simulate(world, 5).bodies[0]), [0.1, 0.5, 0], 0.005);
});

test('a pendulum does not fall asleep at the end of a slow swing', async (t) => {
  const bodies = [moving(sphere(0.5), [0.5, -10, 0]), fixed(sphere(0.1), [0, 0, 0])];
  const world = await open(t, {
    bodies,
    joints: [{ type: 'ball', bodyA: 0, bodyB: 1, anchor: [0, 0, 0] }],
  });
  simulate(world, 10, (time) => assert.ok(!world.bodies[0].isSleeping(), `asleep at ${time} s`));
});

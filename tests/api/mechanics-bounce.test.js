// Restitution: bodies part at that share of the speed at which they met, and never gain energy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  add,
  assertAbove,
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
  prism,
  radians,
  random,
  randomRotation,
  randomVector,
  scale,
  sheet,
  simulate,
  spinOf,
  start,
  totals,
  turn,
  velocityOf,
  walls,
} from './mechanics.js';
import { assertNear, box, G, open, sphere, WEIGHTLESS } from './support.js';

// Momentum and the law of restitution give v' = u - e (v - u), with u the centre of mass's speed.
for (const [name, shape, mass, speed] of [
  ['cubes', box(1), 1, 1],
  ['slow cubes', box(1), 1, 0.3],
  ['fast slabs', box(0.2, 1, 3), 7, 40],
  ['unequal cubes', box(0.5), 1000, 3],
  ['balls', sphere(0.3), 3, 5],
  ['capsules', capsule(0.2, 1), 2, 2],
  ['hulls', prism(6, 0.5, 1), 1, 4],
]) {
  test(`${name} that meet squarely part without spin`, async (t) => {
    const rotation = shape.type === 'hull' ? turn([0, 0, 1], Math.PI / 2) : undefined;
    for (const restitution of [0, 0.1, 0.5, 0.9, 1]) {
      const world = await start(
        t,
        [
          moving(shape, [0, 0, 0], { restitution, rotation, velocity: [speed, 0, 0] }),
          moving(shape, [2.03, 0, 0], { restitution, rotation, velocity: [-speed, 0, 0], mass }),
        ],
        WEIGHTLESS,
      );
      const common = (speed * (1 - mass)) / (1 + mass);
      for (const [i, body] of simulate(world, 0.5 + 1 / speed).bodies.entries()) {
        const expected = common - restitution * ((i ? -speed : speed) - common);
        assertNear(velocityOf(body), [expected, 0, 0], 0.005 * speed);
        assertNear(spinOf(body), [0, 0, 0], 0.005 * speed);
      }
    }
  });
}

/** The heights of the first rebounds of a body dropped flat. */
async function rebounds(t, { shape, half, drop, restitution, count, base = ground() }) {
  const world = await start(t, [moving(shape, [0.1, half + drop, 0.2], { restitution }), base]);
  const [body, heights] = [world.bodies[0], []];
  let wasRising = false;
  simulate(world, 2 * (count + 1) * Math.sqrt((2 * drop) / G), () => {
    const rate = velocityOf(body)[1];
    if (wasRising && rate <= 0) heights.push(positionOf(body)[1] - half + rate ** 2 / (2 * G));
    wasRising = rate > 0;
  });
  assertAbove(heights.length, count, 'the number of rebounds');
  return heights.slice(0, count);
}

test('bounce-keeps-height', async (t) => {
  const ball = { shape: sphere(0.1), half: 0.1, drop: 2 };
  for (const height of await rebounds(t, { ...ball, restitution: 1, count: 20 }))
    assertNear(height, 1.96, 0.06);
  assertNear(await rebounds(t, { ...ball, restitution: 0.5, count: 1 }), 0.5, 0.025);
});

// Each rebound is e² times as high as the last.
for (const [name, setup] of [
  ['a ball from 5 m', { shape: sphere(0.5), half: 0.5, drop: 5, restitution: 1, count: 10 }],
  ['a ball from 20 cm', { shape: sphere(0.02), half: 0.02, drop: 0.2, restitution: 1, count: 20 }],
  ['a ball from 50 m', { shape: sphere(0.1), half: 0.1, drop: 50, restitution: 0.7, count: 3 }],
  ['a cube', { shape: box(1), half: 0.5, drop: 3, restitution: 0.8, count: 3 }],
  [
    'a ball on a mesh',
    {
      shape: sphere(0.3),
      half: 0.3,
      drop: 2,
      restitution: 0.9,
      count: 5,
      base: fixed(sheet(4, 40), [0, 0, 0]),
    },
  ],
  [
    'a cube on a mesh',
    {
      shape: box(1),
      half: 0.5,
      drop: 2,
      restitution: 0.8,
      count: 2,
      base: fixed(sheet(8, 16), [0, 0, 0]),
    },
  ],
]) {
  test(`${name} rebounds to the heights that its restitution gives`, async (t) => {
    const shares = (await rebounds(t, setup)).map((height) => height / setup.drop);
    assertNear(
      shares,
      listOf(setup.count, (i) => setup.restitution ** (2 * i + 2)),
      0.01,
    );
  });
}

test('pinball-bounce', async (t) => {
  const ball = moving(sphere(0.014), [0, 0.1, 0], {
    velocity: [0, -0.5, 0],
    restitution: 0.8,
    friction: 0,
  });
  const world = simulate(await start(t, [ball, ground()], WEIGHTLESS), 1);
  assertNear(velocityOf(world.bodies[0]), [0, 0.4, 0], 0.008);
});

for (const [name, shape, count, friction] of [
  ['a smooth tumbling box', box(0.8, 0.3, 0.5), 1, 0],
  ['a rough tumbling box', box(0.8, 0.3, 0.5), 1, 0.8],
  ['12 tumbling boxes', box(0.8, 0.3, 0.5), 12, 0.5],
  ['60 smooth balls', sphere(0.4), 60, 0],
  ['60 rough balls', sphere(0.4), 60, 0.5],
]) {
  test(`at restitution 1 no energy is gained by ${name}`, async (t) => {
    const next = random(count);
    const bodies = listOf(count, (i) =>
      moving(shape, scale([(i % 3) - 1, 1 + Math.floor(i / 9), (Math.floor(i / 3) % 3) - 1], 1.2), {
        restitution: 1,
        friction,
        rotation: randomRotation(next),
        velocity: randomVector(next),
        angularVelocity: randomVector(next, 5),
      }),
    );
    const world = await start(t, [...bodies, ground(), ...walls(4, 60)]);
    const { energy } = totals(world);
    assertBelow(peak(world, 15, () => totals(world).energy) / energy, 1.01, 'energy');
  });
}

// Equal elastic bodies swap velocities, so as many leave the row as struck it.
for (const [name, shape, width, count, strikers, speed] of [
  ['balls', sphere(0.5), 1, 5, 1, 3],
  ['balls', sphere(0.5), 1, 6, 2, 1],
  ['balls', sphere(0.0125), 0.025, 7, 1, 0.7],
  ['balls', sphere(0.1), 0.2, 20, 1, 25],
  ['cubes', box(1), 1, 5, 1, 4],
]) {
  test(`${strikers} of ${count} ${name} at ${speed} m/s pass their speed along a row`, async (t) => {
    const bodies = listOf(count, (i) =>
      moving(shape, [(i < strikers ? i - 1.02 : i) * width, 0, 0], {
        restitution: 1,
        friction: 0,
        velocity: [i < strikers ? speed : 0, 0, 0],
      }),
    );
    const world = simulate(await start(t, bodies, WEIGHTLESS), 2);
    const shares = world.bodies.map((body) => velocityOf(body)[0] / speed);
    assertNear(
      shares,
      listOf(count, (i) => Number(i >= count - strikers)),
      0.02,
    );
  });
}

for (const [radius, arm] of [
  [0.25, 3],
  [0.0125, 0.15],
]) {
  test(`in a cradle hung on joints of ${arm} m the last ball rises as far as the first fell`, async (t) => {
    const angle = radians(30);
    const pivots = listOf(5, (i) => [2 * radius * i, 0, 0]);
    const hang = (i) => scale(i ? [0, -1, 0] : [-Math.sin(angle), -Math.cos(angle), 0], arm);
    const balls = pivots.map((pivot, i) =>
      moving(sphere(radius), add(pivot, hang(i)), { restitution: 1, friction: 0 }),
    );
    const joints = pivots.map((anchor, i) => ({ type: 'ball', bodyA: 5, bodyB: i, anchor }));
    const world = await start(t, [...balls, fixed(sphere(radius), [0, arm, 0])], { joints });
    const rise = peak(world, 4 * Math.sqrt(arm / G), () => positionOf(world.bodies[4])[1] + arm);
    assertNear(rise / (arm * (1 - Math.cos(angle))), 1, 0.04);
    for (const ball of world.bodies.slice(0, 4)) {
      assertBelow(
        length(velocityOf(ball)),
        0.02 * Math.sqrt(2 * G * rise),
        'the speed left behind',
      );
    }
  });
}

// The bounces of a drop from h are over after √(2h / g) (1 + e) / (1 - e).
for (const [name, shape, restitution, count] of [
  ['a ball', sphere(0.5), 0.5, 1],
  ['a ball', sphere(0.5), 0.95, 1],
  ['a cube', box(1), 0.8, 1],
  ['three cubes', box(1), 0.5, 3],
]) {
  test(`${name} of restitution ${restitution} will come to rest and sleep`, async (t) => {
    const bodies = listOf(count, (i) => moving(shape, [0, 1.5 + i, 0], { restitution }));
    const world = await open(t, { bodies: [...bodies, ground()] });
    simulate(world, (Math.sqrt(2 / G) * (1 + restitution)) / (1 - restitution) + 3);
    assert.equal(world.stats.awakeBodyCount, 0);
    assertNear(positionOf(world.bodies[0])[1], 0.5, 0.005);
  });
}

test('a stack of perfectly elastic cubes stays at rest', async (t) => {
  const bodies = [
    ground(),
    ...listOf(8, (i) => moving(box(1), [0, i + 0.5, 0], { restitution: 1 })),
  ];
  const world = await start(t, bodies);
  assertBelow(
    peak(world, 5, () => drift(world, bodies)),
    0.01,
    'drift',
  );
});

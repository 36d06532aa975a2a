// The settings for studying the solver do what they say.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertBelow,
  drift,
  ground,
  listOf,
  moving,
  peak,
  positionOf,
  simulate,
  start,
  velocityOf,
} from './mechanics.js';
import { assertNear, box, G, run, sphere, STEP, WEIGHTLESS } from './support.js';

const LOADED = [
  ground(),
  ...listOf(6, (i) => moving(box(1), [0, i + 0.5, 0], { mass: i < 5 ? 1 : 10 })),
];

async function sag(t, solver) {
  const world = await start(t, LOADED, { solver });
  return peak(world, 1, () => drift(world, LOADED));
}

test('without adaptive effort the solver takes just the sub-steps and iterations given', async (t) => {
  for (const [substeps, iterations] of [
    [1, 1],
    [2, 7],
    [16, 3],
  ]) {
    const { stats } = run(
      await start(t, LOADED, { solver: { substeps, iterations, adaptive: false } }),
      10,
    );
    assert.deepEqual([stats.substeps, stats.iterations], [substeps, iterations]);
  }
});

test('a fall is g t² / 2 with any number of sub-steps', async (t) => {
  for (const substeps of [1, 3, 50]) {
    const world = simulate(
      await start(t, [moving(sphere(), [0, 0, 0])], { solver: { substeps } }),
      2,
    );
    assertNear(positionOf(world.bodies[0])[1], -2 * G, 0.001);
  }
});

for (const [name, more] of [
  ['more sub-steps', { substeps: 32 }],
  ['more iterations', { iterations: 100 }],
  ['warm starting', { warmStarting: true }],
  ['adaptive effort', { adaptive: true }],
]) {
  test(`a loaded stack sags less with ${name}`, async (t) => {
    const plain = { substeps: 4, iterations: 2, adaptive: false, warmStarting: false };
    assertBelow(await sag(t, { ...plain, ...more }), (await sag(t, plain)) / 2, 'sag');
  });
}

test('adaptive effort spends nothing more on an easy scene', async (t) => {
  const solver = { substeps: 2, iterations: 1 };
  const { stats } = simulate(await start(t, LOADED.slice(0, 2), { solver }), 2);
  assert.deepEqual([stats.substeps, stats.iterations], [2, 1]);
});

// A spring of stiffness m ω² bears m g at a depth of g / ω², whatever the mass.
for (const [name, shape, mass, contactFrequency] of [
  ['ball', sphere(0.5), 1, 3],
  ['ball', sphere(0.5), 500, 10],
  ['cube', box(1), 20, 5],
]) {
  test(`a ${name} on a contact of ${contactFrequency} Hz sags by g / ω²`, async (t) => {
    const world = await start(t, [moving(shape, [0, 0.5, 0], { mass }), ground()], {
      solver: { contactFrequency },
    });
    const depth = 0.5 - positionOf(simulate(world, 3).bodies[0])[1];
    assertNear((depth * (2 * Math.PI * contactFrequency) ** 2) / G, 1, 0.02);
  });
}

// Let go at the spring's rest length, it overshoots by exp(-π ζ / √(1 - ζ²)) of its sag.
test('the damping ratio sets how far a soft contact overshoots', async (t) => {
  for (const ratio of [0.2, 0.5, 1]) {
    const solver = { contactFrequency: 2, contactDampingRatio: ratio, substeps: 32 };
    const world = await start(t, [moving(sphere(0.5), [0, 0.5, 0]), ground()], { solver });
    const depth = peak(world, 2, () => 0.5 - positionOf(world.bodies[0])[1]);
    assertNear(
      (depth * (4 * Math.PI) ** 2) / G,
      1 + Math.exp((-Math.PI * ratio) / Math.sqrt(1 - ratio ** 2)),
      0.03,
    );
  }
});

test('a Baumgarte factor turns that share of an overlap into velocity', async (t) => {
  for (const baumgarte of [0, 0.1, 0.4]) {
    const solver = { baumgarte, substeps: 1, adaptive: false };
    const world = await start(t, [moving(sphere(0.5), [0, 0.4, 0]), ground()], {
      ...WEIGHTLESS,
      solver,
    });
    const expected = (baumgarte * 0.1) / STEP;
    assertNear(velocityOf(run(world, 1).bodies[0])[1], expected, 0.001 + 0.05 * expected);
  }
});

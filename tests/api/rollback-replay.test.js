// Restoring at any step and replaying changes nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CairnError } from 'cairn-physics';
import { Dice } from './random-world.js';
import { EDITS, portraitOf, reopen, trace } from './rollback.js';
import { assertNear, box, floor, open, run, sceneFiles } from './support.js';

for (const [seed, [name, scene]] of sceneFiles().entries()) {
  test(`${name} replays alike in place, and from bytes in a new world`, async (t) => {
    const dice = new Dice(seed + 1);
    const world = await open(t, scene);
    const start = world.snapshot();
    const before = trace(world, Math.floor(dice.between(10, 100)));
    const [snapshot, portrait] = [world.snapshot(), portraitOf(world)];
    const after = trace(world, 30);

    for (const replay of [await reopen(t, snapshot.toBytes()), world]) {
      if (replay === world) world.restore(snapshot);
      assert.ok(portraitOf(replay) === portrait, 'It looks different.');
      assert.deepEqual(trace(replay, 30), after);
    }
    world.restore(start);
    assert.deepEqual(trace(world, 10), before.slice(0, 10));
  });
}

/** Edits that depend only on the seed, the step and the world. `done` collects those that applied. */
const editor = (seed, done) => (world) => {
  const dice = new Dice(7919 * seed + 104_729 * world.stepCount + 1);
  dice.vector(0, 1);
  while (dice.chance(0.6)) {
    const name = dice.pick(Object.keys(EDITS));
    const bodies = world.bodies.slice(1);
    try {
      EDITS[name](world, dice, dice.pick(bodies), dice.pick(bodies));
      done?.add(name);
    } catch (error) {
      if (!(error instanceof CairnError) || error.code === 'stale-handle') throw error;
    }
  }
};

function randomScene(dice) {
  const ground = { type: 'static', ...dice.surface('mesh'), position: [0, -4, 0] };
  const solids = Array.from({ length: 12 }, () => dice.solid());
  return {
    shapes: { crate: box(0.7) },
    bodies: [{ ...floor(), position: [0, -6, 0] }, ground, ...solids],
  };
}

test('random worlds with random edits replay alike after any jump, back or forward', async (t) => {
  const STEPS = 40;
  const done = new Set();
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 12); seed++) {
    const dice = new Dice(seed);
    const edit = editor(seed, done);
    const [world, other] = [await open(t, randomScene(dice)), await open(t)];
    // Each is taken after its step's edits, so that it has forces and events pending.
    const moments = [];
    const truth = trace(world, STEPS, () => {
      edit(world);
      const [snapshot, portrait] = [world.snapshot(), portraitOf(world)];
      moments.push({ snapshot, portrait, bodies: [...world.bodies] });
    });

    for (let jump = 0; jump < 12; jump++) {
      const step = Math.floor(dice.between(0, STEPS - 8));
      const { snapshot, portrait, bodies } = moments[step];
      const target = dice.chance(0.3) ? other : world;
      const place = `Seed ${seed}, jump ${jump}`;
      const abandoned = [...target.bodies];
      target.restore(dice.chance(0.3) ? snapshot.toBytes() : snapshot);
      assert.ok(portraitOf(target) === portrait, `${place} looks different.`);
      if (target === world)
        assert.ok(
          bodies.every((body, i) => body === world.bodies[i]),
          place,
        );
      for (const body of abandoned) assert.equal(body.isRemoved(), !target.bodies.includes(body));

      const replay = [...trace(target, 1), ...trace(target, 7, edit)];
      assert.deepEqual(replay, truth.slice(step, step + 8), place);
      trace(target, 3, editor(-jump - 1)); // A future that never was.
    }
  }
  assert.deepEqual([...done].toSorted(), Object.keys(EDITS).toSorted());
});

test('restore-mid-impact: both replays match the first run at every step', async (t) => {
  const crates = Array.from({ length: 20 }, (_, i) => ({
    shape: box(),
    position: [i % 2, 0.5 + Math.floor(i / 4), Math.floor(i / 2) % 2],
  }));
  // Its face starts 2 × 85 / 60 m from the pile's.
  const block = {
    type: 'kinematic',
    shape: box(2),
    position: [-4.33, 1, 0.5],
    velocity: [2, 0, 0],
  };
  const world = run(await open(t, { bodies: [floor(), block, ...crates] }), 90);
  assert.ok(world.bodies[2].getVelocity().x > 1, 'The block has not struck.');
  const snapshot = world.snapshot();
  const first = trace(world, 270);
  world.restore(snapshot);
  assert.deepEqual(trace(world, 270), first);
  assert.deepEqual(trace(await reopen(t, snapshot.toBytes()), 270), first);
});

test('query-before-step: rays are right before any step, and straight after a restore', async (t) => {
  const world = await open(t, { bodies: [{ type: 'static', shape: box(2) }] });
  const ray = { origin: [0, 5, 0], direction: [0, -1, 0], maxDistance: 10 };
  const snapshot = world.snapshot();
  assertNear(world.raycast(ray).distance, 4, 1e-4);
  world.bodies[0].setPosition([30, 0, 0]);
  world.step();
  world.restore(snapshot);
  for (const each of [world, await reopen(t, snapshot.toBytes())]) {
    assertNear(each.raycast(ray).distance, 4, 1e-4);
    each.bodies[0].setPosition([0, 1, 0]);
    assertNear(each.raycast(ray).distance, 3, 1e-4);
  }
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Playback, Recording, Timeline } from 'cairn-physics/replay';
import { Dice } from './random-world.js';
import { assertRefused, box, floor, open, sphere } from './support.js';

const TOWER = {
  bodies: [floor(), ...[0, 1, 2, 3].map((i) => ({ shape: box(), position: [0, i + 0.5, 0] }))],
};

async function openTimeline(t, scene, options) {
  const timeline = new Timeline(await open(t, scene), new Recording(scene), options);
  return { timeline, playback: timeline.playback, world: timeline.playback.world };
}

function randomInput(dice, world) {
  const body = dice.pick(world.bodies.filter(({ type }) => type === 'dynamic'));
  const about = { body: body.id, point: body.getPosition() };
  return dice.pick([
    { type: 'shoot', position: [-5, 2, 0], velocity: dice.vector(0, 9), radius: 0.2, mass: 50 },
    { type: 'grab', ...about },
    { type: 'cut', ...about, normal: dice.direction() },
    { type: 'push', body: body.id, impulse: dice.vector(-50, 50) },
  ]);
}

for (const seed of [1, 2, 3]) {
  test(`any seek and any branch agree with a straight run (seed ${seed})`, async (t) => {
    const dice = new Dice(seed);
    const { timeline, playback, world } = await openTimeline(t, TOWER, {
      maxBytes: seed * 100_000,
    });
    const { recording } = playback;
    const hashes = [world.hash()];
    for (let round = 0; round < 6; round++) {
      const branch = world.stepCount;
      playback.play(randomInput(dice, world));
      assert.equal(recording.steps, branch);
      hashes.splice(branch, Infinity, world.hash());
      for (let i = 0; i < 90; i++) {
        playback.step();
        if (dice.chance(0.04)) playback.play(randomInput(dice, world));
        hashes.push(world.hash());
      }
      for (let i = 0; i < 10; i++) {
        const step = dice.pick([...hashes.keys()]);
        assert.ok(timeline.seek(step));
        assert.deepEqual([world.stepCount, world.hash()], [step, hashes[step]]);
        assert.ok(timeline.byteLength <= seed * 100_000);
      }
    }
    const straight = new Playback(await open(t, TOWER), recording);
    while (straight.isReplaying) straight.step();
    assert.equal(straight.world.hash(), hashes.at(-1));
  });
}

test('a long run stays within its memory, and what is near stays quick to reach', async (t) => {
  const scene = { bodies: [{ shape: sphere() }], gravity: [0, -0.01, 0], sleep: false };
  const maxBytes = 30 * (await openTimeline(t, scene)).timeline.byteLength;
  const { timeline, playback } = await openTimeline(t, scene, { maxBytes });
  for (let i = 0; i < 20_000; i++) playback.step();
  assert.ok(timeline.byteLength <= maxBytes);
  const cost = (step) => {
    let steps = 0;
    while (!timeline.seek(step, 1)) steps++;
    return steps;
  };
  // Thirty keyframes spread evenly would be 667 steps apart.
  assert.ok(cost(19_995) < 100);
  assert.ok(cost(5_555) < 3 * 667);
  assert.ok(cost(5_545) < 100);
  assert.ok(timeline.byteLength <= maxBytes);
});

test('with no room for keyframes it replays from the start', async (t) => {
  const { timeline, playback, world } = await openTimeline(t, TOWER, { maxBytes: 0 });
  for (let i = 0; i < 50; i++) playback.step();
  assert.deepEqual([timeline.seek(45, 20), world.stepCount], [false, 20]);
  for (const step of [-1, 51]) assertRefused(() => timeline.seek(step), 'out-of-range', 'step');
  assertRefused(() => timeline.seek(1, NaN), 'not-finite', 'maxSteps');
  assert.equal(world.stepCount, 20);
});

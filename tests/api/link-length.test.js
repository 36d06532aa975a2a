// The hands here are made up. tests/browser/replay.test.js measures the viewer itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dragToward, encodeLink, Recording } from 'cairn-physics/replay';
import { record } from '../frozen/runs.js';
import { box, sceneFiles } from './support.js';

const SITE = 'https://someone-with-a-long-name.github.io/cairn-physics/viewer/index.html#';

/** The viewer's coarsest unit is 1/256 of the picture's half height, and its finest 1/512. */
const HALF_HEIGHT = 8;
const RESOLUTION = HALF_HEIGHT / 512;
const [ACROSS, UP] = [
  [0.8, 0, -0.6],
  [-0.3, 0.866, -0.4],
];

let seed = 1;
const noise = () => ((seed = (seed * 48271) % 2147483647) / 2147483647) * 2 - 1;

/** Where a hand is at a time (s), in half heights of a wide window, and how often it grabs. */
const HANDS = {
  'a steady drag': [(t) => [Math.sin(t) + noise() / 200, Math.cos(1.7 * t) / 2 + noise() / 200], 1],
  'ten jittery throws': [
    (t) => [Math.sin(4 * t) + noise() / 30, 0.7 * Math.cos(5.3 * t) + noise() / 30],
    10,
  ],
  'wild shaking across the window': [
    (t) => [1.6 * Math.sin(17 * t) + noise() / 8, 0.9 * Math.cos(13 * t) + noise() / 8],
    3,
  ],
  'leaping at random all over the window': [() => [1.8 * noise(), noise()], 1],
};

async function tenSeconds(hand, grabs) {
  const bodies = Array.from({ length: 10 }, (_, i) => ({ shape: box(), position: [0, 0, 9 * i] }));
  const recording = await record(new Recording({ bodies }), 600, function* (step, world) {
    const [x, y] = hand(step / 60);
    const point = ACROSS.map((part, i) => HALF_HEIGHT * (x * part + y * UP[i]));
    if (step % (600 / grabs) === 0) {
      yield { type: 'release' };
      yield { type: 'grab', body: (step / 20) % 10, point, resolution: RESOLUTION / 16 };
    }
    const drag = dragToward(world, point, RESOLUTION);
    if (drag) yield drag;
  });
  recording.camera = { position: [-12.34, 5.678, 23.45], target: [1.234, 2.345, -3.456] };
  return recording;
}

for (const [name, [hand, grabs]] of Object.entries(HANDS)) {
  test(`every scene with ten seconds of ${name} fits in 2,000 characters`, async (t) => {
    const recording = await tenSeconds(hand, grabs);
    const lengths = sceneFiles().map(([file, scene]) => {
      const { length } = SITE + encodeLink(Object.assign(recording, { scene }));
      assert.ok(length <= 2000, `${file} takes ${length}. If it is new, run \`npm run freeze\`.`);
      return length;
    });
    t.diagnostic(`at most ${Math.max(...lengths)} characters`);
  });
}

test('a drag comes up with a pointer that has stopped, and then adds nothing', async () => {
  const { inputs } = await record(
    new Recording({ bodies: [{ shape: box() }] }),
    60,
    (step, world) =>
      step === 0
        ? [{ type: 'grab', body: 0, point: [0, 0, 0] }]
        : [dragToward(world, [12.34, -5.67, 0.89], 1 / 64) ?? []].flat(),
  );
  assert.deepEqual(inputs.at(-1).input.point, [790 / 64, -363 / 64, 57 / 64]);
  assert.ok(inputs.at(-1).step <= 8);
});

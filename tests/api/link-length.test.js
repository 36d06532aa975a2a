// The hands here are made up. tests/browser/replay.test.js measures the viewer itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { encodeLink, Recording, roundInput } from 'cairn-physics/replay';
import { sceneFiles } from './support.js';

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
const hex = () => Math.floor((noise() + 1) * 2 ** 31).toString(16).padStart(8, '0');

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
};

function tenSeconds(scene, hand, grabs) {
  const recording = new Recording(scene);
  const add = (step, input) => recording.inputs.push({ step, input: roundInput(input) });
  for (let step = 0; step < 600; step += 2) {
    const [x, y] = hand(step / 60);
    const point = ACROSS.map((part, i) => HALF_HEIGHT * (x * part + y * UP[i]));
    if (step % (600 / grabs) === 0) {
      add(step, { type: 'release' });
      add(step, { type: 'grab', body: Math.floor(500 * (noise() + 1)), point });
    }
    add(step, { type: 'drag', point, resolution: RESOLUTION });
    if (step % 60 === 0) recording.checkpoints.push({ step, hash: hex() + hex() });
  }
  const camera = { position: [-12.34, 5.678, 23.45], target: [1.234, 2.345, -3.456] };
  return Object.assign(recording, { steps: 600, camera });
}

for (const [name, [hand, grabs]] of Object.entries(HANDS)) {
  test(`every scene with ten seconds of ${name} fits in 2,000 characters`, (t) => {
    const lengths = sceneFiles().map(([file, scene]) => {
      const { length } = SITE + encodeLink(tenSeconds(scene, hand, grabs));
      assert.ok(length <= 2000, `${file} takes ${length}. If it is new, run \`npm run freeze\`.`);
      return length;
    });
    t.diagnostic(`at most ${Math.max(...lengths)} characters`);
  });
}

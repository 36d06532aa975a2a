// The runs that are frozen as links, and ways to record and replay a run.
import { createHash } from 'node:crypto';
import { createWorld } from 'cairn-physics';
import { loadBuiltInScene, Playback, Recording } from 'cairn-physics/replay';
import { readFrozenFiles } from './frozen.js';

export const YARD = readFrozenFiles().get('yard.json');

/** For the yard: one of each kind that the package applies, as [step, input]. */
export const EVERY_INPUT = [
  [0, { type: 'grab', body: 3, point: [0.1234, 2.5678, 0.5] }],
  [0, { type: 'walk', body: 7, velocity: [1.23456, 0, -2], jump: true }],
  [2, { type: 'drag', point: [0.5, 3.1, 0.4], resolution: 0.02 }],
  [4, { type: 'drag', point: [1.7, 3.9, -0.3], resolution: 0.02 }],
  [9, { type: 'drive', body: 6, throttle: 0.77, steer: -0.333 }],
  [20, { type: 'shoot', position: [0, 1, 6], velocity: [0, 1, -20], radius: 0.21234, mass: 400 }],
  [30, { type: 'release' }],
  [40, { type: 'cut', body: 4, point: [3, 0.5, 0], normal: [1, 0.3, 0], speed: 0.5 }],
  [50, { type: 'shatter', body: 5, point: [-3, 0.9, 0.2] }],
  [60, { type: 'blast', position: [-2, 0.1, 1], radius: 4, impulsePerArea: 3000, maxSpeed: 9 }],
  [70, { type: 'add', definition: { shape: 'crate', position: [0, 6, 0] } }],
  [80, { type: 'push', body: 9, impulse: [0, 900, 0], point: [3, 0.5, 0.2] }],
  [90, { type: 'edit', body: 1, surface: { friction: 0.1 } }],
  [90, { type: 'edit', body: 1, velocity: [0, 3, 0] }],
  [100, { type: 'configure', settings: { gravity: [0, -3, 0], solver: { substeps: 2 } } }],
  [130, { type: 'remove', body: 2 }],
];

/** `inputsAt(step, world)` gives the inputs to play. */
export async function record(recording, steps, inputsAt) {
  const world = await createWorld(recording.scene);
  const playback = new Playback(world, recording);
  for (let step = 0; step <= steps; step++) {
    for (const input of inputsAt(step, world)) playback.play(input);
    if (step < steps) playback.step();
  }
  playback.seal();
  world.dispose();
  return recording;
}

export function recordYard() {
  const inputsAt = (step) => EVERY_INPUT.filter(([at]) => at === step).map(([, input]) => input);
  return record(new Recording(YARD), 130, inputsAt);
}

export async function replay(recording, options) {
  const world = await createWorld(recording.scene);
  const playback = new Playback(world, recording, options);
  while (playback.isReplaying) playback.step();
  const outcome = { verdict: playback.verdict, differsAt: playback.differsAt, hash: world.hash() };
  world.dispose();
  return outcome;
}

/** Of all that a link must keep meaning. */
export function fingerprintOf({ scene, camera, steps, inputs }) {
  const text = JSON.stringify({ scene, camera, steps, inputs }, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).toSorted()) : value,
  );
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Lifts the last body, and lets it go. */
function lift(step, world) {
  if (step === 10) {
    const body = world.bodies.findLast(({ type }) => type === 'dynamic');
    return [{ type: 'grab', body: body.id, point: body.getPosition() }];
  }
  if (step > 10 && step < 70) return [{ type: 'drag', point: [step / 20, 4, 1] }];
  return step === 70 ? [{ type: 'release' }] : [];
}

export async function recordRuns() {
  const [pyramid, stack] = [await loadBuiltInScene('pyramid'), await loadBuiltInScene('stack')];
  const onTheMoon = new Recording({ ...stack, gravity: [0, -1.62, 0] }, stack);
  onTheMoon.camera = { position: [8, 5, 12], target: [0, 2, 0] };
  return {
    'every input, in a scene of its own': await recordYard(),
    'a drag in a built-in scene': await record(new Recording(pyramid), 150, lift),
    'a built-in scene with other gravity, and a camera': await record(onTheMoon, 150, lift),
  };
}

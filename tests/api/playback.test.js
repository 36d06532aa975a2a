import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  decodeLink,
  encodeLink,
  findGrab,
  parseRecording,
  Playback,
  Recording,
  roundInput,
  SIMULATION_VERSION,
  stringifyRecording,
  Timeline,
} from 'cairn-physics/replay';
import { EVERY_INPUT, record, recordYard, replay, YARD } from '../frozen/runs.js';
import { assertNear, assertRefused, box, open, WEIGHTLESS } from './support.js';

const SHOT = { type: 'shoot', position: [0, 2, 5], velocity: [0, 0, -30], radius: 0.3, mass: 900 };

async function start(t, recording, options) {
  return new Playback(await open(t, recording.scene), recording, options);
}

function runTo(playback, step) {
  while (playback.world.stepCount < step) playback.step();
  return playback.world.hash();
}

test('an input is rounded before it is applied, and rounding again changes nothing', async (t) => {
  const playback = await start(t, new Recording(WEIGHTLESS));
  const position = { x: 0.3, y: -0.01, z: 1.4 };
  playback.play({ ...SHOT, position, mass: 1234.567, resolution: 0.3 });
  const [ball] = playback.world.bodies;
  assert.deepEqual(ball.getPosition(), { x: 0.25, y: 0, z: 1.5 });
  assertNear(ball.getMass(), 1235, 1e-3);
  assert.deepEqual(playback.recording.inputs[0].input.position, [0.25, 0, 1.5]);
  for (const [, input] of EVERY_INPUT) {
    assert.deepEqual(roundInput(roundInput(input)), roundInput(input));
  }
});

test('a drag leads the held point to its goal, and edits and settings take effect', async (t) => {
  const playback = await start(t, new Recording({ ...WEIGHTLESS, bodies: [{ shape: box() }] }));
  const [body] = playback.world.bodies;
  playback.play({ type: 'grab', body: 0, point: [0, 0, 0] });
  playback.play({ type: 'drag', point: [1, 2, 3] });
  runTo(playback, 120);
  assertNear(body.getPosition(), [1, 2, 3], 1e-3);
  playback.play({ type: 'release' });
  playback.play({ type: 'edit', body: 0, mass: 2 });
  playback.play({ type: 'push', body: 0, impulse: [4, 0, 0] });
  playback.play({ type: 'configure', settings: { gravity: [0, -3, 0] } });
  runTo(playback, 180);
  assertNear(body.getVelocity(), [2, -3, 0], 1e-3);
});

test('a refused input is not recorded, and does not take over', async (t) => {
  const playback = await start(t, await recordYard());
  const hash = runTo(playback, 10);
  for (const [input, code] of [
    [{ type: 'remove', body: 99 }, 'bad-index'],
    [{ type: 'walk', body: 1 }, 'bad-index'],
    [{ type: 'grab', body: 0, point: [0, 0, 0] }, 'wrong-body-type'],
    [{ type: 'drag', point: [0, NaN, 0] }, 'not-finite'],
    [{ type: 'edit', body: 1, position: [0, 9, 0], mass: 0 }, 'bad-value'],
    [{ type: 'darg' }, 'bad-value'],
  ]) {
    assertRefused(() => playback.play(input), code);
  }
  assert.equal(playback.world.hash(), hash);
  runTo(playback, 130);
  assert.equal(playback.verdict, 'matched');
});

test('a replay matches whatever the frame rate, and whatever is asked of the world', async (t) => {
  const playback = await start(t, await recordYard());
  const { world } = playback;
  const ray = { position: [0, 9, 0], direction: [0, -1, 0] };
  for (let frame = 0; playback.isReplaying; frame++) {
    assert.equal(playback.verdict, 'checking');
    playback.advance([0.003, 0.05, 0.021][frame % 3]);
    world.shapeCastAll({ ...ray, shape: box(1 + frame / 100) });
    world.toScene();
  }
  assert.equal(playback.verdict, 'matched');
});

test('a run that goes astray is told at the next checkpoint, or input that fails', async () => {
  const nudged = await recordYard();
  nudged.inputs.find(({ input }) => input.type === 'push').input.impulse[1] += 1;
  const { verdict, differsAt } = await replay(nudged);
  assert.deepEqual([verdict, differsAt], ['differs', 120]);

  const bereft = await recordYard();
  bereft.inputs.find(({ input }) => input.type === 'cut').input.body = 99;
  assert.equal((await replay(bereft)).differsAt, 40);
});

test('another version of the simulation never claims a match, even with equal hashes', async () => {
  const recording = Object.assign(await recordYard(), { simulation: SIMULATION_VERSION + 1 });
  assert.equal((await replay(await decodeLink(encodeLink(recording)))).verdict, 'other-version');
});

test('taking over at any step makes a link that matches, whoever made the first', async (t) => {
  const sent = await recordYard();
  const foreign = sent.copy();
  foreign.checkpoints[0] = { step: 60, hash: '00000000' };
  const elder = Object.assign(foreign.copy(), { simulation: 0 });
  for (const [first, step] of [
    [sent, 0],
    [sent, 3],
    [sent, 60],
    [sent, 130],
    [sent, 140],
    [foreign, 70],
    [elder, 70],
  ]) {
    const playback = await start(t, await decodeLink(encodeLink(first)));
    runTo(playback, step);
    playback.play(SHOT);
    const hash = runTo(playback, 150);
    const second = await decodeLink(encodeLink(playback.seal()));
    assert.equal(second.inputs.length, EVERY_INPUT.filter(([at]) => at <= step).length + 1);
    assert.deepEqual(await replay(second), { verdict: 'matched', differsAt: undefined, hash });
  }
});

test('sharing, acting in the same step, and sharing again gives two good links', async (t) => {
  const playback = await start(t, new Recording(YARD));
  runTo(playback, 60);
  const links = [encodeLink(playback.seal())];
  playback.play(SHOT);
  links.push(encodeLink(playback.seal()));
  for (const link of links) assert.equal((await replay(await decodeLink(link))).verdict, 'matched');
});

test('a restore at any step, in a drag too, goes on to the same end', async (t) => {
  const snapshots = [];
  const recording = await recordYard();
  const world = await open(t, recording.scene);
  const onReach = (step) => (snapshots[step] ??= world.snapshot());
  const playback = new Playback(world, recording, { onReach });
  const hash = runTo(playback, 130);
  for (const step of [0, 3, 30, 45, 50, 100, 101, 130]) {
    world.restore(snapshots[step]);
    playback.resume();
    assert.equal(findGrab(world) !== undefined, step < 30);
    assert.equal(runTo(playback, 130), hash, `from step ${step}`);
  }
});

test('a link made after scrubbing back holds the whole run, and is checked to its end', async (t) => {
  const timeline = new Timeline(await open(t, YARD), new Recording(YARD));
  const hash = runTo(timeline.playback, 45);
  timeline.seek(7);
  const recording = await decodeLink(encodeLink(timeline.playback.seal()));
  assert.deepEqual(await replay(recording), { verdict: 'matched', differsAt: undefined, hash });
});

test("a game's own inputs travel as they are, and need the game", async (t) => {
  const onCustom = ({ x }, world) => world.bodies[1].applyImpulse([x, 0, 0]);
  const playback = await start(t, new Recording(YARD), { onCustom });
  runTo(playback, 5);
  playback.play({ type: 'custom', data: { x: 1234.56789 } });
  runTo(playback, 30);
  const link = encodeLink(playback.seal());
  assert.equal((await replay(await decodeLink(link), { onCustom })).verdict, 'matched');
  await assert.rejects(replay(await decodeLink(link)), /onCustom/);
});

test('a long run keeps a few checkpoints in its link, and all in a file', async () => {
  const recording = await record(new Recording({ bodies: [{ shape: box() }] }), 6001, () => []);
  const { checkpoints } = await decodeLink(encodeLink(recording));
  assert.ok(checkpoints.length > 4 && checkpoints.length <= 8);
  assert.deepEqual(checkpoints.at(-1), recording.checkpoints.at(-1));
  assert.deepEqual(parseRecording(stringifyRecording(recording)), recording);
});

test('a file holds a whole run, or only a scene', async () => {
  const text = stringifyRecording(await recordYard());
  assert.equal((await replay(parseRecording(text))).verdict, 'matched');
  assert.deepEqual(parseRecording(JSON.stringify(YARD)), new Recording(YARD));
  assertRefused(() => parseRecording(text.slice(0, -9)), 'bad-json');
  assertRefused(() => parseRecording('{"recording":2}'), 'unsupported-version', 'later');
});

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  encodeLink,
  loadBuiltInScene,
  SIMULATION_VERSION,
  stringifyRecording,
} from 'cairn-physics/replay';
import { recordYard } from '../frozen/runs.js';
import { cairn } from './cairn-command.js';
import { assertNear, G, open, run, sphere } from './support.js';

async function runJson(source, options = [], input = '') {
  const { code, stdout, stderr } = await cairn(['run', source, '--json', ...options], input);
  return { code, stderr, ...JSON.parse(stdout) };
}

describe('cairn run', { concurrency: 2 }, () => {
  test("prints each body's own origin and motion", async () => {
    const ball = { name: 'ball', shape: sphere(), position: [1, 0, 0], centerOfMass: [0, 0.2, 0] };
    const scene = { bodies: [ball, { type: 'static', shape: sphere(), position: [9, 0, 0] }] };
    const { stdout } = await cairn(['run', '-', '--steps', '60', '--json'], JSON.stringify(scene));
    const output = JSON.parse(stdout);
    assert.deepEqual(Object.keys(output), ['steps', 'hash', 'bodies']);
    assertNear(output.bodies[0].position, [1, -G / 2, 0], 0.1);
    assertNear(output.bodies[0].velocity, [0, -G, 0], 1e-3);
    assert.deepEqual([output.steps, output.bodies[0].name], [60, 'ball']);
    assert.deepEqual(output.bodies[1], {
      name: null,
      type: 'static',
      position: [9, 0, 0],
      rotation: [0, 0, 0, 1],
      velocity: [0, 0, 0],
      angularVelocity: [0, 0, 0],
    });
  });

  test("gives the package's hash for a file, and for the address of an example", async (t) => {
    const hash = run(await open(t, await loadBuiltInScene('chain')), 30).hash();
    for (const source of ['scenes/chain.json', 'https://example.com/#example=chain']) {
      assert.equal((await runJson(source, ['--steps=30'])).hash, hash);
    }
  });

  test('verifies a link or a recording, to its end unless told otherwise', async () => {
    const recording = await recordYard();
    const url = `https://example.com/#${encodeLink(recording)}`;
    const replay = { verdict: 'matched', steps: 130, simulation: SIMULATION_VERSION };
    for (const [source, input] of [
      [`${url}.`],
      [encodeLink(recording)],
      ['-', Buffer.from(`\uFEFF${url}\r\n`, 'utf16le')],
      ['-', stringifyRecording(recording)],
    ]) {
      const got = await runJson(source, [], input);
      assert.deepEqual([got.code, got.replay], [0, replay]);
      assert.equal(got.hash, recording.checkpoints.at(-1).hash);
    }
    const part = await runJson(url, ['--steps', '10']);
    assert.deepEqual([part.code, part.steps, part.replay.verdict], [0, 10, 'checking']);
    assert.match((await cairn(['run', url, '--steps', '140'])).stdout, /140\n[^]*It matched/);
  });

  test('exits with 3 if a replay differs, and 4 if another simulation recorded it', async () => {
    const recording = await recordYard();
    recording.inputs.pop();
    const differing = await runJson(encodeLink(recording));
    assert.deepEqual([differing.code, differing.replay.differsAt], [3, 130]);
    assert.match(differing.stderr, /differs/);
    const elder = await runJson(encodeLink(Object.assign(recording, { simulation: 0 })));
    assert.deepEqual([elder.code, elder.replay.verdict], [4, 'other-version']);
  });

  test('text from a link cannot steer the terminal', async () => {
    const { stdout } = await cairn(['run', encodeLink({ name: 'a\u001B[2J\nHash' })]);
    assert.match(stdout, /^Scene {3}a \[2J Hash\nSteps {3}600\n/);
  });

  for (const [args, input, code, message] of [
    [['run', 'absent.json'], '', 1, /absent\.json.*no such file/],
    [['run', 'scenes'], '', 1, /folder/],
    [['run', '-'], '{"bodies": [}', 1, /line 1, column 13/],
    [['run', '-'], '{"bodies": [{"shape": "crate"}]}', 1, /bodies\[0\]\.shape/],
    [['run', encodeLink({}).slice(0, -12)], '', 1, /cut off/],
    [['run', 'https://example.com/'], '', 1, /not a link/],
    [['run'], '', 2, /one file/],
    [['run', 'a.json', '--steps', '1.5'], '', 2, /--steps.*whole number/],
    [['run', 'a.json', '--stpes', '1'], '', 2, /--stpes/],
    [['walk'], '', 2, /not a command/],
  ]) {
    test(`refuses ${args.join(' ').slice(0, 30)} ${input} plainly`, async () => {
      const got = await cairn(args, input);
      assert.deepEqual([got.code, got.stdout], [code, '']);
      assert.match(got.stderr, message);
      assert.doesNotMatch(got.stderr, /^\s+at /m);
    });
  }

  test('explains itself', async () => {
    assert.match((await cairn(['--help'])).stdout, /run +Simulate/);
    assert.match((await cairn(['run', '--help'])).stdout, /--steps[^]*Exit codes/);
    assert.match((await cairn(['--version'])).stdout, /^cairn \d+\.\d+\.\d+, simulation \d+$/m);
  });
});

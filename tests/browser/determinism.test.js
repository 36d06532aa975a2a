import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as cairn from 'cairn-physics';
import { sceneFiles } from '../api/support.js';
import { runInBrowser } from './script.js';

const JOB = { scenes: sceneFiles(), steps: 120 };

/** For each count of threads, each scene's hash by its name. */
async function hashScenes({ createWorld }, { scenes, steps, counts }) {
  const hashes = {};
  for (const threads of counts) {
    for (const [name, scene] of scenes) {
      const world = await createWorld(scene, { threads });
      for (let i = 0; i < steps; i++) world.step();
      (hashes[world.threads] ??= {})[name] = world.hash();
      world.dispose();
    }
  }
  return hashes;
}

const { 1: inNode } = await hashScenes(cairn, { ...JOB, counts: [1] });

for (const browser of ['chromium', 'firefox']) {
  test(`every scene gives Node's hash in ${browser}, on one thread and on two`, async () => {
    const hashes = await runInBrowser(browser, hashScenes, { ...JOB, counts: [1, 2] });
    assert.deepEqual(hashes, { 1: inNode, 2: inNode });
  });
}

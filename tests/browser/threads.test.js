import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { createWorld } from 'cairn-physics';
import { useBrowser } from './browser.js';

const STEPS = 60;
const SCENE = JSON.parse(readFileSync(new URL('../../scenes/hulls.json', import.meta.url), 'utf8'));

const alone = await createWorld(SCENE);
for (let i = 0; i < STEPS; i++) alone.step();

/** Steps the viewer's world on a machine that claims three cores. */
function play(visit, prepareMore) {
  const requests = [];
  const prepare = async (page) => {
    page.on('request', (request) => requests.push(request.url()));
    await page.addInitScript(() =>
      Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }),
    );
    await prepareMore?.(page);
  };
  return visit('#example=hulls', { prepare }, async (page) => {
    const world = await page.evaluateHandle(() => window.viewer.simulation.world);
    await page.waitForFunction((w) => w.threadsReason?.code !== 'starting', world);
    const { hash, ...rest } = await world.evaluate((w, steps) => {
      for (let i = 0; i < steps; i++) w.step();
      return { hash: w.hash(), threads: w.threads, reason: w.threadsReason?.code };
    }, STEPS);
    assert.equal(hash, alone.hash());
    return { ...rest, hasDownloads: requests.some((url) => /cairn-threads|worker/.test(url)) };
  });
}

describe('an isolated page', () => {
  const visit = useBrowser({ isolated: true });

  test('steps on threads, to the same hash', async () => {
    assert.deepEqual(await play(visit), { threads: 3, reason: undefined, hasDownloads: true });
  });

  test('still runs when the script of its workers is broken', async () => {
    const breakWorkers = (page) =>
      page.route('**/worker*.js', (route) =>
        route.fulfill({
          contentType: 'text/javascript',
          headers: { 'Cross-Origin-Embedder-Policy': 'require-corp' },
          body: '(',
        }),
      );
    const { threads, reason } = await play(visit, breakWorkers);
    assert.deepEqual([threads, reason], [1, 'worker-failed']);
  });
});

describe('a page that is not isolated', () => {
  const visit = useBrowser();

  test('runs on one thread, says why, and downloads nothing extra', async () => {
    assert.deepEqual(await play(visit), {
      threads: 1,
      reason: 'not-isolated',
      hasDownloads: false,
    });
  });
});

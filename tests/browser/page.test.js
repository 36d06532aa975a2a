import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { nextFrames, useBrowser } from './browser.js';
import { press, readStats, waitSteps } from './viewer.js';

const FOLDER = new URL('../../scenes/', import.meta.url);
const SCENES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.json'))
  .map((name) => JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8')));

async function choose(page, name) {
  await page.getByRole('link', { name, exact: true }).click();
  await page.getByRole('heading', { name, exact: true }).waitFor();
  await nextFrames(page);
}

function readRenderer(page) {
  return page.evaluate(() => {
    const { memory, render } = window.viewer.stage.renderer.info;
    return { memory, calls: render.calls };
  });
}

describe('the page', () => {
  const visit = useBrowser();

  test('opens on thousands of bodies, already moving', () =>
    visit('', { reducedMotion: 'no-preference' }, async (page) => {
      await waitSteps(page, 2);
      assert.ok((await readStats(page)).awakeBodyCount >= 2000);
    }));

  test('opens every scene in few draw calls, and frees each', () =>
    visit('#example=stack', {}, async (page) => {
      const { memory } = await readRenderer(page);
      const firstWorld = await page.evaluateHandle(() => window.viewer.simulation.world);
      for (const { name, description } of SCENES) {
        await choose(page, name);
        assert.equal(await page.locator('#description').textContent(), description);
        await page.keyboard.press('.');
        await nextFrames(page);
        assert.equal((await readStats(page)).stepCount, 1);
        const { calls } = await readRenderer(page);
        assert.ok(calls > 0 && calls <= 30, `${name} takes ${calls} draw calls`);
      }
      await choose(page, 'Stack');
      assert.deepEqual((await readRenderer(page)).memory, memory);
      await assert.rejects(
        firstWorld.evaluate((world) => world.hash()),
        /disposed/,
      );
    }));

  test('says so when the graphics are lost, and goes on when they return', () =>
    visit('#example=stack', {}, async (page) => {
      const graphics = await page.evaluateHandle(() =>
        window.viewer.stage.renderer.getContext().getExtension('WEBGL_lose_context'),
      );
      await graphics.evaluate((extension) => extension.loseContext());
      assert.match(await page.getByRole('alert').textContent(), /graphics/);
      await graphics.evaluate((extension) => extension.restoreContext());
      await page.getByRole('alert').waitFor({ state: 'hidden' });
      await press(page, 'Play');
      await waitSteps(page, 3);
    }));

  test('says so when there is no WebGL', () => {
    const prepare = (page) =>
      page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    return visit('', { prepare }, async (page) => {
      assert.match(await page.getByRole('alert').textContent(), /WebGL 2/);
    });
  });

  test('says so when the engine does not load', () => {
    const prepare = (page) => page.route('**/*.wasm', (route) => route.fulfill({ body: 'broken' }));
    return visit('', { prepare }, async (page) => {
      assert.match(await page.getByRole('alert').textContent(), /engine could not be loaded/);
    });
  });
});

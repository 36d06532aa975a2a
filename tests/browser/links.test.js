import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encodeLink } from 'cairn-physics/replay';
import { useBrowser } from './browser.js';
import { press, readHash, readStats } from './viewer.js';

const BALL = { shape: { type: 'sphere', radius: 1 } };

async function describeRun(page) {
  for (let step = 0; step < 3; step++) await page.keyboard.press('.');
  const title = await page.getByRole('heading').textContent();
  return { title, hash: await readHash(page), bodyCount: (await readStats(page)).bodyCount };
}

describe('links', () => {
  const visit = useBrowser();

  test('a shared URL opens the same scene in a fresh page', async () => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const sent = await visit('#example=chain', { permissions }, async (page) => {
      await press(page, 'Share');
      await page.getByRole('alert').getByText('Link copied').waitFor();
      const url = await page.evaluate(() => location.href);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), url);
      assert.doesNotMatch(url, /example/);
      return { url, run: await describeRun(page) };
    });
    assert.deepEqual(await visit(sent.url, {}, describeRun), sent.run);
  });

  test('without a clipboard, Share points to the address bar', () => {
    const prepare = (page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
    return visit('#example=stack', { prepare }, async (page) => {
      await press(page, 'Share');
      assert.match(await page.getByRole('alert').textContent(), /address bar/);
      assert.match(await page.evaluate(() => location.hash), /^#v1\./);
    });
  });

  test('a damaged link gives a message, and leaves a scene to play with', () => {
    const link = encodeLink({ bodies: [BALL] });
    return visit(`#${link.slice(0, -12)}`, {}, async (page) => {
      assert.match(await page.getByRole('alert').textContent(), /could not be opened.*cut off/);
      assert.equal(await page.getByRole('heading').textContent(), 'Avalanche');
      const hash = await readHash(page);

      for (const [fragment, reason] of [
        [link.replace('.', '.A'), /changed/],
        ['example=nothing', /does not have/],
        [encodeLink({ bodies: [{ shape: 'missing' }] }), /missing/],
      ]) {
        await press(page, 'Dismiss');
        await page.evaluate((text) => (location.hash = text), fragment);
        assert.match(await page.getByRole('alert').textContent(), reason);
        assert.equal(await readHash(page), hash);
      }
    });
  });

  test('text from a link stays text', () => {
    const scene = { name: '<b>Bold</b>', description: '<img src="absent.png">', bodies: [BALL] };
    return visit(`#${encodeLink(scene)}`, {}, async (page) => {
      assert.equal(await page.getByRole('heading').textContent(), scene.name);
      assert.equal(await page.locator('#description').textContent(), scene.description);
    });
  });

  test('a scene with no bodies, and one with a flat hull, both open', () =>
    visit(`#${encodeLink({})}`, {}, async (page) => {
      assert.equal(await page.getByRole('heading').textContent(), 'Shared scene');
      const shape = { type: 'hull', points: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
      const link = encodeLink({ name: 'Plate', bodies: [{ shape }] });
      await page.evaluate((text) => (location.hash = text), link);
      await page.getByRole('heading', { name: 'Plate' }).waitFor();
      await page.waitForFunction(() => window.viewer.stage.renderer.info.render.triangles > 0);
    }));
});

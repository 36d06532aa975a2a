import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encodeLink } from 'cairn-physics/replay';
import { useBrowser } from './browser.js';
import { press, readStats, toScreen, waitSteps } from './viewer.js';

const camera = { position: [0, 2, 10], target: [0, 2, 0] };

describe('joints in the viewer', () => {
  const visit = useBrowser();

  const doll = encodeLink({ camera, generators: [{ type: 'ragdoll' }] });
  test('a whole ragdoll hangs from the pointer by its hand, and is let go', () =>
    visit(`#${doll}`, {}, async (page) => {
      const [x, y] = await toScreen(page, { x: 0.72, y: 1.4, z: 0 });
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x - 30, y - 100);
      await page.keyboard.press('Space');
      await waitSteps(page, 60);
      await page.keyboard.press('Space');
      const gap = await page.evaluate(() => {
        const { point, target } = window.viewer.simulation.grab;
        return point.distanceTo(target);
      });
      assert.ok(gap < 0.05, `The hand is ${gap} m away.`); // It sags by g / ω², or 2.5 cm.
      await page.mouse.up();
      assert.equal((await readStats(page)).jointCount, 10);
    }));

  const hanging = encodeLink({
    camera,
    bodies: [{ shape: { type: 'sphere', radius: 0.2 }, position: [0, 2, 0], mass: 10 }],
    joints: [{ type: 'rope', bodyB: 0, anchorA: [0, 4, 0], breakForce: 50 }],
  });
  test('a rope is drawn between its ends until it breaks', () =>
    visit(`#${hanging}`, {}, async (page) => {
      const readHeights = () =>
        page.evaluate(() => {
          const [{ count, instanceMatrix }] = window.viewer.simulation.strands.group.children;
          return Array.from({ length: count }, (_, i) => instanceMatrix.array[16 * i + 13]);
        });
      const heights = await readHeights();
      assert.ok(Math.abs(heights[0] - 4) < 0.1 && Math.abs(heights.at(-1) - 2) < 0.1);
      await press(page, 'Play');
      await waitSteps(page, 15);
      assert.deepEqual(await readHeights(), []);
    }));
});

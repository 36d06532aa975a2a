import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { encodeLink } from 'cairn-physics/replay';
import { nextFrames, useBrowser } from './browser.js';
import {
  distance,
  press,
  readBodies,
  readCamera,
  readDrawnPositions,
  readHash,
  readStats,
  toScreen,
  waitSteps,
} from './viewer.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

describe('playing', () => {
  const visit = useBrowser();

  test('the pyramid stands, and falls asleep', () =>
    visit('#example=pyramid', {}, async (page) => {
      const before = await readBodies(page);
      await press(page, 'Play');
      await waitSteps(page, 300);
      const after = await readBodies(page);
      const drift = Math.max(
        ...after.map((body, i) => distance(body.position, before[i].position)),
      );
      assert.ok(drift < 0.05, `a cube moved ${drift} m`);
      assert.equal((await readStats(page)).awakeBodyCount, 0);
      assert.equal(await page.locator('#body-count').textContent(), '172');
      assert.match(await page.locator('#step-time').textContent(), /^\d+\.\d+ ms$/);
    }));

  test('a dragged body follows the mouse and falls when let go; the ground turns the camera', () =>
    visit('#example=stack', {}, async (page) => {
      const top = 8; // Of the lowest tower.
      const start = (await readBodies(page))[top].position;
      const camera = await readCamera(page);
      const [x, y] = await toScreen(page, start);
      await press(page, 'Play');
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x - 100, y - 60, { steps: 4 });
      await waitSteps(page, 45);

      const held = (await readBodies(page))[top].position;
      const [heldX, heldY] = await toScreen(page, held);
      assert.ok(distance(held, start) > 3);
      assert.ok(Math.hypot(heldX - (x - 100), heldY - (y - 60)) < 25, 'it is at the pointer');
      assert.deepEqual(await readCamera(page), camera);
      const drawn = await readDrawnPositions(page);
      assert.ok(
        drawn.some((position) => distance(position, held) < 0.5),
        'it is drawn there',
      );

      await page.mouse.up();
      await waitSteps(page, 40);
      assert.ok((await readBodies(page))[top].position.y < held.y - 1);

      await page.mouse.move(600, 380);
      await page.mouse.down();
      await page.mouse.move(520, 380);
      await page.mouse.up();
      assert.ok(distance(await readCamera(page), camera) > 1);
    }));

  for (const [name, size, mass] of [
    ['a needle of a gram', [3, 0.04, 0.04], 0.001],
    ['a slab of a thousand tonnes', [3, 1, 0.2], 1e6],
  ]) {
    const fragment = encodeLink({
      gravity: [0, 0, 0],
      camera: { position: [0, 0, 10], target: [0, 0, 0] },
      bodies: [{ shape: { type: 'box', size }, mass }],
    });
    test(`${name}, pulled by its end, comes to rest at the pointer and can be thrown`, () =>
      visit(`#${fragment}`, {}, async (page) => {
        const readGap = () =>
          page.evaluate(() => {
            const { point, target } = window.viewer.simulation.grab;
            return point.distanceTo(target);
          });
        const [x, y] = await toScreen(page, { x: 1.3, y: 0, z: size[2] / 2 });
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x - 40, y - 90);
        await page.keyboard.press('Space');
        await waitSteps(page, 120);
        await page.keyboard.press('Space');
        assert.ok((await readGap()) < 0.01);
        const [resting] = await readBodies(page);
        assert.ok(Math.hypot(...Object.values(resting.velocity)) < 0.05);

        await page.mouse.move(x - 40, y + 90);
        for (let step = 0; step < 4; step++) await page.keyboard.press('.');
        await page.mouse.up();
        await page.keyboard.press('.');
        assert.ok((await readBodies(page))[0].velocity.y < -2);
      }));
  }

  test('a shot adds a ball, which knocks over what it was aimed at', () =>
    visit('#example=stack', {}, async (page) => {
      const before = await readBodies(page);
      const mark = 7;
      await press(page, 'Shoot');
      await page.mouse.click(...(await toScreen(page, before[mark].position)));
      assert.equal((await readStats(page)).bodyCount, before.length + 1);
      await press(page, 'Play');
      await waitSteps(page, 60);
      const after = await readBodies(page);
      assert.equal(after.at(-1).name, 'shot');
      assert.ok(distance(after[mark].position, before[mark].position) > 1);
    }));

  test('a blast throws what it was aimed at', () =>
    visit('#example=stack', {}, async (page) => {
      const { position } = (await readBodies(page))[7];
      await press(page, 'Blast');
      await page.mouse.click(...(await toScreen(page, position)));
      assert.ok(distance((await readBodies(page))[7].velocity, { x: 0, y: 0, z: 0 }) > 1);
    }));

  test('pause, step and reset work by button and by key', () =>
    visit('#example=chain', {}, async (page) => {
      const start = await readHash(page);
      await press(page, 'Play');
      await waitSteps(page, 5);
      await press(page, 'Pause');
      const [{ stepCount }, paused] = [await readStats(page), await readHash(page)];
      await nextFrames(page, 5);
      assert.equal(await readHash(page), paused);

      await press(page, 'Step');
      await page.keyboard.press('.');
      assert.equal(await page.locator('#step-count').textContent(), String(stepCount + 2));
      assert.notEqual(await readHash(page), paused);

      await press(page, 'Reset');
      assert.equal(await readHash(page), start);
      await page.keyboard.press('b');
      assert.notEqual(await readHash(page), start);
      await page.keyboard.press('r');
      assert.equal(await readHash(page), start);
    }));

  test('on a phone, a finger drags and shoots', () =>
    visit('#example=stack', PHONE, async (page) => {
      const before = await readBodies(page);
      const [x, y] = await toScreen(page, before[8].position);
      const devtools = await page.context().newCDPSession(page); // Playwright itself only taps.
      const touch = (type, ...touchPoints) =>
        devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
      await page.getByRole('button', { name: 'Play' }).tap();
      await touch('touchStart', { x, y });
      await touch('touchMove', { x: x - 40, y: y - 60 });
      await waitSteps(page, 20);
      assert.ok((await readBodies(page))[8].position.y > before[8].position.y + 1);
      await touch('touchEnd');

      await page.getByRole('button', { name: 'Shoot' }).tap();
      await page.touchscreen.tap(x, y);
      assert.equal((await readStats(page)).bodyCount, before.length + 1);
    }));
});

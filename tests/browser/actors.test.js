import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from './browser.js';
import { distance, press, readBodies, readCamera, waitSteps } from './viewer.js';

const visit = useBrowser();

const read = async (page, name) => (await readBodies(page)).find((body) => body.name === name);

async function hold(page, keys, steps) {
  for (const key of keys) await page.keyboard.down(key);
  await waitSteps(page, steps);
  for (const key of keys) await page.keyboard.up(key);
}

test('the keys walk and jump, and the camera follows', () =>
  visit('#example=playground', {}, async (page) => {
    assert.match(await page.locator('#keys').innerText(), /Space jumps/);
    const [before, camera] = [await read(page, 'player'), await readCamera(page)];
    await press(page, 'Play');
    await hold(page, ['d'], 30);
    assert.ok((await read(page, 'player')).position.x > before.position.x + 1.5);
    assert.ok(distance(camera, await readCamera(page)) > 0.5);
    await page.keyboard.press('Space');
    await page.waitForFunction(
      () => window.viewer.simulation.world.characters[0].body.getPosition().y > 1.8,
    );
  }));

test('the keys drive, steer and brake', () =>
  visit('#example=rally', {}, async (page) => {
    await press(page, 'Play');
    await hold(page, ['ArrowUp'], 40);
    await hold(page, ['ArrowUp', 'ArrowRight'], 40);
    const { position } = await read(page, 'buggy');
    assert.ok(position.z < -3 && position.x > 0.3, JSON.stringify(position));
    await page.keyboard.down('s');
    await page.waitForFunction(() => window.viewer.simulation.world.vehicles[0].getSpeed() < -1);
  }));

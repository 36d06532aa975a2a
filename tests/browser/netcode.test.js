import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { useBrowser } from './browser.js';

describe('the rollback example', () => {
  const visit = useBrowser();

  test('a key on one side makes the other roll back, and their hashes go on agreeing', () =>
    visit('netcode/index.html', {}, async (page) => {
      await page.keyboard.down('d');
      await page.keyboard.down('e');
      const blue = page.locator('.figures').last();
      await blue
        .filter({ hasText: /[1-9]\d* rollbacks.*same hash at step (\d{3}|[6-9]\d)/ })
        .waitFor();
      assert.doesNotMatch(await page.locator('main').innerText(), /DESYNC/);
    }));
});

// Formats every source file in place.
import { main } from './lib/process.js';
import { formatC, formatRest } from './lib/style.js';

await main(async () => {
  await formatC('write');
  await formatRest('write');
});

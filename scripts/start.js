// Builds the package and serves the viewer. Arguments go to Vite: `npm start -- --port 8000`.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { main, ROOT } from './lib/process.js';
import { buildPackage } from './lib/products.js';

function hasDesktop() {
  const { CI, SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (CI || SSH_CONNECTION) return false;
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

await main(async () => {
  await buildPackage();
  // Vite runs in this process, so that whatever stops the script also stops the server.
  process.argv.splice(2, 0, join(ROOT, 'web'), ...(hasDesktop() ? ['--open'] : []));
  await import(pathToFileURL(join(ROOT, 'node_modules/vite/bin/vite.js')).href);
});

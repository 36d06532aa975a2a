import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './', // Relative addresses, so that the site works from any sub-path.
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 900, // kB; three.js alone is past the default.
  },
});

import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './', // Relative addresses, so that the site works from any sub-path.
  server: {
    // Cross-origin isolation, which threads need.
    headers: {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    },
  },
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 900, // kB; three.js alone is past the default.
  },
});

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**'],
    // Many tests wait for a process of their own, so no core need be kept free.
    maxWorkers: '100%',
    setupFiles: ['test/support/setup.ts'],
    // Generous on purpose: these only stop a hang. Speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

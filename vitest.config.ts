import { defineConfig } from 'vitest/config';
import { testSuites } from './scripts/test-suites.ts';

export default defineConfig({
  test: {
    projects: Object.entries(testSuites('.')).map(([name, include]) => ({ extends: true, test: { name, include } })),
    // Tests start real processes, and a first run downloads the model.
    testTimeout: 120_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
  },
});

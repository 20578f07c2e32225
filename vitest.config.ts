import { defineConfig } from "vitest/config";

export default defineConfig({
  // Without this, Vite loads graphql's ES build while Node loads its CommonJS one, and their classes differ.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: 2,
    // Loading the product again for each file would take longer than the tests do.
    isolate: false,
    globalSetup: "test/support/global-setup.ts",
    env: { APOLLO_TELEMETRY_DISABLED: "true" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

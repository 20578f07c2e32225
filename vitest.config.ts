import { defineConfig } from "vitest/config";
import { V8_FLAGS } from "./test/support/v8-flags.js";

export default defineConfig({
  // Without this, Vite loads graphql's ES build while Node loads its CommonJS one, and their classes differ.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: 2,
    // Loading the product again for each file would take longer than the tests do.
    isolate: false,
    execArgv: V8_FLAGS,
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/setup.ts",
    env: { APOLLO_TELEMETRY_DISABLED: "true" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

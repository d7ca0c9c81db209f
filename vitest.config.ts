import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    // Only a guard against a hang: most tests start processes, whose speed depends on the machine.
    testTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";

/** Tests that need the benchmark bundles, Go or the network, or that take many seconds. */
const SLOW = "**/*.slow.test.ts";

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["{web,scripts}/**/*.test.ts"], exclude: [SLOW] },
      },
      {
        extends: true,
        test: {
          name: "slow",
          include: [
            `{web,scripts}/${SLOW}`,
            "docs/*.test.ts",
            "harness/{circuits,driver,gas}/*.test.ts",
          ],
        },
      },
    ],
    setupFiles: ["test-support/setup.ts"],
    // The default leaves one of two cores idle.
    maxWorkers: "100%",
    silent: "passed-only",
    // A test shares its core with builds and provers: the limits only catch a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});

// `zkgauge/groth16` in a worker: what it leaves in memory, and how it fails.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { chromiumPath, QUIET_FLAGS } from "../scripts/tools/browser.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { damaged, flip, spanOf } from "../test-support/damage.ts";
import { residueIn } from "../test-support/groth16/residue.js";
import { ISOLATION } from "../web/core/site/headers.ts";

/** Low, so that a test can use up the memory. */
const MEMORY_LIMIT_BYTES = 2 ** 26;
/** The allocator and the pool keep some addresses and counters. One vector of digits is far longer. */
const MOST_BOOKKEEPING_WORDS = 2000;
const [WITNESS_VALUES, COEFFICIENTS, A_POINTS, C_POINTS, H_POINTS] = [2, 4, 5, 8, 9];

const [KEY, WITNESS] = ["zkey", "wtns"].map((type) =>
  readFileSync(inRoot(`generated/circom/merkle.${type}`)),
);
const startOf = (section) => spanOf(KEY, section)[0];

const test = base.extend({
  folder: async ({ playwright: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "zkgauge-"));
    for (const source of ["dist/groth16", "test-support/groth16"])
      cpSync(inRoot(source), folder, { recursive: true });
    writeFileSync(join(folder, "index.html"), "<title>A page</title>");
    writeFileSync(join(folder, "merkle.zkey"), KEY);
    writeFileSync(join(folder, "merkle.wtns"), WITNESS);
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** Runs one of the commands of test-support/groth16/worker.js. */
  ask: async ({ page, folder }, use) => {
    const setHeaders = (response) => response.setHeaders(new Headers(ISOLATION));
    const server = createServer(sirv(folder, { dev: true, setHeaders }));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.evaluate(() => {
      window.errors = [];
      window.worker = new Worker("worker.js", { type: "module" });
      worker.onerror = ({ message }) => errors.push(message);
    });
    await use((...message) =>
      page.evaluate((message) => {
        worker.postMessage(message);
        return new Promise((resolve) => {
          worker.onmessage = ({ data }) => resolve(data);
        });
      }, message),
    );
    server.close();
    expect(await page.evaluate(() => errors)).toEqual([]);
  },
});

test.use({
  launchOptions: {
    executablePath: chromiumPath(),
    args: [
      ...QUIET_FLAGS,
      `--js-flags=--expose-gc --wasm-max-mem-pages=${MEMORY_LIMIT_BYTES / 2 ** 16}`,
    ],
  },
});

function expectNoResidue({ values, numbers, words }, when) {
  expect.soft({ values, numbers }, when).toEqual({ values: 0, numbers: 0 });
  expect.soft(words, when).toBeLessThan(MOST_BOOKKEEPING_WORDS);
}

test("the search finds a witness's values in a memory that holds its file", () => {
  const { values } = residueIn(Uint8Array.from(WITNESS), [], WITNESS);
  expect(values).toBeGreaterThan(8000);
});

const BAD_FILES = [
  ["witness", damaged(WITNESS, WITNESS_VALUES, flip(1000)), "does not verify"],
  ["witness", damaged(WITNESS, WITNESS_VALUES, flip(0)), "its first value is not 1"],
  [
    "witness",
    damaged(WITNESS, WITNESS_VALUES, (values) => values.fill(255, values.length - 32)),
    "outside the field",
  ],
  [
    "key",
    damaged(KEY, COEFFICIENTS, (entries) => entries.fill(255, entries.length - 32)),
    "a coefficient is outside",
  ],
  ["key", damaged(KEY, H_POINTS, flip(-40)), "off the curve"],
  ["key", damaged(KEY, C_POINTS, flip(-40)), "off the curve"],
];

for (const threads of [0, 2]) {
  test.describe(threads ? "on two threads" : "on the calling thread", () => {
    test.beforeEach(async ({ ask }) => {
      if (threads) expect(await ask("useThreads", threads)).toBe("done");
    });

    test("a proof leaves nothing of the witness in memory", async ({ ask }) => {
      const { outcome, during, after } = await ask("prove", { midProofAt: startOf(A_POINTS) });
      expect(outcome).toBe("done");
      // The search finds the witness while the prover needs it.
      expect(during.numbers).toBeGreaterThan(8000);
      expectNoResidue(after);
    });

    test("nor does a failed proof, after which the prover still works", async ({ ask, folder }) => {
      for (const [role, bytes, cause] of BAD_FILES) {
        writeFileSync(join(folder, "bad"), bytes);
        const { outcome, after } = await ask("prove", { [role]: "bad" });
        expect(outcome).toContain(cause);
        expectNoResidue(after, cause);
      }
      const unread = await ask("prove", { midProofAt: startOf(C_POINTS), event: ["failToRead"] });
      expect(unread.outcome).toBe("the disk was removed");
      expectNoResidue(unread.after, unread.outcome);
      expect((await ask("prove", {})).outcome).toBe("done");
    });

    test("running out of memory wipes it, and later proofs are refused", async ({ ask, page }) => {
      const { outcome, during, after } = await ask("prove", {
        midProofAt: startOf(H_POINTS),
        event: ["useUpMemory", MEMORY_LIMIT_BYTES],
      });
      expect(during.numbers).toBeGreaterThan(8000);
      expect.soft(outcome).toContain("ran out of memory");
      expectNoResidue(after);
      await ask("collectGarbage");
      expect((await ask("prove", {})).outcome).toContain("an earlier proof crashed it");
      await expect.poll(() => page.workers().length).toBe(1);
    });
  });
}

for (const [fault, script, cause] of [
  ["is missing", undefined, "script did not load"],
  ["throws", 'throw new Error("a broken build")', "a broken build"],
  ["never answers", "", "no answer in 30 seconds"],
]) {
  test(`useThreads rejects if a thread's script ${fault}`, async ({ ask, folder, page }) => {
    if (script === undefined) rmSync(join(folder, "thread.js"));
    else writeFileSync(join(folder, "thread.js"), script);
    if (script === "") await ask("shortenTimeouts");
    expect(await ask("useThreads", 2)).toMatch(new RegExp(`threads could not start: .*${cause}`));
    await expect.poll(() => page.workers().length).toBe(1);
    expect((await ask("prove", {})).outcome).toBe("done");
  });
}

test("useThreads can be tried again until it succeeds, and then refuses", async ({
  ask,
  folder,
}) => {
  rmSync(join(folder, "thread.js"));
  expect(await ask("useThreads", 2)).toContain("could not start");
  cpSync(inRoot("dist/groth16/thread.js"), join(folder, "thread.js"));
  expect(await ask("useThreads", 2)).toBe("done");
  expect(await ask("useThreads", 3)).toContain("already called");
  expect((await ask("prove", {})).outcome).toBe("done");
});

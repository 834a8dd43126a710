// `zkgauge/groth16` in a browser: how its threads start, what it leaves in memory, and how it fails.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";
import { curves, groth16, zKey } from "snarkjs";
import { chromiumPath, QUIET_FLAGS } from "../scripts/tools/browser.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { damaged, flip, spanOf } from "../test-support/damage.ts";
import { MERKLE_INPUT, merklePath } from "../test-support/groth16/merkle.ts";
import { residueIn } from "../test-support/groth16/residue.js";
import { ISOLATION } from "../web/core/site/headers.ts";

/** Low, so that a test can use up the memory. */
const MEMORY_LIMIT_BYTES = 2 ** 26;
/** The allocator and the pool keep some addresses and counters. One vector of digits is far longer. */
const MOST_BOOKKEEPING_WORDS = 2000;
const [WITNESS_VALUES, HEADER, COEFFICIENTS, C_POINTS, H_POINTS] = [2, 2, 4, 8, 9];
/** Where the point α is in a key's header. */
const ALPHA = [84, 148];

const [KEY, WITNESS] = ["zkey", "wtns"].map((type) => readFileSync(merklePath(type)));
const startOf = (section) => spanOf(KEY, section)[0];

const test = base.extend({
  caller: ["page", { option: true }],
  isIsolated: [true, { option: true }],
  folder: async ({ playwright: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "zkgauge-"));
    for (const source of ["dist/groth16", "test-support/groth16"])
      cpSync(inRoot(source), folder, { recursive: true });
    const thread = join(folder, "thread.js");
    writeFileSync(thread, `import "./watch.js";\n${readFileSync(thread, "utf8")}`);
    writeFileSync(join(folder, "index.html"), "<title>A page</title>");
    for (const type of ["zkey", "wtns", "wasm"])
      cpSync(merklePath(type), join(folder, `merkle.${type}`));
    writeFileSync(
      join(folder, "refused.zkey"),
      damaged(KEY, HEADER, (header) => header.fill(0, ...ALPHA)),
    );
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** Runs one of the commands of test-support/groth16/caller.js. */
  ask: async ({ page, folder, caller, isIsolated }, use) => {
    const setHeaders = (response) => response.setHeaders(new Headers(isIsolated ? ISOLATION : {}));
    const server = createServer(sirv(folder, { dev: true, setHeaders }));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.evaluate(async (caller) => {
      window.errors = [];
      window.onerror = (message) => errors.push(message);
      if (caller === "page") {
        const { COMMANDS } = await import("./caller.js");
        window.ask = ([command, argument]) => COMMANDS[command](argument);
        return;
      }
      const worker = new Worker("caller.js", { type: "module" });
      window.ask = (message) =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.postMessage(message);
        });
    }, caller);
    await use((...message) => page.evaluate((message) => window.ask(message), message));
    server.close();
    expect(await page.evaluate(() => errors)).toEqual([]);
  },
});

test.use({
  launchOptions: {
    executablePath: chromiumPath(),
    args: [...QUIET_FLAGS, `--js-flags=--wasm-max-mem-pages=${MEMORY_LIMIT_BYTES / 2 ** 16}`],
  },
});

test.afterAll(async () => (await curves.getCurveFromName("bn128")).terminate());

function expectNoResidue({ outcome, after: { values, numbers, words }, isCopyWiped }) {
  const found = { values, numbers, isCopyWiped };
  expect.soft(found, outcome).toEqual({ values: 0, numbers: 0, isCopyWiped: true });
  expect.soft(words, outcome).toBeLessThan(MOST_BOOKKEEPING_WORDS);
}

const workersIn = (page) => expect.poll(() => page.workers().length);

for (const caller of ["page", "worker"]) {
  for (const isIsolated of [true, false]) {
    test.describe(`from a ${caller} that is ${isIsolated ? "" : "not "}isolated`, () => {
      test.use({ caller, isIsolated });

      test("it starts what threads it can, and never blocks its caller", async ({ ask, page }) => {
        const verifyingKey = await zKey.exportVerificationKey(KEY);
        const proved = await ask("fullProve", { input: MERKLE_INPUT, verifyingKey });
        expect(await groth16.verify(verifyingKey, proved.publicSignals, proved.proof)).toBe(true);
        expect(proved.isValid).toBe(true);
        expect(proved.ticks).toBeGreaterThan(2);
        const why = expect.stringContaining("not cross-origin isolated");
        expect(await ask("threads")).toEqual(
          isIsolated ? { count: 2, warnings: [] } : { count: 1, reason: why, warnings: [why] },
        );
        await workersIn(page).toBe((isIsolated ? 3 : 1) + (caller === "worker" ? 1 : 0));
        expect(await ask("useThreads", 2)).toMatch(
          isIsolated ? /done/ : /^unavailable: .*isolated/,
        );
      });
    });
  }
}

test("a URL that gives no file is named", async ({ ask }) => {
  expect(await ask("proveFrom", ["absent.zkey", "merkle.wtns"])).toMatch(
    /^unavailable: The key: absent\.zkey .* 404/,
  );
});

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

for (const threads of [1, 2]) {
  test.describe(threads === 2 ? "on two threads" : "on one thread", () => {
    test.beforeEach(async ({ ask }) => {
      expect(await ask("useThreads", threads)).toBe("done");
    });

    test("a proof leaves nothing of the witness in memory", async ({ ask }) => {
      const report = await ask("prove", { midProofAt: startOf(H_POINTS) });
      expect(report.outcome).toBe("done");
      // The search finds the witness while the prover needs it.
      expect(report.during.numbers).toBeGreaterThan(8000);
      expectNoResidue(report);
    });

    test("nor does a failed proof, after which the prover still works", async ({ ask, folder }) => {
      for (const [role, bytes, cause] of BAD_FILES) {
        writeFileSync(join(folder, "bad"), bytes);
        const report = await ask("prove", { [role]: "bad" });
        expect(report.outcome).toContain(cause);
        expectNoResidue(report);
      }
      const unread = await ask("prove", { failAt: startOf(C_POINTS) });
      expect(unread.outcome).toBe("unavailable: The disk was removed.");
      expectNoResidue(unread);
      expect((await ask("prove", {})).outcome).toBe("done");
    });

    test("running out of memory wipes it, and the next proof starts afresh", async ({
      ask,
      page,
    }) => {
      const plan = { midProofAt: startOf(H_POINTS), useUpMemory: MEMORY_LIMIT_BYTES };
      const report = await ask("prove", plan);
      expect(report.during.numbers).toBeGreaterThan(8000);
      expect.soft(report.outcome).toMatch(/^limit: .*ran out of memory/);
      expectNoResidue(report);
      await workersIn(page).toBe(0);
      expect((await ask("prove", {})).outcome).toBe("done");
      expect(await ask("threads")).toEqual({ count: threads, warnings: [] });
    });
  });
}

for (const [fault, script, cause] of [
  ["is missing", undefined, "script did not load"],
  ["throws", 'throw new Error("a broken build")', "a broken build"],
  ["never answers", "", "no answer in 30 seconds"],
]) {
  test(`if a thread's script ${fault}, useThreads rejects, and it proves without workers`, async ({
    ask,
    folder,
    page,
  }) => {
    if (script === undefined) rmSync(join(folder, "thread.js"));
    else writeFileSync(join(folder, "thread.js"), script);
    if (script === "") await ask("shortenTimeouts");
    expect(await ask("useThreads", 2)).toMatch(new RegExp(`threads could not start: .*${cause}`));
    for (const _ of ["first", "second"]) expect((await ask("prove", {})).outcome).toBe("done");
    const why = expect.stringMatching(new RegExp(`on the calling thread.*${cause}`));
    expect(await ask("threads")).toEqual({ count: 1, reason: why, warnings: [why] });
    await workersIn(page).toBe(0);
  });
}

test("useThreads can be tried again, and can change the count", async ({ ask, folder, page }) => {
  rmSync(join(folder, "thread.js"));
  expect(await ask("useThreads", 2)).toContain("could not start");
  cpSync(inRoot("dist/groth16/thread.js"), join(folder, "thread.js"));
  for (const [count, workers] of [
    [2, 3],
    [1, 1],
  ]) {
    expect(await ask("useThreads", count)).toBe("done");
    expect((await ask("prove", {})).outcome).toBe("done");
    await workersIn(page).toBe(workers);
  }
});

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseOptions } from "../harness/driver/options.ts";
import { committedFigures } from "../scripts/bench/accuracy/committed.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { COMMAND } from "../test-support/command.ts";
import { r1csOf, squarings, wtnsOf } from "../test-support/compiled.ts";
import { estimatorOf, record, scratch, toySeries } from "../test-support/fixtures.ts";
import { validateDocument } from "../web/core/records/records.ts";

const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  "harness/README.md",
  ...readdirSync(inRoot("docs"), { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));
const found = (pattern) =>
  pages.flatMap((page) =>
    [...readFileSync(inRoot(page), "utf8").matchAll(pattern)].map(([, text]) => ({ page, text })),
  );

test.each(found(/```zkg\n([^`]+)```/g))("a formula in $page has a value", async ({ text }) => {
  const answer = await estimatorOf(record("box", toySeries())).estimate({ formula: text });
  expect(answer).toMatchObject({ amount: { value: expect.any(Number) } });
});

test.each(found(/```json\n([^`]+)```/g))("the record in $page is valid", ({ text }) => {
  expect(validateDocument(text)).toEqual({ errors: [], doubts: [] });
});

const LOG =
  "msm_G1/1024  time:   [1.0 ms 2.0 ms 3.0 ms]\nmsm_G1/4096  time:   [6.0 ms 7.0 ms 8.0 ms]\n";

// A server does not end, and has tests of its own.
test.each(found(/```sh\n([^`]+)```/g).filter(({ text }) => /^npx zkgauge (?!serve)/.test(text)))(
  "the commands in $page succeed",
  async ({ text }) => {
    const [cwd, { values, ...circuit }] = [scratch(), squarings(100)];
    writeFileSync(join(cwd, "bench.txt"), LOG);
    writeFileSync(join(cwd, "faster.txt"), LOG.replace("6.0 ms 7.0 ms 8.0", "4.0 ms 4.1 ms 4.2"));
    writeFileSync(join(cwd, "circuit.r1cs"), await r1csOf(circuit));
    writeFileSync(join(cwd, "witness.wtns"), wtnsOf(values));
    writeFileSync(join(cwd, "old.r1cs"), await r1csOf(squarings(200)));
    const script = text.replaceAll("npx zkgauge", `"${process.execPath}" "${COMMAND}"`);
    const { status, stderr } = spawnSync("sh", ["-ec", script], { cwd, encoding: "utf8" });
    expect(status, stderr).toBe(0);
  },
);

test.each(found(/```js\n([^`]+)```/g))("the program in $page prints a time", ({ text }) => {
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", text], {
    cwd: inRoot(),
    encoding: "utf8",
  });
  expect(Number.parseFloat(stdout), stderr).toBeGreaterThan(0);
});

test.each(found(/^npm run measure -- ([^#\n]*)/gm))(
  "the harness takes the flags in $page",
  ({ text }) => {
    const { libraries, protocols, provers } = parseOptions(text.trim().split(/\s+/));
    expect(libraries.length + protocols.length + provers.length).toBeGreaterThan(0);
  },
);

test("the back-tests in accuracy.md are the committed ones", () => {
  const committed = committedFigures(true);
  const rows = found(/^\| (.*\d \/ .*%) .*\|$/gm).filter(({ page }) => page === "docs/accuracy.md");
  expect(rows).toHaveLength(committed.size);
  for (const { text } of rows) {
    const [name, points, errors] = text.replaceAll("`", "").split(/ +\| /);
    const { median, p90, worst, ...rest } = committed.get(name);
    expect(Number(points), name).toBe(rest.points);
    for (const [index, shown] of errors.split(" / ").entries())
      expect(Math.abs(shown - [median, p90, worst][index]), name).toBeLessThan(
        shown.includes(".") ? 0.06 : 0.51,
      );
  }
});

test("links lead to files that exist", () => {
  const links = found(/\]\((?!https:)([^)#]+)/g);
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(({ page, text }) => !existsSync(join(dirname(inRoot(page)), text)))).toEqual(
    [],
  );
});

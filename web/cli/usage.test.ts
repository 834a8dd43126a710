// What holds for every command: an option takes one value, and text stays text.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zkgauge } from "../../test-support/command.ts";
import { record, scratch, toySeries } from "../../test-support/fixtures.ts";

test.each([
  "cost --circuit ecdsa --circuit semaphore_20",
  "estimate pairing --curve bn254 --curve=bls12_381",
  "sweep fft(n) --to 8 --to 16",
  "compare pairing --across curve --across machine",
  "diff a b --threads 1 --threads 2",
  "ingest a --machine x --machine y",
])("%s is bad usage", (line) => {
  const { status, stdout, stderr } = zkgauge(line.split(" "));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("takes one value, and is given twice");
});

test("--set is repeated for other variables, and not for the same one", () => {
  const set = (...values) =>
    zkgauge(["estimate", "a + b", "--json", ...values.flatMap((value) => ["--set", value])]);
  expect(set("a=1", "b=2").json().amount.value).toBe(3);
  expect(set("a=1", "b=2", "a=3").status).toBe(2);
});

const ODD = "x\x1b[31m\x9b\x7f\u202ey";
const isText = (output) => !/[^\P{Cc}\n]|\u202e/u.test(output);

test.each(["text", "csv", "json", "latex", "svg", "pgfplots", "method", "bibtex"])(
  "a name stays text in %s",
  (format) => {
    const cwd = scratch();
    const odd = {
      source: { kind: "imported", title: ODD },
      machine: { id: "box", label: "A\uffff" },
    };
    writeFileSync(join(cwd, "box.json"), JSON.stringify(record("box", toySeries(), odd)));
    const formula = `warn(1 > 0, "${ODD}"); fft(n)`;
    const args = ["sweep", formula, "--to", "2^11", "--data", "box.json", "--format", format];
    const { status, stdout, stderr } = zkgauge(args, { cwd });
    expect([status, isText(stdout + stderr)], stderr).toEqual([0, true]);
    if (format === "svg") expect(stdout).not.toContain("\uffff");
    if (format === "json") expect(JSON.parse(stdout).sweeps[0].warnings).toContain(ODD);
  },
);

test.each([
  [["ingest", "-", "--csv"], `BenchmarkX${ODD}-8 100 5 ns/op\n`],
  [["estimate", ODD]],
  [["estimate", "pairing", "--threads", ODD]],
  [[ODD]],
])("%j prints only text", (args, input) => {
  const { stdout, stderr } = zkgauge(args, { input });
  expect(stdout + stderr).toMatch(/x.+y/);
  expect(isText(stdout + stderr)).toBe(true);
});

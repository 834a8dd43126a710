// Records as users keep them: written by earlier releases, copied, and cloned.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { zkgauge } from "../../test-support/command.ts";
import { scratch } from "../../test-support/fixtures.ts";
import { RELEASE, released, releasedText } from "../../test-support/release.ts";
import { parseRecord } from "../core/records/records.ts";

const inRelease = (...args) => zkgauge([...args, "--json"], { cwd: RELEASE }).json();
const collected = readdirSync(join(RELEASE, "format-2/collector")).map(
  (file) => `collector/${file}`,
);

test.each(["imported.json", "browser.json", ...collected])("%s of format 2 opens whole", (name) => {
  const path = `format-2/${name}`;
  expect(released(path).format).toBe(2);
  expect(parseRecord(releasedText(path), name).record).toEqual({ ...released(path), format: 3 });
});

test.each([
  ["harness.json", "harness.json"],
  ["format-2/imported.json", "format-2/imported.json"],
  ["format-2/collector", `format-2/${collected[1]}`],
])("the command prices the measurements in %s", (data, sample) => {
  const { curve, library, operation, points } = released(sample).series.find(
    ({ points }) => points[0].size > 1,
  );
  const formula = `${operation}(${points[0].size})`;
  expect(
    inRelease("estimate", formula, "--curve", curve, "--library", library, "--data", data),
  ).toMatchObject({
    ns: expect.closeTo(points[0].time, 0),
    basis: "measured",
  });
});

test("the command validates and compares runs of both earlier formats", () => {
  const files = ["browser.json", "collector", "format-2/browser.json", "format-2/collector"];
  expect(zkgauge(["validate", ...files], { cwd: RELEASE }).status).toBe(0);
  const { rows } = inRelease("diff", "format-2/browser.json", "format-2/collector");
  expect(rows.map(({ change }) => change)).toEqual(
    released("format-2/browser.json").provers[0].phases.map(() => 0),
  );
});

const DETAILS = ["--library", "arkworks", "--curve", "bn254", "--out", "records", "--json"];
const ingest = (cwd, ms, machine = "laptop", ...more) =>
  zkgauge(["ingest", "-", "--machine", machine, ...DETAILS, ...more], {
    cwd,
    input: `operation,size,time (ms)\nmsm_G1,4096,${ms}\n`,
  });

test("the later import wins whatever the files' times, also where it repeats an earlier one", () => {
  const cwd = scratch();
  const estimatedMs = (...more) =>
    zkgauge(["estimate", "msm_G1(4096)", "--data", "records", ...more, "--json"], { cwd }).json()
      .ns / 1e6;
  const [first, second] = [10, 20].map((ms) => join(cwd, ingest(cwd, ms).json().written));
  utimesSync(second, 1, 1);
  expect(estimatedMs()).toBe(20);
  expect(join(cwd, ingest(cwd, 10).json().written)).toBe(first);
  utimesSync(first, 0, 0);
  expect(estimatedMs()).toBe(10);
  writeFileSync(join(cwd, "log.csv"), "operation,size,time (ms)\nmsm_G1,4096,30\n");
  const asLaptop = ["--machine", "laptop", ...DETAILS.slice(0, 4)];
  expect(estimatedMs("--data", "log.csv", ...asLaptop)).toBe(30);
});

test("an import points out a near-miss name, and a library that its version splits", () => {
  const cwd = scratch();
  expect(ingest(cwd, 10).stderr).toBe("");
  expect(ingest(cwd, 10, "laptop", "--library-version", "0.5").stderr).toContain(
    "under the library arkworks@unversioned: msm_G1.",
  );
  const slips = ["--machine", "Laptop", "--curve", "bls12-831", "--library", "arkwroks"];
  const { stderr } = zkgauge(["ingest", "-", ...slips, "--out", "records"], {
    cwd,
    input: "operation,time (ns)\nmul_ff,20\n",
  });
  expect(stderr.match(/(?<=Did you mean )\w+/g)).toEqual(["laptop", "bls12_381", "arkworks"]);
});

test("a record credits only the files that gave a figure, and the others are named", () => {
  const cwd = scratch();
  const logs = {
    "one.txt": "cpu: Box\nBenchmarkFFT/1024 1 900 ns/op\n",
    "two.txt": "cpu: Other\nBenchmarkFFT/4096 1 4000 ns/op\n",
    "odd.txt": "cpu: Box\nBenchmarkUnknown 1 7 ns/op\n",
  };
  for (const [name, text] of Object.entries(logs)) writeFileSync(join(cwd, name), text);
  const { json, stderr } = zkgauge(
    ["ingest", ...Object.keys(logs), "--machine", "box", "--run", "1", ...DETAILS],
    { cwd },
  );
  expect(JSON.parse(readFileSync(join(cwd, json().written))).source.title).toBe("one.txt (go)");
  expect(stderr).toMatch(/two.txt is not used: .*another run.*\nodd.txt is not used: .*left out/);
});

test("a benchmark that went missing fails --fail-above, unless that is allowed", () => {
  const cwd = scratch();
  const line = (name) => `${name}  time:   [9.9 ms 10 ms 10.1 ms]\n`;
  writeFileSync(join(cwd, "old"), line("first") + line("second"));
  writeFileSync(join(cwd, "new"), `${line("first")}thread 'main' panicked at src/msm.rs:10:5\n`);
  const statusOf = (...args) => zkgauge(["diff", ...args, "--fail-above", "10%"], { cwd }).status;
  expect([
    statusOf("old", "new"),
    statusOf("old", "new", "--json"),
    statusOf("old", "new", "--allow-missing"),
    statusOf("new", "old"),
  ]).toEqual([1, 1, 0, 0]);
});

test("diff asks for the columns of ambiguous tables, and reads each by its answer", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "old.csv"), "n,MSM,FFT\n1024,5,1\n");
  writeFileSync(join(cwd, "new.csv"), "n,MSM,FFT\n1024,6,1\n");
  const diff = (...more) =>
    zkgauge(["diff", "old.csv", "new.csv", "--json", ...more], { cwd }).json();
  // Each refusal is about one log, so that its answer cannot change how the other is read.
  const answer = ({ error }) => ["--columns", error.suggestion.replaceAll("?", "time:ms")];
  const forOld = answer(diff());
  const second = diff(...forOld);
  expect(second.error.kind).toBe("needs_columns");
  expect(diff(...forOld, ...answer(second)).rows).toMatchObject([
    { operation: "msm_G1", old_ns: 5e6, new_ns: 6e6, verdict: "slower" },
    { operation: "fft", verdict: "noise" },
  ]);
});

// A user's own logs and records, through the command.
import { spawnSync } from "node:child_process";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { COMMAND, zkgauge } from "../../test-support/command.ts";
import { record, scratch, toySeries } from "../../test-support/fixtures.ts";

const DETAILS = ["--machine", "m", "--library", "arkworks", "--curve", "bn254"];
const ingest = (cwd, ns, ...more) =>
  zkgauge(["ingest", "-", ...DETAILS, ...more], { cwd, input: `name,time (ns)\nmul_ff,${ns}\n` });

test("the newest record in a folder wins, and says what it replaced (D3)", () => {
  const cwd = scratch();
  const said = [20, 40, 60, 80].map((ns, i) => {
    const { json, stderr } = ingest(cwd, ns, "--out", "recs", "--json");
    utimesSync(join(cwd, json().written), i + 1, i + 1);
    return /replaces .*mul_ff/.test(stderr);
  });
  expect(said).toEqual([false, true, true, true]);
  const { ns, notes } = zkgauge(["estimate", "mul_ff", "--data", "recs", "--json"], { cwd }).json();
  expect([ns, notes]).toMatchObject([80, [{ kind: "own_data" }]]);
});

test("--out replaces a file only when forced (D4)", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "other.json"), "mine");
  expect(ingest(cwd, 20, "--out", "other.json").stderr).toContain("--force");
  expect(readFileSync(join(cwd, "other.json"), "utf8")).toBe("mine");
  expect(ingest(cwd, 20, "--out", "other.json", "--force").status).toBe(0);
  expect(ingest(cwd, 20, "--out", "other.json").status).toBe(0);
});

test("a batch refuses a misspelt key, and lets the caller's own pass (E9)", () => {
  const keys = ["curv", "Library", "mahcine", "lib", "id", "name", "test"];
  const input = keys.map((key) => JSON.stringify({ formula: "mul_ff", [key]: "x" })).join("\n");
  const lines = zkgauge(["estimate", "--batch", "-"], { input }).stdout.trim().split("\n");
  expect(lines.map((line) => /misspelt \\"(\w+)/.exec(line)?.[1])).toEqual(
    ["curve", "library", "machine", "library"].concat(Array(3).fill(undefined)),
  );
});

/** A folder with the toy library before and after its MSMs in G1 changed by a factor. */
function changed(factor) {
  const cwd = scratch();
  const scaled = (one) => ({
    ...one,
    points: one.points.map(({ size, time }) => ({ size, time: time * factor })),
  });
  const after = toySeries().map((one) => (one.operation === "msm_G1" ? scaled(one) : one));
  writeFileSync(join(cwd, "old.json"), JSON.stringify(record("box", toySeries())));
  writeFileSync(join(cwd, "new.json"), JSON.stringify(record("box", after)));
  return (...args) => zkgauge(["diff", "old.json", "new.json", ...args], { cwd });
}

test("diff says what changed, and what that does to a formula and to a prover", () => {
  const diff = changed(0.88);
  const { rows, formulas } = diff("--formula", "msm_G1(2^20) + msm_G2(2^20)", "--json").json();
  expect(rows.filter(({ verdict }) => verdict === "faster")).toHaveLength(20);
  expect(rows[0]).toMatchObject({ operation: "msm_G1", change: -0.12, is_noise_assumed: true });
  expect(formulas).toMatchObject([{ change: expect.closeTo(-0.03, 6), verdict: "noise" }]);
  expect(diff().stdout).toMatch(
    /12% faster\. In all, groth16_prove\(2\^20\) is an estimated [\d.]+% faster/,
  );
  expect(diff("--formula", "sqrt_ff")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("sqrt_ff"),
  });
});

test("diff fails only for what is slower, past the limit and beyond the noise", () => {
  const status = (factor, limit) => changed(factor)("--fail-above", limit).status;
  expect([status(1.2, "10%"), status(1.1, "10%"), status(0.5, "10%"), status(1.03, "1%")]).toEqual([
    1, 0, 0, 0,
  ]);
  expect(status(1.2, "0.1")).toBe(2);
});

const criterion = (name, low, time, high) => `${name}  time:   [${low} ms ${time} ms ${high} ms]\n`;

test("diff takes a log's own intervals for its noise, and keeps its names as text", () => {
  const cwd = scratch();
  const ODD = "<b>|@all";
  writeFileSync(
    join(cwd, "a"),
    criterion(ODD, 9.9, 10, 10.1) + criterion("loose", 7, 10, 13) + criterion("gone", 1, 1, 1),
  );
  writeFileSync(join(cwd, "b"), criterion(ODD, 10.3, 10.4, 10.5) + criterion("loose", 9, 12, 15));
  const { stdout } = zkgauge(["diff", "a", "b", "--format", "markdown"], { cwd });
  expect(stdout).toContain("| \\<b\\>\\|@\u2060all | 4% slower | 10.0 ms | 10.4 ms | ±2% |");
  expect(stdout).toContain("| loose | within the noise |");
  expect(stdout).toContain("Only the old has gone.");
});

test("the manual's workflow reports, and fails on a regression", () => {
  const [, workflow] = /```yaml\n([^`]+)```/.exec(
    readFileSync(inRoot("docs/guides/maintainer.md"), "utf8"),
  );
  const scripts = [...workflow.matchAll(/run: \|\n((?: {10}.*\n)+)/g)].map(([, script]) => script);
  const statusWith = (time) => {
    const cwd = scratch();
    const git = (...args) =>
      spawnSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.org", ...args], {
        cwd,
        encoding: "utf8",
      });
    git("init");
    const [BASE, HEAD] = [10, time].map((ms) => {
      writeFileSync(join(cwd, "results"), criterion("bn254/msm/1024", ms, ms, ms));
      git("add", "results");
      git("commit", "-m", "bench");
      return git("rev-parse", "HEAD").stdout.trim();
    });
    const env = {
      ...process.env,
      BASE,
      HEAD,
      RUNNER_TEMP: scratch(),
      GITHUB_STEP_SUMMARY: join(cwd, "summary"),
    };
    const script = ["cargo() { cat results; }", ...scripts]
      .join("\n")
      .replace(/npx .*zkgauge diff/, `"${process.execPath}" "${COMMAND}" diff`);
    const { status } = spawnSync("bash", ["-eo", "pipefail", "-c", script], { cwd, env });
    return [status, /\d+% \w+/.exec(readFileSync(join(cwd, "summary"), "utf8"))[0]];
  };
  expect(statusWith(12)).toEqual([1, "20% slower"]);
  expect(statusWith(8)).toEqual([0, "20% faster"]);
});

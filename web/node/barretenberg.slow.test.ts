// The built command, in projects that have the real bb.js of their Noir's day, installed from npm.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { zkgauge } from "../../test-support/command.ts";
import { sample } from "../../test-support/compiled.ts";

test.each([
  ["0.55.0", "noir-0.34.json", 2796, "noir-1.0.0-beta.9.json"],
  ["0.87.0", "noir-1.0.0-beta.9.json", 3605, "noir-0.34.json"],
])("a project's bb.js %s counts %s as %i gates, and not %s", (version, program, gates, other) => {
  const cwd = mkdtempSync(join(tmpdir(), "zkgauge-noir-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  // With an empty PATH, a bb that is installed on this machine plays no part.
  const cost = (name) =>
    zkgauge(["cost", sample(name), "--prover", "barretenberg_ultrahonk_zk", "--json"], {
      cwd,
      env: { ...process.env, PATH: "" },
    });
  const refused = cost(program);
  expect(refused.status).not.toBe(0);
  expect(refused.stdout + refused.stderr).toMatch(`Barretenberg ${version}`);

  writeFileSync(join(cwd, "package.json"), "{}");
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", `@aztec/bb.js@${version}`], {
    cwd,
  });
  const { circuit, notes } = cost(program).json();
  expect(circuit).toMatchObject({ kind: "gates", system: "ultrahonk", public: 2, gates });
  expect(notes).toContain(`Its gates were counted by your project's bb.js ${version}.`);

  const mismatched = cost(other);
  expect(mismatched.status).not.toBe(0);
  expect(mismatched.stdout + mismatched.stderr).toContain(`bb.js ${version} failed`);
});

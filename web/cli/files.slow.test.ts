// `zkgauge cost FILE…`, and the library's `readCircuit`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { r1csOf, squarings, wtnsOf } from "../../test-support/compiled.ts";
import { scratch } from "../../test-support/fixtures.ts";

const chain = squarings(3000);
const [r1cs, wtns] = [await r1csOf(chain), wtnsOf(chain.values)];

function saved(content) {
  const path = join(scratch(), "a file");
  writeFileSync(path, content);
  return path;
}

test("files give the sentence first, and the same rows as their shape", () => {
  const files = [saved(r1cs), saved(wtns)];
  const { stdout } = zkgauge(["cost", ...files, "--budget", "2s"]);
  expect(stdout).toMatch(
    /Constraints: 3,000\..*100% full\.\n\nWill it prove within 2 s on iPhone 16 Pro\? In a browser, yes/,
  );
  expect(stdout).toContain("954 fewer constraints halve the domain");
  const asked = ["--machine", "iphone_16_pro", "--json"];
  const { circuit, rows } = zkgauge(["cost", ...files, ...asked]).json();
  expect(rows).toEqual(zkgauge(["cost", "--shape", JSON.stringify(circuit), ...asked]).json().rows);
  expect(zkgauge(["choose", ...files, ...asked]).json().rows).toHaveLength(rows.length);
});

test("a size is typed as people say it, and compared with the circuit before", () => {
  const { stdout } = zkgauge(["cost", "--circuit", "1.2M", "--before", saved(r1cs)]);
  expect(stdout).toContain("From 3,000 constraints to 1,200,000 constraints, proving takes about");
});

test.each([
  [() => [saved(r1cs.subarray(0, 5000))], 1, "a file: it is cut short"],
  [() => [scratch()], 1, "is a folder"],
  [() => ["absent.r1cs"], 1, "absent.r1cs: there is no such file"],
  [() => [saved("9999999999999999 constraints")], 1, "no circuit that zkgauge reads"],
  [() => [saved(r1cs), "--budget", "5"], 1, "Write it with a unit"],
  [() => [saved(r1cs), "--circuit", "ecdsa"], 2, "give files, or one of"],
])("bad input %# ends with its cause", (args, status, cause) => {
  expect(zkgauge(["cost", ...args()])).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("the library reads what the command does", async () => {
  const { readCircuit, ZkgaugeError } = await import(inRoot("dist/library/index.js"));
  const { circuit } = await readCircuit([
    new File([r1cs], "a"),
    { name: "b", blob: new Blob([wtns]) },
  ]);
  expect(circuit).toEqual(
    zkgauge(["cost", saved(r1cs), saved(wtns), "--machine", "iphone_16_pro", "--json"]).json()
      .circuit,
  );
  await expect(readCircuit([new File([wtns], "b")])).rejects.toBeInstanceOf(ZkgaugeError);
});

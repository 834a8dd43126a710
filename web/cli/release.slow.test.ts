// What programs written against release 6d55907 rely on.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseOptions } from "../../harness/driver/options.ts";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { scratch } from "../../test-support/fixtures.ts";
import { changedFields, RELEASE, released, releasedText } from "../../test-support/release.ts";
import { Estimator } from "../core/formula/estimator.ts";
import { acceptSubmission } from "../core/records/submission.ts";
import { Tally } from "../core/submissions/tally.ts";
import { builtExpected } from "../node/built-tally.ts";
import { builtDataset } from "../node/host.ts";
import { Submissions } from "../node/submissions.ts";

const { flags, listed, recipes, columns, answers } = released("interface.json");

test.each(Object.entries(flags))("%s has its flags", (command, old) => {
  expect(zkgauge([command, "--help"]).stdout.match(/--[\w-]+/g)).toEqual(
    expect.arrayContaining(old),
  );
});

test.each(answers)("$args answers with the same fields", ({ args, input, status, lines }) => {
  const now = zkgauge(args, { cwd: RELEASE, input });
  const printed = now.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([now.status, printed.length]).toEqual([status, lines.length]);
  expect(lines.flatMap((line, i) => changedFields(line, printed[i]))).toEqual([]);
  expect(printed[0].largest?.value).toBe(lines[0].largest?.value);
  // Beyond a series' sizes, its siblings in the rest of the dataset have a say.
  if (lines[0].basis !== "extrapolated") expect(printed[0].amount).toEqual(lines[0].amount);
});

test("the list and the downloads have their fields", () => {
  expect(changedFields(listed, zkgauge(["list", "--json"]).json()[0])).toEqual([]);
  const served = (name) => readFileSync(inRoot("dist/site/data", name), "utf8");
  for (const [name, old] of Object.entries(columns))
    expect(served(name).split("\n")[0].split(",")).toEqual(expect.arrayContaining(old));
  const isAlike = (old) => (run) =>
    run.framework === old.framework &&
    run.system === old.system &&
    run.circuit === old.circuit &&
    run.framework_version;
  const runs = JSON.parse(served("provers.json")).flatMap(({ provers }) => provers);
  for (const old of released("harness.json").provers)
    expect(changedFields(old, runs.find(isAlike(old)))).toEqual([]);
});

test("every recipe takes its arguments in their order, and prices its example", async () => {
  const estimator = new Estimator(builtDataset());
  const definitions = await estimator.definitions();
  for (const { signature, example } of recipes) {
    const now = definitions.find(({ name }) => signature.startsWith(`${name}(`));
    // The release's default gave a small field's challenges 31 bits.
    const corrected = signature.replace("extension = 1", "extension = usual_extension");
    expect(now?.signature.slice(0, corrected.length - 1)).toBe(corrected.slice(0, -1));
    expect((await estimator.estimate({ formula: example })).amount?.value, example).toBeGreaterThan(
      0,
    );
  }
});

test("a collector's folder is served, priced on, and knows its runs again", () => {
  const folder = scratch();
  cpSync(join(RELEASE, "collector"), folder, { recursive: true });
  const [file] = readdirSync(folder);
  const submissions = new Submissions(folder);
  const tally = new Tally(builtExpected());
  submissions.addTo(tally);
  expect(tally.summaries().map(({ device }) => device)).toMatchObject([
    { label: expect.stringContaining("Released phone"), runs: { length: 6 } },
  ]);
  expect(submissions.add(acceptSubmission(releasedText("browser.json")))).toEqual({
    file,
    status: "duplicate",
  });
  expect(readFileSync(join(folder, file), "utf8")).toBe(releasedText(`collector/${file}`));
  const { rows } = zkgauge([
    "cost",
    "--circuit",
    "merkle_halo2",
    "--prover",
    "halo2_kzg",
    "--data",
    folder,
    "--json",
  ]).json();
  expect(rows).toMatchObject([
    { machine: expect.stringMatching(/^released_phone/), prove: { basis: "measured" } },
  ]);
});

test("the library takes a record of format 1, as an object or as text", async () => {
  const { estimate, cost } = await import(inRoot("dist/library/index.js"));
  const old = released("harness.json");
  const run = old.provers.find(({ system }) => system === "plonk");
  for (const records of [[old], [releasedText("harness.json")]]) {
    expect((await estimate("mul_ff", { records })).ns).toBe(
      old.series.find(({ operation }) => operation === "mul_ff").points[0].time,
    );
    const { prove } = await cost({
      prover: "gnark_plonk",
      circuit: { kind: "gates", gates: run.constraints, public: 1, witness: "dense" },
      records,
    });
    expect(prove.value).toBe(run.phases.find(({ name }) => name === "prove").time);
  }
  await expect(estimate("mul_ff", { records: [{ ...old, format: 99 }] })).rejects.toMatchObject({
    name: "ZkgaugeError",
    kind: "later_format",
  });
});

test("a file of a later format says so, and is not taken for a log", () => {
  const file = join(scratch(), "later.json");
  writeFileSync(file, JSON.stringify({ format: 99, runs: [] }));
  expect(zkgauge(["estimate", "mul_ff", "--data", file, "--json"]).json().error.kind).toBe(
    "later_format",
  );
  expect(zkgauge(["validate", file]).stdout).toContain("from a later zkgauge");
});

test("the harness takes its provers' names", () => {
  const names =
    "gnark,gnark_plonk,bellman,halo2,halo2_kzg,snarkjs,rapidsnark,starky,bulletproofs,winterfell";
  expect(
    parseOptions(["--prover", names])
      .provers.map(({ id }) => id)
      .sort(),
  ).toEqual([
    "bellman_groth16",
    "bulletproofs",
    "gnark_groth16",
    "gnark_plonk",
    "halo2_kzg",
    "rapidsnark_groth16",
    "snarkjs_groth16",
    "starky",
    "winterfell",
  ]);
});

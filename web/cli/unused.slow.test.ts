// No command or library call prices another machine than the caller's data holds without saying so.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { record, scratch, toySeries } from "../../test-support/fixtures.ts";

const RECORDS = ["first_box", "second_box"].map((id) =>
  record(id, toySeries({ library: "arkworks" })),
);
const UNUSED = /Your data was not used.*first_box, second_box/;
const COST = ["--circuit", "4096", "--prover", "arkworks_groth16"];
const QUESTIONS = {
  estimate: ["msm_G1(2^12)"],
  compare: ["msm_G1(2^12)", "--across", "library"],
  sweep: ["msm_G1(n)", "--to", "2^12"],
  count: ["msm_G1(n)"],
  largest: ["msm_G1(n)", "--within", "1s"],
  crossover: ["n*mul_G1", "msm_G1(n)", "--to", "100"],
  cost: [...COST, "--machine", "amd_epyc_genoa_2_vcpu"],
  choose: [...COST, "--machine", "amd_epyc_genoa_2_vcpu"],
};

function withData(args, options) {
  const folder = scratch();
  for (const one of RECORDS)
    writeFileSync(join(folder, `${one.machine.id}.json`), JSON.stringify(one));
  const { status, stdout, stderr } = zkgauge([...args, "--data", folder], options);
  expect(status, stderr).toBe(0);
  return stdout + stderr;
}

test("every command that prices and takes --data is asked below", () => {
  const commands = zkgauge(["--help"])
    .stdout.split("Commands:")[1]
    .match(/(?<=^ {2})[a-z]+(?= \[options)/gm);
  const taking = commands.filter((name) => /^ +--data </m.test(zkgauge([name, "--help"]).stdout));
  expect(taking.sort()).toEqual([...Object.keys(QUESTIONS), "list"].sort());
});

test.each(Object.entries(QUESTIONS))(
  "%s says that the data was not used, unless it was",
  (name, args) => {
    expect(withData([name, ...args])).toMatch(UNUSED);
    expect(withData([name, ...args, "--json"])).toMatch(UNUSED);
    const own = [
      name,
      ...args.filter((arg) => !/^--machine$|^amd_/.test(arg)),
      "--machine",
      "second_box",
    ];
    expect(withData(own)).not.toMatch(/not used/);
  },
);

test("a circuit's usual devices say so too, and so does each line of a batch", () => {
  expect(withData(["cost", "--circuit", "4096", "--budget", "5s"])).toMatch(UNUSED);
  for (const [name, question] of [
    ["estimate", { formula: "mul_ff" }],
    ["cost", { prover: "arkworks_groth16", circuit: "4096" }],
  ]) {
    const input = [question, { ...question, machine: "first_box" }]
      .map((line) => JSON.stringify(line))
      .join("\n");
    const lines = withData([name, "--batch", "-"], { input }).trim().split("\n");
    expect(lines.map((line) => UNUSED.test(line))).toEqual([true, false]);
  }
});

test("a comparison across machines uses the data", () => {
  expect(withData(["compare", "msm_G1(2^12)", "--curve", "bn254"])).not.toMatch(/not used/);
});

test("the library notes it in each of its answers", async () => {
  const { estimate, cost, costs, choose } = await import(inRoot("dist/library/index.js"));
  const question = { prover: "arkworks_groth16", circuit: "4096", records: RECORDS };
  const areNoted = async (machine) =>
    [
      await estimate("mul_ff", { machine, records: RECORDS }),
      await cost({ ...question, machine }),
      (await costs({ ...question, machine })).rows[0],
      (await choose({ ...question, machine })).rows[0],
    ].map(({ notes }) => notes.some(({ kind }) => kind === "unused_data"));
  // Without a machine, the last two have a row for every machine, the caller's among them.
  expect(await areNoted(undefined)).toEqual([true, true, false, false]);
  expect(await areNoted("amd_epyc_genoa_2_vcpu")).toEqual([true, true, true, true]);
  expect(await areNoted("first_box")).toEqual([false, false, false, false]);
});

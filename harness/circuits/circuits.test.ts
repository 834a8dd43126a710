// Real circuits, compiled by their own compilers, and read by the built command.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { curves, r1cs } from "snarkjs";
import { afterAll, expect, test } from "vitest";
import { inRoot } from "../../scripts/tools/paths.ts";
import { zkgauge } from "../../test-support/command.ts";
import { knownCircuit } from "../../web/core/circuits/known.ts";
import { compileCircom, keyOf, noirProgram } from "./compile.ts";
import { sourceOf } from "./sources.ts";

const MINUTES = 60_000;
const FOR_SIZE = { isLayoutOnly: true };
afterAll(async () => (await curves.getCurveFromName("bn128")).terminate());

const costOf = (prover, ...files) =>
  zkgauge([
    "cost",
    ...files,
    "--prover",
    prover,
    "--machine",
    "amd_epyc_genoa_2_vcpu",
    "--json",
  ]).json();

const output = (script, ...args) =>
  spawnSync(process.execPath, [inRoot(script), ...args], { encoding: "utf8" }).stdout;

test.each(["sha256", "semaphore_20", "poseidon_tree"])(
  "%s has snarkjs' counts in every form, and they give its key's size within 1%%",
  async (id) => {
    const files = await compileCircom(sourceOf(id));
    const { nConstraints, nVars, nOutputs, nPubInputs } = await r1cs.info(files.r1cs);
    const counts = {
      curve: "bn254",
      constraints: nConstraints,
      wires: nVars,
      public: nOutputs + nPubInputs,
    };
    const key = await keyOf(files.r1cs, "groth16", nConstraints + counts.public + 1, FOR_SIZE);
    for (const file of [files.r1cs, key]) {
      const { circuit, rows } = costOf("snarkjs_groth16", file, files.wtns);
      expect(circuit).toMatchObject(counts);
      expect(circuit.witness.full > 0.5).toBe(id !== "sha256");
      expect(Math.abs(rows[0].key.value / statSync(key).size - 1)).toBeLessThan(0.01);
    }
    const info = output("node_modules/snarkjs/build/cli.cjs", "r1cs", "info", files.r1cs);
    for (const input of [info, readFileSync(files.printed, "utf8")])
      expect(
        zkgauge(["cost", "-", "--prover", "snarkjs_groth16", "--json"], { input }).json().circuit,
      ).toMatchObject(counts);
    if (sourceOf(id).known)
      expect(costOf("snarkjs_groth16", files.r1cs, files.wtns).circuit).toEqual(
        knownCircuit(id).shape,
      );
  },
  10 * MINUTES,
);

test("an .r1cs gives the gates and the size of its PLONK key", async () => {
  const files = await compileCircom({
    ...sourceOf("poseidon_tree"),
    id: "small_tree",
    main: "= Tree(2)",
    input: () => ({ leaves: [1, 2] }),
  });
  const { circuit, rows } = costOf("snarkjs_plonk", files.r1cs);
  const key = await keyOf(files.r1cs, "plonk", circuit.gates + circuit.public, FOR_SIZE);
  expect(costOf("snarkjs_plonk", key, files.wtns).circuit.gates).toBe(circuit.gates);
  expect(Math.abs(rows[0].key.value / statSync(key).size - 1)).toBeLessThan(0.01);
});

test("a Noir program has the gates that bb counts", async () => {
  const program = await noirProgram();
  const input = output("node_modules/@aztec/bb.js/dest/node/bin/index.js", "gates", "-b", program);
  const [{ circuit_size: gates, acir_opcodes: opcodes }] = JSON.parse(input).functions;
  expect(gates).toBeGreaterThan(10 * opcodes);
  const circuitOf = (file) => zkgauge(["cost", file, "--json"], { input }).json().circuit;
  expect(circuitOf(program)).toEqual({
    kind: "gates",
    system: "ultrahonk",
    toolchain: "noir",
    curve: "bn254",
    gates,
    public: 33,
  });
  expect(circuitOf("-").gates).toBe(gates);
});

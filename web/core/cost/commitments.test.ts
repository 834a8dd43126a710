// gnark adds a commitment to a circuit with lookups or range checks.
import { describe, expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { packedCircuit, unpackedCircuit } from "../circuits/fields.ts";
import { cost } from "./cost.ts";
import { questionOf } from "./prediction.ts";

const evidence = evidenceOf(...(await readSources(undefined)).records);
const byRecipes = { ...evidence, runs: [] };
const GENOA = "amd_epyc_genoa_2_vcpu";

test("the shape of each of our gnark runs gives its proof's size", async () => {
  const runs = evidence.runs.filter((run) => run.framework === "gnark" && run.proof_bytes);
  expect(new Set(runs.map(({ shape }) => shape.commitments))).toEqual(new Set([undefined, 1]));
  for (const run of runs) {
    const { proof } = await cost(byRecipes, questionOf(run), ["proof"]);
    expect(proof.value, `${run.prover} ${run.circuit} ${run.machine.id}`).toBe(run.proof_bytes);
  }
});

test("gnark's SHA-256 pays for its commitment on chain", async () => {
  const { runs } = evidence;
  const { gas, circuit } = await cost(evidence, {
    prover: "gnark_groth16",
    statement: { id: "sha256", size: 64 },
    circuit: { kind: "r1cs", constraints: 1000 },
  });
  const measured = runs.find(
    (run) => run.circuit === "powers/32/committed" && run.system === "groth16",
  );
  expect(circuit.commitments).toBe(1);
  // The run has one public input more than that transaction.
  expect(gas.value / measured.gas).toBeCloseTo(1.01, 2);
});

describe.each([
  [
    "gnark_groth16",
    { kind: "r1cs", constraints: 100_000 },
    ["key", "key_loading", "verifying_key"],
  ],
  ["gnark_plonk", { kind: "gates", gates: 100_000 }, []],
  ["gnark_plonk", { kind: "r1cs", constraints: 100_000 }, []],
])("%s on %j", (prover, circuit, more) => {
  test.each(["0.9", "0.16"])("a commitment costs something in version %s", async (version) => {
    const priced = (commitments) =>
      cost(byRecipes, { prover, version, machine: GENOA, circuit: { ...circuit, commitments } });
    const [plain, committed] = [await priced(0), await priced(1)];
    const figures = ["prove", "setup", "verify", "memory", "proof", "gas"];
    for (const figure of [...figures, ...more.filter((one) => plain[one])])
      expect(committed[figure].value, figure).toBeGreaterThan(plain[figure].value);
  });
});

test("a link keeps the commitments of gates", () => {
  const circuit = { kind: "gates", gates: 5, public: 1, commitments: 1 };
  expect(unpackedCircuit(packedCircuit(circuit))).toMatchObject(circuit);
});

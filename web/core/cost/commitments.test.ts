// gnark adds a commitment to a circuit with lookups or range checks.
import { describe, expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { evidenceOf } from "../../../test-support/fixtures.ts";
import { formatAmount } from "../base/format.ts";
import { packedCircuit, unpackedCircuit } from "../circuits/fields.ts";
import { adviceOn } from "./advice.ts";
import { cost } from "./cost.ts";
import { outlookOn } from "./outlook.ts";
import { questionOf } from "./prediction.ts";

const evidence = evidenceOf(...(await readSources(undefined)).records);
const byRecipes = { ...evidence, runs: [] };
const R1CS = { kind: "r1cs", constraints: 5000 };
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

test.each(["gnark_groth16", "gnark_plonk"])(
  "%s says that it assumes no commitment, with the figures for one",
  async (prover) => {
    const size = prover === "gnark_plonk" ? { kind: "gates", gates: 5000 } : R1CS;
    const priced = (more) =>
      cost(evidence, { prover, circuit: { ...size, public: 2, toolchain: "gnark", ...more } });
    const assumed = ({ notes }) => notes.filter(({ message }) => /no commitment/.test(message));
    const { gas, proof } = await priced({ commitments: 1 });
    expect(assumed(await priced({}))).toEqual([
      {
        kind: "assumption",
        message: expect.stringContaining(
          `verifying takes ${formatAmount(gas)} and the proof is ${formatAmount(proof)}`,
        ),
      },
    ]);
    expect(assumed(await priced({ commitments: 0 }))).toEqual([]);
  },
);

test("the short answer for gnark's log gives the gas with a commitment, and circom's does not", async () => {
  const adviceFor = async (toolchain) => {
    const question = { circuit: { ...R1CS, public: 2, toolchain }, budget: 5e9 };
    const places = (await outlookOn(evidence, question, ["apple_m1_max"])).flat();
    return (await adviceOn(evidence, question, places)).join(" ");
  };
  expect(await adviceFor("gnark")).toMatch(/no commitment.* takes 343,\d{3} gas .* 196 B/);
  expect(await adviceFor("circom")).not.toContain("commitment");
});

test("another prover says nothing of commitments", async () => {
  const { notes } = await cost(evidence, { prover: "arkworks_groth16", circuit: R1CS });
  expect(notes.map(({ message }) => message).join()).not.toContain("commitment");
});

test("a link keeps the commitments of gates", () => {
  const circuit = { kind: "gates", gates: 5, public: 1, commitments: 1 };
  expect(unpackedCircuit(packedCircuit(circuit))).toMatchObject(circuit);
});

// The shapes of the circuits that benchmarks prove, from the counts that their provers report.
import { parseCount } from "../base/numbers.ts";
import type { Circuit, ProverRun, Witness } from "../base/types.ts";
import { merkleCircuit, merkleShape } from "./merkle.ts";
import { tableFor } from "./shape.ts";

type Counted = Omit<ProverRun, "phases">;

/** gnark's `sha2` is absent: its lookups put values of every size on the wires. */
const WITNESSES = new Map<string, Witness>([
  ["exponentiate", "ones"],
  ["exponentiate_random", "dense"],
  ["merkle", "dense"],
  ["mimc", "dense"],
  ["sha256", "bits"],
]);

/** The chains of wasm/circuits/src/chain.rs. */
const MULTIPLICATIONS = {
  degree: 3,
  permutation_columns: 3,
  fixed_columns: 1,
  gate_multiplications: 5,
};
const MIMC_ROUNDS = {
  degree: 4,
  permutation_columns: 2,
  fixed_columns: 2,
  gate_multiplications: 6,
};

/** A run's own counts may be any positive number, where a shape's are whole. */
const count = (value: number | undefined, least: 0 | 1) => parseCount(String(value), least);

/** `merkle/best` is one of the `merkle` circuits. */
export const familyOf = (circuit: string): string => circuit.split("/")[0] as string;

/** What the counts alone say, whoever wrote the circuit. They say too little of a table or a trace. */
export function countedShape(
  run: Counted,
  counted: number | undefined = run.constraints,
): Circuit | undefined {
  const constraints = count(counted, 1);
  if (!constraints) return undefined;
  const inputs = {
    public: count(run.public_inputs, 0),
    witness: WITNESSES.get(familyOf(run.circuit)),
    // zk-Harness' files and records of format 1 do not count commitments. The lookups of `sha2` take one.
    commitments: run.framework === "gnark" && run.circuit === "sha2" ? 1 : undefined,
  };
  if (run.system === "plonk") return { kind: "gates", gates: constraints, ...inputs };
  const isR1cs = run.system === "groth16" || run.system === "bulletproofs";
  return isR1cs ? { kind: "r1cs", constraints, ...inputs } : undefined;
}

/** The shape of a circuit that zkgauge wrote, for its harness or its run page. */
export function ownShape(run: Counted): Circuit | undefined {
  const { framework, system } = run;
  const [rows, size] = [count(run.constraints, 1), count(run.size, 1)];
  if (!rows) return undefined;
  const family = familyOf(run.circuit);
  const isChain = family === "mimc" || family.startsWith("exponentiate");
  const counted = countedShape(run);
  // An exponentiation only ever multiplies by its base, and MiMC by one wire in each round.
  if (counted?.kind === "r1cs" && system === "groth16" && isChain) {
    // The sizes of gnark's keys show that its compiler makes that wire the left factor.
    if (family === "mimc" && framework === "gnark") return { ...counted, a_wires: size };
    return { ...counted, b_wires: family === "mimc" ? size : 2 };
  }
  if (system === "halo2_kzg") {
    const [k, merkle] = [tableFor(rows), merkleCircuit(run.circuit)];
    const gate = family === "mimc" ? MIMC_ROUNDS : MULTIPLICATIONS;
    const witness = family === "exponentiate" ? "ones" : undefined;
    const table = { k, columns: 2, advice_queries: 4, used_rows: rows, witness } as const;
    if (isChain) return { kind: "plonkish", ...table, ...gate };
    return merkle && merkleShape(merkle, k);
  }
  if (framework === "winterfell")
    return { kind: "air", rows, columns: 2, constraint_multiplications: 2, periodic_columns: 1 };
  if (framework === "starky")
    return { kind: "air", rows, columns: 3, degree: family === "mimc" ? 3 : 2 };
  return counted;
}

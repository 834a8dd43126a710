// The family of Merkle circuits in wasm/circuits: which there are, and the shape of each.
import type { Circuit, ProverRun } from "../base/types.ts";

export const HASHES = { poseidon: "Poseidon", poseidon2: "Poseidon2" } as const;
export type Hash = keyof typeof HASHES;

export interface MerkleCircuit {
  hash: Hash;
  arity: number;
  alpha: number;
  log2Leaves: number;
}

/** Poseidon2 has matrices for widths 3, 4 and 8 only, in this range. */
export const ARITIES: Record<Hash, number[]> = {
  poseidon: [2, 3, 4, 5, 6, 7, 8],
  poseidon2: [2, 3, 7],
};
/** The two smallest exponents that permute BN254's scalar field. */
export const ALPHAS = [5, 7];
export const LOG2_LEAVES = [16, 20, 24, 32, 36, 40];
/** Every `k` that those circuits take. The build makes KZG parameters for each. */
export const TABLE_SIZES = [9, 10, 11, 12];

/** The `k` of `merkle/best`, which has a row for each level. */
export const WIDE_TABLE_SIZE = 5;

export const CIRCUITS: MerkleCircuit[] = (Object.keys(HASHES) as Hash[]).flatMap((hash) =>
  ARITIES[hash].flatMap((arity) =>
    ALPHAS.flatMap((alpha) =>
      LOG2_LEAVES.map((log2Leaves) => ({ hash, arity, alpha, log2Leaves })),
    ),
  ),
);

export function circuitText({ hash, arity, alpha }: MerkleCircuit): string {
  return `${HASHES[hash]}, arity ${arity}, α = ${alpha}`;
}

export const depthOf = ({ arity, log2Leaves }: MerkleCircuit): number =>
  Math.ceil(log2Leaves / Math.log2(arity));

export const BINARY: MerkleCircuit = { hash: "poseidon", arity: 2, alpha: 5, log2Leaves: 36 };
export const LAST_STEP: MerkleCircuit = { hash: "poseidon2", arity: 7, alpha: 7, log2Leaves: 36 };
const TUNED = "merkle/tuned";
export const BEST: MerkleCircuit = { ...LAST_STEP, arity: 3 };

/** Aleph Zero's steps in their order, by the names that records give them. */
export const STEP_CIRCUITS: Map<string, MerkleCircuit> = new Map([
  ["merkle/baseline", BINARY],
  ["merkle/poseidon", { ...BINARY, arity: 6 }],
  ["merkle/poseidon2", { ...LAST_STEP, alpha: 5 }],
  ["merkle/poseidon2-a7", LAST_STEP],
]);

const spelledOut = ({ hash, arity, alpha, log2Leaves }: MerkleCircuit): string =>
  `merkle/${hash}-arity${arity}-alpha${alpha}-leaves${log2Leaves}`;

const STEP_NAMES = new Map([...STEP_CIRCUITS].map(([name, step]) => [spelledOut(step), name]));

/** A step goes by its own name, and any other circuit by its hash, arity and size. */
export const circuitName = (circuit: MerkleCircuit): string =>
  STEP_NAMES.get(spelledOut(circuit)) ?? spelledOut(circuit);

/** The member of the family that a run names. */
export function merkleCircuit(name: string): MerkleCircuit | undefined {
  if (name === TUNED) return LAST_STEP;
  if (!name.startsWith("merkle/")) return undefined;
  return CIRCUITS.find((circuit) => circuitName(circuit) === name);
}

/** Of format 1's other runs, which do not state their tree. */
const OTHER_TREES = new Map([
  ["merkle/best", BEST],
  ["merkle/ipa", LAST_STEP],
  ["merkle/snarkjs", BINARY],
]);

/** A run's hash and arity, in words. */
export function treeOf({ circuit, parameters }: ProverRun): string | undefined {
  const known = merkleCircuit(circuit) ?? OTHER_TREES.get(circuit);
  return parameters?.tree?.toString() ?? (known && circuitText(known));
}

/** The circuits that have a name of their own, and not one made of their parameters. */
export const namedCircuits = (): string[] => [
  ...STEP_CIRCUITS.keys(),
  TUNED,
  ...OTHER_TREES.keys(),
];

export function merkleShape({ hash, arity, alpha }: MerkleCircuit, k: number): Circuit {
  const width = arity + 1;
  // Each kind of step has a selector, and a constraint for each lane. A level adds one and two.
  const stepKinds = hash === "poseidon" ? 2 : 3;
  const constraints = stepKinds * width + 2;
  const sBoxes = width * (alpha === 5 ? 3 : 4);
  // Poseidon's two gates share the first column's products.
  const matrices = hash === "poseidon" ? width * (2 * width - 1) : width;
  return {
    kind: "plonkish",
    k,
    columns: width + 1,
    degree: Math.max(arity, alpha) + 1,
    permutation_columns: 3,
    fixed_columns: width + stepKinds + 1,
    gate_multiplications: sBoxes + matrices + arity + 2 * constraints,
    // The state is read on two rows.
    advice_queries: 2 * width + 1,
  };
}

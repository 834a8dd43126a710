// The Groth16 keys that the build makes, each with its witness. The sources are in scripts/build/circom.
import { BINARY, circuitText } from "../../core/circuits/merkle.ts";
import { treeClaim } from "./provers.ts";

const LEAVES = 2 ** BINARY.log2Leaves;

export const KEYED = [
  {
    statement: "merkle",
    size: LEAVES,
    size_unit: "leaves",
    parameters: { tree: circuitText(BINARY) },
    label: "a Poseidon tree",
    claim: treeClaim(LEAVES),
  },
  {
    statement: "sha256",
    size: 32,
    size_unit: "bytes",
    label: "SHA-256",
    claim: "a SHA-256 preimage of 32 bytes",
  },
] as const;

/** The tree's, for any size that is no other key's. */
export const keyedAt = (size: number): (typeof KEYED)[number] =>
  KEYED.find((one) => one.size === size) ?? KEYED[0];

// The membership proofs in circom and snarkjs. Both are GPL-3.0, so this is a chunk of its own.
import { range } from "d3-array";
import constraints from "../../../../generated/circom/constraints.json" with { type: "json" };
import binaryCircuit from "../../../../generated/circom/merkle.wasm?url";
import binaryKey from "../../../../generated/circom/merkle.zkey?url";
import bestCircuit from "../../../../generated/circom/merkle-best.wasm?url";
import bestKey from "../../../../generated/circom/merkle-best.zkey?url";
import { depthOf, type MerkleCircuit } from "../../../core/circuits/merkle.ts";
import type { Job } from "../../jobs/job.ts";
import { GROTH16_PROOF_BYTES } from "../../jobs/keyed.ts";
import { download } from "../../jobs/proof.ts";
import { randomScalar } from "../../jobs/random.ts";
import { snarkjsProofJob } from "../../jobs/snarkjs.ts";
import { calculatorOf } from "./calculator.ts";

function randomPath(tree: MerkleCircuit): object {
  const positions = range(depthOf(tree)).map(() => randomScalar() % BigInt(tree.arity));
  const leaf = randomScalar();
  return tree.arity === 2
    ? { leaf, isRight: positions, siblings: positions.map(randomScalar) }
    : { leaf, positions, siblings: positions.map(() => range(tree.arity).map(randomScalar)) };
}

export async function snarkjsJob(tree: MerkleCircuit): Promise<Job> {
  const [keyUrl, circuitUrl, rows] =
    tree.arity === 2
      ? [binaryKey, binaryCircuit, constraints.merkle]
      : [bestKey, bestCircuit, constraints["merkle-best"]];
  const key = await download(keyUrl, "the Groth16 key");
  const calculate = await calculatorOf(await download(circuitUrl, "the circuit"));
  const path = randomPath(tree);
  return snarkjsProofJob(
    "groth16",
    key,
    () => calculate(path),
    () => ({ rows, proofBytes: GROTH16_PROOF_BYTES }),
  );
}

// A .zkey and its witness: the visitor's, or the build's.

import { messageOf } from "../../core/base/errors.ts";
import type { Circuit } from "../../core/base/types.ts";
import { sizeOf } from "../../core/circuits/shape.ts";
import { bytesOf, sourceOf } from "../../core/compiled/source.ts";
import { inputIn } from "../../core/compiled/text.ts";
import { readWtns } from "../../core/compiled/wtns.ts";
import { readZkey } from "../../core/compiled/zkey.ts";
import { calculateWitness, compileCalculator } from "../../core/proving/calculator.ts";
import { signalsOf } from "../../core/proving/signals.ts";
import type { Case, Facts, OwnCircuit, Timings } from "./job.ts";
import { keyedAt } from "./keys.ts";
import { download, timed } from "./proof.ts";

/** Two points of G1 and one of G2, uncompressed, as a contract takes them. snarkjs writes JSON. */
export const GROTH16_PROOF_BYTES = 256;

const FILES = import.meta.glob<string>("../../../generated/circom/*.{zkey,wtns}", {
  eager: true,
  query: "?url",
  import: "default",
});

export interface KeyedInputs {
  key: Blob | Uint8Array;
  witness: Uint8Array;
  setup: Timings;
  /** Not part of a first proof's time, so it is asked for last. */
  facts(): Promise<Facts>;
}

async function witnessFrom(given: OwnCircuit["witness"]): Promise<[Uint8Array, Timings]> {
  if (given instanceof Blob) return [await bytesOf(given), {}];
  const input = await inputIn(sourceOf("The input", given.input));
  try {
    const module = await compileCalculator(await bytesOf(given.calculator));
    const [bytes, witness] = await timed(() =>
      calculateWitness(module, signalsOf(input), console.log),
    );
    // A coarse clock can miss it altogether.
    return [bytes, witness > 0 ? { witness } : {}];
  } catch (error) {
    throw new Error(`the witness calculator stopped: ${messageOf(error)}`);
  }
}

const sharesIn = async (witness: Uint8Array) =>
  (await readWtns(sourceOf("The witness", witness))).shares;

export async function keyedInputs({ size, own }: Case): Promise<KeyedInputs> {
  if (own) {
    const [witness, setup] = await witnessFrom(own.witness);
    const facts = async () => ({ rows: size, shares: await sharesIn(witness) });
    return { key: own.key, witness, setup, facts };
  }
  const file = (type: string) =>
    FILES[`../../../generated/circom/${keyedAt(size).statement}.${type}`];
  const key = await download(file("zkey"), "the Groth16 key");
  const witness = await download(file("wtns"), "the witness");
  async function facts(): Promise<Facts> {
    const { circuit } = await readZkey(sourceOf("The key", key), {});
    const shape = { ...circuit, witness: await sharesIn(witness) } as Circuit;
    return { rows: sizeOf(shape), proofBytes: GROTH16_PROOF_BYTES, stated: { shape } };
  }
  return { key, witness, setup: {}, facts };
}

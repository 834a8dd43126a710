// Feeds a .zkey and a .wtns to fast-bn254's prover, a piece at a time.
import type { Groth16 } from "#generated/bundles/groth16-unshared/index.js";
import { curveLabel } from "../catalog/catalog.ts";
import type { Cursor } from "../compiled/sections.ts";
import { faultIn, firstWord } from "../compiled/source.ts";
import type { Source } from "../compiled/types.ts";
import { openWtns } from "../compiled/wtns.ts";
import { openZkey } from "../compiled/zkey.ts";
import { readInteger } from "./integers.ts";
import type { Groth16Proof, Proved } from "./types.ts";

/** In the order that the prover takes them, after the witness and the coefficients. It needs none of B's points in G1. */
const POINT_SECTIONS = { H: 9, Inputs: 3, A: 5, B2: 7, C: 8 };
/** α, β and δ in G1, and β, γ and δ in G2. */
const HEADER_POINT_BYTES = 3 * 64 + 3 * 128;
/** An MSM gains little from more, and a piece of G2 takes 150 MB while it is summed. */
const ITEMS_IN_A_PIECE = 2 ** 18;
const SEED_BYTES = 32;

/** Proofs that a trap cut short. They are held for ever, since collecting one would enter its module to free it. */
const trapped = new Set<Groth16>();

export interface Groth16Bundle {
  Groth16: typeof Groth16;
  wipeStack(): void;
}

function proofOf(bytes: Uint8Array): Groth16Proof {
  const at = (index: number) => String(readInteger(bytes.subarray(32 * index, 32 * (index + 1))));
  return {
    pi_a: [at(0), at(1), "1"],
    pi_b: [
      [at(2), at(3)],
      [at(4), at(5)],
      ["1", "0"],
    ],
    pi_c: [at(6), at(7), "1"],
    protocol: "groth16",
    curve: "bn128",
  };
}

/** Feeds the parts to the prover, blinds the proof, and then wipes all that held a secret. */
async function complete(
  bundle: Groth16Bundle,
  proving: Groth16,
  parts: Record<string, Cursor>,
  itemsInAPiece: number,
): Promise<Groth16Proof> {
  const seed = new Uint8Array(SEED_BYTES);
  try {
    for (const [part, body] of Object.entries(parts)) {
      const most = itemsInAPiece * proving.itemBytes(part);
      while (body.left > 0) proving.feed(part, await body.take(Math.min(most, body.left)));
    }
    return proofOf(proving.finish(crypto.getRandomValues(seed)));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) trapped.add(proving);
    throw error;
  } finally {
    seed.fill(0);
    if (!trapped.has(proving)) {
      proving.free();
      bundle.wipeStack();
    }
  }
}

async function expectKind(source: Source, word: "zkey" | "wtns"): Promise<Source> {
  if ((await firstWord(source)) === word) return source;
  throw faultIn(source, `it is not a .${word} file.`);
}

/**
 * The proof has passed the key's own check. Afterwards the module's memory holds nothing of the
 * witness, unless the error is a trap. Then the module must be wiped or dropped, and never entered.
 */
export async function proveGroth16(
  bundle: Groth16Bundle,
  key: Source,
  witness: Source,
  itemsInAPiece: number = ITEMS_IN_A_PIECE,
): Promise<Proved> {
  const zkey = await openZkey(await expectKind(key, "zkey"));
  const wtns = await openWtns(await expectKind(witness, "wtns"));
  const { wires, publics, domain, field } = zkey.counts;
  if (zkey.system !== "groth16")
    throw faultIn(
      key,
      "it is a key for PLONK, and this prover makes Groth16 proofs.",
      "unsupported",
    );
  if (field.curve !== "bn254")
    throw faultIn(
      key,
      `it is over ${curveLabel(field.curve)}, and this prover has only BN254.`,
      "unsupported",
    );
  if (wtns.field.curve !== field.curve || wtns.wires !== wires)
    throw faultIn(
      witness,
      `it is for another circuit: it has ${wtns.wires} values over ${curveLabel(wtns.field.curve)}, and the key takes ${wires} over BN254.`,
    );
  const parts: Record<string, Cursor> = {
    Witness: wtns.body,
    Coefficients: (await zkey.coefficients()).body,
  };
  for (const [part, section] of Object.entries(POINT_SECTIONS))
    parts[part] = zkey.sections.open(section, `points of ${part}`);
  const lengths = BigUint64Array.from(Object.values(parts), ({ left }) => BigInt(left));
  const points = await zkey.header.take(HEADER_POINT_BYTES);
  const proving = new bundle.Groth16(wires, publics, domain, points, lengths);
  const proof = await complete(bundle, proving, parts, itemsInAPiece);
  const { body } = await openWtns(witness);
  const publicSignals: string[] = [];
  body.skip(field.bytes);
  while (publicSignals.length < publics) {
    await body.fill(field.bytes);
    publicSignals.push(String(body.integer(field.bytes)));
  }
  return { proof, publicSignals };
}

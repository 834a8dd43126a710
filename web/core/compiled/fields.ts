// From the prime in a file's header to the curve whose scalars it counts.
import type { Cursor } from "./sections.ts";
import { faultIn } from "./source.ts";
import type { Source } from "./types.ts";

export interface Field {
  curve: string;
  prime: bigint;
  /** Of one element. */
  bytes: number;
}

export const BN254 = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n;

const CURVES = new Map([
  [BN254, "bn254"],
  [0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n, "bls12_381"],
  [0x12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001n, "bls12_377"],
  [0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001n, "pallas"],
  [0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001n, "vesta"],
  [0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47n, "grumpkin"],
  [0xffffffff00000001n, "goldilocks"],
]);

const MOST_BYTES = 128;

/** Its length in bytes, and then the prime. */
export async function primeAt(header: Cursor): Promise<Omit<Field, "curve">> {
  await header.fill(4);
  const bytes = header.u32();
  if (bytes === 0 || bytes % 4 !== 0 || bytes > MOST_BYTES)
    throw faultIn(header.source, `it is damaged: it claims a field of ${bytes} bytes.`);
  await header.fill(bytes);
  return { bytes, prime: header.integer(bytes) };
}

export function curveOfPrime(source: Source, prime: bigint): string {
  const curve = CURVES.get(prime);
  if (curve) return curve;
  throw faultIn(
    source,
    `its field is unknown: no curve here has the prime ${prime}. Compile it for bn128 or bls12381.`,
    "unsupported",
  );
}

export async function fieldAt(header: Cursor): Promise<Field> {
  const { bytes, prime } = await primeAt(header);
  return { curve: curveOfPrime(header.source, prime), prime, bytes };
}

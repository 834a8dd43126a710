// From snarkjs's JSON of a verifying key, public signals and a proof, to the bytes that the verifier takes.
import { InputError } from "../base/errors.ts";
import { integerOf, writeInteger } from "./integers.ts";

/** The arguments of the bundle's `verifyGroth16`. */
export type Claim = [key: Uint8Array, signals: Uint8Array, proof: Uint8Array];

const INTEGER_BYTES = 32;
const BN254_NAMES = /^(?:bn128|bn254|altbn128)$/;

const fieldsOf = (value: unknown) => Object(value) as Record<string, unknown>;
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A point's Jacobian coordinates. `z` may be left out. */
function coordinatesOf(point: unknown, one: unknown): unknown[] {
  const items = itemsOf(point);
  return [items[0], items[1], items.length === 3 ? items[2] : one];
}

const inG1 = (point: unknown) => coordinatesOf(point, 1);
const inG2 = (point: unknown) =>
  coordinatesOf(point, [1, 0]).flatMap((pair) => [itemsOf(pair)[0], itemsOf(pair)[1]]);

/** Gives `undefined` unless every value is a natural number. As in snarkjs, only the lowest 256 bits count. */
function bytesOf(values: unknown[]): Uint8Array | undefined {
  const view = new DataView(new ArrayBuffer(values.length * INTEGER_BYTES));
  for (const [index, value] of values.entries()) {
    const integer = integerOf(value);
    if (integer === undefined || integer < 0n) return undefined;
    writeInteger(view, index * INTEGER_BYTES, INTEGER_BYTES, integer);
  }
  return new Uint8Array(view.buffer);
}

function keyBytesOf(key: unknown): Uint8Array {
  const { protocol = "groth16", curve, IC, ...points } = fieldsOf(key);
  if (protocol !== "groth16")
    throw new InputError(
      "unsupported",
      `The verifying key is for ${protocol}, and not for Groth16.`,
    );
  if (typeof curve === "string" && !BN254_NAMES.test(curve.toLowerCase().replace(/[\W_]/g, "")))
    throw new InputError(
      "unsupported",
      `The verifying key is over ${curve}, and this verifier has only BN254.`,
    );
  const bytes = bytesOf([
    ...inG1(points.vk_alpha_1),
    ...[points.vk_beta_2, points.vk_gamma_2, points.vk_delta_2].flatMap(inG2),
    ...itemsOf(IC).flatMap(inG1),
  ]);
  if (bytes && itemsOf(IC).length > 0) return bytes;
  throw new InputError(
    "malformed",
    "The verifying key lacks some of its points. Give the parsed JSON that `snarkjs zkey export verificationkey` writes.",
  );
}

/** Gives `undefined` if the signals or the proof are too damaged to be valid. A damaged key is an error. */
export function claimOf(key: unknown, publicSignals: unknown, proof: unknown): Claim | undefined {
  const keyBytes = keyBytesOf(key);
  if (Array.isArray(proof) && fieldsOf(publicSignals).pi_a)
    throw new InputError("arguments", "Give the public signals first, and then the proof.");
  // Dropping a signal's high bits would let one proof stand for many statements.
  const fits = (signal: unknown) => (integerOf(signal) ?? 0n) >> BigInt(8 * INTEGER_BYTES) === 0n;
  if (!Array.isArray(publicSignals) || !publicSignals.every(fits)) return undefined;
  const { pi_a, pi_b, pi_c } = fieldsOf(proof);
  const signalBytes = bytesOf(publicSignals);
  const proofBytes = bytesOf([...inG1(pi_a), ...inG2(pi_b), ...inG1(pi_c)]);
  return signalBytes && proofBytes && [keyBytes, signalBytes, proofBytes];
}

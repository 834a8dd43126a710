// iden3's files for made-up circuits. The .r1cs is written by their own library.
import { F1Field } from "ffjavascript";
import { writeR1cs } from "r1csfile";
import { container, FIELD_BYTES, littleEndian, u32 } from "../scripts/build/circom/setup.ts";
import { inRoot } from "../scripts/tools/paths.ts";
import { readCircuitFrom } from "../web/core/compiled/combine.ts";
import { blobSource } from "../web/core/compiled/source.ts";

export const BN254 = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n;

/** The path of a file that a real tool wrote for a made-up circuit, or that is in its layout. */
export const sample = (name) => inRoot("test-support/circuits", name);

export async function r1csOf({ wires, outputs = 1, inputs = 0, constraints, prime = BN254 }) {
  const file = { type: "mem" };
  await writeR1cs(file, {
    n8: FIELD_BYTES,
    prime,
    F: new F1Field(prime),
    nVars: wires,
    nOutputs: outputs,
    nPubInputs: inputs,
    nPrvInputs: 0,
    nLabels: wires,
    constraints,
    map: Array.from({ length: wires }, (_, i) => i),
  });
  return Buffer.from(file.data);
}

export const wtnsOf = (values, prime = BN254) =>
  container("wtns", [
    [u32(FIELD_BYTES), littleEndian(prime), u32(values.length)],
    values.map(littleEndian),
  ]);

/** Each wire from the third on is the square of the one before. */
export function squarings(count, base = 3n) {
  const constraints = Array.from({ length: count }, (_, i) => [
    { [i + 1]: 1n },
    { [i + 1]: 1n },
    { [i + 2]: 1n },
  ]);
  const values = [1n, base];
  while (values.length < count + 2) values.push(values.at(-1) ** 2n % BN254);
  return { wires: count + 2, constraints, values };
}

/** From contents by file name. */
export const read = (files, options) =>
  readCircuitFrom(
    Object.entries(files).map(([name, content]) => blobSource(name, new Blob([content]))),
    options,
  );

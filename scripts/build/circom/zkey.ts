// A Groth16 key in snarkjs's format, good for benchmarks only.
import { type Bytes, buildBn128, F1Field } from "ffjavascript";
import { type R1cs, readR1cs } from "r1csfile";
import {
  container,
  FIELD_BYTES,
  lagrange,
  littleEndian,
  multiplier,
  publicSecret,
  u32,
} from "./setup.ts";

const GROTH16 = 1;

async function curveWithTables() {
  const curve = await buildBn128(true);
  return { curve, g1: multiplier(curve.G1), g2: multiplier(curve.G2) };
}

/** Built once, since that takes far longer than a small key does. */
let tables: ReturnType<typeof curveWithTables> | undefined;

export const readConstraints = (file: string): Promise<R1cs> =>
  readR1cs(file, { getFieldFromPrime: (prime) => new F1Field(prime) });

export async function insecureKey(r1cs: R1cs): Promise<Buffer> {
  tables ??= curveWithTables();
  const { curve, g1, g2 } = await tables;
  const { r } = curve;
  const field = new F1Field(r);
  const secret = (name: string) => publicSecret(curve, name);
  const [tau, alpha, beta] = [secret("tau"), secret("alpha"), secret("beta")];
  const [gamma, delta] = [secret("gamma"), secret("delta")];

  const publics = r1cs.nOutputs + r1cs.nPubInputs;
  // A row for the constant and each public signal keeps their polynomials independent.
  const extra = Array.from({ length: publics + 1 }, (_, signal) => [{ [signal]: 1n }]);
  const rows = [...r1cs.constraints, ...extra];
  const power = Math.ceil(Math.log2(rows.length));
  const basis = lagrange(curve, power, tau);

  const wires = Array.from({ length: r1cs.nVars }, (): [bigint, bigint, bigint] => [0n, 0n, 0n]);
  const coefficients: Bytes[] = [];
  rows.forEach((sides, row) => {
    sides.forEach((terms, side) => {
      for (const [signal, value] of Object.entries(terms)) {
        const wire = wires[Number(signal)] as bigint[];
        wire[side] = ((wire[side] as bigint) + value * (basis[row] as bigint)) % r;
        // The prover wants A and B, multiplied by the Montgomery radix twice.
        if (side < 2)
          coefficients.push(u32(side, row, Number(signal)), littleEndian((value << 512n) % r));
      }
    });
  });

  const over = (divisor: bigint) => {
    const inverse = field.div(1n, divisor);
    return (value: bigint) => g1(field.mul(value, inverse));
  };
  const combined = wires.map(([a, b, c]) => (beta * a + alpha * b + c) % r);
  // snarkjs evaluates the quotient at the odd points of the domain of twice the size.
  const odd = lagrange(curve, power + 1, tau).filter((_, index) => index % 2 === 1);
  return container("zkey", [
    [u32(GROTH16)],
    [
      ...[curve.q, r].flatMap((modulus) => [u32(FIELD_BYTES), littleEndian(modulus)]),
      u32(r1cs.nVars, publics, 2 ** power),
      ...[g1(alpha), g1(beta), g2(beta), g2(gamma), g1(delta), g2(delta)],
    ],
    combined.slice(0, publics + 1).map(over(gamma)),
    [u32(coefficients.length / 2), ...coefficients],
    wires.map(([a]) => g1(a)),
    wires.map(([, b]) => g1(b)),
    wires.map(([, b]) => g2(b)),
    combined.slice(publics + 1).map(over(delta)),
    odd.map(over(delta)),
    // No hash of the circuit, and no contributions.
    [new Uint8Array(64), u32(0)],
  ]);
}

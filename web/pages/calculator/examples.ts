import type { DatasetIndex } from "../../core/base/types.ts";
import { PRICES } from "../../core/catalog/catalog.ts";
import type { Link } from "./link.ts";

type Example = [label: string, link: Partial<Link>, needsPrices?: boolean];

const commitment = (name: string, size = "n") => {
  const prefix = name.toLowerCase();
  return [
    `${name}_commit = ${prefix}_commit(n)`,
    `${name}_open = ${prefix}_open(n)`,
    `${name}_verify = ${prefix}_verify(${size})`,
    `${name}_bytes = ${prefix}_proof_bytes(${size})`,
  ].join("\n");
};

const EXAMPLES: Example[] = [
  ["MSMs and an FFT", { f: "n = 2^20\n2*msm_G1(n) + fft(2n)", view: "terms" }],
  [
    "Groth16, all costs",
    {
      f: "n = 2^20\nverify = groth16_verify(public = 2)\nproof = groth16_proof_bytes()\ngas = groth16_verify_gas(public = 2)\nprove = gnark_groth16_prove(constraints = n, public = 2, witness = bits)",
      view: "terms",
    },
  ],
  [
    "Two curves",
    {
      f: [
        "# Each scheme on its own curve",
        "n = 1023",
        "Ours_prove = on(3*msm_G1(n) + fft(n), curve = bls12_381)",
        "Ours_verify = on(msm_G1(36) + msm_Gt(2), curve = bls12_381)",
        "Baseline_prove = on(4*msm_G1(32n), curve = curve25519)",
        "Baseline_verify = on(msm_G1(64n), curve = curve25519)",
      ].join("\n"),
      line: "Ours_prove",
      view: "terms",
    },
  ],
  [
    "Cheapest machine",
    { f: "cost(groth16_prove(constraints = 2^22))", view: "compare", across: "curve_fixed" },
    true,
  ],
  [
    "halo2",
    {
      f: "n = 2^16\nhalo2_kzg_prove(k = ceil(log2(n)), columns = 9, degree = 5, lookups = 1)",
      view: "terms",
    },
  ],
  [
    "A table of commitments",
    {
      f: ["n = 2^20", commitment("KZG", ""), commitment("Hyrax"), commitment("Dory")].join("\n"),
      view: "table",
      x: "n",
      from: "2^16",
      to: "2^24",
      rows: "size",
    },
  ],
  ["Sumcheck", { f: "n = 2^20\nsumcheck_prove(n, degree = 3)", view: "terms" }],
  [
    "Sigma protocol",
    { f: "n = 64\nPoK{(x_1, …, x_n, r): C = x_1*G_1 + … + x_n*G_n - r*H}", view: "terms" },
  ],
  [
    "Folding rounds",
    {
      f: "# Each round commits to two halves\nround(m) = 2*msm_G1(m/2) + m*mul_ff\nn = 2^16\nsum(i, 0, log2(n) - 1, round(n / 2^i))",
      view: "sweep",
      lines: "one",
    },
  ],
  [
    "One MSM or four?",
    { f: "n = 2^12\none = msm_G1(4n)\nfour = 4*msm_G1(n)\nfour - one", view: "terms" },
  ],
];

/** Without the upstream data, no machine has both a price and arithmetic. */
export function examplesFor({ configurations }: DatasetIndex): Example[] {
  const hasPrices = PRICES.some(({ machine }) =>
    configurations.some((one) => one.machine === machine),
  );
  return EXAMPLES.filter(([, , needsPrices]) => hasPrices || !needsPrices);
}

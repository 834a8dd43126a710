// The names in libraries' own benchmarks, from their sources: gnark-crypto 0.11 to 0.22, arkworks 0.4 to
// 0.6, blstrs 0.8, halo2curves 0.10 and pairing_ce. Those that plain words explain need no rule.
import type { Meaning } from "../parsing/types.ts";
import { curveIn, ownId } from "./curves.ts";
import { operationIn } from "./words.ts";

export interface Known extends Meaning {
  threads?: number;
  isSizeExplicit?: boolean;
  /** The size as it was written, where that is such as `64k`. */
  shortSize?: string;
  /** Of a scalar multiplication that is timed at many widths. */
  scalarBits?: number;
  /** Among several of the same width, the highest is what the library uses. */
  rank?: number;
  /** Why it has no operation. */
  reason?: string;
  /** The name's first part, where that says nothing known. */
  group?: string;
}

type Rule = [name: RegExp, meaning: (match: string[], scope: string) => Known | undefined];

const GNARK_GROUP: Record<string, string> = {
  Add: "add",
  AddMixed: "mixed_add",
  Double: "double",
  "ScalarMultiplication/GLV": "mul",
  IsInSubGroup: "subgroup_check",
};

/** Both fields' benchmarks have the same names, so only the package tells them apart. */
function gnarkField(scope: string): "ff" | "fq" | undefined {
  if (/\/(?:fr|field\/\w+)$/.test(scope)) return "ff";
  return scope.endsWith("/fp") ? "fq" : undefined;
}

const GNARK: Rule[] = [
  [
    /^Element([A-Z]\w+)$/,
    ([, verb = ""], scope) => {
      const field = gnarkField(scope);
      return field
        ? { operation: operationIn(verb, field) }
        : { reason: "only its `pkg:` line says which field it is of" };
    },
  ],
  [
    /^VectorOps\/innerProduct_(\d+)$/,
    ([, n], scope) => (gnarkField(scope) === "ff" ? { operation: "ip_ff", size: Number(n) } : {}),
  ],
  [
    /^(G[12])JacScalarMultiplication\/method=(\w+)\/scalarwidth=(\d+)$/,
    ([, group, method = "", bits]) => {
      const rank = ["GLV", "GLS"].indexOf(method);
      return rank < 0
        ? { reason: `the library multiplies by GLV or GLS, not by ${method}` }
        : { operation: `mul_${group}`, scalarBits: Number(bits), rank };
    },
  ],
  [/^(G[12])Jac([\w/]+)$/, ([, group, op = ""]) => ({ operation: `${GNARK_GROUP[op]}_${group}` })],
  [
    /^G1AffineBatchScalarMultiplication\/(\d+)_points$/,
    ([, n]) => ({ operation: "fixed_msm_G1", size: Number(n) }),
  ],
  [
    /^MultiExp(G[12])\/(\d+)_points$/,
    ([, group, n]) => ({ operation: `msm_${group}`, size: Number(n) }),
  ],
  [/^MultiPair\/(\d+)_pairs$/, ([, n]) => ({ operation: "msm_Gt", size: Number(n) })],
  [
    /^FFT\/fft_2\*\*(\d+)bits(_\(coset\))?$/,
    ([, k, coset]) => ({ operation: coset ? "coset_fft" : "fft", size: 2 ** Number(k) }),
  ],
  [/^E12Mul$/, () => ({ operation: "add_Gt" })],
  [/^ExpGT\/windowed_2-dim_GLV_Exp$/, () => ({ operation: "mul_Gt" })],
];

/** ark-algebra-bench-templates fixes it. */
const ARKWORKS_MSM_SIZE = 2 ** 20;

const arkworksCurve = (name: string) => curveIn(name) ?? ownId(name);
const arkworksGroup = (type: string) => /^G([12]?)(?:Projective)?$/.exec(type)?.[1]?.padEnd(1, "1");

function arkworksArithmetic([, curve = "", type = "", words = ""]: string[]): Known {
  const group = arkworksGroup(type);
  const structure = group ? `G${group}` : /^F[rq]$/.exec(type)?.[0];
  const terms = /^Sum of products of size (\d+)$/.exec(words)?.[1];
  const operation =
    type === "Fr" && terms
      ? "ip_ff"
      : structure && operationIn(`${structure} ${words.replace(" for QR", "")}`);
  return { operation, size: terms ? Number(terms) : undefined, curve: arkworksCurve(curve) };
}

const ARKWORKS: Rule[] = [
  [/^(?:Arithmetic|SquareRoot) for (\w+)::(\w+)\/(.+)$/, arkworksArithmetic],
  [
    /^(?:MSM\/)?MSM-(\w+) for (\w+)::(\w+)$/,
    ([, scalars, curve = "", type = ""]) =>
      scalars === "random"
        ? {
            operation: `msm_G${arkworksGroup(type)}`,
            size: ARKWORKS_MSM_SIZE,
            curve: arkworksCurve(curve),
          }
        : { reason: `its scalars are ${scalars}, not of the full width` },
  ],
  [
    /^Pairing for (\w+)\/(?:(Full Pairing|Miller Loop|Final Exponentiation) for|Multi Pairing for \w+ with (\d+) pairs?$)/,
    ([, curve = "", operation = "msm_Gt", pairs]) => ({
      operation,
      size: pairs ? Number(pairs) : undefined,
      curve: arkworksCurve(curve),
    }),
  ],
  [
    /^(\w+) - Radix2 - (Subgroup|Coset) FFT\/(\d+)$/,
    ([, curve = "", domain, n]) => ({
      operation: domain === "Coset" ? "coset_fft" : "fft",
      size: Number(n),
      curve: arkworksCurve(curve),
    }),
  ],
];

/** Its benchmarks fix it. */
const BLSTRS_MSM_SIZE = 256;

const BLSTRS: Rule[] = [
  [/^bls12_381::.*bench_fp_(\w+)$/, ([, verb = ""]) => ({ operation: operationIn(`fq ${verb}`) })],
  [
    /^bls12_381::.*bench_(g[12])_multi_exp$/,
    ([, group]) => ({ operation: `msm_${group}`, size: BLSTRS_MSM_SIZE }),
  ],
  [/^bls12_381::.*bench_gt_mul_assign$/, () => ({ operation: "mul_Gt" })],
];

const HALO2_CURVES: Rule[] = [
  [
    /^msm\/(single|multi)core\/(\d+)b_(\d+)$/,
    ([, cores, bits, k]) =>
      bits === "256"
        ? { operation: "msm_G1", size: 2 ** Number(k), threads: cores === "single" ? 1 : undefined }
        : { reason: `its scalars have ${bits} bits, not the full width` },
  ],
  [
    /^(\w+) arithmetic\/\1 (.+)$/,
    ([, curve = "", words]) =>
      curveIn(curve) ? { operation: operationIn(`G1 ${words}`) } : undefined,
  ],
  [/^\w+ hash-to-curve\/Hash to \w+$/, () => ({ operation: "hash_to_G1" })],
];

const PAIRING_CE: Rule[] = [
  [
    /pairing_ce::\w+::ec::g[12]::(G[12])\/(add|mul)$/,
    ([, group, op]) => ({ operation: `${op}_${group}` }),
  ],
];

export const LIBRARY_RULES: [library: string, rules: Rule[]][] = [
  ["gnark_crypto", GNARK],
  ["arkworks", ARKWORKS],
  ["blstrs", BLSTRS],
  ["halo2_curves", HALO2_CURVES],
  ["pairing_ce", PAIRING_CE],
];

// A shape's counts as people read them, and as a link carries them.
import { formatCount } from "../base/format.ts";
import { parseCount } from "../base/numbers.ts";
import type { Circuit, CircuitKind, Shares, Toolchain, Witness } from "../base/types.ts";
import { curveLabel } from "../catalog/catalog.ts";

export interface CountField {
  /** In the shape. */
  name: string;
  /** In links, where that differs. */
  key?: string;
  label: string;
  least: 0 | 1;
  /** What a form starts with, for a count that every shape has. */
  usual?: number;
  /** What is taken for one that is absent. */
  assumed?: string;
}

/** It leaves each prover room for its own rows, so that all pad to the same domain. */
const USUAL_SIZE = 2 ** 16 - 8;

const size = (name: string, label: string, usual = USUAL_SIZE): CountField => ({
  name,
  key: "n",
  label,
  least: 1,
  usual,
});
const optional = (name: string, label: string, least: 0 | 1, assumed: string): CountField => ({
  name,
  label,
  least,
  assumed,
});
const PUBLIC: CountField = { name: "public", label: "Public inputs", least: 0, usual: 1 };
const COMMITMENTS = optional("commitments", "Commitments", 0, "0");

/** Those with a usual value come first. */
export const COUNTS: Record<CircuitKind, CountField[]> = {
  r1cs: [
    size("constraints", "Constraints"),
    PUBLIC,
    optional("wires", "Wires", 1, "one each"),
    optional("a_wires", "Wires in A", 1, "all"),
    optional("b_wires", "Wires in B", 1, "all"),
    optional("coefficients", "Coefficients", 1, "typical"),
    optional("gates", "Gates in PLONK", 1, "one each"),
    COMMITMENTS,
  ],
  gates: [size("gates", "Gates"), PUBLIC, optional("additions", "Additions", 0, "0"), COMMITMENTS],
  plonkish: [
    { name: "k", label: "k", least: 1, usual: 16 },
    { name: "columns", label: "Advice columns", least: 1, usual: 3 },
    { name: "degree", label: "Degree", least: 1, usual: 4 },
    optional("public", "Public inputs", 0, "1"),
    optional("used_rows", "Rows in use", 1, "all"),
    optional("lookups", "Lookups", 0, "0"),
    optional("permutation_columns", "Copied columns", 0, "as advice"),
    optional("fixed_columns", "Fixed columns", 0, "as advice"),
    optional("advice_queries", "Advice queries", 1, "typical"),
    optional("gate_multiplications", "Gate products", 0, "typical"),
  ],
  air: [
    size("rows", "Rows", 2 ** 16),
    { name: "columns", label: "Columns", least: 1, usual: 3 },
    optional("degree", "Degree", 1, "2"),
    optional("constraint_multiplications", "Row products", 0, "typical"),
  ],
};

export const keyOf = ({ name, key = name }: CountField): string => key;

/** Every name that a shape can have in a link. */
export const CIRCUIT_KEYS: string[] = [
  ...["kind", "curve", "system", "toolchain", "witness"],
  ...new Set(Object.values(COUNTS).flat().map(keyOf)),
];

const TOOLCHAINS: Toolchain[] = ["circom", "noir", "gnark", "bellman", "arkworks"];

export const toolchainIn = (text: string | undefined): Toolchain | undefined =>
  TOOLCHAINS.find((toolchain) => toolchain === text);

const countOf = (circuit: Circuit, { name }: CountField) =>
  (circuit as unknown as Record<string, number | undefined>)[name];

const percent = (share: number) => Math.round(100 * share);

export const sharesText = ({ zero, small, full }: Shares): string =>
  `${percent(zero)}% zero, ${percent(small)}% small, ${percent(full)}% full`;

/** A word, or the percentages of zero and of small values, as in `48-51`. */
export function witnessIn(text: string): Witness | undefined {
  if (text === "dense" || text === "bits" || text === "ones") return text;
  const [zero, small] = /^(\d{1,3})-(\d{1,3})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (zero === undefined || small === undefined || zero + small > 100) return undefined;
  return { zero: zero / 100, small: small / 100, full: (100 - zero - small) / 100 };
}

export const toolchainOf = (circuit: Circuit): Toolchain | undefined =>
  "toolchain" in circuit ? circuit.toolchain : undefined;

export function linkFieldsOf(circuit: Circuit): Record<string, string> {
  const { kind, curve, system, witness } = { system: undefined, witness: undefined, ...circuit };
  const fields = {
    kind: kind === "r1cs" ? undefined : kind,
    ...Object.fromEntries(COUNTS[kind].map((field) => [keyOf(field), countOf(circuit, field)])),
    witness:
      typeof witness === "object" ? `${percent(witness.zero)}-${percent(witness.small)}` : witness,
    curve,
    system,
    toolchain: toolchainOf(circuit),
  };
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, String(value)]],
    ),
  );
}

/** A whole shape as one value of a link. */
export const packedCircuit = (circuit: Circuit): string =>
  Object.entries(linkFieldsOf(circuit)).flat().join("*");

/** Nothing, unless all of it is a shape. */
export function unpackedCircuit(packed: string): Circuit | undefined {
  const pairs = [...packed.matchAll(/([^*]+)\*([^*]+)/g)].map(([, key, text]) => [key, text]);
  const {
    kind = "r1cs",
    curve,
    system,
    toolchain,
    witness,
    ...given
  }: Record<string, string> = Object.fromEntries(pairs);
  if (!Object.hasOwn(COUNTS, kind)) return undefined;
  const counts = COUNTS[kind as CircuitKind].map((field) => [
    field.name,
    parseCount(given[keyOf(field)] ?? "", field.least),
  ]);
  const circuit: Circuit = {
    kind,
    ...Object.fromEntries(counts),
    curve,
    system,
    toolchain: toolchainIn(toolchain),
    witness: witnessIn(witness ?? ""),
  };
  return packed && packedCircuit(circuit) === packed ? circuit : undefined;
}

export function shapeText(circuit: Circuit): string {
  const { curve, witness } = { witness: undefined, ...circuit };
  const counts = COUNTS[circuit.kind].flatMap((field) => {
    const count = countOf(circuit, field);
    return count === undefined ? [] : [`${field.label}: ${formatCount(count)}.`];
  });
  return [
    ...counts,
    ...(curve ? [`Field: ${curveLabel(curve)}'s.`] : []),
    ...(typeof witness === "object" ? [`Witness: ${sharesText(witness)}.`] : []),
  ].join(" ");
}

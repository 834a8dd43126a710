// Circuits as recipes take them: of the prover's kind, and with every default filled in.
import { plural } from "../base/format.ts";
import type { Circuit, CircuitKind } from "../base/types.ts";

export const KINDS: Record<CircuitKind, string> = {
  r1cs: "rank-1 constraints",
  gates: "PLONK's gates",
  plonkish: "a halo2 table",
  air: "a STARK's trace",
};

/** halo2 keeps this many rows of the table to blind the witness. */
const BLINDING_ROWS = 6;
const SMALLEST_TABLE = 4;

/** The `k` of the halo2 table that holds this many rows. */
export const tableFor = (rows: number): number =>
  Math.max(Math.ceil(Math.log2(rows + BLINDING_ROWS)), SMALLEST_TABLE);

/** Constraints, gates or rows. */
export function sizeOf(circuit: Circuit): number {
  switch (circuit.kind) {
    case "r1cs":
      return circuit.constraints;
    case "gates":
      return circuit.gates;
    case "plonkish":
      return 2 ** circuit.k;
    case "air":
      return circuit.rows;
  }
}

export const SIZE_UNITS: Record<CircuitKind, string> = {
  r1cs: "constraint",
  gates: "gate",
  plonkish: "row",
  air: "row",
};

export const sizeText = (circuit: Circuit): string =>
  plural(sizeOf(circuit), SIZE_UNITS[circuit.kind]);

/** The counts that grow with a circuit's size. */
export const GROWING = ["wires", "a_wires", "b_wires", "coefficients", "gates", "additions"];

/** The same kind of circuit, with this many constraints, gates or rows in use. */
export function resized(circuit: Circuit, size: number): Circuit {
  if (circuit.kind === "plonkish") return { ...circuit, k: tableFor(size), used_rows: size };
  if (circuit.kind === "air") return { ...circuit, rows: size };
  const scaled = [...fieldsOf(circuit)]
    .filter(([name]) => GROWING.includes(name))
    .map(([name, count]) => [name, Math.ceil((Number(count) * size) / sizeOf(circuit))]);
  const own = circuit.kind === "r1cs" ? { constraints: size } : { gates: size };
  return { ...circuit, ...Object.fromEntries(scaled), ...own };
}

export interface Rewritten {
  circuit: Circuit;
  assumptions: string[];
}

/** Constraints and gates can be laid out for other provers. A table or a trace is made for its own. */
export function rewritten(circuit: Circuit, kind: CircuitKind): Rewritten | undefined {
  if (circuit.kind === kind) return { circuit, assumptions: [] };
  if (circuit.kind === "plonkish" || circuit.kind === "air") return undefined;
  const { gates } = circuit;
  const [size, each] = [gates ?? sizeOf(circuit), gates ? "gate" : "constraint"];
  switch (kind) {
    case "r1cs":
      return undefined;
    case "gates":
      return {
        circuit: {
          kind,
          gates: size,
          additions: gates && Math.max(gates - sizeOf(circuit), 0),
          public: circuit.public,
          commitments: circuit.commitments,
          witness: circuit.witness,
        },
        assumptions: [
          gates
            ? "The gates that snarkjs makes of these constraints. A circuit that is written for gates can take far fewer."
            : "A gate for each constraint. Long linear combinations take more.",
        ],
      };
    case "plonkish":
      return {
        circuit: {
          kind,
          k: tableFor(size),
          columns: 3,
          degree: 4,
          permutation_columns: 4,
          fixed_columns: 5,
          public: circuit.public,
          used_rows: size,
          witness: circuit.witness,
        },
        assumptions: [
          `A row of three advice columns for each ${each}. Custom gates can take far fewer.`,
        ],
      };
    case "air":
      return {
        circuit: { kind, rows: size, columns: 3 },
        assumptions: [
          `A row of three columns for each ${each}, and the same constraints on every row.`,
        ],
      };
  }
}

/** With what some recipe needs, and has no default for. */
export function completed(circuit: Circuit): Circuit {
  if (circuit.kind !== "plonkish") return circuit;
  const { columns, permutation_columns = columns, fixed_columns = columns } = circuit;
  return { ...circuit, permutation_columns, fixed_columns };
}

/** The recipes' defaults that a reader would not guess. */
export function defaultsAssumed(circuit: Circuit): string[] {
  const isWired = circuit.kind === "r1cs" || circuit.kind === "gates";
  const isFull = circuit.kind === "plonkish" && !circuit.used_rows;
  return [
    ...(circuit.kind === "r1cs" && !circuit.wires ? ["As many wires as constraints."] : []),
    ...(isWired && !circuit.witness ? ["The wires hold random field elements."] : []),
    ...(isFull ? ["Every row of the table is in use."] : []),
  ];
}

/** The fields that say which provers can take a circuit, and not how much work it is. */
const LABELS = ["kind", "curve", "system", "toolchain"];

/** A circuit's counts and words, as recipes take them. */
export function fieldsOf(circuit: Circuit): Map<string, number | string> {
  const entries = Object.entries(circuit).flatMap(([name, value]): [string, number | string][] => {
    if (LABELS.includes(name)) return [];
    if (typeof value !== "object") return value === undefined ? [] : [[name, value]];
    return [
      ["zero", value.zero],
      ["small", value.small],
    ];
  });
  return new Map(entries);
}

export function isSameCircuit(a: Circuit, b: Circuit): boolean {
  const [left, right] = [fieldsOf(completed(a)), fieldsOf(completed(b))];
  return (
    a.kind === b.kind &&
    left.size === right.size &&
    [...left].every(([name, value]) => right.get(name) === value)
  );
}

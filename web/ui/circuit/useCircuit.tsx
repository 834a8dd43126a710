// The circuit that a page asks about. Its shape is in the link, however it was given.
import { type ReactNode, useRef } from "react";
import { parseCount } from "../../core/base/numbers.ts";
import type { Circuit, CircuitKind } from "../../core/base/types.ts";
import { curveLabel, findCurve } from "../../core/catalog/catalog.ts";
import { PROVERS } from "../../core/catalog/provers.ts";
import {
  CIRCUIT_KEYS,
  COUNTS,
  type CountField,
  keyOf,
  linkFieldsOf,
  packedCircuit,
  sharesText,
  toolchainIn,
  witnessIn,
} from "../../core/circuits/fields.ts";
import { GROWING, resized, sizeOf } from "../../core/circuits/shape.ts";
import { type Choice, choicesOf, WITNESSES } from "../fields.tsx";
import { useLink } from "../useLink.tsx";
import { type FilesState, useFiles } from "./useFiles.ts";

export interface CircuitState {
  circuit: Circuit;
  /** Whether the link has a size, or the page only shows an example. */
  isGiven: boolean;
  files: FilesState;
  /** Every count, with what is assumed for those that are empty. */
  form: ReactNode;
  show(circuit: Circuit): void;
}

const KIND_CHOICES: [CircuitKind, string][] = [
  ["r1cs", "R1CS (circom, gnark)"],
  ["gates", "Gates (PLONK, Noir)"],
  ["plonkish", "A halo2 table"],
  ["air", "A STARK's trace"],
];
const SYSTEMS: Choice[] = [
  ["plonk", "PLONK's, of three wires"],
  ["ultrahonk", "Noir's, in UltraHonk"],
];
const [ANY, UNKNOWN] = ["any", "unknown"];
const TOOLCHAINS: Partial<Record<CircuitKind, Choice[]>> = {
  r1cs: [
    ["circom", "circom"],
    ["gnark", "gnark"],
    ["bellman", "bellman"],
  ],
  gates: [
    ["circom", "circom"],
    ["gnark", "gnark"],
    ["noir", "Noir"],
  ],
};
/** The names in a link whose counts grow with the circuit's size. */
const SCALED = [...GROWING, "used_rows"];

/** No count in a link can be larger. */
const MOST_ROWS = 2 ** 40;

const without = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, null]));

/** The circuit after its size is edited, which for a halo2 table is its `k`. */
function withSize(circuit: Circuit, size: number): Circuit {
  if (circuit.kind !== "plonkish") return resized(circuit, size);
  const rows = circuit.used_rows && Math.ceil((circuit.used_rows * 2 ** size) / sizeOf(circuit));
  return { ...circuit, k: size, used_rows: rows && Math.min(rows, MOST_ROWS) };
}

export function useCircuit(): CircuitState {
  const link = useLink(...CIRCUIT_KEYS);
  const show = (circuit: Circuit) =>
    link.set({
      ...without(CIRCUIT_KEYS),
      ...linkFieldsOf(circuit),
    });
  const files = useFiles(show);
  link.onChange("kind", () =>
    without(CIRCUIT_KEYS.filter((key) => key !== "n" && key !== "public")),
  );
  link.onChange("system", () => without(["toolchain"]));

  const kind = link.choose("kind", "Written as", KIND_CHOICES);
  const counted = (field: CountField) => [
    field.name,
    link.count(keyOf(field), field.label, field.least, field.usual, field.assumed),
  ];
  const main = COUNTS[kind].filter(({ usual }) => usual).map(counted);
  const system = kind === "gates" ? link.choose("system", "Whose gates", SYSTEMS) : undefined;
  const shares = witnessIn(link.text("witness") ?? "");
  const witnesses: Choice[] = [[UNKNOWN, "Not known"], ...WITNESSES];
  if (typeof shares === "object")
    witnesses.push([link.text("witness") as string, sharesText(shares)]);
  const witness =
    kind === "air" ? undefined : witnessIn(link.choose("witness", "Wires hold", witnesses));
  const mainControls = link.controls();

  const more = COUNTS[kind].filter(({ usual }) => !usual).map(counted);
  // A file's field stays, though no prover has it: pricing it on another would be a wrong answer.
  const curves = [
    ...PROVERS.flatMap(({ curves }) => curves),
    findCurve(link.text("curve") ?? "")?.id ?? [],
  ].flat();
  const curve = link.choose("curve", "Field", [
    [ANY, "Each prover's own"],
    ...choicesOf(curves, curveLabel),
  ]);
  const toolchains = TOOLCHAINS[kind];
  const toolchain =
    toolchains && link.choose("toolchain", "Compiled by", [[UNKNOWN, "Not known"], ...toolchains]);
  const fields = [
    ...main,
    ...more,
    ["witness", witness],
    ["curve", curve === ANY ? undefined : curve],
    ["system", system === "plonk" ? undefined : system],
    ["toolchain", toolchainIn(toolchain)],
  ];
  const circuit: Circuit = {
    kind,
    ...Object.fromEntries(fields.filter(([, value]) => value !== undefined)),
  };

  // Typing 4091 passes through 4, 40 and 409. Each is scaled from the circuit as it was before the
  // first key, so that rounding does not add up.
  const editing = useRef<{ before: Circuit; shown: string }>(null);
  const sizeField = COUNTS[kind][0] as CountField;
  link.onChange(keyOf(sizeField), (text) => {
    const before =
      editing.current?.shown === packedCircuit(circuit) ? editing.current.before : circuit;
    const after = withSize(before, parseCount(text, 1) ?? (sizeField.usual as number));
    editing.current = { before, shown: packedCircuit(after) };
    return Object.fromEntries(
      Object.entries(linkFieldsOf(after)).filter(([key]) => SCALED.includes(key)),
    );
  });

  return {
    circuit,
    isGiven: Boolean(link.text("n") ?? link.text("k")),
    files,
    show,
    form: (
      <>
        {mainControls}
        <details>
          <summary>More counts, and what is assumed</summary>
          {link.controls()}
        </details>
      </>
    ),
  };
}

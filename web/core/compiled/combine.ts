// One circuit from several files, which must all be of it.
import { sort } from "d3-array";
import { InputError, refusalOf } from "../base/errors.ts";
import { formatCount, plural } from "../base/format.ts";
import type { Circuit, Refusal } from "../base/types.ts";
import { curveLabel } from "../catalog/catalog.ts";
import { sizeText } from "../circuits/shape.ts";
import { firstConstraints, type Term } from "./r1cs.ts";
import { readOrSetAside } from "./read.ts";
import { faultIn } from "./source.ts";
import type { Counted, Part, ReadOptions, Source, WitnessCounts } from "./types.ts";
import { valuesOf } from "./wtns.ts";

export type Held<P = Part> = P & { source: Source };

export interface Reading {
  circuit: Circuit;
  /** What each file was read as, and what had to be assumed. */
  notes: string[];
}

/** Those that say most of a circuit come first. */
const COUNTED: Part["role"][] = ["r1cs", "zkey", "counts"];
const CHECKED_TERMS = 50_000;
const OTHER_FORMATS = {
  witness: "a witness",
  calculator: "a witness calculator",
  input: "a witness calculator's input",
};

const withRole = <H extends Held>(files: H[], role: Part["role"]) =>
  files.filter((file) => file.role === role);

const countsKnown = ({ circuit }: Counted) =>
  Object.values(circuit).filter((value) => value !== undefined).length;

function countedIn(files: Held[]): (Held & Counted)[] {
  const counted = COUNTED.flatMap((role) =>
    sort(withRole(files, role) as (Held & Counted)[], (one) => -countsKnown(one)),
  );
  return counted.filter(
    ({ isLastResort }) => !isLastResort || counted.every((one) => one.isLastResort),
  );
}

/** The first field that both circuits have, with different values. Witnesses are not compared. */
function differenceOf(a: object, b: object): string | undefined {
  const others = new Map(Object.entries(b));
  return Object.entries(a).find(
    ([name, value]) =>
      name !== "witness" && value !== undefined && (others.get(name) ?? value) !== value,
  )?.[0];
}

/** Whether two descriptions can be of one circuit, though one may have counts that the other lacks. */
export const isConsistent = (a: Circuit, b: Circuit): boolean => !differenceOf(a, b);

/** A PLONK key is of gates and its .r1cs of constraints, so only these can be compared between them. */
function signalsOf({ circuit, wires }: Counted): object {
  return { curve: circuit.curve, wires, public: "public" in circuit ? circuit.public : undefined };
}

/** What shows that two files are of different circuits, if anything does. */
function conflictOf(a: Counted, b: Counted): string | undefined {
  const isOneKind = a.circuit.kind === b.circuit.kind;
  if (!isOneKind && !(a.wires && b.wires)) return "kind";
  const [left, right] = [a, b].map((one) => ({
    ...(isOneKind ? one.circuit : signalsOf(one)),
    ...(one.isCurveAssumed && { curve: undefined }),
  }));
  return differenceOf(left as object, right as object);
}

async function firstUnmet(r1cs: Source, witness: Source): Promise<number> {
  const { prime, rows } = await firstConstraints(r1cs, CHECKED_TERMS);
  const values = await valuesOf(
    witness,
    rows.flat(2).map(([wire]) => wire),
  );
  const total = (terms: Term[] = []) =>
    terms.reduce(
      (sum, [wire, coefficient]) => sum + coefficient * (values.get(wire) as bigint),
      0n,
    );
  return rows.findIndex(([a, b, c]) => (total(a) * total(b) - total(c)) % prime !== 0n);
}

async function checkWitness(counted: Held & Counted, witness: Held<WitnessCounts>): Promise<void> {
  const { name } = counted.source;
  const other = (cause: string) =>
    faultIn(witness.source, `this is a witness for another circuit: ${cause}.`, "arguments");
  if (counted.wires === undefined)
    throw faultIn(
      witness.source,
      `a witness goes with an .r1cs or a .zkey, and ${name} is neither.`,
      "arguments",
    );
  const { curve = witness.curve } = counted.circuit;
  if (curve !== witness.curve)
    throw other(`it is for ${curveLabel(witness.curve)}, and ${name} for ${curveLabel(curve)}`);
  if (counted.wires !== witness.wires)
    throw other(
      `it has ${plural(witness.wires, "value")}, and ${name} has ${plural(counted.wires, "wire")}`,
    );
  const unmet = counted.role === "r1cs" ? await firstUnmet(counted.source, witness.source) : -1;
  if (unmet >= 0)
    throw other(`it does not satisfy constraint ${formatCount(unmet + 1)} of ${name}`);
}

function noteOn(file: Held, counted: Held[]): string {
  const { name } = file.source;
  if (file.role === "unused") {
    const { brief, message } = file.refusal;
    return `Left out ${brief ? `${name}: ${brief}` : message}`;
  }
  if (!("format" in file)) return `${name} is ${OTHER_FORMATS[file.role]}.`;
  return counted.includes(file)
    ? `${name} is ${file.format}.`
    : `Left out ${name}: this is ${file.format}, and another file says more.`;
}

/** Throws the refusals of the files, if not one of them can be used. */
export function refuseIfAllUnused(files: Held[]): void {
  const refusals = files.flatMap((file): Refusal[] =>
    file.role === "unused" ? [file.refusal] : [],
  );
  const [first] = refusals;
  if (!first || refusals.length < files.length) return;
  if (refusals.length === 1) throw InputError.of(first);
  throw new InputError(first.kind, refusals.map(({ message }) => message).join("\n"));
}

export async function combined(files: Held[]): Promise<Reading> {
  refuseIfAllUnused(files);
  const counted = countedIn(files);
  const [first, ...others] = counted;
  if (!first) {
    const causes = files.map((file) =>
      file.role === "unused" ? file.refusal.message : noteOn(file, []),
    );
    throw new InputError(
      "empty",
      [...causes, "There is no circuit yet: add its .r1cs or its .zkey."].join(" "),
    );
  }
  for (const other of others) {
    const conflict = conflictOf(first, other);
    if (!conflict) continue;
    const sizes = [first, other].map(({ circuit }) => sizeText(circuit));
    const detail = sizes[0] === sizes[1] ? ` They differ in "${conflict}".` : "";
    throw new InputError(
      "arguments",
      `These are two circuits: ${first.source.name}, with ${sizes[0]}, and ${other.source.name}, with ${sizes[1]}.${detail} Give one at a time.`,
    );
  }
  const [witness, second] = withRole(files, "witness") as (Held & WitnessCounts)[];
  if (second) throw faultIn(second.source, "this is a second witness. Give one.", "arguments");
  if (witness) await checkWitness(first, witness);
  // What is said of the circuit comes before the list of files that were left out.
  const notesOf = (isUnused: boolean) =>
    files
      .filter(({ role }) => (role === "unused") === isUnused)
      .map((file) => noteOn(file, counted));
  return {
    circuit: { ...first.circuit, ...(witness && { witness: witness.shares }) },
    notes: [...notesOf(false), ...first.assumptions, ...notesOf(true)],
  };
}

/**
 * For files that are given one by one. A `fresh` file replaces the held one of its role, and
 * another circuit replaces all that is held.
 */
export async function withAdded<H extends Held>(held: H[], fresh: H[]): Promise<H[]> {
  refuseIfAllUnused(fresh);
  const [now] = countedIn(fresh);
  if (now && countedIn(held).some((before) => conflictOf(before, now))) return fresh;
  const kept = held.filter(({ role }) => role !== "unused" && withRole(fresh, role).length === 0);
  const [witness] = withRole(kept, "witness") as (H & WitnessCounts)[];
  if (!now || !witness || now.wires === undefined) return [...kept, ...fresh];
  try {
    await checkWitness(now, witness);
    return [...kept, ...fresh];
  } catch (error) {
    // A circuit that was edited can keep all of its counts. Its old witness shows the change.
    const unused = { ...witness, role: "unused", refusal: refusalOf(error) };
    const others = countedIn(held).length > 0 ? [] : kept.filter((file) => file !== witness);
    return [...others, ...fresh, unused];
  }
}

export async function readCircuitFrom(
  sources: Source[],
  options: ReadOptions = {},
): Promise<Reading> {
  const files: Held[] = [];
  for (const source of sources) files.push({ ...(await readOrSetAside(source, options)), source });
  return combined(files);
}

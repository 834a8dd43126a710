// circom's .r1cs, as github.com/iden3/r1csfile/blob/master/doc/r1cs_bin_format.md lays it out.
import { formatCount, plural } from "../base/format.ts";
import { type Field, fieldAt } from "./fields.ts";
import { gatesOf, Side } from "./plonk.ts";
import { type Cursor, type Sections, sectionsOf } from "./sections.ts";
import { faultIn } from "./source.ts";
import type { Counted, ReadOptions, Source } from "./types.ts";
import { checkWires, Factors, strayWire } from "./wires.ts";

const [HEADER, CONSTRAINTS, LABELS, CUSTOM_GATES] = [1, 2, 3, 4];
const LABEL_BYTES = 8;
/** Four counts of wires, one of labels that is twice as long, and one of constraints. */
const COUNTS_BYTES = 28;

export interface R1csHeader {
  curve: string;
  wires: number;
  publics: number;
  constraints: number;
  hasCustomGates: boolean;
}

/** Counts the terms of an R1CS as they are read, whichever format it is in. */
export class Tally {
  /** The highest wire that a constraint has named. */
  lastWire = 0;
  readonly #source: Source;
  readonly #header: R1csHeader;
  readonly #factors = new Factors();
  readonly #sides: [Side, Side, Side] = [new Side(), new Side(), new Side()];
  #gates = 0;

  constructor(source: Source, header: R1csHeader) {
    checkWires(source, header.wires, header.publics);
    if (header.constraints === 0) throw faultIn(source, "it has no constraints.", "empty");
    this.#source = source;
    this.#header = header;
  }

  /** `matrix` is 0 for A, 1 for B and 2 for C. */
  addTerm(matrix: number, wire: number): void {
    if (wire >= this.#header.wires) throw strayWire(this.#source, wire, this.#header.wires);
    if (wire > this.lastWire) this.lastWire = wire;
    (this.#sides[matrix] as Side).add(wire);
    if (matrix < 2) this.#factors.add(matrix, wire);
  }

  endConstraint(): void {
    this.#gates += gatesOf(...this.#sides);
    for (const side of this.#sides) side.clear();
  }

  counted(format: string): Counted {
    const { curve, constraints, wires, publics, hasCustomGates } = this.#header;
    return {
      format,
      circuit: {
        kind: "r1cs",
        curve,
        toolchain: "circom",
        constraints,
        wires,
        public: publics,
        ...this.#factors.counts,
        gates: this.#gates,
      },
      wires,
      assumptions: hasCustomGates ? ["Its custom gates are not counted."] : [],
    };
  }
}

interface Opened extends R1csHeader {
  field: Field;
  sections: Sections;
  body: Cursor;
}

async function opened(source: Source, options?: ReadOptions): Promise<Opened> {
  const sections = await sectionsOf(source, 1, options);
  const header = sections.open(HEADER, "header's fields");
  const field = await fieldAt(header);
  await header.fill(COUNTS_BYTES);
  const [wires, publics] = [header.u32(), header.u32() + header.u32()];
  header.skip(12);
  const constraints = header.u32();
  const body = sections.open(CONSTRAINTS, "constraints");
  body.expect(3 * 4 * constraints);
  const hasCustomGates = sections.has(CUSTOM_GATES);
  return { field, curve: field.curve, wires, publics, constraints, hasCustomGates, sections, body };
}

export async function readR1cs(source: Source, options: ReadOptions): Promise<Counted> {
  const header = await opened(source, options);
  const { field, wires, publics, constraints, sections, body } = header;
  const [tally, termBytes] = [new Tally(source, header), 4 + field.bytes];
  if (sections.has(LABELS))
    sections
      .open(LABELS, "wires' labels")
      .expectExactly(wires * LABEL_BYTES, plural(wires, "wire"));
  for (let row = 0; row < constraints; row++) {
    for (let matrix = 0; matrix < 3; matrix++) {
      // Awaiting for every term would take most of the time.
      if (!body.has(4)) await body.fill(4);
      const terms = body.u32();
      body.expect(terms * termBytes);
      for (let term = 0; term < terms; term++) {
        if (!body.has(termBytes)) await body.fill(termBytes);
        tally.addTerm(matrix, body.u32());
        body.skip(field.bytes);
      }
    }
    tally.endConstraint();
  }
  if (body.left > 0)
    throw faultIn(
      source,
      `it is damaged: it has more than the ${constraints} constraints that it counts.`,
    );
  // Some tools write no labels. Only the constraints can then confirm the count of wires.
  const named = Math.max(tally.lastWire, publics) + 1;
  if (!sections.has(LABELS) && wires > named)
    throw faultIn(
      source,
      `it is damaged: it counts ${plural(wires, "wire")}, but it has no labels for them, and its constraints name only the first ${formatCount(named)}.`,
    );
  return tally.counted("an R1CS");
}

export type Term = [wire: number, coefficient: bigint];

/** The constraints from the start, as far as they are within this many terms. */
export async function firstConstraints(
  source: Source,
  mostTerms: number,
): Promise<{ prime: bigint; rows: Term[][][] }> {
  const { field, constraints, body } = await opened(source);
  const rows: Term[][][] = [];
  for (let left = mostTerms; rows.length < constraints; ) {
    const row: Term[][] = [[], [], []];
    for (const side of row) {
      await body.fill(4);
      const terms = body.u32();
      left -= terms + 1;
      if (left < 0) return { prime: field.prime, rows };
      while (side.length < terms) {
        await body.fill(4 + field.bytes);
        side.push([body.u32(), body.integer(field.bytes)]);
      }
    }
    rows.push(row);
  }
  return { prime: field.prime, rows };
}

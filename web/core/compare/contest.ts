// What each tab of Compare gives to be ranked: entrants in rows, and what was measured in columns.
import { sizeWithUnit } from "../chart/text.ts";
import type { ChartUnit, Datum } from "../chart/types.ts";

/** The visitor's choices. On a page they are its link, and each call of `choose` adds a control. */
export interface Choices {
  /** What was chosen if it is on offer, else the first that is of `preferred` and the choices. */
  choose<Value extends string>(
    name: string,
    label: string,
    choices: (readonly [Value, string])[],
    ...preferred: string[]
  ): Value;
  /** What was chosen without a list to choose from. */
  text(name: string): string | undefined;
}

/** A choice of several names is kept as one text, with a name on each line. */
export const namesIn = (text = ""): string[] => text.split("\n").filter(Boolean);

/** A column of figures, of which the lowest is the best. */
export interface Measure {
  id: string;
  label: string;
  unit: ChartUnit;
  /** How to call the lowest figure, such as "fastest". */
  lowest: string;
  /** How a headline about it begins, such as "For the FFT of 2^20 elements". */
  opening: string;
  /** How its figures were found, where they were not simply measured. */
  method?: string;
  /** The size that its figures are for, if they have one. */
  at?: number;
  /** What that size counts. */
  sizeUnit?: string;
  /** Whether it counts towards the overall score, in a contest that has one. */
  isCounted?: boolean;
  /** Whether a picture or LaTeX of the table has it only when it is the ranked one. */
  isMinor?: boolean;
}

export const sizeText = ({ at, sizeUnit }: Measure): string | undefined =>
  at === undefined ? undefined : sizeWithUnit(at, sizeUnit);

/** A heading has its column's size only where the columns differ in that. */
export const hasSizesApart = ({ measures }: Contest): boolean =>
  measures.some(({ at }) => at !== measures[0]?.at);

export const labelWithSize = (measure: Measure): string =>
  [measure.label, sizeText(measure)].filter(Boolean).join(" at ");

/** A label in the middle of a sentence. Acronyms and people's names keep their capitals. */
export const inProse = ({ label }: Pick<Measure, "label">): string =>
  /^(?:.[A-Z]|Miller|Keccak|Poseidon)/.test(label)
    ? label
    : label.replace(/^./, (first) => first.toLowerCase());

/** A column of words, such as whether a prover needs a trusted setup. */
export interface Property {
  id: string;
  label: string;
  /** The choice that keeps only the entrants that have it. */
  need?: { value: string; label: string; isOn: boolean };
}

/** A figure or a failure. */
export interface Cell extends Datum {
  /** Why it is not quite like the others of its column. */
  caveat?: string;
}

export interface Entrant {
  /** No two in a contest have the same. It is also the name of its line in a chart. */
  name: string;
  /** Its version, threads and date. */
  detail: string;
  /** Whether it is the visitor's, and so is always shown. */
  isOwn?: boolean;
  /** By the measure's id. */
  cells: Map<string, Cell>;
  /** Why a measure has no cell, where there is more to say than that it was not measured. */
  gaps: Map<string, string>;
  /** By the property's id: its words, and a number to sort by, which is lowest for the best. */
  properties?: Record<string, { text: string; order: number }>;
}

export interface Contest {
  /** What all its figures share, such as the statement and the machine. */
  context: string;
  /** The heading of the entrants' names. */
  entrantLabel: string;
  measures: Measure[];
  properties: Property[];
  /** Those that cannot be ranked are shown in this order. */
  entrants: Entrant[];
  notes: string[];
  /** An entrant's figures against size, for a measure that has one. */
  lineOf(entrant: Entrant, measure: Measure): Datum[] | Promise<Datum[]>;
}

/** The entrant with one more column: its figure, or why it has none. */
export function withFigure(entrant: Entrant, id: string, found: Cell | string): Entrant {
  return typeof found === "string"
    ? { ...entrant, gaps: new Map(entrant.gaps).set(id, found) }
    : { ...entrant, cells: new Map(entrant.cells).set(id, found) };
}

/** Visitors can give their machines the same name, so each name after the first of its kind gets a number. */
export function numbering(): (name: string) => string {
  const taken = new Map<string, number>();
  return (name) => {
    const count = (taken.get(name) ?? 0) + 1;
    taken.set(name, count);
    return count > 1 ? `${name} #${count}` : name;
  };
}

/** What a row says under its name. */
export const detailOf = (...facts: (string | false | 0 | undefined)[]): string =>
  facts.filter(Boolean).join(" · ");

/** Properties follow the figures. But where scores sum up many operations, they follow those, to stay in view. */
export function columnsOf({ measures, properties }: Contest): (Measure | Property)[] {
  const first = measures.findIndex(({ isCounted }) => isCounted !== undefined);
  return (measures as (Measure | Property)[]).toSpliced(
    first < 0 ? measures.length : first,
    0,
    ...properties,
  );
}

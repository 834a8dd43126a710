// A formula's named lines, priced against sizes or configurations.
import { causeOf, InputError } from "../base/errors.ts";
import { isPlainNumber } from "../base/format.ts";
import type { ConfigurationId, Query } from "../base/types.ts";
import { fixedIn, movedTo, type NamedSweep, sourcesOf, sweep } from "./analysis.ts";
import { type Estimator, isRefused } from "./estimator.ts";
import { describe } from "./labels.ts";
import { notesForATable } from "./notes.ts";

export const MOST_LINES = 40;

export interface Lines {
  /** An empty name is the formula's own result. */
  names: string[];
  variable: string;
  /** Without them, the formula is priced once, as it is. */
  values?: number[];
}

export interface PricedLines extends Lines {
  /** For each configuration, a sweep for each name. */
  sweeps: NamedSweep[][];
  leftOut: string[];
}

export const linesJson = ({ variable, values, sweeps, leftOut }: PricedLines) => ({
  variable,
  values,
  sweeps: sweeps.flat(),
  leftOut,
});

/** The query for each line. Any other name is that of a function, which is called with the variable. */
export function lineQueries(
  estimator: Estimator,
  query: Query,
  names: string[],
  variable: string,
): Query[] {
  const outline = estimator.outline({ formula: query.formula });
  const known = isRefused(outline) ? [] : outline.lines.map((line) => line.name);
  return names.map((name) => {
    if (name === "") return query;
    const isAlike = (other: string) => other.toLowerCase() === name.toLowerCase();
    const line = known.includes(name) ? name : known.findLast(isAlike);
    return { ...query, line: line ?? `${name}(${variable})` };
  });
}

/** The named results that are costs, where the variable has a value. With `isAlike`, those in the result's unit. */
export async function resultNames(
  estimator: Estimator,
  query: Query,
  variable: string,
  value: string,
  isAlike = false,
): Promise<string[]> {
  const whole = { ...query, line: undefined, set: { ...query.set, [variable]: value } };
  const [answer, outline] = [await estimator.estimate(whole), estimator.outline(whole)];
  if (isRefused(answer) || isRefused(outline)) return [];
  const { unit } = (answer.results.findLast(({ name }) => name === query.line) ?? answer).amount;
  const shown = answer.results.filter(({ amount }) =>
    isAlike ? amount.unit === unit : !isPlainNumber(amount),
  );
  return [...new Set(shown.map(({ name }) => name))].filter(
    (name) => name !== variable && outline.defines.includes(name),
  );
}

async function once(estimator: Estimator, query: Query): Promise<Omit<NamedSweep, "name">> {
  const answer = await estimator.estimate(query);
  if (isRefused(answer)) throw InputError.of(answer.error);
  const { configuration, on, amount } = answer;
  const notes = notesForATable(answer.notes);
  return {
    configuration,
    on,
    amounts: [amount],
    pieces: [0],
    sources: sourcesOf([answer]),
    line: answer.line,
    fixed: fixedIn([answer]),
    notes,
    warnings: notes.map(({ message }) => message),
  };
}

/** A configuration that cannot price every line is left out, with the reason, unless that is all of them. */
export async function priceLines(
  estimator: Estimator,
  query: Query,
  ids: ConfigurationId[],
  lines: Lines,
): Promise<PricedLines> {
  const { names, variable, values } = lines;
  if (names.length > MOST_LINES)
    throw new InputError("limit", `A table has at most ${MOST_LINES} lines.`);
  const priced: PricedLines = { ...lines, sweeps: [], leftOut: [] };
  const queries = lineQueries(estimator, query, names, variable);
  for (const id of ids) {
    try {
      const own: NamedSweep[] = [];
      for (const [i, asked] of queries.entries()) {
        const line = movedTo(asked, id, query.machine);
        own.push({
          name: names[i] || query.line || "Estimate",
          ...(await (values ? sweep(estimator, line, variable, values) : once(estimator, line))),
        });
      }
      priced.sweeps.push(own);
    } catch (error) {
      if (!(error instanceof InputError) || priced.leftOut.length === ids.length - 1) throw error;
      priced.leftOut.push(
        `${describe(estimator.index, id)} is left out: ${causeOf(error.refusal)}`,
      );
    }
  }
  return priced;
}

// A formula as a notebook: a result for every line that has one, even where another line is wrong.
import { index } from "d3-array";
import type { ConfigurationId, Estimate, Outline, Query, Refusal } from "../base/types.ts";
import { type Estimator, isRefused } from "./estimator.ts";

type Result = Estimate["results"][number];

/** A line that cannot be priced has no amount. */
export type Line = Outline["lines"][number] & Partial<Result>;

export const isPriced = (line: Line): line is Line & Result => line.amount !== undefined;

export interface Notebook {
  /** The question, with its configuration settled, and with its `line` only if the formula has that line. */
  query: Query;
  /** Absent where the query names a configuration that does not exist. */
  configuration?: ConfigurationId;
  lines: Line[];
  /** Of the picked line, or else of the whole formula. */
  estimate?: Estimate;
  /** The first thing that is wrong with the picked line, or else with any line. */
  refusal?: Refusal;
}

/** The formula down to the line above its first syntax error, with the lines and the names of that part. */
export function readablePart(
  estimator: Estimator,
  formula: string,
): { formula: string; lines: Line[]; defines: string[] } {
  const outline = estimator.outline({ formula });
  if (!isRefused(outline)) return { ...outline, formula };
  const end = formula.slice(0, outline.error.span?.start ?? 0).lastIndexOf("\n");
  return end > 0
    ? readablePart(estimator, formula.slice(0, end))
    : { formula: "", lines: [], defines: [] };
}

const linesOf = (results: Result[]): Line[] =>
  results.flatMap(({ span, ...result }) => (span ? { ...result, span } : []));

/** The lines of a formula that is refused, each with its result if it has one. */
async function priceEach(estimator: Estimator, query: Query, lines: Line[]): Promise<Line[]> {
  const priced = index(linesOf(await estimator.lineResults(query)), ({ span }) => span.start);
  return lines.map((line) => priced.get(line.span.start) ?? line);
}

/** `variable` is a name that the formula may leave without a value, because a sweep gives it some. */
export async function priceNotebook(
  estimator: Estimator,
  { line: asked, ...open }: Query,
  variable: string,
): Promise<Notebook> {
  const whole = await estimator.estimate(open);
  const part = isRefused(whole) ? readablePart(estimator, open.formula) : undefined;
  const readable = { ...open, formula: part?.formula ?? open.formula };
  const above = readable.formula === open.formula ? whole : await estimator.estimate(readable);
  const found = isRefused(above)
    ? await estimator.resolve(readable, variable)
    : above.configuration;
  const configuration = isRefused(found) ? undefined : found;
  const [query, settled] = [
    { ...open, ...configuration },
    { ...readable, ...configuration },
  ];
  const lines = isRefused(above)
    ? await priceEach(estimator, settled, part?.lines ?? [])
    : linesOf(above.results);
  const line = lines.find(({ name }) => name === asked)?.name;
  const answer = line === undefined ? whole : await estimator.estimate({ ...settled, line });
  return {
    query: { ...query, line },
    configuration,
    lines,
    estimate: isRefused(answer) ? undefined : answer,
    refusal: [answer, whole].find(isRefused)?.error,
  };
}

/** Whether the formula's first fault is only that it gives the variable no value. */
export const leavesOpen = ({ refusal }: Notebook, variable: string): boolean =>
  refusal?.kind === "unknown_name" && refusal.subject === variable;

/** The formula with the query's `set` written into its lines, since a notebook shows every value that it uses. */
export function withVariablesWritten(estimator: Estimator, { formula, set = {} }: Query): string {
  return Object.entries(set).reduce((text, [variable, value]) => {
    const { lines } = readablePart(estimator, text);
    const exact = lines.filter(({ name }) => name === variable);
    const alike = lines.filter(({ name }) => name.toLowerCase() === variable.toLowerCase());
    const replaced = exact.length > 0 ? exact : alike;
    if (replaced.length === 0) return `${variable} = ${value}\n${text}`;
    return replaced.reduceRight(
      (whole, { name, span }) =>
        `${whole.slice(0, span.start)}${name} = ${value}${whole.slice(span.end)}`,
      text,
    );
  }, formula);
}

// A formula's count of operations in its variable, such as `2 MSM(n) + 3 FFT(2n)`. It is read from the
// estimator's terms at many sizes, and given only if it accounts for every one of them.
import { range } from "d3-array";
import { InputError } from "../base/errors.ts";
import { formatSize } from "../base/format.ts";
import type { Estimate, Query } from "../base/types.ts";
import { latexText } from "../export/latex.ts";
import {
  closedForm,
  constant,
  type Form,
  formText,
  isClose,
  type Notation,
  signedSum,
  valueAt,
} from "./closed-form.ts";
import { type Estimator, isRefused } from "./estimator.ts";
import { type Lines, lineQuery } from "./lines.ts";

const PROBES = range(12, 25).map((log) => 2 ** log);
const TYPICAL = 2 ** 20;
const FEWEST_PROBES = 5;
/** Fewer calls at halving sizes are written out. */
const SHORTEST_RUN = 4;
const MOST_TERMS = 40;

export interface Count {
  text: string;
  latex: string;
  /** The values of the variable that it holds for. */
  holdsFor: string;
}

/** `count` calls at each of `halvings` + 1 sizes. `operands` is the first size, and any other arguments. */
interface Calls<T> {
  operation: string;
  count: T;
  halvings: T;
  operands: T[];
}

const keyOf = (operation: string, operands: number[]) =>
  [operation, ...operands.map(Math.round)].join();
const halved = ([size, ...others]: number[], times: number) =>
  size === undefined ? [] : [size / 2 ** times, ...others];

function tally(all: Calls<number>[]): Map<string, Calls<number>> {
  const totals = new Map<string, Calls<number>>();
  for (const { operation, count, halvings, operands: first } of all)
    for (const operands of range(Math.round(halvings) + 1).map((times) => halved(first, times))) {
      const key = keyOf(operation, operands);
      totals.set(key, {
        operation,
        operands,
        halvings: 0,
        count: count + (totals.get(key)?.count ?? 0),
      });
    }
  return new Map([...totals].filter(([, { count }]) => !isClose(count, 0)));
}

const callsIn = ({ terms }: Estimate) =>
  tally(
    terms.map(({ operation, count, size, arguments: others = [] }) => ({
      operation,
      count,
      halvings: 0,
      operands: size === undefined ? [] : [size, ...others],
    })),
  );

function inRuns(calls: Map<string, Calls<number>>): Calls<number>[] {
  const left = new Map(calls);
  const runs: Calls<number>[] = [];
  for (const first of left.values()) {
    const keyAfter = (times: number) => keyOf(first.operation, halved(first.operands, times));
    const canHalve = (times: number) => Number.isInteger(halved(first.operands, times)[0]);
    let length = 1;
    while (canHalve(length) && isClose(left.get(keyAfter(length))?.count ?? 0, first.count))
      length++;
    const halvings = length < SHORTEST_RUN ? 0 : length - 1;
    for (const times of range(1, halvings + 1)) left.delete(keyAfter(times));
    runs.push({ ...first, halvings });
  }
  return runs;
}

type Probe = [n: number, calls: Map<string, Calls<number>>];

function generalised(probes: Probe[]): Calls<Form>[] | undefined {
  const all = probes.map(([n, calls]) => [n, inRuns(calls)] as const);
  const outline = (runs: Calls<number>[] = []) => runs.map(({ operation }) => operation).join();
  const last = all.at(-1)?.[1] ?? [];
  // Two terms can have the same size by chance, and are then one.
  const alike = all.filter(([, runs]) => outline(runs) === outline(last));
  if (alike.length < FEWEST_PROBES) return undefined;
  const found = last.map(({ operation, operands }, i) => {
    const formOf = (part: (calls: Calls<number>) => number | undefined) =>
      closedForm(alike.map(([n, runs]) => [n, part(runs[i] as Calls<number>) as number]));
    return {
      operation,
      count: formOf(({ count }) => count),
      halvings: formOf(({ halvings }) => halvings),
      operands: operands.map((_, j) => formOf((calls) => calls.operands[j])),
    };
  });
  return found.every(
    ({ count, halvings, operands }) => count && halvings && operands.every(Boolean),
  )
    ? (found as Calls<Form>[])
    : undefined;
}

const mapped = <A, B>(
  { operation, count, halvings, operands }: Calls<A>,
  change: (part: A) => B,
): Calls<B> => ({
  operation,
  count: change(count),
  halvings: change(halvings),
  operands: operands.map(change),
});

function holds(general: Calls<Form>[], [n, actual]: Probe): boolean {
  const predicted = tally(general.map((calls) => mapped(calls, (form) => valueAt(form, n))));
  return (
    predicted.size === actual.size &&
    [...actual].every(([key, { count }]) => isClose(predicted.get(key)?.count ?? 0, count))
  );
}

const SHORT_NAMES: Record<string, string> = { msm_G1: "MSM", msm_G2: "MSM_G2", fft: "FFT" };

interface Style extends Notation {
  name(operation: string): string;
  word(text: string): string;
  sum(last: string, term: string): string;
}

const asText = (variable: string): Style => ({
  variable,
  log: (multiple = 1) => `log2(${multiple > 1 ? multiple : ""}${variable})`,
  root: `sqrt(${variable})`,
  space: " ",
  fraction: (above, below) => `${above}/${below}`,
  name: (name) => name,
  word: (text) => text,
  sum: (last, term) => `sum(i, 0, ${last}, ${term})`,
});

function asLatex(name: string): Style {
  const word = (text: string) => `\\mbox{${latexText(text)}}`;
  const variable = /^[a-z]$/i.test(name) ? name : word(name);
  return {
    variable,
    log: (multiple = 1) => `\\log_2 ${multiple > 1 ? multiple : ""}${variable}`,
    root: `\\sqrt{${variable}}`,
    space: "\\,",
    fraction: (above, below) => `\\frac{${above}}{${below}}`,
    name: (operation) => `\\mathsf{${latexText(operation)}}`,
    word,
    sum: (last, term) => `\\sum_{i=0}^{${last}} ${term}`,
  };
}

function factorText(form: Form, style: Style): string {
  const text = formText(form, style);
  return form.length > 1 || text.includes("/") ? `(${text})` : text;
}

function countText(general: Calls<Form>[], style: Style): string {
  const terms = general
    .slice(0, MOST_TERMS)
    .map(({ operation, count, halvings, operands }): [boolean, string] => {
      const [isNegative, isRun] = [valueAt(count, TYPICAL) < 0, valueAt(halvings, TYPICAL) > 0.5];
      const times = factorText(
        count.map(([size, shape]) => [isNegative ? -size : size, shape]),
        style,
      );
      const inside = operands.map((form, i) =>
        isRun && i === 0 ? style.fraction(factorText(form, style), "2^i") : formText(form, style),
      );
      const call =
        style.name(SHORT_NAMES[operation] ?? operation) +
        (inside.length > 0 ? `(${inside.join(", ")})` : "");
      const term = times === "1" ? call : times + style.space + call;
      return [isNegative, isRun ? style.sum(formText(halvings, style), term) : term];
    });
  const more = general.length - terms.length;
  return signedSum(more > 0 ? [...terms, [false, style.word(`${more} more terms`)]] : terms);
}

/** The work of one core, on the query's configuration. Nothing, for a formula that calls no operation. */
async function countOperations(
  estimator: Estimator,
  query: Query,
  variable: string,
): Promise<Count | undefined> {
  const at = (n: number) =>
    estimator.estimate({ ...query, cores: 1, set: { ...query.set, [variable]: String(n) } });
  const typical = await at(TYPICAL);
  if (isRefused(typical)) throw InputError.of(typical.error);
  if (typical.ns === undefined || typical.terms.length === 0) return undefined;
  const probes: Probe[] = [];
  for (const n of PROBES) {
    const answer = await at(n);
    if (!isRefused(answer)) probes.push([n, callsIn(answer)]);
  }
  const squares = probes.filter(([n]) => Math.log2(n) % 2 === 0);
  const found = generalised(squares);
  const general = found && squares.every((probe) => holds(found, probe)) ? found : undefined;
  const checked = general && probes.every((probe) => holds(general, probe)) ? probes : squares;
  const [from, to] = [checked[0], checked.at(-1)].map((probe) => formatSize(probe?.[0] ?? TYPICAL));
  const written = general ?? inRuns(callsIn(typical)).map((calls) => mapped(calls, constant));
  return {
    text: countText(written, asText(variable)),
    latex: countText(written, asLatex(variable)),
    holdsFor: general
      ? `${variable} a power of ${checked === probes ? 2 : 4}, from ${from} to ${to}`
      : `${variable} = ${formatSize(TYPICAL)}`,
  };
}

export interface NamedCount extends Count {
  name: string;
}

/** Of the lines that call operations. */
export async function countLines(
  estimator: Estimator,
  query: Query,
  { names, variable }: Lines,
): Promise<NamedCount[]> {
  const counts: NamedCount[] = [];
  for (const name of names) {
    const count = await countOperations(
      estimator,
      lineQuery(estimator, query, name, variable),
      variable,
    );
    if (count) counts.push({ name, ...count });
  }
  return counts;
}

/** A paragraph for each, in mathematics that can break between terms. */
export const countsLatex = (counts: NamedCount[]): string =>
  counts
    .map(
      ({ name, latex, holdsFor }) =>
        `${name && `${latexText(name)}: `}$${latex}$, for ${latexText(holdsFor)}.\n`,
    )
    .join("\n");

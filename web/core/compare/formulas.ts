// The Arithmetic tab's column for a formula: a ready one, or the visitor's own.
import { causeOf } from "../base/errors.ts";
import { joinSources } from "../base/sources.ts";
import type { Amount, Estimate, Query } from "../base/types.ts";
import { sizeWithUnit } from "../chart/text.ts";
import type { Datum } from "../chart/types.ts";
import { lacksMemory } from "../formula/analysis.ts";
import { onOneLine } from "../formula/caption.ts";
import { type Estimator, isRefused, type Refused } from "../formula/estimator.ts";
import type { Contender, Contenders } from "./arithmetic-rows.ts";
import { type Cell, type Contest, type Measure, withFigure } from "./contest.ts";

interface Formula {
  label: string;
  /** What a headline calls it. */
  subject: string;
  /** It may use `n` for the chosen size. */
  text: string;
  /** What `n` counts. */
  sizeUnit?: string;
  /** An operation that few libraries have measured, without which it is not offered. */
  needs?: string;
}

const READY: Record<string, Formula> = {
  groth16: {
    label: "Groth16 prover",
    subject: "a Groth16 prover",
    text: "groth16_prove(n)",
    sizeUnit: "constraints",
  },
  plonk: {
    label: "PLONK prover",
    subject: "a PLONK prover",
    text: "plonk_prove(n)",
    sizeUnit: "gates",
  },
  groth16_verifier: {
    label: "Groth16 verifier",
    subject: "a Groth16 verifier",
    text: "groth16_verify()",
  },
  two_pairings: {
    label: "Verifier of two pairings",
    subject: "a verifier of two pairings",
    text: "pairing_check(2)",
  },
  bls_verifier: {
    label: "BLS signature verifier",
    subject: "verifying a BLS signature",
    text: "hash_to_G2 + pairing_check(2)",
    needs: "hash_to_G2",
  },
  schnorr_verifier: {
    label: "Schnorr signature verifier",
    subject: "verifying a Schnorr signature",
    text: "2*mul_G1 + add_G1",
  },
};

export const OWN_FORMULA = "formula";
export const EXAMPLE_FORMULA = "2*msm_G1(n) + fft(2n)";

/** The formulas that rows with these operations can be ranked by. */
export function formulaChoices(operations: Measure[]): [id: string, label: string][] {
  const offered = Object.entries(READY).filter(
    ([, { needs }]) => !needs || operations.some(({ id }) => id === needs),
  );
  return [
    ...offered.map(([id, { label }]): [string, string] => [id, label]),
    [OWN_FORMULA, "Your own formula…"],
  ];
}

export const formulaCalled = (id: string, own = EXAMPLE_FORMULA): Formula | undefined =>
  id === OWN_FORMULA
    ? { label: "Your formula", subject: onOneLine(own) || "an empty formula", text: own }
    : READY[id];

/**
 * Does the work that would make a visitor's first formula slow, with a pause after each step. It loads the recipes
 * and each version of each library, and prices the usual machine's rows.
 */
export async function prepareFormulas(
  estimator: Estimator,
  pause: () => Promise<unknown>,
): Promise<void> {
  await pause();
  await estimator.homes({ formula: EXAMPLE_FORMULA });
  const [{ configurations }, usual] = [estimator.index, estimator.select({})];
  const parts = new Map(configurations.map((one) => [one.part, one]));
  const opening = configurations.filter(
    ({ machine }) => !isRefused(usual) && machine === usual.machine,
  );
  for (const { curve, library, machine } of [...parts.values(), ...opening]) {
    await pause();
    await estimator.sweep({ curve, library, machine, formula: "groth16_prove(n)" }, "n", [
      2 ** 10,
      2 ** 24,
    ]);
  }
}

/** A formula's column. */
interface Priced {
  measure: Measure;
  /** By a contender's name, its figure or why it has none. */
  cells: Map<string, Cell | string>;
  /** Why nothing can be priced, if that is so. */
  problem?: string;
  queryFor(contender: Contender): Query;
}

export function estimatedDatum(
  contender: Contender,
  { value, low, high, basis, unit }: Amount,
  operation: string,
): Datum {
  const { name, colour, marker, series } = contender;
  const { library_version: version, date } = series[0] ?? {};
  const about = { operation, ...contender.labels };
  return {
    series: name,
    colour,
    marker,
    value,
    low,
    high,
    // A size is counted, and is no estimate.
    estimate: unit !== "time" && low === high && basis !== "at_least" ? undefined : basis,
    source: joinSources(series.map(({ source }) => source)),
    version,
    date,
    about,
  };
}

/** A formula that leaves `n` undefined takes the chosen size for it. */
export async function priceFormula(
  estimator: Estimator,
  { contenders, threads }: Contenders,
  id: string,
  { label, subject, text, sizeUnit }: Formula,
  size: number,
): Promise<Priced> {
  const on = ({ curve, library, machine }: Contender): Query => ({
    curve,
    library,
    machine,
    threads,
    formula: text,
  });
  const first = contenders[0] && (await estimator.estimate(on(contenders[0])));
  const at = first && isRefused(first) && first.error.subject === "n" ? size : undefined;
  const queryFor = (one: Contender): Query => ({
    ...on(one),
    set: at ? { n: String(at) } : undefined,
  });
  const answers = await Promise.all(contenders.map((one) => estimator.estimate(queryFor(one))));
  const cellOf = (answer: Estimate | Refused, i: number): Cell | string => {
    if (isRefused(answer)) return causeOf(answer.error);
    if (lacksMemory(answer)) return "The machine lacks the memory for it.";
    const caveats = answer.notes.filter(
      ({ kind }) => kind === "substitution" || kind === "measurement",
    );
    return {
      ...estimatedDatum(contenders[i] as Contender, answer.amount, onOneLine(text)),
      x: at,
      caveat: caveats.map(({ message }) => message).join(" ") || undefined,
    };
  };
  const unit = answers.find((answer): answer is Estimate => !isRefused(answer))?.amount.unit;
  const where = at
    ? sizeUnit
      ? ` at ${sizeWithUnit(at, sizeUnit)}`
      : ` with n = ${sizeWithUnit(at)}`
    : "";
  const cells = answers.map(cellOf);
  return {
    measure: {
      id,
      label,
      unit: unit ?? "time",
      lowest: unit === "time" ? "fastest" : "lowest",
      method: `${label} is priced as ${onOneLine(text)}, by zkgauge's estimator.`,
      opening: `For ${subject}${where}`,
      at,
      sizeUnit,
    },
    cells: new Map(
      contenders.map(({ name }, i) => [name, unit ? (cells[i] as Cell | string) : "not priced"]),
    ),
    problem: unit ? undefined : (cells[0] as string),
    queryFor,
  };
}

/** Adds it as the first measure, whose lines are its estimates at these sizes. */
export function withFormula(
  contest: Contest,
  { measure, cells, queryFor }: Priced,
  estimator: Estimator,
  { called }: Contenders,
  sizes: number[],
): Contest {
  return {
    ...contest,
    measures: [measure, ...contest.measures],
    entrants: contest.entrants.map((one) => withFigure(one, measure.id, cells.get(one.name) ?? "")),
    async lineOf({ name }) {
      const query = { ...queryFor(called(name)), set: undefined };
      const swept = await estimator.sweep(query, "n", sizes);
      return (isRefused(swept) ? [] : swept.amounts).flatMap((amount, i) =>
        amount
          ? [{ ...estimatedDatum(called(name), amount, onOneLine(query.formula)), x: sizes[i] }]
          : [],
      );
    },
  };
}

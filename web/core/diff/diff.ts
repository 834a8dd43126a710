// Two runs side by side, and what their difference does to a formula or a prover.
import { refusalOf } from "../base/errors.ts";
import type { Query } from "../base/types.ts";
import { type BenchmarkChange, paired } from "./changes.ts";
import { type FormulaChange, formulaChange } from "./formulas.ts";
import type { Side } from "./measured.ts";

export interface Diff {
  rows: BenchmarkChange[];
  /** Estimates, from the benchmarks that both sides have. */
  formulas: FormulaChange[];
  only_old: string[];
  only_new: string[];
  notes: string[];
}

export type Question = Pick<Query, "curve" | "library" | "threads" | "set"> & {
  formulas?: string[];
};

/** What is priced where no formula is given, if the benchmarks suffice. */
const USUAL_FORMULAS = ["groth16_prove(2^20)", "plonk_prove(2^20)"];

/** The host instantiates the estimator first. A formula that is asked for and cannot be priced is refused. */
export async function diff(old: Side, now: Side, { formulas, ...on }: Question): Promise<Diff> {
  const { pairs, ...unmatched } = paired(old, now);
  const changes: FormulaChange[] = [];
  const unpriced: string[] = [];
  const contrary: string[] = [];
  for (const formula of formulas ?? USUAL_FORMULAS) {
    try {
      const change = await formulaChange(pairs, { ...on, formula });
      if (change) changes.push(change);
      else contrary.push(formula);
    } catch (error) {
      if (formulas) throw error;
      unpriced.push(refusalOf(error).message);
    }
  }
  const areApart = old.machine && now.machine && old.machine !== now.machine;
  const notes = [
    ...(areApart
      ? [
          `The runs have different names: ${old.machine} and ${now.machine}. If those are two machines, a change may be theirs.`,
        ]
      : []),
    ...contrary.map(
      (formula) =>
        `${formula} is left out: it subtracts a time, and so moved against its benchmarks.`,
    ),
    ...(changes.length === 0 && unpriced[0] ? [`No prover is priced. ${unpriced[0]}`] : []),
  ];
  return { rows: pairs.map(({ row }) => row), formulas: changes, ...unmatched, notes };
}

/** The benchmarks and formulas that take more time than a limit allows, beyond their noise. */
export function pastLimit({ rows, formulas }: Diff, limit: number): string[] {
  return [...rows, ...formulas]
    .filter(({ verdict, change }) => verdict === "slower" && change > limit)
    .map((one) => ("formula" in one ? one.formula : one.name));
}

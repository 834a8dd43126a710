// How far a machine's runs of a prover are from its recipe on that machine's own arithmetic, and what
// that says of another circuit. docs/accuracy.md has the method.
import { deviation, group, least, mean, min } from "d3-array";
import type { Amount, ConfigurationId, ProverVersion } from "../base/types.ts";
import { intervalWidth } from "../catalog/intervals.ts";
import { completed, sizeOf } from "../circuits/shape.ts";
import { isRefused } from "../formula/estimator.ts";
import { circuitOf, isCounted, provingTime } from "./measured.ts";
import { figuresWith, unpricedParts } from "./parts.ts";
import { fromRecipes } from "./recipe.ts";
import { coresFor, type Evidence, type Setting } from "./setting.ts";

/** Below this a prover's fixed costs, which recipes leave out, are much of its time. */
export const FEWEST_CONSTRAINTS = 1000;
/** The id of the interval between one circuit's ratio of time to recipe, and another's. */
export const SCATTER = "runs_with_arithmetic";

const NORMAL_90 = 1.645;

/** The fewest constraints that the recipe for proving is tested on. */
export const testedFrom = ({ backtests }: ProverVersion): number =>
  backtests?.find(({ figure }) => figure === "prove")?.smallest ?? FEWEST_CONSTRAINTS;

export interface RunLevel {
  /** The mean logarithm of measured time over the recipe's. */
  logRatio: number;
  /** Half the width that 90% of those logarithms would fall in; 0 for one alone. */
  spread: number;
  /** The runs behind it: of each circuit, the one nearest in size. */
  runs: number;
  /** From the nearest of them to the circuit in question. */
  doublings: number;
}

export async function levelOf(
  evidence: Evidence,
  setting: Setting,
  on: ConfigurationId,
): Promise<RunLevel | undefined> {
  const { prover } = setting;
  const usable = setting.runs.flatMap((run) => {
    const [circuit, time] = [circuitOf(run), provingTime(prover, run)];
    if (!circuit || !time || circuit.kind !== prover.circuit || !isCounted(circuit)) return [];
    // A correction changes the recipe's level, and not what it counts.
    if (
      sizeOf(circuit) < testedFrom(setting.version) ||
      unpricedParts(setting, time.includes).length > 0
    )
      return [];
    return [
      {
        run,
        circuit,
        time,
        doublings: Math.abs(Math.log2(sizeOf(circuit) / sizeOf(setting.circuit))),
      },
    ];
  });
  const ratios = [];
  for (const alike of group(usable, ({ run }) => run.circuit).values()) {
    const nearest = least(alike.toReversed(), ({ doublings }) => doublings) as (typeof alike)[0];
    const { threads } = nearest.run;
    const priced = await fromRecipes(
      evidence,
      {
        ...setting,
        circuit: completed(nearest.circuit),
        threads,
        cores: coresFor(setting, threads),
      },
      figuresWith(setting, nearest.time.includes),
      on,
    );
    if (!isRefused(priced))
      ratios.push({ ...nearest, log: Math.log(nearest.time.ns / priced.amount.value) });
  }
  if (ratios.length === 0) return undefined;
  return {
    logRatio: mean(ratios, ({ log }) => log) as number,
    spread: NORMAL_90 * (deviation(ratios, ({ log }) => log) ?? 0),
    runs: ratios.length,
    doublings: min(ratios, ({ doublings }) => doublings) as number,
  };
}

/**
 * The recipe's amount, moved towards the runs' level. A recipe whose interval is no wider than circuits
 * differ among themselves stays where it is. One with no back-test to go by, and so no `recipeWidth`,
 * goes all the way.
 */
export function levelled(
  amount: Amount,
  { logRatio, spread, runs, doublings }: RunLevel,
  recipeWidth?: number,
): { amount: Amount; factor: number } {
  // Half-widths as logarithms, squared, so that they add.
  const scatter = Math.max(intervalWidth(SCATTER, doublings), spread) ** 2;
  const whole = Math.log(amount.high / amount.value) ** 2;
  // Runs say nothing of the arithmetic beyond its measured sizes.
  const beyond = amount.basis === "extrapolated" ? Math.max(whole - (recipeWidth ?? 0) ** 2, 0) : 0;
  const unexplained = recipeWidth === undefined ? Infinity : whole - beyond - scatter;
  if (unexplained <= 0) return { amount, factor: 1 };
  const weight = 1 / (1 + scatter / (runs * unexplained));
  // To three digits, so that a formula can repeat it.
  const factor = Number(Math.exp(weight * logRatio).toPrecision(3));
  const reach = Math.exp(Math.sqrt(scatter * (1 + weight / runs) + beyond));
  const value = amount.value * factor;
  return { amount: { ...amount, value, low: value / reach, high: value * reach }, factor };
}

// Times on a machine that has whole runs, but not the prover's arithmetic. The recipe gives a time's
// shape, and the runs its level. A prover that never ran there borrows from those that did.
import { group, max, min, sort, sum } from "d3-array";
import { LEVELS } from "#generated/catalog.ts";
import { formatCount, plural } from "../base/format.ts";
import type { Figure, Included, Note } from "../base/types.ts";
import { findLibrary, libraryLabel } from "../catalog/catalog.ts";
import { intervalWidth } from "../catalog/intervals.ts";
import { isRefused, type Refused } from "../formula/estimator.ts";
import { doublingsApart, isSameBuild, kriged } from "./kriging.ts";
import { type ProvingTime, unpricedParts } from "./parts.ts";
import type { Priced } from "./recipe.ts";
import {
  asNative,
  coresUsed,
  logRatioOf,
  shapeOf,
  type Timed,
  timedIn,
  type Work,
} from "./reference.ts";
import type { Evidence, Setting } from "./setting.ts";

/** The ids of the intervals, for a deviation of 1: with runs of the prover itself, and without. */
export const SCALED = { own: "scaled", borrowed: "borrowed" } as const;

/** Of each circuit's runs, those nearest in size. More would only slow an answer down. */
const NEAREST = 3;
const NOTABLY_FAR = 4;

/** How much slower than its shape the work is on a typical machine, as a logarithm. */
function usualLevel(
  { levels = LEVELS }: Evidence,
  { prover, version, runtime }: Work,
): number | undefined {
  const level = levels[prover.id]?.find(
    (one) => one.version === version.from && one.runtime === runtime,
  );
  return level && Math.log(level.factor);
}

function workOf({ machine: { hardware }, ...setting }: Setting, runs: Timed[]): Work {
  const { cores: logical = 1, physical_cores: physical = logical } = hardware;
  const threads = hardware.cores ?? max(runs, ({ run }) => run.threads);
  const cores = setting.cores
    ? Math.max((setting.cores * physical) / logical, 1)
    : coresUsed(
        hardware,
        min([threads, setting.threads], (count) => count),
      );
  return { ...setting, runtime: asNative(setting.runtime), includes: [], cores };
}

function nearestTo(work: Work, runs: Timed[]): Timed[] {
  const alike = group(runs, ({ run, runtime }) =>
    [run.prover, run.framework_version, runtime, run.circuit, run.threads].join(),
  );
  return [...alike.values()].flatMap((own) =>
    sort(own.toReversed(), (one) => doublingsApart(one, work)).slice(
      0,
      isSameBuild(own[0] as Timed, work) ? NEAREST : 1,
    ),
  );
}

export interface Scale {
  work: Work;
  factor: number;
  deviation: number;
  /** The runs behind it, and those of them that are of the same prover, version and runtime. */
  runs: Timed[];
  own: Timed[];
}

/** Nothing, if the machine has no runs that say anything of this prover. */
export async function scaleOf(evidence: Evidence, setting: Setting): Promise<Scale | undefined> {
  const all = evidence.runs
    .filter(({ machine }) => machine.hardware.id === setting.machine.hardware.id)
    .flatMap(timedIn);
  const work = workOf(setting, all);
  const usual = usualLevel(evidence, work);
  const [runs, excesses]: [Timed[], number[]] = [[], []];
  for (const timed of nearestTo(work, all)) {
    // Runs of another build say something only through the usual levels of both.
    const level = usualLevel(evidence, timed);
    const lead = isSameBuild(timed, work)
      ? 0
      : level === undefined || usual === undefined
        ? undefined
        : level - usual;
    const ratio = lead === undefined ? undefined : await logRatioOf(evidence, timed);
    if (ratio === undefined) continue;
    runs.push(timed);
    excesses.push(ratio - (lead as number));
  }
  if (runs.length === 0) return undefined;
  const { weights, deviation } = kriged(runs, work);
  const factor = Math.exp(sum(weights, (weight, i) => weight * (excesses[i] as number)));
  return { work, factor, deviation, runs, own: runs.filter((timed) => isSameBuild(timed, work)) };
}

/** From the nearest run's cores to those that are asked about. */
function coreDoublings({ work, runs, own }: Scale): number {
  if (findLibrary(work.prover.library)?.serial) return 0;
  const apart = ({ cores = 1 }: Work) => Math.abs(Math.log2(cores / (work.cores ?? 1)));
  return min(own.length > 0 ? own : runs, apart) as number;
}

function notesOn(scale: Scale): Note[] {
  const { work, runs, own } = scale;
  const { label, library } = work.prover;
  const lenders = [...new Set(runs.map(({ prover }) => prover.label))].join(", ");
  const message =
    own.length > 0
      ? `Scaled: this machine has no measurements of ${libraryLabel(library)}. The recipe gives the time's shape, and ${plural(own.length, "run")} of ${label} here its level.`
      : `Scaled: this machine has no runs of ${label} in this version and runtime. Its level is borrowed from ${plural(runs.length, "run")} of ${lenders}, by how they compare on other machines.`;
  const notes: Note[] = [{ kind: "runs", message }];
  const far = 2 ** (min(own, (timed) => doublingsApart(timed, work)) ?? 0);
  if (far >= NOTABLY_FAR)
    notes.push({
      kind: "extrapolated",
      message: `The nearest of those runs differs ${formatCount(Math.round(far))}× in size.`,
    });
  if (coreDoublings(scale) >= 1)
    notes.push({
      kind: "cores",
      message: "Those runs had other cores, so the time is estimated for these.",
    });
  return notes;
}

/** What its runs include and no recipe counts is in the level too. */
function hiddenParts(evidence: Evidence, { work, own }: Scale): Included[] {
  const elsewhere = () =>
    evidence.runs
      .filter(({ prover }) => prover === work.prover.id)
      .flatMap(timedIn)
      .filter((timed) => isSameBuild(timed, work));
  return unpricedParts(
    work,
    (own.length > 0 ? own : elsewhere()).flatMap(({ includes }) => includes),
  );
}

/** The time of a warm proof, or of one of the parts that come before it. */
export async function scaledTime(
  evidence: Evidence,
  setting: Setting,
  figure: Figure,
): Promise<Priced | ProvingTime | Refused | undefined> {
  const scale = await scaleOf(evidence, setting);
  const shape = scale && (await shapeOf(evidence, scale.work, [figure]));
  if (!scale || !shape || isRefused(shape)) return shape;
  const doublings = coreDoublings(scale);
  const reach = Math.exp(
    Math.hypot(
      scale.deviation * intervalWidth(scale.own.length > 0 ? SCALED.own : SCALED.borrowed),
      doublings >= 1 ? intervalWidth("cores", doublings) : 0,
      // The level is that of whole proofs, and says nothing of a part's share in them.
      figure === "prove" ? 0 : Math.log(shape.amount.high / shape.amount.value),
    ),
  );
  const value = shape.amount.value * scale.factor;
  const priced: Priced = {
    amount: { unit: "time", value, low: value / reach, high: value * reach, basis: "scaled" },
    // Whatever else the estimator says is of the reference machine, or of an interval that this replaces.
    notes: [...notesOn(scale), ...shape.notes.filter(({ kind }) => kind === "assumption")],
  };
  if (figure !== "prove") return priced;
  return { ...priced, includes: [...setting.prover.includes, ...hiddenParts(evidence, scale)] };
}

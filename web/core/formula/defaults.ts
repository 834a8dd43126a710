// Which configuration prices a formula, among those that the query leaves open.
import { sort, sum } from "d3-array";
import { causeOf } from "../base/errors.ts";
import type { ConfigurationSummary, DatasetIndex, Note, PricedOn, Refusal } from "../base/types.ts";
import { findCurve } from "../catalog/catalog.ts";
import { keyOf } from "../dataset/merge.ts";
import { distanceFrom, type Home } from "./recipes.ts";

/**
 * A visitor's submission or the caller's own measurements must not take over a query that did not name
 * their machine. So they come last, and are the default only where nothing else can price the formula.
 */
export function checkedFirst(
  candidates: ConfigurationSummary[],
  shipped: DatasetIndex,
): ConfigurationSummary[] {
  const machines = new Set(shipped.machines.map(({ id }) => id));
  return sort(candidates, ({ machine, self_reported }) =>
    self_reported ? 2 : machines.has(machine) ? 0 : 1,
  );
}

/** Those of the recipes' own provers come first. The sort keeps the usual order among equals. */
export function ranked(candidates: ConfigurationSummary[], homes: Home[]): ConfigurationSummary[] {
  // A size is the same on any library, so it does not outvote a time.
  const timed = homes.filter(({ isTimed }) => isTimed);
  const voters = timed.length > 0 ? timed : homes;
  return sort(candidates, (candidate) => sum(voters, (home) => distanceFrom(home, candidate)));
}

const twoAdicity = ({ curve }: ConfigurationSummary) => findCurve(curve)?.two_adicity ?? Infinity;

export const lacksArithmetic = ({ kind }: Refusal): boolean =>
  ["missing_operation", "missing_for_curve", "fft_too_large"].includes(kind);

/**
 * Whether another configuration could escape a refusal. Most are the formula's own fault. `reachable` is
 * all that `on` could move a part of the formula to, which is nothing where the formula has no `on`.
 */
export function mayEscape(
  { kind, subject = "" }: Refusal,
  refused: ConfigurationSummary,
  other: ConfigurationSummary,
  reachable: ConfigurationSummary[],
): boolean {
  const hasIt = ({ operations }: ConfigurationSummary) => operations.includes(subject);
  switch (kind) {
    case "missing_operation":
      return (
        other !== refused &&
        (hasIt(other) || reachable.some((one) => one.machine === other.machine && hasIt(one)))
      );
    case "missing_for_curve":
      return other.curve !== refused.curve;
    case "missing_for_machine":
      return other.machine !== refused.machine;
    case "fft_too_large":
      return twoAdicity(other) > twoAdicity(refused);
    default:
      return false;
  }
}

/** Whether another machine has measured more of the same library, and so could turn a lower bound into an estimate. */
export const mayComplete = (bounded: ConfigurationSummary, other: ConfigurationSummary): boolean =>
  other.curve === bounded.curve &&
  other.library === bounded.library &&
  !other.self_reported &&
  !other.own &&
  bounded.operations.every((operation) => other.operations.includes(operation)) &&
  other.operations.length > bounded.operations.length;

export function otherDefaultNote(
  refusal: Refusal,
  { curve, library, machine }: ConfigurationSummary,
): Note {
  const message = `This is priced on ${curve} / ${library} / ${machine}, since the default cannot price it. ${causeOf(refusal)}`;
  return { kind: "other_default", message };
}

/** The most threads that a configuration's operations use within a limit, if that is known. */
export const threadsWithin = (
  { threads }: ConfigurationSummary,
  limit = Infinity,
): number | undefined => threads.findLast((count) => count <= limit);

/** Lines on different libraries can differ by their threads more than by their work. */
export function unequalThreadsNotes(index: DatasetIndex, used: PricedOn[]): Note[] {
  // Whoever sets a part's threads with `on` means them to differ.
  if (used.length < 2 || new Set(used.map(({ threads }) => threads)).size > 1) return [];
  const counts = used.map((id) => {
    const summary = index.configurations.find((one) => keyOf(one) === keyOf(id));
    return summary && threadsWithin(summary, id.threads);
  });
  if (new Set(counts).size === 1) return [];
  const each = used.map(({ library }, i) => `${library} on ${counts[i] ?? "an unknown number"}`);
  const message = `The lines do not run on the same number of threads: ${[...new Set(each)].join(", ")}. To compare their work alone, limit the threads to 1.`;
  return [{ kind: "cores", message }];
}

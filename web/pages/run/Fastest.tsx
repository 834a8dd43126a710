import { greatest, least } from "d3-array";
import type { ReactNode } from "react";
import { plural } from "../../core/base/format.ts";
import { valueText } from "../../core/chart/text.ts";
import { CLOSE } from "../../core/views/winners.ts";
import { measurement } from "../../runner/record.ts";
import type { Outcome } from "../../runner/run.ts";
import { TUNED_STEPS } from "../../runner/workloads/tuned/workloads.ts";
import { medianText } from "./Timing.tsx";

const timeOf = (outcome: Outcome) => measurement(outcome, "prove")?.time as number;
const isOurs = ({ case: { workload } }: Outcome) =>
  TUNED_STEPS.some(({ id }) => id === workload.id);

/** zkgauge's own prover against the fastest other one, on the same threads. Nothing, unless both ran. */
export function Fastest({ proofs }: { proofs: Outcome[] }): ReactNode {
  const { threads, case: own } = greatest(proofs.filter(isOurs), (one) => one.threads) ?? {};
  const alike = proofs.filter((one) => one.threads === threads && one.case.size === own?.size);
  const ours = least(alike.filter(isOurs), timeOf);
  const other = least(
    alike.filter((one) => !isOurs(one)),
    timeOf,
  );
  if (!ours || !other) return null;
  const [first, second] = timeOf(other) < timeOf(ours) ? [other, ours] : [ours, other];
  const ratio = timeOf(second) / timeOf(first);
  const nameOf = (one: Outcome) =>
    isOurs(one) ? `zkgauge's own prover (${one.case.workload.label})` : one.case.workload.label;
  return (
    <p>
      Fastest here once warm, on {plural(ours.threads, "thread")}: <b>{nameOf(first)}</b>, at{" "}
      {medianText(first, "prove")}. {isOurs(second) ? "It beats" : "The next other is"}{" "}
      {nameOf(second)}, which takes {valueText(ratio, "ratio")} as long
      {ratio < CLOSE && ", and that is too close to call"}. Their first proofs took{" "}
      {medianText(first, "cold")} and {medianText(second, "cold")}.
    </p>
  );
}

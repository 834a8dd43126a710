// How one phase of an outcome is shown.
import type { ReactNode } from "react";
import { formatTime, plural } from "../../core/base/format.ts";
import { summarize } from "../../core/records/records.ts";
import type { Outcome } from "../../runner/outcome.ts";
import { measurement, type Timed } from "../../runner/record.ts";

/** Above this coefficient of variation, something else was using the device. */
const NOISY = 0.1;

export function medianText(outcome: Outcome, phase: Timed): string {
  const time = measurement(outcome, phase)?.time;
  return time === undefined ? "–" : formatTime(time);
}

export function Spread({ outcome, phase }: { outcome: Outcome; phase: Timed }): ReactNode {
  const samples = measurement(outcome, phase)?.samples;
  if (!samples) return "not measured";
  const { interval, variation = 0 } = summarize(samples);
  return (
    <>
      {interval?.map(formatTime).join(" to ") ?? "too few samples for an interval"}
      {outcome.isPartial && `, from ${plural(samples.length, "sample")} so far`}
      {variation > NOISY && (
        <span className="extrapolated">
          , noisy: the samples vary by {Math.round(variation * 100)}%
        </span>
      )}
    </>
  );
}

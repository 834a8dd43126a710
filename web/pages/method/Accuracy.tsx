import type { ReactNode } from "react";
import { type AccuracyRow, accuracyTable, type ProverTrial } from "../../core/views/method.ts";
import { DataTable } from "../../ui/DataTable.tsx";
import { AccuracyPlots } from "./AccuracyPlots.tsx";

const READING =
  "Absolute error in percent, as median / 90th percentile / worst, on this site's data.";
const CAVEAT =
  "A recipe has at most two fitted constants, and each error uses constants fitted without its machine or its circuit. The growth model's form, the recipes' operation counts and the intervals' widths were chosen with these same points in view, so expect somewhat more error on new data.";

const errorsOf = (method: string, errors: AccuracyRow["model"]) =>
  Object.fromEntries(
    (["median", "p90", "worst"] as const).map((name) => [
      `${method}_${name}_error_percent`,
      errors?.[name],
    ]),
  );

export function Accuracy({
  rows,
  trials,
}: {
  rows: AccuracyRow[];
  trials: ProverTrial[];
}): ReactNode {
  return (
    <>
      <h2>Estimating</h2>
      <p>
        A size that was measured is read off. For any other, time is a fixed overhead plus a rate
        times the work that the library does: an FFT runs on the next power of two, and an MSM
        follows the library's choice of window. Beyond a series' last size, the same code on other
        curves and machines shows how it goes on. The zk-Bench paper's method, linear interpolation
        and least squares on four samples, is there to choose too.
      </p>
      <p>
        Each 90% interval is as wide as these back-tests needed, and widens with every doubling
        beyond the data. It covers the error of estimating a run on the same machine and software.
        It does not cover your own machine, or a newer library.
      </p>
      <p>
        A prover's cost comes from the best evidence that there is: a run of the same circuit, else
        its recipe on the machine's arithmetic, corrected by its runs of other circuits. On a
        machine with runs alone, as published laptops and phones are, the recipe gives a time's
        shape and those runs its level. A prover that never ran there borrows from those that did,
        with a wider interval.
      </p>
      <h2>Accuracy</h2>
      {rows.length > 0 ? (
        <AccuracyPlots accuracy={rows} trials={trials} />
      ) : (
        <p role="status">The back-tests are still running. Reload in a minute.</p>
      )}
      <p>
        {READING} <code>npm run bench:accuracy</code> prints the same table.
      </p>
      <div className="wide-first">
        <DataTable
          label="Accuracy"
          {...accuracyTable(rows)}
          exported={() => ({
            caption: "The error of zkgauge's estimates in each back-test",
            data: rows.map(({ test, model, paper }) => ({
              test,
              points: model?.points,
              in_interval_percent: model?.coverage,
              ...errorsOf("zkgauge", model),
              ...errorsOf("paper", paper),
            })),
            sources: ["npm run bench:accuracy"],
            notes: [READING, CAVEAT],
          })}
        />
      </div>
      <p className="quiet">{CAVEAT}</p>
    </>
  );
}

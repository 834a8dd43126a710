import type { ReactNode } from "react";
import type { DisturbedRecord } from "../../core/views/method.ts";
import { Notes } from "../../ui/Notice.tsx";

const lineOf = ({ file, share, isKept }: DisturbedRecord) =>
  `${file.replace("/", ", ")}: ${Math.round(100 * share)}% disturbed, and ${isKept ? "kept" : "left out"}.`;

export function Measuring({ disturbed }: { disturbed: DisturbedRecord[] }): ReactNode {
  return (
    <>
      <h2>Measuring</h2>
      <p>
        Every benchmark becomes the same record, with its machine, library version, threads, date
        and samples. Ours use seeded random inputs that are prepared off the clock, warm up, and
        report the median. Each checks its answer: proofs are verified, and arithmetic is compared
        with big integers or known logarithms.
      </p>
      <p>
        Natively, the sizes of an operation take turns, with a reference loop between samples. A
        sample that the loop shows to have been disturbed is taken again, and none is rescaled. Each
        phase of a prover runs in a process of its own. In a browser the workloads take turns, so
        that a drift in the device's speed affects them alike. The spread of an arithmetic
        measurement is as wide as the central 90% of its samples, and is centred on it.
      </p>
      <p>
        A record in which half or more of the samples stayed disturbed is left out. The exception is
        one that measures something that no quiet record does: it is kept, and every estimate that
        rests on its disturbed samples says so.
      </p>
      {disturbed.length > 0 && (
        <details>
          <summary>The disturbed records</summary>
          <Notes notes={disturbed.map(lineOf)} />
        </details>
      )}
    </>
  );
}

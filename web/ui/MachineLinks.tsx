import type { ReactNode } from "react";
import { formatCall } from "../core/base/format.ts";
import type { BenchRecord } from "../core/base/types.ts";
import { isSized } from "../core/catalog/catalog.ts";
import { machineOf } from "../core/dataset/dataset.ts";
import { siteUrl } from "./site.ts";

export function MachineLinks({ record }: { record: BenchRecord }): ReactNode {
  const series = record.series.find(({ operation }) => isSized(operation)) ?? record.series[0];
  if (!series) return "It has prover runs only, so there is no operation to price.";
  const { curve, library, operation, points } = series;
  const machine = machineOf(record).id;
  const size = points.at(-1)?.size ?? 1;
  const f = isSized(operation) ? formatCall(operation, size) : operation;
  // An import stands beside the libraries of any machine, and the usual one has the most.
  const where = record.source.kind !== "imported" && { machine };
  const compared = {
    op: operation,
    curve,
    ...where,
    ...(isSized(operation) && { size: `${size}` }),
  };
  return (
    <>
      <a href={siteUrl(`?${new URLSearchParams({ f, curve, library, machine })}`)}>
        Price a formula
      </a>{" "}
      · <a href={siteUrl(`charts/?${new URLSearchParams(compared)}`)}>Compare it with others</a>
    </>
  );
}

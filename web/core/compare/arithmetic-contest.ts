// The rows and columns of the Arithmetic tab's table.
import { max } from "d3-array";
import { plural } from "../base/format.ts";
import { isSized } from "../catalog/catalog.ts";
import { securityOfCurve } from "../catalog/security.ts";
import type { Estimator } from "../formula/estimator.ts";
import { type Contender, type Contenders, isSmallField } from "./arithmetic-rows.ts";
import { type Contest, detailOf, type Entrant, type Measure } from "./contest.ts";
import { KEY_OPERATIONS, operationCell, operationLine, seriesOf } from "./operations.ts";

const MOST_COUNTED = 4;

/** The weightiest key operations that two contenders both have. Failing those, the first column. */
export function usuallyCounted(contenders: Contender[], measures: Measure[]): string[] {
  let [counted, complete] = [[] as string[], contenders];
  for (const id of KEY_OPERATIONS) {
    const having = complete.filter((one) => seriesOf(one, id));
    if (having.length < Math.min(contenders.length, 2) || counted.length === MOST_COUNTED) continue;
    [counted, complete] = [[...counted, id], having];
  }
  return counted.length > 0 ? counted : measures.slice(0, 1).map(({ id }) => id);
}

const distinct = (values: (string | undefined)[]) =>
  [...new Set(values)].filter(Boolean).join(", ");

function emptyEntrant({ name, isOwn, curve, series }: Contender): Entrant {
  const threads = max(series, (one) => (isSized(one.operation) ? one.threads : undefined));
  const hasFewer = series.some((one) => (one.threads ?? Infinity) < (threads ?? 0));
  const bits = securityOfCurve(curve)?.bits;
  const text = bits ? `${bits} bits` : isSmallField(curve) ? "no curve" : "unknown";
  return {
    name,
    isOwn,
    detail: detailOf(
      // A version may go on to name its branch, which a figure's tooltip has.
      distinct(series.map(({ library_version }) => library_version?.split(" ")[0])),
      threads && `${hasFewer ? "up to " : ""}${plural(threads, "thread")}`,
      distinct(series.map(({ date }) => date?.slice(0, 4))),
    ),
    cells: new Map(),
    gaps: new Map(),
    properties: { security: { text, order: -(bits ?? 0) } },
  };
}

/** Its entrants are in the order of the contenders. */
export async function operationContest(
  estimator: Estimator,
  { contenders, called, context, entrantLabel }: Contenders,
  measures: Measure[],
): Promise<Contest> {
  const byId = new Map(measures.map((measure) => [measure.id, measure]));
  const entrants: Entrant[] = [];
  for (const contender of contenders) {
    const entrant = emptyEntrant(contender);
    for (const series of contender.series) {
      const found = await operationCell(
        estimator,
        contender,
        series,
        byId.get(series.operation) as Measure,
      );
      if (typeof found === "string") entrant.gaps.set(series.operation, found);
      else entrant.cells.set(series.operation, found);
    }
    entrants.push(entrant);
  }
  return {
    context,
    entrantLabel,
    measures,
    properties: [{ id: "security", label: "Security" }],
    entrants,
    notes: [],
    lineOf: ({ name }, measure) => operationLine(estimator, called(name), measure),
  };
}

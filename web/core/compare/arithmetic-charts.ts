// Other ways to draw the Arithmetic tab's ranked measure.
import type { Configuration, Query } from "../base/types.ts";
import { isSized } from "../catalog/catalog.ts";
import type { Chart, Datum } from "../chart/types.ts";
import { onOneLine } from "../formula/caption.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { verdict } from "../views/verdict.ts";
import { byValue } from "../views/winners.ts";
import type { Contender, Contenders } from "./arithmetic-rows.ts";
import { type Choices, labelWithSize, type Measure } from "./contest.ts";
import { estimatedDatum } from "./formulas.ts";
import { callOf, measuredLine, seriesOf } from "./operations.ts";
import { OVERALL } from "./overall.ts";
import { figureOf } from "./ranking.ts";
import { charted, type Shown, type View } from "./view.ts";

const CORES = [1, 2, 4, 8, 16, 32, 64];

/** Leaves out what has no divisor. */
function divided(data: Datum[], divisorOf: (datum: Datum) => number | undefined): Datum[] {
  return data.flatMap((datum) => {
    const divisor = divisorOf(datum);
    const over = (value?: number) => value && value / (divisor as number);
    return divisor
      ? [{ ...datum, value: over(datum.value), low: over(datum.low), high: over(datum.high) }]
      : [];
  });
}

const perElement = (chart: Chart): Chart => ({
  ...chart,
  title: `${chart.title}, per element`,
  data: divided(chart.data, ({ x }) => x),
});

function againstBaseline(chart: Chart, baseline: string): Chart {
  const base = chart.data.filter(({ series }) => series === baseline);
  const data = divided(chart.data, (datum) => base.find(({ x }) => x === datum.x)?.value);
  return { ...chart, title: `${chart.title}, as a ratio to ${baseline}`, unit: "ratio", data };
}

/** Measured where a thread count was measured at this size, and otherwise rescaled by the estimator. */
async function againstCores(
  estimator: Estimator,
  { title, unit, picked, notes = [] }: Chart,
  { id, at }: Measure,
  contenders: Contender[],
  queryFor: (contender: Contender) => Query,
): Promise<Chart> {
  const pointOf = async (contender: Contender, cores: number): Promise<Datum[]> => {
    const series = contender.measured.find((one) => one.operation === id && one.threads === cores);
    const measured = series && measuredLine(contender, series).find(({ x }) => x === at);
    if (measured) return [{ ...measured, x: cores }];
    const query = { ...queryFor(contender), threads: undefined, cores };
    const answer = await estimator.estimate(query);
    if (isRefused(answer)) return [];
    const datum = estimatedDatum(contender, answer.amount, onOneLine(query.formula));
    // Another count of cores is a guess beyond the data, even at a size that was measured.
    return [
      { ...datum, x: cores, estimate: datum.estimate === "at_least" ? "at_least" : "extrapolated" },
    ];
  };
  const points = contenders.flatMap((one) => CORES.map((cores) => pointOf(one, cores)));
  const data = (await Promise.all(points)).flat();
  const absent = contenders.flatMap(({ name }) =>
    data.some(({ series }) => series === name) ? [] : name,
  );
  return {
    kind: "lines",
    title,
    unit,
    picked,
    xLabel: "Cores",
    xUnit: "count",
    data,
    notes: [
      ...notes,
      ...(absent.length > 0
        ? [
            `The cores that these ran on are not known, so they are not drawn: ${absent.join("; ")}.`,
          ]
        : []),
      "Counts that were not measured are estimated by Amdahl's law, as fitted on servers of several sizes.",
      "Cores are counted as the machine's own are. Where two vCPUs share a physical core, the second gains nothing.",
    ],
  };
}

/** The native measurements of a browser's hardware, library and curve. */
function nativeTwin(
  estimator: Estimator,
  all: Configuration[],
  { curve, library, machine }: Configuration,
): Configuration | undefined {
  const hardware = estimator.index.machines.find(({ id }) => id === machine)?.hardware.id;
  if (hardware === machine) return undefined;
  return all.find(
    (one) => one.machine === hardware && one.library === library && one.curve === curve,
  );
}

/** Each browser series over the native one on as many threads. */
function browserSlowdown(
  estimator: Estimator,
  { title, xLabel, sizeUnit, picked }: Chart,
  operation: string,
  contenders: Contender[],
  all: Configuration[],
): Chart {
  const data = contenders.flatMap((contender) => {
    const series = seriesOf(contender, operation);
    const native = nativeTwin(estimator, all, contender)?.series.find(
      (one) => one.operation === operation && one.threads === series?.threads,
    );
    if (!series || !native) return [];
    const note = `Natively: version ${native.library_version ?? "not stated"}, from ${native.source}.`;
    const own = measuredLine(contender, series).map((datum) => ({ ...datum, note }));
    return divided(own, ({ x = 1 }) => native.times[native.sizes.indexOf(x)]);
  });
  const isSingle = data.every(({ x }) => x === undefined);
  return {
    kind: isSingle ? "bars" : "lines",
    title: `${title}, over its native time`,
    unit: "ratio",
    xLabel,
    sizeUnit,
    picked,
    data: isSingle ? data.sort(byValue) : data,
  };
}

const CHARTS = {
  time: "Time",
  ratio: "Ratio to one line",
  element: "Time per element",
  cores: "Time against cores",
  heat: "Heat map",
  browser: "Browser against native",
};
type ChartId = keyof typeof CHARTS;

/** Offers the charts that suit the measure `by`. It gives what draws the chosen one, from a view and a formula's queries. */
export function chooseChart(
  estimator: Estimator,
  all: Configuration[],
  { contenders, called, context }: Contenders,
  by: string,
  choices: Choices,
): (view: View, queryFor?: (contender: Contender) => Query) => Promise<Shown> {
  const isOperation = contenders.some((one) => seriesOf(one, by));
  const hasSizes = isOperation && isSized(by);
  const suits: Record<ChartId, boolean> = {
    time: true,
    ratio: true,
    element: hasSizes,
    cores: hasSizes || !isOperation,
    heat: hasSizes,
    browser: isOperation && contenders.some((one) => nativeTwin(estimator, all, one)),
  };
  const offered = (Object.keys(CHARTS) as ChartId[]).filter((id) => by !== OVERALL && suits[id]);
  const id = choices.choose(
    "view",
    "Chart",
    offered.map((one) => [one, CHARTS[one]]),
  );
  return async ({ ranking, chart, answer }, queryFor) => {
    const { measure } = ranking;
    const entrants = charted(ranking, chart.picked);
    const drawn = entrants.map(({ name }) => called(name));
    switch (id) {
      case "element":
        return { chart: perElement(chart), answer };
      case "ratio":
        return { chart: againstBaseline(chart, chart.picked ?? drawn[0]?.name ?? ""), answer };
      case "heat":
        return { chart: { ...chart, kind: "heat" }, answer };
      case "cores": {
        const title = `${labelWithSize(measure)}, against cores: ${context}`;
        const ofOperation = ({ curve, library, machine }: Contender): Query => ({
          ...{ curve, library, machine },
          formula: callOf(by),
          set: { n: String(measure.at) },
        });
        const ranked = entrants.flatMap((one) => (figureOf(one, measure) ? called(one.name) : []));
        const cores = againstCores(
          estimator,
          { ...chart, title },
          measure,
          ranked,
          queryFor ?? ofOperation,
        );
        return { chart: await cores, answer: undefined };
      }
      case "browser": {
        const slowdown = browserSlowdown(estimator, chart, by, drawn, all);
        return { chart: slowdown, answer: verdict(slowdown, "slowed least") };
      }
      default:
        return { chart, answer };
    }
  };
}

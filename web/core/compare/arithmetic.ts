// The Arithmetic tab: libraries and curves, or machines, against operations.
import { max } from "d3-array";
import { plural } from "../base/format.ts";
import type { Configuration, Query } from "../base/types.ts";
import { isSized } from "../catalog/catalog.ts";
import { sizeWithUnit } from "../chart/text.ts";
import { securityOfCurve } from "../cost/security.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { verdict, winnerClause } from "../views/verdict.ts";
import { leadersOf } from "../views/winners.ts";
import {
  againstBaseline,
  againstCores,
  browserSlowdown,
  nativeTwin,
  perElement,
} from "./arithmetic-charts.ts";
import {
  type Contender,
  chooseContenders,
  isSmallField,
  isStrong,
  STRONG_BITS,
} from "./arithmetic-rows.ts";
import {
  type Cell,
  type Contest,
  detailOf,
  type Entrant,
  labelWithSize,
  type Measure,
  namesIn,
} from "./contest.ts";
import {
  EXAMPLE_FORMULA,
  formulaLine,
  OWN_FORMULA,
  ownFormula,
  type Priced,
  priceFormula,
  READY,
} from "./formulas.ts";
import {
  callOf,
  KEY_OPERATIONS,
  operationCell,
  operationLine,
  operationMeasures,
  seriesOf,
  sizesOf,
} from "./operations.ts";
import { OVERALL, withOverall } from "./overall.ts";
import { rankedFigures } from "./ranking.ts";
import { charted, type Tab, type View, viewOf } from "./view.ts";

const CHARTS = {
  time: "Time",
  element: "Time per element",
  ratio: "Ratio to one line",
  cores: "Time against cores",
  heat: "Heat map",
  browser: "Browser against native",
};
const MOST_COUNTED = 4;
type ChartId = keyof typeof CHARTS;

/** The weightiest key operations that two contenders both have. Failing those, the first column. */
function usuallyCounted(contenders: Contender[], measures: Measure[]): string[] {
  let [counted, complete] = [[] as string[], contenders];
  for (const id of KEY_OPERATIONS) {
    const having = complete.filter((one) => seriesOf(one, id));
    if (having.length < Math.min(contenders.length, 2) || counted.length === MOST_COUNTED) continue;
    [counted, complete] = [[...counted, id], having];
  }
  return counted.length > 0 ? counted : measures.slice(0, 1).map(({ id }) => id);
}

function securityCell(curve: string) {
  const bits = securityOfCurve(curve)?.bits;
  const text = bits ? `${bits} bits` : isSmallField(curve) ? "no curve" : "unknown";
  return { text, order: -(bits ?? 0) };
}

function entrantOf(
  { name, isOwn, curve, series }: Contender,
  found: [string, Cell | string][],
): Entrant {
  const distinct = (values: (string | undefined)[]) =>
    [...new Set(values)].filter(Boolean).join(", ");
  const threads = max(series, (one) => (isSized(one.operation) ? one.threads : undefined));
  return {
    name,
    isOwn,
    detail: detailOf(
      // A version may go on to name its branch, which a figure's tooltip has.
      distinct(series.map(({ library_version }) => library_version?.split(" ")[0])),
      threads && plural(threads, "thread"),
      distinct(series.map(({ date }) => date?.slice(0, 4))),
    ),
    cells: new Map(found.filter((one): one is [string, Cell] => typeof one[1] !== "string")),
    gaps: new Map(found.filter((one): one is [string, string] => typeof one[1] === "string")),
    properties: { security: securityCell(curve) },
  };
}

async function entrantsOf(
  estimator: Estimator,
  contenders: Contender[],
  measures: Measure[],
  priced?: Priced,
): Promise<Entrant[]> {
  const byId = new Map(measures.map((measure) => [measure.id, measure]));
  const entrants: Entrant[] = [];
  for (const [i, contender] of contenders.entries()) {
    const found: [string, Cell | string][] = priced
      ? [[priced.measure.id, priced.cells[i] ?? ""]]
      : [];
    for (const series of contender.series) {
      const measure = byId.get(series.operation) as Measure;
      found.push([measure.id, await operationCell(estimator, contender, series, measure)]);
    }
    entrants.push(entrantOf(contender, found));
  }
  return entrants;
}

/** A weaker curve is faster for being weaker, so the best of the strong ones is named too. */
function strongRemark({ ranking }: View, byName: Map<string, Contender>): string[] {
  const curveOf = ({ series }: Cell) => byName.get(series)?.curve ?? "";
  const figures = rankedFigures(ranking);
  const strong = figures.filter((figure) => isStrong(curveOf(figure)));
  const bits = figures[0] && securityOfCurve(curveOf(figures[0]))?.bits;
  if (!bits || bits >= STRONG_BITS || strong.length === 0) return [];
  const { lowest, unit } = ranking.measure;
  const clause = winnerClause(strong, lowest, unit === "ratio" ? undefined : unit);
  const weak = leadersOf(figures)[0]?.about?.curve;
  return [`${weak} has ${bits} bits of security. At ${STRONG_BITS} bits or more, ${clause}.`];
}

function chartsFor(
  by: string,
  hasSizes: boolean,
  isOperation: boolean,
  hasTwin: boolean,
): ChartId[] {
  if (by === OVERALL) return [];
  if (!isOperation) return ["time", "ratio", "cores"];
  const sized: ChartId[] = hasSizes ? ["element", "cores", "heat"] : [];
  return ["time", "ratio", ...sized, ...(hasTwin ? ["browser" as const] : [])];
}

export function arithmeticTab(estimator: Estimator, all: Configuration[]): Tab {
  const usual = estimator.select({});
  return (choices) => {
    const { contenders, context, entrantLabel, threads, remarks } = chooseContenders(
      estimator.index,
      all,
      choices,
      isRefused(usual) ? "" : usual.machine,
    );
    const { sizes, usual: usualSize } = sizesOf(contenders);
    const sizeChoices = sizes.map((one) => [String(one), sizeWithUnit(one)] as const);
    const size =
      Number(choices.choose("size", "Size", sizeChoices, String(usualSize))) || usualSize;
    const operations = operationMeasures(contenders, size);
    const by = choices.choose("op", "Rank by", [
      [OVERALL, "Overall"],
      ...Object.entries(READY).flatMap(([id, { label, needs }]) =>
        !needs || operations.some((one) => one.id === needs) ? [[id, label] as const] : [],
      ),
      [OWN_FORMULA, "Your own formula…"],
      ...operations.map(({ id, label }) => [id, label] as const),
    ]);
    const operation = operations.find(({ id }) => id === by);
    const hasTwin = contenders.some((one) => nativeTwin(estimator, all, one));
    const charts = chartsFor(by, operation?.at !== undefined, Boolean(operation), hasTwin);
    const shown = choices.choose(
      "view",
      "Chart",
      charts.map((id) => [id, CHARTS[id]]),
    );

    return async () => {
      const ticked = choices.text("count");
      const counted =
        ticked === undefined ? usuallyCounted(contenders, operations) : namesIn(ticked);
      const formula =
        by === OWN_FORMULA ? ownFormula(choices.text("f") ?? EXAMPLE_FORMULA) : READY[by];
      const priced =
        formula && (await priceFormula(estimator, contenders, by, formula, size, threads));
      const byName = new Map(contenders.map((one) => [one.name, one]));
      const contenderOf = ({ name }: Entrant) => byName.get(name) as Contender;
      const queryFor = (one: Contender): Query => {
        const { curve, library, machine } = one;
        const set = { n: String(operation?.at) };
        return priced?.queryFor(one) ?? { curve, library, machine, formula: callOf(by), set };
      };
      const measures = operations.map((one) => ({ ...one, isCounted: counted.includes(one.id) }));
      const overall = withOverall(
        {
          context,
          entrantLabel,
          measures,
          properties: [{ id: "security", label: "Security" }],
          entrants: await entrantsOf(estimator, contenders, operations, priced),
          notes: remarks,
          lineOf: (entrant, measure) =>
            priced
              ? formulaLine(estimator, contenderOf(entrant), queryFor(contenderOf(entrant)), sizes)
              : operationLine(estimator, contenderOf(entrant), measure),
        },
        namesIn(choices.text("without")),
      );
      const contest: Contest = priced
        ? { ...overall, measures: [priced.measure, ...overall.measures] }
        : overall;
      const ifNone =
        by === OVERALL
          ? "nothing can be ranked. Tick operations that some row has."
          : priced?.problem && `nothing here can be priced. ${priced.problem}`;
      const view = await viewOf(contest, by, choices, ifNone);
      const { chart, ranking } = view;
      const drawn = charted(ranking, chart.picked).map(contenderOf);
      const others: Record<ChartId, () => Partial<View> | Promise<Partial<View>>> = {
        time: () => ({}),
        element: () => ({ chart: perElement(chart) }),
        ratio: () => ({ chart: againstBaseline(chart, chart.picked ?? drawn[0]?.name ?? "") }),
        heat: () => ({ chart: { ...chart, kind: "heat" } }),
        cores: async () => ({
          chart: {
            ...(await againstCores(estimator, chart, ranking.measure, drawn, queryFor)),
            title: `${labelWithSize(ranking.measure)}, against cores: ${context}`,
          },
          answer: undefined,
        }),
        browser() {
          const slowdown = browserSlowdown(estimator, chart, by, drawn, all);
          return { chart: slowdown, answer: verdict(slowdown, "slowed least") };
        },
      };
      return {
        ...view,
        remarks: [...remarks, ...strongRemark(view, byName), ...view.remarks],
        ...(await others[shown]?.()),
      };
    };
  };
}

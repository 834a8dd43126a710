// The Arithmetic tab: libraries and curves, or machines, against operations.
import { listed } from "../base/prose.ts";
import type { Configuration } from "../base/types.ts";
import { securityOfCurve } from "../catalog/security.ts";
import { sizeWithUnit } from "../chart/text.ts";
import { keyOf } from "../dataset/merge.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { chooseChart } from "./arithmetic-charts.ts";
import { operationContest, usuallyCounted } from "./arithmetic-contest.ts";
import { type Contenders, chooseContenders, isStrong, STRONG_BITS } from "./arithmetic-rows.ts";
import { type Cell, type Contest, labelWithSize, namesIn } from "./contest.ts";
import { formulaCalled, formulaChoices, priceFormula, withFormula } from "./formulas.ts";
import { operationMeasures, sizesOf } from "./operations.ts";
import { OVERALL, withOverall } from "./overall.ts";
import { type Ranking, rankedFigures } from "./ranking.ts";
import { keepingLast } from "./selecting.ts";
import { clauseOn, type Tab, viewOf } from "./view.ts";

/** A weaker curve is faster for being weaker, so the best of the strong ones is named too. */
function strongRemark(ranking: Ranking, { called }: Contenders): string[] {
  const curveOf = ({ series }: Cell) => called(series).curve;
  const figures = rankedFigures(ranking);
  const [best, strong] = [figures[0], figures.filter((figure) => isStrong(curveOf(figure)))];
  const bits = best && securityOfCurve(curveOf(best))?.bits;
  if (!bits || bits >= STRONG_BITS || strong.length === 0) return [];
  const weak = `${called(best.series).labels.curve} has ${bits} bits of security.`;
  return [`${weak} At ${STRONG_BITS} bits or more, ${clauseOn(strong, ranking.measure)}.`];
}

/** The operations of the ranking that could not be shown at the chosen size. */
function sizeRemarks({ contest, measure }: Ranking, size: number): string[] {
  const ranked =
    measure.id === OVERALL ? contest.measures.filter(({ isCounted }) => isCounted) : [measure];
  const moved = ranked.filter(({ at }) => at !== undefined && at !== size).map(labelWithSize);
  return moved.length > 0
    ? [`Too little was measured near ${sizeWithUnit(size)}, so this has ${listed(moved)}.`]
    : [];
}

export function arithmeticTab(estimator: Estimator, all: Configuration[]): Tab {
  const usual = estimator.select({});
  const last = keepingLast<Promise<Contest>>();
  return (choices) => {
    const rows = chooseContenders(
      estimator.index,
      all,
      choices,
      isRefused(usual) ? "" : usual.machine,
    );
    const { sizes, usual: usualSize } = sizesOf(rows.contenders);
    const sizeChoices = sizes.map((one) => [String(one), sizeWithUnit(one)] as const);
    const size =
      Number(choices.choose("size", "Size", sizeChoices, String(usualSize))) || usualSize;
    const operations = operationMeasures(rows.contenders, size);
    const by = choices.choose("op", "Rank by", [
      [OVERALL, "Overall"],
      ...formulaChoices(operations),
      ...operations.map(({ id, label }) => [id, label] as const),
    ]);
    const redrawn = chooseChart(estimator, all, rows, by, choices);

    return async () => {
      const key = [...rows.contenders.map(keyOf), rows.context, rows.threads, size].join();
      const measured = await last(key, () => operationContest(estimator, rows, operations));
      const [ticked, without] = [choices.text("count"), namesIn(choices.text("without"))];
      const counted =
        ticked === undefined ? usuallyCounted(rows.contenders, operations) : namesIn(ticked);
      const scored = withOverall(measured, counted, without);
      const formula = formulaCalled(by, choices.text("f"));
      const priced = formula && (await priceFormula(estimator, rows, by, formula, size));
      const contest = priced ? withFormula(scored, priced, estimator, rows, sizes) : scored;
      const ifNone =
        by === OVERALL
          ? "nothing can be ranked. Tick operations that some row has."
          : priced?.problem && `nothing here can be priced. ${priced.problem}`;
      const warningsOn = (ranking: Ranking) => [
        ...rows.remarks,
        ...sizeRemarks(ranking, size),
        ...strongRemark(ranking, rows),
      ];
      const view = await viewOf(contest, by, choices, { ifNone, warningsOn });
      return { ...view, ...(await redrawn(view, priced?.queryFor)) };
    };
  };
}

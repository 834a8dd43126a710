// The Devices tab: who is fastest, how many devices prove in a time, and where the visitor's stands.
import { formatCount, formatTime, plural } from "../../core/base/format.ts";
import { valueText } from "../../core/chart/text.ts";
import type { Chart, Datum } from "../../core/chart/types.ts";
import { type Choices, labelWithSize } from "../../core/compare/contest.ts";
import { type Ranking, rankedFigures } from "../../core/compare/ranking.ts";
import { type Shown, type View, viewOf } from "../../core/compare/view.ts";
import { type Device, isSubmissionOf } from "../../core/dataset/devices.ts";
import { byValue } from "../../core/views/winners.ts";
import { STOCK_PROOF } from "../../runner/plan.ts";
import { contestOf, entrantsOf, workloadsOf } from "./contest.ts";

const MOST_STEPS = 200;

/** A model whose only submission is a run in the visitor's browser would be that device a second time. */
const isOnlyRunOf = ({ runs }: Device, stored: Device) =>
  runs.every((run) => stored.runs.some(({ ns }) => isSubmissionOf(run, ns)));

const KINDS: [id: string, label: string, has: (device: Device, stored: Device[]) => boolean][] = [
  ["all", "All", (device, stored) => !stored.some((own) => isOnlyRunOf(device, own))],
  ["submitted", "Self-reported only", ({ kind }) => kind === "submitted"],
  ["measured", "Without the self-reported", ({ kind }) => kind !== "submitted"],
];

const failuresIn = ({ rows, measure }: Ranking) =>
  rows.filter(({ entrant, isOut }) => !isOut && entrant.cells.get(measure.id)?.failure).length;

function shareSentence(ranking: Ranking, limit: number | undefined): string {
  const [figures, failed] = [rankedFigures(ranking), failuresIn(ranking)];
  const within = figures.filter(({ value = 0 }) => value <= (limit ?? Infinity)).length;
  const tried = figures.length + failed;
  const crashed = failed > 0 ? `, counting ${formatCount(failed)} that crashed` : "";
  return `${valueText((100 * within) / tried, "percent")} prove${limit ? ` within ${formatTime(limit)}` : " it"}: ${formatCount(within)} of ${plural(tried, "device")}${crashed}.`;
}

/** How the visitor's device did. */
function ownSentences(ranking: Ranking): string[] {
  const { entrant, place } = ranking.rows.find((row) => row.entrant.isOwn) ?? {};
  const { value, failure } = entrant?.cells.get(ranking.measure.id) ?? {};
  const unranked = entrant?.gaps.get(ranking.measure.id);
  const ranked = formatCount(rankedFigures(ranking).length);
  return [
    value &&
      place &&
      `Yours takes ${formatTime(value)}, and ranks ${formatCount(place)} of ${ranked}.`,
    unranked && `Yours took ${unranked}`,
    failure && `It failed on yours: ${failure}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** Every proof that the visitor's device made, to see which hash and arity it can afford. */
function ownProofs({ contest }: Ranking, limit: number | undefined): Shown[] {
  const own = contest.entrants.find(({ isOwn }) => isOwn);
  const data = contest.measures.flatMap((measure): Datum[] => {
    const cell = own?.cells.get(measure.id);
    const isHighlighted = (cell?.value ?? Infinity) <= (limit ?? 0);
    return cell ? [{ ...cell, label: labelWithSize(measure), isHighlighted }] : [];
  });
  if (data.length < 2) return [];
  const within = data
    .sort(byValue)
    .flatMap(({ label, isHighlighted }) => (isHighlighted ? [label] : []));
  return [
    {
      chart: { kind: "bars", title: `Warm proofs on ${own?.name}`, unit: "time", data },
      answer: limit
        ? `Within ${formatTime(limit)}: ${within.join("; ") || "none of these"}.`
        : undefined,
    },
  ];
}

/** It stays below 100% by the share that failed. */
function shareChart(ranking: Ranking, limit: number | undefined): Chart {
  const finished = rankedFigures(ranking);
  const [tried, stride] = [
    finished.length + failuresIn(ranking),
    Math.ceil(finished.length / MOST_STEPS),
  ];
  const data = finished.flatMap((figure, i): Datum[] => {
    const {
      series: label,
      value: x,
      threads,
      version,
      date,
      source,
      isHighlighted: isOwn,
    } = figure;
    if (i % stride !== 0 && i !== finished.length - 1 && !isOwn) return [];
    const step = {
      series: "Devices that have proved",
      colour: 0,
      label,
      x,
      value: (100 * (i + 1)) / tried,
    };
    return [{ ...step, threads, version, date, source, isHighlighted: isOwn || stride === 1 }];
  });
  const isInView =
    limit &&
    limit >= (finished[0]?.value ?? 0) / 1.6 &&
    limit <= (finished.at(-1)?.value ?? 0) * 1.6;
  return {
    kind: "share",
    title: `Share of devices that prove in a time: ${labelWithSize(ranking.measure)}`,
    unit: "percent",
    xUnit: "time",
    xLabel: "Proving time",
    data,
    guide: isInView ? [0, 100].map((value) => ({ x: limit, value })) : [],
    notes: isInView ? [`The dotted line is at ${formatTime(limit)}.`] : [],
  };
}

/** The tab takes the longest time that counts as proving, in nanoseconds. */
export function devicesTab(
  devices: Device[],
): (choices: Choices, limit?: number) => () => Promise<View> {
  const entrants = entrantsOf(devices);
  const stored = devices.filter(({ kind }) => kind === "own" || kind === "imported");
  const kinds = KINDS.flatMap(([id, label, has]) => {
    const own = devices.filter((device) => has(device, stored));
    const rows = own.flatMap((device) => entrants.get(device) ?? []);
    return own.length > 0 ? [{ id, label, rows, workloads: workloadsOf(own) }] : [];
  });
  return (choices, limit) => {
    const kind = choices.choose(
      "kind",
      "Results",
      kinds.map(({ id, label }) => [id, label]),
    );
    const { rows = [], workloads = [] } = kinds.find(({ id }) => id === kind) ?? {};
    const offered = workloads.map((one) => [one.id, labelWithSize(one)] as const);
    const by = choices.choose("workload", "Rank by", offered, STOCK_PROOF);
    return async () => {
      if (!by) throw new Error("No device has run a proof yet. Run one on yours.");
      const view = await viewOf(contestOf(rows, workloads, by), by, choices, {
        ifNone: "no device has finished.",
      });
      const { ranking } = view;
      const isTried = rankedFigures(ranking).length + failuresIn(ranking) > 0;
      const share = isTried ? [shareSentence(ranking, limit)] : [];
      return {
        ...view,
        remarks: [...share, ...ownSentences(ranking), ...view.remarks],
        others: [
          ...(rankedFigures(ranking).length > 1
            ? [{ chart: shareChart(ranking, limit), answer: share[0] }]
            : []),
          ...ownProofs(ranking, limit),
        ],
      };
    };
  };
}

// What a run's card says. It is made from the record alone, so a link and a picture say the same as the page.
import { extent, greatest, group, max, sort } from "d3-array";
import { formatCall, formatCount, formatTime, plural } from "../../core/base/format.ts";
import type { Table } from "../../core/base/table.ts";
import type { BenchRecord, Phase, ProverRun } from "../../core/base/types.ts";
import { isSized, libraryLabel } from "../../core/catalog/catalog.ts";
import type { Datum } from "../../core/chart/types.ts";
import { machineOf } from "../../core/dataset/dataset.ts";
import { type Device, isSubmissionOf, spreadOf, workloadKey } from "../../core/dataset/devices.ts";
import { phaseOf } from "../../core/dataset/runs.ts";
import { MARK_TEXTS } from "../../core/records/mark-texts.ts";
import { marksOf } from "../../core/records/marks.ts";
import { ratioText, winnerClause } from "../../core/views/verdict.ts";
import { beats } from "../../core/views/winners.ts";
import { STOCK_PROOF, TUNED_PROOF } from "../../runner/plan.ts";
import { proofNameOf, workloadOf } from "../../runner/workloads/index.ts";

export interface Figure {
  time: string;
  /** The shortest and the longest of its samples, and how many there are. */
  spread: string;
}

export interface Entry {
  label: string;
  warm: Figure;
  first?: Figure;
}

export interface Card {
  /** What was proved or timed. */
  title: string;
  entries: Entry[];
  sentences: string[];
  /** The proof by which the device is ranked. */
  ranked?: { workload: string; label: string; ns: number };
}

const MOST_ENTRIES = 2;
const NAMES: Record<string, string> = {
  [STOCK_PROOF]: "halo2 with the stock prover",
  [TUNED_PROOF]: "halo2 with our prover",
};

const proving = (run: ProverRun) => phaseOf(run, "prove") as Phase & { time: number };
const hasSpread = (run: ProverRun) => (proving(run).samples?.length ?? 0) > 1;
const labelOf = ({ circuit, size }: ProverRun) =>
  NAMES[circuit] ?? proofNameOf(circuit, size).label;

function figureOf(time: number, noun: string, samples: number[] = [time]): Figure {
  const ends = (extent(samples) as number[]).map(formatTime).join(" to ");
  return {
    time: formatTime(time),
    spread: samples.length > 1 ? `${ends}, in ${plural(samples.length, noun)}` : `from one ${noun}`,
  };
}

function entryOf(run: ProverRun): Entry {
  const { time, samples, cold, cold_samples } = proving(run);
  return {
    label: labelOf(run),
    warm: figureOf(time, "proof", samples),
    first: cold ? figureOf(cold, "fresh start", cold_samples) : undefined,
  };
}

function datumOf(run: ProverRun): Datum {
  const { time: value, samples = [value] } = proving(run);
  const [low, high] = samples.length > 1 ? spreadOf(samples) : [];
  return { series: labelOf(run), value, low, high, source: "", colour: 0 };
}

/** The proofs that may be compared: those of one statement and size, timed in the same way, fastest first. */
function rivalsIn(proofs: ProverRun[]): ProverRun[] {
  const subjectOf = ({ circuit, statement }: ProverRun) =>
    `${workloadOf(circuit)?.section} ${statement}`;
  const [alike = []] = group(proofs, subjectOf).values();
  const largest = alike.filter(({ size }) => size === max(alike, (run) => run.size));
  const onMostThreads = [...group(largest, ({ circuit }) => circuit).values()].map(
    (own) => greatest(own, ({ threads }) => threads) as ProverRun,
  );
  return sort(onMostThreads, (run) => proving(run).time);
}

function threadsSentence(rivals: ProverRun[], proofs: ProverRun[]): string[] {
  for (const run of rivals.filter(({ threads = 1 }) => threads > 1)) {
    const alone = proofs.find((one) => workloadKey(one) === workloadKey(run) && one.threads === 1);
    if (!alone || ![alone, run].every(hasSpread)) continue;
    const [many, one] = [datumOf(run), datumOf(alone)];
    const gained = proving(alone).time / proving(run).time;
    const gain = beats(many, one)
      ? `made it ${ratioText(gained)} times as fast`
      : beats(one, many)
        ? `made it take ${ratioText(1 / gained)} times as long`
        : "gave no clear gain";
    return [
      `On one thread, ${labelOf(run)} takes ${formatTime(proving(alone).time)}, so ${run.threads} threads ${gain}.`,
    ];
  }
  return [];
}

function proofCard(proofs: ProverRun[]): Card {
  const rivals = rivalsIn(proofs);
  const [fastest] = rivals as [ProverRun];
  const shown = rivals.slice(0, MOST_ENTRIES);
  const lead = shown.find(({ circuit }) => circuit === STOCK_PROOF) ?? fastest;
  const threads = plural(max(shown, (run) => run.threads) ?? 1, "thread");
  const among =
    rivals.length > MOST_ENTRIES
      ? `Of the ${rivals.length} provers of this statement`
      : "Once warm";
  // One sample has no spread, so it cannot show that a lead is more than noise.
  const isComparable = rivals.length > 1 && rivals.every(hasSpread);
  const others = proofs.filter(
    (run) => !rivals.some((one) => workloadKey(one) === workloadKey(run)),
  );
  return {
    title: `Proved and verified ${proofNameOf(lead.circuit, lead.size).claim}, on ${threads}`,
    entries: [...new Set([lead, ...shown])].map(entryOf),
    sentences: [
      isComparable ? `${among}, ${winnerClause(rivals.map(datumOf), "fastest", "time")}.` : [],
      threadsSentence(rivals, proofs),
      others.length > 0
        ? "The run's other proofs are of other statements or sizes, and are not compared with these."
        : [],
    ].flat(),
    ranked: { workload: workloadKey(lead), label: labelOf(lead), ns: proving(lead).time },
  };
}

/** Without a proof, the largest MSM stands for the run, or else its last operation. */
function arithmeticCard({ series }: BenchRecord): Card {
  const last = series.findLast(({ operation }) => operation === "msm_G1") ?? series.at(-1);
  const point = last?.points.at(-1);
  if (!last || !point) return { title: "Nothing finished in this run", entries: [], sentences: [] };
  const { operation, library, threads = 1 } = last;
  const call = isSized(operation) ? formatCall(operation, point.size) : operation;
  const warm = figureOf(point.time, "sample", point.samples);
  return {
    title: `Timed and checked ${plural(series.length, "operation")}`,
    entries: [
      { label: `${call} in ${libraryLabel(library)}, on ${plural(threads, "thread")}`, warm },
    ],
    sentences: [],
  };
}

export function cardOf(record: BenchRecord): Card {
  const proofs = record.provers.filter((run) => phaseOf(run, "prove")?.time);
  return proofs.length > 0 ? proofCard(proofs) : arithmeticCard(record);
}

/** Where a time stands among the other devices that made the same proof. */
export function rankSentence(
  { workload, label, ns }: NonNullable<Card["ranked"]>,
  devices: Device[],
): string {
  const others = devices.flatMap(({ kind, runs }) => {
    const run = runs.find(
      (one) => one.workload === workload && !one.marks && !isSubmissionOf(one, ns),
    );
    return run?.ns && (kind === "measured" || kind === "submitted") ? { kind, ns: run.ns } : [];
  });
  if (others.length === 0) return "No other device has made this proof yet.";
  const place = others.filter((other) => other.ns < ns).length + 1;
  const range = [...new Set(extent(others, (other) => other.ns) as number[])].map(formatTime);
  const submitted = others.filter(({ kind }) => kind === "submitted").length;
  const caveat =
    submitted > 0
      ? `, and ${formatCount(submitted)} of those figures ${submitted > 1 ? "are" : "is"} self-reported`
      : "";
  return `By ${label}, this device ranks ${formatCount(place)} of ${formatCount(others.length + 1)}. The others take ${range.join(" to ")}${caveat}.`;
}

/** The card as a table, of which a picture can be made. */
export function cardTable(card: Card, record: BenchRecord, rank?: string): Table {
  const figures: [key: "warm" | "first", heading: string][] = card.ranked
    ? [
        ["warm", "Warm proof"],
        ["first", "First proof"],
      ]
    : [["warm", "Time"]];
  const cells = (figure?: Figure) => [figure?.time ?? "–", figure?.spread ?? "–"];
  const marks = marksOf(record).map((mark) => MARK_TEXTS[mark].cause);
  return {
    caption: `${machineOf(record).label}, ${record.date}`,
    headline: [`${card.title}.`, ...marks].join(" "),
    columns: ["", ...figures.flatMap(([, heading]) => [heading, "Spread"])].map((heading) => ({
      heading,
    })),
    rows: card.entries.map((one) => [one.label, ...figures.flatMap(([key]) => cells(one[key]))]),
    best: card.entries.map(() => figures.map((_, i) => 2 * i + 1)),
    data: [],
    notes: [...card.sentences, rank ?? []].flat(),
    sources: ["zkgauge's run page, self-reported"],
  };
}

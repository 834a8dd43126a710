// What the build tells the method page about the data that it was given.

import { group, sum } from "d3-array";
import type { Table } from "../base/table.ts";
import type { BenchRecord, ErrorTarget } from "../base/types.ts";

export interface AppliedCorrection {
  where: string;
  fault: string;
  action: string;
  /** The files, benchmarks, series or runs that it changed. Absent where a reader handles the fault. */
  changed?: number;
}

/** What a reader makes of its outside datasets. */
export interface Imported {
  /** Control points among them, marked as such. */
  records: BenchRecord[];
  corrections: AppliedCorrection[];
  /** Lines and files that could not be used. */
  skipped: string[];
}

/** A figure in a paper's text, beside the imported one. */
export interface Agreement {
  claim: string;
  unit: "time" | "bytes";
  published: number;
  /** Each matching measurement. There can be two where the paper does not say which circuit. */
  imported: { label: string; value: number }[];
  agrees: boolean;
}

/** Absolute errors, and the share of points inside their 90% interval, in percent. */
export interface ErrorSummary {
  points: number;
  median: number;
  p90: number;
  worst: number;
  coverage: number;
}

const STATISTICS = ["median", "p90", "worst"] as const;

export interface AccuracyRow {
  test: string;
  target?: ErrorTarget;
  /** Absent where the data for the test is. */
  model?: ErrorSummary;
  paper?: ErrorSummary;
}

function verdict({ target, model }: AccuracyRow): string {
  if (!target || !model) return "";
  const names = { median: "median", p90: "90th percentile", worst: "worst" };
  const missed = STATISTICS.filter(
    (name) => model[name] > (target[name] ?? Number.POSITIVE_INFINITY),
  );
  return missed.length === 0 ? "met" : `missed: ${missed.map((name) => names[name]).join(", ")}`;
}

export function accuracyTable(rows: AccuracyRow[]): Pick<Table, "columns" | "rows"> {
  const triple = (figures: ErrorTarget | undefined, digits: (value: number) => string) =>
    figures
      ? STATISTICS.map((name) =>
          figures[name] === undefined ? "any" : digits(figures[name]),
        ).join(" / ")
      : "";
  const measured = (value: number) => value.toFixed(value < 100 ? 1 : 0);
  const numeric = ["Points", "zkgauge", "In interval", "Paper's method", "Target"].map(
    (heading) => ({ heading, isNumeric: true }),
  );
  return {
    columns: [{ heading: "Test" }, ...numeric, { heading: "Outcome" }],
    rows: rows.map((row) => [
      row.test,
      row.model ? String(row.model.points) : "no data",
      triple(row.model, measured),
      row.model ? `${row.model.coverage.toFixed(0)}%` : "",
      triple(row.paper, measured),
      triple(row.target, String),
      verdict(row),
    ]),
  };
}

/** One estimate of a prover's time, beside its measurement. */
export interface ProverTrial {
  test: string;
  recipe: string;
  label: string;
  measured: number;
  estimated: number;
}

/** A project whose published runs are in the dataset. */
export interface Publisher {
  title: string;
  url?: string;
  licence?: string;
  runs: number;
}

export function publishersIn(records: BenchRecord[]): Publisher[] {
  const published = records.filter(({ source }) => source.kind === "published");
  return [...group(published, ({ source }) => source.title)].map(([title, own]) => {
    const { url, licence } = (own[0] as BenchRecord).source;
    return { title, url, licence, runs: sum(own, ({ provers }) => provers.length) };
  });
}

/** A committed record in which half or more of the samples were disturbed. */
export interface DisturbedRecord {
  file: string;
  share: number;
  /** It stays in the dataset if it measures something that no quiet record does. */
  isKept: boolean;
}

export interface MethodReport {
  disturbed: DisturbedRecord[];
  publishers: Publisher[];
  dataset: string;
  accuracy: AccuracyRow[];
  trials: ProverTrial[];
  upstream: boolean;
  corrections: AppliedCorrection[];
  /** Figures that the plausibility checks still doubt, after the corrections. */
  doubts: string[];
  /** Upstream lines and files that could not be read. */
  skipped: string[];
  agreements: Agreement[];
}

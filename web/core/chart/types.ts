// A chart is plain data. Its picture, tooltips, table and exports are all derived from it.

import type { Basis, RuntimeKind, Unit } from "../base/types.ts";

export type ChartUnit = Unit | "ratio" | "percent";

/** Where a figure comes from. What is absent is not known. */
export interface Provenance {
  source: string;
  threads?: number;
  version?: string;
  date?: string;
  runtime?: RuntimeKind;
  note?: string;
}

/** How a series is drawn. It follows from what the series is, so that it is the same in every chart. */
export interface Look {
  /** A place in the palette. */
  colour: number;
  /** A place among the markers. By default it is the first. */
  marker?: number;
}

export interface Datum extends Provenance, Look {
  series: string;
  x?: number;
  /** Names a bar or a point, where the series alone does not. */
  label?: string;
  /** Absent if the run failed. */
  value?: number;
  /** A measurement's central 90% of samples, or an estimate's 90% interval. */
  low?: number;
  high?: number;
  /** The step that the source rounded to, such as a millisecond. The true value is within one step. */
  resolution?: number;
  /** Set on what was not measured. */
  estimate?: Basis;
  failure?: string;
  isHighlighted?: boolean;
  /** What was measured, such as its library, curve and machine. Each is a column of the CSV. */
  about?: Record<string, string>;
}

export interface Chart {
  /** `share` is a rising staircase on a linear axis. In `heat`, each series is a row. */
  kind: "lines" | "scatter" | "share" | "bars" | "heat" | "ranges";
  title: string;
  unit: ChartUnit;
  /** What the values are, such as "Peak memory". By default the unit names them. */
  valueLabel?: string;
  xLabel?: string;
  /** Absent for sizes, which are marked in powers of two. */
  xUnit?: ChartUnit;
  /** What a size counts, such as `bytes`. */
  sizeUnit?: string;
  data: Datum[];
  /** The size that the headline speaks of, which the chart marks. */
  at?: number;
  /** The series that is picked out when the chart opens. */
  picked?: string;
  /** A dotted line to read the data against, such as a Pareto front. A note says what it is. */
  guide?: { x: number; value: number }[];
  /** In `ranges`, the value that each is held against. */
  limit?: { value: number; label: string };
  notes?: string[];
}

/** Where a chart is drawn, and in which colours. Node has no document of its own, so the caller gives one. */
export interface Canvas {
  document: Document;
  width: number;
  text: string;
  grid: string;
  failure: string;
  colourOf(place: number): string;
}

/** Where a datum was drawn. With a width, the whole stretch from `x` points at it. */
export interface Mark {
  datum: Datum;
  x: number;
  y: number;
  width?: number;
}

export interface Drawing {
  svg: Element;
  marks: Mark[];
  height: number;
}

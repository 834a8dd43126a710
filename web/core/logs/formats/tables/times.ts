// A time as a table's cell has it: `12.5`, `12.5 ± 0.3 ms`, `1,234 ns/iter (+/- 5)`, `1m30s`, `3:27.5`.
import { compoundTime, nsPer } from "../../parsing/units.ts";

export interface TimeCell {
  /** With its marks, since only the column can say which is the decimal one. */
  value: string;
  unit?: string;
  /** Whether the unit stands only after the deviation. */
  isUnitShared?: boolean;
  /** What follows in brackets. */
  remark?: string;
}

export const NO_VALUE = /^(?:|[-–—?\ufffd]+|#?n\/?a|null|none|nan|oom|timeout|failed)$/i;

/** Emoji and the marks of footnotes. */
const DECORATION = /[\p{Extended_Pictographic}✓†‡]|\ufe0f|\*+$|(?<=\p{L})(?:\^\w+|[¹²³])$|^[~≈]/gu;
const UNIT = String.raw`(?: ?(\p{L}+)\.?(?:\/(?:op|iter))?)?`;
const CELL = new RegExp(
  String.raw`^((?:['+]|=")?[.,]?\d(?:[\d.,_'’\ufffd]| (?=\d))*(?:[eE][+-]?\d+)?"?)${UNIT}` +
    String.raw`(?: ?(?:±|\+\/?-) ?[\d.,]+(?: ?%)?${UNIT})?(?: ?[([](.*)[)\]]${UNIT})?$`,
  "u",
);
/** A sign that was not UTF-8 groups digits, unless it could be a ± too. */
const LOST_SIGN = /^(\d+)\ufffd([1-9]\d*)(?:[.,]\d+)?$/;
const LONGEST = 100;

export function timeIn(cell: string): TimeCell | undefined {
  if (/^[\d.]+$/.test(cell)) return { value: cell };
  if (cell.length > LONGEST || !/\d/.test(cell)) return undefined;
  const text = cell.replace(DECORATION, "").trim();
  const ns = compoundTime(text.replace(/ \([^)]*\)$/, ""));
  if (ns !== undefined) return { value: String(ns), unit: "ns", remark: / \((.*)/.exec(text)?.[1] };
  const [, value, own, afterDeviation, remark, last] = CELL.exec(text) ?? [];
  const [, before, after] = LOST_SIGN.exec(value ?? "") ?? [];
  if (!value || Number(after) < Number(before)) return undefined;
  const unit = own ?? last ?? (nsPer(remark ?? "") ? remark : undefined);
  return { value, unit: unit ?? afterDeviation, isUnitShared: !unit && !!afterDeviation, remark };
}

export const hasTimeUnit = (cell: string): boolean => nsPer(timeIn(cell)?.unit ?? "") !== undefined;

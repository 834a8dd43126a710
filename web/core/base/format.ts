// Figures as people read them. Units are chosen here, and nowhere else.
import { formatLocale } from "d3-format";
import type { Amount, Term, Unit } from "./types.ts";

type Scale = [size: number, symbol: string][];

const TIME: Scale = [
  [1e-3, "ps"],
  [1, "ns"],
  [1e3, "µs"],
  [1e6, "ms"],
  [1e9, "s"],
  [120e9, "min"],
  [7200e9, "h"],
  [172800e9, "days"],
];
/** Minutes, hours and days start at two of them, where the smaller unit stops being easier. */
const STARTS_AT_TWO = new Set(["min", "h", "days"]);
const BYTES: Scale = [
  [1, "B"],
  [1e3, "kB"],
  [1e6, "MB"],
  [1e9, "GB"],
  [1e12, "TB"],
];
/** Proof sizes are compared byte for byte. */
const EXACT_BYTES_BELOW = 10_000;

// Not Intl, whose start would be a sixth of the command's time.
const english = formatLocale({
  decimal: ".",
  thousands: ",",
  grouping: [3],
  currency: ["$", ""],
  minus: "-",
});
const threeDigits = english.format(",.3r");
const fourDigits = english.format(",.4~r");
const whole = english.format(",.0f");

function isExtreme(value: number): boolean {
  return value !== 0 && (Math.abs(value) >= 1e15 || Math.abs(value) < 1e-7);
}

export function formatCount(value: number): string {
  if (isExtreme(value)) return value.toExponential(2);
  return Math.abs(value) < 1000 ? fourDigits(value) : whole(value);
}

/** Three significant digits, but no decimal that is finer than `step`. */
function significant(value: number, step = 0): string {
  if (value === 0) return "0";
  if (isExtreme(value)) return value.toExponential(2);
  const text = threeDigits(value);
  const decimals = Math.max(Math.ceil(-Math.log10(step) - 1e-9), 0);
  return decimals < (text.split(".")[1]?.length ?? 0)
    ? english.format(`,.${decimals}f`)(value)
    : text;
}

function scaled(value: number, scale: Scale, digits = significant, step = 0): string {
  // Rounded first, so that 999.7 ms becomes 1.00 s.
  const magnitude = Math.abs(Number(value.toPrecision(3))) || 1;
  const [start, symbol] = scale.findLast(([size]) => size <= magnitude) ?? (scale[0] as Scale[0]);
  const size = STARTS_AT_TWO.has(symbol) ? start / 2 : start;
  return `${digits(value / size, step / size)} ${symbol}`;
}

export const formatTime = (ns: number): string => scaled(ns, TIME);

export function formatBytes(bytes: number): string {
  return bytes < EXACT_BYTES_BELOW ? `${formatCount(bytes)} B` : scaled(bytes, BYTES);
}

export function formatValue(value: number, unit: Unit): string {
  switch (unit) {
    case "time":
      return formatTime(value);
    case "bytes":
      return formatBytes(value);
    case "gas":
      return `${formatCount(value)} gas`;
    case "money":
      return `$${significant(value)}`;
    case "count":
      return formatCount(value);
  }
}

/** A figure that its source rounded to a multiple of `step`, with no more digits than the source gave. */
export function formatRounded(value: number, unit: Unit, step: number): string {
  if (unit === "time") return scaled(value, TIME, significant, step);
  const isScaled = unit === "bytes" && value >= EXACT_BYTES_BELOW;
  return isScaled ? scaled(value, BYTES, significant, step) : formatValue(value, unit);
}

/** For an axis, whose ticks are round: no trailing zeros, and seconds however many. */
export function formatTick(value: number, unit: Unit): string {
  if (unit === "time") return scaled(value, TIME.slice(0, 5), formatCount);
  if (unit === "bytes") return scaled(value, BYTES, formatCount);
  return unit === "money" ? `$${formatCount(value)}` : formatValue(value, unit);
}

/** Whether it is an exact count, such as a size, and so neither a cost nor an estimate. */
export const isPlainNumber = ({ unit, low, high, basis }: Amount): boolean =>
  unit === "count" && low === high && basis !== "at_least";

/** An estimated count, such as a ratio of times, has no more digits than a time. */
export function formatAmount({ value, low, high, unit, basis }: Amount): string {
  if (basis === "at_least") return `≥ ${formatValue(value, unit)}`;
  return unit === "count" && low < high ? significant(value) : formatValue(value, unit);
}

export function formatInterval(amount: Amount): string {
  if (amount.basis === "at_least") return "none";
  if (amount.low === amount.high) return "exact";
  return [amount.low, amount.high].map((value) => formatAmount({ ...amount, value })).join(" to ");
}

/** As it would be typed in a formula. */
export function formatSize(size: number): string {
  const log = Math.log2(size);
  return size >= 256 && 2 ** Math.round(log) === size ? `2^${Math.round(log)}` : String(size);
}

/** The formula for one size of a series, whose name may have arguments after slashes. */
export function formatCall(series: string, size: number): string {
  const [operation, ...named] = series.split("/");
  return `${operation}(${[formatSize(size), ...named].join(", ")})`;
}

export function formatTerm({ operation, size, arguments: others = [], count }: Term): string {
  const call = size === undefined ? operation : formatCall([operation, ...others].join("/"), size);
  return count === 1 ? call : `${formatCount(count)} × ${call}`;
}

export function formatBasis({ basis, beyond }: Term): string {
  return beyond === undefined ? basis : `${basis} ${formatCount(Number(beyond.toPrecision(3)))}×`;
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A formula's time is an estimate, even where each of its terms was measured. */
export const formatEstimateBasis = (basis: Amount["basis"]): string =>
  basis === "measured" ? "from measured sizes" : basis;

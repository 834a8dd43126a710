// Numbers and times as benchmark tools print them.
import { remembering } from "./remembering.ts";

const NS_PER_UNIT: [spellings: RegExp, ns: number][] = [
  [/^(?:ps|picos(?:ec(?:ond)?s?)?)$/i, 1e-3],
  [/^(?:ns(?:ecs?)?|nanos(?:ec(?:ond)?s?)?)$/i, 1],
  [/^(?:[uµμ]s(?:ecs?)?|micros(?:ec(?:ond)?s?)?)$/i, 1e3],
  [/^(?:ms(?:ecs?)?|millis(?:ec(?:ond)?s?)?)$/i, 1e6],
  [/^(?:s|secs?|seconds?)$/i, 1e9],
  [/^(?:mins?|minutes?)$/i, 60e9],
  [/^(?:h|hrs?|hours?)$/i, 3600e9],
];

/** A pattern for a number, with any separators that it may have. */
export const NUMBER = String.raw`\d[\d,._']{0,30}(?:[eE][+-]?\d+)?`;

export const nsPer: (unit: string) => number | undefined = remembering(
  (unit) => NS_PER_UNIT.find(([spellings]) => spellings.test(unit))?.[1],
);

/** Without the binary noise of the multiplication: 323.9 ps is 0.3239 ns. */
export function scale(value: number, nsPerUnit: number): number {
  const product = value * nsPerUnit;
  const rounded = product < 1e9 ? Math.round(product * 1e5) / 1e5 : Math.round(product);
  return Math.abs(rounded - product) <= 4 * Number.EPSILON * product ? rounded : product;
}

const SECONDS = String.raw`(\d{1,4}(?:[.,]\d{1,9})?)`;
const SPELLED = new RegExp(
  String.raw`^(?=\d+ ?[hm]\w* ?\d)(?:(\d+) ?h(?:ours?|rs?)? ?)?(?:(\d+) ?m(?:in(?:ute)?s?)? ?)?(?:${SECONDS} ?s(?:ec(?:ond)?s?)?)?$`,
);
const CLOCK = new RegExp(String.raw`^(?:(\d+):(?=[0-5]\d:))?(\d+):(?=[0-5]\d(?!\d))${SECONDS}$`);

/** The nanoseconds of a time in several parts: `1m30s`, `2 h 5 min`, `3:27.5` (m:ss) or `1:02:03`. */
export function compoundTime(text: string): number | undefined {
  const [all, hours = 0, minutes = 0, seconds = "0"] = SPELLED.exec(text) ?? CLOCK.exec(text) ?? [];
  const total = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds.replace(",", "."));
  return all ? Math.round(total * 1e9) : undefined;
}

/** A number with a unit of time after it or in its label, a clock that ends a line or a cell, or gnark's `took=`. */
const TIME_LIKE = new RegExp(
  [
    String.raw`(?<![\p{L}\d])\d+ {0,2}(?:[pnuµμm]?s(?:ecs?)?|(?:nano|micro|milli)?[Ss]econds?|m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?)(?!\p{L})`,
    String.raw`(?<![\w:.+-]|\d )\d{1,3}(?::[0-5]\d){1,2}(?:\.\d+)? ?(?:$|[|,;(])`,
    String.raw`[(_[][nuµμm]?s[)\]]? ?[:=] ?\d|\btook=\d`,
  ].join("|"),
  "u",
);

export const looksLikeTime = (text: string): boolean => TIME_LIKE.test(text);

/** Commas that group thousands are dropped; any other is a decimal comma. */
export function toolNumber(text: string): number {
  const simple = Number(text);
  if (!Number.isNaN(simple)) return simple;
  const plain = text.replace(/[_']/g, "");
  const isGrouped = /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(plain);
  return Number(isGrouped ? plain.replaceAll(",", "") : plain.replace(",", "."));
}

/** For tools that scale their unit to keep the number under 1000, and so never group digits. */
export function scaledTime(value: string, unit: string): number {
  const number =
    value.includes(",") && /^\d+,\d+$/.test(value)
      ? Number(value.replace(",", "."))
      : toolNumber(value);
  return scale(number, nsPer(unit) ?? Number.NaN);
}

/** Of a number as it is printed. Zeros at its start say nothing. */
export const digitsOf = (text: string): number => text.replace(/\D/g, "").replace(/^0+/, "").length;

/** The time of one call, from calls per second. */
export const nsOfRate = (perSecond: string): number => scale(1 / toolNumber(perSecond), 1e9);

/** The share that a text starts with, as in ` ± 2%`. */
export function marginIn(text: string): number | undefined {
  const [, percent] = /^[^±]{0,9}± ?(\d[\d.,]{0,9}) ?%/.exec(text) ?? [];
  return percent ? toolNumber(percent) / 100 : undefined;
}

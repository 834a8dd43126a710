// Numbers as spreadsheets save them, where `1,234` and `1.234` each have two meanings.
import { InputError } from "../../../base/errors.ts";
import { shortCount } from "../../names/sizes.ts";

type Decimal = "." | ",";

const WHOLE = /^\d+$/;
const WITH_POINT = /^\d+\.\d+$/;
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const SHAPES: Record<Decimal, RegExp> = {
  ".": /^(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})?(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)?(?:,\d*)?(?:e[+-]?\d+)?$/i,
};

/** Without the marks that group digits in only one way, and those that keep a cell text in Excel. */
const bare = (text: string) =>
  text.replace(/^['+]|^="|"$/g, "").replace(/(?<=\d)[ _'’\ufffd](?=\d{3}(?!\d))/g, "");

/** NaN if it is not a number with that decimal mark. */
export function readNumber(text: string, decimal: Decimal): number {
  if (WHOLE.test(text) || (decimal === "." && WITH_POINT.test(text))) return Number(text);
  const digits = bare(text);
  // A mantissa has no thousands.
  if (/^\d[.,]\d+e/i.test(digits) && !digits.includes(decimal)) return Number.NaN;
  if (!/\d/.test(digits) || !SHAPES[decimal].test(digits)) return Number.NaN;
  return Number(digits.replaceAll(decimal === "." ? "," : ".", "").replace(",", "."));
}

/** A column's decimal mark, or else the first cell that could be read either way. */
export function decimalMark<T extends { value: string }>(
  cells: Iterable<T>,
  delimiter: string,
  given?: Decimal,
): Decimal | T {
  let ambiguous: T | undefined;
  for (const cell of cells) {
    if (WHOLE.test(cell.value)) continue;
    const [point, comma] = [readNumber(cell.value, "."), readNumber(cell.value, ",")];
    if (Number.isNaN(point) !== Number.isNaN(comma)) return Number.isNaN(point) ? "," : ".";
    if (EITHER_WAY.test(bare(cell.value))) ambiguous ??= cell;
  }
  // Spreadsheets separate cells with semicolons where, and because, the comma is the decimal mark.
  const usual = delimiter === ";" ? "," : ".";
  return given ?? (!ambiguous || ambiguous.value.includes(usual) ? usual : ambiguous);
}

export const unitError = (brief: string): InputError =>
  new InputError("needs_unit", `${brief} Give --unit.`, { brief });

export function decimalError(place: string, value: string): InputError {
  const brief = `${place}: ${value} could have thousands or decimals.`;
  const advice = 'Say which is the decimal mark: --decimal "." or --decimal ",".';
  return new InputError("needs_decimal_mark", `${brief} ${advice}`, { brief });
}

/** A whole number, in which a mark before three digits can only group them. NaN if it is not one. */
export function readSize(text: string): number {
  if (WHOLE.test(text)) return Number(text);
  if (/^\d+ ?[kKM]$/.test(text)) return shortCount(text);
  const digits = bare(text).replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]+/, (raised) => {
    return `^${[...raised].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(digit)).join("")}`;
  });
  const exponent = /^(?:2 ?(?:\^|\*\*)|1 ?<<) ?\{?(\d+)\}?$/.exec(digits)?.[1];
  if (exponent) return 2 ** Number(exponent);
  // A narrow column shows 1048576 as 1.05E+06, and saves it so.
  const [, decimals = "", power] = /[.,](\d+[1-9])E\+(\d+)$/.exec(digits) ?? [];
  if (decimals.length < Number(power)) return Number.NaN;
  const readings = [readNumber(digits, "."), readNumber(digits, ",")].filter(Number.isInteger);
  return readings.length > 0 ? Math.max(...readings) : Number.NaN;
}

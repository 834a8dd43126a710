// The user's own measured points, read from lines such as `1023, 41 ms` and drawn beside the estimates.
import { group, max, sort } from "d3-array";
import { InputError, refusalOf } from "../base/errors.ts";
import { parseNumber } from "../base/numbers.ts";
import type { Query, Unit } from "../base/types.ts";
import type { Chart, Datum } from "../chart/types.ts";
import { AMOUNT_EXAMPLES, amountOf } from "./analysis.ts";
import type { Estimator } from "./estimator.ts";

const MOST_POINTS = 200;
const SOURCE = "The author's own measurements";

export interface Point {
  size: number;
  value: number;
  unit: Unit;
  /** The name of its series, which may be empty. */
  name: string;
}

/** A spreadsheet pastes tabs. A comma with no space after it may be part of a number, as in `1,023, 41 ms`. */
function fieldsOf(line: string): string[] {
  const separator = [/\t/, /;/, /,\s/].find((one) => one.test(line)) ?? /,/;
  return line.split(separator).map((field) => field.trim());
}

async function pointIn(
  estimator: Estimator,
  query: Query,
  line: string,
  units: Unit[],
): Promise<Point> {
  const fields = fieldsOf(line);
  const isNameFirst = fields.length === 3 && parseNumber(fields[0] ?? "") === undefined;
  const [sizeText = "", figure, name = ""] = isNameFirst ? [...fields.slice(1), fields[0]] : fields;
  if (!figure || fields.length > 3)
    throw new InputError(
      "arguments",
      "Write a size, a figure and, if you like, a name, as in 1023, 41 ms, Ours.",
    );
  const size = parseNumber(sizeText);
  if (size === undefined || size < 1 || size > 2 ** 53)
    throw new InputError("domain", `"${sizeText}" is not a size, such as 1023 or 2^10.`);
  const { value, low, high, unit } = await amountOf(estimator, figure, query);
  if (low !== high)
    throw new InputError(
      "arguments",
      `"${figure}" is an estimate, not a figure that you measured.`,
    );
  if (!units.includes(unit))
    throw new InputError(
      "units",
      `"${figure}" is not in the unit of a plot here. Write it as in ${units.map((one) => AMOUNT_EXAMPLES[one]).join(" or ")}.`,
    );
  if (value <= 0) throw new InputError("domain", "The figure must be above 0.");
  return { size, value, unit, name };
}

/** The points of the lines that can be read, and a message for each other line. `units` are those of the plots. */
export async function readPoints(
  estimator: Estimator,
  query: Query,
  text: string,
  units: Unit[],
): Promise<{ points: Point[]; problems: string[] }> {
  const [points, problems]: [Point[], string[]] = [[], []];
  for (const [i, line] of text.split(/\r?\n/).entries()) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    if (points.length + problems.length === MOST_POINTS) {
      problems.unshift(`Line ${i + 1}: A plot takes at most ${MOST_POINTS} points.`);
      break;
    }
    try {
      points.push(await pointIn(estimator, query, line.trim(), [...new Set(units)]));
    } catch (error) {
      problems.push(`Line ${i + 1}: ${refusalOf(error).message}`);
    }
  }
  return { points, problems };
}

/** A plot writes a line's name with spaces, and adds in brackets where `on` has put it. */
const lineOf = (series: string) => series.replaceAll("_", " ").split(" (")[0];

/**
 * The plot with the points in its unit. A series that has the name of an estimate takes that estimate's colour, and another marker.
 * Where a table has a plot for each of its `figures`, a series such as `KZG_open` goes only on the plot of `open`.
 */
export function withPoints(
  plot: Chart,
  points: Point[],
  figures: string[] = [],
  figure?: string,
): Chart {
  const shown = points.flatMap((point) => {
    const [, scheme = "", last = ""] = /^(?:(.*)[_ ])?(.*)$/.exec(point.name) ?? [];
    if (point.unit !== plot.unit) return [];
    if (!figures.includes(last)) return point;
    return last === figure ? { ...point, name: scheme } : [];
  });
  const freeColour = (max(plot.data, ({ colour }) => colour) ?? 0) + 1;
  const measured = [...group(shown, ({ name }) => name)].flatMap(([name, own], place) => {
    const { colour = freeColour + place, marker: ofEstimate = place } =
      plot.data.find(({ series }) => lineOf(series) === lineOf(name)) ?? {};
    const marker = ofEstimate + 1;
    const series = name ? `${name}, measured` : "Measured";
    return sort(own, ({ size }) => size).map(
      ({ size, value }): Datum => ({ series, x: size, value, colour, marker, source: SOURCE }),
    );
  });
  return measured.length > 0 ? { ...plot, data: [...plot.data, ...measured] } : plot;
}

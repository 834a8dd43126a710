// A dot and its interval for each entry, under its series' name, on a logarithmic axis.
import { group } from "d3-array";
import { scaleLog } from "d3-scale";
import { logTicks, padded } from "./axes.ts";
import { CHARACTER_WIDTH, colourOf, cross, fitted } from "./marks.ts";
import { type Shape, shape } from "./svg.ts";
import { estimateMark, tickText, valueText } from "./text.ts";
import type { Chart, Drawing, Mark, Theme } from "./types.ts";

const [ROW, HEADING, TOP, AXIS] = [20, 26, 18, 22];
const [LABELS, FIGURES, TICK] = [170, 76, 56];

export function drawRanges({ data, unit, limit }: Chart, theme: Theme, width: number): Drawing {
  const [left, right] = [Math.min(LABELS, 0.38 * width), width - FIGURES];
  const span = padded(
    [limit?.value, ...data.flatMap(({ value, low, high }) => [value, low, high])],
    1.3,
  );
  const x = scaleLog(span, [left, right]);
  const ticks = logTicks(span, (right - left) / TICK);
  const [shapes, marks]: [Shape[], Mark[]] = [[], []];
  let y = TOP;
  for (const [series, own] of group(data, (datum) => datum.series)) {
    shapes.push(shape("text", { y: y + HEADING - 8, fontWeight: 600 }, fitted(series, width)));
    y += HEADING;
    // Each series has lines of its own, so that none crosses a name.
    const rule = (at: number, style: object) =>
      shape("line", { x1: x(at), x2: x(at), y1: y, y2: y + own.length * ROW, ...style });
    shapes.push(...ticks.map((tick) => rule(tick, { stroke: theme.grid })));
    if (limit) shapes.push(rule(limit.value, { stroke: theme.text, strokeDasharray: "4 2" }));
    for (const datum of own) {
      const { label = series, colour, value, low = value, high = value, estimate, failure } = datum;
      const [middle, stroke] = [y + ROW / 2, colourOf(theme, colour)];
      const mark = estimateMark(estimate);
      const figure = failure || value === undefined ? "cannot run" : mark + valueText(value, unit);
      const fill = failure ? theme.failure : undefined;
      shapes.push(
        shape("text", { y: middle + 4 }, fitted(label, left)),
        shape("text", { x: width, y: middle + 4, textAnchor: "end", fill }, figure),
      );
      if (value && low && high)
        shapes.push(
          shape("path", {
            d: `M${x(low)} ${middle}H${x(high)}`,
            stroke,
            strokeWidth: 5,
            strokeOpacity: 0.45,
          }),
          failure
            ? cross(theme.failure, x(value), middle)
            : shape("circle", { cx: x(value), cy: middle, r: 4, fill: stroke }),
        );
      marks.push({ datum, x: 0, y: middle, width });
      y += ROW;
    }
  }
  const centred = (at: number, baseline: number, text: string) => {
    const reach = (text.length * CHARACTER_WIDTH) / 2;
    return shape(
      "text",
      { x: Math.min(x(at), width - reach), y: baseline, textAnchor: "middle" },
      text,
    );
  };
  shapes.push(...ticks.map((tick) => centred(tick, y + AXIS - 6, tickText(tick, unit))));
  if (limit) shapes.push(centred(limit.value, TOP - 5, limit.label));
  return { shapes, marks, height: y + AXIS };
}

// Horizontal bars from zero. Each has its name above it, so that no label can meet another.
import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { CHARACTER_WIDTH, colourOf, fitted, legend, stylesOf } from "./marks.ts";
import { shape } from "./svg.ts";
import { estimateMark, valueText } from "./text.ts";
import type { Chart, Drawing, Theme } from "./types.ts";

const [ROW, BAR] = [34, 9];

export function drawBars({ data, unit }: Chart, theme: Theme, width: number): Drawing {
  const x = scaleLinear([0, max(data, ({ value, high }) => high ?? value) || 1], [0, width]);
  const shapes = data.map(
    ({ series, label, colour, value, low, high, estimate, isHighlighted }, i) => {
      const [top, fill] = [i * ROW + 19, colourOf(theme, colour)];
      const figure =
        value === undefined ? "failed" : `${estimateMark(estimate)}${valueText(value, unit)}`;
      const name = fitted(label ?? series, width - (figure.length + 3) * CHARACTER_WIDTH);
      const fontWeight = isHighlighted ? 700 : undefined;
      const bar = {
        y: top,
        width: Math.max(x(value ?? 0), 1),
        height: BAR,
        rx: 1.5,
        fill,
        fillOpacity: estimate ? 0.45 : 1,
      };
      const whisker = {
        d: `M${x(low ?? 0)} ${top + BAR / 2}H${x(high ?? 0)}`,
        stroke: theme.text,
        strokeWidth: 1.5,
      };
      return shape(
        "g",
        { "data-bar": label ?? series },
        shape("text", { x: 0, y: top - 5, fontWeight }, name),
        shape(
          "text",
          {
            x: width,
            y: top - 5,
            textAnchor: "end",
            fontWeight: 600,
            fill: value === undefined ? theme.failure : undefined,
          },
          figure,
        ),
        shape("rect", { y: top, width, height: BAR, rx: 1.5, fill: theme.grid, fillOpacity: 0.4 }),
        ...(value === undefined ? [] : [shape("rect", bar)]),
        ...(high === undefined ? [] : [shape("path", whisker)]),
      );
    },
  );
  // Bars have no symbols, so a legend is for colours alone.
  const styles = [
    ...stylesOf(
      data.filter(({ label }) => label),
      theme,
    ),
  ].map(([name, style]) => [name, { ...style, variant: 0 }] as const);
  const key = legend(new Map(styles.length > 1 ? styles : []), theme, width, data.length * ROW);
  return {
    shapes: [...shapes, ...key.shapes],
    marks: data.map((datum, i) => ({ datum, x: 0, y: i * ROW + 19 + BAR / 2, width })),
    height: key.bottom,
  };
}

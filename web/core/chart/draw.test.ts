import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { chartsOf, LONG_NAME } from "../../../test-support/charts.ts";
import { draw } from "./draw.ts";
import { spread, widthOf, wrapped } from "./labels.ts";
import { printColour } from "./palette.ts";

const { document } = parseHTML("<html></html>");
const drawn = (chart, width = 720) =>
  draw(chart, {
    document,
    width,
    text: "black",
    grid: "grey",
    failure: "red",
    colourOf: printColour,
  });

test("labels never overlap or leave their column, however crowded their lines", () => {
  const label = fc.record({ y: fc.integer({ min: 0, max: 300 }), height: fc.constantFrom(17, 32) });
  fc.assert(
    fc.property(fc.array(label, { maxLength: 9 }), (labels) => {
      let edge = 0;
      for (const [i, y] of spread(
        labels.sort((a, b) => a.y - b.y),
        0,
        300,
      ).entries()) {
        expect(y - labels[i].height / 2).toBeGreaterThanOrEqual(edge);
        edge = y + labels[i].height / 2;
      }
      expect(edge).toBeLessThanOrEqual(300);
    }),
  );
});

test("wrapped text loses no character, and keeps within its width", () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 200, size: "max" }), (text) => {
      const lines = wrapped(text, 90);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      for (const line of lines) expect(widthOf(line)).toBeLessThan(90.1);
    }),
  );
});

const NAMES = Array.from({ length: 8 }, (_, i) => `${LONG_NAME} ${i}`);

test.each(chartsOf(NAMES).filter(({ kind }) => kind !== "share"))(
  "$kind has every name whole on a phone",
  (chart) => {
    const { svg, marks } = drawn(chart, 358);
    for (const { label, series } of chart.data)
      expect(svg.textContent.replaceAll(" ", "")).toContain((label ?? series).replaceAll(" ", ""));
    expect(marks).toHaveLength(chart.data.length);
    expect(svg.querySelector("style, [style]")).toBeNull();
  },
);

test("a series looks the same whatever else is in the chart", () => {
  const [chart] = chartsOf();
  const lookIn = (data) => {
    const point = drawn({ ...chart, data }).svg.querySelector('[data-line="delta"] [data-point]');
    return ["d", "stroke", "fill"].map((name) => point.getAttribute(name));
  };
  expect(lookIn(chart.data.filter(({ series }) => series === "delta"))).toEqual(lookIn(chart.data));
  expect(lookIn(chart.data)[1]).toBe(printColour(3));
});

test("a line has a symbol for each measurement, dashes for estimates and a cross for a failure", () => {
  const { svg } = drawn(chartsOf()[0]);
  const count = (name, hook) => svg.querySelectorAll(`[data-line="${name}"] [${hook}]`).length;
  expect([
    count("eta", "data-point"),
    count("eta", "data-dashed"),
    count("alpha", "data-dashed"),
  ]).toEqual([15, 1, 0]);
  expect([count("zeta", "data-failed"), count("eta", "data-failed")]).toEqual([1, 0]);
  expect(svg.textContent).toMatch(
    /Size in points \(logarithmic scale\).*Time \(logarithmic scale\).*65,536 points/,
  );
});

test("one estimate among measurements has a band that can be seen", () => {
  const data = [1, 2, 4].map((x) => ({ series: "a", colour: 0, source: "s", x, value: x }));
  data[1] = { ...data[1], estimate: "interpolated", low: 1, high: 4 };
  const { svg } = drawn({ kind: "lines", title: "", unit: "time", data });
  const corners = svg
    .querySelector("[data-line] [fill-opacity] path")
    .getAttribute("d")
    .match(/[\d.]+,[\d.]+/g);
  expect(new Set(corners).size).toBe(4);
});

import { expect, test } from "vitest";
import { keyOf, notesOf } from "./notes.ts";
import { without } from "./series.ts";
import { chartTable, details, figureText } from "./text.ts";

const chartOf = (data, more = {}) => ({
  kind: "lines",
  title: "A chart",
  unit: "time",
  data: data.map((datum, i) => ({
    series: "a",
    colour: 0,
    source: "s",
    x: 2 << i,
    value: 5,
    ...datum,
  })),
  ...more,
});

test.each([
  [{ value: 1e6 }, "1.00 ms"],
  [{ value: 1e6, resolution: 1e6 }, "1 ms"],
  [{ value: 15e6, resolution: 5e6 }, "15 ms"],
  [{ value: 1.2e9, resolution: 1e8 }, "1.2 s"],
  [{ value: 1.234e9, resolution: 1e6 }, "1.23 s"],
  [{ value: 180e9, resolution: 60e9 }, "3 min"],
  [{ value: 0, resolution: 1e8 }, "< 100 ms"],
  [{ value: 2e3, estimate: "interpolated" }, "≈ 2.00 µs"],
  [{ value: 2e3, estimate: "at_least" }, "≥ 2.00 µs"],
  [{}, "failed"],
])("%j is written %s", (datum, text) => expect(figureText(datum, "time")).toBe(text));

test("a spread says when a figure is exact or rounded", () => {
  const spread = (datum, unit) => details({ unit }, datum).Spread;
  expect(spread({ low: 128, high: 128 }, "bytes")).toBe("exact");
  expect(spread({ resolution: 1e6 }, "time")).toBe("rounded to 1 ms");
});

test.each([
  [
    [
      { date: "2026-12-29", version: "1" },
      { date: "2027-01-02", version: "1" },
    ],
    [],
  ],
  [[{ date: "2026" }, { date: "2027-01-02" }], []],
  [
    [{ date: "2023-08" }, { date: "2026-12-29" }],
    ["These were measured more than a year apart, from 2023 to 2026."],
  ],
  [[{ version: "1" }, { series: "b", version: "2" }], []],
  [
    ["1", "2"].map((version) => ({
      series: `on ${version}`,
      version,
      about: { library: "arkworks" },
    })),
    ["arkworks appears in versions 1 and 2.", "The figures are for on 1 (1); on 2 (2)."],
  ],
  [[{ runtime: "native" }, { runtime: "node" }], ["Some ran in Node and some natively."]],
])("the caveats of %j are %j", (data, notes) => expect(notesOf(chartOf(data))).toEqual(notes));

test("the key explains only the marks that are drawn", () => {
  expect(keyOf(chartOf([{}, {}]))).toBe("");
  expect(keyOf(chartOf([{}, {}, { value: undefined }]))).toBe(
    "A cross at the top is a run that failed.",
  );
  expect(keyOf(chartOf([{}, { estimate: "extrapolated", low: 4, high: 6 }]))).toMatch(
    /dashed line is estimated\. A band/,
  );
  expect(keyOf(chartOf([{}, { value: 0, resolution: 1 }]))).toContain(
    "no place on a logarithmic axis",
  );
});

test("the CSV names x with its unit, and has a column for each thing that was measured", () => {
  const [row] = chartTable(chartOf([{ about: { curve: "bn254" } }], { sizeUnit: "points" })).data;
  expect(row).toMatchObject({ size_in_points: 2, curve: "bn254", value: 5, unit: "ns" });
  expect(
    chartTable(chartOf([{}], { xLabel: "Proving time", xUnit: "time" })).data[0].proving_time_ns,
  ).toBe(2);
  expect(chartTable(chartOf([{}], { xLabel: "value" })).data[0]).toMatchObject({
    x_value: 2,
    value: 5,
  });
});

test("a hidden series takes with it a front that it was on, and is no longer picked out", () => {
  const chart = chartOf([{}, { series: "b" }], { guide: [{ x: 2, value: 5 }], picked: "a" });
  expect(without(chart, ["a"])).toMatchObject({
    data: [{ series: "b" }],
    guide: undefined,
    picked: undefined,
  });
  expect(without(chart, ["b"])).toMatchObject({ guide: chart.guide, picked: "a" });
});

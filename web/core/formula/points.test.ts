import { expect, test } from "vitest";
import { readSources } from "../../../scripts/ingest/sources.ts";
import { estimatorOf } from "../../../test-support/fixtures.ts";
import { chartTable } from "../chart/text.ts";
import { toPgfplots } from "../export/pgfplots.ts";
import { sweepAll } from "./analysis.ts";
import { sweepPlot } from "./plot.ts";
import { readPoints, withPoints } from "./points.ts";

const estimator = estimatorOf(...(await readSources(undefined)).records);
const query = { formula: "msm_G1(n)" };
const read = (text: string) => readPoints(estimator, query, text, ["time", "bytes"]);
const sizes = [256, 4096];
const { sweeps } = await sweepAll(estimator, [{ name: "KZG", query }], "n", sizes);
const plot = sweepPlot("Commitments", "n", sizes, sweeps);

test.each([
  ["1023, 41 ms", ""],
  ["1023,41ms", ""],
  ["1,023, 0.041 s", ""],
  ["1023\t41 ms\tOur code", "Our code"],
  ["Ours, 1023, 41 ms", "Ours"],
  ["# From the laptop\r\n\r\n1023; 41000 us; Ours", "Ours"],
])("%j is a point", async (text, name) => {
  expect(await read(text)).toEqual({
    points: [{ size: 1023, value: 41e6, unit: "time", name }],
    problems: [],
  });
});

test.each([
  ["1023", /Write a size, a figure/],
  ["many, 41 ms", /"many" is not a size/],
  ["1023, 41", /"41" is not in the unit of a plot here. Write it as in 2 s or 2 MB/],
  ["1023, 41 parsecs", /In "41 parsecs"/],
  ["1023, 0 ms", /above 0/],
  ["1023, msm_G1(1500)", /is an estimate/],
])("%j is refused by its line, and the other lines are kept", async (text, message) => {
  const { points, problems } = await read(`2^8, 9 ms\n\n${text}`);
  expect(points).toHaveLength(1);
  expect(problems).toEqual([expect.stringMatching(/^Line 3: /)]);
  expect(problems[0]).toMatch(message);
});

test("points beyond the limit are refused", async () => {
  const { points, problems } = await read("8, 1 ms\n".repeat(300));
  expect(points).toHaveLength(200);
  expect(problems).toEqual(["Line 201: A plot takes at most 200 points."]);
});

test("points are measurements in the exports, in order of size", async () => {
  const chart = withPoints(plot, (await read("2047, 80 ms\n1023, 41 ms\n1023, 48 B")).points);
  expect(chartTable(chart).data.filter(({ basis }) => basis === "measured")).toMatchObject([
    { series: "Measured", n: 1023, value: 41e6 },
    { series: "Measured", n: 2047, value: 80e6 },
  ]);
  expect(toPgfplots(chart, {})).toContain(String.raw`\addlegendentry{Measured}`);
});

test("a series that is named after a line goes on that line's plot, in its colour", async () => {
  const { points } = await read("1023, 41 ms, KZG_open");
  const on = (figure: string) => withPoints(plot, points, ["commit", "open"], figure).data.slice(2);
  expect(on("commit")).toEqual([]);
  expect(on("open")).toMatchObject([{ series: "KZG, measured", colour: plot.data[0]?.colour }]);
});

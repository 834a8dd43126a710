import { expect, test } from "vitest";
import { comparedSize, verdict, winnerClause } from "./verdict.ts";

const figure = (series, ms, more) => ({ series, value: ms * 1e6, ...more });
const line = (series, points) =>
  Object.entries(points).map(([x, ms]) => figure(series, ms, { x: +x }));
const chart = (...lines) => ({
  kind: "lines",
  unit: "time",
  sizeUnit: "bytes",
  data: lines.flat(),
});
const ROUNDED = { resolution: 1e6 };

test.each([
  [[figure("a", 223), figure("b", 796)], "a is fastest (223 ms), 3.6 times as fast as b"],
  [
    [figure("a", 100), figure("b", 109)],
    "a (100 ms) and b (109 ms) are fastest, and too close to tell apart",
  ],
  [
    [figure("a", 100), figure("b", 150), figure("c", 200, { low: 99e6, high: 300e6 })],
    "a (100 ms) has the lowest figure, but c (200 ms) may be as low",
  ],
  [
    [figure("a", 1, ROUNDED), figure("b", 2, ROUNDED)],
    "a (1 ms) and b (2 ms) are fastest, and too close to tell apart in figures as rounded as these",
  ],
  [
    [figure("a", 1, ROUNDED), figure("b", 700, ROUNDED)],
    "a is fastest (1 ms), ahead of b (700 ms)",
  ],
  [
    [figure("a", 1, { estimate: "at_least" }), figure("b", 700)],
    "no winner can be named, since the figure of a (≥ 1.00 ms) is only a lower bound",
  ],
  [
    [figure("a", 10, { estimate: "extrapolated", low: 9e6, high: 11e6 }), figure("b", 20)],
    "a is fastest (≈ 10.0 ms), about 2 times as fast as b",
  ],
  [[figure("a", 5)], "only a has a figure (5.00 ms)"],
])("a winner is named only beyond noise and rounding: %#", (figures, clause) =>
  expect(winnerClause(figures, "fastest", "time")).toBe(clause),
);

test("sizes that are the same in every run are compared byte for byte", () => {
  const sizes = (...all) =>
    all.map((value, i) => ({ series: "ab"[i], value, low: value, high: value }));
  expect(winnerClause(sizes(128, 132), "smallest", "bytes")).toBe(
    "a is smallest (128 B), ahead of b (132 B)",
  );
  expect(winnerClause(sizes(128, 128), "smallest", "bytes")).toBe(
    "a (128 B) and b (128 B) tie for smallest",
  );
});

test("a line that was measured at other sizes still competes, as it does in the chart", () => {
  const [tens, twos] = [line("a", { 1000: 10, 100000: 1000 }), line("b", { 512: 1, 131072: 256 })];
  expect(verdict({ ...chart(tens, twos), at: 100_000 })).toBe(
    "At 100,000 bytes, b is fastest (≈ 195 ms), about 5.1 times as fast as a.",
  );
});

test("a size just under a power of two competes at that power", () => {
  expect(
    verdict(chart(line("a", { 1024: 8 }), line("b", { 1024: 9 }), line("c", { 1023: 2 }))),
  ).toBe("At 1,024 bytes, c is fastest (2.00 ms), 4 times as fast as a.");
});

test("the shortest line does not set the size, and a crossing is mentioned", () => {
  const lines = chart(
    line("short", { 32: 1, 64: 2 }),
    line("a", { 32: 40, 64: 50, 256: 60, 1024: 100, 65536: 900 }),
    line("b", { 32: 10, 64: 20, 256: 90, 1024: 400 }),
  );
  expect(comparedSize(lines)).toBe(1024);
  expect(verdict(lines)).toBe(
    "At 1,024 bytes, a is fastest (100 ms), 4 times as fast as b. At 64 bytes, short beats a.",
  );
});

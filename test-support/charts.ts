// A chart of each kind, and a wide table, with invented figures that are hard to draw.
import type { Table } from "../web/core/base/table.ts";
import type { Chart, Datum } from "../web/core/chart/types.ts";

export const LONG_NAME = "Intel Xeon family 6 model 167, 2 vCPU, in Chromium";
const NAMES = ["alpha", "beta-crypto", "gamma_rs", "delta", "epsilon", "zeta", "eta", "theta"];

/** The first four lines coincide. Then one ends early, one fails, and one is extrapolated. */
function lines(names: string[]): Datum[] {
  return names.flatMap((series, place) =>
    Array.from({ length: place === 4 ? 6 : 20 }, (_, i): Datum => {
      const value = 2 ** i * 1e3 * 40 ** Math.max(place - 3, 0);
      const isEstimate = place === 6 && i > 14;
      const figures = {
        value,
        low: value / (isEstimate ? 3 : 1.2),
        high: value * (isEstimate ? 3 : 1.2),
      };
      return {
        ...{ series, colour: place, marker: place, x: 2 ** (i + 1), about: { curve: "bn254" } },
        ...(place === 5 && i === 19 ? { failure: "out of memory" } : figures),
        estimate: isEstimate ? "extrapolated" : undefined,
        source: `Source ${place}: file ${i}`,
      };
    }),
  );
}

export function chartsOf(names = NAMES): Chart[] {
  const data = lines(names);
  const last = data.filter(({ x }) => x === 2 ** 20).map((datum) => ({ ...datum, x: undefined }));
  const common = { title: "An invented operation on BN254", unit: "time", data } as const;
  const timed = { ...common, xUnit: "time", xLabel: "Proving time" } as const;
  const steps = data.slice(0, 10).map((one, i) => ({
    ...one,
    x: one.value,
    value: 9 * (i + 1),
    low: undefined,
    high: undefined,
  }));
  return [
    { ...common, kind: "lines", at: 2 ** 16, sizeUnit: "points" },
    { ...timed, kind: "scatter", data: last.map((one, i) => ({ ...one, x: 1e9 / 3 ** i })) },
    {
      ...timed,
      kind: "share",
      unit: "percent",
      data: steps,
      guide: [0, 100].map((value) => ({ x: 1e5, value })),
    },
    {
      ...common,
      kind: "bars",
      data: last.map((one, i) => ({
        ...one,
        ...(one.value && { value: 1e9 * (i + 1), low: 9e8 * (i + 1), high: 11e8 * (i + 1) }),
      })),
    },
    { ...common, kind: "heat" },
    {
      ...common,
      kind: "ranges",
      limit: { value: 5e9, label: "Budget: 5 s" },
      data: last.map((one, i) => ({
        ...one,
        label: one.series,
        series: i < 3 ? "A phone" : "A laptop",
      })),
    },
  ];
}

export function tableOf(names = NAMES): Table {
  const ratios = names.map((_, row) => [
    undefined,
    ...Array.from({ length: 9 }, (_, i) => 1.6 ** ((row + i) % names.length)),
  ]);
  return {
    caption: "Invented operations on BN254",
    headline: `${names[0]} is fastest.`,
    columns: [
      { heading: "Library" },
      ...Array.from({ length: 9 }, (_, i) => ({
        heading: `Scalar multiplication ${i}`,
        isNumeric: true,
      })),
    ],
    rows: ratios.map((row, i) =>
      row.map((ratio) =>
        ratio ? `≈ ${ratio.toPrecision(3)} ms (${ratio.toFixed(1)}×)` : `${names[i]}`,
      ),
    ),
    ratios,
    data: [],
    sources: ["First: a.json", "First: b.json; Second: c.json"],
    notes: ["A note."],
  };
}

// Charts of arithmetic, across curves, libraries or machines.
import { greatest, group, intersection, max, mean, min } from "d3-array";
import { formatCall, plural } from "../base/format.ts";
import type { Configuration, ConfigurationId, DatasetIndex, DatasetSeries } from "../base/types.ts";
import { findOperation, isSized } from "../catalog/catalog.ts";
import { libraryColour } from "../chart/palette.ts";
import type { Chart, Datum } from "../chart/types.ts";
import { type Estimator, isRefused } from "../formula/estimator.ts";
import { distinctNames, labelsOf } from "../formula/reports.ts";
import { byValue } from "./verdict.ts";

/** One series, with its configuration. */
export interface Entry extends ConfigurationId {
  series: DatasetSeries;
}

export interface Named extends Entry {
  name: string;
  colour: number;
}

export function operationLabel(series: string): string {
  const [id = "", ...named] = series.split("/");
  return [findOperation(id)?.label ?? id, ...named].join(", ").replaceAll("=", " = ");
}

export async function allEntries(estimator: Estimator): Promise<Entry[]> {
  const libraries = new Set(estimator.index.configurations.map(({ library }) => library));
  const loaded: Configuration[][] = await Promise.all(
    [...libraries].map((id) => estimator.configurations(id)),
  );
  return loaded
    .flat()
    .flatMap(({ series: all, ...id }) => all.map((series) => ({ ...id, series })));
}

const keyOf = ({ curve, library, machine, series }: Entry) =>
  [curve, library, machine, series.operation].join("\n");

/** Of each configuration's series of an operation, the one on the most threads. */
export function onMostThreads(entries: Entry[]): Entry[] {
  return [...group(entries, keyOf).values()].map(
    (own) => greatest(own, ({ series }) => series.threads ?? 0) as Entry,
  );
}

/** Each is named by what sets it apart, and coloured by its library where that is what does. */
export function named(index: DatasetIndex, entries: Entry[]): Named[] {
  const names = distinctNames(index, entries);
  const isOne = new Set(names).size === 1;
  const isByLibrary = isOne || new Set(entries.map(({ library }) => library)).size > 1;
  const order = [...new Set(names)];
  return entries.map((entry, i) => {
    const { operation, threads } = entry.series;
    const name = isOne ? labelsOf(index, entry).library : (names[i] as string);
    return {
      ...entry,
      name: threads && isSized(operation) ? `${name}, ${plural(threads, "thread")}` : name,
      colour: isByLibrary ? libraryColour(entry.library) : order.indexOf(name),
    };
  });
}

function dataOf(index: DatasetIndex, { name, colour, machine, series }: Named): Datum[] {
  const { operation, threads, library_version: version, date, source, note } = series;
  const runtime = index.machines.find(({ id }) => id === machine)?.runtime.kind;
  return series.times.map((value, i) => {
    const spread = series.spreads?.[i] ?? undefined;
    const [low, high] =
      spread === undefined ? [] : [value * Math.max(1 - spread, 0.1), value * (1 + spread)];
    const x = isSized(operation) ? series.sizes[i] : undefined;
    return {
      series: name,
      colour,
      x,
      value,
      low,
      high,
      threads,
      version,
      date,
      source,
      note,
      runtime,
    };
  });
}

export function timeChart(index: DatasetIndex, title: string, entries: Named[]): Chart {
  const data = entries.flatMap((entry) => dataOf(index, entry));
  const isSingle = data.every(({ x }) => x === undefined);
  const notes = entries.flatMap(({ name, series }) =>
    series.note ? [`${name.replace(/, \d+ threads?$/, "")}: ${series.note}`] : [],
  );
  return {
    kind: isSingle ? "bars" : "lines",
    title,
    unit: "time",
    notes,
    data: isSingle ? data.sort(byValue) : data,
  };
}

/** Estimates that carry each series on to the largest size that any of them has. */
export async function extrapolations(estimator: Estimator, entries: Named[]): Promise<Datum[]> {
  const largest = max(entries, ({ series }) => series.sizes.at(-1)) ?? 0;
  const all = entries.map(async ({ name, colour, series, ...id }): Promise<Datum[]> => {
    const sizes: number[] = [];
    for (let size = 2 * (series.sizes.at(-1) as number); size <= largest; size *= 2)
      sizes.push(size);
    const { operation, threads } = series;
    const swept =
      sizes.length > 0 &&
      (await estimator.sweep({ ...id, threads, formula: `${operation}(n)` }, "n", sizes));
    if (!swept || isRefused(swept)) return [];
    return swept.amounts.flatMap((amount, i) => {
      if (!amount) return [];
      const { value, low, high, basis } = amount;
      const source = `zkgauge's estimator, from ${series.source}`;
      return [
        {
          series: name,
          colour,
          x: sizes[i],
          value,
          low,
          high,
          estimate: basis,
          threads,
          version: series.library_version,
          source,
        },
      ];
    });
  });
  return (await Promise.all(all)).flat();
}

/** Leaves out what has no divisor. */
export function divided(data: Datum[], divisorOf: (datum: Datum) => number | undefined): Datum[] {
  return data.flatMap((datum) => {
    const divisor = divisorOf(datum);
    const over = (value?: number) => value && value / (divisor as number);
    return divisor
      ? [{ ...datum, value: over(datum.value), low: over(datum.low), high: over(datum.high) }]
      : [];
  });
}

export function againstBaseline(chart: Chart, baseline: string): Chart {
  const base = chart.data.filter(({ series, estimate }) => series === baseline && !estimate);
  const data = divided(chart.data, (datum) => base.find(({ x }) => x === datum.x)?.value);
  return { ...chart, title: `${chart.title}, against ${baseline}`, unit: "ratio", data };
}

/** Each browser series over the native one of the same hardware, library, curve and threads. */
export function browserSlowdown(index: DatasetIndex, title: string, entries: Entry[]): Chart {
  const hardwareOf = (machine: string) =>
    index.machines.find(({ id }) => id === machine)?.hardware.id;
  const pairs = entries.flatMap((browser) => {
    const twin = keyOf({ ...browser, machine: hardwareOf(browser.machine) ?? "" });
    const native = entries.find(
      (one) =>
        one.machine !== browser.machine &&
        keyOf(one) === twin &&
        one.series.threads === browser.series.threads,
    );
    return native ? [{ browser, native }] : [];
  });
  const data = named(
    index,
    pairs.map(({ browser }) => browser),
  ).flatMap((entry, i) => {
    const native = pairs[i]?.native.series as DatasetSeries;
    const note = `Natively: version ${native.library_version ?? "not stated"}, from ${native.source}.`;
    const own = dataOf(index, entry).map((datum) => ({ ...datum, note }));
    return divided(own, ({ x = 1 }) => native.times[native.sizes.indexOf(x)]);
  });
  const isSingle = data.every(({ x }) => x === undefined);
  return {
    kind: isSingle ? "bars" : "lines",
    title,
    unit: "ratio",
    data: isSingle ? data.sort(byValue) : data,
  };
}

/** A ranking over fewer operations than this says little, so entries are dropped until they share more. */
const FEWEST_SHARED = 3;

/** The geometric mean of each entry's time over the best, at the largest size that all have. */
export function ranking(index: DatasetIndex, title: string, entries: Entry[]): Chart {
  const configurations = [
    ...group(onMostThreads(entries), ({ curve, library, machine }) =>
      [curve, library, machine].join("\n"),
    ).values(),
  ];
  const names = distinctNames(
    index,
    configurations.map((own) => own[0] as Entry),
  );
  const cellsOf = (own: Entry[]) =>
    own.flatMap(({ series }) => series.sizes.map((size) => `${series.operation} ${size}`));
  const sharedBy = (kept: Entry[][]) => {
    const cells = [...intersection(...(kept.map(cellsOf) as [string[]]))].map((cell) =>
      cell.split(" "),
    );
    return new Map(cells.map(([operation = "", size]) => [operation, Number(size)]));
  };
  let kept = configurations;
  while (kept.length > 2 && sharedBy(kept).size < FEWEST_SHARED)
    kept = greatest(
      kept.map((dropped) => kept.filter((own) => own !== dropped)),
      (rest) => sharedBy(rest).size + rest.flat().length / 1e4,
    ) as Entry[][];
  const shared = [...(kept.length > 1 ? sharedBy(kept) : [])];
  const timeOf = (own: Entry[], operation: string, size: number) => {
    const { series } = own.find((one) => one.series.operation === operation) as Entry;
    return series.times[series.sizes.indexOf(size)] as number;
  };
  const nameOf = (own: Entry[]) => names[configurations.indexOf(own)] as string;
  const colours = named(
    index,
    kept.map((own) => own[0] as Entry),
  ).map(({ colour }) => colour);
  const data = (shared.length > 0 ? kept : []).map((own, i): Datum => {
    const logs = shared.map(([operation, size]) =>
      Math.log(
        timeOf(own, operation, size) /
          (min(kept, (other) => timeOf(other, operation, size)) as number),
      ),
    );
    const widest = greatest(
      own.filter(({ series }) => shared.some(([id]) => id === series.operation)),
      ({ series }) => series.threads ?? 0,
    ) as Entry;
    const [first] = dataOf(index, {
      ...widest,
      name: nameOf(own),
      colour: colours[i] as number,
    }) as [Datum];
    return {
      ...first,
      x: undefined,
      low: undefined,
      high: undefined,
      note: undefined,
      value: Math.exp(mean(logs) as number),
    };
  });
  const over = shared.map(([operation, size]) =>
    isSized(operation) ? formatCall(operation, size) : operation,
  );
  const dropped = configurations.filter((own) => !kept.includes(own)).map(nameOf);
  const notes = [
    `The geometric mean of each time over the best, on what they all have: ${over.join(", ")}.`,
    ...(dropped.length > 0
      ? [`Left out, for sharing too few operations: ${dropped.join("; ")}.`]
      : []),
  ];
  return { kind: "bars", title, unit: "ratio", data: data.sort(byValue), notes };
}

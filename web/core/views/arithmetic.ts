// Measurements of arithmetic, as the data of charts.
import { greatest, group } from "d3-array";
import type {
  Configuration,
  ConfigurationId,
  DatasetIndex,
  DatasetSeries,
  RuntimeKind,
} from "../base/types.ts";
import { findOperation, isSized } from "../catalog/catalog.ts";
import { arithmeticLook, machineLook } from "../chart/palette.ts";
import type { Chart, Datum, Look } from "../chart/types.ts";
import type { Estimator } from "../formula/estimator.ts";
import { distinctNames, labelsOf } from "../formula/labels.ts";
import { byValue } from "./winners.ts";

/** One series, with its configuration. */
export interface Entry extends ConfigurationId {
  series: DatasetSeries;
}

/** How a configuration appears in a chart. */
export interface Appearance extends Look {
  name: string;
  labels: ConfigurationId;
  runtime?: RuntimeKind;
}

export interface Named extends Entry, Appearance {}

export const appearanceOf = (
  index: DatasetIndex,
  id: ConfigurationId,
  name: string,
  isByMachine: boolean,
): Appearance => ({
  ...(isByMachine ? machineLook(id.machine, id.library) : arithmeticLook(id)),
  name,
  labels: labelsOf(index, id),
  runtime: index.machines.find((machine) => machine.id === id.machine)?.runtime.kind,
});

export function operationLabel(series: string): string {
  const [id = "", ...named] = series.split("/");
  return [findOperation(id)?.label ?? id, ...named].join(", ").replaceAll("=", " = ");
}

export async function allConfigurations(estimator: Estimator): Promise<Configuration[]> {
  const libraries = new Set(estimator.index.configurations.map(({ library }) => library));
  return (await Promise.all([...libraries].map((id) => estimator.configurations(id)))).flat();
}

export const allEntries = async (estimator: Estimator): Promise<Entry[]> =>
  (await allConfigurations(estimator)).flatMap(({ series: all, ...id }) =>
    all.map((series) => ({ ...id, series })),
  );

const keyOf = ({ curve, library, machine, series }: Entry) =>
  [curve, library, machine, series.operation].join("\n");

/** Of each configuration's series of an operation, the one on the most threads. */
export function onMostThreads(entries: Entry[]): Entry[] {
  return [...group(entries, keyOf).values()].map(
    (own) => greatest(own, ({ series }) => series.threads ?? 0) as Entry,
  );
}

/** Each is named by what sets it apart, and has its machine's look where that is what does. */
export function named(index: DatasetIndex, entries: Entry[]): Named[] {
  const names = distinctNames(index, entries);
  const isOne = new Set(names).size === 1;
  const differ = (dimension: keyof ConfigurationId) =>
    new Set(entries.map((entry) => entry[dimension])).size > 1;
  const isByMachine = differ("machine") && !differ("library");
  return entries.map((entry, i) => ({
    ...entry,
    ...appearanceOf(
      index,
      entry,
      isOne ? labelsOf(index, entry).library : (names[i] as string),
      isByMachine,
    ),
  }));
}

/** A point's range is the spread of its samples, or the drift of the machine's speed if that was more. */
export function pointOf(appearance: Appearance, series: DatasetSeries, place: number): Datum {
  const { name, colour, marker, labels, runtime } = appearance;
  const { operation, threads, library_version: version, date, source, note, drift = 0 } = series;
  const [value, own] = [series.times[place] as number, series.spreads?.[place] ?? undefined];
  const spread = own === undefined ? undefined : Math.max(own, drift) || undefined;
  return {
    series: name,
    colour,
    marker,
    x: isSized(operation) ? series.sizes[place] : undefined,
    value,
    low: spread && value * Math.max(1 - spread, 0.1),
    high: spread && value * (1 + spread),
    threads,
    version,
    date,
    source,
    note,
    runtime,
    about: { operation, ...labels },
  };
}

export function timeChart(title: string, entries: Named[]): Chart {
  const data = entries.flatMap((entry) =>
    entry.series.times.map((_, place) => pointOf(entry, entry.series, place)),
  );
  const isSingle = data.every(({ x }) => x === undefined);
  const notes = entries.flatMap(({ name, series }) =>
    series.note ? [`${name}: ${series.note}`] : [],
  );
  return {
    kind: isSingle ? "bars" : "lines",
    title,
    unit: "time",
    notes,
    data: isSingle ? data.sort(byValue) : data,
  };
}

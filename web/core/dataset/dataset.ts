// From records to the dataset. The build, the command and the browser all do it this way.
import { ascending, group, median, quantile, sort } from "d3-array";
import { shortHash } from "../base/hash.ts";
import type {
  BenchRecord,
  Configuration,
  ConfigurationSummary,
  DatasetIndex,
  DatasetMachine,
  DatasetSeries,
  Point,
  Scaling,
  Series,
} from "../base/types.ts";
import { isSized, MACHINES, operationIn } from "../catalog/catalog.ts";
import { SCALING, scalingOf } from "../catalog/scaling.ts";
import { usablePart } from "../records/marks.ts";
import { apartByVersion, keyOf, mergeConfigurations, oldestFirst, type Replaced } from "./merge.ts";

export interface Dataset {
  index: DatasetIndex;
  configurations: Configuration[];
}

const BROWSER_TITLES = new Map([
  ["browser", "a browser"],
  ["webkit", "WebKit"],
]);
const MIN_SAMPLES_FOR_SPREAD = 5;
/** The machine of a record of sizes or gas, which are the same on any. */
export const NO_MACHINE = "unstated";

/** A browser is a machine of its own, so that its series never mix with native ones. */
export function machineOf({
  machine,
  runtime,
  source,
}: Pick<BenchRecord, "machine" | "runtime"> & Partial<BenchRecord>): DatasetMachine {
  const hardware = { ...MACHINES.find(({ id }) => id === machine.id), ...machine };
  const label = hardware.label ?? hardware.id;
  if (runtime.kind !== "browser") return { id: hardware.id, label, hardware, runtime };
  const browser = runtime.name ?? "browser";
  const title = BROWSER_TITLES.get(browser) ?? browser.charAt(0).toUpperCase() + browser.slice(1);
  const caveat = source?.kind === "submitted" ? " (self-reported)" : "";
  return {
    id: `${hardware.id}@${browser}`,
    label: `${label}, in ${title}${caveat}`,
    hardware: caveat ? { ...hardware, label: label + caveat } : hardware,
    runtime,
  };
}

function spreadOf({ samples = [], time }: Point): number | null {
  if (samples.length < MIN_SAMPLES_FOR_SPREAD) return null;
  const [low = time, high = time] = [0.05, 0.95].map((p) => quantile(samples, p));
  return Number(((high - low) / 2 / time).toPrecision(2));
}

/**
 * One size's samples are taken in a row, and miss a speed that moves over seconds. The single
 * operations' samples are spread over the run, and show it.
 */
function driftOf({ series }: BenchRecord): number | undefined {
  const singles = series.filter(({ operation }) => !isSized(operation));
  const drift = median(singles.flatMap(({ points }) => points.map(spreadOf)));
  return drift ? Number(drift.toPrecision(2)) : undefined;
}

function condense(
  series: Series,
  { date, source }: BenchRecord,
  drift?: number,
  scaling?: Scaling,
): DatasetSeries {
  const { operation, threads, library_version, note, origin, points } = series;
  const spreads = points.map(spreadOf);
  return {
    operation,
    threads,
    library_version,
    date,
    kind: source.kind,
    source: origin ? `${source.title}: ${origin}` : source.title,
    note,
    sizes: points.map(({ size }) => size),
    // No timing is good to seven digits, and more would slow a page's first load.
    times: points.map(({ time }) => Number(time.toPrecision(7))),
    spreads: spreads.some((spread) => spread !== null) ? spreads : undefined,
    drift: isSized(operation) ? drift : undefined,
    serial_share: scaling?.serial_share,
    grain: scaling?.grain,
  };
}

const versionsOf = ({ series }: Configuration) =>
  new Set(series.map(({ library_version }) => library_version));

/** Only the same version informs a series, so each is a part, unless a configuration mixes them. */
function summarize(configurations: Configuration[]): ConfigurationSummary[] {
  const mixed = new Set(
    configurations.filter((one) => versionsOf(one).size > 1).map(({ library }) => library),
  );
  return configurations.map(({ series, ...id }) => {
    const sized = series.filter(({ operation }) => isSized(operation));
    const versions = [...versionsOf({ ...id, series })];
    return {
      ...id,
      part: mixed.has(id.library)
        ? id.library
        : `${id.library} ${series[0]?.library_version ?? "unversioned"}`,
      library_version: versions.length === 1 ? versions[0] : undefined,
      operations: [...new Set(series.map(({ operation }) => operationIn(operation)))],
      threads: [...new Set(sized.flatMap(({ threads }) => threads ?? []))].sort(ascending),
      self_reported: series.every(({ kind }) => kind === "submitted") || undefined,
    };
  });
}

export function byPart({ index, configurations }: Dataset): Map<string, Configuration[]> {
  const parts = new Map(index.configurations.map((one) => [keyOf(one), one.part]));
  return group(configurations, (one) => parts.get(keyOf(one)) as string);
}

export function datasetOf(configurations: Configuration[], machines: DatasetMachine[]): Dataset {
  return {
    configurations,
    index: {
      version: shortHash(JSON.stringify(configurations)),
      upstream: configurations.some(({ series }) => series.some(({ kind }) => kind === "upstream")),
      machines,
      configurations: summarize(configurations),
      files: {},
    },
  };
}

/** A back-test gives its own `scaling`. */
export function buildDataset(
  records: BenchRecord[],
  scaling: Scaling[] = SCALING,
  onReplace?: (replaced: Replaced) => void,
): Dataset {
  const ordered = oldestFirst(
    records.filter(({ control, machine }) => !control && machine.id !== NO_MACHINE),
  ).map(usablePart);
  const parts = ordered.flatMap((record) => {
    const drift = driftOf(record);
    return record.series.map((series) => ({
      curve: series.curve,
      library: series.library,
      machine: machineOf(record).id,
      series: [condense(series, record, drift, scalingOf(series, scaling))],
    }));
  });
  const configurations = sort(mergeConfigurations(apartByVersion(parts), onReplace), keyOf);
  const machines = new Map(ordered.map(machineOf).map((machine) => [machine.id, machine]));
  return datasetOf(configurations, [...machines.values()]);
}

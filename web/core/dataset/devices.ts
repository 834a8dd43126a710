// Browser results, cut down to what compares devices, so that ten thousand load at once.
import { ascending, group, least, quantile, sort } from "d3-array";
import { formatCall, formatTime } from "../base/format.ts";
import type { BenchRecord, Paper, ProverRun, SourceKind } from "../base/types.ts";
import { isSized, libraryLabel } from "../catalog/catalog.ts";
import { paperRows } from "../catalog/papers.ts";
import { isOfThisDevice } from "../records/identity.ts";
import { fingerprint } from "../records/submission.ts";
import { machineOf } from "./dataset.ts";

export interface DeviceRun {
  /** The workload's id, and for one of many sizes `@` and the size. */
  workload: string;
  /** Absent if it failed. */
  ns?: number;
  spread?: [low: number, high: number];
  failure?: string;
  threads?: number;
  version?: string;
}

export interface Device {
  /** The same for the same run, wherever it was kept. */
  id: string;
  label: string;
  kind: SourceKind | "own";
  source: string;
  date?: string;
  /** Orders the runs of one date. */
  recorded_at?: string;
  /** For each workload, the best of its thread counts. */
  runs: DeviceRun[];
  /** For a submission, the same in all runs of one browser under one name. */
  machine?: string;
  /** For one of our own machines, its id in the dataset. */
  measured_on?: string;
  /** One figure of a submission's arithmetic. */
  arithmetic?: string;
  /** How many runs it stands for, if several. */
  records?: number;
  /** Whether the visitor's own device has been submitted too. */
  isSubmitted?: boolean;
}

function runOf({
  circuit,
  size,
  size_unit,
  phases,
  failure,
  threads,
  framework_version,
}: ProverRun): DeviceRun {
  const { time, samples = [] } = phases.find(({ name }) => name === "prove") ?? {};
  const at = (share: number) => Math.round(quantile(samples, share) as number);
  return {
    workload: size_unit === "leaves" ? circuit : `${circuit}@${size}`,
    ns: failure ? undefined : time,
    spread: samples.length > 1 ? [at(0.05), at(0.95)] : undefined,
    failure,
    threads,
    version: framework_version,
  };
}

function arithmeticOf({ series }: BenchRecord): string | undefined {
  const shown = series.find(({ operation }) => operation === "mul_ff") ?? series[0];
  const { size = 1, time } = shown?.points.at(-1) ?? {};
  if (!shown || !time) return undefined;
  const call = isSized(shown.operation) ? formatCall(shown.operation, size) : shown.operation;
  return `${call} in ${libraryLabel(shown.library)}: ${formatTime(time)}`;
}

/** A list, so that a record that is of no browser gives nothing. */
export function devicesIn(record: BenchRecord): Device[] {
  const { runtime, source, provers } = record;
  // Other projects' circuits are none of the run page's workloads.
  if (runtime.kind !== "browser" || source.kind === "published") return [];
  const isSubmitted = source.kind === "submitted";
  if (provers.length === 0 && !isSubmitted && !isOfThisDevice(record)) return [];
  const runs = [...group(record.provers.map(runOf), ({ workload }) => workload).values()];
  return [
    {
      id: fingerprint(record),
      label: machineOf(record).label,
      kind: record.source.kind,
      source: record.source.title,
      date: record.date,
      recorded_at: record.recorded_at,
      runs: runs.map((own) => least(own, ({ ns }) => ns ?? Infinity) as DeviceRun),
      ...(source.kind === "measured" && { measured_on: machineOf(record).id }),
      ...(isSubmitted && { machine: machineOf(record).id, arithmetic: arithmeticOf(record) }),
    },
  ];
}

export function publishedDevices(papers: Paper[]): Device[] {
  return paperRows(papers, "aleph-zero-subsecond-proving", "devices").map(
    ({ device, cpu, prove }) => ({
      id: String(device),
      label: `${device}, ${cpu} (published)`,
      kind: "published",
      source: "Aleph Zero's post, for a circuit of its own with the same hash and tree",
      runs: [{ workload: "merkle/poseidon2-a7", ns: Number(prove) * 1e6 }],
    }),
  );
}

/** Runs, oldest first, as one device with the latest of each workload. A failure does not undo a time. */
function merged(parts: Device[]): Device {
  const runs = group(
    parts.flatMap(({ runs }) => runs),
    ({ workload }) => workload,
  );
  return {
    ...(parts.at(-1) as Device),
    runs: [...runs.values()].map(
      (all) => all.findLast(({ ns }) => ns) ?? (all.at(-1) as DeviceRun),
    ),
    arithmetic: parts.findLast(({ arithmetic }) => arithmetic)?.arithmetic,
    records: parts.length > 1 ? parts.length : undefined,
  };
}

/** Each once, the visitor's first. `stored` are the records in their browser. */
export function allDevices(shared: Device[], stored: BenchRecord[]): Device[] {
  const own = stored.filter(isOfThisDevice).flatMap(devicesIn);
  const imported = stored
    .filter((record) => !isOfThisDevice(record))
    .flatMap((record) =>
      devicesIn(record).map(
        (device): Device => ({ machine: machineOf(record).id, ...device, kind: "imported" }),
      ),
    );
  const ownIds = new Set(own.map(({ id }) => id));
  // Anyone can post a run that the site already shows, under any name, so the first copy counts.
  const others = [...group([...shared, ...imported], ({ id }) => id).values()]
    .map(([first]) => first as Device)
    .filter(({ id, kind }) => kind === "submitted" || !ownIds.has(id));
  // Only submitted and imported devices can share a name and be different ones.
  const keyOf = ({ kind, machine, id, label }: Device) =>
    machine ?? (kind === "submitted" ? id : label);
  const alike = [
    ...group(
      sort(
        others,
        ({ date = "" }) => date,
        ({ recorded_at = "" }) => recorded_at,
      ),
      keyOf,
    ).values(),
  ];
  const isMine = (parts: Device[]) => parts.some(({ id }) => ownIds.has(id));
  const sent = alike.filter(isMine).flat();
  const named = sent.at(-1);
  const mine =
    own.length > 0 ? [merged([...sent.filter(({ id }) => !ownIds.has(id)), ...own])] : [];
  return [
    ...mine.map(
      (device): Device => ({
        ...device,
        kind: "own",
        ...(named && { label: named.label, arithmetic: named.arithmetic, isSubmitted: true }),
      }),
    ),
    ...alike.filter((parts) => !isMine(parts)).map(merged),
  ];
}

export const isSubmission = ({ kind, isSubmitted }: Device): boolean =>
  kind === "submitted" || isSubmitted === true;

export interface Standing extends DeviceRun {
  device: Device;
}

/** Fastest first, and those that failed last. */
export function standings(devices: Device[], workload: string): Standing[] {
  return devices
    .flatMap((device) =>
      device.runs.filter((run) => run.workload === workload).map((run) => ({ ...run, device })),
    )
    .sort((a, b) => ascending(a.ns ?? Infinity, b.ns ?? Infinity));
}

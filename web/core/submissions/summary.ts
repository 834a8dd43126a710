// From the submissions of one model in one browser to its figures. Each device has one vote, which is the
// median of its own runs, so that sending many runs gives nobody more say.
import { greatest, group, max, median, range, sort } from "d3-array";
import { formatCount, formatTime, plural } from "../base/format.ts";
import type { BenchRecord, Point, ProverRun, Series } from "../base/types.ts";
import { machineOf } from "../dataset/dataset.ts";
import { type Device, type DeviceRun, rounded, spreadOf } from "../dataset/devices.ts";
import { FORMAT } from "../records/migration.ts";
import { type Entry, figureText, levelOf, type Subject } from "./entry.ts";
import { CATALOGUED } from "./models.ts";

/** With fewer devices, nobody can tell which of two that disagree is wrong. */
const FEWEST_PEERS = 3;
/** A device that saves power, or is warm, stays within these factors of its model's median. */
const PEER_TOLERANCE = { proof: 2, series: 3 };
const MOST_SAMPLES = 25;
/** Anyone can submit a record that names a workload of their own. Those that the most devices ran are listed. */
const MOST_WORKLOADS = 24;

interface Reading {
  entry: Entry;
  subject: Subject;
  times: number[];
}

/** A model's figure for one proof or series. */
interface Pooled {
  subject: Subject;
  readings: Reading[];
  /** For each of the subject's times, every device's vote. */
  votes: number[][];
  devices: number;
}

export interface Summary {
  /** With the model's medians, to price things on. */
  record: BenchRecord;
  device: Device;
  /** How many devices count. */
  devices: number;
  /** Why each submission that does not count was held back. */
  held: Map<Entry, string>;
}

const devicesOf = (readings: Reading[]) => group(readings, ({ entry }) => entry.device);

/** Of the readings of one name, those with the threads, version and sizes that the most devices ran. */
function pooled(all: Reading[]): Pooled {
  const settings = [...group(all, ({ subject }) => subject)].map(([subject, readings]) => ({
    subject,
    readings,
    byDevice: [...devicesOf(readings).values()],
  }));
  const { subject, readings, byDevice } = sort(
    settings,
    (one) => -one.byDevice.length,
    (one) => Number(one.subject.run?.failure !== undefined),
    (one) => -one.subject.threads,
  )[0] as (typeof settings)[0];
  const votes = range(max(readings, ({ times }) => times.length) ?? 0).map((i) =>
    byDevice.flatMap((own) => median(own, ({ times }) => times[i]) ?? []),
  );
  return { subject, readings, votes, devices: byDevice.length };
}

function pool(entries: Entry[], subjects: Subject[]): Pooled[] {
  const readings = entries.flatMap((entry) =>
    entry.figures.map(([number, ...times]) => ({
      entry,
      subject: subjects[number] as Subject,
      times,
    })),
  );
  return [...group(readings, ({ subject }) => subject.name).values()].map(pooled);
}

function outliersOf({ subject, readings, votes, devices }: Pooled): [Entry, string][] {
  const usual = levelOf(
    subject,
    votes.map((all) => median(all) as number),
  );
  if (devices < FEWEST_PEERS || usual === undefined) return [];
  const tolerance = PEER_TOLERANCE[subject.run ? "proof" : "series"];
  return readings.flatMap(({ entry, times }): [Entry, string][] => {
    const ratio = (levelOf(subject, times) as number) / usual;
    if (Math.max(ratio, 1 / ratio) <= tolerance) return [];
    const others = `the median of ${formatCount(devices)} devices is ${formatTime(usual)}`;
    return [
      [
        entry,
        `It disagrees with the others of its model. It has ${figureText(subject, times)}, where ${others}.`,
      ],
    ];
  });
}

/** The median, with the votes as its samples. Of many, evenly spaced ones stand for all. */
function sampled(votes: number[] = []): Pick<Point, "time" | "samples"> {
  const [all, count] = [sort(votes), Math.min(votes.length, MOST_SAMPLES)];
  const samples = range(count).map((i) => all[Math.floor(((i + 0.5) * all.length) / count)]);
  return { time: rounded(median(all)), samples: samples.map(rounded) };
}

function proverRunOf({ subject: { run }, votes: [warm, , , cold] }: Pooled): ProverRun[] {
  if (!run) return [];
  const proving = { name: "prove", ...sampled(warm), cold: cold && sampled(cold).time } as const;
  return [{ ...run, phases: warm ? [proving] : [] }];
}

function seriesOf({ subject: { series, sizes = [] }, votes }: Pooled): Series[] {
  const points = sizes.map((size, i) => ({ size, ...sampled(votes[i]) }));
  return series ? [{ ...series, points }] : [];
}

/** Its spread is that between the devices, or that within a run where that is wider. */
function deviceRunOf({
  subject,
  readings,
  votes: [warm, lows = [], highs = []],
}: Pooled): DeviceRun {
  const { name: workload, threads, run } = subject;
  const shared = { workload, threads, version: run?.framework_version, count: readings.length };
  if (!warm) return { ...shared, failure: run?.failure };
  const [low, high] = spreadOf(warm);
  const ends = [Math.min(low, median(lows) ?? low), Math.max(high, median(highs) ?? high)];
  const spread = low === high && ends[0] === ends[1] ? undefined : ends.map(rounded);
  return { ...shared, ns: rounded(median(warm)), spread: spread as DeviceRun["spread"] };
}

/**
 * The model's machine, as the catalogue or else most of its submissions describe it. Its cores are always
 * those that its browsers report, since a browser may use fewer than there are.
 */
function hardwareOf(entries: Entry[]): BenchRecord["machine"] {
  const { model: id } = entries[0] as Entry;
  const usual = <T>(valueIn: (entry: Entry) => T) => {
    const stated = entries.filter((entry) => valueIn(entry) !== undefined);
    return greatest(group(stated, valueIn), ([, alike]) => alike.length)?.[0];
  };
  // A name that has both capitals and small letters was more likely typed with care.
  const careful = ({ name }: Entry) =>
    /\p{Lu}/u.test(name) && /\p{Ll}/u.test(name) ? name : undefined;
  return {
    label: usual(careful) ?? usual(({ name }) => name),
    class: usual((entry) => entry.class),
    ...CATALOGUED.get(id),
    id,
    cores: usual(({ cores }) => cores),
    physical_cores: undefined,
  };
}

/** Why submissions cannot count, before any is held against its model's median. */
function objectionsTo(entries: Entry[]): Map<Entry, string> {
  const [objections, seen] = [new Map<Entry, string>(), new Set<string>()];
  for (const entry of sort(entries, ({ at }) => at)) {
    const times = entry.figures.flatMap((figure) => figure.slice(1)).join();
    // Anyone can post a published record again as another device's.
    const copy = times && seen.has(times) && "It has the same times as an earlier submission.";
    const objection = entry.objection ?? copy;
    if (objection) objections.set(entry, objection);
    else seen.add(times);
  }
  return objections;
}

export function summaryOf(entries: Entry[], subjects: Subject[]): Summary {
  const objections = objectionsTo(entries);
  const plausible = entries.filter((entry) => !objections.has(entry));
  const firstPass = pool(plausible, subjects);
  // Proofs come first, and the first reason is the one that is given.
  const outliers = new Map(firstPass.flatMap(outliersOf).reverse());
  const counted = plausible.filter((entry) => !outliers.has(entry));
  const figures = outliers.size > 0 ? pool(counted, subjects) : firstPass;
  const devices = new Set(counted.map(({ device }) => device)).size;
  const title = `Median of ${plural(counted.length, "self-reported run")} on ${plural(devices, "device")}`;
  const record: BenchRecord = {
    format: FORMAT,
    unit: "ns",
    date: greatest(counted.flatMap(({ date }) => date ?? [])),
    machine: hardwareOf(counted.length > 0 ? counted : entries),
    runtime: { kind: "browser", name: entries[0]?.browser },
    source: { kind: "submitted", title },
    series: figures.flatMap(seriesOf),
    provers: figures.flatMap(proverRunOf),
  };
  const { id, label } = machineOf(record);
  const proofs = sort(
    figures.filter(({ subject }) => subject.run),
    (one) => -one.devices,
  );
  const runs = proofs.slice(0, MOST_WORKLOADS).map(deviceRunOf);
  return {
    record,
    device: { id, label, kind: "submitted", source: title, date: record.date, runs },
    devices,
    held: new Map([...objections, ...outliers]),
  };
}

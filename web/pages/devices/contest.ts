// Devices against the run page's proofs.
import { descending, max, rollup, sort } from "d3-array";
import { formatTime, plural } from "../../core/base/format.ts";
import { machineLook } from "../../core/chart/palette.ts";
import {
  type Cell,
  type Contest,
  detailOf,
  type Entrant,
  type Measure,
  numbering,
} from "../../core/compare/contest.ts";
import type { Device } from "../../core/dataset/devices.ts";
import { whyUnranked } from "../../core/records/mark-texts.ts";
import { proofNameOf, workloadOf } from "../../runner/workloads/index.ts";

/** Anyone can submit a record that names a workload of their own. */
const MOST_WORKLOADS = 200;
const MOST_COLUMNS = 30;
/** Few devices have run more than the commonest workloads, whose columns are as many as fit a printed page. */
const MAJOR_COLUMNS = 3;

/** `key` is a workload's id, and for one of many sizes `@` and the size. */
function measureOf(key: string): Measure {
  const [id = "", size] = key.split("@");
  const measure = { id: key, unit: "time", lowest: "fastest" } as const;
  if (!workloadOf(id)) return { ...measure, label: key, opening: `For ${key}` };
  const { claim, ...name } = proofNameOf(id, Number(size) || 0);
  return { ...measure, ...name, opening: `To prove ${claim} (${name.label})` };
}

/** The workloads that the most devices have run come first. */
export function workloadsOf(devices: Device[]): Measure[] {
  const counts = rollup(
    devices.flatMap(({ runs }) => runs),
    (own) => own.length,
    ({ workload }) => workload,
  );
  return sort(counts, (a, b) => descending(a[1], b[1]))
    .slice(0, MOST_WORKLOADS)
    .map(([key]) => measureOf(key));
}

export function entrantsOf(devices: Device[]): Map<Device, Entrant> {
  const numbered = numbering();
  const entrantOf = ({ id, label, kind, source, date, runs }: Device): Entrant => {
    const name = numbered(kind === "own" ? `${label} (yours)` : label);
    const shared = { series: name, ...machineLook(id), source, date, about: { device: name } };
    const [cells, gaps] = [new Map<string, Cell>(), new Map<string, string>()];
    for (const { workload, ns, spread: [low, high] = [], marks, count, ...rest } of runs) {
      const note = count ? `The median of ${plural(count, "self-reported run")}.` : undefined;
      const cell = {
        ...shared,
        ...rest,
        value: ns,
        low,
        high,
        note,
        isHighlighted: kind === "own",
      };
      if (marks && ns) gaps.set(workload, `${formatTime(ns)}, not ranked. ${whyUnranked(marks)}`);
      else cells.set(workload, cell);
    }
    const [threads, count] = [max(runs, (run) => run.threads), max(runs, (run) => run.count)];
    return {
      name,
      detail: detailOf(
        count && plural(count, "run"),
        threads && plural(threads, "thread"),
        date?.slice(0, 4),
      ),
      isOwn: kind === "own",
      cells,
      gaps,
    };
  };
  return new Map(devices.map((device) => [device, entrantOf(device)]));
}

/** Its columns are the commonest workloads, with the one that is ranked and those of the visitor's device. */
export function contestOf(entrants: Entrant[], workloads: Measure[], by: string): Contest {
  const own = entrants.find(({ isOwn }) => isOwn);
  const idOf = (key: string) => key.split("@")[0];
  return {
    context: "Warm proofs in browsers",
    entrantLabel: "Device",
    measures: workloads
      .filter(({ id }, i) => i < MOST_COLUMNS || id === by || own?.cells.has(id))
      .map((measure, i) => ({ ...measure, isMinor: i >= MAJOR_COLUMNS })),
    properties: [],
    entrants,
    notes: [
      "Visitors choose whether to send their results, so this is no sample of all devices.",
      "A self-reported figure is the median of a model's submissions, and its spread covers 90% of their devices.",
      "The times are of warm proofs, on the number of threads that was fastest. A first proof takes longer.",
    ],
    lineOf: ({ cells }, measure) =>
      sort(
        workloads.filter(({ id }) => idOf(id) === idOf(measure.id) && cells.has(id)),
        ({ at }) => at,
      ).map(({ id, at }) => ({ ...(cells.get(id) as Cell), x: at })),
  };
}

// Devices against the run page's proofs.
import { descending, max, rollup, sort } from "d3-array";
import { plural } from "../../core/base/format.ts";
import { machineLook } from "../../core/chart/palette.ts";
import { sizeWithUnit } from "../../core/chart/text.ts";
import {
  type Cell,
  type Contest,
  detailOf,
  type Entrant,
  type Measure,
  numbering,
} from "../../core/compare/contest.ts";
import type { Device } from "../../core/dataset/devices.ts";
import { KEYED, keyedAt } from "../../runner/jobs/workload.ts";
import { workloadOf } from "../../runner/workloads/index.ts";

/** Anyone can submit a record that names a workload of their own. */
const MOST_WORKLOADS = 200;
const MOST_COLUMNS = 30;
/** Few devices have run more than the commonest workloads, whose columns are as many as fit a printed page. */
const MAJOR_COLUMNS = 3;

const OTHER_CIRCUIT = "The published time is for another circuit, with the same hash and tree.";

/** `key` is a workload's id, and for one of many sizes `@` and the size. */
function measureOf(key: string): Measure {
  const [id = "", size] = key.split("@");
  const workload = workloadOf(id);
  const measure = (label: string, what: string, at?: number, sizeUnit?: string): Measure => ({
    id: key,
    label,
    unit: "time",
    lowest: "fastest",
    opening: `For ${what}`,
    at,
    sizeUnit,
  });
  if (!workload) return measure(key, key);
  const { label } = workload;
  if (workload.kind === "groth16") {
    const circuit = (size ? keyedAt(Number(size)) : KEYED[0])?.label ?? size;
    return measure(`Groth16 by ${label}: ${circuit}`, `Groth16 by ${label} (${circuit})`);
  }
  if (workload.kind === "merkle") {
    // The labels of halo2's workloads name only what sets them apart from each other.
    const name = ["halo2", "tuned"].includes(workload.engine) ? `halo2: ${label}` : label;
    return measure(name, `a Merkle proof (${name})`, 2 ** workload.log2Leaves, "leaves");
  }
  const rounds = Number(size) || undefined;
  const what = `MiMC of ${sizeWithUnit(rounds ?? 1, "rounds")} (${label})`;
  return measure(`MiMC, ${label}`, what, rounds, "rounds");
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
  const entrantOf = ({
    label,
    kind,
    source,
    date,
    runs,
    machine,
    measured_on,
  }: Device): Entrant => {
    const name = numbered(kind === "own" ? `${label} (yours)` : label);
    const look = machineLook(measured_on ?? machine ?? label);
    const caveat = kind === "published" ? OTHER_CIRCUIT : undefined;
    const shared = { series: name, ...look, source, date, caveat, about: { device: name } };
    const cells = runs.map(({ workload, ns, spread, ...rest }): [string, Cell] => [
      workload,
      {
        ...shared,
        ...rest,
        value: ns,
        low: spread?.[0],
        high: spread?.[1],
        isHighlighted: kind === "own",
      },
    ]);
    const threads = max(runs, (run) => run.threads);
    return {
      name,
      detail: detailOf(threads && plural(threads, "thread"), date?.slice(0, 4)),
      isOwn: kind === "own",
      cells: new Map(cells),
      gaps: new Map(),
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
      "The times are of warm proofs, on the number of threads that was fastest. A first proof takes longer.",
    ],
    lineOf: ({ cells }, measure) =>
      sort(
        workloads.filter(({ id }) => idOf(id) === idOf(measure.id) && cells.has(id)),
        ({ at }) => at,
      ).map(({ id, at }) => ({ ...(cells.get(id) as Cell), x: at })),
  };
}

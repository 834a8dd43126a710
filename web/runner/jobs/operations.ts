// The workloads of a library's arithmetic.
import { range } from "d3-array";
import { formatCall } from "../../core/base/format.ts";
import { growthOf } from "../../core/catalog/catalog.ts";
import type { Case, Listing } from "./job.ts";
import type { Settings } from "./settings.ts";
import { threadCounts, type Workload } from "./workload.ts";

interface Library {
  library: string;
  curves: string[];
  operations: string[];
  versionOf: string;
  note?: string;
}

export type ArithmeticWorkload = Workload & Library;

const FAMILIES = {
  field: { label: "field", operations: ["add_ff", "mul_ff", "invert"] },
  group: { label: "group", operations: ["add_G1", "mul_G1"] },
  msm: { label: "MSM", operations: ["msm_G1"] },
  "msm-g2": { label: "G2 MSM", operations: ["msm_G2"] },
  "msm-small": {
    label: "MSM with small scalars",
    operations: [1, 16, 64].map((bits) => `msm_G1_small/bits=${bits}`),
  },
  sumcheck: { label: "sumcheck", operations: ["sumcheck/degree=2", "sumcheck/degree=3"] },
  fft: { label: "FFT", operations: ["fft"] },
  pairing: { label: "pairings", operations: ["pairing", "msm_Gt"] },
};

type Family = keyof typeof FAMILIES;

const MULTI_PAIRING_SIZES = [2, 4, 8, 16, 32];
/** Roughly how many elements an operation gets through in a millisecond. */
const ELEMENTS_PER_MS: Record<string, number> = { fft: 2000, msm_G2: 25, msm_Gt: 0.6 };
const USUAL_ELEMENTS_PER_MS = 80;
/** A sample repeats a quick operation for about this long. */
const SHORTEST_SAMPLE_MS = 12;

const usesThreads = (operation: string): boolean =>
  ["msm", "fft", "table"].includes(growthOf(operation) as string);

function sizesOf(operation: string, { min, max }: Settings): number[] {
  if (operation === "msm_Gt") return MULTI_PAIRING_SIZES;
  return usesThreads(operation) ? range(min, max + 1).map((log) => 2 ** log) : [1];
}

function casesOf(workload: Listing, own: Library, settings: Settings): Case[] {
  const { library, note, operations, curves } = own;
  const cases: Case[] = [];
  for (const curve of curves.filter((one) => settings.curves.includes(one)))
    for (const operation of operations)
      for (const size of sizesOf(operation, settings)) {
        const isSerial = !usesThreads(operation);
        const ms = size / (ELEMENTS_PER_MS[operation] ?? USUAL_ELEMENTS_PER_MS);
        for (const threads of threadCounts(settings, isSerial))
          cases.push({
            ...{ workload, curve, operation, size, threads, isSerial },
            subject: size > 1 ? formatCall(operation, size) : operation,
            turn: `${curve} ${operation} ${size}`,
            sharedWorker: workload.engine,
            firstProofs: 0,
            typicalMs: Math.max(ms, SHORTEST_SAMPLE_MS),
            series: { library, note },
          });
      }
  return cases;
}

export function arithmetic(
  engine: string,
  shared: Omit<Library, "operations">,
  families: Partial<Record<Family, Partial<Library>>>,
): ArithmeticWorkload[] {
  return Object.entries(families).map(([family, changes]) => {
    const { label, operations } = FAMILIES[family as Family];
    const own = { operations, ...shared, ...changes };
    const listing: Listing = {
      id: `${family}/${engine}`,
      label: `${engine} ${label}`,
      section: "arithmetic",
      engine,
      versionOf: own.versionOf,
    };
    return { ...own, ...listing, cases: (settings) => casesOf(listing, own, settings) };
  });
}

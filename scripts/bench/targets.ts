// The tuned workloads' targets, as ratios within one run.
import type { Table } from "../../web/core/base/table.ts";
import { KEYED, keyedAt } from "../../web/runner/jobs/keys.ts";
import type { SummaryRow } from "./summary.ts";

interface Target {
  faster: string;
  /** Absent where it is held against itself on one thread. */
  slower?: string;
  /** Absent for a Merkle proof, and for every size at once, where the least ratio counts. */
  size?: number;
  /** By default, the warm median. */
  figure?: "first_ms";
  ratio: number;
}

const TARGETS: Target[] = [
  ...KEYED.flatMap(({ size }): Target[] => [
    { faster: "groth16/tuned", slower: "groth16/snarkjs", size, ratio: 10 },
    { faster: "groth16/tuned", slower: "groth16/snarkjs", size, figure: "first_ms", ratio: 3 },
    { faster: "groth16/tuned", size, ratio: 1.8 },
  ]),
  { faster: "merkle/tuned", slower: "merkle/poseidon2-a7", ratio: 10 },
  { faster: "merkle/tuned", slower: "merkle/poseidon2-a7", figure: "first_ms", ratio: 7 },
  { faster: "merkle/best", slower: "merkle/plonky3", ratio: 1.1 },
  { faster: "merkle/best", slower: "merkle/poseidon2-a7", figure: "first_ms", ratio: 6 },
  { faster: "merkle/best", slower: "merkle/snarkjs-best", ratio: 5 },
  { faster: "msm/tuned", slower: "msm/arkworks", size: 2 ** 16, ratio: 3.5 },
  { faster: "msm/tuned", slower: "msm/arkworks", ratio: 1 },
  { faster: "fft/tuned", slower: "fft/arkworks", size: 2 ** 16, ratio: 3 },
  { faster: "merkle/best", ratio: 1.7 },
];

function nameOf({ faster, slower = "itself on 1 thread", size, figure }: Target): string {
  const name = `${faster} than ${slower}${figure ? ", first proof" : ""}`;
  if (faster.startsWith("merkle/")) return name;
  if (!size) return `${name} at its worst size`;
  return faster.startsWith("groth16/")
    ? `${name}, ${keyedAt(size).label}`
    : `${name} at 2^${Math.log2(size)}`;
}

function ratioOn(
  threads: number,
  { faster, slower, size, figure }: Target,
  all: SummaryRow[],
): number | undefined {
  // A proof has one curve or field, and arithmetic is compared on BN254.
  const rows = all.filter(
    (row) =>
      (row.curve === "bn254" || row.operation === "prove") && (size ?? row.size) === row.size,
  );
  const ratios = rows.flatMap((fast) => {
    const slow = rows.find(
      (row) =>
        row.id === (slower ?? faster) &&
        row.size === fast.size &&
        row.threads === (slower ? threads : 1),
    );
    const isWanted = fast.id === faster && fast.threads === threads && fast !== slow;
    const [own, other] = [fast, slow].map((row) => row?.[figure ?? "median_ms"]);
    return isWanted && own && other ? [other / own] : [];
  });
  return ratios.length > 0 ? Math.min(...ratios) : undefined;
}

/** Those that the run has the workloads for. */
export function targetsTable(rows: SummaryRow[]): Pick<Table, "columns" | "rows"> {
  const times = (ratio?: number) => (ratio ? `${ratio.toFixed(2)}×` : "");
  return {
    columns: ["Times faster", "1 thread", "2 threads", "Target", "Outcome"].map((heading, i) => ({
      heading,
      isNumeric: i % 4 > 0,
    })),
    rows: TARGETS.flatMap((target) => {
      const { ratio } = target;
      const [one, two] = [1, 2].map((threads) => ratioOn(threads, target, rows));
      return two
        ? [[nameOf(target), times(one), times(two), `${ratio}×`, two >= ratio ? "met" : "missed"]]
        : [];
    }),
  };
}

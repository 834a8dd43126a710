// Every known fault in the upstream data, and what we do about it. The method page shows this table.

import ZK_BENCH from "../../../data/papers/zk-bench-2023.json" with { type: "json" };
import type { Machine, Paper, ProverRun, Series } from "../../../web/core/base/types.ts";
import { findCurve } from "../../../web/core/catalog/catalog.ts";
import { paperRows } from "../../../web/core/catalog/papers.ts";
import type { Entry, Meaning } from "../../../web/core/logs/parsing/types.ts";

export interface Place {
  machine: Machine;
  /** The file, from its repository's root. */
  path: string;
}

/** Each hook returns nothing where the fault is absent. */
export interface Correction {
  where: string;
  fault: string;
  action: string;
  /** How to read a whole file; `null` leaves it out. */
  file?(path: string, size: number): { machine?: string; unit?: string } | null | undefined;
  /** What a benchmark really measures. `siblings` are the file's entries with the same name. */
  entry?(entry: Entry, place: Place, siblings: () => Entry[]): Meaning | undefined;
  /** What replaces a series. */
  series?(series: Series, place: Place): Series[] | undefined;
  run?(run: ProverRun, place: Place): ProverRun | undefined;
}

function noted<T extends { note?: string }>(item: T, note: string): T {
  return { ...item, note: item.note ? `${item.note} ${note}` : note };
}

const BASE_FIELD = new Map([
  ["add_ff", "add_fq"],
  ["mul_ff", "mul_fq"],
  ["invert", "invert_fq"],
]);

function ranInBaseField({ library, curve }: Series, { machine }: Place): boolean {
  const onM6i = machine.id === "aws_m6i.8xlarge" && ["bls12_377", "secp256k1"].includes(curve);
  return library === "gnark_crypto" && (machine.id === "aws_m5.2xlarge" || onM6i);
}

const FAILURES = paperRows([ZK_BENCH as Paper], ZK_BENCH.id, "failures");

const GRAVITON = "aws_m6g.8xlarge";

const hasProvingTime = ({ phases }: ProverRun) =>
  phases.some(({ name, time }) => name === "prove" && time);

export const CORRECTIONS: Correction[] = [
  {
    where: "pairing_ce, pairing",
    fault:
      "zkalc's JSON has three values at size 1. The raw logs show them to be a G1 addition, a G1 scalar multiplication and the pairing.",
    action: "Each is filed under its own operation.",
    entry({ name, ns }, { path }, siblings) {
      if (!path.includes("/pairing_ce/") || name !== "pairing/1" || siblings().length !== 3)
        return undefined;
      const rank = siblings().filter((other) => other.ns < ns).length;
      return { operation: ["add_G1", "mul_G1", "pairing"][rank], size: 1 };
    },
  },
  {
    where: "arkworks, inv_ff",
    fault: "Inversion has another name than in every other library.",
    action: "It is read as invert.",
  },
  {
    where: "arkworks, msm_ff and ip_ff",
    fault: "msm_ff is an inner product of 256 terms, stored as size 1. ip_ff is one of 2 terms.",
    action: "They are one series, ip_ff, with sizes 2 and 256.",
    entry: ({ name }, { path }) =>
      path.includes("/arkworks/") && /(?:^|\/)msm_ff(?:\/1)?$/.test(name)
        ? { operation: "ip_ff", size: 256 }
        : undefined,
  },
  {
    where: "arkworks, Vesta",
    fault: "The MSM, FFT and 256-term inner product labelled Vesta were run on Pallas.",
    action: "They are left out. Vesta's single operations come from another benchmark, and stay.",
    series(series) {
      if (series.library !== "arkworks" || series.curve !== "vesta") return undefined;
      const isPallas =
        /^(?:msm_G1|fft)$/.test(series.operation) || series.points.some(({ size }) => size === 256);
      const points =
        series.operation === "ip_ff" ? series.points.filter(({ size }) => size !== 256) : [];
      return isPallas ? (points.length > 0 ? [{ ...series, points }] : []) : undefined;
    },
  },
  {
    where: "arkworks, “MSM for …”",
    fault:
      "arkworks' own MSM benchmark uses one base 2^17 times, and converts its scalars off the clock.",
    action: "It is left out, as zkalc leaves it out.",
  },
  {
    where: "curve25519-dalek, invert",
    fault: "The benchmark timed an addition: both take 96 ns on m6i.8xlarge.",
    action: "It is left out.",
    series: ({ library, operation }) =>
      library === "curve25519-dalek" && operation === "invert" ? [] : undefined,
  },
  {
    where: "curve25519-dalek, msm_G1",
    fault:
      "It is the constant-time multiscalar_mul, whose time grows in proportion to the points. The other libraries' MSMs take variable time.",
    action: "The series carry a note.",
    series: (series) =>
      series.library === "curve25519-dalek" && series.operation === "msm_G1"
        ? [
            noted(
              series,
              "The constant-time MSM. At large sizes it is many times slower than the variable-time one, which our own machines measure.",
            ),
          ]
        : undefined,
  },
  {
    where: "fft on secp256k1, Curve25519 and MNT6-298",
    fault:
      "The largest power-of-two domains of these fields have 2^6, 2^2 and 2^17 points. Beyond that, arkworks ran a mixed-radix FFT of another size.",
    action: "Those points are left out, and the estimator refuses such sizes.",
    series(series) {
      const largest = 2 ** (findCurve(series.curve)?.two_adicity ?? Number.POSITIVE_INFINITY);
      const points = series.points.filter(({ size }) => size <= largest);
      if (series.operation !== "fft" || points.length === series.points.length) return undefined;
      return points.length > 0 ? [{ ...series, points }] : [];
    },
  },
  {
    where: "msm_Gt",
    fault:
      "It is a multi-pairing, not an MSM. blstrs and zkcrypto prepare the G2 points off the clock; arkworks does not.",
    action: "It is labelled a multi-pairing, and those two libraries' series carry a note.",
    series: (series) =>
      series.operation === "msm_Gt" && ["blstrs", "zkcrypto"].includes(series.library)
        ? [noted(series, "Leaves out the preparation of the G2 points.")]
        : undefined,
  },
  {
    where: "icicle-cuda",
    fault: "MSM and FFT leave out the transfers between host and GPU.",
    action: "The series carry a note.",
    series: (series) =>
      series.library === "icicle-cuda" && series.points.length > 1
        ? [noted(series, "Leaves out transfers to and from the host.")]
        : undefined,
  },
  {
    where: "ffjavascript",
    fault:
      "zkalc's JSON differs from the raw logs by up to 27%, mostly lacks mul_ff, and lacks BN254 on m6g.8xlarge.",
    action: "The raw logs are used, as they are for every library that has them.",
  },
  {
    where: "ffjavascript, invert",
    fault:
      "The raw logs mark this benchmark as having thrown an error, so its mean is not known to be that of finished inversions.",
    action: "It is left out.",
    series: ({ library, operation }) =>
      library === "ffjavascript" && operation === "invert" ? [] : undefined,
  },
  {
    where: "halo2_curves, msm_G1",
    fault:
      "It is given as run on every core, but it calls MSM::evaluate, which has no threads: MSM::best is the parallel one. 2^20 points take 7.82 s on 2 vCPUs, and 7.87 s on 8 of the same processor.",
    action: "The series have one thread.",
    series: (series) =>
      series.library === "halo2_curves" && series.operation === "msm_G1"
        ? [{ ...series, threads: 1 }]
        : undefined,
  },
  {
    where: "halo2_curves, pairing_ce and prover CSVs",
    fault: "BN254 is also called bn256 and bn128. zkalc dropped the benchmarks named bn256.",
    action: "All three names are read as bn254, which restores those series.",
  },
  {
    where: "gnark_crypto, field operations",
    fault:
      "On m5.2xlarge, and for BLS12-377 and secp256k1 on m6i.8xlarge, the logs' package lines show the base field (fp), not the scalar field (fr).",
    action:
      "They are filed as add_fq, mul_fq and invert_fq. BN254's two fields have the same size and code, so there they also stand for the scalar field, with a note.",
    series(series, place) {
      const [scalar, base] =
        [...BASE_FIELD].find((names) => names.includes(series.operation)) ?? [];
      if (!scalar || !base || !ranInBaseField(series, place)) return undefined;
      const asScalar = noted(
        { ...series, operation: scalar },
        "Measured in the base field, which has the same size.",
      );
      return [{ ...series, operation: base }, ...(series.curve === "bn254" ? [asScalar] : [])];
    },
  },
  {
    where: "Many series",
    fault: "The time falls as the size grows, often where a library turns its threads on.",
    action: "That is real, and it stays.",
  },
  {
    where: "Empty files",
    fault: "A raw log is empty.",
    action: "It is passed over.",
    file: (_, size) => (size === 0 ? null : undefined),
  },
  {
    where: "circom's CSVs, time",
    fault:
      "The unit is unstated. It is µs on c6i and r6i and in circom_exponentiate.csv on m6i and m6g, and ms elsewhere.",
    action:
      "Each file is read in its own unit. gnark's are µs unless their header says ms, and the other frameworks' are ms.",
    file(path) {
      if (!/^circuit\/.*\/circom\//.test(path)) return undefined;
      const isMicroseconds = /_[cr]6i\.|_m6[ig]\..*\/circom_exponentiate\.csv$/.test(path);
      return { unit: isMicroseconds ? "us" : "ms" };
    },
  },
  {
    where: "Prover CSVs, time",
    fault:
      "Some times are 0 or blank, such as times under 1 ms in files that count whole ms. gnark's harness writes 1048 µs for any shorter compilation or witness.",
    action: "These are unknown, not zero. The run keeps its other figures, and has not failed.",
  },
  {
    where: "rapidsnark on m6g.8xlarge",
    fault:
      "At every size the process took no time and under 1 MB, so it exited before it read its key. The proof's size beside it is that of the file that snarkjs had just written.",
    action: "The runs are shown as failed, and have no figures.",
    run: (run, { machine }) =>
      run.framework === "rapidsnark" && machine.id === GRAVITON && !hasProvingTime(run)
        ? { ...run, phases: [], proof_bytes: undefined, failure: "it exited without proving" }
        : undefined,
  },
  {
    where: "snarkjs on m6g.8xlarge",
    fault:
      "The largest circuits have no set-up and a blank proving row, and yet a verifying time. That verifier had no proof to check: it took 0.3 s and 60 MB, where the others take 1 s and 410 MB.",
    action:
      "The verifier's figures are left out. Nothing shows that the prover ran, so the runs are not shown as failed.",
    run: (run, { machine }) =>
      run.framework === "snarkjs" && machine.id === GRAVITON && !hasProvingTime(run)
        ? { ...run, phases: run.phases.filter(({ name }) => name !== "verify") }
        : undefined,
  },
  {
    where: "gnark's PLONK, sha2",
    fault:
      "The files have no proving rows for 16 and 32 kB, and do not say why. The zk-Bench paper's §5.3 says that the prover ran out of memory.",
    action: "The runs are shown as failed.",
    run(run, { machine }) {
      const reported = FAILURES.find(
        (row) =>
          row.machine === machine.id &&
          (["framework", "system", "circuit", "size"] as const).every((id) => row[id] === run[id]),
      );
      return reported && { ...run, failure: (reported.outcome as { failed: string }).failed };
    },
  },
  {
    where: "Prover CSVs, input",
    fault:
      "exponentiate/input_10 means 10 multiplications, and exponentiate_2/input_10 means 2^10.",
    action: "Sizes are stored as the number of multiplications, or of bytes hashed.",
  },
  {
    where: "Prover CSVs, exponentiate",
    fault: "The base is 1, so every wire is 1 and the MSMs over the witness are nearly free.",
    action: "The runs carry a note. Recipes price this case as witness=ones.",
    run: (run) =>
      run.circuit === "exponentiate" ? noted(run, "The base is 1, so every wire is 1.") : undefined,
  },
  {
    where: "Prover CSVs, names",
    fault: "One row says nark. gnark's sha2 and sha256 are different circuits.",
    action: "The row is read as gnark's. The two circuits stay apart.",
  },
  {
    where: "Prover CSVs, csvs/",
    fault: "These folders hold the single runs behind the averages beside them.",
    action:
      "The single runs are used, as samples with their median. An average is used only where they are missing.",
  },
  {
    where: "circuit/aws_m5.large",
    fault:
      "It reports 25 GB in use on an 8 GB machine, and its times and memory match m5.2xlarge's.",
    action: "It is filed under m5.2xlarge, with a note, where that machine has no run of its own.",
    file: (path) =>
      path.startsWith("circuit/aws_m5.large/") ? { machine: "aws_m5.2xlarge" } : undefined,
    run: (run, { path }) =>
      path.startsWith("circuit/aws_m5.large/")
        ? noted(run, "Labelled m5.large upstream.")
        : undefined,
  },
  {
    where: "Prover CSVs, ram",
    fault:
      "Some of gnark's figures are above the machine's memory, so they cannot be what was resident.",
    action: "Those figures are left out.",
    run(run, { machine }) {
      const isImpossible = (bytes = 0) =>
        bytes > (machine.memory_bytes ?? Number.POSITIVE_INFINITY);
      if (!run.phases.some((phase) => isImpossible(phase.peak_memory_bytes))) return undefined;
      const phases = run.phases.map((phase) =>
        isImpossible(phase.peak_memory_bytes) ? { ...phase, peak_memory_bytes: undefined } : phase,
      );
      return { ...run, phases: phases.filter((phase) => phase.time ?? phase.peak_memory_bytes) };
    },
  },
  {
    where: "gnark's CSVs, proofSize",
    fault:
      "The figures are not of serialised proofs. They equal the size of the Go structure in memory, slice headers included.",
    action: "The runs carry a note. Recipes give this size as encoding=memory.",
    run: (run) =>
      run.framework === "gnark" && run.proof_bytes
        ? noted(
            { ...run, parameters: { ...run.parameters, encoding: "memory" } },
            "The proof's size is that in memory.",
          )
        : undefined,
  },
  {
    where: "gnark's CSVs, sha2",
    fault:
      "They do not count commitments. The circuit has lookups, and each of its proofs is larger than the other circuits' by exactly one commitment.",
    action: "Its shape has one commitment.",
  },
  {
    where: "snarkjs and rapidsnark",
    fault: "Times are of the whole process: snarkjs takes 0.3 to 1 s even to verify.",
    action: "The runs carry a note.",
    run: (run) =>
      ["snarkjs", "rapidsnark"].includes(run.framework)
        ? noted(run, "Times include starting the process and reading its files.")
        : undefined,
  },
  {
    where: "machines.json",
    fault: "It lacks c6i.12xlarge and r6i.8xlarge.",
    action:
      "Their processors and cores come from the zk-Bench paper's Table 2. It gives c6i.12xlarge 128 GB, where AWS lists 96 GiB, which is taken.",
  },
];

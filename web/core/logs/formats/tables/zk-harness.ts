// zk-Harness's prover CSVs: one row for each phase of each run.
import { group, median } from "d3-array";
import type { Phase, PhaseName, ProverRun } from "../../../base/types.ts";
import { curveId } from "../../../catalog/catalog.ts";
import { identified } from "../../../records/migration.ts";
import type { Output, ReadOptions } from "../../parsing/types.ts";
import { nsPer, scale } from "../../parsing/units.ts";
import { type Row, rowError, widthFault } from "./cells.ts";
import { type Grid, rowsOf } from "./finder.ts";
import { decimalMark, readNumber, readSize, unitError } from "./numbers.ts";

const PHASES: PhaseName[] = ["compile", "setup", "witness", "prove", "verify"];
const REQUIRED = ["framework", "backend", "curve", "circuit", "input", "operation"];

/** What each name in the file means. circom's unit varies, and its provers are timed as whole processes. */
const FRAMEWORKS = new Map<string, Partial<ProverRun & { unit: string }>>([
  ["gnark", { unit: "us", includes: ["witness"] }],
  // A first letter lost to an interrupted write.
  ["nark", { framework: "gnark", unit: "us", includes: ["witness"] }],
  ["bellman", { system: "groth16", unit: "ms", includes: ["witness"] }],
  ["halo2_pse", { system: "halo2_kzg", unit: "ms", includes: ["witness"] }],
  ["starky", { system: "stark", unit: "ms" }],
  ["circom/snarkjs", { framework: "snarkjs", includes: ["start", "key"] }],
  ["circom/rapidsnark", { framework: "rapidsnark", includes: ["start", "key"] }],
]);

/** gnark's harness writes 2^20 ns for a compilation or a witness that took less. */
const GNARK_FLOOR_NS = 1_048_000;

interface Measurement {
  run: Omit<ProverRun, "phases">;
  name: string;
  phase: PhaseName;
  ns?: number;
  memory?: number;
  proofBytes?: number;
}

const plainHeading = (heading: string) => heading.toLowerCase().replace(/[\s_]/g, "");

export const isHarnessTable = ({ header }: Grid): boolean =>
  REQUIRED.every((heading) => header.cells.map(plainHeading).includes(heading));

/** `exponentiate/input_10` is 10 multiplications; every other folder counts in powers of two. */
function sizeOf(circuit: string, input: string): Pick<ProverRun, "size" | "size_unit"> | undefined {
  const [, folder = "", digits] = /([^/]*)\/input_(\d+)(?:\.json)?$/.exec(input) ?? [];
  if (digits === undefined) return undefined;
  const size_unit = circuit.startsWith("sha") ? "bytes" : "multiplications";
  const isLogarithm = size_unit === "bytes" || folder.endsWith("_2");
  return { size: isLogarithm ? 2 ** Number(digits) : Number(digits), size_unit };
}

/** snarkjs verifies in about the second that Node takes to start, which gives the unit away. */
function circomUnit(verifyTimes: number[]): string | undefined {
  const typical = median(verifyTimes.filter((time) => time > 0));
  return typical === undefined ? undefined : typical > 30_000 ? "us" : "ms";
}

/** These files have no column for a failure, so a phase without a time only lacks that figure. */
function toRun(measurements: Measurement[]): ProverRun {
  const phases = PHASES.flatMap((name): Phase[] => {
    const own = measurements.filter(({ phase }) => phase === name);
    const samples = own.flatMap(({ ns }) => ns ?? []);
    const time = median(samples);
    const peak_memory_bytes = median(own, ({ memory }) => memory);
    if (time === undefined && peak_memory_bytes === undefined) return [];
    return [{ name, time, samples: samples.length > 1 ? samples : undefined, peak_memory_bytes }];
  });
  const proofs = measurements.filter(({ phase }) => phase === "prove");
  // A proof in JSON varies in length, and the median of an even number of them can be half a byte.
  const proofBytes = median(proofs, (proof) => proof.proofBytes);
  const { run } = measurements[0] as Measurement;
  // bellman's files have no count, but its exponentiation has one constraint for each multiplication.
  const isChain = run.framework === "bellman" && run.circuit === "exponentiate";
  return {
    ...identified(run, run.constraints ?? (isChain ? run.size : undefined)),
    proof_bytes: proofBytes && Math.round(proofBytes),
    phases,
  };
}

export function readHarnessTable(grid: Grid, path: string, output: Output, options: ReadOptions) {
  const headings = grid.header.cells.map(plainHeading);
  const timeHeading = headings.find((heading) => /^time(?:\(\w+\))?$/.test(heading));
  if (!timeHeading) throw rowError(path, grid.header, "there is no `time` column.");
  const cell = (row: Row, heading: string) => row.cells[headings.indexOf(heading)] ?? "";
  const rows = [...rowsOf(grid)].filter(({ cells }) => cells.filter(Boolean).length > 1);
  // zk-Harness writes whole numbers, so a mark that could be either groups thousands.
  const values = rows.map((row) => ({ value: cell(row, timeHeading) }));
  const mark = decimalMark(values, grid.delimiter);
  const timeOf = (row: Row) => {
    const text = cell(row, timeHeading);
    const whole = readSize(text);
    return Number.isNaN(whole) ? readNumber(text, typeof mark === "string" ? mark : ".") : whole;
  };
  const isVerify = (row: Row) =>
    cell(row, "operation") === "verify" && cell(row, "framework").startsWith("circom");
  const stated = /\((\w+)\)/.exec(timeHeading)?.[1];
  // If any framework's unit is unknown, `--unit` is the answer for that one alone.
  const isMixed = rows.some((row) => !FRAMEWORKS.get(cell(row, "framework"))?.unit);
  const fallbackUnit = circomUnit(rows.filter(isVerify).map(timeOf));

  const measurements = rows.flatMap((row): Measurement[] => {
    const excess = widthFault(row, grid.header, grid.delimiter);
    if (excess) throw rowError(path, row, excess);
    const [named = "", backend = "", curve = "", circuit = "", input = "", operation] =
      REQUIRED.map((h) => cell(row, h));
    const phase = PHASES.find((name) => name === operation?.toLowerCase());
    const size = sizeOf(circuit, input);
    if (!phase || !size) {
      const cause = phase ? `"${input}" gives no size` : `"${operation}" is not a prover's phase`;
      output.skip(`line ${row.line}: ${cause}`);
      return [];
    }
    const { framework = named, system = backend, unit, includes } = FRAMEWORKS.get(named) ?? {};
    const factor = nsPer(
      stated ?? (isMixed ? unit : undefined) ?? options.unit ?? unit ?? fallbackUnit ?? "",
    );
    if (!factor) throw unitError(`${path}, line ${row.line}: the times of ${named} have no unit.`);
    // These files write 0 or nothing for what they did not measure.
    const known = (heading: string, value = readSize(cell(row, heading))) => {
      if (!Number.isNaN(value) || /^(?:|-|n\/?a|null)$/i.test(cell(row, heading)))
        return value || undefined;
      throw rowError(path, row, `"${cell(row, heading)}" is not an exact number for ${heading}.`);
    };
    const time = known(timeHeading, timeOf(row));
    const ns = time && scale(time, factor);
    const hasFloor = framework === "gnark" && /compile|witness/.test(phase);
    const run = { framework, system, curve: curveId(curve), circuit, includes, ...size };
    return [
      {
        run: { ...run, constraints: known("nbconstraints"), public_inputs: known("nbpublic") },
        name: [framework, system, run.curve, circuit, size.size].join("/"),
        phase,
        ns: hasFloor && (ns === GNARK_FLOOR_NS || ns === 1e6) ? undefined : ns,
        memory: known("ram"),
        proofBytes: known("proofsize"),
      },
    ];
  });

  return [...group(measurements, ({ name }) => name)].flatMap(([name, own]) => {
    const run = toRun(own);
    if (run.phases.length === 0 && !run.proof_bytes) {
      output.skip(`${name}: its rows have no figures`);
      return [];
    }
    for (const { name: phase, time, samples } of run.phases)
      if (time) output.add({ name: `${name}/${phase}`, ns: time, samples, isProverPhase: true });
    return [run];
  });
}

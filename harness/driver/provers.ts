// A prover's jobs: one for each circuit and size, and in it a process for each phase.
import { findOnPath, SetupError } from "../../scripts/tools/process.ts";
import { plural } from "../../web/core/base/format.ts";
import type { Phase, PhaseName, ProverRun } from "../../web/core/base/types.ts";
import { findStatement, propertiesOf, proverCalled } from "../../web/core/catalog/provers.ts";
import { ownShape } from "../../web/core/circuits/benchmarks.ts";
import type { Circuit, Report } from "../shared/manifest.ts";
import { execute, JobFailure, start } from "./child.ts";
import { isChosen, type Job, type Selection, type Workplace } from "./job.ts";
import type { Prover } from "./manifests.ts";
import { build, lockedVersion } from "./programs.ts";
import { rounded, sampledFrom, sampleInTurns } from "./sampler.ts";

/** From here up a proof takes seconds, and repeats differ little. */
const LARGE = 2 ** 14;

interface Statement {
  curve: string;
  circuit: Circuit;
  size: number;
  threads: number;
}

const reportIn = (output: string): Report => JSON.parse(output.trim().split("\n").at(-1) as string);

/** A phase's report, and the times to keep. */
type Outcome = [Report, Omit<Phase, "name">];

async function performed(command: string[], { limits }: Workplace): Promise<Outcome> {
  const report = reportIn(await execute(command, limits));
  return [report, sampledFrom(report.samples)];
}

/** The first proof is kept apart. */
async function proved(
  command: string[],
  { limits, reference }: Workplace,
  wanted: number,
): Promise<Outcome> {
  const session = start(command, limits);
  const take = () => session.ask("prove");
  const first = rounded(await take());
  const [sampled] = await sampleInTurns([{ wanted, take }], reference);
  return [reportIn(await session.end()), { ...sampled, first }];
}

function jobOf(
  prover: Prover,
  command: string[],
  { curve, circuit, size, threads }: Statement,
): Job {
  const { id, note } = prover;
  const known = proverCalled(id);
  const hides = propertiesOf(known).zero_knowledge?.value;
  const header = {
    prover: id,
    framework: known.frameworks[0]?.id as string,
    framework_version: lockedVersion(prover),
    system: known.system,
    curve,
    statement: circuit.statement,
    circuit: circuit.id,
    size,
    size_unit: findStatement(circuit.statement)?.unit as string,
    zero_knowledge: hides ? hides === "yes" : undefined,
    includes: prover.includes ?? known.includes,
    threads,
    note,
  };
  const constraints = circuit.constraints(size);
  const wanted = constraints < LARGE ? 5 : 3;
  const file = `prover-${id}`;
  return {
    label: `${id} ${curve} ${circuit.id}, ${size} ${header.size_unit}, ${plural(threads, "thread")}`,
    threads,
    weight: 0.5 + (constraints * (known.system === "stark" ? 4e-5 : 1e-3)) / threads,
    isDone: (store) => store.hasRun(file, header),
    async run(workplace) {
      const { store, folder, limits } = workplace;
      const run: ProverRun = { ...header, phases: [] };
      // Every proof is verified, the first and the disturbed ones too.
      let proofs = 0;
      // The program's own count of commitments stands, whatever the circuit's name implies.
      const reported: Pick<Report, "commitments"> = { commitments: undefined };
      const lineOf = (name: PhaseName) =>
        [...command, name, curve, circuit.id, size, proofs || wanted, folder].map(String);
      for (const name of prover.phases) {
        try {
          const [{ samples, peak_memory_bytes, commitments, ...facts }, times] = await (name ===
          "prove"
            ? proved(lineOf(name), workplace, wanted)
            : performed(lineOf(name), workplace));
          if (name === "prove") proofs = samples.length;
          if (commitments) reported.commitments = commitments;
          Object.assign(run, facts).phases.push({
            name,
            ...times,
            peak_memory_bytes: peak_memory_bytes ?? undefined,
          });
        } catch (error) {
          if (!(error instanceof JobFailure) || limits.signal?.aborted) throw error;
          run.failure = `${name}: ${error.message}`;
          // The time of a proof that was never verified is no result.
          run.phases = run.phases.filter((phase) => phase.name !== "prove");
          break;
        }
      }
      if (circuit.parameters) run.parameters = { ...circuit.parameters, ...run.parameters };
      const shape = run.shape ?? ownShape(run);
      store.addRun(file, { ...run, shape: shape && { ...shape, ...reported } });
      return run.failure;
    },
  };
}

export async function proverJobs(prover: Prover, selection: Selection): Promise<Job[]> {
  const curves = prover.curves.filter((curve) => isChosen(selection.curves, curve));
  const statements = curves.slice(0, selection.isQuick ? 1 : undefined).flatMap((curve) =>
    prover.circuits
      .filter(({ id }) => isChosen(selection.circuits, id))
      .flatMap((circuit) =>
        circuit.sizes
          .filter((size) => circuit.constraints(size) <= selection.maxSize)
          .flatMap((size) =>
            (prover.isSerial ? [1] : selection.threads).map((threads) => ({
              curve,
              circuit,
              size,
              threads,
            })),
          ),
      ),
  );
  if (statements.length === 0) return [];
  if (prover.needs && !findOnPath([prover.needs], process.env))
    throw new SetupError(`${prover.needs} is not on the PATH.`);
  const data = prover.data?.() ?? [];
  const command = [...(await build(prover)), ...data];
  return statements.map((statement) => jobOf(prover, command, statement));
}

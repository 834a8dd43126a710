// Questions about a statement, for which each prover has a circuit of its own.
import { group, least, sort } from "d3-array";
import { InputError } from "../base/errors.ts";
import { formatCount } from "../base/format.ts";
import type { Circuit, Prover, StatementOfSize } from "../base/types.ts";
import { findProver, findStatement, statementLabel } from "../catalog/provers.ts";
import { phaseOf, type Run } from "../dataset/runs.ts";
import { circuitOf } from "./measured.ts";

const timeOf = (run: Run) => phaseOf(run, "prove")?.time;

const isUsable = (run: Run) => timeOf(run) && findProver(run.prover);

/** The finished runs of a statement by catalogued provers, whether or not they record their circuit. */
export const runsOfStatement = ({ id, size }: StatementOfSize, runs: Run[]): Run[] =>
  runs.filter((run) => run.statement === id && run.size === size && isUsable(run));

/** Of each circuit the newest run counts, as in Compare, and of those the fastest. */
export function fastestRun(runs: Run[]): Run | undefined {
  const circuits = group(runs, (run) =>
    [run.framework, run.circuit, run.parameters?.variant].join(),
  );
  const newest = [...circuits.values()].map((repeats) => {
    const last = repeats.at(-1) as Run;
    // One run can reach the dataset by two ways, of which only one records its circuit.
    return repeats.findLast((run) => run.shape && timeOf(run) === timeOf(last)) ?? last;
  });
  return least(newest, timeOf);
}

/** A prover that reads the files of one toolchain alone can only have run a circuit from it. */
function isReadBy(prover: Prover, run: Run): boolean {
  const { reads: [toolchain, other] = [], system } = findProver(run.prover) as Prover;
  return (
    !other && prover.system === system && (prover.reads ?? []).some((one) => one === toolchain)
  );
}

/** A run whose circuit this prover can prove as it is: its own, or else one from files that it reads. */
export function runWithCircuit(
  statement: StatementOfSize,
  prover: Prover,
  runs: Run[],
  curves: string[],
): Run | undefined {
  const usable = runsOfStatement(statement, runs).filter((run) => run.shape);
  const own = usable.filter((run) => run.prover === prover.id);
  const candidates = [own, usable.filter((run) => isReadBy(prover, run))].flatMap((list) =>
    curves.map((curve) => list.filter((run) => run.curve === curve)),
  );
  return fastestRun(candidates.find((list) => list.length > 0) ?? []);
}

/** As a link or a flag has it: `mimc:4095`. */
export const statementKey = ({ id, size }: StatementOfSize): string => `${id}:${size}`;

export function statementText({ id, size }: StatementOfSize): string {
  const unit = findStatement(id)?.unit ?? "";
  return `${statementLabel(id)}, ${formatCount(size)} ${unit}`.trim();
}

/** Those that a catalogued prover has a finished run of, by name and size. */
export function statementsIn(runs: Run[]): StatementOfSize[] {
  const all = runs.filter(isUsable).map(({ statement: id, size }) => ({ id, size }));
  const found = new Map(all.map((statement) => [statementKey(statement), statement])).values();
  return sort(
    found,
    ({ id }) => statementLabel(id),
    ({ size }) => size,
  );
}

/** One of a statement's circuits, to give an idea of its size: in constraints, if any run has them. */
export function sampleCircuit(statement: StatementOfSize, runs: Run[]): Circuit | undefined {
  const circuits = runsOfStatement(statement, runs).flatMap((run) => circuitOf(run) ?? []);
  return circuits.find(({ kind }) => kind === "r1cs") ?? circuits[0];
}

export function requireRunsOf(statement: StatementOfSize, runs: Run[]): void {
  if (runsOfStatement(statement, runs).length > 0) return;
  const all = statementsIn(runs);
  const sizes = all.filter(({ id }) => id === statement.id).map(({ size }) => size);
  const known =
    sizes.length > 0
      ? `Its sizes are ${sizes.join(", ")}`
      : `There are ${[...new Set(all.map(({ id }) => id))].join(", ")}`;
  throw new InputError(
    "unknown_name",
    `There is no run of "${statementKey(statement)}". ${known}.`,
    { subject: statement.id },
  );
}

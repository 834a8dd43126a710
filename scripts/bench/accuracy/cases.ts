// A case is a question to `cost`, and what a run answered. Each prover's file says which tests it has.
import type {
  Backtest,
  Figure,
  Paper,
  Prover,
  ProverVersion,
  Runtime,
  SourceKind,
} from "../../../web/core/base/types.ts";
import { paperRows } from "../../../web/core/catalog/papers.ts";
import { PROVERS } from "../../../web/core/catalog/provers.ts";
import { versionOfRun } from "../../../web/core/catalog/versions.ts";
import { sizeOf } from "../../../web/core/circuits/shape.ts";
import { FIGURES } from "../../../web/core/cost/figures.ts";
import { FEWEST_CONSTRAINTS } from "../../../web/core/cost/level.ts";
import {
  isCounted,
  measuredFigure,
  provingTime,
  startTime,
} from "../../../web/core/cost/measured.ts";
import { questionOf } from "../../../web/core/cost/prediction.ts";
import type { CircuitQuery } from "../../../web/core/cost/setting.ts";
import { NO_MACHINE } from "../../../web/core/dataset/dataset.ts";
import type { Run } from "../../../web/core/dataset/runs.ts";

export interface RecipeTest
  extends Required<Omit<Backtest, "target" | "part">>,
    Pick<Backtest, "target" | "part"> {
  prover: Prover;
  version: ProverVersion;
  recipe: string;
}

export interface Case {
  label: string;
  /** Cases with the same fold are held out together: an upstream machine's, or else a circuit's. */
  fold: string;
  prover: Prover;
  question: CircuitQuery;
  figure: Figure;
  actual: number;
  /** Absent for a figure in a paper's text. */
  run?: Run;
}

export const RECIPE_TESTS: RecipeTest[] = PROVERS.flatMap((prover) =>
  prover.versions.flatMap((version) =>
    (version.backtests ?? []).map((test) => ({
      constants: [],
      smallest: FEWEST_CONSTRAINTS,
      ...test,
      prover,
      version,
      recipe: version.recipes[test.figure] as string,
    })),
  ),
);

export const isFromHarness = ({ kind }: { kind: SourceKind }, runtime: Runtime): boolean =>
  kind === "measured" && runtime.kind === "native";

function actualOf(prover: Prover, run: Run, figure: Figure): number | undefined {
  if (figure === "prove") return provingTime(prover, run)?.ns;
  if (figure === "start") return startTime(prover, run);
  const value = measuredFigure(run, figure)?.value;
  // Files that count whole milliseconds cannot time a verifier.
  return figure === "verify" && (value ?? 0) % 1e6 === 0 ? undefined : value;
}

/** The same on every machine, and for every prover that takes the circuit. */
export const circuitKey = ({ shape, circuit, public_inputs }: Run): string =>
  shape ? `${shape.kind} ${sizeOf(shape)}` : `${circuit} ${public_inputs}`;

/** A contract's gas is published without its circuit, whose size it does not depend on. */
function withShape(prover: Prover, run: Run): Run {
  const inputs = { public: run.public_inputs };
  const commitments = Number(run.parameters?.commitments ?? 0);
  const size = FEWEST_CONSTRAINTS;
  if (run.shape || !run.gas) return run;
  return {
    ...run,
    shape:
      prover.circuit === "r1cs"
        ? { kind: "r1cs", constraints: size, commitments, ...inputs }
        : { kind: "gates", gates: size, commitments, ...inputs },
  };
}

export function casesOf(
  prover: Prover,
  runs: Run[],
  figure: Figure,
  smallest: number = FEWEST_CONSTRAINTS,
): Case[] {
  return runs.flatMap((run) => {
    const asked = run.prover === prover.id ? questionOf(withShape(prover, run)) : undefined;
    const actual = asked && actualOf(prover, run, figure);
    if (!asked || !actual) return [];
    const constraints = run.constraints ?? sizeOf(asked.circuit);
    // A publication is taken as it is, whatever it leaves unsaid.
    const isKnown = run.kind === "published" || figure === "gas" || isCounted(asked.circuit);
    if (!isKnown || (constraints < smallest && figure !== "gas")) return [];
    const question = {
      ...asked,
      ...(run.machine.id === NO_MACHINE && { machine: undefined, runtime: undefined }),
      includes: figure === "prove" ? provingTime(prover, run)?.includes : undefined,
    };
    const label = `${run.circuit} ${constraints} ${run.curve} ${run.machine.id}`;
    const fold =
      run.kind === "upstream" ? run.machine.id : run.kind === "published" ? circuitKey(run) : label;
    return [{ label, fold, prover, question, figure, actual, run }];
  });
}

/** Not upstream's, which a build may lack, nor a visitor's, which nobody has checked. */
export const isCommitted = ({ kind }: Run): boolean => kind === "published" || kind === "measured";

export function testCases(
  runs: Run[],
  { prover, version, on, figure, smallest }: RecipeTest,
): Case[] {
  const isOn = {
    upstream: (run: Run) => run.kind === "upstream",
    harness: (run: Run) => isFromHarness(run, run.machine.runtime),
    published: isCommitted,
  }[on];
  // A contract is the same whichever version proves.
  const isInTest = (run: Run) =>
    isOn(run) && (figure === "gas" || versionOfRun(prover, run) === version);
  const cases = casesOf(prover, runs.filter(isInTest), figure, smallest);
  return on === "published"
    ? cases.map((one) => ({ ...one, fold: circuitKey(one.run as Run) }))
    : cases;
}

/** Its constants are fitted with those of the version's other times, on machines whose speed is not known. */
export const isScaledTest = ({ on, figure }: RecipeTest): boolean =>
  on === "published" && FIGURES[figure].unit === "time";

/** The zk-Bench paper's Table 3. Its circuit is the exponentiation, with one constraint more than gates. */
export function table3Cases(
  papers: Paper[],
  { recipe, prover, version, smallest }: RecipeTest,
): Case[] {
  if (recipe !== "gnark_plonk_prove") return [];
  const machine = "aws_m5.2xlarge";
  const rows = paperRows(papers, "zk-bench-2023", "plonk_estimates");
  return rows
    .filter(({ gates }) => Number(gates) >= smallest)
    .map(({ curve, gates, measured }) => ({
      label: `${gates} gates ${curve}`,
      fold: machine,
      prover,
      question: {
        prover: prover.id,
        version: version.from,
        circuit: { kind: "gates", gates: Number(gates) + 1, public: 1, witness: "ones" },
        curve: String(curve),
        machine,
      },
      figure: "prove",
      actual: Number(measured) * 1e6,
    }));
}

/** All that a recipe's constants can be fitted on. */
export const trainingCases = (runs: Run[], papers: Paper[], test: RecipeTest): Case[] => [
  ...testCases(runs, test),
  ...table3Cases(papers, test),
];

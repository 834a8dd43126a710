// Which runs the Provers tab compares.
import { greatest, group, max, sort } from "d3-array";
import { findProver, statementLabel } from "../catalog/provers.ts";
import type { Run } from "../dataset/runs.ts";
import { proverName } from "../views/provers.ts";
import type { Choices } from "./contest.ts";
import { chooseAmong, chooseThreads, limitText } from "./selecting.ts";

export const proverLabel = (run: Run): string =>
  findProver(run.prover)?.label ?? run.label ?? run.framework;
const countOf = (runs: Run[], key: (run: Run) => string) => new Set(runs.map(key)).size;

/** Of groups of runs, the one that compares the most, and then the newest. */
function fullest(groups: Map<string, Run[]>, size: (runs: Run[]) => number): string {
  const newest = sort(groups, ([, runs]) => max(runs, ({ date }) => date) ?? "").reverse();
  return greatest(newest, ([, runs]) => size(runs))?.[0] ?? "";
}

/** Nobody has checked a visitor's runs, so they never decide what the tab opens on. */
const checked = (runs: Run[]) => runs.filter(({ kind }) => kind !== "submitted");
const provers = (runs: Run[]) => countOf(checked(runs), ({ prover }) => prover);
const machines = (runs: Run[]) => countOf(runs, ({ machine }) => machine.id);

/** The statement with the most provers on one machine. A link's machine must have it. */
function usualStatement(runs: Run[], machine?: string): string {
  const byStatement = (some: Run[]) =>
    fullest(
      group(some, ({ statement }) => statement),
      (own) => max(group(own, (run) => run.machine.id).values(), provers) ?? 0,
    );
  const [usual, here] = [byStatement(runs), runs.filter((run) => run.machine.id === machine)];
  return here.length === 0 || here.some((run) => run.statement === usual)
    ? usual
    : byStatement(here);
}

/** Of each prover on each machine, the runs on the most threads within a limit. */
function onMostThreads(runs: Run[], limit: number): Run[] {
  const allowed = runs.filter(({ threads = Infinity }) => threads <= limit);
  return [...group(allowed, (run) => `${run.machine.id} ${proverName(run)}`).values()].flatMap(
    (own) => {
      const most = max(own, ({ threads }) => threads);
      return own.filter(({ threads }) => threads === most);
    },
  );
}

export interface Chosen {
  /** It differs for any two choices of the same runs. */
  key: string;
  runs: Run[];
  context: string;
  entrantLabel: string;
}

export function chooseRuns(all: Run[], choices: Choices): Chosen {
  const [statement, ofStatement] = chooseAmong(choices, "circuit", "Statement", all, {
    idOf: ({ statement }) => statement,
    labelOf: ({ statement }) => statementLabel(statement),
    preferred: () => [usualStatement(all, choices.text("machine"))],
  });
  const rows = choices.choose("by", "Rows", [
    ["prover", "Provers"],
    ["machine", "Machines"],
  ]);
  const [subject, runs] =
    rows === "prover"
      ? chooseAmong(choices, "machine", "Machine", ofStatement, {
          idOf: ({ machine }) => machine.id,
          labelOf: ({ machine }) => machine.label,
          preferred: (groups) => [fullest(groups, provers)],
        })
      : chooseAmong(choices, "prover", "Prover", ofStatement, {
          idOf: ({ prover }) => prover,
          labelOf: proverLabel,
          preferred: (groups) => [fullest(groups, machines)],
        });
  const limit = chooseThreads(
    choices,
    runs.map(({ threads }) => threads),
  );
  const [first] = runs;
  const onlyMachine = rows === "machine" && machines(runs) === 1 && first?.machine.label;
  return {
    key: [first?.statement, rows, first?.machine.id, first?.prover, limit].join(),
    runs: onMostThreads(runs, limit),
    context: [statement, subject, onlyMachine, limitText(limit)].filter(Boolean).join(", "),
    entrantLabel: rows === "prover" || onlyMachine ? "Prover" : "Machine",
  };
}

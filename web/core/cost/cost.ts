// What one prover takes for one circuit on one machine. Every page, command and back-test asks here.
import { causeOf, InputError, refusalOf } from "../base/errors.ts";
import type {
  Amount,
  Cost,
  CostNote,
  CostQuery,
  Figure,
  Note,
  Prover,
  Refusal,
} from "../base/types.ts";
import { MACHINES, priceOf } from "../catalog/catalog.ts";
import { PROVERS, proverCalled } from "../catalog/provers.ts";
import { versionText } from "../catalog/versions.ts";
import { ownNotes } from "../dataset/own.ts";
import type { Run } from "../dataset/runs.ts";
import { isRefused, type Refused } from "../formula/estimator.ts";
import { commitmentNotes } from "./commitments.ts";
import { absent, figureOf } from "./figure.ts";
import { ALL_FIGURES, times } from "./figures.ts";
import { machinesCalled, machinesIn } from "./machines.ts";
import { memoryOn } from "./memory.ts";
import { rentFor } from "./money.ts";
import { nearestRuns } from "./nearest.ts";
import { type Priced, sizeLines } from "./recipe.ts";
import { securityBits } from "./security.ts";
import { type Evidence, hasCircuit, machineFor, type OpenSetting, settingOf } from "./setting.ts";
import { totalTime } from "./total.ts";

function rentOf(
  prove: Amount | undefined,
  { machine, cores = machine.hardware.cores }: OpenSetting,
  given: number | undefined,
): Priced | Refused {
  const listed =
    given === undefined && cores === machine.hardware.cores ? priceOf(machine.id) : undefined;
  const hourly = given ?? listed?.usd_per_hour;
  if (!hourly)
    return absent(
      `This machine has no listed price${cores === machine.hardware.cores ? "" : " with these cores"}.`,
    );
  if (!prove) return absent("It needs the proving time.");
  const notes: Note[] = listed
    ? [
        {
          kind: "price",
          message: `The machine is priced at $${hourly} an hour, as of ${listed.date} (${listed.source}).`,
        },
      ]
    : [];
  return {
    amount: { ...times(prove, rentFor(1, hourly)), unit: "money" },
    notes,
    call: "cost(prove)",
  };
}

/** With proving as its result. A figure that no recipe gives here, such as a run's, stays out. */
function formulaOf({ circuit }: OpenSetting, calls: Map<Figure, string>): string | undefined {
  if (!circuit || !calls.has("prove")) return undefined;
  const line = (figure: Figure) => (calls.has(figure) ? [`${figure} = ${calls.get(figure)}`] : []);
  const others = ALL_FIGURES.filter((figure) => figure !== "prove" && figure !== "money").flatMap(
    line,
  );
  const rent = calls.has("money") ? [`rent = ${calls.get("money")}`, "prove"] : [];
  return [...sizeLines(circuit), ...others, ...line("prove"), ...rent].join("\n");
}

function absenceNote(figure: Figure, refusal: Refusal): CostNote {
  return {
    kind: figure === "prove" && refusal.kind === "fft_too_large" ? "impossible" : "missing",
    message: causeOf(refusal),
    figure,
  };
}

/**
 * Nobody has checked the caller's own runs or a visitor's self-reported ones. So they say nothing of any
 * machine but their own, and a visitor's say nothing of a machine in the catalogue.
 */
function evidenceFor(all: Evidence, prover: Prover, query: CostQuery): Evidence {
  if (!all.runs.some(({ isOwn, kind }) => isOwn || kind === "submitted")) return all;
  const { id, hardware } = machineFor(all, prover, query);
  const isCatalogued = MACHINES.some((known) => known.id === hardware.id);
  const counts = ({ isOwn, kind, machine }: Run) =>
    isOwn
      ? machine.hardware.id === hardware.id
      : kind !== "submitted" || (machine.id === id && !isCatalogued);
  return all.runs.every(counts) ? all : { ...all, runs: all.runs.filter(counts) };
}

/** Throws only for a question that has no answer. A figure that cannot be had is absent, with a note. */
export async function cost(
  all: Evidence,
  query: CostQuery,
  figures: Figure[] = ALL_FIGURES,
): Promise<Cost> {
  if (!query.prover) throw new InputError("arguments", "Name a prover.");
  const prover = proverCalled(query.prover);
  const evidence = evidenceFor(all, prover, query);
  const setting = settingOf(evidence, prover, query);
  const { version, machine, runtime, curve, circuit, arithmetic } = setting;
  const amounts: Partial<Record<Figure, Amount>> = {};
  const [notes, calls] = [[...setting.notes], new Map<Figure, string>()];
  for (const figure of figures) {
    const priced =
      figure === "money"
        ? rentOf(amounts.prove, setting, query.usd_per_hour)
        : figure === "prove"
          ? await totalTime(evidence, setting, query.includes ?? [])
          : await figureOf(evidence, setting, figure, query.includes);
    if (isRefused(priced)) {
      notes.push(absenceNote(figure, priced.error));
      continue;
    }
    amounts[figure] = priced.amount;
    notes.push(...priced.notes.map((note) => ({ ...note, figure })));
    if (priced.call) calls.set(figure, priced.call);
  }
  // A statement is priced on the circuit of a run, which records its commitments.
  if (!query.statement && hasCircuit(setting))
    notes.push(...(await commitmentNotes(evidence, setting, amounts)));
  const memory = figures.includes("memory")
    ? await memoryOn(evidence, setting, amounts.memory)
    : undefined;
  if (memory?.amount) amounts.memory = memory.amount;
  notes.push(...(memory?.notes ?? []).map((note): CostNote => ({ ...note, figure: "memory" })));
  // The recipe no longer gives a figure that runs have lowered.
  if (memory?.notes.length) calls.delete("memory");
  if (memory?.fit.verdict === "fails")
    notes.unshift({ kind: "impossible", message: memory.fit.message });
  const ownRuns = evidence.runs.filter(
    (run) => run.isOwn && (run.prover === prover.id || !arithmetic),
  );
  const isSelfReported = ownRuns.every(({ kind }) => kind === "submitted");
  const ownSources = ownRuns.map(({ source }) => source);
  if (amounts.prove) notes.push(...ownNotes(ownSources, isSelfReported));
  const isWhole = figures === ALL_FIGURES;
  const formula = formulaOf(setting, calls);
  const configuration =
    formula && arithmetic ? { curve, library: arithmetic.library, machine: machine.id } : undefined;
  return {
    prover: prover.id,
    version: versionText(version),
    machine: machine.id,
    runtime,
    curve,
    cores: setting.cores,
    circuit,
    needs_rewrite: setting.needsRewrite || undefined,
    ...amounts,
    memory_fit: memory?.fit,
    security_bits: isWhole ? await securityBits(evidence, setting) : undefined,
    runs: isWhole ? nearestRuns(evidence, setting) : [],
    notes,
    formula,
    configuration,
  };
}

/** A cost for every prover and machine that the query leaves open, and that can take the circuit. */
export async function costs(
  evidence: Evidence,
  query: CostQuery,
  among: Prover[] = PROVERS,
): Promise<Cost[]> {
  const { index } = evidence.estimator;
  const provers = query.prover ? [proverCalled(query.prover)] : among;
  const machines = query.machine
    ? machinesCalled(index, query.machine, query.runtime)
    : machinesIn(index, query.runtime);
  const [rows, refusals]: [Cost[], Refusal[]] = [[], []];
  const priced = (prover: string, machine?: string) =>
    cost(evidence, { ...query, prover, machine }).then(
      (row) => [row],
      (error) => {
        if (refusalOf(error).kind !== "unsupported") throw error;
        refusals.push(refusalOf(error));
        return [];
      },
    );
  for (const { id } of provers) {
    const own: Cost[] = [];
    for (const machine of machines)
      own.push(
        ...(await priced(id, index.machines.includes(machine) ? machine.id : query.machine)),
      );
    // A phone's browser stands in for an app that the prover lacks, and is then found twice.
    const distinct = [...new Map(own.map((row) => [row.machine, row])).values()];
    // Of all machines, only those with a time say anything. A prover with none is still listed, once.
    const timed = query.machine ? distinct : distinct.filter(({ prove }) => prove);
    rows.push(...(timed.length > 0 || own.length === 0 ? timed : await priced(id)));
  }
  const [refusal] = refusals;
  if (rows.length === 0 && refusal)
    throw query.prover
      ? InputError.of(refusal)
      : new InputError(
          "unsupported",
          "No prover takes this circuit on this curve and in this runtime.",
        );
  return rows;
}

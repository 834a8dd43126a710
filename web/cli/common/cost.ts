// What `zkgauge cost` and `zkgauge choose` do.
import { InputError, messageOf } from "../../core/base/errors.ts";
import { parseNumber } from "../../core/base/numbers.ts";
import type {
  BenchRecord,
  Cost,
  CostQuery,
  DatasetIndex,
  Needs,
  Unit,
} from "../../core/base/types.ts";
import { shapeText } from "../../core/circuits/fields.ts";
import { costsWithCircuit } from "../../core/cost/answers.ts";
import { choose } from "../../core/cost/choose.ts";
import { comparable } from "../../core/cost/comparison.ts";
import { cost, costs } from "../../core/cost/cost.ts";
import { parseCostQuery } from "../../core/cost/question.ts";
import {
  CIRCUITS_DIFFER,
  choiceSentence,
  costsTable,
  costTable,
  isUnpriced,
  noteTexts,
  proverLabel,
  provingNotes,
  rowName,
  runText,
  settingText,
  unpricedText,
} from "../../core/cost/report.ts";
import type { Evidence } from "../../core/cost/setting.ts";
import { runsWithOwn } from "../../core/dataset/runs.ts";
import { isUnusedBy, notingUnusedIn, unusedDataNote } from "../../core/dataset/unused.ts";
import { toText } from "../../core/export/table.ts";
import { AMOUNT_EXAMPLES, amountOf } from "../../core/formula/analysis.ts";
import { machineLabel } from "../../core/formula/labels.ts";
import { checkedNeeds } from "../../core/records/records.ts";
import { readCircuitFiles } from "../../node/circuit.ts";
import { builtRuns, loadValidator } from "../../node/host.ts";
import { answerLines, malformedLine } from "./batch.ts";
import { open } from "./open.ts";
import { outlookText } from "./outlook.ts";
import { print, printJson, warn } from "./output.ts";
import type { QueryOptions } from "./query.ts";

export interface CostOptions
  extends QueryOptions,
    Pick<CostQuery, "prover" | "runtime" | "includes"> {
  files: string[];
  before?: string[];
  budget?: string;
  shape?: string;
  circuit?: string;
  statement?: string;
  batch?: string;
  proverVersion?: string;
  all?: boolean;
  json?: boolean;
  maxTime?: string;
  maxMemory?: string;
  maxProof?: string;
  maxGas?: string;
  maxMoney?: string;
  minSecurity?: number;
  onChain?: boolean;
  transparent?: boolean;
  universal?: boolean;
  postQuantum?: boolean;
  zeroKnowledge?: boolean;
}

const MARKS = "≈ is an estimate, ≥ a lower bound, and ≤ an upper one.";
const MORE =
  "Add --all for every prover and machine, or --prover and --machine for every figure and note of one.";

const nearest = (heading: string, lines: string[]) =>
  lines.length > 0 ? ["", heading, ...lines] : [];

function shapeIn(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InputError("malformed", `--shape is not valid JSON: ${messageOf(error)}`);
  }
}

interface Asked {
  evidence: Evidence;
  /** What the flags ask, not yet validated. */
  given: { circuit?: unknown };
  /** What the files were read as. */
  notes: string[];
  /** Those of `--data`. */
  records: BenchRecord[];
}

async function asked(options: CostOptions): Promise<Asked> {
  const read = options.files.length > 0 ? await readCircuitFiles(options.files) : undefined;
  loadValidator();
  const { estimator, records, snapshot, query } = await open(options);
  if (snapshot)
    throw new InputError(
      "arguments",
      "A snapshot is of one formula: give it to `zkgauge estimate`.",
    );
  const { machine, curve, threads, cores, usd_per_hour } = query;
  const { prover, proverVersion: version, runtime, includes, shape, statement } = options;
  const circuit = read?.circuit ?? (shape === undefined ? options.circuit : shapeIn(shape));
  const given = {
    prover,
    version,
    circuit,
    statement,
    machine,
    runtime,
    curve,
    threads,
    cores,
    includes,
    usd_per_hour,
  };
  const evidence = { estimator, runs: runsWithOwn(builtRuns(), records) };
  return { evidence, given, notes: read?.notes ?? [], records };
}

function warnIfUnused(rows: Cost[], records: BenchRecord[]): void {
  if (isUnusedBy(rows, records)) warn(unusedDataNote(records).message);
}

/** One cost in full, or else a table of them. */
function costsText(index: DatasetIndex, all: Cost[], hasMachine: boolean): string[] {
  const [first, other] = all;
  const rows = all.filter((row) => !isUnpriced(row));
  if (first && !other)
    return [
      `${proverLabel(first)}. ${settingText(index, first)}`,
      "",
      toText(costTable(first)),
      "",
      ...noteTexts(first.notes),
      ...nearest(
        "The nearest runs:",
        first.runs.map((run) => `${runText(index, run)} From ${run.source}.`),
      ),
    ];
  return [
    ...(first && hasMachine ? [`On ${machineLabel(index, first.machine)}.`, ""] : []),
    toText(costsTable(index, rows)),
    "",
    `${MARKS} Give --prover and --machine for every figure and note of one.`,
    ...unpricedText(all),
    ...provingNotes(index, rows),
  ];
}

export async function printCosts(options: CostOptions): Promise<void> {
  const { evidence, given, notes, records } = await asked(options);
  if (options.batch !== undefined)
    return answerLines<object>(options.batch, async (line, name) => {
      if (typeof line !== "object" || Array.isArray(line))
        throw malformedLine(name, "is not a JSON object");
      const question = parseCostQuery({ ...given, ...line }, name, evidence.runs);
      return notingUnusedIn([await cost(evidence, question)], records)[0] as Cost;
    });
  const query = parseCostQuery(given, "The question", evidence.runs);
  const { circuit, statement } = query;
  const before = options.before && (await readCircuitFiles(options.before));
  const earlier =
    before && parseCostQuery({ ...given, circuit: before.circuit }, "--before").circuit;
  const budget = await limitOf(evidence, options.budget, "time");
  if (options.json) {
    const answer = async (from: Evidence, about: typeof circuit) => {
      const found = await costsWithCircuit(from, { ...query, circuit: about });
      return { ...found, rows: notingUnusedIn(found.rows, records) };
    };
    const read = notes.length > 0 && { notes };
    if (!circuit || !earlier) return printJson({ ...(await answer(evidence, circuit)), ...read });
    const estimates = { ...evidence, estimatesOnly: true };
    return printJson({
      ...(await answer(estimates, comparable(circuit, earlier))),
      ...read,
      before: await answer(estimates, comparable(earlier, circuit)),
    });
  }

  const rows = options.all || query.prover || statement ? await costs(evidence, query) : undefined;
  const listed = rows && costsText(evidence.estimator.index, rows, query.machine !== undefined);
  const outlook =
    circuit && !statement
      ? await outlookText(evidence, { ...query, circuit }, budget, earlier)
      : undefined;
  warnIfUnused(rows ?? outlook?.rows ?? [], records);
  const paragraphs = [
    circuit && notes.length > 0 && [notes.join(" "), shapeText(circuit)],
    outlook?.verdicts,
    listed || outlook?.table,
    outlook?.advice,
    outlook?.comparison,
    !listed && [`${MARKS} ${MORE}`],
  ];
  print(
    paragraphs
      .flatMap((lines) => (lines && lines.length > 0 ? [lines.join("\n")] : []))
      .join("\n\n"),
  );
}

/** A plain number is in bytes, gas or dollars. A time could be in any unit, so it names one. */
async function limitOf(
  { estimator }: Evidence,
  text: string | undefined,
  unit: Unit,
): Promise<number | undefined> {
  if (text === undefined) return undefined;
  const plain = parseNumber(text);
  const amount = plain
    ? { unit: "count", value: plain }
    : await amountOf(estimator, text, { formula: "" });
  if (amount.unit === unit || (amount.unit === "count" && unit !== "time")) return amount.value;
  throw new InputError(
    "units",
    `"${text}" is not a limit of ${unit}. Write it with a unit, as in ${AMOUNT_EXAMPLES[unit]}.`,
  );
}

async function needsOf(evidence: Evidence, options: CostOptions): Promise<Needs> {
  return checkedNeeds({
    max_time: await limitOf(evidence, options.maxTime, "time"),
    max_memory: await limitOf(evidence, options.maxMemory, "bytes"),
    max_proof: await limitOf(evidence, options.maxProof, "bytes"),
    max_gas: await limitOf(evidence, options.maxGas, "gas"),
    max_money: await limitOf(evidence, options.maxMoney, "money"),
    min_security: options.minSecurity,
    on_chain: options.onChain,
    transparent: options.transparent,
    universal: options.universal,
    post_quantum: options.postQuantum,
    zero_knowledge: options.zeroKnowledge,
  } satisfies Needs);
}

export async function printChoices(options: CostOptions): Promise<void> {
  const { evidence, given, notes, records } = await asked(options);
  const query = parseCostQuery(given, "The question", evidence.runs);
  const all = await choose(evidence, query, await needsOf(evidence, options));
  if (options.json) return printJson({ rows: notingUnusedIn(all, records) });
  warnIfUnused(all, records);
  const rows = all.filter((row) => !isUnpriced(row));
  const { index } = evidence.estimator;
  const table = costsTable(index, rows);
  const judged = {
    columns: [{ heading: "Verdict" }, ...table.columns],
    rows: table.rows.map((cells, i) => [rows[i]?.verdict ?? "", ...cells]),
  };
  const left = rows.filter(({ verdict }) => verdict !== "fails");
  const reasons = rows
    .filter(({ verdict }) => verdict !== "fits")
    .map(
      (row) =>
        `${rowName(index, row, rows)}: ${row.reasons.map(({ message }) => message).join(" ")}`,
    );
  print(
    [
      ...(query.circuit && notes.length > 0 ? [notes.join(" "), shapeText(query.circuit), ""] : []),
      choiceSentence(index, rows),
      "",
      toText(judged),
      "",
      ...reasons,
      ...(reasons.length > 0 ? [""] : []),
      `${MARKS} \`zkgauge cost\` with --prover and --machine gives every figure and note of one.`,
      ...(query.statement ? [] : [CIRCUITS_DIFFER]),
      ...unpricedText(all),
      ...provingNotes(index, left),
      ...nearest(
        "The nearest run of each:",
        left.flatMap((row) =>
          row.runs.slice(0, 1).map((run) => `${rowName(index, row, rows)}: ${runText(index, run)}`),
        ),
      ),
    ].join("\n"),
  );
}

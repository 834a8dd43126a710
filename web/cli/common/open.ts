// From a command's arguments to an estimator and a query.
import { InputError } from "../../core/base/errors.ts";
import type { Note, Query } from "../../core/base/types.ts";
import { buildDataset } from "../../core/dataset/dataset.ts";
import { Estimator } from "../../core/formula/estimator.ts";
import { hasSettings, readFormulaFile } from "../../core/formula/file.ts";
import { parseGiven } from "../../core/formula/given.ts";
import { builtDataset, loadEstimator } from "../../node/host.ts";
import type { Data } from "./data.ts";
import type { QueryOptions } from "./query.ts";

async function dataOf(options: QueryOptions): Promise<Data> {
  loadEstimator();
  // The readers and the validator would double the start-up time of a plain estimate.
  if (options.data) return (await import("./data.ts")).openData(options.data, options);
  return { estimator: new Estimator(builtDataset()), records: [], notes: [] };
}

async function fileQuery(path: string): Promise<Query> {
  const { readTextFile } = await import("../../node/input.ts");
  return readFormulaFile(await readTextFile(path));
}

/** A formula, or the file that has it. Either can have settings among its lines. */
export const formulaIn = (argument: string): Promise<Query> | Query =>
  /^(-|[^#\n]+\.zkg)$/i.test(argument)
    ? fileQuery(argument)
    : hasSettings(argument)
      ? readFormulaFile(argument)
      : { formula: argument };

const withoutAbsent = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

export interface Opened extends Data {
  /** The query that the options make of a formula's text. */
  queryOf(formula: string): Query;
  /** That of the command's own argument. */
  query: Query;
}

/**
 * `argument` is a formula, a .zkg file or a snapshot. A snapshot has a formula of its own, and needs no
 * other. What the flags do not say is taken from a file's settings, and then from the snapshot.
 */
export async function open(options: QueryOptions, argument?: string): Promise<Opened> {
  const isSnapshot = /^[^#\n]+\.json$/i.test(argument ?? "");
  const paths = isSnapshot ? [argument as string, ...(options.data ?? [])] : options.data;
  const data = await dataOf({ ...options, data: paths });
  if (isSnapshot && !data.snapshot)
    throw new InputError("arguments", `${argument} is no snapshot. Give a record after --data.`);
  const text = isSnapshot ? undefined : argument;
  const [definitions, file] = [
    options.file === undefined ? undefined : await fileQuery(options.file),
    text === undefined ? undefined : await formulaIn(text),
  ];
  // Whoever brings the data of one machine means that machine.
  const [only, other] = buildDataset(data.records).index.machines;
  const { curve, library, machine, threads, cores, method, set, line, price } = options;
  const flags = { curve, library, machine, threads, cores, method, set, line, usd_per_hour: price };

  const queryOf = (own: string): Query => {
    const formula = definitions ? `${definitions.formula}\n${own}` : own;
    const stored = data.snapshot?.query;
    // A snapshot's variables and its line belong to its own formula.
    const isStored = stored?.formula.trim() === formula.trim();
    return {
      ...{
        curve,
        library,
        threads,
        cores,
        method,
        set,
        line,
        usd_per_hour: price,
        given: undefined,
      },
      machine: other ? undefined : only?.id,
      ...(isStored ? stored : withoutAbsent({ ...stored, set: undefined, line: undefined })),
      ...withoutAbsent({ ...definitions, line: own ? undefined : definitions?.line }),
      ...file,
      ...withoutAbsent({ ...flags, given: parseGiven(options.given ?? []) }),
      formula,
    };
  };
  const absent = definitions ? "" : (data.snapshot?.query.formula ?? "");
  return { ...data, queryOf, query: queryOf(file?.formula ?? absent) };
}

/** An answer, with notes put before its own. */
export function withNotes<T extends { notes: Note[] }>(answer: T, first: Note[]): T {
  const notes = [...first, ...answer.notes];
  return { ...answer, notes, warnings: notes.map(({ message }) => message) };
}

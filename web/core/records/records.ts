// The validator and statistics of wasm/schema. The host instantiates the WASM module first.
import * as core from "#generated/records/index.js";
import { InputError } from "../base/errors.ts";
import type { BenchRecord, CostQuery, Needs, Summary, Validation } from "../base/types.ts";
import { FORMAT, migrated } from "./migration.ts";

export const RECORD_HEADER = { format: FORMAT, unit: "ns" } as const;

const LISTED_ERRORS = 5;

/** Validates a record, or any other file of data/. */
export function validateDocument(json: string): Validation {
  return JSON.parse(core.validateDocument(json));
}

/** The value in `json` and the doubts about it, or an error that says what is wrong in `name`. */
function parsed<T>(
  validate: (json: string) => string,
  json: string,
  name: string,
): [value: T, doubts: string[]] {
  const { kind, errors, doubts }: Validation = JSON.parse(validate(json));
  if (kind) {
    const more = errors.length > LISTED_ERRORS ? ` (${errors.length} errors in all)` : "";
    throw new InputError(kind, `${name}: ${errors.slice(0, LISTED_ERRORS).join("; ")}${more}`);
  }
  // The formats allow null for unknown, where the types have only absence.
  const withoutNulls = (_: string, value: unknown) => value ?? undefined;
  return [JSON.parse(json, json.includes("null") ? withoutNulls : undefined), doubts];
}

/** In the current format, whichever it was written in. */
export function parseRecord(json: string, name: string): { record: BenchRecord; doubts: string[] } {
  const [record, doubts] = parsed<BenchRecord>(core.validateRecord, json, name);
  return { record: migrated(record), doubts };
}

export const parseDocument = <T>(json: string, name: string): T =>
  parsed<T>(core.validateDocument, json, name)[0];

export const checkedCostQuery = (query: object, name: string): CostQuery =>
  parsed<CostQuery>(core.validateCostQuery, JSON.stringify(query), name)[0];

export const checkedNeeds = (needs: object): Needs =>
  parsed<Needs>(core.validateNeeds, JSON.stringify(needs), "The needs")[0];

export function summarize(samples: number[]): Summary {
  return JSON.parse(core.summarize(Float64Array.from(samples)));
}

/** Indented, but with each list of samples on one line, so that a record reads well in a diff. */
export function recordText(record: BenchRecord): string {
  const text = JSON.stringify(record, null, 2);
  return `${text.replace(/\[\n[-+.,e\d\s]+\]/g, (list) => JSON.stringify(JSON.parse(list)))}\n`;
}

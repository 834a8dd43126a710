// What `zkgauge cost --json` prints, and the library's `costs` returns.
import type { Circuit, Cost, CostQuery } from "../base/types.ts";
import { costs } from "./cost.ts";
import type { Evidence } from "./setting.ts";
import { sampleCircuit } from "./statement.ts";

export interface Costs {
  /** The circuit that was given, or else one of the statement's, if any run records one. */
  circuit?: Circuit;
  rows: Cost[];
}

export async function costsWithCircuit(evidence: Evidence, query: CostQuery): Promise<Costs> {
  const { statement, circuit = statement && sampleCircuit(statement, evidence.runs) } = query;
  return { circuit, rows: await costs(evidence, query) };
}

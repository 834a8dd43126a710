// Costs are a module of their own, since a caller who prices formulas needs none of it.
import type { BenchRecord, Cost, Needs } from "../core/base/types.ts";
import { type Costs, costsWithCircuit } from "../core/cost/answers.ts";
import { type Choice, choose } from "../core/cost/choose.ts";
import { cost } from "../core/cost/cost.ts";
import { parseCostQuery } from "../core/cost/question.ts";
import type { Evidence } from "../core/cost/setting.ts";
import { runsWithOwn } from "../core/dataset/runs.ts";
import { notingUnusedIn } from "../core/dataset/unused.ts";
import type { Estimator } from "../core/formula/estimator.ts";
import { checkedNeeds } from "../core/records/records.ts";
import { validatorReady } from "./records.ts";

const parsed = ({ runs }: Evidence, question: object) =>
  parseCostQuery(question, "The question", runs);

export async function evidenceOf(
  estimator: Estimator,
  shipped: BenchRecord[],
  own: BenchRecord[],
): Promise<Evidence> {
  await validatorReady;
  return { estimator, runs: runsWithOwn(shipped, own) };
}

export async function one(evidence: Evidence, question: object, own: BenchRecord[]): Promise<Cost> {
  return notingUnusedIn([await cost(evidence, parsed(evidence, question))], own)[0] as Cost;
}

export async function all(
  evidence: Evidence,
  question: object,
  own: BenchRecord[],
): Promise<Costs> {
  const { circuit, rows } = await costsWithCircuit(evidence, parsed(evidence, question));
  return { circuit, rows: notingUnusedIn(rows, own) };
}

export async function best(
  evidence: Evidence,
  question: object,
  own: BenchRecord[],
  needs: Needs,
): Promise<{ rows: Choice[] }> {
  const rows = await choose(evidence, parsed(evidence, question), checkedNeeds(needs));
  return { rows: notingUnusedIn(rows, own) };
}

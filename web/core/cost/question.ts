// Questions as scripts and programs give them. The host instantiates the validator first.
import { InputError } from "../base/errors.ts";
import { parseNumber } from "../base/numbers.ts";
import type { CostQuery } from "../base/types.ts";
import { knownCircuit } from "../circuits/known.ts";
import { typedCircuit } from "../circuits/typed.ts";
import type { Run } from "../dataset/runs.ts";
import { checkedCostQuery } from "../records/records.ts";
import { requireRunsOf } from "./statement.ts";

function statementIn(given: unknown): unknown {
  if (typeof given !== "string") return given;
  const [, id, size = ""] = /^(.+):([^:]+)$/.exec(given) ?? [];
  if (id && parseNumber(size)) return { id: id.trim(), size: parseNumber(size) };
  throw new InputError(
    "arguments",
    `Write the statement as ID:SIZE, such as mimc:4095, not "${given}".`,
  );
}

/** Its circuit is a shape, a size such as 1.2M, or the id of a well-known one. With a statement that has runs, it needs none. */
export function parseCostQuery(
  given: { circuit?: unknown; statement?: unknown },
  name: string,
  runs: Run[] = [],
): CostQuery {
  const [{ circuit }, statement] = [given, statementIn(given.statement)];
  const query = checkedCostQuery(
    {
      ...given,
      statement,
      circuit:
        typeof circuit === "string"
          ? (typedCircuit(circuit) ?? knownCircuit(circuit).shape)
          : circuit,
    },
    name,
  );
  if (query.statement && !query.circuit) requireRunsOf(query.statement, runs);
  return query;
}

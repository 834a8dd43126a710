// Picks a grid of Merkle circuits to run.
import { parseAsArrayOf, parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { plural } from "../../core/base/format.ts";
import { ALPHAS, ARITIES, HASHES, LOG2_LEAVES } from "../../core/circuits/merkle.ts";
import { CELLS } from "../../runner/workloads/halo2/workloads.ts";
import { Checkboxes } from "../../ui/Checkboxes.tsx";

interface Props {
  isRunning: boolean;
  onRun(only: string[]): void;
}

const GRID = {
  hash: parseAsArrayOf(parseAsString).withDefault(Object.keys(HASHES)),
  arity: parseAsArrayOf(parseAsInteger).withDefault([4, 6, 7]),
  alpha: parseAsArrayOf(parseAsInteger).withDefault([5]),
  leaves: parseAsArrayOf(parseAsInteger).withDefault([36]),
};

/** Whether the page was opened on a grid. */
export const IS_EXPLORING = Object.keys(GRID).some((name) =>
  new URLSearchParams(location.search).has(name),
);

export function Explorer({ isRunning, onRun }: Props): ReactNode {
  const [grid, choose] = useQueryStates(GRID);
  const only = CELLS.filter(
    ({ tree: { hash, arity, alpha, log2Leaves } }) =>
      grid.hash.includes(hash) &&
      grid.arity.includes(arity) &&
      grid.alpha.includes(alpha) &&
      grid.leaves.includes(log2Leaves),
  ).map(({ id }) => id);
  const numbers = (legend: string, name: "arity" | "alpha" | "leaves", values: number[]) => (
    <Checkboxes
      legend={legend}
      choices={values.map((value) => [value, name === "leaves" ? `2^${value}` : String(value)])}
      chosen={grid[name]}
      disabled={isRunning}
      onChange={(chosen) => choose({ [name]: chosen })}
    />
  );
  return (
    <details className="explorer" open={IS_EXPLORING}>
      <summary>Explore other hashes, arities and tree sizes</summary>
      <div className="row">
        <Checkboxes
          legend="Hash"
          choices={Object.entries(HASHES)}
          chosen={grid.hash}
          disabled={isRunning}
          onChange={(hash) => choose({ hash })}
        />
        {numbers("Arity", "arity", ARITIES.poseidon)}
        {numbers("S-box exponent α", "alpha", ALPHAS)}
        {numbers("Leaves, at least", "leaves", LOG2_LEAVES)}
      </div>
      <p className="quiet">
        Poseidon2 has arities {ARITIES.poseidon2.join(", ")} only. The threads and samples are those
        chosen above.
      </p>
      <button type="button" disabled={isRunning || only.length === 0} onClick={() => onRun(only)}>
        Run {plural(only.length, "circuit")}
      </button>
    </details>
  );
}

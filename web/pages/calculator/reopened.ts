// The link that shows what a file or a snapshot holds.
import { formatSize } from "../../core/base/format.ts";
import type { Query } from "../../core/base/types.ts";
import { MOST_SIZES } from "../../core/formula/analysis.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { givenTexts } from "../../core/formula/given.ts";
import { withVariablesWritten } from "../../core/formula/notebook.ts";
import type { Snapshot, SnapshotTable } from "../../core/formula/snapshot.ts";
import { type Link, NEW_FORMULA } from "./link.ts";
import { ACROSS } from "./tables.ts";

export function linkOfQuery(query: Query): Partial<Link> {
  const { line = null, curve = null, library = null, machine = null, threads = null } = query;
  return {
    ...{ f: query.formula, line, curve, library, machine, threads },
    cores: `${query.cores ?? ""}`,
    method: query.method ?? "model",
    price: `${query.usd_per_hour ?? ""}`,
    given: givenTexts(query).join("; "),
  };
}

function linkOfTable({ variable, values, names = [], across = [] }: SnapshotTable): Partial<Link> {
  const sizes = values?.map(formatSize) ?? [];
  const range =
    sizes.length > MOST_SIZES ? { from: sizes[0], to: sizes.at(-1) } : { sizes: sizes.join(", ") };
  const common = {
    x: variable,
    ...range,
    ...(names.length === 1 && names[0] && { line: names[0] }),
  };
  if (names.length > 1) return { ...common, view: "table", rows: across[0] ?? "size" };
  if (values) return { ...common, view: "sweep", lines: across[0] ?? "one", among: [] };
  if (across.length === 0) return common;
  const choices = Object.keys(ACROSS) as Link["across"][];
  const covering = choices.find((id) => across.every((one) => ACROSS[id][1].includes(one)));
  return { ...common, view: "compare", across: covering };
}

export function linkOfSnapshot(
  estimator: Estimator,
  { query, table, dataset }: Snapshot,
): Partial<Link> {
  return {
    ...NEW_FORMULA,
    ...linkOfQuery({ ...query, formula: withVariablesWritten(estimator, query) }),
    view: "terms",
    ...(table && linkOfTable(table)),
    v: dataset,
  };
}

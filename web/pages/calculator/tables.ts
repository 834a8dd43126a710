// The lines, sizes and configurations that each view prices, which a snapshot of the view must keep.
import { keyOf } from "../../core/dataset/merge.ts";
import { DIMENSIONS, type Dimension, sweepValues } from "../../core/formula/analysis.ts";
import { resultNames } from "../../core/formula/lines.ts";
import type { SnapshotTable } from "../../core/formula/snapshot.ts";
import type { Link } from "./link.ts";
import { alikeNames, listedSizes, rangeOf, type ViewProps } from "./view.ts";

export const ACROSS: Record<Link["across"], [label: string, dimensions: Dimension[]]> = {
  curve: ["Curves", ["curve"]],
  library: ["Libraries", ["library"]],
  machine: ["Machines", ["machine"]],
  curve_fixed: ["Libraries and machines", ["library", "machine"]],
  all: ["Everything", [...DIMENSIONS]],
};

/** The variable's values down the table. Rows of configurations need none, if the formula has its own. */
export async function valuesOf(props: ViewProps): Promise<number[] | undefined> {
  const { link, isOpen } = props;
  const listed = await listedSizes(props);
  if (listed) return listed;
  if (link.rows !== "size") return isOpen ? (await rangeOf(props)).slice(1) : undefined;
  const all = sweepValues(...(await rangeOf(props)));
  return all.filter((_, i) => link.step === "2" || i % 2 === 0 || i === all.length - 1);
}

/** The lines that are costs, whichever line is picked. */
export async function namesOf({
  estimator,
  query,
  link,
  lines,
  isOpen,
}: ViewProps): Promise<string[]> {
  const own = isOpen ? link.from : lines.findLast(({ name }) => name === link.x)?.amount?.value;
  const names = await resultNames(estimator, query, link.x, `${own ?? link.from}`);
  return names.length > 0 ? names : [""];
}

export async function tableOfView(props: ViewProps): Promise<SnapshotTable | undefined> {
  const { estimator, query, base, link } = props;
  const [variable, picked] = [link.x, query.line ?? ""];
  const only = (choice: string) => DIMENSIONS.filter((dimension) => dimension === choice);
  const doublings = async () => sweepValues(...(await rangeOf(props)));
  switch (link.view) {
    case "terms":
      return picked ? { variable, names: [picked] } : undefined;
    case "compare":
      return { variable, names: [picked], across: ACROSS[link.across][1] };
    case "table": {
      const [names, values] = [await namesOf(props), await valuesOf(props)];
      return { variable, names, values, across: only(link.rows) };
    }
    case "sweep": {
      const names = link.lines === "results" ? await alikeNames(props) : [picked];
      const values = (await listedSizes(props)) ?? (await doublings());
      return { variable, names, values, across: only(link.lines) };
    }
    case "solve": {
      const rival = estimator.index.configurations.find((id) => keyOf(id) === link.rival) ?? base;
      const names = [...new Set([picked, link.a || picked, link.b || picked])];
      const across = DIMENSIONS.filter((dimension) => rival[dimension] !== base[dimension]);
      return { variable, names, values: await doublings(), across };
    }
  }
}

// What the calculator's views share.

import type { ConfigurationId, Query } from "../../core/base/types.ts";
import { countOf, sizesOf } from "../../core/formula/analysis.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { resultNames } from "../../core/formula/lines.ts";
import { type Line, leavesOpen, type Notebook } from "../../core/formula/notebook.ts";
import { DEFAULT_TO, type Link, type Update } from "./link.ts";

export interface ViewProps {
  estimator: Estimator;
  query: Query;
  base: ConfigurationId;
  lines: Line[];
  /** Whether the formula leaves the variable without a value. */
  isOpen: boolean;
  /** The formula is in `query`, which waits for a pause in typing. */
  link: Omit<Link, "f">;
  update: Update;
}

/** Nothing, where the link names a configuration that does not exist. */
export function viewOf(
  page: Pick<ViewProps, "estimator" | "link" | "update">,
  notebook: Notebook,
): ViewProps | undefined {
  const { query, configuration: base, lines } = notebook;
  return base && { ...page, query, base, lines, isOpen: leavesOpen(notebook, page.link.x) };
}

export async function rangeOf({ estimator, query, link }: ViewProps): Promise<[number, number]> {
  return [await countOf(estimator, link.from, query), await countOf(estimator, link.to, query)];
}

/** Links from before `sizes` gave the one size of a table of configurations as `to`. */
export const sizesText = ({ sizes, view, rows, to }: ViewProps["link"]): string =>
  sizes ?? (view === "table" && rows !== "size" && to !== DEFAULT_TO ? to : "");

export async function listedSizes({ estimator, query, link }: ViewProps) {
  const text = sizesText(link);
  return text.trim() ? sizesOf(estimator, text, query) : undefined;
}

/** The formula's named results that have the unit of the picked one, and so can share an axis. */
export const alikeNames = ({ estimator, query, link }: ViewProps): Promise<string[]> =>
  resultNames(estimator, query, link.x, link.from, true);

// Choices that more than one tab offers.
import { ascending, group } from "d3-array";
import { plural } from "../base/format.ts";
import type { Choices } from "./contest.ts";

interface Grouping<Item> {
  idOf(item: Item): string;
  labelOf(item: Item): string;
  /** The groups to open on, the likeliest first. */
  preferred(groups: Map<string, Item[]>): string[];
}

/** Offers each group of the items, in the order of their labels. It gives the chosen one's label and items. */
export function chooseAmong<Item>(
  choices: Choices,
  name: string,
  label: string,
  items: Item[],
  { idOf, labelOf, preferred }: Grouping<Item>,
): [label: string, items: Item[]] {
  const groups = group(items, idOf);
  const labels = new Map([...groups].map(([id, [first]]) => [id, labelOf(first as Item)]));
  const offered = [...labels].sort((a, b) => a[1].localeCompare(b[1], "en"));
  const isChosen = groups.has(choices.text(name) ?? "");
  const id = choices.choose(name, label, offered, ...(isChosen ? [] : preferred(groups)));
  return [labels.get(id) ?? "", groups.get(id) ?? []];
}

/** Keeps what was made for the latest key, since most clicks change the order of a table and not its figures. */
export function keepingLast<Value>(): (key: string, make: () => Value) => Value {
  let last: { key: string; value: Value } | undefined;
  return (key, make) => {
    if (last?.key !== key) last = { key, value: make() };
    return last.value;
  };
}

/** What a table's or a chart's title says of a limit on threads, if there is one. */
export const limitText = (limit: number): string | false =>
  limit < Infinity && `on at most ${plural(limit, "thread")}`;

/** The most threads that a figure may have used. It is offered only where the measurements differ in that. */
export function chooseThreads(choices: Choices, counts: (number | undefined)[]): number {
  const known = [...new Set(counts)].filter((count) => count !== undefined).sort(ascending);
  const limits = known.map(
    (count) => [String(count), `At most ${plural(count, "thread")}`] as const,
  );
  const offered = known.length > 1 ? [["most", "The most"] as const, ...limits] : [];
  return Number(choices.choose("threads", "Threads", offered)) || Infinity;
}

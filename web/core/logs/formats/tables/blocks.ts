// Rows that differ in anything but their times are never pooled. Where two would be one benchmark, or one
// series, what they differ in makes them runs.
import { group } from "d3-array";
import { curveId, libraryId } from "../../../catalog/catalog.ts";
import { curveIn, curveUnder, withoutCurves } from "../../names/curves.ts";
import { threadsIn } from "../../names/sizes.ts";
import { libraryIn, operationIn, operationOfHeading, structureUnder } from "../../names/words.ts";
import type { Entry, Output, Stated } from "../../parsing/types.ts";
import type { Row } from "./cells.ts";
import type { Part } from "./finder.ts";
import { type Role, tidied } from "./headings.ts";
import { CIRCUIT_SIZE, type Column, GROUP, namesOperation, REMARKS } from "./layout.ts";
import { NO_VALUE } from "./times.ts";

/** How readily a label makes runs: of a series, of one benchmark, or only where nothing else does. */
const [OF_SERIES, OF_POINT, LAST_RESORT] = [0, 1, 2];
type Label = [key: string, text: string, level: number];

/** The times of one column, in the rows that agree in all but their size. */
export interface Block {
  shared: Pick<Entry, "scope" | "threads" | "headings"> & { stated: Stated };
  machine?: string;
  labels: Label[];
  bySize: Map<number | undefined, Entry>;
}

export function blockOf(
  header: Row,
  columns: Column[],
  { cells, part }: Row & { part: Part },
  column: Column,
  { threads: threadsOfRow, batch = column.calls }: { threads?: number; batch?: number },
): Block {
  const { said, heading, position } = column;
  const find = (role: Role) => columns.find((one) => one.role === role);
  const cell = (role: Role) => (cells[find(role)?.position ?? -1] ?? "").replace(NO_VALUE, "");
  // A quote keeps a name from being a formula in a spreadsheet.
  const written = (cells[find("name")?.position ?? -1] ?? "").replace(/^'(?=[=+@-])/, "");
  const topic = part.headings.findLast((one) => operationOfHeading(one));
  // The column's heading is a part of the name, or else it tells runs apart.
  const namesAny = columns.some((one) => one.role === "time" && namesOperation(one));
  const own = namesAny || !(find("name") || topic) || GROUP.test(said.rest) ? said.rest : "";
  const name = [written || (operationIn(own) ? "" : topic), own].filter(Boolean).join("/");
  // "BN254 G2" says more than the curve.
  const besideCurve = curveIn(cell("curve")) && tidied(withoutCurves(cell("curve")));
  const headings = besideCurve ? [...part.headings, besideCurve] : part.headings;
  const inRow = curveIn(cell("curve")) ?? (curveId(cell("curve")) || curveIn(written));
  const curve = said.curve ?? inRow ?? curveUnder(headings);
  const library =
    said.library ?? (libraryId(cell("library")) || headings.map(libraryIn).findLast(Boolean));
  const threads = said.threads ?? threadsOfRow ?? headings.map(threadsIn).findLast(Boolean);
  const unnamed = headings.at(-1) ?? (heading || "time");
  const stated = {
    operation: [name || unnamed, cell("group")].filter(Boolean).join("/"),
    ...{ curve, library, version: cell("version") || undefined, batch },
    hasBareSizes: !said.size && /^\d+$/.test(cell("size")),
    isOfCircuit: CIRCUIT_SIZE.test((find("size") ?? columns[0])?.heading ?? ""),
  };
  const place = column === find("time") ? "" : `, column ${position + 1}`;
  const labels: Label[] = [
    ...headings.map((text, depth): Label => [`\n${depth}`, text, OF_SERIES]),
    ["version", cell("version"), OF_SERIES],
    ["\ncolumn", own ? "" : said.rest, OF_SERIES],
    ["\ntable", `from line ${header.line}${place}`, LAST_RESORT],
  ];
  for (const { role, heading, position, isNumeric } of columns) {
    const text =
      role === "label" ? (cells[position] ?? "").replace(/^(?=\d)/, `${heading} `).trim() : "";
    const level = isNumeric || REMARKS.test(heading) ? OF_POINT : OF_SERIES;
    if (text) labels.push([heading.toLowerCase() || `\n#${position}`, text, level]);
  }
  const scope = [curve, library, threads, batch, structureUnder(headings)].join(" ");
  const machine = cell("machine") || part.section.machine;
  return { shared: { stated, scope, threads, headings }, machine, labels, bySize: new Map() };
}

/** Repeated rows are samples of one benchmark. Returns whether the time is of a new one. */
export function keep({ bySize, shared }: Block, size: number | undefined, ns: number): boolean {
  const [repeated, { operation = "" }] = [bySize.get(size), shared.stated];
  if (repeated) repeated.samples ??= [repeated.ns];
  repeated?.samples?.push(ns);
  if (repeated) return false;
  const name = size === undefined ? operation : `${operation}/${size}`;
  bySize.set(size, { name, ns, statedSize: size, isMedianOfSamples: true, ...shared });
  return true;
}

/** A name can hold its size. */
const seriesOf = ({ shared }: Block) =>
  `${shared.stated.operation?.replace(/[/ (=^]\d+\)?$/, "")}\n${shared.scope}`;
const textOf = ({ labels }: Block, key: string) =>
  labels.find(([own]) => own === key)?.[1] || undefined;

export function addBlocks(blocks: Block[], output: Output): void {
  const dividing = new Set<string>();
  const runOf = (block: Block) => [
    block.machine,
    ...[...dividing].map((key) => textOf(block, key)),
  ];
  for (const level of [OF_SERIES, OF_POINT, LAST_RESORT]) {
    const series = [
      ...group(blocks, (block) => [seriesOf(block), ...runOf(block)].join("\n")).values(),
    ];
    const points = (block: Block) =>
      [...block.bySize.values()].map(({ name }) => ({
        block,
        name: level === OF_SERIES ? "" : name,
      }));
    for (const rivals of series.filter(({ length }) => length > 1))
      for (const [first, ...others] of group(rivals.flatMap(points), ({ name }) => name).values())
        for (const { block } of others)
          for (const [key, , own] of [...block.labels, ...(first?.block.labels ?? [])])
            if (own <= level && textOf(block, key) !== textOf(first?.block as Block, key))
              dividing.add(key);
  }
  // A block with no run is in every run, which one with a rival must not be.
  const contested = new Set(blocks.filter((block) => runOf(block).some(Boolean)).map(seriesOf));
  for (const block of blocks) {
    const run =
      runOf(block).filter(Boolean).join(", ") ||
      (contested.has(seriesOf(block)) ? "unlabelled" : undefined);
    for (const entry of block.bySize.values()) output.add(Object.assign(entry, { run }));
  }
}

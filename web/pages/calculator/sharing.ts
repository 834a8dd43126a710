// Saves the calculator's work as a link, a snapshot or a .zkg file, and opens each of them again.
import { causeOf, refusalOf } from "../../core/base/errors.ts";
import { ownText } from "../../core/dataset/own.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { formulaFile, readFormulaFile } from "../../core/formula/file.ts";
import { priceNotebook } from "../../core/formula/notebook.ts";
import {
  fromFragment,
  openSnapshot,
  readSnapshot,
  type Snapshot,
  snapshotText,
  takeSnapshot,
  toFragment,
} from "../../core/formula/snapshot.ts";
import { decode } from "../../core/logs/parsing/text.ts";
import { download } from "../../ui/site.ts";
import { addressWith } from "./address.ts";
import { type Link, NEW_FORMULA, type Update } from "./link.ts";
import { linkParameters, queryOf } from "./query.ts";
import { linkOfQuery, linkOfSnapshot } from "./reopened.ts";
import { tableOfView } from "./tables.ts";
import { viewOf } from "./view.ts";

/** These keep the wrong file out of the editor. The estimator has its own limit on a formula's length. */
const [MOST_FORMULA_KB, MOST_SNAPSHOT_KB] = [40, 5000];

export interface Work {
  estimator: Estimator;
  link: Link;
  update: Update;
}

export interface Outcome {
  said?: string;
  /** The link, where the browser keeps the page from the clipboard. */
  uncopied?: string;
}

const notebookOf = ({ estimator, link }: Work) => priceNotebook(estimator, queryOf(link), link.x);

/** It is of the whole formula, so that every line keeps its result. Its table names the picked line. */
async function snapshotOf(work: Work): Promise<Snapshot> {
  const notebook = await notebookOf(work);
  const view = viewOf(work, notebook);
  const whole = { ...notebook.query, line: undefined };
  return takeSnapshot(work.estimator, whole, view && (await tableOfView(view)));
}

const contentsOf = ({ own }: Snapshot) =>
  `It carries the measurements behind these figures${own ? ", your own among them" : ""}, so it gives the same figures whatever the dataset becomes.`;

export async function copyLink(work: Work): Promise<Outcome> {
  await work.update({});
  const parameters = linkParameters();
  let said: string;
  try {
    const snapshot = await snapshotOf(work);
    parameters.set("snapshot", await toFragment(snapshot));
    said = contentsOf(snapshot);
  } catch (error) {
    said = `It has no snapshot of these figures. ${causeOf(refusalOf(error))}`;
  }
  const address = addressWith(parameters);
  try {
    await navigator.clipboard.writeText(address);
    return { said: `The link is copied. ${said}` };
  } catch {
    return { said: `The link is below. ${said}`, uncopied: address };
  }
}

export async function saveSnapshot(work: Work): Promise<Outcome> {
  const snapshot = await snapshotOf(work);
  download("zkgauge-snapshot.json", snapshotText(snapshot));
  return { said: `The snapshot is saved. ${contentsOf(snapshot)}` };
}

export async function saveFormula(work: Work): Promise<Outcome> {
  download("formula.zkg", formulaFile((await notebookOf(work)).query));
  return {};
}

/** For the text of a .zkg file that was pasted into the editor. */
export async function applySettings({ link, update }: Work): Promise<Outcome> {
  await update(linkOfQuery(readFormulaFile(link.f)));
  return {};
}

export async function openFile({ estimator, update }: Work, file: File): Promise<Outcome> {
  const tooLong = new Error(
    `${file.name} is too long: a formula's file has at most ${MOST_FORMULA_KB} kB, and a snapshot ${MOST_SNAPSHOT_KB / 1000} MB.`,
  );
  if (file.size > 1000 * MOST_SNAPSHOT_KB) throw tooLong;
  const text = decode(new Uint8Array(await file.arrayBuffer()), file.name);
  const snapshot = readSnapshot(text);
  if (snapshot) {
    // A damaged one is refused before it replaces the visitor's formula.
    (await openSnapshot(snapshot)).estimator.close();
    await update({ ...linkOfSnapshot(estimator, snapshot), snapshot: await toFragment(snapshot) });
    return {};
  }
  if (file.size > 1000 * MOST_FORMULA_KB) throw tooLong;
  const query = readFormulaFile(text);
  if (query.formula === "") throw new Error(`${file.name} is empty.`);
  const { formula: f, line = null, ...settings } = query;
  // A file that says nothing of its configuration is priced on the one that is chosen.
  const isBare = Object.keys(settings).length === 0;
  await update({ ...NEW_FORMULA, ...(isBare ? { f, line } : linkOfQuery(query)) });
  return {};
}

/** `isAsToday` says that today's data gives the same figures, and so can take the snapshot's place. */
export async function openFragment(today: Estimator, fragment: string) {
  const snapshot = await fromFragment(fragment);
  const { estimator, notes } = await openSnapshot(snapshot);
  const { dataset, own, query, measurements } = snapshot;
  const figuresOn = async (one: Estimator) => {
    const { lines } = await priceNotebook(one, query, "");
    return JSON.stringify(lines);
  };
  const isAsToday =
    dataset === today.index.version &&
    !own &&
    !ownText(today.index, measurements.configurations) &&
    // A second note says that its stored results are not those of its measurements.
    notes.length === 1 &&
    (await figuresOn(today)) === (await figuresOn(estimator));
  const said = notes.map(({ message }) => message).join(" ");
  return { estimator, said, isAsToday, link: linkOfSnapshot(today, snapshot) };
}

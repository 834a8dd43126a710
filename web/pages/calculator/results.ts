// The column at the editor's right, where each line's result stands. A click on a result picks its line.
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, keymap } from "@codemirror/view";
import { group } from "d3-array";

export interface Result {
  name: string;
  /** Where its statement starts in the editor. */
  position: number;
  figure: string;
  /** What it is priced on, if that is not the configuration of the page. */
  where?: string;
  /** Whether it is a plain number, such as a size, and not a cost. */
  isPlain: boolean;
  isPicked: boolean;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** The results of one line of text, which has several if `;` separates statements on it. */
class Marker extends GutterMarker {
  readonly results: Result[];
  readonly #key: string;

  constructor(results: Result[]) {
    super();
    this.results = results;
    this.#key = JSON.stringify(results.map((result) => ({ ...result, position: 0 })));
  }

  override eq(other: Marker): boolean {
    return this.#key === other.#key;
  }

  override toDOM(): Node {
    const rows = this.results.map(({ name, figure, where, isPlain, isPicked }) => {
      const label = this.results.length > 1 ? name : (where ?? "");
      const row = element("div", "result", element("small", "", label), element("b", "", figure));
      row.classList.toggle("plain", isPlain);
      row.classList.toggle("picked", isPicked);
      row.title = `Pick ${name}${where ? `, which is priced on ${where}` : ""}`;
      row.dataset.name = name;
      return row;
    });
    return element("div", "", ...rows);
  }
}

export const setResults = StateEffect.define<Result[]>();

function markersOf(results: Result[], text: Text): RangeSet<Marker> {
  const byLine = group(results, ({ position }) => text.lineAt(position).from);
  return RangeSet.of(
    [...byLine].map(([from, own]) => new Marker(own).range(from)),
    true,
  );
}

const markers = StateField.define<RangeSet<Marker>>({
  create: () => RangeSet.empty,
  update(before, { effects, changes, docChanged, startState, newDoc }) {
    for (const effect of effects) if (effect.is(setResults)) return markersOf(effect.value, newDoc);
    if (!docChanged) return before;
    // A line that is edited loses its figure at once. The others move with their lines until new figures come.
    const filter = (from: number) => !changes.touchesRange(from, startState.doc.lineAt(from).to);
    return before.update({ filter }).map(changes);
  },
});

const isStale = StateField.define<boolean>({
  create: () => false,
  update: (before, { effects, docChanged }) =>
    (before || docChanged) && !effects.some((effect) => effect.is(setResults)),
});

/** Makes each line as tall as its results, and tints the one that is picked. */
const lineLooks = EditorView.decorations.compute([markers], (state) => {
  const looks = [];
  for (const at = state.field(markers).iter(); at.value; at.next()) {
    const { results } = at.value;
    const isPicked = results.some((result) => result.isPicked);
    if (results.length === 1 && !isPicked) continue;
    const attributes = { style: `--results: ${results.length}`, class: isPicked ? "picked" : "" };
    looks.push(Decoration.line({ attributes }).range(at.from));
  }
  return Decoration.set(looks);
});

export function resultsColumn(onPick: (name: string) => void): Extension {
  /** On a line with several results, each press picks the next. */
  const pickAtCursor = ({ state }: EditorView) => {
    const { from, to } = state.doc.lineAt(state.selection.main.head);
    state.field(markers).between(from, to, (_from, _to, { results }) => {
      const next = results[(results.findIndex(({ isPicked }) => isPicked) + 1) % results.length];
      if (next) onPick(next.name);
    });
    return true;
  };
  const click = (_view: EditorView, _line: unknown, { target }: Event) => {
    const name = (target as Element).closest<HTMLElement>(".result")?.dataset.name;
    if (name !== undefined) onPick(name);
    return name !== undefined;
  };
  return [
    markers,
    lineLooks,
    gutter({
      class: "results",
      side: "after",
      markers: ({ state }) => state.field(markers),
      domEventHandlers: { click },
    }),
    keymap.of(["Ctrl-Enter", "Meta-Enter"].map((key) => ({ key, run: pickAtCursor }))),
    // Figures that are waiting for a download fade, since a line above them may have changed them.
    EditorView.editorAttributes.compute([isStale], (state) => ({
      class: state.field(isStale) ? "stale" : "",
    })),
    isStale,
  ];
}

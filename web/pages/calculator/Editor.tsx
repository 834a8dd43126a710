// The formula editor. Its results, diagnostics and completions come from the estimator.
import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { formatAmount, isPlainNumber } from "../../core/base/format.ts";
import type { DatasetIndex } from "../../core/base/types.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { whereText } from "../../core/formula/labels.ts";
import type { Notebook } from "../../core/formula/notebook.ts";
import { complete, prepareForTyping } from "./completion.ts";
import stylesUrl from "./editor.css?url";
import { type Result, resultsColumn, setResults } from "./results.ts";

interface Props {
  estimator: Estimator;
  formula: string;
  /** It may be of an earlier formula, and is then not shown. */
  notebook?: Notebook;
  onChange(formula: string): void;
  onPick(line: string): void;
}

const fromOutside = Annotation.define<boolean>();

/** The editor reads a CRLF as one line break, which takes one position. */
const asEdited = (text: string) => text.replace(/\r\n?/g, "\n");
const positionIn = (formula: string, offset: number) => asEdited(formula.slice(0, offset)).length;

function diagnostics({ query: { formula }, refusal }: Notebook): Diagnostic[] {
  if (!refusal?.span) return [];
  const { span, message } = refusal;
  const [from, to] = [positionIn(formula, span.start), positionIn(formula, span.end)];
  return [{ from, to, severity: "error", message }];
}

function resultsOf(index: DatasetIndex, { query, lines, configuration }: Notebook): Result[] {
  const picked = lines.findLast(({ name }) => name === query.line);
  return lines.flatMap((line) => {
    const { name, span, amount, on } = line;
    if (!amount) return [];
    return {
      name,
      position: positionIn(query.formula, span.start),
      figure: formatAmount(amount),
      where: on && configuration && whereText(index, configuration, on),
      isPlain: isPlainNumber(amount),
      isPicked: line === picked,
    };
  });
}

export default function Editor({
  estimator,
  formula,
  notebook,
  onChange,
  onPick,
}: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const picked = useEffectEvent(onPick);
  const focused = useEffectEvent(() => prepareForTyping(estimator, notebook?.configuration));
  const completions = useEffectEvent((context: CompletionContext) => complete(estimator, context));

  useLayoutEffect(() => {
    // In the document CodeMirror would add a <style>, which the Content-Security-Policy forbids.
    const root =
      (frame.current as HTMLElement).shadowRoot ??
      (frame.current as HTMLElement).attachShadow({ mode: "open" });
    root.replaceChildren(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesUrl }),
    );
    const editor = new EditorView({
      parent: root,
      root,
      extensions: [
        history(),
        resultsColumn((name) => picked(name)),
        // Enter stays a new line, as it must after a variable whose name starts like a function's.
        autocompletion({
          override: [(context) => completions(context)],
          icons: false,
          selectOnOpen: false,
        }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
        placeholder("2*msm_G1(2^20) + fft(2^21)"),
        EditorView.domEventObservers({ focus: () => focused() }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Formula", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
            changed(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === asEdited(formula)) return;
    const changes = editor.state.changes({ from: 0, to: editor.state.doc.length, insert: formula });
    editor.dispatch({
      changes,
      selection: { anchor: changes.newLength },
      annotations: fromOutside.of(true),
    });
  }, [formula]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!notebook) return editor?.dispatch({ effects: setResults.of([]) });
    if (editor?.state.doc.toString() !== asEdited(notebook.query.formula)) return;
    editor.dispatch(setDiagnostics(editor.state, diagnostics(notebook)), {
      effects: setResults.of(resultsOf(estimator.index, notebook)),
    });
  }, [estimator, notebook]);

  return <div className="editor" ref={frame} />;
}

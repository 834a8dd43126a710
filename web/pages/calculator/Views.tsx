// The view below the editor. It waits for a pause in typing, so that it never delays the lines' results.
import { lazy, type ReactNode, Suspense, useMemo, useRef, useState } from "react";
import type { Estimator } from "../../core/formula/estimator.ts";
import type { Notebook } from "../../core/formula/notebook.ts";
import { Guarded } from "../../ui/Guarded.tsx";
import { loaded } from "../../ui/site.ts";
import { Breakdown } from "./Breakdown.tsx";
import { LinePicker } from "./Lines.tsx";
import { type Link, type Update, VIEWS } from "./link.ts";
import { paced } from "./paced.ts";
import { viewOf } from "./view.ts";

const LAZY = {
  sweep: lazy(() => loaded(import("./SweepView.tsx"), "The sweep")),
  table: lazy(() => loaded(import("./TableView.tsx"), "The table")),
  compare: lazy(() => loaded(import("./CompareView.tsx"), "The comparison")),
  solve: lazy(() => loaded(import("./SolveView.tsx"), "The solver")),
};

interface Props {
  estimator: Estimator;
  notebook?: Notebook;
  isTyping: boolean;
  link: Link;
  update: Update;
}

export function Views({ estimator, notebook, isTyping, link, update }: Props): ReactNode {
  const [held, hold] = useState(notebook);
  if (!isTyping && held !== notebook) hold(notebook);
  const wanted = useRef(held);
  wanted.current = isTyping ? undefined : held;
  const patient = useMemo(() => paced(estimator, () => wanted.current === held), [estimator, held]);
  const { f: _, ...settings } = link;

  const view = useMemo(() => {
    const props = held && viewOf({ estimator: patient, link: settings, update }, held);
    if (!props) return null;
    const { estimate } = held;
    if (link.view === "terms") return estimate && <Breakdown {...props} estimate={estimate} />;
    const View = LAZY[link.view];
    return <View {...props} />;
  }, [held, patient, JSON.stringify(settings), update]);

  return (
    <>
      <div className="views">
        <div>
          {Object.entries(VIEWS).map(([id, label]) => (
            <button
              key={id}
              type="button"
              aria-pressed={link.view === id}
              onClick={() => update({ view: id as keyof typeof VIEWS })}
            >
              {label}
            </button>
          ))}
        </div>
        {held && <LinePicker notebook={held} update={update} />}
      </div>
      <div className="view" aria-busy={isTyping}>
        <Guarded key={link.view}>
          <Suspense>{view}</Suspense>
        </Guarded>
      </div>
    </>
  );
}

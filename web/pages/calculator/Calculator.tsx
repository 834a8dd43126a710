import {
  lazy,
  type ReactNode,
  Suspense,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
} from "react";
import { keyOf } from "../../core/dataset/merge.ts";
import { DIMENSIONS } from "../../core/formula/analysis.ts";
import { type Estimator, isRefused } from "../../core/formula/estimator.ts";
import { Guarded } from "../../ui/Guarded.tsx";
import { Notice, Problem, UpstreamNotice } from "../../ui/Notice.tsx";
import { loaded } from "../../ui/site.ts";
import { Term } from "../../ui/Term.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { Breakdown } from "./Breakdown.tsx";
import { examplesFor } from "./examples.ts";
import { Files } from "./Files.tsx";
import { useLink, VIEWS } from "./link.ts";
import { Pickers } from "./Pickers.tsx";
import { queryOf } from "./query.ts";
import { Total } from "./Total.tsx";

// The answer shows before these have loaded.
const Editor = lazy(() => loaded(import("./Editor.tsx"), "The editor"));
const ProverForm = lazy(() => loaded(import("./ProverForm.tsx"), "The form"));
const SweepView = lazy(() => loaded(import("./SweepView.tsx"), "The sweep"));
const TableView = lazy(() => loaded(import("./TableView.tsx"), "The table"));
const CompareView = lazy(() => loaded(import("./CompareView.tsx"), "The comparison"));
const SolveView = lazy(() => loaded(import("./SolveView.tsx"), "The solver"));

export function Calculator({ estimator }: { estimator: Estimator }): ReactNode {
  const { version, upstream } = estimator.index;
  const [link, update, settle] = useLink(version);
  const [hasForm, setHasForm] = useState(false);
  const queryText = JSON.stringify(queryOf(link));
  const query = useMemo(() => JSON.parse(queryText) as ReturnType<typeof queryOf>, [queryText]);
  const { value: answered, error } = useAsync(async () => {
    const answer = await estimator.estimate(query);
    const found = isRefused(answer) ? await estimator.resolve(query, link.x) : answer.configuration;
    const on = isRefused(found) ? undefined : found;
    return { query: { ...query, ...on }, answer, on };
  }, [query, link.x]);
  const answer = answered?.answer;
  const [fault, estimate] =
    answer && isRefused(answer) ? [answer.error, undefined] : [undefined, answer];
  // These views give the variable its values, so the formula need not.
  const isOpen =
    ["sweep", "table", "solve"].includes(link.view) &&
    fault?.kind === "unknown_name" &&
    fault.subject === link.x;
  const refusal = isOpen ? undefined : fault;
  const selected = estimator.select(query);
  // Until the answer comes, the pickers show what was just chosen.
  const isChosen = DIMENSIONS.every((dimension) => link[dimension]);
  const base = isRefused(selected) ? undefined : isChosen ? selected : (answered?.on ?? selected);
  const settled = useEffectEvent(() => settle(base));
  useEffect(() => settled(), [base && keyOf(base)]);
  const view = answered?.on && {
    estimator,
    query: answered.query,
    base: answered.on,
    link,
    update,
  };
  const shown = <pre className="editor">{link.f}</pre>;

  return (
    <>
      {link.v && link.v !== version && (
        <Notice>
          The data has changed since this link was made: it names dataset {link.v}, and these
          figures come from {version}.
        </Notice>
      )}
      <Guarded fallback={shown}>
        <Suspense fallback={shown}>
          <Editor
            formula={link.f}
            refusal={answered?.query.formula === link.f ? refusal : undefined}
            definitions={() => estimator.definitions()}
            onChange={(f) => update({ f })}
          />
        </Suspense>
      </Guarded>
      <p className="quiet hint">
        <code>msm_G1(n)</code> is a <Term id="msm">multi-scalar multiplication</Term> (MSM) of n
        points in <Term id="groups">G1</Term>, and <code>fft(n)</code> a{" "}
        <Term id="fft">fast Fourier transform</Term>.
      </p>
      <Files formula={link.f} onOpen={(f) => update({ f })} />
      <div className="row tight examples">
        <span className="quiet">Examples</span>
        {examplesFor(estimator.index).map(([label, example]) => (
          <button key={label} type="button" className="small" onClick={() => update(example)}>
            {label}
          </button>
        ))}
      </div>
      <details onToggle={() => setHasForm(true)}>
        <summary>Price a whole prover from a form</summary>
        <Guarded>
          <Suspense>
            {hasForm && <ProverForm estimator={estimator} query={query} update={update} />}
          </Suspense>
        </Guarded>
      </details>
      <div className="priced">
        <div>
          <Pickers estimator={estimator} link={link} base={base} update={update} />
        </div>
        <div>
          {error !== undefined && <Problem>{error}</Problem>}
          {isOpen && (
            <p className="quiet">
              The formula gives {link.x} no value, so there is no single total.
            </p>
          )}
          <Total
            index={estimator.index}
            estimate={estimate}
            refusal={refusal}
            formula={link.f}
            isBrief={link.view === "table"}
            onFix={(f) => update({ f })}
          />
        </div>
      </div>
      <div className="views">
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
      {view && (
        <Guarded key={link.view}>
          <Suspense>
            {link.view === "terms" && estimate && <Breakdown {...view} estimate={estimate} />}
            {link.view === "sweep" && <SweepView {...view} />}
            {link.view === "table" && <TableView {...view} />}
            {link.view === "compare" && <CompareView {...view} />}
            {link.view === "solve" && <SolveView {...view} />}
          </Suspense>
        </Guarded>
      )}
      <UpstreamNotice upstream={upstream} />
    </>
  );
}

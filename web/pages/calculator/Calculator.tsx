import { lazy, type ReactNode, Suspense, useEffect, useEffectEvent, useMemo } from "react";
import { flushSync } from "react-dom";
import { keyOf } from "../../core/dataset/merge.ts";
import { DIMENSIONS } from "../../core/formula/analysis.ts";
import { type Estimator, isRefused } from "../../core/formula/estimator.ts";
import { leavesOpen, priceNotebook } from "../../core/formula/notebook.ts";
import { Guarded } from "../../ui/Guarded.tsx";
import { Problem, UpstreamNotice } from "../../ui/Notice.tsx";
import { loaded, siteUrl } from "../../ui/site.ts";
import { Term } from "../../ui/Term.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { examplesFor } from "./examples.ts";
import { Files } from "./Files.tsx";
import { LinkNotices } from "./LinkNotices.tsx";
import { NEW_FORMULA, USUAL_VERSION, useLink } from "./link.ts";
import { Pickers } from "./Pickers.tsx";
import { queryOf } from "./query.ts";
import { Total } from "./Total.tsx";
import { useTyping } from "./useTyping.ts";
import { Views } from "./Views.tsx";

// The answer shows before these have loaded.
const Editor = lazy(() => loaded(import("./Editor.tsx"), "The editor"));
const ProverForm = lazy(() => loaded(import("./ProverForm.tsx"), "The form"));

const FIRST_PROVER = "gnark_groth16";

interface Props {
  today: Estimator;
  /** An estimator to price the formula on in place of today's, and a notice that says so. */
  snapshot?: { estimator: Estimator; notice: ReactNode };
}

export function Calculator({ today, snapshot }: Props): ReactNode {
  const estimator = snapshot?.estimator ?? today;
  const { index } = estimator;
  const [link, update, settle] = useLink(index.version, today.index.version);
  const [isTyping, onKey] = useTyping();
  const query = queryOf({ ...link, given: null });
  const { value: priced, error } = useAsync(
    async () => priceNotebook(estimator, queryOf(link), link.x),
    [JSON.stringify(query), link.given, link.x],
    flushSync,
  );
  // These views give the variable its values, so the formula need not.
  const isOpen =
    ["sweep", "table", "solve"].includes(link.view) && priced && leavesOpen(priced, link.x);
  const notebook = useMemo(
    () => (isOpen ? { ...priced, refusal: undefined } : priced),
    [priced, isOpen],
  );
  const selected = useMemo(() => estimator.select(query), [link.curve, link.library, link.machine]);
  // Until the answer comes, the pickers show what was just chosen.
  const isChosen = DIMENSIONS.every((dimension) => link[dimension]);
  const found = isChosen ? selected : (priced?.configuration ?? selected);
  const base = isRefused(selected) || isRefused(found) ? undefined : found;
  const settled = useEffectEvent(() => settle(base));
  useEffect(() => settled(), [base && keyOf(base)]);
  const showForm = (isShown: boolean) => {
    if (isShown === (link.prover !== null)) return;
    const version = isShown && !link.machine ? USUAL_VERSION : null;
    update({ prover: isShown ? FIRST_PROVER : null, version });
  };
  // React cannot see that a key in the editor's shadow tree is urgent, and would render it a frame late.
  const edit = (f: string) =>
    flushSync(() => {
      onKey();
      update({ f });
    });
  const shown = <pre className="editor">{link.f}</pre>;

  return (
    <>
      <div className="notebook">
        <div>
          <Guarded fallback={shown}>
            <Suspense fallback={shown}>
              <Editor
                estimator={estimator}
                formula={link.f}
                notebook={notebook}
                onChange={edit}
                onPick={(line) => update({ line: line === link.line ? null : line })}
              />
            </Suspense>
          </Guarded>
        </div>
        <div className="beside">
          {error !== undefined && <Problem>{error}</Problem>}
          {isOpen && !priced.estimate && (
            <p className="quiet">
              The formula gives {link.x} no value, so there is no single total.
            </p>
          )}
          <Total index={index} notebook={notebook} onFix={(f) => update({ f })} />
          {snapshot?.notice}
          <LinkNotices index={index} link={link} base={base} />
          <Pickers estimator={estimator} link={link} base={base} update={update} />
        </div>
        <div>
          <p className="quiet hint">
            <code>msm_G1(n)</code> is a <Term id="msm">multi-scalar multiplication</Term> (MSM) of n
            points in <Term id="groups">G1</Term>, and <code>fft(n)</code> a{" "}
            <Term id="fft">fast Fourier transform</Term>. Type ordinary words to find others. Click
            a result, or press Ctrl+Enter, to pick its line.{" "}
            <a href={siteUrl("reference/")}>What can I write?</a>
          </p>
          <div className="row tight examples">
            <span className="quiet">Examples</span>
            {examplesFor(today.index).map(([label, example]) => (
              <button
                key={label}
                type="button"
                className="small"
                onClick={() => update({ ...NEW_FORMULA, ...example })}
              >
                {label}
              </button>
            ))}
          </div>
          <Files {...{ estimator, link, update }} />
        </div>
      </div>
      <details
        open={link.prover !== null}
        onToggle={({ target, currentTarget }) =>
          target === currentTarget && showForm(currentTarget.open)
        }
      >
        <summary>Price a whole prover from a form</summary>
        <Guarded>
          <Suspense>
            {link.prover !== null && (
              <ProverForm {...{ query, link, update }} estimator={today} curve={base?.curve} />
            )}
          </Suspense>
        </Guarded>
      </details>
      <Views {...{ estimator, isTyping, link, update }} notebook={priced} />
      <UpstreamNotice upstream={today.index.upstream} />
    </>
  );
}

// The symbolic counts of a formula's lines, typeset as MathML.
import { memo, type ReactNode } from "react";
import temml from "temml";
import init from "#generated/count/index.js";
import type { Query, Written } from "../../core/base/types.ts";
import { type Count, countLines, countsLatex, provisos } from "../../core/formula/count.ts";
import type { Estimator } from "../../core/formula/estimator.ts";
import { download, loaded } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import "./counts.css";

interface Props {
  estimator: Estimator;
  query: Query;
  /** The lines to count. Without any, every line that is a cost is counted. */
  names: string[];
  variable: string;
}

/** Temml's nodes get their styles through the DOM. Its strings have attributes that the site's policy forbids. */
const Typeset = memo(({ text, latex }: Written): ReactNode => {
  const render = (element: HTMLElement | null) => {
    if (!element) return;
    temml.render(latex, element, { wrap: "tex" });
    element.querySelector("math")?.setAttribute("alttext", text);
  };
  return <span ref={render} />;
});

function Line({ count }: { count: Count }): ReactNode {
  const all = provisos(count);
  return (
    <div>
      <dt>{count.name || "The result"}</dt>
      <dd>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a term that is too wide scrolls, and the keyboard must reach it */}
        <div className="count" tabIndex={0}>
          <Typeset text={count.text} latex={count.latex} />
          {all.length > 0 && (
            <div className="quiet">
              {all.map((proviso, i) => (
                <span key={proviso.text}>
                  {i === 0 ? "for " : i === all.length - 1 ? " and " : ", "}
                  <Typeset {...proviso} />
                </span>
              ))}
            </div>
          )}
        </div>
      </dd>
    </div>
  );
}

export default function Counts({ estimator, query, names, variable }: Props): ReactNode {
  const { value: counts = [], error } = useAsync(async () => {
    await loaded(init(), "The module that counts");
    return (await countLines(estimator, query, { names, variable })).counts;
  }, [estimator, query, JSON.stringify(names), variable]);
  if (error !== undefined)
    return <p className="quiet">The operations cannot be counted. {error}</p>;
  if (counts.length === 0) return null;
  return (
    <>
      <h2>The operations, counted</h2>
      <dl className="counts">
        {counts.map((count) => (
          <Line key={count.name} count={count} />
        ))}
      </dl>
      <button
        type="button"
        className="small"
        onClick={() => download("zkgauge-counts.tex", countsLatex(counts))}
      >
        Export the counts
      </button>
    </>
  );
}

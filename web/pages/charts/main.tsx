import { arithmeticTab } from "../../core/compare/arithmetic.ts";
import { EXAMPLE_FORMULA, OWN_FORMULA, prepareFormulas } from "../../core/compare/formulas.ts";
import { allConfigurations } from "../../core/views/arithmetic.ts";
import { Compare } from "../../ui/compare/Compare.tsx";
import { openEstimator } from "../../ui/dataset.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { UpstreamNotice } from "../../ui/Notice.tsx";
import { mountPage } from "../../ui/Page.tsx";
import type { Link } from "../../ui/useLink.tsx";

const FIELDS = {
  above: ["op", "curve", "machine", "library", "size", "f"],
  folded: ["by", "threads"],
  atChart: ["view"],
};

async function load() {
  const estimator = await openEstimator();
  const arithmetic = arithmeticTab(estimator, await allConfigurations(estimator));
  // So that the first formula is as quick as the next. If this fails, asking for the formula says why.
  prepareFormulas(estimator, () => new Promise((resolve) => setTimeout(resolve))).catch(() => {});
  const tab = (link: Link<string>) => {
    if (link.text("op") === OWN_FORMULA)
      link.field("f", "Your formula, in which n is the size", EXAMPLE_FORMULA);
    return arithmetic(link);
  };
  return { tab, upstream: estimator.index.upstream };
}

mountPage(
  "charts/",
  <>
    <h1>Whose arithmetic is fastest?</h1>
    <Loaded load={load}>
      {({ tab, upstream }) => (
        <>
          <Compare tab={tab} rankedBy="op" fields={FIELDS} />
          <UpstreamNotice upstream={upstream} />
        </>
      )}
    </Loaded>
  </>,
);

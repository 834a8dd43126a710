import { NEEDS } from "../../core/compare/needs.ts";
import { proversTab } from "../../core/compare/provers.ts";
import { Compare } from "../../ui/compare/Compare.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { UpstreamNotice } from "../../ui/Notice.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { fetchRuns } from "../../ui/runs.ts";

const FIELDS = {
  above: ["metric", "circuit", "machine", "prover", "size"],
  folded: ["by", "threads", ...NEEDS],
  atChart: ["recipe"],
};

async function load() {
  const { estimator, runs } = await fetchRuns();
  return { tab: proversTab(estimator, runs), upstream: estimator.index.upstream };
}

mountPage(
  "provers/",
  <>
    <h1>Which prover is best at one statement?</h1>
    <Loaded load={load}>
      {({ tab, upstream }) => (
        <>
          <Compare tab={tab} rankedBy="metric" fields={FIELDS} />
          <UpstreamNotice upstream={upstream} />
        </>
      )}
    </Loaded>
  </>,
);

import type { ReactNode } from "react";
import type { Paper } from "../../core/base/types.ts";
import { allEntries } from "../../core/views/arithmetic.ts";
import { Citation } from "../../ui/Citation.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { fetchRuns } from "../../ui/runs.ts";
import { useLink } from "../../ui/useLink.tsx";
import { AlephZero } from "./AlephZero.tsx";
import type { Sources } from "./charts/panel.ts";
import { ElHajj } from "./ElHajj.tsx";
import { Isekai } from "./Isekai.tsx";
import { Sp1 } from "./Sp1.tsx";
import { ZkBench } from "./ZkBench.tsx";

const STUDIES: Record<string, [label: string, Study: (sources: Sources) => ReactNode]> = {
  "zk-bench-2023": ["zk-Bench: libraries and provers", ZkBench],
  "aleph-zero-subsecond-proving": ["Aleph Zero: proving in a browser", AlephZero],
  "el-hajj-roelink-2024": ["El-Hajj and Oude Roelink: MiMC", ElHajj],
  "isekai-2019": ["isekai: five proof systems", Isekai],
  "sp1-bn254-2025": ["SP1: pairings in a zkVM", Sp1],
};

type Everything = Omit<Sources, "paper"> & { papers: Paper[] };

async function load(): Promise<Everything> {
  const { estimator, runs, papers } = await fetchRuns();
  return { index: estimator.index, runs, papers, entries: await allEntries(estimator) };
}

function Studies({ papers, ...sources }: Everything): ReactNode {
  const link = useLink("study");
  const id = link.choose(
    "study",
    "Study",
    Object.entries(STUDIES).map(([id, [label]]) => [id, label]),
  );
  const paper = papers.find((one) => one.id === id) as Paper;
  const [, Study] = STUDIES[id] as (typeof STUDIES)[string];
  return (
    <>
      {link.controls()}
      <p className="quiet">
        <Citation citation={paper.citation} />
      </p>
      <Study {...sources} paper={paper} />
    </>
  );
}

mountPage(
  "studies/",
  <>
    <h1>What have others measured?</h1>
    <p className="quiet">
      Five publications are redrawn here from their figures. Where we have repeated an experiment,
      our measurements stand beside theirs.
    </p>
    <Loaded load={load}>{(sources) => <Studies {...sources} />}</Loaded>
  </>,
);

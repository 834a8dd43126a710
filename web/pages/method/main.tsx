import type { Paper } from "../../core/base/types.ts";
import type { MethodReport } from "../../core/views/method.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { UpstreamNotice } from "../../ui/Notice.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { fetchJson } from "../../ui/site.ts";
import { Term } from "../../ui/Term.tsx";
import { Accuracy } from "./Accuracy.tsx";
import { Citing } from "./Citing.tsx";
import { Corrections } from "./Corrections.tsx";
import { Measuring } from "./Measuring.tsx";
import { Recipes } from "./Recipes.tsx";
import { Sources } from "./Sources.tsx";
import "./method.css";

const load = () =>
  Promise.all([
    fetchJson<MethodReport>("data/method.json"),
    fetchJson<Paper[]>("data/papers.json"),
  ]);

mountPage(
  "method/",
  <>
    <h1>Method</h1>
    <p className="quiet">
      How zkgauge measures and estimates, how wrong it is, and what it changed in its sources. The
      glossary explains <Term id="msm">MSM</Term>, <Term id="recipe">recipe</Term> and the other
      terms.
    </p>
    <Loaded load={load}>
      {([report, papers]) => (
        <>
          <UpstreamNotice upstream={report.upstream} />
          <Measuring disturbed={report.disturbed} />
          <Accuracy rows={report.accuracy} trials={report.trials} />
          <Recipes />
          <Corrections report={report} />
          <Citing dataset={report.dataset} />
          <Sources papers={papers} publishers={report.publishers} />
        </>
      )}
    </Loaded>
  </>,
);

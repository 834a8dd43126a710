import { openEstimator } from "../../ui/dataset.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { fetchRuns } from "../../ui/runs.ts";
import { Term } from "../../ui/Term.tsx";
import { Provers } from "./Provers.tsx";

async function load() {
  const [estimator, { runs }] = await Promise.all([openEstimator(), fetchRuns()]);
  return { estimator, runs };
}

mountPage(
  "provers/",
  <>
    <h1>Which prover is fastest?</h1>
    <p className="quiet">
      Whole proofs of one statement on one machine, as each framework implements it. Their{" "}
      <Term id="circuit">circuits</Term> differ in size, so this compares frameworks and not only
      proof systems.
    </p>
    <Loaded load={load}>{(props) => <Provers {...props} />}</Loaded>
  </>,
);

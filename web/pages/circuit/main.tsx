import { enableThreads } from "../../runner/isolation.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { siteUrl } from "../../ui/site.ts";
import { modelsIn } from "../../ui/submissions.ts";
import { loadValidator } from "../../ui/validator.ts";
import { CircuitPage } from "./CircuitPage.tsx";
import { openWith } from "./useEvidence.ts";
import "../../ui/cards.css";
import "./circuit.css";

async function load() {
  // It may reload the page, which must be before the visitor has given any file.
  const [isThreaded, evidence] = await Promise.all([
    enableThreads(siteUrl("coi-serviceworker.js")),
    openWith(modelsIn([...new URLSearchParams(location.search).values()].join())),
    loadValidator(),
  ]);
  return { isThreaded, evidence };
}

mountPage(
  "circuit/",
  <>
    <h1>What does your circuit cost?</h1>
    <Loaded load={load}>{(props) => <CircuitPage {...props} />}</Loaded>
  </>,
);

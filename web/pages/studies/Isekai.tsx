import type { ReactNode } from "react";
import { Figure } from "../../ui/Figure.tsx";
import { useLink } from "../../ui/useLink.tsx";
import { ISEKAI_METRICS, type IsekaiMetric, isekaiPanel } from "./charts/isekai.ts";
import type { Sources } from "./charts/panel.ts";

export function Isekai(sources: Sources): ReactNode {
  const link = useLink("metric");
  const metric = link.choose(
    "metric",
    "Showing",
    Object.entries(ISEKAI_METRICS).map(([id, { label }]) => [id as IsekaiMetric, label]),
  );
  return (
    <>
      <p>
        The authors run five proof systems on identical circuits, and none wins everywhere. The two
        with a trusted setup have tiny proofs, but their keys reach gigabytes. Ligero proves quickly
        until memory runs out, but has proofs of megabytes. Bulletproofs are small and slow.
      </p>
      {link.controls()}
      <Figure {...isekaiPanel(sources, metric)} />
    </>
  );
}

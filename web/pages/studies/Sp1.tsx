import type { ReactNode } from "react";
import { METRICS } from "../../core/views/provers.ts";
import { useLink } from "../../ui/useLink.tsx";
import type { Sources } from "./charts/panel.ts";
import { sp1Panels } from "./charts/sp1.ts";
import { Panels } from "./Panels.tsx";

export function Sp1(sources: Sources): ReactNode {
  const link = useLink("metric");
  const metric = link.choose(
    "metric",
    "Showing",
    (["prove", "verify"] as const).map((id) => [id, METRICS[id].label]),
  );
  return (
    <>
      <p>
        The report proves one key exchange with BN254 pairings inside a zkVM, using three libraries.
        Precompiles for the curve cut substrate_bn's cycles to a 28th, but its proving time only to
        a seventh. Our reading is that a precompile's work is not counted in cycles, so cycles alone
        overstate the gain.
      </p>
      {link.controls()}
      <Panels panels={sp1Panels(sources, metric)} />
    </>
  );
}

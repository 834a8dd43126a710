import type { ReactNode } from "react";
import { METRICS } from "../../core/views/provers.ts";
import { Figure } from "../../ui/Figure.tsx";
import { useLink } from "../../ui/useLink.tsx";
import {
  EFFECTS,
  type Effect,
  MIMC_METRICS,
  mimcPanels,
  optionLabel,
  starkOptions,
  sweepPanel,
} from "./charts/el-hajj.ts";
import type { Sources } from "./charts/panel.ts";
import { Panels } from "./Panels.tsx";

function Sweep(sources: Sources): ReactNode {
  const link = useLink("option", "effect");
  const option = link.choose(
    "option",
    "Parameter",
    starkOptions(sources.paper).map((id) => [id, optionLabel(id)]),
  );
  const effect = link.choose("effect", "Effect on", Object.entries(EFFECTS) as [Effect, string][]);
  return (
    <>
      <h2>The STARK's parameters</h2>
      {link.controls()}
      <Figure id="parameters" {...sweepPanel(sources, option, effect)} />
    </>
  );
}

export function ElHajj(sources: Sources): ReactNode {
  const link = useLink("metric", "runtime");
  const metric = link.choose(
    "metric",
    "Showing",
    MIMC_METRICS.map((id) => [id, METRICS[id].label]),
  );
  const runtime = link.choose("runtime", "Ours", [
    ["native", "Native"],
    ["browser", "In a browser"],
  ]);
  return (
    <>
      <p>
        The authors prove one hash preimage with Bulletproofs, a STARK, and Groth16 in Rust (R) and
        in Go (G). Groth16 has the smallest proofs. The STARK has by far the largest, but it
        verifies fastest, and proves fastest at three of the five sizes. Bulletproofs, which like
        the STARK need no trusted setup, are the slowest to prove.
      </p>
      {link.controls()}
      <Panels panels={mimcPanels(sources, metric, runtime)} />
      <Sweep {...sources} />
    </>
  );
}

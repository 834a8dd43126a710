import type { ReactNode } from "react";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { operationLabel } from "../../core/views/arithmetic.ts";
import { METRICS } from "../../core/views/provers.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Term } from "../../ui/Term.tsx";
import { useLink } from "../../ui/useLink.tsx";
import type { Panel, Sources } from "./charts/panel.ts";
import { curvePanels, fieldPanels, machinePanels } from "./charts/zk-bench-arithmetic.ts";
import {
  estimatorPanels,
  exponentiationPanels,
  machineRatioPanels,
  type ProverMetric,
  proofSizePanels,
  sha256Panels,
} from "./charts/zk-bench-provers.ts";
import { Panels } from "./Panels.tsx";

export function ZkBench(sources: Sources): ReactNode {
  const link = useLink("figure", "curve", "op", "metric", "circuit");
  const curve = () =>
    link.choose(
      "curve",
      "Curve",
      ["bn254", "bls12_381"].map((id) => [id, curveLabel(id)]),
    );
  const operation = (...ids: string[]) =>
    link.choose(
      "op",
      "Operation",
      ids.map((id) => [id, operationLabel(id)]),
    );
  const metric = (...ids: ProverMetric[]) =>
    link.choose(
      "metric",
      "Showing",
      ids.map((id) => [id, METRICS[id].label]),
    );
  const circuit = () =>
    link.choose("circuit", "Circuit", [
      ["sha256", "SHA-256"],
      ["exponentiate", "Exponentiation"],
    ]);

  // Drawing a figure declares its controls, so only the chosen one is drawn.
  const figures: Record<string, [label: string, draw: () => Panel[]]> = {
    4: [
      "Figure 4: field arithmetic",
      () => fieldPanels(sources, curve(), operation("mul_ff", "add_ff")),
    ],
    5: ["Figure 5: MSM on each machine", () => machinePanels(sources)],
    6: [
      "Figure 6: curve operations",
      () => curvePanels(sources, curve(), operation("msm_G1", "msm_G2", "pairing")),
    ],
    7: [
      "Figure 7: exponentiation",
      () => exponentiationPanels(sources, metric("prove", "setup", "verify")),
    ],
    8: [
      "Figure 8: SHA-256",
      () => sha256Panels(sources, metric("prove", "setup", "verify", "memory")),
    ],
    9: ["Figure 9: proof size", () => proofSizePanels(sources)],
    10: [
      "Figure 10: cores or memory",
      () => machineRatioPanels(sources, circuit(), metric("prove", "memory")),
    ],
    table3: ["Table 3: its estimator", () => estimatorPanels(sources, curve())],
  };
  const figure = link.choose(
    "figure",
    "Figure",
    Object.entries(figures).map(([id, [label]]) => [id, label]),
    sources.index.upstream ? "6" : "table3",
  );
  const [, draw] = figures[figure] as (typeof figures)[string];
  const panels = draw();
  return (
    <>
      <p>
        The authors timed nine arithmetic libraries and five proving frameworks on six AWS machines,
        and built an estimator on the result. gnark-crypto led the large MSMs, JavaScript trailed
        far behind, and no one machine suited every prover. We redraw their figures from the data
        that they published, and note where their text disagrees with it.
      </p>
      {link.controls()}
      {figure === "8" && (
        <Notice>
          Each tool has a SHA-256 circuit of its own, and some are more optimised than others. So
          this does not rank the proof systems, as the paper warns in §5.3. gnark's circuit replaces
          operations on bits with <Term id="lookup">lookups</Term>.
        </Notice>
      )}
      <Panels panels={panels} />
    </>
  );
}

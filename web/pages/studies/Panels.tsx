import type { ReactNode } from "react";
import { Figure } from "../../ui/Figure.tsx";
import type { Panel } from "./charts/panel.ts";

/** Charts side by side, where the screen has room. */
export function Panels({ panels }: { panels: Panel[] }): ReactNode {
  return (
    <div className="pair">
      {panels.map((panel, i) => (
        <Figure key={panel.chart.title} id={`${i + 1}`} {...panel} />
      ))}
    </div>
  );
}

import { type ReactNode, useState } from "react";
import { messageOf } from "../core/base/errors.ts";
import type { Table } from "../core/base/table.ts";
import type { Chart } from "../core/chart/types.ts";
import { Problem } from "./Notice.tsx";
import { loaded } from "./site.ts";

const FORMATS = ["SVG", "PNG", "CSV", "LaTeX"] as const;

interface Props {
  /** A large table can be a function, which is called on the click. */
  table: Table | (() => Table);
  /** With a chart, the pictures and the LaTeX are of the chart, and only the CSV is of the table. */
  chart?: Chart;
  /** The link that reproduces the figures, if the address bar may not have it yet. */
  address?(): Promise<string>;
  /** More buttons for the same row, before and after these. */
  before?: ReactNode;
  children?: ReactNode;
}

/** The buttons that save a table or a chart as a file. The code that makes the file loads on the click. */
export function Downloads({ table, chart, address, before, children }: Props): ReactNode {
  const [problem, setProblem] = useState<string>();
  const save = async (format: (typeof FORMATS)[number]) => {
    try {
      const { saveAs } = await loaded(import("./save.ts"), "The code that makes the file");
      const url = (await address?.()) ?? location.href;
      await saveAs(format, typeof table === "function" ? table() : table, chart, url);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <>
      <div className="row tight downloads">
        {before}
        <small className="quiet">Export</small>
        {FORMATS.map((format) => (
          <button key={format} type="button" className="small" onClick={() => save(format)}>
            {format}
          </button>
        ))}
        {children}
      </div>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

import { type ReactNode, useRef } from "react";
import type { Table } from "../core/base/table.ts";
import { Downloads } from "./Downloads.tsx";

interface Props extends Pick<Table, "best" | "breaks"> {
  label: string;
  columns: Table["columns"];
  rows: ReactNode[][];
  /** Adds the row of downloads. The files have the cells as they are shown, and what this gives. */
  exported?(): Pick<Table, "caption"> & Partial<Table>;
}

export function DataTable({ label, columns, rows, best, breaks, exported }: Props): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const align = (i: number) => (columns[i]?.isNumeric ? "numeric" : undefined);
  const shown = () => {
    const texts = [...(body.current?.rows ?? [])].map(({ cells }) =>
      [...cells].map((cell) => cell.textContent),
    );
    const data = texts.map((row) =>
      Object.fromEntries(columns.map(({ heading }, i) => [heading, row[i]])),
    );
    return { columns, rows: texts, best, breaks, data, notes: [] };
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll from the keyboard */}
      <section className="scroller" aria-label={label} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ heading }, i) => (
                <th key={i} scope="col" className={align(i)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body}>
            {rows.map((row, position) => (
              <tr key={position} className={breaks?.includes(position) ? "break" : undefined}>
                {row.map((cell, i) => (
                  <td key={i} className={align(i)}>
                    {best?.[position]?.includes(i) ? <strong>{cell}</strong> : cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {exported && <Downloads table={() => ({ ...shown(), ...exported() })} />}
    </>
  );
}

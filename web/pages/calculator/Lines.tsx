// The ways to pick a line, besides a click on its result.
import type { ReactNode } from "react";
import type { Unit } from "../../core/base/types.ts";
import type { Notebook } from "../../core/formula/notebook.ts";
import { type Choice, Select } from "../../ui/fields.tsx";
import { Notice } from "../../ui/Notice.tsx";
import type { Update } from "./link.ts";
import type { ViewProps } from "./view.ts";

const LONGEST_NAME = 32;

export const KINDS: Record<Unit, string> = {
  time: "a time",
  bytes: "a size",
  gas: "an amount of gas",
  money: "an amount of money",
  count: "a plain number",
};

/** A line without a name goes by its text, which can be long. */
export const shortened = (name: string): string =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

/** What a sentence calls the line that a view is about. */
export function subjectOf({ query, lines }: ViewProps): ReactNode {
  const name = query.line ?? lines.at(-1)?.name;
  return name && lines.length > 1 ? <code>{shortened(name)}</code> : "the result";
}

export function LinePicker({
  notebook,
  update,
}: {
  notebook: Notebook;
  update: Update;
}): ReactNode {
  const names = [...new Set(notebook.lines.map(({ name }) => name))];
  if (names.length < 2) return null;
  return (
    <Select
      label="Picked line"
      value={notebook.query.line ?? ""}
      choices={[["", "The last"], ...names.map((name): Choice => [name, shortened(name)])]}
      onChange={(line) => update({ line: line || null })}
    />
  );
}

/** Says why a view has little to show of the picked line, and offers the lines in a unit that would do. */
export function OtherLines({
  query,
  lines,
  update,
  unit = "time",
  children,
}: ViewProps & { unit?: Unit; children: ReactNode }): ReactNode {
  const picked = query.line ?? lines.at(-1)?.name;
  const others = lines.filter(({ name, amount }) => amount?.unit === unit && name !== picked);
  return (
    <Notice>
      {children}
      {others.length > 0 && (
        <span className="row tight offers">
          Pick {KINDS[unit]}:
          {[...new Set(others.map(({ name }) => name))].map((line) => (
            <button key={line} type="button" className="small" onClick={() => update({ line })}>
              {shortened(line)}
            </button>
          ))}
        </span>
      )}
    </Notice>
  );
}

import { type ReactNode, useId, useState } from "react";
import { Problem } from "../../ui/Notice.tsx";
import type { ViewProps } from "./view.ts";

const SHOWN_PROBLEMS = 3;

/** Where the visitor types the points that they measured. `problems` are about the lines that cannot be read. */
export function PointsField({
  link,
  update,
  problems = [],
}: ViewProps & { problems?: string[] }): ReactNode {
  const id = useId();
  const [opens] = useState(link.points !== "");
  return (
    <details open={opens}>
      <summary>Add your own measured points</summary>
      <div className="field points">
        <label htmlFor={id}>
          Your points, one on a line: a size, a figure and, if you like, a name
        </label>
        <textarea
          id={id}
          rows={4}
          spellCheck={false}
          autoCapitalize="off"
          placeholder={"1023, 41 ms\n2^12, 150 ms, Our code"}
          value={link.points}
          onChange={({ target }) => update({ points: target.value })}
        />
      </div>
      {problems.slice(0, SHOWN_PROBLEMS).map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
    </details>
  );
}

// Which data the calculator prices on: today's, or that of a snapshot in the link.
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { Estimator } from "../../core/formula/estimator.ts";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { loaded } from "../../ui/site.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { Calculator } from "./Calculator.tsx";
import { FIELDS } from "./link.ts";
import { linkParameters } from "./query.ts";

export function Source({ today }: { today: Estimator }): ReactNode {
  const [{ snapshot: fragment }, set] = useQueryStates(FIELDS);
  const { value: opened, error } = useAsync(async () => {
    if (fragment === null) return undefined;
    const { openFragment } = await loaded(import("./sharing.ts"), "The snapshot's reader");
    const { link, isAsToday, ...rest } = await openFragment(today, fragment);
    // A link that has a formula has its view too, and any edits since the snapshot was opened.
    await set({ ...(!linkParameters().has("f") && link), ...(isAsToday && { snapshot: null }) });
    return { fragment, ...rest };
  }, [fragment]);
  if (fragment === null) return <Calculator today={today} />;

  const leave = (
    <button
      type="button"
      className="small"
      onClick={() => set({ snapshot: null, v: today.index.version })}
    >
      Price on today's data
    </button>
  );
  if (error !== undefined)
    return (
      <Problem>
        {error} {leave}
      </Problem>
    );
  if (opened?.fragment !== fragment) return <p className="quiet">Opening the snapshot…</p>;
  const notice = (
    <Notice>
      {opened.said} {leave}
    </Notice>
  );
  return (
    <Calculator key={fragment} today={today} snapshot={{ estimator: opened.estimator, notice }} />
  );
}

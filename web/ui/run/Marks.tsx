import type { ReactNode } from "react";
import type { BenchRecord } from "../../core/base/types.ts";
import { MARK_TEXTS } from "../../core/records/mark-texts.ts";
import { isRankable, marksOf } from "../../core/records/marks.ts";

/** What was wrong with a run. `isOwn` adds what the visitor can do about it. */
export function Marks({ record, isOwn }: { record: BenchRecord; isOwn: boolean }): ReactNode {
  const marks = marksOf(record);
  if (marks.length === 0) return null;
  const texts = marks.map((mark) => MARK_TEXTS[mark]);
  return (
    <p className="notice marked">
      <b>{isRankable(marks) ? "Marked" : "Not ranked"}.</b>{" "}
      {texts.map(({ cause, advice }) => (isOwn ? `${cause} ${advice}` : cause)).join(" ")}
    </p>
  );
}

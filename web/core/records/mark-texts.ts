// What people are told of a run's marks.
import type { Mark } from "../base/types.ts";
import { isRankable } from "./marks.ts";

export const MARK_TEXTS: Record<Mark, { cause: string; advice: string }> = {
  partial: {
    cause: "The run was stopped before its end.",
    advice: "Let a run finish to have it ranked.",
  },
  hidden: {
    cause: "The tab was hidden during the run.",
    advice: "What it interrupted was taken again. Keep the tab in front to have a run ranked.",
  },
  oversubscribed: {
    cause: "The run used more threads than the device has.",
    advice: "No estimate uses those figures.",
  },
  busy: {
    cause: "The device was busy with other work, so its times were not steady.",
    advice: "Close other tabs and programs, and run again.",
  },
  slowed: {
    cause:
      "The device slowed down, in this run or since an earlier one, as one does when it heats or saves power.",
    advice: "For its best figures, let it cool, plug it in, and run again.",
  },
};

/** Nothing, if a run with these marks is ranked. */
export const whyUnranked = (marks: Mark[]): string | undefined =>
  marks.flatMap((mark) => (isRankable([mark]) ? [] : MARK_TEXTS[mark].cause)).join(" ") ||
  undefined;

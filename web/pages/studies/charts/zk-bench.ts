// What the charts of the zk-Bench paper share.
import type { Chart } from "../../../core/chart/types.ts";
import { NOT_OURS } from "./ours.ts";
import { type Panel, withVerdict } from "./panel.ts";

export const SERVER = "aws_m6i.8xlarge";
export const SERVER_LABEL = "AWS m6i.8xlarge";

export const NO_UPSTREAM =
  "This figure is drawn from the paper's data, which this site was built without. Run npm run data:fetch, and build it again.";

export const sideBySide = (theirs: Chart, ours: Chart, lowest?: string): Panel[] => [
  { ...withVerdict(theirs, lowest), ifEmpty: NO_UPSTREAM },
  { ...withVerdict(ours, lowest), ifEmpty: NOT_OURS },
];

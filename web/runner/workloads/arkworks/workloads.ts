import { type ArithmeticWorkload, arithmetic } from "../../jobs/operations.ts";
import { CURVES } from "../../jobs/workload.ts";

const SPLIT = {
  note: "Each thread runs the serial MSM on a share of the points, because ark-ec's parallel one cannot run in a browser.",
};

export const ARK_SUMCHECK =
  "By ark-linear-sumcheck 0.4, which is on ark-ff 0.4. It includes a copy of the tables.";

export const ARKWORKS: ArithmeticWorkload[] = arithmetic(
  "arkworks",
  { library: "arkworks", curves: CURVES, versionOf: "ark-ec" },
  {
    field: { versionOf: "ark-ff" },
    group: {},
    msm: SPLIT,
    "msm-g2": SPLIT,
    "msm-small": SPLIT,
    sumcheck: { note: ARK_SUMCHECK },
    fft: { versionOf: "ark-poly" },
    pairing: {},
  },
);

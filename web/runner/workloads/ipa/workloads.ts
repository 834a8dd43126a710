import { circuitText, LAST_STEP } from "../../../core/circuits/merkle.ts";
import { merkle } from "../../jobs/provers.ts";
import { bundleOf, parametersOf, type Workload } from "../../jobs/workload.ts";

export const IPA: Workload[] = [
  merkle("merkle/ipa", LAST_STEP, {
    label: "Zcash halo2 (IPA)",
    engine: "ipa",
    versionOf: "halo2_proofs",
    prover: "halo2_ipa",
    framework: "halo2_proofs",
    system: "halo2_ipa",
    curve: "vesta",
    downloads: [bundleOf("ipa"), parametersOf("ipa", 10)],
    note: `${circuitText(LAST_STEP)}.`,
  }),
];

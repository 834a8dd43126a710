// The properties that decide a choice of prover: as columns of the table, and as needs that leave rows out.
import { listed } from "../base/prose.ts";
import { PROPERTIES, SETUPS } from "../cost/choose.ts";
import type { Run } from "../dataset/runs.ts";
import { proverName } from "../views/provers.ts";
import { type Filters, securityText, traitsOf } from "../views/traits.ts";
import type { Choices, Entrant, Property } from "./contest.ts";

export const NEEDS = ["zero_knowledge", "security", "setup", "post_quantum", "runtime", "device"];

const BITS = ["80", "96", "100", "128"];
const ANY = ["any", "Any"] as const;
const ACCEPTED = { any: undefined, universal: ["none", "universal"], none: ["none"] };
const UNKNOWN = { text: "unknown", order: Number.MAX_SAFE_INTEGER };

const unlessAny = <T extends string>(value: T) =>
  value === "any" ? undefined : (value as Exclude<T, "any">);

export function needsIn({ choose }: Choices): Filters {
  const isNeeded = (name: keyof typeof PROPERTIES) =>
    choose(name, PROPERTIES[name], [
      ["no", "Not needed"],
      ["yes", "Needed"],
    ]) === "yes";
  const bits = BITS.map((count) => [count, `${count} bits or more`] as const);
  const setups = [ANY, ["universal", "Universal or none"], ["none", "None"]] as const;
  const runtimes = [
    ANY,
    ["native", "Native"],
    ["node", "Node.js"],
    ["browser", "Browser"],
  ] as const;
  const devices = [
    ANY,
    ["phone", "Phone"],
    ["laptop", "Laptop or desktop"],
    ["server", "Server"],
  ] as const;
  return {
    zeroKnowledge: isNeeded("zero_knowledge"),
    leastBits: Number(unlessAny(choose("security", "Security", [ANY, ...bits])) ?? 0),
    setups: ACCEPTED[choose("setup", "Trusted setup", [...setups])],
    postQuantum: isNeeded("post_quantum"),
    runtime: unlessAny(choose("runtime", "Runtime", [...runtimes])),
    device: unlessAny(choose("device", "Device", [...devices])),
  };
}

/** The needs in words, such as "no trusted setup and zero knowledge". It is empty if there are none. */
export function needsText(needs: Filters): string {
  const { setups, zeroKnowledge, postQuantum, leastBits, runtime, device } = needs;
  const all = [
    setups && (setups === ACCEPTED.none ? "no trusted setup" : "a universal setup or none"),
    zeroKnowledge && "zero knowledge",
    postQuantum && "post-quantum security",
    leastBits && `at least ${leastBits} bits of security`,
    runtime && `a ${runtime === "node" ? "Node.js" : runtime} runtime`,
    device && `a run on a ${device}`,
  ];
  return listed(all.filter((need) => typeof need === "string"));
}

export function propertiesFor(needs: Filters): Property[] {
  const needed = (isOn = false) => ({ value: "yes", label: "needed", isOn });
  const none = { value: "none", label: "none", isOn: needs.setups === ACCEPTED.none };
  return [
    { id: "setup", label: "Trusted setup", need: none },
    { id: "zero_knowledge", label: PROPERTIES.zero_knowledge, need: needed(needs.zeroKnowledge) },
    { id: "post_quantum", label: PROPERTIES.post_quantum, need: needed(needs.postQuantum) },
    { id: "security", label: "Security" },
  ];
}

const yesOrNo = (value?: boolean) =>
  value === undefined ? UNKNOWN : { text: value ? "yes" : "no", order: Number(!value) };

export function traitCells(run: Run): Entrant["properties"] {
  const { zeroKnowledge, securityBits, setup = "", postQuantum } = traitsOf(run);
  const setupText = SETUPS[setup];
  return {
    setup: setupText ? { text: setupText, order: Object.keys(SETUPS).indexOf(setup) } : UNKNOWN,
    zero_knowledge: yesOrNo(zeroKnowledge),
    post_quantum: yesOrNo(postQuantum),
    security: securityBits ? { text: securityText(run), order: -securityBits } : UNKNOWN,
  };
}

/** What a source said of a prover when it ran, where that no longer holds. */
export function relabelNotes(runs: Run[]): string[] {
  const notes = runs.flatMap((run) => {
    const { zero_knowledge: hid, security_bits: bits, date } = run;
    const { zeroKnowledge, securityBits } = traitsOf(run);
    const labels = [
      hid !== undefined && hid !== zeroKnowledge && `${hid ? "" : "not "}zero-knowledge`,
      bits !== undefined && bits !== securityBits && `${bits} bits`,
    ].filter(Boolean);
    return labels.length > 0
      ? [
          `On ${date} its source labelled ${proverName(run)} as ${labels.join(" and ")}, which no longer holds.`,
        ]
      : [];
  });
  return [...new Set(notes)];
}

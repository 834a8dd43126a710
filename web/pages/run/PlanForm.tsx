import { range } from "d3-array";
import type { ReactNode } from "react";
import { curveLabel } from "../../core/catalog/catalog.ts";
import { defaultThreads } from "../../runner/device.ts";
import type { Section } from "../../runner/jobs/job.ts";
import type { Settings } from "../../runner/jobs/settings.ts";
import { CURVES, type Workload } from "../../runner/jobs/workload.ts";
import { MAX_LOG2_SIZE, presets } from "../../runner/plan.ts";
import { WORKLOADS } from "../../runner/workloads/index.ts";
import { Checkboxes } from "../../ui/Checkboxes.tsx";
import { type Choice, Select } from "../../ui/fields.tsx";
import { bytesText, downloadOf } from "../../ui/run/describe.ts";
import { MimcForm } from "./MimcForm.tsx";

interface Props {
  settings: Settings;
  isThreaded: boolean;
  isRunning: boolean;
  onChange(change: Partial<Settings>): void;
}

const SAMPLE_COUNTS = [3, 5, 9, 15, 31];

function threadChoices(): Choice[] {
  const most = defaultThreads();
  const counts = [...new Set([...range(Math.log2(most)).map((k) => 2 ** k), most])];
  const both: Choice[] = most > 1 ? [[`1,${most}`, `1 and ${most}, in turns`]] : [];
  return [...counts.map((count): Choice => [String(count), String(count)]), ...both];
}

function isSame(a: Settings, b: Settings): boolean {
  return (Object.keys(a) as (keyof Settings)[]).every((key) => String(a[key]) === String(b[key]));
}

export function PlanForm({ settings, isThreaded, isRunning, onChange }: Props): ReactNode {
  const plans: Record<string, Settings> = presets(isThreaded ? defaultThreads() : 1);
  const [name = "Custom"] = Object.entries(plans).find(([, one]) => isSame(one, settings)) ?? [];
  const workloads = (legend: string, section: Section) => {
    const choices = WORKLOADS.filter((one) => one.section === section).map(
      ({ id, label }): Choice => [
        id,
        downloadOf(id) ? `${label} (${bytesText(downloadOf(id))})` : label,
      ],
    );
    const isKept = ({ id, section: other }: Workload, chosen: string[]) =>
      (other === section ? chosen : settings.only).includes(id);
    return (
      <Checkboxes
        legend={legend}
        choices={choices}
        chosen={settings.only}
        disabled={isRunning}
        onChange={(chosen) =>
          onChange({ only: WORKLOADS.filter((one) => isKept(one, chosen)).map(({ id }) => id) })
        }
      />
    );
  };
  return (
    <>
      <div className="row">
        <Select
          label="Plan"
          value={name}
          choices={Object.keys(plans).map((one) => [one, one])}
          disabled={isRunning}
          onChange={(value) => onChange({ ...plans[value] })}
        />
        <Select
          label="Threads"
          value={settings.threads.join()}
          choices={threadChoices()}
          disabled={isRunning || !isThreaded}
          onChange={(value) => onChange({ threads: value.split(",").map(Number) })}
        />
        <Select
          label="Largest size"
          value={String(settings.max)}
          choices={range(8, MAX_LOG2_SIZE + 1).map((k) => [String(k), `2^${k}`])}
          disabled={isRunning}
          onChange={(value) => onChange({ max: Number(value) })}
        />
        <Select
          label="Samples"
          value={String(settings.samples)}
          choices={SAMPLE_COUNTS.map((count) => [String(count), String(count)])}
          disabled={isRunning}
          onChange={(value) => onChange({ samples: Number(value) })}
        />
      </div>
      {workloads("Merkle proofs, with their downloads", "merkle")}
      {workloads(
        "Groth16 proofs of a Poseidon tree and of SHA-256, with their downloads",
        "groth16",
      )}
      {workloads("MiMC proofs", "mimc")}
      <MimcForm settings={settings} isRunning={isRunning} onChange={onChange} />
      {workloads("Arithmetic", "arithmetic")}
      <Checkboxes
        legend="Curves for the arithmetic"
        choices={CURVES.map((curve): Choice => [curve, curveLabel(curve)])}
        chosen={settings.curves}
        disabled={isRunning}
        onChange={(curves) => onChange({ curves })}
      />
    </>
  );
}

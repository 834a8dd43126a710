// The settings of the MiMC workloads, shown only with those that they affect.
import type { ReactNode } from "react";
import type { Settings } from "../../runner/jobs/settings.ts";
import { STARK_CHOICES } from "../../runner/jobs/stark.ts";
import { MIMC_ROUNDS } from "../../runner/workloads/mimc/workloads.ts";
import { Select } from "../../ui/fields.tsx";

interface Props {
  settings: Settings;
  isRunning: boolean;
  onChange(change: Partial<Settings>): void;
}

const ROUNDS = { name: "rounds", label: "Most rounds", values: MIMC_ROUNDS } as const;

export function MimcForm({ settings, isRunning, onChange }: Props): ReactNode {
  if (!settings.only.some((id) => id.startsWith("mimc/"))) return null;
  const fields = [ROUNDS, ...(settings.only.includes("mimc/stark") ? STARK_CHOICES : [])];
  return (
    <div className="row">
      {fields.map(({ name, label, values }) => (
        <Select
          key={name}
          label={label}
          value={String(settings[name])}
          choices={values.map((value) => [String(value), String(value)])}
          disabled={isRunning}
          onChange={(text) => onChange({ [name]: values.find((value) => String(value) === text) })}
        />
      ))}
    </div>
  );
}

// The way from a submitted model to an estimate on it.
import { type ReactNode, useState } from "react";
import type { Device } from "../../core/dataset/devices.ts";
import { choicesOf, Select } from "../../ui/fields.tsx";
import { siteUrl } from "../../ui/site.ts";

export function PriceOnModel({ devices }: { devices: Device[] }): ReactNode {
  const models = new Map(
    devices.flatMap(({ id, kind, label }) => (kind === "submitted" ? [[id, label] as const] : [])),
  );
  const [[usual] = []] = models;
  const [machine, choose] = useState(usual);
  if (!machine) return null;
  return (
    <section aria-label="Estimates on a model">
      <h2>Estimates on a model</h2>
      <div className="row">
        <Select
          label="Model"
          value={machine}
          choices={choicesOf([...models.keys()], (id) => models.get(id) as string)}
          onChange={choose}
        />
      </div>
      <p>
        <a href={siteUrl(`?${new URLSearchParams({ f: "msm_G1(2^16)", machine })}`)}>
          Price a formula on it
        </a>
        , from the medians of its submissions. <a href={siteUrl("circuit/")}>Your circuit</a> offers
        it among the phones and laptops.
      </p>
    </section>
  );
}

// Pickers offer only what has data: libraries for the curve, and machines for both.
import { type ReactNode, useState } from "react";
import type { ConfigurationId, Selection } from "../../core/base/types.ts";
import { curveLabel, libraryLabel, PRICES } from "../../core/catalog/catalog.ts";
import { keyOf } from "../../core/dataset/merge.ts";
import { type Estimator, isRefused } from "../../core/formula/estimator.ts";
import { machineLabel } from "../../core/formula/labels.ts";
import { type Choice, choicesOf, Select, TextField } from "../../ui/fields.tsx";
import type { Link, Update } from "./link.ts";

interface Props {
  estimator: Estimator;
  link: Link;
  /** Absent where the link names a configuration that does not exist. */
  base?: ConfigurationId;
  update: Update;
}

const METHODS: Choice[] = [
  ["model", "zkgauge"],
  ["paper", "zk-Bench paper"],
];

export function Pickers({ estimator, link, base, update }: Props): ReactNode {
  const { index } = estimator;
  const isInUse = Boolean(link.given || link.cores || link.price || link.method !== "model");
  const [opens, setOpens] = useState(isInUse);
  // A file or the prover form can set one of them, and it must then be seen.
  if (isInUse && !opens) setOpens(true);
  const shown = base ?? {
    curve: link.curve ?? "",
    library: link.library ?? "",
    machine: link.machine ?? "",
  };
  const onCurve = index.configurations.filter(({ curve }) => !base || curve === base.curve);
  const inLibrary = onCurve.filter(({ library }) => !base || library === base.library);
  const threads = (base && inLibrary.find((one) => keyOf(one) === keyOf(base))?.threads) ?? [];

  /** Keeps as much of the rest as the new choice has data for. */
  const pick = (change: Selection) => {
    const { curve, library, machine } = shown;
    const attempts = [
      { curve, library, machine },
      { curve, machine },
      { curve, library },
      { curve },
      {},
    ];
    const found = attempts
      .map((kept) => estimator.select({ ...kept, ...change }))
      .find((id) => !isRefused(id));
    update({
      ...(found as ConfigurationId),
      threads: null,
      // The prover form follows a machine that the visitor picks.
      ...(change.machine && { version: null }),
      ...(found && "machine" in found && found.machine !== machine && { price: "" }),
    });
  };

  return (
    <>
      <div className="row pickers">
        <Select
          label="Curve"
          value={shown.curve}
          choices={choicesOf(
            index.configurations.map(({ curve }) => curve),
            curveLabel,
          )}
          onChange={(curve) => pick({ curve })}
        />
        <Select
          label="Library"
          value={shown.library}
          choices={choicesOf(
            onCurve.map(({ library }) => library),
            libraryLabel,
          )}
          onChange={(library) => pick({ library })}
        />
        <Select
          label="Machine"
          value={shown.machine}
          choices={choicesOf(
            inLibrary.map(({ machine }) => machine),
            (id) => machineLabel(index, id),
          )}
          onChange={(machine) => pick({ machine })}
        />
        {(threads.length > 1 || link.threads !== null) && (
          <Select
            label="Threads"
            value={String(link.threads ?? threads.at(-1))}
            choices={threads.map((count) => [String(count), String(count)])}
            onChange={(count) => update({ threads: Number(count) })}
          />
        )}
      </div>
      <details open={opens}>
        <summary>Your own timings, cores and price</summary>
        <div className="row">
          <TextField
            label="Your own timings, which scale every estimate"
            className="wide"
            value={link.given}
            placeholder="pairing = 486 us; mul_G1 = 60 us"
            // They are of this curve and library, which must then stop following the formula.
            onChange={(given) => update({ given, ...base })}
          />
          <TextField
            label="What if: cores"
            className="short"
            inputMode="numeric"
            value={link.cores}
            placeholder="its own"
            onChange={(cores) => update({ cores })}
          />
          <Select
            label="Method"
            value={link.method}
            choices={METHODS}
            onChange={(method) => update({ method: method as Link["method"] })}
          />
          <TextField
            label="US$ an hour"
            className="short"
            inputMode="decimal"
            value={link.price}
            placeholder={String(
              PRICES.find(({ machine }) => machine === shown.machine)?.usd_per_hour ?? "not listed",
            )}
            onChange={(price) => update({ price })}
          />
        </div>
      </details>
    </>
  );
}

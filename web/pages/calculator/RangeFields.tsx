// The fields that give the variable its values.
import type { ReactNode } from "react";
import { TextField } from "../../ui/fields.tsx";
import { sizesText, type ViewProps } from "./view.ts";

export const VariableField = ({ link, update }: ViewProps): ReactNode => (
  <TextField
    label="Variable"
    className="short"
    value={link.x}
    onChange={(x) => update({ x: x.trim() })}
  />
);

export function RangeFields({ link, update }: ViewProps): ReactNode {
  return (
    <>
      <TextField
        label="From"
        className="short"
        value={link.from}
        onChange={(from) => update({ from })}
      />
      <TextField label="To" className="short" value={link.to} onChange={(to) => update({ to })} />
    </>
  );
}

export function SizesField({ link, isOpen, update }: ViewProps): ReactNode {
  const hasRange = link.view !== "table" || link.rows === "size";
  return (
    <TextField
      label={hasRange ? "Or these sizes" : `At ${link.x} =`}
      value={sizesText(link)}
      placeholder={hasRange ? "63, 255, 2^11" : isOpen ? link.to : "as in the formula"}
      onChange={(sizes) => update({ sizes })}
    />
  );
}

import { type ReactNode, useEffect, useState } from "react";

interface Props {
  label: string;
  isOn: boolean;
  onToggle(): void;
  /** What stands beside it, and can be clicked too. */
  children?: ReactNode;
}

/** A checkbox that answers a click at once, although what it changes is found a moment later. */
export function Tick({ label, isOn, onToggle, children }: Props): ReactNode {
  const [shown, show] = useState(isOn);
  useEffect(() => show(isOn), [isOn]);
  const toggle = () => {
    show(!shown);
    onToggle();
  };
  return (
    <label>
      <input type="checkbox" aria-label={label} checked={shown} onChange={toggle} />
      {children}
    </label>
  );
}

import type { ReactNode, Ref } from "react";

interface Props {
  ref: Ref<HTMLButtonElement>;
  label: string;
  className?: string;
  isRunning: boolean;
  /** Whether a run cannot be started yet. One that is under way can always be cancelled. */
  isBlocked?: boolean;
  onStart(): unknown;
  onCancel(): void;
}

/** One button both starts and cancels a run, so that the focus stays on it. */
export function StartButton(props: Props): ReactNode {
  const { ref, label, className = "", isRunning, isBlocked, onStart, onCancel } = props;
  return (
    <button
      ref={ref}
      type="button"
      className={isRunning ? className : `${className} primary`}
      disabled={isBlocked && !isRunning}
      // The second half of a double click must not cancel.
      onClick={({ detail }) => detail < 2 && (isRunning ? onCancel() : onStart())}
    >
      {isRunning ? "Cancel" : label}
    </button>
  );
}

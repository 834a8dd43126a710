// The buttons that keep the work and open it again. The code behind them loads on the click.
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import { hasSettings } from "../../core/formula/file.ts";
import { TextField } from "../../ui/fields.tsx";
import { Notice, Problem } from "../../ui/Notice.tsx";
import { loaded } from "../../ui/site.ts";
import type { Outcome, Work } from "./sharing.ts";

type Action = (sharing: typeof import("./sharing.ts")) => Promise<Outcome>;

export function Files(work: Work): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [{ said, uncopied, problem }, show] = useState<Outcome & { problem?: string }>({});
  const run = async (action: Action) => {
    show({});
    try {
      show(await action(await loaded(import("./sharing.ts"), "The code that saves and opens")));
    } catch (error) {
      show({ problem: messageOf(error) });
    }
  };
  const button = (label: string, onClick: () => void) => (
    <button type="button" className="small" onClick={onClick}>
      {label}
    </button>
  );
  const open = (chooser: HTMLInputElement) => {
    const [file] = chooser.files ?? [];
    // So that the same file can be opened again.
    chooser.value = "";
    if (file) run(({ openFile }) => openFile(work, file));
  };
  return (
    <>
      <div className="row tight">
        {button("Copy link", () => run(({ copyLink }) => copyLink(work)))}
        {button("Save a snapshot", () => run(({ saveSnapshot }) => saveSnapshot(work)))}
        {button("Save as .zkg", () => run(({ saveFormula }) => saveFormula(work)))}
        {button("Open a file", () => input.current?.click())}
        <input
          ref={input}
          type="file"
          hidden
          aria-label="A .zkg file or a snapshot"
          onChange={({ target }) => open(target)}
        />
      </div>
      {hasSettings(work.link.f) && (
        <Notice>
          The lines that start with #: are a file's settings, and are not yet in use.{" "}
          {button("Use them", () => run(({ applySettings }) => applySettings(work)))}
        </Notice>
      )}
      <p className="quiet hint" aria-live="polite">
        {said}
      </p>
      {uncopied && (
        <TextField
          label="The browser would not copy the link, so copy it from here"
          className="wide"
          value={uncopied}
          readOnly
          onFocus={({ target }) => target.select()}
          onChange={() => undefined}
        />
      )}
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

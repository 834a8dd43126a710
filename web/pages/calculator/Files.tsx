// The formula as a .zkg file.
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import { decode } from "../../core/logs/parsing/text.ts";
import { Problem } from "../../ui/Notice.tsx";
import { download } from "../../ui/site.ts";

/** Keeps the wrong file out of the editor. The estimator has its own limit on a formula's length. */
const MOST_KB = 40;

interface Props {
  formula: string;
  onOpen(formula: string): void;
}

async function formulaIn(file: File): Promise<string> {
  if (file.size > 1000 * MOST_KB)
    throw new Error(`${file.name} is too long: a formula's file has at most ${MOST_KB} kB.`);
  const text = decode(new Uint8Array(await file.arrayBuffer()), file.name)
    .replace(/\r\n?/g, "\n")
    .trim();
  if (text === "") throw new Error(`${file.name} is empty.`);
  return text;
}

export function Files({ formula, onOpen }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const open = async (chooser: HTMLInputElement) => {
    const [file] = chooser.files ?? [];
    // So that the same file can be opened again.
    chooser.value = "";
    setProblem("");
    if (file) await formulaIn(file).then(onOpen, (error) => setProblem(messageOf(error)));
  };
  return (
    <>
      <div className="row tight">
        <button type="button" className="small" onClick={() => input.current?.click()}>
          Open a .zkg file
        </button>
        <button
          type="button"
          className="small"
          onClick={() => download("formula.zkg", `${formula.trimEnd()}\n`)}
        >
          Save as .zkg
        </button>
        <input
          ref={input}
          type="file"
          hidden
          aria-label="A .zkg file"
          onChange={({ target }) => open(target)}
        />
      </div>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

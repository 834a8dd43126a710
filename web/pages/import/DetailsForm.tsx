// What only a log's owner can say: the machine, and whatever the log leaves out.
import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../core/base/errors.ts";
import { CURVES, LIBRARIES } from "../../core/catalog/catalog.ts";
import { type Misspelling, misspellings } from "../../core/dataset/names.ts";
import type { Details } from "../../core/logs/record.ts";
import { TextField } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";
import { keptRecords } from "./keep.ts";
import type { Preview } from "./worker.ts";

interface Props extends Pick<Preview, "library" | "needsCurve"> {
  onAdd(details: Details): Promise<void>;
}

const BLANK = { machine: "", library: "", curve: "", libraryVersion: "", threads: "" };
type Typed = typeof BLANK;

export function DetailsForm({ library, needsCurve, onAdd }: Props): ReactNode {
  const [typed, setTyped] = useState(BLANK);
  /** The names that look like slips, and that the visitor has said are meant. */
  const [confirmed, setConfirmed] = useState<string[]>([]);
  const [doubt, setDoubt] = useState<Misspelling>();
  const [problem, setProblem] = useState<string>();
  // A double click's second half comes before the page has been drawn again.
  const isAdding = useRef(false);

  async function add(values: Typed, meant: string[]): Promise<void> {
    if (isAdding.current) return;
    isAdding.current = true;
    setTyped(values);
    setConfirmed(meant);
    setProblem(undefined);
    const details = {
      machine: values.machine,
      library: values.library.trim() || undefined,
      curve: (needsCurve && values.curve.trim()) || undefined,
      libraryVersion: values.libraryVersion.trim() || undefined,
      threads: Number(values.threads) || undefined,
    };
    try {
      const slips = misspellings(details, await keptRecords());
      const slip = slips.find(({ given }) => !meant.includes(given));
      setDoubt(slip);
      if (!slip) await onAdd(details);
    } catch (cause) {
      // The messages are the command's, and end in its options.
      setProblem(messageOf(cause).replace(/ with --\w+.*/, " above."));
    }
    isAdding.current = false;
  }

  const field = (name: keyof Typed) => ({
    value: typed[name],
    onChange(value: string) {
      setTyped({ ...typed, [name]: value });
      setDoubt(undefined);
    },
  });
  return (
    <>
      <h3>Name the machine</h3>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          add(typed, confirmed);
        }}
      >
        <TextField label="Machine" required maxLength={100} {...field("machine")} />
        <TextField
          label="Library"
          placeholder={library}
          suggestions={LIBRARIES.map(({ id }) => id)}
          {...field("library")}
        />
        {needsCurve && (
          <TextField
            label="Curve"
            required
            suggestions={CURVES.map(({ id }) => id)}
            {...field("curve")}
          />
        )}
        <TextField
          label="Version"
          className="short"
          placeholder="unknown"
          {...field("libraryVersion")}
        />
        <TextField
          label="Threads"
          className="short"
          type="number"
          min={1}
          max={65536}
          placeholder="unknown"
          {...field("threads")}
        />
        <button type="submit" className="primary">
          Add the machine
        </button>
      </form>
      {doubt && (
        <>
          <Problem>
            “{doubt.given}” would be a new {doubt.field}. Did you mean {doubt.meant}?
          </Problem>
          <div className="row">
            <button
              type="button"
              onClick={() => add({ ...typed, [doubt.field]: doubt.meant }, confirmed)}
            >
              Use {doubt.meant}
            </button>
            <button type="button" onClick={() => add(typed, [...confirmed, doubt.given])}>
              Keep “{doubt.given}”
            </button>
          </div>
        </>
      )}
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

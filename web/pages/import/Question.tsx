// A file that was not read, with a control for whatever only its owner can settle.
import { type ReactNode, useState } from "react";
import { causeOf } from "../../core/base/errors.ts";
import type { Refusal } from "../../core/base/types.ts";
import type { ReadOptions } from "../../core/logs/parsing/types.ts";
import { type Choice, Select, TextField } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Notice.tsx";

interface Props {
  refusal: Refusal;
  /** What has been answered about this file so far. */
  options: ReadOptions;
  onAnswer(options: ReadOptions): void;
}

const UNITS = ["ns", "µs", "ms", "s"].map((unit): Choice => [unit, unit]);
const MARKS: Choice[] = [
  [".", "Point"],
  [",", "Comma"],
];

/** The part of a description of columns that says which table it is for, such as `12=`. */
const placeIn = (columns: string) => columns.slice(0, columns.lastIndexOf("=") + 1);

function Columns({ refusal: { suggestion = "" }, options, onAnswer }: Props): ReactNode {
  const place = placeIn(suggestion);
  const [words, setWords] = useState(suggestion.slice(place.length));
  const ofOtherTables = (options.columns ?? []).filter((columns) => placeIn(columns) !== place);
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onAnswer({ ...options, columns: [...ofOtherTables, place + words] });
      }}
    >
      <TextField
        label="The columns hold"
        className="wide"
        required
        placeholder="name,size,time:ms"
        pattern="[^=]+"
        value={words}
        onChange={setWords}
      />
      <button type="submit">Read the table</button>
    </form>
  );
}

function controlFor(props: Props): ReactNode {
  const { refusal, options, onAnswer } = props;
  const select = (label: string, choices: Choice[], option: keyof ReadOptions) => (
    <div className="row">
      <Select
        label={label}
        value=""
        choices={choices}
        onChange={(answer) => onAnswer({ ...options, [option]: answer })}
      />
    </div>
  );
  if (refusal.kind === "needs_unit") return select("The times are in", UNITS, "unit");
  if (refusal.kind === "needs_decimal_mark") return select("Decimal mark", MARKS, "decimal");
  return refusal.kind === "needs_columns" ? <Columns {...props} /> : undefined;
}

export function Question(props: Props): ReactNode {
  const control = controlFor(props);
  return (
    <>
      {/* The message ends in the command's flag, which the control replaces. */}
      <Problem>{control ? causeOf(props.refusal) : props.refusal.message}</Problem>
      {control}
      {props.refusal.kind === "malformed" && (
        <details>
          <summary>If it is a table with no header, name its columns</summary>
          <Columns {...props} />
        </details>
      )}
    </>
  );
}

// The `columns` option, with which the user says what each column of a table holds.
import { InputError } from "../../../base/errors.ts";
import { nsPer } from "../../parsing/units.ts";
import type { Row } from "./cells.ts";
import { ROLE_WORDS, type Role } from "./headings.ts";

const LEGEND = `Replace each ? yourself. Write time:UNIT, as in time:ms, if all of a column's numbers are times in that unit, or else one of ${ROLE_WORDS.join(", ")} (not read). A time must be for one call, unless a batch column says for how many.`;

/** `suggestion` has a `?` for whatever only the user knows, so that they confirm no guess of ours. */
export function columnsError(cause: string, suggestion: string): InputError {
  const message = `${cause} Name the columns with --columns '${suggestion}'. ${LEGEND}`;
  return new InputError("needs_columns", message, { brief: `${cause} ${LEGEND}`, suggestion });
}

/** What the last list that fits this header says of each column. A list is `[[FILE:]LINE=]WORD,…`. */
export function namedColumns(lists: string[] | undefined, path: string, header: Row) {
  for (const list of lists?.toReversed() ?? []) {
    const [, file = path, line, rest = ""] = /^(?:(?:(.*):)?(\d+)=)?(.*)$/s.exec(list) ?? [];
    const words = rest.split(",").map((word) => word.trim().split(":"));
    const isHere = file === path && Number(line ?? header.line) === header.line;
    if (!isHere || words.length !== header.cells.length) continue;
    return words.map(([role = "", unit]) => {
      const isKnown = role === "time" ? nsPer(unit ?? "s") : ROLE_WORDS.includes(role) && !unit;
      const word = unit === undefined ? role : `${role}:${unit}`;
      if (!isKnown) throw columnsError(`"${word}" does not say what a column holds.`, list);
      return { role: role as Role, unit };
    });
  }
  return undefined;
}

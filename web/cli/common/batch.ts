// `--batch`: a JSON object on each line, and a line of output for each.
import { InputError, refusalOf } from "../../core/base/errors.ts";
import { isNearly } from "../../core/catalog/nearly.ts";
import { printJson } from "./output.ts";

export const malformedLine = (name: string, cause: string): InputError =>
  new InputError("malformed", `${name} ${cause}.`);

/** Other fields, such as the caller's own ids, are not ours to judge. */
export function refuseMisspelt(fields: string[], known: string[], name: string): void {
  for (const field of fields.filter((one) => !known.includes(one))) {
    const meant = known.find((one) => isNearly(field, one));
    if (meant) throw malformedLine(name, `has "${field}", which looks like a misspelt "${meant}"`);
  }
}

function parsed(line: string, name: string): unknown {
  try {
    return JSON.parse(line, (_, value) => value ?? undefined);
  } catch {
    throw malformedLine(name, "is not valid JSON");
  }
}

/** A refused line does not change the exit status. */
export async function answerLines<Line>(
  path: string,
  answer: (given: Line | undefined, name: string) => Promise<object>,
): Promise<void> {
  const text = await (await import("../../node/input.ts")).readTextFile(path);
  for (const [i, line] of text.split(/\r*\n|\r/).entries()) {
    if (!line.trim()) continue;
    const name = `Line ${i + 1}`;
    try {
      printJson(await answer(parsed(line, name) as Line | undefined, name));
    } catch (error) {
      printJson({ error: refusalOf(error) });
    }
  }
}

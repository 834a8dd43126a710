// From bytes as people save them to clean lines. Every reader gets its text from here.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import stripAnsi from "strip-ansi";
import { InputError } from "../../base/errors.ts";

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?`;
const DATE_TIME = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]${CLOCK}(?:Z|[+-]\d\d:?\d\d)?`;
/** What CI systems put before each line. `gh run view --log` adds the job and the step too. */
const TIMESTAMP = new RegExp(
  String.raw`^(?:(?:[^\t]{1,100}\t){2}(?=\d{4}-))?(?:\[(?:${DATE_TIME}|${CLOCK})\]|${DATE_TIME}(?: \d\d[OE]\+?)?|${CLOCK})(?: |\t|$)`,
);
const QUOTATION = /^(?:> ?)+/;
/** The signs that results depend on, as consoles, pagers and editors leave them. */
const GARBLED: [RegExp, string][] = [
  [/[\u200b\ufeff]/g, ""],
  [/[\u00a0\u2007\u2009\u202f]/g, " "],
  [/(?:\^\[|␛)(?=[[\](])/g, "\x1b"],
  [/Âµ|┬╡|\ufffd(?=s(?:ecs?)?\b)/g, "µ"],
  [/Â±|┬▒|(?<=\s)\ufffd(?= ?\d)|(?<=\d\.\d{1,9})\ufffd(?=\d)/g, "±"],
  [/Γöé/g, "│"],
  [/Γö£/g, "├"],
  [/ΓöÇ/g, "─"],
  [/Γò░/g, "╰"],
];
const MAY_BE_GARBLED = /[\u00a0\u2007\u2009\u202f\u200b\ufeff\ufffdÂ┬Γ␛]|\^\[/;
const MAY_HAVE_CLOCK = /:\d\d:/;
/** Those that no log has. A crash can leave NULs in one, and a terminal its escapes and backspaces. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const CONTROL = /[\x01-\x06\x0e-\x1a\x1c-\x1f]/;

export function decode(bytes: Uint8Array, path: string): string {
  const text = legacyHookDecode(bytes as Uint8Array<ArrayBuffer>).replaceAll("\0", "");
  if (text.startsWith("PK\x03") || text.slice(0, 4096).split(CONTROL).length > 16) {
    const advice = text.startsWith("PK") ? "Unpack it, or save the sheet as CSV." : "";
    const brief = `this is a binary file, not a log. ${advice}`.trim();
    throw new InputError(advice ? "unsupported" : "malformed", `${path}: ${brief}`, { brief });
  }
  return text;
}

/** What the text has no sign of is not looked for in each of its lines. */
function cleanerOf(text: string): (line: string) => string {
  const [isGarbled, hasClocks] = [MAY_BE_GARBLED.test(text), MAY_HAVE_CLOCK.test(text)];
  const hasEscapes = isGarbled || text.includes("\x1b");
  return (line) => {
    let plain = line;
    if (isGarbled && MAY_BE_GARBLED.test(plain))
      plain = GARBLED.reduce((rest, [garbled, sign]) => rest.replace(garbled, sign), plain);
    if (hasEscapes) plain = stripAnsi(plain);
    if (hasClocks && MAY_HAVE_CLOCK.test(plain)) plain = plain.replace(TIMESTAMP, "");
    return plain.startsWith(">") ? plain.replace(QUOTATION, "") : plain;
  };
}

/** The lines, one at a time, since a list of them would be several times the size of the log. */
export function* cleanLines(text: string): Generator<string> {
  // A run of carriage returns is tried only from its start, which keeps this linear.
  const [clean, breaks] = [cleanerOf(text), /(?<!\r)\r+\n|[\r\n]/g];
  const hasReturns = text.includes("\r");
  for (let start = 0; start < text.length; ) {
    const end = hasReturns ? (breaks.exec(text)?.index ?? -1) : text.indexOf("\n", start);
    yield clean(text.slice(start, end < 0 ? undefined : end));
    start = end < 0 ? text.length : hasReturns ? breaks.lastIndex : end + 1;
  }
}

const JSON_START = /^\s*(?:\{\s*(?:"|$)|\[\s*(?:\{|$))/;

export const isJson = (text: string): boolean =>
  /^\s*[{[]/.test(text) && /[}\]]\s*$/.test(text.slice(-100)) && JSON_START.test(text);

/** The JSON document in a text, without the Markdown, timestamps or other output around it. */
export function jsonText(text: string): { json: string; line: number } | undefined {
  if (isJson(text)) return { json: text, line: 1 };
  if (!text.includes("{")) return undefined;
  const lines: string[] = [];
  let line = 1;
  for (const next of cleanLines(text)) {
    if (lines.length > 0 && /^\s*(?:```|~~~)/.test(next)) break;
    if (lines.length > 0 || JSON_START.test(next)) lines.push(next);
    else line++;
  }
  const last = lines.findLastIndex((candidate) => /[}\]]\s*$/.test(candidate));
  if (lines.length === 0) return undefined;
  return { json: lines.slice(0, last < 0 ? undefined : last + 1).join("\n"), line };
}

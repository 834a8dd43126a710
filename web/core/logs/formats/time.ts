// The `time` command, as GNU's `-v` prints it and in the short forms of bash, POSIX, zsh, BSD and GNU.
// User and system time add up every core's, so each time is named for what it is.
import type { LineFormat } from "../parsing/types.ts";
import { compoundTime, scaledTime } from "../parsing/units.ts";

const KINDS = ["wall", "user", "system"];
const [WALL, USER, SYSTEM] = KINDS.map((kind) => `(?<${kind}>\\d[\\dhm:.,]{0,20}s?)`);
const FAILURE = /^\s*(?:Command (?:exited with non-zero|terminated)|Killed|\^C|Exit status: [1-9])/;

/** The groups of `forms` are a `command`, its times, and the `end` of its report. */
function timeFormat(name: string, marker: string, hint: RegExp, forms: string[]): LineFormat {
  const patterns = forms.map((form) => new RegExp(form));
  const start: LineFormat["start"] = (output) => {
    let [found, hasFailed] = [{} as Record<string, string | undefined>, false];
    const finish = ({ command = "command", ...times }: typeof found) => {
      if (hasFailed && times.wall) output.skip(`${command} failed, so its time is not a result`);
      for (const kind of hasFailed ? [] : KINDS) {
        const text = times[kind] ?? "0";
        const ns = compoundTime(text) ?? scaledTime(text.replace("s", ""), "s");
        if (ns !== 0) output.add({ name: `${command} (${kind})`, ns });
      }
      [found, hasFailed] = [{}, false];
    };
    return (line, isEnd) => {
      hasFailed ||= FAILURE.test(line);
      const matches = hint.test(line) ? patterns.map((one) => one.exec(line.trim())?.groups) : [];
      // A lone "user 5" is no report, and may be the row of a table.
      const own = matches.find(
        (one) => one && (one.wall ?? one.command ?? found.wall ?? found.command),
      );
      if (found.wall && (own?.wall || own?.command)) finish(found);
      if (own) found = { ...found, ...own, command: own.command ?? found.command };
      if (isEnd || own?.end !== undefined) finish(found);
      return own !== undefined;
    };
  };
  return { name, markers: [marker], start };
}

export const gnuTime = timeFormat("gnu-time", "Command being timed", /time|status/, [
  'Command being timed: "(?<command>.*)"',
  `^Elapsed \\(wall clock\\) time .*\\): *${WALL}`,
  `^User time \\(seconds\\): *${USER}`,
  `^System time \\(seconds\\): *${SYSTEM}`,
  "^(?<end>)Exit status:",
]);

export const shellTime = timeFormat("shell-time", "sys", /time |real|user|sys/, [
  `^real\\s+(?=.*[.,])${WALL}$`,
  `^user\\s+${USER}$`,
  `^(?<end>)sys\\s+${SYSTEM}$`,
  `^(?<end>)${WALL} real +${USER} user +${SYSTEM} sys$`,
  `^(?<end>)${USER}user ${SYSTEM}system ${WALL}elapsed`,
  `^(?<end>)(?:(?<command>.*\\S) {2})?${USER} user ${SYSTEM} system \\d+% cpu ${WALL} total$`,
  "^(?:\\S{0,99}[$%>❯]|\\S{1,99} \\S{1,99} %) (?:/usr/bin/)?time (?:-\\w+ )*(?<command>[\\w./].*)",
]);

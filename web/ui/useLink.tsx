// A view's state is its address. Each control is declared where its value is needed, since what one
// offers depends on those before it.
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { formatCount } from "../core/base/format.ts";
import { parseCount, parseNumber } from "../core/base/numbers.ts";
import { type Choice, Select, TextField } from "./fields.tsx";
import { Notice } from "./Notice.tsx";

export interface Link<Name extends string> {
  /** The link's choice if it is on offer, else the first that is of `preferred` and the choices. */
  choose<Value extends string>(
    name: Name,
    label: string,
    choices: (readonly [Value, string])[],
    ...preferred: string[]
  ): Value;
  /** A number above 0, unless the field is empty or does not hold one. */
  number(name: Name, label: string, initial?: string): number | undefined;
  /** A whole number from `least` up, or else `usual`, which the empty field shows. */
  count<Usual extends number | undefined>(
    name: Name,
    label: string,
    least: 0 | 1,
    usual: Usual,
    empty?: string,
  ): number | Usual;
  /** What the link has for a name, with no control for it. */
  text(name: Name): string | undefined;
  /** As one step of history. `null` takes a name out. */
  set(values: Partial<Record<Name, string | null>>): void;
  /** When the visitor changes `name`, `others` gives the values that change with it. `null` takes one out. */
  onChange(name: Name, others: (value: string) => Partial<Record<Name, string | null>>): void;
  /** The controls that were declared since the last call, with what was wrong in the link. */
  controls(): ReactNode;
}

const LONGEST_QUOTE = 40;

/** For the whole page, since one section's controls can change what another offers. */
let isTouched = false;

export function useLink<Name extends string>(...names: Name[]): Link<Name> {
  const parsers = Object.fromEntries(names.map((name) => [name, parseAsString]));
  const [state, set] = useQueryStates(parsers, { history: "push" });
  const [controls, notices, stale]: [ReactNode[], string[], Name[]] = [[], [], []];
  // A change to one control can leave another's value without data. That is no fault of the link.
  useEffect(() => {
    if (isTouched && stale.length > 0)
      set(Object.fromEntries(stale.map((name) => [name, null])), { history: "replace" });
  });
  const followers = new Map<Name, (value: string) => object>();
  const change = (name: Name, value: string, history: "push" | "replace") => {
    isTouched = true;
    set({ ...followers.get(name)?.(value), [name]: value }, { history });
  };
  const quoted = (text: string) =>
    `“${text.slice(0, LONGEST_QUOTE)}${text.length > LONGEST_QUOTE ? "…" : ""}”`;

  const typed = (name: Name, label: string, placeholder: string, initial = "") => {
    const text = state[name] ?? initial;
    controls.push(
      <TextField
        key={name}
        className="short"
        label={label}
        value={text}
        placeholder={placeholder}
        // Typing makes one step of history, not one for each key.
        onChange={(value) => change(name, value, state[name] === null ? "push" : "replace")}
      />,
    );
    return text;
  };

  return {
    choose(name, label, choices, ...preferred) {
      const asked = state[name] ?? undefined;
      const offered = [asked, ...preferred].map((wanted) =>
        choices.find(([value]) => value === wanted),
      );
      const [value, text] = offered.find(Boolean) ?? choices[0] ?? ["" as never, "nothing"];
      if (asked !== undefined && asked !== value) {
        stale.push(name);
        if (!isTouched)
          notices.push(
            `${label}: this link asks for ${quoted(asked)}, which has no data here, so it shows ${text}.`,
          );
      }
      if (choices.length > 0)
        controls.push(
          <Select
            key={name}
            label={label}
            value={value}
            choices={choices.map((choice): Choice => [...choice])}
            onChange={(chosen) => change(name, chosen, "push")}
          />,
        );
      return value;
    },
    number(name, label, initial) {
      const text = typed(name, label, "any", initial);
      const value = parseNumber(text);
      if (text.trim() && value === undefined)
        notices.push(
          `${label}: ${quoted(text)} is not a number above 0, such as 1.5 or 2^20, so it is ignored.`,
        );
      return value;
    },
    count(name, label, least, usual, empty = formatCount(usual ?? 0)) {
      const text = typed(name, label, empty);
      const value = parseCount(text, least);
      if (text.trim() && value === undefined)
        notices.push(
          `${label}: ${quoted(text)} is not a whole number from ${least} to 2^40, such as 1M or 2^20, so the answer is for ${empty}.`,
        );
      return value ?? usual;
    },
    text: (name) => state[name] ?? undefined,
    set(values) {
      isTouched = true;
      set(values, { history: "push" });
    },
    onChange(name, others) {
      followers.set(name, others);
    },
    controls: () => (
      <>
        <div className="row">{controls.splice(0)}</div>
        {notices.splice(0).map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
      </>
    ),
  };
}

// A view's state is its address. Each control is declared where its value is needed, since what one
// offers depends on those before it.
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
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
  /** Any text, which starts as `initial`. */
  field(name: Name, label: string, initial: string): string;
  /** What the link has for a name, with no control for it. */
  text(name: Name): string | undefined;
  /** As one step of history. `null` takes a name out. */
  set(values: Partial<Record<Name, string | null>>): void;
  /** When the visitor changes `name`, `others` gives the values that change with it. `null` takes one out. */
  onChange(name: Name, others: (value: string) => Partial<Record<Name, string | null>>): void;
  /** The controls of these names, or else all that are not placed yet, with what was wrong in the link. */
  controls(...names: Name[]): ReactNode;
}

const LONGEST_QUOTE = 40;

/** For the whole page, since one section's controls can change what another offers. */
let isTouched = false;

export function useLink<Name extends string>(...names: Name[]): Link<Name> {
  const parsers = Object.fromEntries(names.map((name) => [name, parseAsString]));
  const [state, set] = useQueryStates(parsers, { history: "push" });
  const [controls, notices] = [new Map<Name, ReactNode>(), new Map<Name, string>()];
  const followers = new Map<Name, (value: string) => object>();
  const change = (name: Name, value: string, history: "push" | "replace") => {
    isTouched = true;
    set({ ...followers.get(name)?.(value), [name]: value }, { history });
  };
  const quoted = (text: string) =>
    `“${text.slice(0, LONGEST_QUOTE)}${text.length > LONGEST_QUOTE ? "…" : ""}”`;

  const typed = (
    name: Name,
    label: string,
    placeholder: string,
    initial = "",
    className = "short",
  ) => {
    const text = state[name] ?? initial;
    controls.set(
      name,
      <TextField
        key={name}
        className={className}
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
      const [value = "" as never, text] = offered.find(Boolean) ?? choices[0] ?? [];
      // The choice stays in the link, so that it holds again once another control gives it data.
      if (asked !== undefined && asked !== value && choices.length > 0)
        notices.set(
          name,
          isTouched
            ? `${label}: what you chose has no data here, so this shows ${text} for now.`
            : `${label}: this link asks for ${quoted(asked)}, which has no data here, so it shows ${text}.`,
        );
      if (choices.length > 0)
        controls.set(
          name,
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
        notices.set(
          name,
          `${label}: ${quoted(text)} is not a number above 0, such as 1.5 or 2^20, so it is ignored.`,
        );
      return value;
    },
    count(name, label, least, usual, empty = formatCount(usual ?? 0)) {
      const text = typed(name, label, empty);
      const value = parseCount(text, least);
      if (text.trim() && value === undefined)
        notices.set(
          name,
          `${label}: ${quoted(text)} is not a whole number from ${least} to 2^40, such as 1M or 2^20, so the answer is for ${empty}.`,
        );
      return value ?? usual;
    },
    field: (name, label, initial) => typed(name, label, initial, initial, "wide"),
    text: (name) => state[name] ?? undefined,
    set(values) {
      isTouched = true;
      set(values, { history: "push" });
    },
    onChange(name, others) {
      followers.set(name, others);
    },
    controls(...wanted) {
      const taken = <T,>(all: Map<Name, T>) =>
        (wanted.length > 0 ? wanted : [...all.keys()]).flatMap((name) => {
          const found = all.get(name);
          return all.delete(name) ? [found] : [];
        });
      return (
        <>
          <div className="row">{taken(controls)}</div>
          {taken(notices).map((notice) => (
            <Notice key={notice}>{notice}</Notice>
          ))}
        </>
      );
    },
  };
}

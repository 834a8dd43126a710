// The field in which a visitor names their device's model.
import { type ReactNode, useEffect, useState } from "react";
import { CATALOGUED } from "../../core/submissions/models.ts";
import type { Model } from "../../core/submissions/paths.ts";
import { likelyModels } from "../../runner/model.ts";
import { TextField } from "../fields.tsx";
import { useAsync } from "../useAsync.ts";

const MAX_NAME_LENGTH = 60;
const KEY = "zkgauge device model";

/** The name is kept for the next run, where the browser has storage. */
export function useModelName(): [name: string, setName: (name: string) => void] {
  const [name, setName] = useState("");
  useEffect(() => {
    const recalled = async () => localStorage.getItem(KEY);
    const revealed = async () => {
      const [only, other] = await likelyModels();
      return other ? undefined : only;
    };
    recalled()
      .catch(() => null)
      .then((kept) => kept ?? revealed())
      .then(
        (found) => setName((typed) => typed || (found ?? "")),
        () => undefined,
      );
  }, []);
  const change = (typed: string) => {
    setName(typed);
    try {
      localStorage.setItem(KEY, typed);
    } catch {
      // The name then lasts until the page is left.
    }
  };
  return [name, change];
}

interface Props {
  name: string;
  /** Those that others have submitted. */
  models: Model[];
  onChange(name: string): void;
  /** The buttons that share its row. */
  children: ReactNode;
}

export function ModelField({ name, models, onChange, children }: Props): ReactNode {
  const { value: likely = [] } = useAsync(likelyModels, []);
  const catalogued = [...CATALOGUED.values()].map(({ label }) => label as string);
  const known = new Set([...likely, ...catalogued, ...models.map((model) => model.name)]);
  return (
    <>
      <div className="row">
        <TextField
          label="Device model"
          placeholder="Such as Pixel 8 or Ryzen 7 7840U"
          className="model"
          maxLength={MAX_NAME_LENGTH}
          value={name}
          suggestions={[...known]}
          onChange={onChange}
        />
        {children}
      </div>
      {likely.length > 1 && (
        <div className="row tight">
          <small className="quiet">By its screen, this is one of</small>
          {likely.map((model) => (
            <button
              key={model}
              type="button"
              className="small"
              aria-pressed={model === name}
              onClick={() => onChange(model)}
            >
              {model}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

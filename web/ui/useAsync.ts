import { type DependencyList, useEffect, useState } from "react";
import { messageOf } from "../core/base/errors.ts";

export interface Async<T> {
  value?: T;
  error?: string;
}

/**
 * The latest result of `compute`. The one before stays until then, so that the page does not flicker.
 * With React's `flushSync` as `show`, a result is in the very next frame.
 */
export function useAsync<T>(
  compute: () => Promise<T>,
  inputs: DependencyList,
  show = (change: () => void) => change(),
): Async<T> {
  const [state, setState] = useState<Async<T>>({});
  useEffect(() => {
    let isCurrent = true;
    compute().then(
      (value) => isCurrent && show(() => setState({ value })),
      (error) => isCurrent && setState({ error: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return state;
}

// Keeps the calculator's state in the address, and moves what is long behind the `#`, which no server is sent.
import { renderQueryString, unstable_createAdapterProvider } from "nuqs/adapters/custom";
import { useMemo, useSyncExternalStore } from "react";
import { linkParameters } from "./query.ts";

/** Servers refuse an address from about 8,000 characters, and a few of a link's parameters can be long at once. */
const LONGEST_SENT = 2000;
const CHANGED = "addresschange";

export function addressWith(parameters: URLSearchParams): string {
  const [sent, kept] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of parameters) {
    const isLong = new URLSearchParams({ value }).toString().length > LONGEST_SENT;
    (isLong || name === "snapshot" ? kept : sent).set(name, value);
  }
  const url = new URL(location.href);
  url.search = renderQueryString(sent);
  url.hash = renderQueryString(kept).slice(1);
  return url.href;
}

function updateUrl(parameters: URLSearchParams): void {
  history.replaceState(history.state, "", addressWith(parameters));
  dispatchEvent(new Event(CHANGED));
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const event of [CHANGED, "popstate"])
    addEventListener(event, onChange, { signal: listening.signal });
  return () => listening.abort();
}

/** A component is told only of the parameters that it reads, so that typing a formula does not redraw a chart. */
function useAddress(names: string[]) {
  const text = useSyncExternalStore(subscribe, () =>
    new URLSearchParams([...linkParameters()].filter(([name]) => names.includes(name))).toString(),
  );
  const searchParams = useMemo(() => new URLSearchParams(text), [text]);
  return { searchParams, updateUrl, getSearchParamsSnapshot: linkParameters };
}

export const AddressProvider = unstable_createAdapterProvider(useAddress);

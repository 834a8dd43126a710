import type { Estimator } from "../../core/formula/estimator.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { siteUrl } from "../../ui/site.ts";
import { Term } from "../../ui/Term.tsx";
import { AddressProvider } from "./address.ts";
import { Source } from "./Source.tsx";

const WAYS = [
  ["Price a formula", "", "Count the operations, in the box below."],
  ["Cost my circuit", "circuit/", "Drop its file, and see it on a phone."],
  ["Test this device", "run/", "Make a real proof in this browser."],
];

function focusEditor(): void {
  document
    .querySelector(".editor")
    ?.shadowRoot?.querySelector<HTMLElement>("[role=textbox]")
    ?.focus();
}

export function mount(load: () => Promise<Estimator>): void {
  mountPage(
    "",
    <>
      <h1 className="opening">What does a zero-knowledge proof cost?</h1>
      <p className="quiet purpose">
        zkgauge estimates the time, memory and fees of{" "}
        <Term id="zero-knowledge">zero-knowledge proofs</Term> from benchmarks.
      </p>
      <ul className="ways">
        {WAYS.map(([name, path, more]) => (
          <li key={name}>
            {path ? (
              <a href={siteUrl(path)}>{name}</a>
            ) : (
              <button type="button" onClick={focusEditor}>
                {name}
              </button>
            )}
            <span className="quiet">{more}</span>
          </li>
        ))}
      </ul>
      <AddressProvider>
        <Loaded load={load}>{(estimator) => <Source today={estimator} />}</Loaded>
      </AddressProvider>
    </>,
  );
}

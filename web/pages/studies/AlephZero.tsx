import type { ReactNode } from "react";
import { alephZeroPanels } from "./charts/aleph-zero.ts";
import type { Sources } from "./charts/panel.ts";
import { Panels } from "./Panels.tsx";

export function AlephZero(sources: Sources): ReactNode {
  return (
    <>
      <p>
        A wallet must prove, in a browser, that it owns a leaf of a very large Merkle tree. The team
        cut the proving time to about a fifth by using threads, a wider tree and a cheaper hash, and
        left the arithmetic as it was. We repeat their steps with circuits of our own, and add two.
      </p>
      <Panels panels={alephZeroPanels(sources)} />
    </>
  );
}

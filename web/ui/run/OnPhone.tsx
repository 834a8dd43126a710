// A QR code that takes a question to a phone. It holds an address, and nothing else.
import type { ReactNode } from "react";
import { useAsync } from "../useAsync.ts";
import { useOpens } from "../useOpens.ts";
import "./run.css";

const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;
/** Scanners need this many modules of white around the code. */
const QUIET_ZONE = 4;

async function codeOf(url: string): Promise<{ size: number; path: string }> {
  const { size, data } = (await import("uqr")).encode(url, { border: QUIET_ZONE });
  const modules = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return { size, path: modules.join("") };
}

/** Nothing, on a screen as narrow as a phone's own. */
export function OnPhone({ url, children }: { url: string; children: ReactNode }): ReactNode {
  const isWide = useOpens(false);
  const { value: code } = useAsync(async () => (isWide ? codeOf(url) : undefined), [url, isWide]);
  if (!isWide) return null;
  return (
    <aside className="on-phone" aria-label="On a phone">
      <svg role="img" aria-label="QR code" viewBox={code && `0 0 ${code.size} ${code.size}`}>
        <path d={code?.path} />
      </svg>
      <p className="quiet">
        <a href={url}>Scan this with a phone</a> {children}
        {LOOPBACK.test(location.hostname) &&
          " A phone cannot reach this address, which is the computer's own. Open the site by its network address first."}
      </p>
    </aside>
  );
}

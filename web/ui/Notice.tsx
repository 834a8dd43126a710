import { Children, type ReactNode } from "react";

/** Messages quote a formula or a command between backticks. */
const withCode = (message: string) =>
  message.split(/`([^`]+)`/).map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="notice problem" role="alert">
      {Children.map(children, (child) => (typeof child === "string" ? withCode(child) : child))}
    </p>
  );
}

export function Notice({ children }: { children: ReactNode }): ReactNode {
  return <p className="notice">{children}</p>;
}

export function Notes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul className="notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

export function UpstreamNotice({ upstream }: { upstream: boolean }): ReactNode {
  if (upstream) return null;
  return (
    <Notice>
      This site was built with zkgauge's own measurements only. To add zkalc's and zk-Harness's
      libraries and servers, run <code>npm run data:fetch</code> and build it again.
    </Notice>
  );
}

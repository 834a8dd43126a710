import type { ReactNode } from "react";

const FILES = import.meta.glob<string>(
  "../../../data/{protocols/*,provers/*/recipe.zkg,provers/*/fitted.json}",
  {
    eager: true,
    query: "?raw",
    import: "default",
  },
);

/** A link such as `#protocols/groth16.zkg` opens that file. */
function openIfLinked(details: HTMLDetailsElement | null): void {
  if (!details || location.hash !== `#${details.id}`) return;
  details.open = true;
  details.scrollIntoView();
}

export function Recipes(): ReactNode {
  return (
    <>
      <h2>Recipes</h2>
      <p>
        A recipe counts a protocol's operations, in the calculator's own language. Its comments say
        where each count comes from.
      </p>
      {Object.entries(FILES).map(([path, text]) => (
        <details key={path} className="recipe" id={path.split("data/").at(-1)} ref={openIfLinked}>
          <summary>{path.split("data/").at(-1)}</summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines must scroll from the keyboard */}
          <pre tabIndex={0}>{text}</pre>
        </details>
      ))}
    </>
  );
}

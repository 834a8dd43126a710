import { NuqsAdapter } from "nuqs/adapters/react";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { Guarded } from "./Guarded.tsx";
import { siteUrl } from "./site.ts";
import "@fontsource-variable/inter/wght.css";
import "./theme.css";
import "./components.css";

/** Each link opens the first of its pages. The others are its tabs. */
const LINKS = {
  Calculator: { "": "Calculator" },
  Compare: { "charts/": "Arithmetic", "provers/": "Provers", "devices/": "Devices" },
  Run: { "run/": "Run" },
  "Your circuit": { "circuit/": "What it costs", "choose/": "Choose a prover" },
  Import: { "import/": "Import" },
  Learn: {
    "method/": "Method",
    "reference/": "Reference",
    "studies/": "Studies",
    "glossary/": "Glossary",
  },
};

type Path = { [Name in keyof typeof LINKS]: keyof (typeof LINKS)[Name] }[keyof typeof LINKS];

export function mountPage(path: Path | "licences/", content: ReactNode): void {
  const [section, tabs = {}] = Object.entries(LINKS).find(([, pages]) => path in pages) ?? [];
  createRoot(document.getElementById("root") as HTMLElement).render(
    <NuqsAdapter>
      <header className="masthead">
        <a className="wordmark" href={siteUrl("")}>
          zkgauge
        </a>
        <nav aria-label="Pages">
          {Object.entries(LINKS).map(([name, pages]) => (
            <a
              key={name}
              href={siteUrl(Object.keys(pages)[0] ?? "")}
              aria-current={name === section || undefined}
            >
              {name}
            </a>
          ))}
        </nav>
        {Object.keys(tabs).length > 1 && (
          <nav className="tabs" aria-label={section}>
            {Object.entries<string>(tabs).map(([target, label]) => (
              <a
                key={target}
                href={siteUrl(target)}
                aria-current={target === path ? "page" : undefined}
              >
                {label}
              </a>
            ))}
          </nav>
        )}
      </header>
      <main>
        <Guarded>{content}</Guarded>
      </main>
      <footer>
        <a href={siteUrl("method/")}>Method and citing</a>
        <a href={siteUrl("data/dataset.csv")} download>
          Dataset as CSV
        </a>
        <a href={siteUrl("data/dataset.json")} download>
          as JSON
        </a>
        <a href={siteUrl("licences/")}>Licences</a>
      </footer>
    </NuqsAdapter>,
  );
}

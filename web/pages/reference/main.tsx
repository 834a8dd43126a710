import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { formatCount } from "../../core/base/format.ts";
import type { DatasetIndex } from "../../core/base/types.ts";
import { loadDefinitions } from "../../core/formula/recipes.ts";
import { TextField } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { fetchJson, siteUrl } from "../../ui/site.ts";
import { type Entry, type Section, searchIn, sectionsOf } from "./entries.ts";
import "./reference.css";

function Item({ name, signature, description, example, aliases = [], settings }: Entry): ReactNode {
  return (
    <div id={name}>
      <dt>
        <code>{signature}</code>
      </dt>
      <dd>
        {description}{" "}
        {aliases.length > 0 && <span className="quiet">Also {aliases.join(", ")}.</span>}
        <a href={siteUrl(`?${new URLSearchParams({ f: example, ...settings })}`)}>
          <code>{example}</code>
        </a>
      </dd>
    </div>
  );
}

function Reference({ sections }: { sections: Section[] }): ReactNode {
  const [search, setSearch] = useQueryState("q", parseAsString.withDefault(""));
  const shown = useMemo(() => searchIn(sections), [sections])(search);
  const count = shown.flatMap(({ entries }) => entries).length;
  return (
    <>
      <div className="row">
        <TextField
          label="Search"
          type="search"
          placeholder="pairings, Dory, proof size…"
          value={search}
          onChange={setSearch}
        />
      </div>
      <p className="quiet" role="status">
        {count > 0 ? `${formatCount(count)} found.` : "Nothing has all of these words. Try fewer."}
      </p>
      {shown.map(({ title, entries }) => (
        <section key={title}>
          <h2>{title}</h2>
          <dl className="reference">
            {entries.map((entry) => (
              <Item key={entry.name} {...entry} />
            ))}
          </dl>
        </section>
      ))}
    </>
  );
}

const load = async () =>
  sectionsOf(
    ...(await Promise.all([loadDefinitions(), fetchJson<DatasetIndex>("data/index.json")])),
  );

mountPage(
  "reference/",
  <>
    <h1>What a formula can contain</h1>
    <p className="quiet">
      Each example opens in the calculator. The <a href={siteUrl("method/")}>method page</a> has
      every recipe's source, and its error.
    </p>
    <Loaded load={load}>{(sections) => <Reference sections={sections} />}</Loaded>
  </>,
);

import type { ComponentProps } from "react";
import { enableThreads } from "../../runner/isolation.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { mountPage } from "../../ui/Page.tsx";
import { recall } from "../../ui/run/journal.ts";
import { siteUrl } from "../../ui/site.ts";
import { loadValidator } from "../../ui/validator.ts";
import { LinkedRun } from "./LinkedRun.tsx";
import { Runner } from "./Runner.tsx";
import "./run.css";

async function load(): Promise<ComponentProps<typeof Runner>> {
  const isThreaded = await enableThreads(siteUrl("coi-serviceworker.js"));
  const restored = recall("run", "outcomes") ?? [];
  if (restored.length > 0) await loadValidator();
  return { isThreaded, restored };
}

mountPage(
  "run/",
  <>
    <h1>Prove on this device</h1>
    <LinkedRun />
    <Loaded load={load}>{(props) => <Runner {...props} />}</Loaded>
  </>,
);

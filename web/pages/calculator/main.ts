// A link's answer is shown before React and the rest of the page download.

import { formatAmount, formatInterval } from "../../core/base/format.ts";
import { isRefused } from "../../core/formula/estimator.ts";
import { openEstimator } from "../../ui/dataset.ts";
import { loaded } from "../../ui/site.ts";
import { fetchModelRecords, modelsIn } from "../../ui/submissions.ts";
import { linkParameters, queryOf } from "./query.ts";
import "../../ui/theme.css";
import "./calculator.css";

/** A submitted model is loaded only where the link names it. */
const opening = openEstimator(fetchModelRecords(modelsIn([...linkParameters().values()].join())));

async function showAnswer(): Promise<void> {
  const link = linkParameters();
  // A snapshot has its own measurements, which only the rest of the page can open.
  if (link.has("snapshot")) return;
  const query = queryOf(Object.fromEntries(link));
  const write = (selector: string, text: string) =>
    document.querySelector(selector)?.replaceChildren(text);
  write("pre", query.formula);
  const answer = await (await opening).estimate(query);
  if (isRefused(answer)) return;
  const { amount, configuration, on } = answer;
  write("output", formatAmount(amount));
  write(
    "output + p",
    amount.basis === "at_least"
      ? "A lower bound."
      : `An estimate on ${(on ?? [configuration]).map((one) => Object.values(one).join(", ")).join(" and ")}. 90% interval: ${formatInterval(amount)}`,
  );
}

// The page says what went wrong, if anything did.
showAnswer()
  .catch(() => undefined)
  .then(() => loaded(import("./page.tsx"), "The rest of the page"))
  .then(
    ({ mount }) => mount(() => opening),
    ({ message }) => {
      const notice = { role: "alert", textContent: message };
      document.querySelector("main")?.append(Object.assign(document.createElement("p"), notice));
    },
  );

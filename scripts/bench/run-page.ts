// Drives the real run page, for the benchmarks that time it.
import { text } from "node:stream/consumers";
import type { Page } from "@playwright/test";

/** Nothing, if the run has left no record. */
export async function downloadedRecord(page: Page): Promise<string | undefined> {
  const save = page.getByRole("button", { name: "Download the record" });
  if (!(await save.isVisible())) return undefined;
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  return text(await download.createReadStream());
}

/**
 * Presses Run, and resolves to the time in ms until the page first shows each text. The page itself keeps
 * watch, since looking in from outside would take time from the cores that are being measured.
 */
export async function timeRunUntil(page: Page, texts: string[]): Promise<number[]> {
  const button = page.getByRole("button", { name: "Run", exact: true });
  return button.evaluate(
    (element: HTMLElement, awaited) =>
      new Promise<number[]>((resolve) => {
        const [start, times] = [performance.now(), [] as number[]];
        const launcher = element.parentElement as HTMLElement;
        new MutationObserver(() => {
          for (const [i, text] of awaited.entries())
            if (launcher.textContent.includes(text)) times[i] ??= performance.now() - start;
          if (times[awaited.length - 1]) resolve(times);
        }).observe(launcher, { subtree: true, childList: true, characterData: true });
        element.click();
      }),
    texts,
  );
}

export const FIRST_PROOF = "The first proof is verified";

// How long a page takes from a change of a control until the frame that shows it is drawn.
import type { Locator, Page } from "@playwright/test";

const MOST_OPTIONS = 6;
const PAUSE = 250;

/** With a `value` the control is a list, which is set to that. Otherwise it is clicked. */
export async function redrawTime(control: Locator, value?: string): Promise<number> {
  await control.page().waitForTimeout(PAUSE);
  return control.evaluate(async (element: HTMLSelectElement, chosen) => {
    const start = performance.now();
    if (chosen === undefined) element.click();
    else {
      element.value = chosen;
      element.dispatchEvent(new Event("change", { bubbles: true }));
    }
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (document.querySelector('[aria-busy="true"]'));
    return performance.now() - start;
  }, value);
}

/** It goes through options from all over the list, and ends on the one that it found chosen. */
export async function selectTimes(page: Page, label: string): Promise<number[]> {
  const control = page.getByLabel(label, { exact: true });
  const [first, all] = await control.evaluate(
    (select: HTMLSelectElement) =>
      [select.value, [...select.options].map(({ value }) => value)] as const,
  );
  const stride = Math.ceil(all.length / MOST_OPTIONS);
  const others = all.filter((value) => value !== first).filter((_, i) => i % stride === 0);
  const times: number[] = [];
  for (const value of [...others, first]) times.push(await redrawTime(control, value));
  return times;
}

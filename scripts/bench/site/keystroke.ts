// How long the calculator takes from a key until the frame that shows the lines' new results is drawn.
import type { Page } from "@playwright/test";
import { range } from "d3-array";

/** In ms. After the longer pauses, a key comes while the view below the editor is at work. */
const PAUSES = [120, 350, 120, 400, 450, 120, 500, 550, 120, 600, 700, 120, 800, 1000, 1500];

/** Forty lines: 21 of operations, 6 of recipes, 12 with `on`, and the size that they all depend on. */
const FORMULA = [
  "n = 1000",
  ...range(1, 4).flatMap((i) => [
    `commit${i} = ${i}*msm_G1(n) + fft(2n)`,
    `quotient${i} = ${i + 3}*fft(4n) + 4n*mul_ff`,
    `opening${i} = msm_G1(n - ${i}) + n*mul_ff + invert`,
    `second${i} = msm_G2(${i}*n)`,
    `rounds${i} = sum(j, 1, 8, msm_G1(2^j + ${i}))`,
    `check${i} = msm_Gt(${i + 1}) + msm_G1(${i} + 8)`,
    `groth${i} = groth16_prove(${i}*n)`,
    `dory${i} = dory_open(${i}*n)`,
    `baseline${i} = on(4*msm_G1(${i}*n), curve = curve25519)`,
    `verifier${i} = on(msm_G1(2n + ${i}), curve = curve25519)`,
    `wide${i} = on(msm_G1(${i}*n) + fft(n), curve = bls12_381)`,
    `paired${i} = on(${i}*pairing, curve = bls12_381)`,
    `total${i} = commit${i} + quotient${i} + opening${i}`,
  ]),
].join("\n");

/** Runs in the page. It notes the time of each key from now on, in the list that it returns. */
function watchKeys(editor: Element): number[] {
  const times: number[] = [];
  // An event's time stamp is from before any wait for the page's thread.
  addEventListener(
    "keydown",
    async ({ timeStamp }) => {
      const before = editor.querySelector(".cm-content")?.textContent;
      do await new Promise(requestAnimationFrame);
      while (
        editor.querySelector(".cm-content")?.textContent === before ||
        editor.classList.contains("stale")
      );
      setTimeout(() => times.push(performance.now() - timeStamp));
    },
    { capture: true },
  );
  return times;
}

/** `place` is the keys that move the cursor to where `keys` are typed. */
async function typingTimes(page: Page, link: string, place: string[], keys: string[]) {
  // A long formula is after the `#`, and a change there alone would not load the page afresh.
  await page.goto("about:blank");
  await page.goto(link, { waitUntil: "networkidle" });
  await page.locator(".view tbody tr").first().waitFor();
  await page.locator(".cm-content").focus();
  for (const key of place) await page.keyboard.press(key);
  await page.waitForTimeout(2000);
  const times = await page.locator(".cm-editor").evaluateHandle(watchKeys);
  for (const [i, key] of keys.entries()) {
    await page.keyboard.press(key);
    await page.waitForTimeout(PAUSES[i % PAUSES.length] as number);
  }
  return times.jsonValue();
}

export async function keystrokeTimes(page: Page, url: string): Promise<[string, number[]][]> {
  const digits = range(15).flatMap((i) => [`${i % 10}`, "Backspace"]);
  const rows: [string, number[]][] = [];
  for (const [view, name] of [
    ["terms", "Breakdown"],
    ["table", "Table"],
  ] as const) {
    const link = `${url}?${new URLSearchParams({ f: FORMULA, view, to: "2^20" })}`;
    rows.push(
      [
        `A key that changes n in 40 lines, with the ${name} open`,
        await typingTimes(page, link, ["Control+Home", "End"], digits),
      ],
      [
        "  and a key of a new term on line 2, unfinished at most keys",
        await typingTimes(
          page,
          link,
          ["Control+Home", "ArrowDown", "End"],
          [..." + 2*msm_G2(n) + kzg_commit(4n)"],
        ),
      ],
    );
  }
  return rows;
}

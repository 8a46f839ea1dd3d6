import { expect } from "vitest";
import { PATIENCE } from "../browser.ts";

/** Works the page of `gridot serve` or `gridot edit` by the names that a user sees. */
export function controlsOf(page) {
  const named = (label) => page.getByLabel(label, { exact: true });
  async function pointOf(layer, [x, y]) {
    const sheet = page.getByRole("application", { name: layer });
    await sheet.scrollIntoViewIfNeeded();
    const cell = await sheet.evaluate((own) => Number.parseFloat(getComputedStyle(own).getPropertyValue("--cell")));
    const corner = await sheet.boundingBox();
    return [corner.x + (x + 0.5) * cell, corner.y + (y + 0.5) * cell];
  }
  return {
    click: (name) => page.getByRole("button", { name, exact: true }).first().click(),
    sees: (label, pattern) => expect.poll(() => named(label).textContent(), PATIENCE).toMatch(pattern),
    tap: async (layer, cell) => page.touchscreen.tap(...(await pointOf(layer, cell))),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async type(label, text) {
      await named(label).fill(text);
      await named(label).blur();
    },
    async drag(layer, from, to = from) {
      await page.mouse.move(...(await pointOf(layer, from)));
      await page.mouse.down();
      await page.mouse.move(...(await pointOf(layer, to)));
      await page.mouse.up();
    },
  };
}

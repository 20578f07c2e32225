import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { loadShop } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

describe.skipIf(!executablePath)("GraphiQL (needs chromium on the PATH)", () => {
  it("opens on an example that answers with scores, and asks no other origin for anything", async () => {
    const assay = await startAssay();
    onTestFinished(() => assay.stop());
    await loadShop(assay);
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());

    const { origin } = new URL(assay.url);
    const context = await browser.newContext();
    const requested = new Set<string>();
    context.on("request", (request) => {
      if (!request.url().startsWith("data:")) requested.add(new URL(request.url()).origin);
    });
    // Should the page ever ask another origin, the request is noted above and stopped here.
    await context.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );

    const page = await context.newPage();
    await page.goto(origin);
    await page.locator(".graphiql-query-editor", { hasText: "DomainScores" }).waitFor();
    await page.locator(".graphiql-execute-button").click();
    const response = page.locator(".result-window", { hasText: "rounded" });

    expect(await response.innerText()).toMatch(/"Commerce",[^]*"rounded":\s90,\s+"band":\s"GREEN"/);
    await page.getByTitle("FiveModels").click();
    await page.locator(".graphiql-tab-active", { hasText: "FiveModels" }).waitFor();
    expect([...requested]).toEqual([origin]);
  });
});

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

export const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu"] });

/**
 * A tab with storage of its own. The test fails if the page logs an error, breaks its content security policy or asks
 * another origin for anything. `expected` is for what the browser itself logs about a request that must fail.
 */
export async function newTab(browser, serverUrl, { expected = undefined, ...options } = {}) {
  const { origin } = new URL(serverUrl);
  const context = await browser.newContext({
    baseURL: origin,
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(20_000);
  const faults = [];
  await context.route(
    (url) => url.origin !== origin,
    (route) => (faults.push(`asked for ${route.request().url()}`), route.abort()),
  );
  context.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("dialog", (dialog) => (faults.push(`opened a dialog: ${dialog.message()}`), dialog.dismiss()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

/** Goes to a page as a link does, and gives its text once all of it has loaded. */
export async function show(page, params) {
  const search = `/?${new URLSearchParams(params)}`;
  if (page.url() === "about:blank") await page.goto(search);
  else {
    await page.evaluate((href) => {
      history.pushState(null, "", href);
      dispatchEvent(new PopStateEvent("popstate"));
    }, search);
  }
  return settled(page);
}

export async function settled(page) {
  await page.waitForFunction(
    () => document.querySelector("#content h1") && !document.querySelector(".loading, [aria-busy=true]"),
  );
  return page.locator("main").innerText();
}

/** What axe rates as serious or critical. */
export async function seriousFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(readFileSync(AXE, "utf8"));
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

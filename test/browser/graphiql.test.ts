import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Access } from "../../src/server/access/access.js";
import { loadShop } from "../graphql/shop.js";
import { clientFor, startAssay } from "../support/assay.js";
import { executablePath, launch, newTab } from "./support.js";

const TOKEN = "a-token-for-the-tests-of-graphiql";
const LINK = {
  query: "query Linked($id: ID!) { asset(id: $id) { name } }",
  variables: '{"id": "shop.Orders", "unused": "a+b & #c"}',
};

let assay;
let client;
beforeAll(async () => {
  assay = await startAssay({ ui: false, access: new Access({ ASSAY_ADMIN_TOKENS: `tester:${TOKEN}` }) });
  client = clientFor(assay.url, TOKEN);
});
afterAll(() => assay.stop());

it("has examples that answer on an empty database", async () => {
  for (const name of readdirSync("schema/examples")) {
    const example = readFileSync(`schema/examples/${name}`, "utf8");
    expect(await client.tryQuery(example, { since: "2026-01-01T00:00:00Z", checks: [] })).toEqual({
      data: expect.any(Object),
    });
  }
});

it("serves the page compressed and cached, even without the scorecard", async () => {
  const page = await fetch(`${assay.url}/?query=x`, { headers: { accept: "text/html" } });
  expect(page.url).toBe(`${assay.url}?query=x`);
  const [, script] = /<script[^>]* src="(\.[^"]+)"/.exec(await page.text());
  const { headers } = await fetch(new URL(script, page.url), {
    method: "HEAD",
    headers: { "accept-encoding": "gzip" },
  });
  expect(headers.get("content-encoding")).toBe("gzip");
  expect(headers.get("cache-control")).toContain("immutable");
  expect(Number(headers.get("content-length"))).toBeLessThan(300_000);
});

describe.skipIf(!executablePath)("GraphiQL (needs chromium on the PATH)", () => {
  let browser;
  let page;
  beforeAll(async () => {
    [browser] = await Promise.all([launch(), loadShop(client)]);
  });
  afterAll(() => browser.close());

  const EDITORS = {
    query: ".graphiql-query-editor .CodeMirror",
    tool: ".graphiql-editor-tool .graphiql-editor:not(.hidden) .CodeMirror",
    answer: ".result-window .CodeMirror",
  };
  const textOf = (editor) => page.locator(EDITORS[editor]).evaluate((node) => node.CodeMirror.getValue());
  const shows = (editor, text) =>
    vi.waitFor(async () => expect(await textOf(editor)).toMatch(text), { timeout: 20_000 });
  const run = () => page.locator(".graphiql-execute-button").click();
  const open = async (name) => (await page.getByTitle(name).click(), shows("query", `query ${name}`));
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));
  const titles = () => page.locator(".graphiql-tab-button").allInnerTexts();

  it("opens a link, takes a token as it suggests, keeps answers apart and searches descriptions", async () => {
    page = await newTab(browser, assay.url, { expected: /401/ });
    await page.goto(`/graphql?${new URLSearchParams(LINK)}`);
    await shows("query", LINK.query);
    expect(await textOf("tool")).toBe(LINK.variables);
    expect(await titles()).toHaveLength(7);

    await shows("answer", "needs a token");
    const suggested = (await textOf("answer")).split("\n").at(-1);
    await page.getByRole("button", { name: "Headers" }).click();
    await page.locator(EDITORS.tool).click();
    await page.keyboard.insertText(suggested.replace("<token>", TOKEN));
    await run();
    await shows("answer", '"name": "Orders"');

    // The first tab's answer is held back until the second has its own.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/graphql", async (route) => {
      if (route.request().postData().includes("DomainScores")) await held;
      await route.continue();
    });
    await open("DomainScores");
    await run();
    await open("FiveModels");
    await run();
    await shows("answer", "ruleAverage");
    const late = page.waitForEvent("requestfinished");
    release();
    await late;

    await page.getByLabel("Show Documentation Explorer").click();
    const matches = page.getByRole("list", { name: "Matches" }).locator("code");
    for (const [word, found] of [
      ["table", "Asset"],
      ["column", "Attribute"],
      ["trend", "Scored.scoreHistory"],
    ]) {
      await page.getByLabel("Search the docs").fill(word);
      await matches.getByText(found, { exact: true }).waitFor();
      expect((await matches.allInnerTexts()).slice(0, 5)).toContain(found);
    }
    await matches.getByText("Scored.scoreHistory").click();
    await page.locator(".graphiql-doc-explorer-title", { hasText: "scoreHistory" }).waitFor();

    expect(await textOf("answer")).toContain("ruleAverage");
    await open("DomainScores");
    await shows("answer", /"Commerce",[^]*"rounded": 90,\s+"band": "GREEN"/);
    await page.waitForURL(/#query=.*DomainScores/);
    expect((await stored()).includes(TOKEN)).toBe(false);
  });

  it("uses the scorecard's token, and renews the examples' variables but not the user's tabs", async () => {
    page = await newTab(browser, assay.url);
    await page.addInitScript((token) => sessionStorage.setItem("assay-token", token), TOKEN);
    await page.clock.setSystemTime("2026-03-09T12:00:00Z");
    await page.goto(`/graphql#${new URLSearchParams(LINK)}`);
    await shows("tool", LINK.variables);
    await open("WhatIfWeFixIt");
    await shows("tool", "shop.Orders#email@not_null");
    await run();
    await shows("answer", /"delta": [1-9]/);
    await open("WhyItDropped");
    await shows("tool", "2026-03-02T00:00:00Z");
    await page.waitForURL(/#query=.*WhyItDropped.*&variables=.*2026-03-02/);

    await page.clock.setSystemTime("2026-03-10T12:00:00Z");
    await page.reload();
    await shows("tool", "2026-03-03T00:00:00Z");
    await run();
    await shows("answer", "not_null on Orders.email");
    expect((await titles()).slice(5)).toEqual(["Confidence", "Linked"]);
  });
});

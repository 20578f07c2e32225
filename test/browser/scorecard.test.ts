import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadDemo } from "../../src/cli/demo/load.js";
import { DAY, formatInstant } from "../../src/model/time.js";
import { Access } from "../../src/server/access/access.js";
import { startHttp } from "../../src/server/http.js";
import { startAssay } from "../support/assay.js";
import { executablePath, launch, newTab, seriousFindings, settled, show } from "./support.js";

const FACTS = "marts.fct_deliveries";
const CHECK = `${FACTS}#order_id@relationship`;
const ROLES = ["read", "triage", "write", "admin"];
const secretOf = (role) => `${role}-secret-0123456789abcdef`;
const TOKENS = Object.fromEntries(
  ROLES.map((role) => [`ASSAY_${role.toUpperCase()}_TOKENS`, `${role}-user:${secretOf(role)}`]),
);

describe.skipIf(!executablePath)("the scorecard (needs chromium on the PATH)", () => {
  let browser, assay, issue;
  beforeAll(async () => {
    [browser, assay] = await Promise.all([launch(), startAssay()]);
  });
  afterAll(() => Promise.all([browser.close(), assay.stop()]));

  const tab = (options = {}, url = assay.url) => newTab(browser, url, options);
  const button = (page, name) => page.getByRole("button", { name, exact: true });

  async function serveBeside(options) {
    const server = await startHttp(assay.assay, {
      log: console.error,
      host: "127.0.0.1",
      port: 0,
      ...options,
    });
    let stopped;
    const stop = () => (stopped ??= server.stop());
    onTestFinished(stop);
    return { url: server.url, stop };
  }

  it("shows how to get a first score, and then shows it", async () => {
    const page = await tab();
    expect(await show(page, {})).toContain(`assay import target/ --url ${new URL(assay.url).origin}`);
    for (const name of ["groups", "assets", "pipelines", "issues", "gaps", "activity"])
      expect(await show(page, { page: name })).toMatch(/none yet|No \w+ matches|no asset to verify|no alert/);
    await show(page, {});
    await assay.record({
      id: "first",
      results: [{ asset: "orders", check: "valid", passed: 9999, failed: 1 }],
    });
    await button(page, "I have done that").click();
    // 99.99 must not look like 100.
    await page.locator(".headline", { hasText: "99.9" }).waitFor();
    await assay.reset();
  });

  it("keeps hostile names as text, and their links working", async () => {
    const name = `<img src=x onerror=alert(1)>"'&id=x#y@z%20/../\u202e${"w".repeat(150)}`;
    const groups = [{ kind: "DOMAIN", id: name, owner: name, assets: [name] }];
    await assay.apply({
      assets: [{ id: name, owner: name, upstream: ["constructor", "__proto__"] }],
      groups,
    });
    const exceptions = [{ key: name, record: { [name]: name } }];
    await assay.record({
      id: name,
      results: [{ asset: name, attribute: name, check: name, outcome: "FAIL", message: name, exceptions }],
    });
    const page = await tab({ viewport: { width: 375, height: 700 } });
    await show(page, {});
    const steps = [
      () => page.getByRole("group", { name: "Groups" }).getByRole("link"),
      () => page.getByRole("group", { name: "Assets" }).getByRole("link"),
      () => page.getByRole("link", { name: "Lineage" }),
      () => page.getByRole("link", { name: "Columns and checks" }),
      () => page.getByRole("group", { name: "Checks", exact: true }).getByRole("link"),
      () => page.getByRole("link", { name: "open the issue" }),
    ];
    for (const link of steps) {
      await link().click();
      const text = await settled(page);
      expect(text).toContain("<img src=x onerror=alert(1)>");
      expect(text).not.toContain("with that id");
      expect(await page.locator("main img").count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
    await assay.reset();
  });

  describe("on the demo", () => {
    beforeAll(async () => {
      await loadDemo(assay.assay.writer, Date.now());
      issue = (await assay.query(`{ check(id: "${CHECK}") { openIssue { id } } }`)).check.openIssue.id;
    });

    const PAGES = () => [
      [
        {},
        /Domains, worst first\s+Name[^]+?Logistics[^]+Purchasing\s+\?\s+100\s+, Unverified\s+0%, unverified/,
      ],
      [{ page: "groups", tab: "DATA_PRODUCT" }, /Delivery tracking/],
      [
        { page: "group", kind: "DATA_PRODUCT", id: "delivery-tracking" },
        /Carrier tracking feed[^]+Test health by week[^]+All tests/,
      ],
      [{ page: "assets", show: "unscored" }, /Basket experiment/],
      [{ page: "asset", id: FACTS }, /relationship on order_id/],
      [{ page: "asset", id: FACTS, tab: "why" }, /How it adds up[^]+not_null on delivered_at/],
      [{ page: "asset", id: FACTS, tab: "models" }, /Rule average[^]+Test health/],
      [{ page: "asset", id: "shop.customers", tab: "profiles" }, /Nulls[^]+: distinct values/],
      [
        { page: "asset", id: "shop.payments", tab: "profiles", column: "shop.payments#amount" },
        /amount: range and mean[^]+amount: histogram[^]+standard deviation \d/,
      ],
      [{ page: "asset", id: "shop.payments", tab: "segments" }, /Weighted score by provider\s+Segment/],
      [{ page: "asset", id: FACTS, tab: "lineage" }, /Delivery performance/],
      [{ page: "check", id: CHECK }, /Consistency[^]+Results over time[^]+Bad rows/],
      [{ page: "pipelines" }, /Delivery build/],
      [{ page: "pipeline", id: "delivery-build" }, /Execution time[^]+Failed/],
      [{ page: "issues", pick: "all" }, /issues selected[^]+Likely cause: \w+ on Carrier tracking feed/],
      [{ page: "issue", id: issue }, /nearest first[^]+Carrier tracking feed/],
      [{ page: "gaps" }, /Basket experiment\s+Unchecked asset/],
      [{ page: "activity", tab: "audit" }, /Check muted/],
      [{ page: "asset", id: "nowhere" }, /There is no asset with that id/],
    ];

    it("shows every page with no serious finding, and asks for no list without a limit", async () => {
      const page = await tab();
      const queries = new Set();
      page.on("request", (request) => request.postData() && queries.add(request.postDataJSON().query));
      for (const [params, content] of PAGES()) {
        expect(await show(page, params)).toMatch(content);
        expect(await page.getByRole("alert").count()).toBe(0);
        expect(await seriousFindings(page), JSON.stringify(params)).toEqual([]);
      }
      const connections = [...queries].flatMap(
        (query) => query.match(/\w+(\([^)]*\))? {\s+(totalCount|nodes)\b/g) ?? [],
      );
      expect(connections.length).toBeGreaterThan(20);
      expect(connections.filter((field) => !/first:|^lineageGraph/.test(field))).toEqual([]);
    });

    it("fits a phone, in dark mode", async () => {
      const page = await tab({ viewport: { width: 375, height: 700 }, colorScheme: "dark" });
      for (const [params] of PAGES()) {
        await show(page, params);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), JSON.stringify(params)).toBe(
          375,
        );
        if (!params.page || params.page === "issues") expect(await seriousFindings(page)).toEqual([]);
      }
    });

    it("loads its first page in under 300 KB, and lets the browser keep it", async () => {
      const page = await tab({ extraHTTPHeaders: { "accept-encoding": "gzip" } });
      const responses = [];
      page.on("response", (response) => response.request().method() === "GET" && responses.push(response));
      await show(page, {});
      const headers = await Promise.all(responses.map((response) => response.allHeaders()));
      expect(headers.length).toBeGreaterThan(3);
      expect(headers.reduce((bytes, one) => bytes + Number(one["content-length"]), 0)).toBeLessThan(300_000);
      const [document, ...files] = headers;
      expect(document["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
      expect(files.filter((one) => !one["cache-control"].includes("immutable"))).toEqual([]);
    });

    it("is searched from the keyboard, and keeps its whole state in the address", async () => {
      const page = await tab();
      await show(page, {});
      await page.keyboard.press("/");
      await page.getByRole("combobox", { name: "Search" }).waitFor();
      await page.keyboard.type("fct_deliveries");
      await page.getByRole("option", { name: /^Delivery facts/, selected: true }).waitFor();
      expect(await seriousFindings(page)).toEqual([]);
      await page.keyboard.press("Enter");
      await page.getByRole("link", { name: "Calculation" }).press("Enter");
      await page.getByLabel("Model", { exact: false }).first().selectOption("RULE_AVERAGE");
      await page.getByLabel(/What if I fix relationship/).check();

      const { whatIf } = await assay.query(
        `{ whatIf(subject: { kind: ASSET, id: "${FACTS}" }, model: RULE_AVERAGE, fixChecks: ["${CHECK}"]) { to { value } } }`,
      );
      await page.reload();
      await settled(page);
      expect(await page.locator(".what-if").innerText()).toContain(whatIf.to.value.toFixed(1));

      await page.getByLabel("As of").fill(formatInstant(Date.now() - 10 * DAY).slice(0, 10));
      await page.locator(".headline.good").waitFor();
      // The controls replace the address, so only the tab and the search are steps back.
      await page.goBack();
      await page.goBack();
      await page.getByRole("heading", { name: "Data quality" }).waitFor();
    });

    it("triages in bulk, takes a comment, and mutes a check", async () => {
      const page = await tab();
      await show(page, { page: "issues", asset: FACTS });
      await page.getByLabel("Select all").check();
      await page.getByLabel("New status").selectOption("INVESTIGATING");
      await page.getByLabel("Assign to").fill("on-call");
      await button(page, "Apply").click();
      await page.locator("option", { hasText: "Investigating (3)" }).waitFor({ state: "attached" });
      const assigned = await assay.query('{ issues(filter: { assignee: "on-call" }) { totalCount } }');
      expect(assigned.issues.totalCount).toBe(3);

      await show(page, { page: "issue", id: issue });
      await page.getByLabel("Comment").fill("The carrier has been told");
      await button(page, "Comment").click();
      await page.locator(".activity", { hasText: "The carrier has been told" }).waitFor();
      await button(page, "Mute this check…").click();
      await page.getByLabel("Reason").fill("Waiting for the carrier");
      await button(page, "Mute").click();
      await page.locator(".activity", { hasText: "Waiting for the carrier" }).waitFor();
      await button(page, "Unmute").click();
      await button(page, "Mute this check…").waitFor();
    });

    it("asks for a token, keeps it for the tab, and offers only what its role may do", async () => {
      const { url } = await serveBeside({ access: new Access(TOKENS) });
      const page = await tab({ expected: /status of 401/ }, url);
      const signIn = async (secret) => (
        await page.getByLabel("Token").fill(secret),
        button(page, "Sign in").click()
      );
      const stored = () => page.evaluate(() => [sessionStorage.length, localStorage.length]);
      await page.goto(`/?${new URLSearchParams({ page: "issue", id: issue })}`);
      await signIn("wrong");
      await page.getByText("did not accept that token").waitFor();
      expect(await seriousFindings(page)).toEqual([]);

      for (const [rank, role] of ROLES.entries()) {
        if (role === "admin") await page.getByLabel("Remember it").check();
        await signIn(secretOf(role));
        await page.getByText(`${role}-user`).waitFor();
        const text = [
          await show(page, { page: "issue", id: issue }),
          await show(page, { page: "activity" }),
        ].join();
        const offered = ["Details", "Mute this check", "Failing rows", "Audit log"].map((words) =>
          text.includes(words),
        );
        expect(offered, role).toEqual(ROLES.map((_, needed) => rank >= needed));
        expect(await stored()).toEqual(role === "admin" ? [0, 1] : [1, 0]);
        await button(page, "Sign out").click();
        expect(await stored()).toEqual([0, 0]);
      }
    });

    it("says when the server is away, and recovers by itself", async () => {
      const server = await serveBeside({});
      const page = await tab({ expected: /net::ERR_/ }, server.url);
      await show(page, { page: "asset", id: FACTS });
      await server.stop();
      await page.getByLabel("Model").first().selectOption("TEST_HEALTH");
      await page.getByText("Cannot reach the server").first().waitFor();
      // The other model's score must not stay on the page as if it were this one's.
      expect(await page.locator(".headline").count()).toBe(0);
      await serveBeside({ port: Number(new URL(server.url).port) });
      await page.locator(".headline").waitFor();
      await page.getByText("Cannot reach the server").first().waitFor({ state: "detached" });
    });
  });

  it("is left out with --no-ui, and / then leads to GraphiQL", async () => {
    const { url } = await serveBeside({ ui: false });
    const response = await fetch(new URL("/", url), { redirect: "manual" });
    expect([response.status, response.headers.get("location")]).toEqual([302, "graphql"]);
  });
});

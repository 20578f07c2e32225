import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { DIMENSIONS } from "../../src/model/vocabulary.js";
import { bearer, send, startBeside, TOKENS, urlBeside } from "../server/support.js";
import { startAssay } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";

const NOW = "2026-03-10T12:00:00.000Z";
const clock = () => Date.parse(NOW);
const MARKUP = '=<img src=x>|"@ana"';
const FILE = "s3://lake/a.b/events.svg";

let assay, folder;
const cli = (args, terminal = {}) => runCli([...args, "--url", assay.url], terminal);

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "assay-reports-"));
  assay = await startAssay({ clock });
  await assay.apply(
    {
      assets: [
        { id: "orders", name: MARKUP },
        { id: FILE },
        { id: "silent", staleAfterHours: 24 },
        { id: "bare" },
      ],
      groups: [{ kind: "DOMAIN", id: "sales", owner: "sales-team", target: 95, assets: ["orders"] }],
    },
    "2026-03-01T00:00:00Z",
  );
  const run = (day, results) => assay.record({ id: day, at: `2026-03-${day}T06:00:00Z`, results });
  const on = (attribute, check, outcome) => ({ asset: "orders", attribute, check, outcome });
  await run("02", [
    on("id", "unique", "FAIL"),
    on("email", "not_null", "PASS"),
    { asset: "silent", attribute: "id", check: "unique", outcome: "PASS" },
  ]);
  await run("08", [
    on("id", "unique", "PASS"),
    { asset: "orders", attribute: "email", check: "not_null", passed: 1, failed: 1 },
    { asset: FILE, attribute: "id", check: "not_null", passed: 99_999, failed: 1 },
    { asset: "bare", attribute: "id", check: "unique", outcome: "ERROR" },
  ]);
});
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await assay.stop();
});

describe("assay report", () => {
  const markdown = async (...args) => (await cli(["report", ...args, "--format", "markdown"])).stdout;
  const section = (text, title) => text.split("\n## ").find((part) => part.startsWith(title));

  it("says where a domain stands, what changed and who should act", async () => {
    const text = await markdown("sales");
    expect(text).toContain("- **Score:** ▲ **75.0** fair");
    expect(text).toContain("- **Change:** +25.00 from 50.0");
    expect(text).toContain("✕ Missed 95");
    expect(section(text, "Trend")).toContain(
      "| 2026-03-07 | ■ **50.0** poor | 100% |\n| 2026-03-08 | ▲ **75.0**",
    );
    expect(section(text, "What changed")).toContain("| 100 → 50.0 | −25.00 |");
    expect(section(text, "What to fix first")).toContain("| `sales-team` | 25.00 |");
    expect(section(text, "Issues opened: 1")).toContain("`orders#email@not_null`");
    expect(section(text, "Issues closed: 1")).toContain("| Mar 2 | Mar 8 |");
    expect(text).toContain('| `=<img src=x>\\|"@ana"` |');
  });

  it("counts the issues of its own period", async () => {
    const earlier = await markdown("sales", "--as-of", "2026-03-05");
    expect(section(earlier, "Issues opened: 1")).toMatch(/1 issue was open at the end[^]*\| Mar 2 \| – \|/);
    expect(earlier).toContain("Issues closed: 0");
    expect(await markdown("sales", "--since", "1d")).toMatch(/Issues opened: 0[^]*Issues closed: 0/);
  });

  it("keeps names as text in a page that loads nothing, and flatters no score", async () => {
    const { stdout } = await cli(["report"]);
    expect(stdout).toContain("<bdi>=&#60;img src=x&#62;|&#34;@ana&#34;</bdi>");
    expect(stdout).not.toMatch(/<(img|script|link)|NaN|undefined/);
    expect(stdout).toMatch(/events.svg<\/bdi><\/td><td><span[^>]*>● 99.9</);
    expect(stdout).toMatch(/silent<\/bdi><\/td><td><span class="badge unverified dashed"[^>]*>\? 100</);
    expect(stdout).toContain("has been silent for 8 days");
  });

  it.each([["orders"], ["orders#email"], ["orders#id@unique"], ["bare"]])("reports on %s", async (id) => {
    expect(await cli(["report", id])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("</html>"),
    });
  });
});

describe("badges", () => {
  const badge = (path, url = assay.url, token = undefined) =>
    send(new URL(`/badge/${path}`, url), { headers: bearer(token) });

  it.each([
    ["asset/orders.svg", 200, ": 75.0, fair"],
    ["Attribute/ORDERS%23email.svg", 200, ": 50.0, poor"],
    ["check/orders%23id@unique.svg", 200, ": 100, good"],
    [`asset/${FILE}.svg`, 200, ": 99.9, good"],
    [`asset/${encodeURIComponent(FILE)}.svg`, 200, ": 99.9, good"],
    ["asset/silent.svg", 200, ": 100, unverified"],
    ["asset/bare.svg", 200, ": no score"],
    ["domain/sales.svg?model=rule-average", 200, " (rule average): 75.0, fair"],
    ["domain/orders.svg", 404, ": not found"],
    ["check/orders@%00.svg", 404, ": not found"],
    ["table/orders.svg", 404, ": unknown kind"],
    ["asset/orders.svg?model=best", 400, ": unknown model"],
  ])("%s", async (path, status, title) => {
    const reply = await badge(path);
    expect(reply).toMatchObject({
      status,
      text: expect.stringContaining(`<title>data quality${title}</title>`),
    });
    expect(reply.headers).toMatchObject({
      "content-type": "image/svg+xml; charset=utf-8",
      "content-security-policy": "default-src 'none'; sandbox",
      "cache-control": status === 200 ? "private, max-age=60, must-revalidate" : "no-store",
    });
  });

  it("names a broken escape", async () => {
    expect(await badge("asset/100%.svg")).toMatchObject({
      status: 400,
      text: expect.stringContaining("%25"),
    });
  });

  it("opens badges, and nothing else, when they are public", async () => {
    const url = await urlBeside(assay, { env: TOKENS, publicBadges: true });
    expect((await badge("asset/orders.svg", url)).headers["cache-control"]).toMatch(/^public/);
    expect((await send(url, { body: { query: "{ __typename }" } })).status).toBe(401);
  });

  it("is the same from assay score, whose verdict stays out of the image", async () => {
    expect(await cli(["score", "silent", "--format", "svg", "--min-confidence", "50"])).toMatchObject({
      status: 1,
      stdout: `${(await badge("asset/silent.svg")).text}\n`,
    });
  });
});

describe("assay export", () => {
  const ASSETS = ["export", "--from", "2026/03/07", "--to", "2026-03-08", "--kinds", "asset"];
  const records = ({ stdout }) =>
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  it("gives each day's scores by dimension, with cells that no spreadsheet runs", async () => {
    const rows = parse((await cli(ASSETS)).stdout, { columns: true });
    const of = (wanted) => rows.filter(({ id }) => id === wanted);
    expect(of("orders").map((row) => [row.date, row.dimension, row.score, row.confidence].join(" "))).toEqual(
      [
        "2026-03-07 ALL 50 100",
        "2026-03-07 COMPLETENESS 100 100",
        "2026-03-07 UNIQUENESS 0 100",
        "2026-03-08 ALL 75 100",
        "2026-03-08 COMPLETENESS 50 100",
        "2026-03-08 UNIQUENESS 100 100",
      ],
    );
    expect(of("orders")[0].name).toBe(`'${MARKUP}`);
    expect(of("silent")[0]).toMatchObject({ score: "100", confidence: "0", unverified: "true" });
    expect(Number(of(FILE).at(-1).score)).toBeCloseTo(99.999, 6);
    expect(of("bare").at(-1)).toMatchObject({ dimension: "UNIQUENESS", score: "", confidence: "0" });
  });

  it("asks for every dimension", () => {
    const document = readFileSync("src/cli/operations/export.graphql", "utf8");
    const asked = [...document.matchAll(/(\w+): score\([^)]*dimension: \1\)/g)].map(([, name]) => name);
    expect(asked).toEqual(DIMENSIONS);
  });

  it("ends days in the zone given, over a change of the clocks, and stops at now", async () => {
    const flags =
      "--from 4d --to 2026-12-31 --kinds domain --no-dimensions --time-zone America/New_York --format jsonl";
    expect(
      records(await cli(["export", ...flags.split(" ")])).map(({ date, as_of }) => [date, as_of]),
    ).toEqual([
      ["2026-03-07", "2026-03-08T04:59:59.999Z"],
      ["2026-03-08", "2026-03-09T03:59:59.999Z"],
      ["2026-03-09", "2026-03-10T03:59:59.999Z"],
      ["2026-03-10", expect.stringMatching(/^2026-03-10T12:00:00/)],
    ]);
  });

  it("gives the same rows from a server with tight limits", async () => {
    const url = await urlBeside(assay, { clock, maxNodes: 90 });
    expect(await runCli([...ASSETS, "--url", url])).toEqual(await cli(ASSETS));
  });

  it("cannot look complete when the server goes away midway", async () => {
    const server = await startBeside(assay, { clock });
    let stopped;
    onTestFinished(() => stopped ?? server.stop());
    let text = "";
    const result = await runCli([...ASSETS, "--url", server.url], {
      // The export must wait for its reader, or the second day would be fetched before the server stops.
      write: async (chunk) => {
        text += chunk;
        await (stopped ??= server.stop());
      },
    });
    expect(result.status).toBe(3);
    expect(text).toContain("2026-03-07");
    expect(() => parse(text + result.stdout)).toThrow("Quote Not Closed");
  });

  it("replaces a file only with a whole export", async () => {
    const file = join(folder, "scores.jsonl");
    writeFileSync(file, "earlier");
    const args = [...ASSETS, "--output", file, "--url", assay.url];
    expect((await startCli(args).stop()).status).toBe(3);
    expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["scores.jsonl"], "earlier"]);
    await runCli(args);
    expect(records({ stdout: readFileSync(file, "utf8") })).toContainEqual(
      expect.objectContaining({ name: MARKUP, score: 75 }),
    );
  });

  it.each([
    ["03/04/2026", "year first"],
    ["2026-03-11", "must not be after"],
    ["1026-03-01", "more than 3660 days"],
  ])("refuses --from %s", async (from, words) => {
    expect(await cli(["export", "--from", from])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  });
});

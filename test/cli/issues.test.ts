import { beforeEach, describe, expect, it } from "vitest";
import { day, useAssay } from "../ingest/helpers.js";
import { runCli } from "../support/cli.js";

const assay = useAssay();

const EMAIL = `orders#email@not_null@${day(3)}`;
const UNIQUE = `orders#id@unique@${day(1)}`;
const RAW = `raw@freshness@${day(2)}`;

const cli = (...args) => runCli([...args, "--url", assay.url]);
const json = async (...args) => JSON.parse((await cli(...args, "--json")).stdout);
const ids = async (...args) => (await json("issues", ...args)).nodes.map(({ id }) => id);

beforeEach(async () => {
  await assay.apply({
    assets: [{ id: "raw" }, { id: "orders", owner: "sales-team", upstream: ["raw"] }],
    groups: [{ kind: "DOMAIN", id: "sales", assets: ["orders"] }],
  });
  const unique = { asset: "orders", attribute: "id", check: "unique" };
  await assay.record({
    id: "results",
    at: day(4),
    results: [
      { ...unique, at: day(1), outcome: "FAIL" },
      { ...unique, at: day(2), outcome: "PASS" },
      { asset: "raw", check: "freshness", at: day(2), outcome: "ERROR" },
      { asset: "orders", attribute: "email", check: "not_null", at: day(3), passed: 6, failed: 4 },
    ],
  });
});

describe("assay issues", () => {
  it("lists the open issues", async () => {
    expect((await cli("issues")).stdout.split("\n")).toEqual([
      "2 open issues: 2 new",
      "",
      "Status  Assignee    Issue",
      `new     sales-team  ${EMAIL}`,
      `new     -           ${RAW}`,
      "",
    ]);
    expect((await cli("issues", "--limit", "1")).stdout).toContain("and 1 more; --limit shows more");
    expect((await cli("issues", "--status", "fixed")).stdout).toBe("No open issues match.\n");
  });

  it("filters, orders and counts", async () => {
    const all = ["--state", "all"];
    for (const [args, expected] of [
      [
        [...all, "--order", "oldest"],
        [UNIQUE, RAW, EMAIL],
      ],
      [["--state", "closed"], [UNIQUE]],
      [
        ["sales", ...all],
        [EMAIL, UNIQUE],
      ],
      [["raw"], [RAW]],
      [["orders#ID", ...all], [UNIQUE]],
      [["orders#email@not_null", ...all], [EMAIL]],
      [["--assignee", "SALES-team"], [EMAIL]],
      [
        ["--dimension", "uniqueness,completeness", ...all],
        [EMAIL, UNIQUE],
      ],
      [["--search", "fresh"], [RAW]],
      [["--since", "2026-03-02", "--until", "2026-03-02", ...all], [RAW]],
    ])
      expect(await ids(...args), args.join(" ")).toEqual(expected);
    expect((await cli("issues", ...all, "--count-by", "domain", "--format", "csv")).stdout).toBe(
      "domain,issues\nsales,2\n,1\n",
    );
  });

  it("shows an issue with its cause and activity, and keeps users' text as text", async () => {
    await cli("triage", EMAIL, "--note", "=1+1", "--comment", "one\n\u001b[2Jtwo");
    expect((await cli("issues", EMAIL)).stdout.split("\n")).toEqual([
      EMAIL,
      "Status    new",
      "Assignee  sales-team",
      "Note      =1+1",
      "Opened    2026-03-03 12:00 UTC",
      "Latest    FAIL at 2026-03-03 12:00 UTC, with 4 failing rows",
      "",
      "Likely cause: open issues upstream, nearest first",
      "Status  Assignee  Issue",
      `new     -         ${RAW}`,
      "",
      "Activity",
      "2026-03-20 12:00 UTC  triage   Noted: =1+1",
      "2026-03-20 12:00 UTC  comment  one",
      "                               \\u001b[2Jtwo",
      "",
    ]);
    expect((await cli("issues", "--format", "csv")).stdout).toContain(`${EMAIL},NEW,sales-team,'=1+1,`);
  });
});

describe("assay triage", () => {
  it("takes issues and checks, and clears with empty text", async () => {
    const done = await cli(
      "triage",
      "raw@freshness",
      RAW,
      UNIQUE,
      "--status",
      "no-action-needed",
      "--assignee",
      "ana",
      "--note",
      "seen",
    );
    expect(done.stdout).toContain("Triaged 2 issues.");
    expect(await ids("--state", "all", "--status", "no-action-needed", "--assignee", "ana")).toEqual([
      RAW,
      UNIQUE,
    ]);
    expect((await json("triage", UNIQUE, "--assignee", "", "--note", "")).issues).toMatchObject([
      { status: "NO_ACTION_NEEDED", assignee: "sales-team", note: null },
    ]);
  });

  it("refuses bad input, and then stores nothing", async () => {
    const fixed = ["--status", "fixed"];
    for (const [args, message] of [
      [["triage", RAW], "say what to do"],
      [["triage", RAW, "orders#id@unique", ...fixed], "has no open issue"],
      [["triage", RAW, "orders", ...fixed], 'no issue or check has the id "orders"'],
      [["triage", RAW, ...fixed, "--comment", " "], "--comment: must not be blank"],
      [["triage", RAW, "--assignee", " ", "--comment", "hello"], "--assignee: must not be blank"],
      [["issues", RAW, ...fixed], "assay triage changes it"],
      [["issues", `raw@freshness@${day(1)}`], "no issue has the id"],
      [["issues", "--until", "soon"], "--until: must be"],
    ])
      expect(await cli(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(await json("issues", RAW)).toMatchObject({ status: "NEW", activity: [] });
  });
});

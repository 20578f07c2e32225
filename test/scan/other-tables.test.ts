import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { POSTGRES_URL } from "../support/database.js";
import { countsOf, useSource } from "./source.js";

// Roles belong to the whole server, so a built-in one stands for a reader who is subject to row security.
const READER = "pg_read_all_data";

const source = useSource(`
  CREATE TABLE accounts AS SELECT id, CASE WHEN id = 1 THEN 'a@x.io' END AS email FROM generate_series(1, 10) id;
  CREATE TABLE events (id integer, email text) PARTITION BY RANGE (id);
  CREATE TABLE events_all PARTITION OF events DEFAULT;
  INSERT INTO events SELECT * FROM accounts;
  ALTER TABLE accounts ENABLE ROW LEVEL SECURITY;
  ALTER TABLE events ENABLE ROW LEVEL SECURITY;
  CREATE POLICY own ON accounts USING (id = 1);
  CREATE POLICY own ON events USING (id = 1);
  CREATE SCHEMA shown;
  CREATE VIEW shown.accounts AS SELECT * FROM accounts;
  CREATE VIEW shown.events AS SELECT * FROM events;
  ALTER VIEW shown.accounts OWNER TO ${READER};
  ALTER VIEW shown.events OWNER TO ${READER};
  CREATE VIEW shown.nested AS SELECT * FROM shown.accounts;
  CREATE TABLE logins AS SELECT 1 AS account, repeat('9', 40) AS long`);

const EMAIL = { type: "not_null", column: "email" };
const HIDDEN = expect.stringMatching(/^ERROR: .*row-level security.*BYPASSRLS.*visibleRowsOnly/);

async function scanned(assets, flags = []) {
  const { stdout } = await source.scan(assets, ["--json", ...flags]);
  return JSON.parse(stdout).results.map(countsOf);
}

describe("under row security", () => {
  it("a check that could miss rows is an ERROR, and its table gets no profile", async () => {
    const assets = ["accounts", "events", "nested"].map((name) => ({
      table: `shown.${name}`,
      checks: [EMAIL],
    }));
    expect(await scanned(assets)).toEqual([HIDDEN, HIDDEN, HIDDEN]);
    expect(await source.stored("SELECT 1 FROM profile")).toEqual([]);
  });

  it("so is one that reads such a table on the side, and no other", async () => {
    const checks = [
      { type: "relationship", column: "account", to: "shown.accounts.id" },
      { type: "reconciliation", of: "count", to: "shown.accounts" },
      { type: "custom", expression: "NOT EXISTS (SELECT FROM shown.accounts WHERE email IS NULL)" },
      { type: "not_null", column: "account" },
    ];
    expect(await scanned([{ table: "logins", checks }])).toEqual([HIDDEN, HIDDEN, HIDDEN, [1, 0, 0, 0, 0]]);
  });

  it("visibleRowsOnly holds for its own asset, and a role that sees all rows needs none", async () => {
    const assets = [
      { table: "shown.accounts", visibleRowsOnly: true },
      { table: "shown.events" },
      { table: "accounts" },
    ];
    expect(await scanned(assets.map((asset) => ({ ...asset, checks: [EMAIL] })))).toEqual([
      [1, 0, 0, 0, 0],
      HIDDEN,
      [1, 9, 0, 0, 0],
    ]);
  });

  it("a contract can say so too", async () => {
    const contract =
      "{ apiVersion: v3.1.0, kind: DataContract, schema: [{ name: shown.accounts, quality: [{ metric: rowCount, mustBe: 2 }] }]";
    expect(await scanned(`${contract} }`)).toEqual([HIDDEN]);
    expect(
      await scanned(`${contract}, customProperties: [{ property: visibleRowsOnly, value: true }] }`),
    ).toEqual(["FAIL: the row count is 1, and must be 2"]);
  });

  it.runIf(POSTGRES_URL)("a table that the role reads directly is an ERROR too", async () => {
    const from = new URL(source.from());
    from.searchParams.set("options", `-crole=${READER}`);
    const assets = ["accounts", "events", "events_all"].map((table) => ({ table, checks: [EMAIL] }));
    expect(await scanned(assets, ["--from", from.href])).toEqual([HIDDEN, HIDDEN, [1, 9, 0, 0, 0]]);
  });

  it("--suggest proposes nothing from the visible rows, and says why", async () => {
    const { stdout, stderr } = await source.cli(["scan", "--suggest", "shown"]);
    expect(parse(stdout).assets.map(({ checks }) => checks)).toEqual([[], [], []]);
    expect(stderr).toMatch(/shown.nested gets no checks: .*row-level security/);
  });
});

describe("a reconciliation", () => {
  const count = { type: "reconciliation", of: "count", to: "events" };

  it("also checks the other table, by the id that the file gives it", async () => {
    const checks = [count, { ...count, key: "unlisted", to: "accounts", tolerance: "10%" }];
    expect(
      await scanned([
        { table: "logins", id: "logins", checks },
        { table: "public.events", id: "log" },
      ]),
    ).toEqual([
      "FAIL: the count is 1 here and 10 in events",
      "FAIL: the count is 1 here and 10 in accounts, more than 10% apart",
    ]);
    const { asset } = await source.query(
      `{ asset(id: "logins") { checks { nodes { alsoChecks { id } } } } }`,
    );
    expect(asset.checks.nodes.flatMap(({ alsoChecks }) => alsoChecks.map(({ id }) => id))).toEqual([
      "log",
      `${source.database()}.public.accounts`,
    ]);
  });

  it("is an ERROR where it cannot compare", async () => {
    const checks = [
      { ...count, to: "gone" },
      { ...count, toWhere: "account = 1" },
      { ...count, of: "sum", column: "long", to: "logins.long" },
    ];
    expect((await source.results("logins", checks)).map(countsOf)).toEqual([
      "ERROR: table gone does not exist",
      'ERROR: column "account" does not exist',
      "ERROR: values with too many digits to add exactly: 1 here and 1 in logins.long",
    ]);
  });
});

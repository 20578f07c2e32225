import { once } from "node:events";
import { createServer } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { runCli } from "../support/cli.js";
import { newPostgres, POSTGRES_URL } from "../support/database.js";
import { SHOP } from "./fixtures.js";
import { countsOf, useSource } from "./source.js";

const { results, scan, cli, sql, query, stored, database, from } = useSource(`${SHOP}
  CREATE TABLE shop.big AS
    SELECT n, CASE WHEN n <= 500 THEN (n + 1) / 2 WHEN n <= 7000 THEN n END AS code FROM generate_series(1, 10000) n;
  CREATE TABLE shop.layers AS SELECT 
    jsonb_build_object('a', 1, 'b', CASE WHEN n <= 8 THEN 1 END, 'c', n <= 7) AS doc FROM generate_series(1, 10) n;
  CREATE TABLE shop.segments (part text, x int, y int);
  INSERT INTO shop.segments VALUES ('A', 1, 1), ('A', 1, -1);
  INSERT INTO shop.segments SELECT 'B', n - 2, NULL FROM generate_series(1, 10) n;
  CREATE TABLE shop.spread AS SELECT vast, repeat('😀', 201) AS word, '1'::jsonb AS doc
    FROM unnest('{1e400, 1e-400, 4, NaN}'::numeric[]) vast;
  CREATE SEQUENCE shop.counter;
  CREATE FUNCTION shop.wipe() RETURNS boolean LANGUAGE sql AS 'DELETE FROM shop.customers RETURNING true';`);

const scoreOf = async (id = "scanned") =>
  (await query(`query ($id: ID!) { asset(id: $id) { score { value } } }`, { id })).asset.score.value;
const sound = { type: "not_null", column: "email" };
const orders = (...checks) => [{ table: "shop.orders", checks }];

describe("a DATABASE_URL that names the scanned database", () => {
  const stdin = JSON.stringify({ assets: orders(sound) });
  const scanInto = (url) => runCli(["scan", "-", "--from", url], { stdin, env: { DATABASE_URL: url } });

  it("is refused, and gets none of Assay's tables", async () => {
    // The embedded source is a copy of a migrated database.
    await sql("DROP TABLE IF EXISTS assay_migrations");
    expect(await scanInto(from())).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("DATABASE_URL"),
    });
    expect(await sql("SELECT to_regclass('assay_migrations') AS found")).toEqual([{ found: null }]);
  });

  it.skipIf(!POSTGRES_URL)("is used once it has those tables", async () => {
    const { location, flags, drop } = await newPostgres();
    onTestFinished(drop);
    await runCli(["migrate", ...flags]);
    expect(await scanInto(location.url)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("created"),
    });
  });
});

it("stores what each check tests", async () => {
  await results("shop.segments", [{ type: "range", column: "x", min: 0, where: "part = 'A'", weight: 5 }]);
  expect((await query("{ checks { nodes { definition } } }")).checks.nodes[0].definition).toEqual({
    test: "range",
    arguments: { column: "x", min: "0" },
    filter: "part = 'A'",
  });
});

describe("the scores of a scan", () => {
  it("leave nulls out of unique", async () => {
    const { stdout } = await scan([{ table: "shop.big", checks: [{ type: "unique", column: "code" }] }]);
    expect(stdout).toContain("shop.big: 1 check, 1 failed\n  FAIL  code@unique: 500 of 7000 rows\n");
    expect((await cli(["score", database()])).stdout).toContain("92.86");
  });

  it("have two layers in a JSON column", async () => {
    await results("shop.layers", [
      { type: "not_null", column: "doc", path: "a" },
      { type: "not_null", column: "doc", path: "b" },
      { type: "pattern", column: "doc", pattern: "true" },
    ]);
    expect(await scoreOf()).toBe(80);
  });

  it("have four levels under groupBy", async () => {
    await results(
      "shop.segments",
      ["x", "y"].map((column) => ({ type: "range", column, min: 0, groupBy: "part" })),
    );
    expect(await scoreOf()).toBe(82.5);
  });

  it("meet the gate", async () => {
    expect(await scan(orders(sound), ["--fail-under", "66"])).toMatchObject({ status: 0 });
    expect(await scan(orders(sound), ["--fail-under", "67"])).toMatchObject({ status: 1 });
    expect((await scan(orders(sound), ["--min-confidence", "100"])).stdout).toContain(
      "confidence reaches 100",
    );
    expect(await scan(orders({ ...sound, threshold: 60 }), ["--fail-on", "fail"])).toMatchObject({
      status: 0,
    });
    expect(
      await scan(orders(sound, { type: "unique", column: "gone" }), ["--fail-on", "error"]),
    ).toMatchObject({ status: 1 });
  });
});

describe("a check that cannot run", () => {
  const custom = (expression) => ({ type: "custom", expression });

  it("is an ERROR, and the others still run", async () => {
    const faulty = [
      [custom("id >"), "syntax error"],
      [custom("true) OR (false"), "syntax error"],
      [custom("true /*"), "unterminated"],
      [custom("id"), "must be type boolean"],
      [custom("1 / (id - 3) > 0"), "division by zero"],
      [{ type: "not_null", column: "gone" }, 'column "gone" of shop.orders does not exist'],
      [{ type: "not_null", column: "id", path: "a" }, "path needs a column of JSON or text"],
      [{ type: "pattern", column: "email", pattern: "(" }, "invalid regular expression"],
      [{ type: "relationship", column: "id", to: "shop.gone.id" }, "table shop.gone does not exist"],
    ];
    const found = await results("shop.orders", [sound, custom("id > 1"), ...faulty.map(([check]) => check)]);
    expect(found.map(countsOf)).toEqual([
      [4, 2, 0, 0, 0],
      [5, 1, 0, 0, 0],
      ...faulty.map(([, message]) => expect.stringMatching(`^ERROR: .*${message}`)),
    ]);
    expect((await results("shop.gone", [sound])).map(countsOf)).toEqual([
      "ERROR: table shop.gone does not exist",
    ]);
  });

  it("is one with too many segments", async () => {
    const grouped = { type: "not_null", column: "code", groupBy: "n" };
    const [all, ...few] = await results("shop.big", [grouped, { ...grouped, where: "n < 3" }]);
    expect(countsOf(all)).toContain("ERROR: groupBy gives more than 1000 segments");
    expect(few.map(({ segment }) => segment).sort()).toEqual(["1", "2"]);
  });

  it.skipIf(!POSTGRES_URL)("is one that takes too long", async () => {
    const found = await results("shop.orders", [sound, custom("pg_sleep(60) IS NULL")], ["--timeout", "1"]);
    expect(found.map(countsOf)).toEqual([[4, 2, 0, 0, 0], expect.stringContaining("--timeout is 1 seconds")]);
  });

  it("is one that tries to write, and the source stays as it was", async () => {
    const writes = [
      "shop.wipe()",
      "nextval('shop.counter') > 0",
      "true); COMMIT; DELETE FROM shop.customers; SELECT (true",
      "true); SET TRANSACTION READ WRITE; SELECT (shop.wipe()",
      "set_config('transaction_read_only', NULL, true) || nextval('shop.counter') <> ''",
      "query_to_xml('SELECT set_' || 'config(''transaction_read_only'', NULL, true), nextval(''shop.counter'')', true, true, '') IS NULL",
    ];
    const checks = writes.flatMap((text) => [
      custom(text),
      { ...sound, where: text },
      { ...sound, ignore: text },
    ]);
    expect((await results("shop.orders", checks)).map(({ outcome }) => outcome)).toEqual(
      checks.map(() => "ERROR"),
    );
    expect(await sql("SELECT is_called, (SELECT count(*) FROM shop.customers) FROM shop.counter")).toEqual([
      { is_called: false, count: "2" },
    ]);
  });
});

describe("assay scan", () => {
  it("reports each mistake in the file with its line, before it connects", async () => {
    const file = `assets:
      - table: shop.orders
        colour: red
        checks:
          - { type: not_nul, column: id }
          - { type: range, colum: id, min: 1 }
          - { type: range, column: id }
          - { type: custom, expression: "true", groupBy: id }`;
    const { status, stderr } = await scan(file, [
      "--from",
      `postgres://127.0.0.1:${await closedPort()}/none`,
    ]);
    expect(status).toBe(2);
    expect(stderr.match(/yaml:\d+: \S+ \w+ \w+/g)).toEqual([
      "yaml:3: assets[0].colour: is not",
      "yaml:5: assets[0].checks[0].type: must be",
      "yaml:6: assets[0].checks[1].colum: is not",
      "yaml:6: assets[0].checks[1].column: is required",
      "yaml:7: assets[0].checks[2]: needs min",
      "yaml:8: assets[0].checks[3].groupBy: is not",
    ]);
  });

  it("forgives spelling, and keeps that of numbers", async () => {
    const file =
      "Assets: [{ table: shop.orders, Checks: [{ Type: Accepted Values, column: zip, values: [01, 1.5] }] }]";
    expect((await scan(file)).stdout).toContain("zip@accepted_values: 4 of 5 rows");
  });

  it("refuses two checks with one id", async () => {
    expect(await scan(orders(sound, { ...sound, column: "Email" }))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/yaml:6: .* has the same id as .*yaml:4: .*give this one a key/),
    });
  });

  it("retires what the file no longer lists, and nothing of another file", async () => {
    const unique = { type: "unique", column: "id", weight: 200 };
    await scan(orders(sound, unique, { type: "row_count", state: "DRAFT" }));
    await scan([{ table: "shop.customers", checks: [unique] }], [], "other.yaml");
    await scan(orders(unique, { type: "row_count", state: "DRAFT" }));
    const { checks } = await query(
      `{ checks(filter: { states: [ACTIVE, DRAFT] }) { nodes { id weight latestResult { outcome } } } }`,
    );
    expect(checks.nodes.toSorted((a, b) => (a.id < b.id ? -1 : 1))).toEqual([
      { id: `${database()}.shop.customers#id@unique`, weight: 200, latestResult: { outcome: "PASS" } },
      { id: `${database()}.shop.orders#id@unique`, weight: 200, latestResult: { outcome: "PASS" } },
      { id: `${database()}.shop.orders@row_count`, weight: 100, latestResult: null },
    ]);
  });

  it("keeps failing rows only on request: the key and the checked column, of at most 100", async () => {
    const range = { type: "range", column: "amount", min: 0, groupBy: "country" };
    expect((await results("shop.orders", [range])).flatMap(({ exceptions }) => exceptions ?? [])).toEqual([]);
    const found = await results("shop.orders", [range], ["--exceptions"]);
    expect(Object.fromEntries(found.map(({ segment, exceptions }) => [segment, exceptions]))).toEqual({
      DE: [{ key: "2", record: { id: 2, amount: -1 } }],
      FR: [{ key: "3", record: { id: 3, amount: "NaN" } }],
    });
    await scan(
      [{ table: "shop.big", id: "scanned", primaryKey: ["n"], checks: [{ type: "unique", column: "code" }] }],
      ["--exceptions"],
    );
    const { check } = await query(
      `{ check(id: "scanned#code@unique") { latestResult { exceptions { nodes { key } totalCount } } } }`,
    );
    expect(check.latestResult.exceptions.totalCount).toBe(100);
    expect(check.latestResult.exceptions.nodes.at(-1)).toEqual({ key: "100" });
  });

  it("profiles each column", async () => {
    const profiled = async (profile) => {
      await scan([{ table: "shop.orders", profile }]);
      const rows = await stored("SELECT to_json(profile) FROM profile ORDER BY at DESC, attribute_no");
      return rows.map(({ to_json }) => to_json);
    };
    expect((await profiled("essential"))[2]).toMatchObject({
      null_count: 1,
      data_type: "text",
      distinct_count: null,
    });
    const [id, , , , , , zip] = await profiled("advanced");
    expect(id).toMatchObject({ row_count: 6, distinct_count: 6, median: 3.5, type_match: 100 });
    expect(zip).toMatchObject({ median: null, type_match: 80 });
  });

  it("stores the spread of numbers, and frequent values only with --exceptions", async () => {
    const profiled = async (flags) => {
      await scan([{ id: "scanned", table: "shop.spread", profile: "advanced" }], flags);
      const { asset } = await query(`{ asset(id: "scanned") { attributes { nodes { name profiles(first: 1) {
        nodes { min max mean histogram frequentValues { value count } } } } } } }`);
      return Object.fromEntries(
        asset.attributes.nodes.map(({ name, profiles }) => [name, profiles.nodes[0]]),
      );
    };
    expect(await profiled([])).toMatchObject({
      vast: { min: 0, max: 4, mean: 2, histogram: [1, ...Array(18).fill(0), 1], frequentValues: null },
      word: { min: null, histogram: null, frequentValues: null },
    });
    expect(await profiled(["--exceptions"])).toMatchObject({
      vast: { frequentValues: [] },
      word: { frequentValues: [{ value: `${"😀".repeat(200)}…`, count: 4 }] },
      doc: { frequentValues: null },
    });
  });

  it("prints SQL that can be run, one pass for the row-wise checks, and stores nothing with --dry-run", async () => {
    const checks = [
      sound,
      { type: "range", column: "zip", min: 0 },
      { type: "custom", expression: "id > 1 -- note" },
    ];
    const { stdout } = await scan(orders(...checks), ["--dry-run"]);
    expect(stdout.match(/FROM "shop"."orders"/g)).toHaveLength(1);
    expect(await sql(stdout)).toHaveLength(1);
    expect((await query("{ runs { totalCount } }")).runs.totalCount).toBe(0);
  });

  it.skipIf(!POSTGRES_URL)("stores nothing when the connection is lost", async () => {
    const hangUp = { type: "custom", expression: "pg_terminate_backend(pg_backend_pid())" };
    expect(await scan(orders(sound, hangUp))).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/^error: Lost the connection .*\n$/),
    });
    expect((await query("{ runs { totalCount } }")).runs.totalCount).toBe(0);
  });

  it("shows its progress by table", async () => {
    const shown = [];
    const stdin = "assets: [{ table: shop.orders, id: a }, { table: shop.empty, id: b }]";
    await cli(["scan", "-"], { stdin, progress: (text) => shown.push(text) });
    expect(shown.slice(0, 2)).toEqual(["Scanning a, table 1 of 2", "Scanning b, table 2 of 2"]);
  });

  it("never shows the password", async () => {
    const url = Object.assign(new URL(from()), { password: new URL(from()).password || "hunter2" });
    const scanned = await scan(orders(sound), ["--from", url.href, "--json"]);
    const unreachable = await scan(orders(sound), [
      "--from",
      Object.assign(new URL(url), { port: await closedPort() }).href,
    ]);
    const misplaced = await runCli(["scan", url.href]);
    expect([scanned.status, unreachable.status, misplaced.status]).toEqual([0, 3, 2]);
    expect(unreachable.stderr).toMatch(/^error: Cannot scan PostgreSQL at .*ECONNREFUSED.*\n$/);
    expect(JSON.stringify([scanned, unreachable, misplaced])).not.toContain(url.password);
  });
});

async function closedPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

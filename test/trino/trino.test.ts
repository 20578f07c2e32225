import { readFileSync } from "node:fs";
import { SignJWT } from "jose";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { parse, stringify } from "yaml";
import { countsOf } from "../scan/source.js";
import { startAssay } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";
import { emptySchema, sql, url } from "./support.js";

const {
  ASSAY_TEST_TRINO_TLS_URL: tlsUrl,
  ASSAY_TEST_TRINO_CERTIFICATE: certificate,
  ASSAY_TEST_TRINO_JWT_KEY: jwtKey,
} = process.env;

let assay;
beforeAll(async () => {
  assay = await startAssay();
  await emptySchema("shop");
  await sql(`CREATE TABLE shop.odd AS SELECT id, digits, ratio, single, price, CAST(code AS char(4)) AS code, line, day, uid,
      CAST(ROW(zip, ARRAY[id]) AS ROW(zip varchar, items array(bigint))) AS address, to_utf8(code) AS bytes, doc
    FROM (VALUES
      (9007199254740992, '9007199254740993', 1.5e0, REAL '0.1', 0.10, 'ab', '12', '2026-03-04T10:00:00+01', uuid(), '12345', '{"a\\"b": 1.50}'),
      (9223372036854775807, ' 9007199254740992.0', nan(), REAL '0.25', 0.20, 'abcd', '12' || chr(10), '2026-03-04 09:00:00.123456789 UTC', uuid(), '1', '{"a\\"b": 1} x'),
      (0, '-0.00e5', 100e0, NULL, 0.01, NULL, 'd', '2026-3-4', NULL, NULL, ' ')
    ) AS t (id, digits, ratio, single, price, code, line, day, uid, zip, doc)`);
  await sql(`CREATE TABLE shop.orders AS SELECT n AS id, IF(n % 2 = 0, 'open', 'shipped') AS status, n * 1.5 AS amount, now() AS updated_at
    FROM UNNEST(sequence(1, 100)) AS t (n)`);
}, 180_000);
afterAll(() => assay.stop());

function startScan(table, checks, { from = url, flags = [], env = {}, profile = "none" } = {}) {
  const keyed = checks.map((check, index) => ({ key: `check_${index}`, ...check }));
  return startCli(["scan", "-", "--from", from, "--json", "--force", ...flags], {
    stdin: stringify({ assets: [{ table, profile, checks: keyed }] }),
    env: { ASSAY_URL: assay.url, ...env },
  });
}

async function results(...args) {
  const { stdout, stderr } = await startScan(...args).finished;
  expect(stderr).toBe("");
  return JSON.parse(stdout).results;
}

describe("Trino's types", { timeout: 120_000 }, () => {
  const ROW_WISE = [
    [{ type: "range", column: "digits", max: "9007199254740992" }, [2, 1, 0, 0, 0]],
    [{ type: "range", column: "id", max: "1e19" }, [3, 0, 0, 0, 0]],
    [{ type: "range", column: "single", max: 0.1 }, [1, 1, 0, 1, 0]],
    [{ type: "range", column: "day", max: "2026-03-04T09:00Z" }, [1, 1, 1, 0, 0]],
    [{ type: "range", column: "address", path: "items.0", min: 1 }, [2, 1, 0, 0, 0]],
    [{ type: "relationship", column: "digits", to: "shop.odd.id" }, [2, 1, 0, 0, 0]],
    [{ type: "relationship", column: "id", to: "memory.shop.odd.ratio" }, [0, 3, 0, 0, 0]],
    [{ type: "relationship", column: "digits", to: "shop.odd.uid" }, [0, 0, 3, 0, 0]],
    [{ type: "pattern", column: "ratio", pattern: "^(1[.]5|100)$" }, [2, 1, 0, 0, 0]],
    [{ type: "pattern", column: "line", pattern: "^[[:digit:]$]+$" }, [1, 2, 0, 0, 0]],
    [{ type: "length", column: "code", max: 2 }, [1, 1, 0, 1, 0]],
    [{ type: "length", column: "address", path: "zip", min: 5 }, [1, 1, 0, 1, 0]],
    [{ type: "accepted_values", column: "doc", path: 'a"b', values: ["1.50"] }, [1, 0, 1, 1, 0]],
    [{ type: "precision", column: "digits", precision: 15, scale: 0 }, [1, 2, 0, 0, 0]],
    [{ type: "precision", column: "price", scale: 1 }, [2, 1, 0, 0, 0]],
    [{ type: "data_type", column: "ratio", as: "integer" }, [1, 0, 2, 0, 0]],
    [{ type: "duplicate_rows" }, [3, 0, 0, 0, 0]],
  ];

  it("are counted as on the other engines", async () => {
    const found = await results(
      "Shop.ODD",
      ROW_WISE.map(([check]) => check),
      { profile: "advanced", flags: ["--exceptions"] },
    );
    expect(found.map((result, index) => [ROW_WISE[index][0], countsOf(result)])).toEqual(ROW_WISE);
    expect(found[0].asset).toBe("memory.shop.odd");
  });

  it("give statistics that are neither rounded nor overflow", async () => {
    const statistics = [
      ["id", "sum"],
      ["price", "sum"],
      ["price", "mean"],
      ["single", "median"],
    ];
    const found = await results(
      "shop.odd",
      statistics.map(([column, of]) => ({ type: "statistic", column, of })),
    );
    expect(found.map(({ value }) => value)).toEqual([2 ** 63 + 2 ** 53, 0.31, 0.31 / 3, 0.175]);
  });
});

describe("a scan of Trino", () => {
  it("reads an answer of many pages, with exact integers", async () => {
    const rows = await sql(`SELECT 9007199254740993 + a * 10000 + b, rpad('', 100, 'x')
      FROM UNNEST(sequence(0, 4)) AS a (a), UNNEST(sequence(0, 9999)) AS b (b) ORDER BY 1`);
    expect(new Set(rows.map(([id]) => id)).size).toBe(50_000);
    expect(rows[0][0]).toBe("9007199254740993");
  });

  it("makes an ERROR of each check that cannot run, and runs the others", async () => {
    const found = await results("shop.orders", [
      { type: "custom", expression: "1 / (id - 1) >= 0" },
      { type: "custom", expression: "EXISTS (SELECT 1 FROM TABLE(sequence(1, 2)))" },
      { type: "not_null", column: "id" },
    ]);
    expect(found.map(countsOf)).toEqual([
      "ERROR: Division by zero",
      "ERROR: TABLE cannot be used in a read-only scan",
      [100, 0, 0, 0, 0],
    ]);
  });

  it("runs a data contract", async () => {
    const digits = { exclusiveMinimum: "9007199254740992", multipleOf: 2 };
    const properties = [
      { name: "digits", logicalType: "number", logicalTypeOptions: digits },
      { name: "address", logicalType: "object" },
    ];
    const quality = [
      { id: "free", type: "sql", query: "SELECT min(price) FROM {object}", mustBeGreaterThan: 0.01 },
    ];
    const contract = {
      apiVersion: "v3.1.0",
      kind: "DataContract",
      schema: [{ name: "odd", properties, quality }],
    };
    const { stdout } = await runCli(["scan", "-", "--from", `${url}/shop`, "--json", "--force"], {
      stdin: stringify(contract),
      env: { ASSAY_URL: assay.url },
    });
    const named = JSON.parse(stdout).results.map((one) => [
      `${one.attribute ?? "table"} ${one.check}`,
      countsOf(one),
    ]);
    expect(Object.fromEntries(named)).toMatchObject({
      "digits exclusiveMinimum": [1, 2, 0, 0, 0],
      "digits multipleOf": [2, 1, 0, 0, 0],
      "address data_type": [3, 0, 0, 0, 0],
      "table free": expect.stringMatching(/^FAIL: the query gives 0.01/),
    });
  });

  it("names the catalogs there are, if the one to scan is not", async () => {
    const { stderr } = await startScan("shop.orders", [], { from: `${url}s` }).finished;
    expect(stderr).toContain("no catalog memorys; try memory, system");
  });

  it("suggests checks that pass", async () => {
    const { stdout } = await runCli(["scan", "--from", `${url}/shop`, "--suggest"]);
    const { checks } = parse(stdout).assets.find(({ table }) => table === "shop.orders");
    expect(checks).toEqual(
      expect.arrayContaining([
        { type: "unique", column: "id" },
        { type: "accepted_values", column: "status", values: ["open", "shipped"] },
        { type: "range", column: "amount", min: 0 },
        { type: "freshness", column: "updated_at", within: "2d" },
      ]),
    );
  });
});

describe("a query that would run for hours", () => {
  const endless = (mark) => ({
    type: "custom",
    expression: `id < (SELECT max(a + b + c + d) AS ${mark} FROM ${[..."abcd"].map((name) => `UNNEST(sequence(1, 9999)) AS ${name} (${name})`).join(", ")})`,
  });
  const stateOf = async (mark) =>
    (
      await sql(
        `SELECT coalesce(error_code, state) FROM system.runtime.queries WHERE query LIKE '%count(%${mark}%' AND query NOT LIKE '%runtime%'`,
      )
    ).flat();
  const reaches = (mark, state) =>
    vi.waitFor(async () => expect(await stateOf(mark)).toEqual([state]), { timeout: 30_000, interval: 300 });

  it("is cancelled at the timeout", async () => {
    const mark = `late_${Date.now()}`;
    const [result] = await results("shop.orders", [endless(mark)], { flags: ["--timeout", "5"] });
    expect(countsOf(result)).toBe("ERROR: the query was cancelled; --timeout is 5 seconds");
    await reaches(mark, "USER_CANCELED");
  });

  it("is cancelled on Ctrl-C", async () => {
    const mark = `stopped_${Date.now()}`;
    const scan = startScan("shop.orders", [endless(mark)]);
    await reaches(mark, "RUNNING").finally(scan.stop);
    expect((await scan.finished).stderr).toContain("interrupted; nothing was stored");
    await reaches(mark, "USER_CANCELED");
  });
});

describe("Trino with TLS", () => {
  const trusted = `${tlsUrl}?sslrootcert=${certificate}`;
  const { password } = new URL(tlsUrl);
  const checks = [{ type: "custom", expression: "current_user = 'reader'" }];

  it("takes a password, which is neither printed nor stored", async () => {
    const { stdout, stderr } = await startScan("shop.orders", checks, { from: trusted }).finished;
    expect(JSON.parse(stdout).results.map(countsOf)).toEqual([[100, 0, 0, 0, 0]]);
    const stored = JSON.stringify(
      await assay.dataSource.query(
        "SELECT (SELECT json_agg(run) FROM run), (SELECT json_agg(audit) FROM audit) AS audit",
      ),
    );
    expect(stdout + stderr + stored).not.toContain(password);
  });

  it("takes a JWT", async () => {
    const key = Buffer.from(readFileSync(jwtKey, "utf8"), "base64");
    const token = await new SignJWT({ sub: "reader" }).setProtectedHeader({ alg: "HS256" }).sign(key);
    const found = await results("shop.orders", checks, {
      from: trusted.replace(/\/\/.*?@/, "//"),
      env: { ASSAY_TRINO_JWT: token },
    });
    expect(found.map(countsOf)).toEqual([[100, 0, 0, 0, 0]]);
  });

  it.each([
    ["a wrong password", trusted.replace(password, `${password}x`), "needs a valid password"],
    ["a certificate that is not trusted", tlsUrl, "sslrootcert"],
  ])("ends the scan on %s", async (_, from, reason) => {
    const { status, stderr } = await startScan("shop.orders", checks, { from }).finished;
    expect(status).not.toBe(0);
    expect(stderr).toContain(reason);
    expect(stderr).not.toContain(password);
  });
});

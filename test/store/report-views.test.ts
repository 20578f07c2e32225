import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import { CHECK_TYPES } from "../../src/model/check-types.js";
import { GROUP_KINDS } from "../../src/model/vocabulary.js";
import { blocksOf, PAGES } from "../docs/pages.js";
import { startAssay, type TestAssay } from "../support/assay.js";
import { CATALOG, CHANGE, day, dbtRun, sodaRun } from "../upgrade/writes.js";

const ODD = "Größe 100%#a@b's";
const [FAILING_CHECKS, GRANT] = blocksOf("sql")
  .filter(({ place }) => place.startsWith("docs/sql.md"))
  .map(({ code }) => code);

const MORE_CATALOG = {
  assets: [
    { id: ODD, checks: [{ key: "nulls", type: "Unique", threshold: 70 }] },
    { id: "shared" },
    { id: "gone", attributes: [{ name: "id" }] },
  ],
  groups: [
    // `shared` is equally near to two owners, whose ids sort the other way round than those of its own groups.
    { kind: "DOMAIN", id: "z-top", owner: "z-team" },
    { kind: "DOMAIN", id: "a-sub", parent: "z-top", assets: ["shared"] },
    { kind: "DOMAIN", id: "Retail", parent: "commerce", assets: ["shared", ODD, "gone"] },
    { kind: "DOMAIN", id: "closed", owner: "nobody", assets: [ODD] },
    { kind: "APPLICATION", id: "by-rule", assets: ["shared"], select: ["gRöße 100%*", "tag:gold", "go*"] },
    { kind: "DATASTORE", id: "z-lake", assets: ["shared"] },
  ],
};

const MORE_CHANGES = {
  assets: [
    {
      id: ODD,
      checks: [{ key: "nulls", type: "not_null", threshold: 90 }],
      attributes: [{ name: "old", removed: true }],
    },
    { id: "gone", removed: true },
  ],
  groups: [{ kind: "DOMAIN", id: "closed", removed: true }],
};

const oddRun = (id: string, on: number, outcome: string) => ({
  ...{ id, source: "odd", at: day(on) },
  observed: {
    groups: [
      { kind: "DATASTORE", id: "B-store", assets: ["shared", ODD] },
      { kind: "DATASTORE", id: "a-store", assets: [ODD] },
    ],
  },
  results: [
    {
      asset: ODD,
      check: "nulls",
      passed: 60,
      failed: 10,
      miscast: 10,
      empty: 20,
      ignored: 3,
      unevaluable: 4,
    },
    { asset: ODD, attribute: "a#b", path: "c@%23", check: "k@1", at: "2026-03-02T01:02:03.457Z", outcome },
    { asset: ODD, check: "statistic", value: 1.5 },
    { asset: "shared", check: "freshness", outcome: "ERROR" },
    ...(on > 4 ? [] : [{ asset: ODD, attribute: "old", path: "key", check: "unique", outcome: "FAIL" }]),
    ...(on > 4 ? [] : [{ asset: "gone", attribute: "id", check: "unique", outcome: "FAIL" }]),
  ],
});

let assay: TestAssay;
afterAll(() => assay.stop());
beforeAll(async () => {
  assay = await startAssay();
  for (const catalog of [CATALOG, MORE_CATALOG]) await assay.apply(catalog, day(1));
  const odd = [oddRun("odd-3", 3, "FAIL"), oddRun("odd-2", 2, "PASS"), oddRun("odd-6", 6, "WARN")];
  for (const run of [...[1, 4, 2, 5].map((on) => dbtRun(on)), ...[5, 2, 3].map(sodaRun), ...odd]) {
    await assay.record(run);
  }
  for (const change of [CHANGE, MORE_CHANGES]) await assay.apply(change, day(5));
  await assay.query(`mutation { retractRun(id: "soda-3") { removed } }`);
  await assay.assay.writer.triageIssue({
    id: `shared@freshness@${day(2)}`,
    assignee: "on-call",
    note: "Seen",
  });
  const { writer } = assay.assay;
  const until = Date.now() + 86_400_000;
  for (const reason of ["First", "Second"])
    await writer.muteCheck({ id: "shared@freshness", until, reason }, { by: "on-call" });
  await writer.muteCheck({ id: "Größe 100%25%23a%40b's@statistic", until, reason: "Ended" });
  await writer.unmuteCheck("Größe 100%25%23a%40b's@statistic");
});

const rowsOf = async (query: string) =>
  (await assay.dataSource.query(`SELECT to_jsonb(one) AS row FROM (${query}) one`)).map(({ row }) =>
    JSON.parse(JSON.stringify(row), (key, value) =>
      /(^|_)(at|since|until)$/.test(key) && value ? new Date(value).toISOString() : value,
    ),
  );

async function expectRows(query: string, expected: object[]) {
  const rows = await rowsOf(query);
  expect(expected.length).toBeGreaterThan(0);
  for (const row of expected) expect(rows).toContainEqual(row);
  expect(rows).toHaveLength(expected.length);
}

const nodesOf = async (list: string, fields: string) =>
  (await assay.query(`{ list: ${list} { nodes { ${fields} } } }`)).list.nodes;

it("knows the same check types as the scores do", () =>
  expectRows(
    `SELECT type, dimension, role, skips_nulls AS "skipsNulls" FROM check_type`,
    Object.entries(CHECK_TYPES).map(([type, traits]) => ({ type, ...traits })),
  ));

it("shows the API's assets, with owners inherited from domains", async () => {
  const inherited = { [ODD]: "sales", shared: "z-team", board: "sales" };
  const assets = await nodesOf("assets", "id name kind owner properties");
  await expectRows(
    "SELECT * FROM report_assets WHERE NOT removed",
    assets.map((asset) => ({
      ...asset,
      owner: asset.owner ?? inherited[asset.id] ?? null,
      declared_criticality: asset.id === "Orders" ? 80 : null,
      removed: false,
    })),
  );
  await expectRows(
    "SELECT id FROM report_assets WHERE removed",
    ["gone", "legacy", "staging"].map((id) => ({ id })),
  );
});

it("shows the API's attributes and JSON keys", async () => {
  const fields = "id name data_type: dataType weight critical properties";
  const assets = await nodesOf("assets", `id attributes { nodes { ${fields} keys { ${fields} } } }`);
  await expectRows(
    "SELECT * FROM report_attributes WHERE NOT removed",
    assets.flatMap(({ id, attributes }) =>
      attributes.nodes
        .flatMap(({ keys, ...column }) => [
          { ...column, parent_id: null },
          ...keys.map((key) => ({ ...key, parent_id: column.id })),
        ])
        .map((row) => ({ ...row, asset_id: id, removed: false })),
    ),
  );
});

it("shows the API's checks and results, also those of removed assets", async () => {
  const fields = `id key name type source dimension role state weight threshold properties asset { id } attribute { id }
    latestResult { at outcome } mute { muted_since: since muted_until: until mute_reason: reason muted_by: by }
    results { nodes { at segment outcome pass_rate: validPercentage passed failed miscast empty ignored unevaluable
                      value message run { id source } } }`;
  const checks = await nodesOf("checks", fields);
  for (const id of [
    "gone#id@unique",
    "legacy@row_count",
    "staging#id@unique",
    "Größe 100%25%23a%40b's#old#key@unique",
  ]) {
    const { check } = await assay.query(`query ($id: ID!) { check(id: $id) { ${fields} } }`, { id });
    if (!checks.some((listed) => listed.id === id)) checks.push(check);
  }
  const [checkRows, resultRows] = [[], []];
  for (const { asset, attribute, latestResult, mute, results, ...check } of checks) {
    const place = { asset_id: asset.id, attribute_id: attribute?.id ?? null };
    const latest = { latest_outcome: latestResult?.outcome ?? null, latest_at: latestResult?.at ?? null };
    const muted = mute ?? { muted_since: null, muted_until: null, mute_reason: null, muted_by: null };
    checkRows.push({
      ...check,
      ...place,
      ...latest,
      ...muted,
      group_by: check.key === "by_region" ? "region" : null,
    });
    for (const { run, ...result } of results.nodes) {
      resultRows.push({ ...result, ...place, check_id: check.id, run_id: run.id, source: run.source });
    }
  }
  await expectRows("SELECT * FROM report_checks", checkRows);
  await expectRows("SELECT * FROM report_results", resultRows);
});

it("shows the API's issues", async () => {
  const fields = "id check { id asset { id } } opened_at: openedAt closed_at: closedAt status assignee note";
  const issues = await nodesOf("issues", fields);
  await expectRows(
    "SELECT * FROM report_issues",
    issues.map(({ check, ...issue }) => ({ ...issue, check_id: check.id, asset_id: check.asset.id })),
  );
});

it("shows the API's members of every kind of group", async () => {
  const expected = [];
  for (const kind of GROUP_KINDS) {
    const fields = "group_id: id group_name: name group_owner: owner assets { nodes { id } }";
    for (const { assets, ...group } of await nodesOf(`groups(kind: ${kind})`, fields)) {
      const direct = (id: string) =>
        group.group_id !== "z-top" && (group.group_id !== "commerce" || id === "customers");
      for (const { id } of assets.nodes) {
        expected.push({ ...group, group_kind: kind, asset_id: id, attribute_id: null, direct: direct(id) });
      }
    }
  }
  await expectRows("SELECT * FROM report_memberships WHERE attribute_id IS NULL", expected);
  await expectRows("SELECT group_id, attribute_id FROM report_memberships WHERE attribute_id IS NOT NULL", [
    { group_id: "gold", attribute_id: "customers#id" },
    { group_id: "contact", attribute_id: "Orders#email" },
  ]);
});

it("answers the manual's query for the manual's role, which can read no table", async () => {
  // A role belongs to the whole server, so this one has a name of its own and is rolled back.
  const role = `reader_${randomUUID().replaceAll("-", "")}`;
  const runner = assay.dataSource.createQueryRunner();
  await runner.startTransaction();
  try {
    await runner.query(`${GRANT.replaceAll("assay_reader", role)} SET LOCAL ROLE ${role}`);
    const rows = await runner.query(FAILING_CHECKS);
    expect(rows.map((row) => [row.owner, row.check_id, row.latest_outcome])).toEqual([
      ["payments", "Orders#mail@not_null", "FAIL"],
      ["payments", "Orders#payload#address.zip@pattern", "FAIL"],
      ["payments", "Orders#total@by_region", "FAIL"],
      ["sales", "Größe 100%25%23a%40b's#a%23b#c%40%2523@k%401", "WARN"],
      ["sales", "Größe 100%25%23a%40b's@nulls", "FAIL"],
      ["z-team", "shared@freshness", "ERROR"],
    ]);
    await expect(runner.query("SELECT FROM result")).rejects.toThrow("permission denied");
  } finally {
    await runner.rollbackTransaction();
    await runner.release();
  }
});

it("has the columns that the manual lists", async () => {
  const sections = PAGES.find(({ path }) => path === "docs/sql.md")
    .text.split("### ")
    .slice(1);
  await expectRows(
    "SELECT table_name AS view, column_name AS name FROM information_schema.columns WHERE table_name LIKE 'report\\_%'",
    sections.flatMap((section) => {
      const [view, ...names] = section
        .match(/^(\| )?`[^|\n]+/gm)
        .join()
        .match(/\w+/g);
      return names.map((name) => ({ view, name }));
    }),
  );
});

import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import type { ImportOptions } from "../../src/import/format.js";
import {
  catalog,
  genericTest,
  manifest,
  model,
  otherNode,
  parents,
  PARSED,
  plan,
  refusal,
  source,
  type Files,
} from "./fixtures.js";

async function observe(
  nodes: { unique_id: string }[],
  options: Partial<ImportOptions> = {},
  more: Files = {},
) {
  const [batch] = await plan({ "m.json": manifest(nodes), ...more }, options);
  const assets = batch?.run?.observed?.assets ?? [];
  const checks = assets.flatMap(({ id, checks, attributes }) => [
    ...(checks ?? []).map((check) => ({ ...check, id: `${id}@${check.key}` })),
    ...(attributes ?? []).flatMap(({ name, checks }) =>
      (checks ?? []).map((check) => ({ ...check, id: `${id}#${name}@${check.key}` })),
    ),
  ]);
  const tests = checks.filter(({ type }) => type !== "model_run");
  return { ...batch, assets, checks, tests, testIds: tests.map(({ id }) => id).sort() };
}

const orders = model("orders");
const people = model("people");

describe("a dbt manifest's assets", () => {
  it("make one complete run at the manifest's time", async () => {
    const { run, assets } = await observe([model("orders", { alias: "fct_orders" })]);
    expect(run).toMatchObject({ source: "dbt:shop", at: PARSED, complete: true });
    expect(assets).toMatchObject([
      {
        id: "dw.core.fct_orders",
        aliases: ["model.shop.orders"],
        attributes: [],
        checks: [{ key: "model_run" }],
      },
    ]);
  });

  it("have their file, with forward slashes whatever dbt ran on", async () => {
    const { assets } = await observe([model("orders", { original_file_path: "models\\core\\orders.sql" })]);
    expect(assets).toMatchObject([{ filePath: "models/core/orders.sql" }]);
  });

  it("include ephemeral models and exposures, with lineage", async () => {
    const { assets } = await observe([
      source("events"),
      model("step", { config: { materialized: "ephemeral" }, ...parents("source.shop.raw.events") }),
      otherNode("exposure.shop.board", {
        type: "dashboard",
        owner: { name: "BI" },
        ...parents("model.shop.step", "metric.shop.x"),
      }),
      otherNode("exposure.shop.notes", { type: "notebook" }),
    ]);
    expect(assets).toMatchObject([
      { id: "exposure.shop.board", kind: "DASHBOARD", owner: "BI", upstream: ["model.shop.step"] },
      { id: "exposure.shop.notes", kind: "REPORT" },
      { id: "model.shop.step", kind: "MODEL", upstream: ["dw.raw.events"], checks: [] },
      { id: "dw.raw.events", checks: [] },
    ]);
  });

  it("leave a missing database out, unless --prefix gives it", async () => {
    const nodes = [model("orders", { database: null })];
    expect((await observe(nodes)).assets[0]?.id).toBe("core.orders");
    expect((await observe(nodes, { prefix: "lake.public" })).assets[0]?.id).toBe("lake.core.orders");
  });

  it("let a model speak for a source with its id", async () => {
    const { assets } = await observe([
      source("ORDERS", {
        schema: "core",
        meta: { owner: "loaders" },
        freshness: { warn_after: { count: 1 } },
      }),
      model("orders", { meta: { owner: "sales" }, ...parents("source.shop.raw.ORDERS") }),
    ]);
    expect(assets).toMatchObject([
      {
        id: "dw.core.orders",
        owner: "sales",
        aliases: ["model.shop.orders", "source.shop.raw.ORDERS"],
        upstream: [],
        checks: [{ key: "model_run" }, { key: "freshness" }],
      },
    ]);
  });

  it("join tags, domains and a datastore", async () => {
    const { run } = await observe([
      model("orders", {
        tags: ["Gold"],
        group: "sales",
        columns: { email: { name: "email", tags: ["pii"] } },
      }),
      model("people", { config: { tags: "gold", meta: { domain: "crm" } } }),
    ]);
    expect(run?.observed?.groups).toMatchObject([
      { kind: "DATASTORE", id: "dw", assets: ["dw.core.orders", "dw.core.people"] },
      { kind: "DOMAIN", id: "sales", assets: ["dw.core.orders"] },
      { kind: "TAG", id: "Gold", assets: ["dw.core.orders", "dw.core.people"] },
      { kind: "TAG", id: "pii", assets: [], attributes: ["dw.core.orders#email"] },
      { kind: "DOMAIN", id: "crm", assets: ["dw.core.people"] },
    ]);
  });

  it("take the catalog's columns whatever their case, with the same checks as without it", async () => {
    const nodes = [orders, genericTest("unique", "orders", "id")];
    const columns = { ID: { name: "ID", type: "NUMBER" }, TOTAL: { name: "TOTAL", type: "FLOAT" } };
    const joined = await observe(nodes, {}, { "c.json": catalog({ [orders.unique_id]: { columns } }) });
    expect(joined.assets[0]?.attributes).toMatchObject([
      { name: "id", dataType: "NUMBER" },
      { name: "TOTAL" },
    ]);
    expect(joined.checks).toEqual((await observe(nodes)).checks);
  });

  it("leave out an excluded package with its tests", async () => {
    const theirs = genericTest("unique", "ads", "id", parents("model.vendor.ads"));
    const { assets, leftOut } = await observe([orders, model("ads", {}, "vendor"), theirs], {
      excludePackages: ["vendor"],
    });
    expect(assets.map(({ id }) => id)).toEqual(["dw.core.orders"]);
    expect(leftOut?.map(({ message }) => message)).toEqual([
      "package vendor is excluded",
      "what it tests is left out",
    ]);
  });

  it("belong to the package whose MD5 is the project's id", async () => {
    const metadata = { project_name: null, project_id: createHash("md5").update("shop").digest("hex") };
    const [batch] = await plan({
      "m.json": manifest([model("a", {}, "big"), model("b", {}, "big"), orders], metadata),
    });
    expect(batch?.run?.source).toBe("dbt:shop");
  });

  it("remove nothing when a node was skipped as invalid", async () => {
    const nodes = [orders, model("people", { schema: 7 })];
    expect(await refusal(observe(nodes))).toEqual([
      'm.json: nodes["model.shop.people"].schema: must be text',
    ]);
    expect((await observe(nodes, { skipInvalid: true })).run?.complete).toBe(false);
  });
});

describe("a dbt manifest's tests", () => {
  const both = parents(people.unique_id, orders.unique_id);

  it.each([
    ["attached_node", { attached_node: people.unique_id }, "people", "orders"],
    ["the model argument", {}, "people", "orders"],
    [
      "file_key_name",
      { test_metadata: { name: "relationships" }, file_key_name: "models.people" },
      "people",
      "orders",
    ],
  ])("find their asset by %s", async (_, fields, tested, other) => {
    const { tests } = await observe([
      orders,
      people,
      genericTest("relationships", "people", "id", { ...both, ...fields }),
    ]);
    expect(tests).toMatchObject([
      { id: `dw.core.${tested}#id@relationships`, type: "relationship", alsoChecks: [`dw.core.${other}`] },
    ]);
  });

  it("tell a source from a model of the same name", async () => {
    const test = otherNode("test.shop.source_relationships_raw_orders_id__id.0123456789", {
      test_metadata: {
        name: "relationships",
        kwargs: { column_name: "id", model: "{{ source('raw', 'orders') }}" },
      },
      ...parents(orders.unique_id, "source.shop.raw.orders"),
    });
    expect((await observe([orders, source("orders"), test])).testIds).toEqual([
      "dw.raw.orders#id@relationships",
    ]);
  });

  it("go to the first parent by id when singular, and are reported with no parent or when disabled", async () => {
    const { testIds, leftOut } = await observe([
      orders,
      people,
      otherNode("test.shop.totals_agree", both),
      otherNode("test.shop.floating", {}),
      genericTest("unique", "orders", "id", { config: { enabled: false } }),
    ]);
    expect(testIds).toEqual(["dw.core.orders@totals_agree"]);
    expect(leftOut?.map(({ message }) => message)).toEqual([
      expect.stringContaining("does not say"),
      "it is disabled",
    ]);
  });

  it("unquote a column, and put an expression on the asset", async () => {
    const { testIds, assets } = await observe([
      model("orders", { columns: { "concat(a, b)": {} } }),
      genericTest("not_null", "orders", '"Order Date"'),
      genericTest("unique", "orders", "concat(a, b)"),
    ]);
    expect(testIds).toEqual(["dw.core.orders#Order Date@not_null", "dw.core.orders@unique"]);
    expect(assets[0]?.attributes).toHaveLength(1);
  });

  it("are keyed by kind or by a custom name, also when several are alike", async () => {
    const { testIds } = await observe([
      orders,
      genericTest("unique", "orders", "id"),
      genericTest("not_null", "orders", "id", { name: "every_order_has_an_id" }),
      genericTest("accepted_range", "orders", "id", {}, "__1"),
      genericTest("accepted_range", "orders", "id", {}, "__9"),
    ]);
    expect(testIds.map((id) => id.split("@")[1])).toEqual([
      "accepted_range",
      "accepted_range",
      "every_order_has_an_id",
      "unique",
    ]);
  });

  it("keep very long names apart within the limit of a key", async () => {
    const long = (end: string) =>
      genericTest("accepted_values", "orders", "id", {}, `__${"v".repeat(600)}${end}`);
    const { tests } = await observe([orders, long("a"), long("b")]);
    expect(new Set(tests.map(({ aliases }) => aliases?.[0])).size).toBe(2);
  });

  it("take meta.assay from the test, then its column, then its model", async () => {
    const { assets, tests } = await observe([
      model("orders", {
        meta: { assay: { criticality: 90, role: "monitored" } },
        columns: {
          id: { config: { meta: { assay: { weight: 3, critical: true, dimension: "validity" } } } },
        },
      }),
      genericTest("unique", "orders", "id", { config: { meta: { assay: { weight: "2", role: "Scored" } } } }),
    ]);
    expect(assets).toMatchObject([{ criticality: 90, attributes: [{ weight: 3, critical: true }] }]);
    expect(tests).toMatchObject([{ weight: 2, role: "SCORED", dimension: "VALIDITY" }]);
  });

  it("name a mistake in meta.assay", async () => {
    expect(await refusal(observe([model("orders", { meta: { assay: { criticality: 900 } } })]))).toEqual([
      'm.json: nodes["model.shop.orders"].meta.assay.criticality: must be a number from 0 to 100',
    ]);
  });
});

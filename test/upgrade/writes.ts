import type { CatalogInput } from "../../src/model/input/catalog.js";
import type { ResultInput, RunInput } from "../../src/model/input/run.js";

// What `write-fixture.ts` sends to a release. The tests read only the fixture, so a change here needs a new one.

export const day = (number: number) => new Date(Date.UTC(2026, 2, number)).toISOString();

export const CATALOG: CatalogInput = {
  settings: { warnScore: 70, timeZone: "Europe/Berlin", dimensional: { decayDays: 30 } },
  assets: [
    {
      id: "Orders",
      owner: "finance",
      aliases: ["dw.orders"],
      criticality: 80,
      properties: { tier: 1, note: "it's größer" },
      attributes: [
        {
          name: "email",
          weight: 200,
          critical: true,
          aliases: ["mail"],
          checks: [{ key: "not_null", threshold: 95 }],
        },
        { name: "payload", keys: [{ name: "address.zip", checks: [{ key: "pattern", weight: 50 }] }] },
      ],
      checks: [
        { key: "relationship", alsoChecks: ["customers"] },
        { key: "trial", state: "DRAFT" },
      ],
    },
    { id: "customers", dimensional: { weights: [{ dimension: "COMPLETENESS", weight: 2 }] } },
    { id: "board", kind: "DASHBOARD", upstream: ["orders"] },
    { id: "legacy", checks: [{ key: "row_count" }] },
  ],
  groups: [
    { kind: "DOMAIN", id: "commerce", owner: "sales", assets: ["customers", "legacy"] },
    { kind: "DOMAIN", id: "billing", parent: "commerce", assets: ["orders"] },
    { kind: "DATA_PRODUCT", id: "revenue", parent: "commerce", assets: ["orders", "board"] },
    { kind: "TAG", id: "gold", weightModifier: 3, assets: ["orders"], attributes: ["customers#id"] },
    { kind: "APPLICATION", id: "checkout", assets: ["orders"] },
    { kind: "DATASTORE", id: "warehouse", assets: ["orders", "customers"], dimensional: { decayDays: 14 } },
    { kind: "TERM", id: "contact", attributes: ["orders#email"] },
  ],
  pipelines: [{ id: "load", aliases: ["nightly"], profile: "RELIABILITY_FIRST", inputs: ["customers"] }],
  definitions: [
    { subjectKind: "ASSET", measures: [{ name: "Worst", operation: "MINIMUM" }, { name: "Mean" }] },
    { subjectKind: "ORGANIZATION", measures: [{ name: "Mean" }] },
  ],
};

export const CHANGE: CatalogInput = {
  settings: { warnScore: 40 },
  assets: [
    {
      id: "orders",
      owner: "payments",
      attributes: [{ name: "email", weight: 50, checks: [{ key: "not_null", threshold: 80 }] }],
      checks: [{ key: "relationship", state: "RETIRED" }],
    },
    { id: "board", upstream: ["orders", "customers"] },
    { id: "legacy", removed: true },
  ],
  groups: [{ kind: "APPLICATION", id: "checkout", addAssets: ["customers"] }],
};

export const ALERT_RULES: CatalogInput = {
  alertRules: ["customers", "refunds"].map((id) => ({
    id: `low-${id}`,
    condition: "SCORE_BELOW",
    subject: { kind: "ASSET", id },
    threshold: 60,
    channel: "hook",
  })),
};

const outOf100 = (passed: number) => ({ passed, failed: 100 - passed });

/** A complete listing. `staging` leaves it on day 4, and `refunds` joins it on day 3. */
export function dbtRun(on: number, { customers = 100, refunds = 100 } = {}): RunInput {
  const id = { name: "id", dataType: on < 5 ? "int" : "bigint", checks: [{ key: "unique" }] };
  const tables = ["customers", ...(on < 4 ? ["staging"] : []), ...(on < 3 ? [] : ["refunds"])];
  const passed: Record<string, number> = { customers, refunds, staging: 50 };
  const email = on % 3 === 0 ? 100 : 70 + 3 * on;
  const results: ResultInput[] = [
    ...tables.map((asset) => ({ asset, attribute: "id", check: "unique", ...outOf100(passed[asset]) })),
    {
      ...{ asset: "dw.orders", attribute: "mail", check: "not_null", ...outOf100(email) },
      exceptions: email < 100 ? [1, 2].map((row) => ({ key: `${on}-${row}`, record: { email: null } })) : [],
    },
    { asset: "orders", attribute: "payload", path: "address.zip", check: "pattern", ...outOf100(90 + on) },
    { asset: "orders", check: "relationship", outcome: on === 2 ? "ERROR" : "WARN", message: "3 orphans" },
    { asset: "orders", check: "trial", outcome: "FAIL", value: on },
  ];
  return {
    ...{ id: `dbt-${on}`, source: "dbt", at: day(on), complete: true, results },
    observed: {
      assets: [
        ...tables.map((table) => ({
          id: table,
          owner: "analytics",
          aliases: [`dw.${table}`],
          attributes: [id],
        })),
        { id: "orders", kind: "VIEW", owner: "analytics", upstream: on < 4 ? ["staging"] : ["customers"] },
      ],
      groups: [{ kind: "TAG", id: "dbt", assets: tables }],
      pipelines: [{ id: "load", outputs: ["orders"] }],
    },
    profiles: [{ asset: "orders", attribute: "email", rows: 100, nulls: 100 - email, dataType: "text" }],
    pipelineRuns: [
      {
        ...{ pipeline: "nightly", key: `load-${on}`, status: on === 5 ? "FAILED" : "SUCCEEDED" },
        ...{ startedAt: day(on - 1), finishedAt: day(on), rowsAffected: 100 + on },
      },
    ],
  };
}

/** A second source, which disagrees with the first and reports by segment. */
export function sodaRun(on: number): RunInput {
  return {
    ...{ id: `soda-${on}`, source: "soda", at: day(on) },
    observed: { assets: [{ id: "customers", owner: "crm", kind: "STREAM" }] },
    results: ["north", "south"].map((segment, index) => ({
      ...{ asset: "orders", attribute: "total", check: "by_region", groupBy: "region", segment },
      type: on < 4 ? "range" : "accepted_values",
      ...outOf100(100 - 5 * on * index),
    })),
  };
}

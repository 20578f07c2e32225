import type { CatalogInput } from "../../src/model/input/catalog.js";
import type { RunInput } from "../../src/model/input/run.js";

export const MONDAY = "2026-03-02T06:00:00.000Z";
export const TUESDAY = "2026-03-03T06:00:00.000Z";

export const catalog: CatalogInput = {
  assets: [
    {
      id: "shop.Orders",
      name: "Orders",
      owner: "sales-data",
      aliases: ["urn:orders"],
      properties: { tier: 1 },
      attributes: [
        { name: "id", dataType: "bigint", critical: true, aliases: ["urn:orders:id"] },
        { name: "email" },
        { name: "address", keys: [{ name: "zip" }] },
      ],
    },
    { id: "shop.customers", name: "Customers", kind: "VIEW" },
    { id: "shop.refunds", name: "Refunds", upstream: ["shop.Orders"] },
    { id: "bi.revenue", name: "Revenue", kind: "DASHBOARD", upstream: ["shop.refunds", "shop.customers"] },
  ],
  groups: [
    { kind: "DOMAIN", id: "commerce", name: "Commerce", owner: "commerce-data" },
    { kind: "DOMAIN", id: "crm", parent: "commerce", assets: ["shop.customers"] },
    { kind: "DATA_PRODUCT", id: "sales", parent: "commerce", assets: ["shop.Orders", "shop.refunds"] },
    { kind: "TAG", id: "gold", assets: ["shop.Orders", "shop.customers"] },
    { kind: "APPLICATION", id: "checkout", assets: ["shop.Orders"] },
    { kind: "DATASTORE", id: "warehouse", assets: ["shop.customers"] },
    { kind: "TERM", id: "contact", attributes: ["shop.Orders#email"] },
  ],
  pipelines: [{ id: "load", outputs: ["shop.Orders"] }],
};

/** Orders scores 50 and customers 100. */
const monday: RunInput = {
  id: "monday",
  source: "nightly",
  at: MONDAY,
  results: [
    { asset: "shop.Orders", attribute: "id", check: "unique", outcome: "PASS" },
    { asset: "shop.Orders", attribute: "email", check: "not_null", outcome: "FAIL" },
    { asset: "shop.customers", attribute: "id", check: "unique", outcome: "PASS" },
  ],
};

/** Orders rises to 80, the mean of 100 and 60, which gives the dashboard 90. */
const tuesday: RunInput = {
  id: "tuesday",
  source: "nightly",
  at: TUESDAY,
  results: [
    {
      asset: "shop.Orders",
      attribute: "email",
      check: "not_null",
      passed: 6_000_000_000,
      failed: 4_000_000_000,
      ignored: 5,
      message: "emails are missing",
      exceptions: [{ key: "7", record: { id: 7 } }, { key: "8" }, { key: "9" }],
    },
    { asset: "shop.Orders", check: "freshness", outcome: "FAIL" },
  ],
};

export async function loadShop(assay: {
  apply(catalog: CatalogInput, effectiveAt?: string): Promise<unknown>;
  record(run: RunInput): Promise<unknown>;
}) {
  await assay.apply(catalog, "2026-03-01T00:00:00Z");
  await assay.record(monday);
  await assay.record(tuesday);
}

/** A connection's `nodes { id }`, to compare with. */
export function nodes(...ids: string[]) {
  return { nodes: ids.map((id) => ({ id })) };
}

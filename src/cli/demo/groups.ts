import type { GroupInput } from "../../model/input/catalog.js";
import { ASSETS } from "./assets.js";

export function assetsIn(...schemas: string[]): string[] {
  return ASSETS.map(({ id }) => id).filter((id) => schemas.some((schema) => id.startsWith(`${schema}.`)));
}

export const GROUPS: GroupInput[] = [
  {
    kind: "DOMAIN",
    id: "sales",
    name: "Sales",
    owner: "checkout-team",
    target: 95,
    assets: ["shop.products"],
  },
  {
    kind: "DATA_PRODUCT",
    id: "order-history",
    name: "Order history",
    parent: "sales",
    assets: ["shop.orders", "shop.order_items", "marts.fct_orders"],
  },

  { kind: "DOMAIN", id: "customer", name: "Customer", owner: "crm-team" },
  {
    kind: "DOMAIN",
    id: "marketing",
    name: "Marketing",
    owner: "marketing-team",
    parent: "customer",
    assets: ["feeds.newsletter_signups"],
  },
  {
    kind: "DATA_PRODUCT",
    id: "customer-360",
    name: "Customer 360",
    parent: "customer",
    assets: ["shop.customers", "marts.dim_customers"],
  },

  {
    kind: "DOMAIN",
    id: "logistics",
    name: "Logistics",
    owner: "logistics-team",
    target: 90,
    assets: ["shop.stock_levels"],
  },
  {
    kind: "DATA_PRODUCT",
    id: "delivery-tracking",
    name: "Delivery tracking",
    parent: "logistics",
    assets: ["feeds.carrier_tracking", "marts.fct_deliveries", "bi.delivery_performance"],
  },

  {
    kind: "DOMAIN",
    id: "finance",
    name: "Finance",
    owner: "finance-team",
    assets: ["shop.payments", "marts.daily_revenue", "bi.weekly_trading"],
  },

  {
    kind: "DOMAIN",
    id: "purchasing",
    name: "Purchasing",
    owner: "purchasing-team",
    assets: ["feeds.supplier_prices"],
  },

  { kind: "DATASTORE", id: "shop-database", name: "Shop database", assets: assetsIn("shop") },
  {
    kind: "DATASTORE",
    id: "landing-zone",
    name: "Landing zone",
    assets: assetsIn("feeds"),
    dimensional: {
      decayDays: 14,
      weights: [
        { dimension: "CONFORMITY", weight: 1.5 },
        { dimension: "COVERAGE", weight: 0.3 },
      ],
    },
  },
  {
    kind: "DATASTORE",
    id: "warehouse",
    name: "Warehouse",
    assets: assetsIn("marts", "sandbox"),
    dimensional: { weights: [{ dimension: "TIMELINESS", weight: 1.5 }] },
  },

  {
    kind: "TAG",
    id: "certified",
    name: "Certified",
    weightModifier: 3,
    assets: ["marts.fct_orders", "marts.dim_customers", "marts.daily_revenue"],
  },
  {
    kind: "TAG",
    id: "personal-data",
    name: "Personal data",
    weightModifier: 2,
    assets: ["shop.customers", "marts.dim_customers", "feeds.newsletter_signups"],
  },
  { kind: "APPLICATION", id: "checkout", name: "Checkout", assets: ["shop.orders", "shop.payments"] },
  {
    kind: "TERM",
    id: "email-address",
    name: "Email address",
    attributes: ["shop.customers#email", "feeds.newsletter_signups#email"],
  },
];

import { category, column, type DemoAsset, jsonColumn, primaryKey, profiled } from "./definitions.js";
import {
  BEFORE_ADDRESS_CLEANUP,
  carrierFeedBroke,
  LEDGER_DRIFT,
  ORDERS_LOADED_TWICE,
  WAREHOUSE_TIMEOUT,
} from "./incidents.js";

/** A retailer: the shop's own database, two feeds from outside, warehouse marts over them, and dashboards. */
export const ASSETS: DemoAsset[] = [
  {
    id: "shop.orders",
    name: "Orders",
    owner: "checkout-team",
    rows: 482_000,
    columns: [
      primaryKey("order_id"),
      column("customer_id", "bigint", {
        key: "relationship",
        arguments: { to: "shop.customers.customer_id" },
        failing: 0.004,
        threshold: 99,
      }),
      category("status", { delivered: 0.81, shipped: 0.09, placed: 0.06, cancelled: 0.04 }),
      profiled(
        { median: 54.9 },
        column("total", "numeric", { key: "range", arguments: { min: 0, max: 5000 } }),
      ),
      profiled(
        { nulls: 0.72, values: { WELCOME10: 0.52, FREESHIP: 0.31, SPRING20: 0.17 } },
        column("coupon_code", "text"),
      ),
      jsonColumn(
        "shipping_address",
        [
          column("country", "text", { key: "not_null" }),
          column("postcode", "text", {
            key: "pattern",
            arguments: { pattern: "^[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][A-Z]{2}$" },
            failing: 0.08,
            threshold: 90,
          }),
        ],
        {
          key: "json_schema",
          arguments: { required: ["country", "postcode"] },
          failing: 0.01,
          threshold: 98,
        },
      ),
    ],
    checks: [{ key: "freshness", arguments: { maxAge: "1 day" } }],
  },
  {
    id: "shop.order_items",
    name: "Order items",
    owner: "checkout-team",
    rows: 1_310_000,
    columns: [
      primaryKey("item_id"),
      column("order_id", "bigint", {
        key: "relationship",
        arguments: { to: "shop.orders.order_id" },
        incidents: [WAREHOUSE_TIMEOUT],
      }),
      column("quantity", "integer", {
        key: "range",
        arguments: { min: 1, max: 99 },
        failing: 0.002,
        threshold: 99,
      }),
    ],
  },
  {
    id: "shop.products",
    name: "Products",
    owner: "merchandising-team",
    rows: 12_400,
    columns: [
      primaryKey("product_id"),
      column("barcode", "text", {
        key: "pattern",
        arguments: { pattern: "^[0-9]{13}$" },
        failing: 0.06,
        threshold: 90,
      }),
      column("category", "text", { key: "not_null", failing: 0.11, threshold: 95 }),
    ],
  },
  {
    id: "shop.customers",
    name: "Customers",
    owner: "crm-team",
    rows: 156_000,
    columns: [
      primaryKey("customer_id"),
      column(
        "email",
        "text",
        { key: "not_null" },
        {
          key: "pattern",
          arguments: { pattern: "^[^@ ]+@[^@ ]+$" },
          failing: 0.015,
          threshold: 97,
          incidents: [BEFORE_ADDRESS_CLEANUP],
        },
      ),
      column("postcode", "text", {
        key: "pattern",
        arguments: { pattern: "^[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][A-Z]{2}$" },
        failing: 0.03,
        threshold: 95,
        incidents: [BEFORE_ADDRESS_CLEANUP],
      }),
    ],
  },
  {
    id: "shop.payments",
    name: "Payments",
    owner: "payments-team",
    rows: 497_000,
    columns: [
      primaryKey("payment_id"),
      // No check notices that one provider has begun to report amounts in cents. The profiles do.
      profiled(
        { median: 52.4, latestMedian: 78.1 },
        column("amount", "numeric", { key: "precision", arguments: { scale: 2 } }),
      ),
      category("currency", { GBP: 0.74, EUR: 0.21, USD: 0.05 }),
      category("provider", { card: 0.34, wallet: 0.33, invoice: 0.33 }),
      column("reference", "text", {
        key: "pattern",
        arguments: { pattern: "^PAY-[0-9]{10}$" },
        groupBy: "provider",
        threshold: 95,
        segments: { card: 0, wallet: 0.01, invoice: 0.19 },
      }),
    ],
  },
  {
    id: "shop.stock_levels",
    name: "Stock levels",
    owner: "logistics-team",
    rows: 74_000,
    columns: [
      column("product_id", "bigint", { key: "relationship", arguments: { to: "shop.products.product_id" } }),
      column("on_hand", "integer", { key: "range", arguments: { min: 0 }, failing: 0.05, threshold: 90 }),
    ],
  },
  {
    id: "feeds.carrier_tracking",
    name: "Carrier tracking feed",
    kind: "FILE",
    owner: "logistics-team",
    rows: 38_000,
    columns: [
      column("tracking_number", "text", {
        key: "not_null",
        incidents: [carrierFeedBroke({ failing: 0.62 })],
      }),
      column("event_type", "text", {
        key: "accepted_values",
        arguments: { values: ["collected", "in_transit", "out_for_delivery", "delivered"] },
        failing: 0.005,
        threshold: 99,
        incidents: [
          carrierFeedBroke({
            failing: 0.81,
            exceptions: {
              "line 2": { event_type: "DLV", depot: "Leeds" },
              "line 3": { event_type: "OFD", depot: "Bristol" },
            },
          }),
        ],
      }),
      column("event_time", "timestamp", { key: "not_null" }),
    ],
    checks: [
      {
        key: "schema",
        arguments: { columns: ["tracking_number", "event_type", "event_time"] },
        incidents: [carrierFeedBroke({ outcome: "FAIL" })],
      },
    ],
  },
  {
    id: "feeds.newsletter_signups",
    name: "Newsletter sign-ups",
    kind: "STREAM",
    owner: "marketing-team",
    rows: 21_000,
    columns: [
      column("email", "text", { key: "unique", failing: 0.22, threshold: 90 }),
      column("consent_at", "timestamp", { key: "not_null", failing: 0.17 }),
    ],
  },
  {
    id: "feeds.supplier_prices",
    name: "Supplier prices",
    owner: "purchasing-team",
    rows: 9_800,
    // Its job was switched off, so its score is still 100 and only its confidence tells.
    lastChecked: 11,
    columns: [
      primaryKey("price_id"),
      column("unit_cost", "numeric", { key: "range", arguments: { min: 0 } }),
    ],
  },
  {
    id: "marts.fct_orders",
    name: "Order facts",
    owner: "analytics-team",
    upstream: ["shop.orders", "shop.order_items", "shop.products"],
    rows: 482_000,
    columns: [
      primaryKey("order_id", ORDERS_LOADED_TWICE),
      column("net_amount", "numeric", { key: "range", arguments: { min: 0 } }),
      column("channel", "text", { key: "not_null", failing: 0.03, threshold: 95 }),
    ],
    checks: [
      {
        key: "row_count",
        arguments: { min: 400_000, max: 500_000 },
        incidents: [{ ...ORDERS_LOADED_TWICE, outcome: "FAIL" }],
      },
    ],
  },
  {
    id: "marts.dim_customers",
    name: "Customer dimension",
    owner: "analytics-team",
    upstream: ["shop.customers", "feeds.newsletter_signups"],
    rows: 156_000,
    columns: [
      primaryKey("customer_id"),
      column("region", "text", {
        key: "not_null",
        failing: 0.04,
        threshold: 95,
        incidents: [BEFORE_ADDRESS_CLEANUP],
      }),
    ],
  },
  {
    id: "marts.fct_deliveries",
    name: "Delivery facts",
    owner: "analytics-team",
    upstream: ["feeds.carrier_tracking", "shop.orders"],
    rows: 36_000,
    columns: [
      column("order_id", "bigint", {
        key: "relationship",
        arguments: { to: "shop.orders.order_id" },
        incidents: [carrierFeedBroke({ failing: 0.28 })],
      }),
      column("delivered_at", "timestamp", {
        key: "not_null",
        failing: 0.02,
        threshold: 95,
        incidents: [carrierFeedBroke({ failing: 0.45 })],
      }),
    ],
    checks: [
      {
        key: "freshness",
        arguments: { maxAge: "1 day" },
        incidents: [carrierFeedBroke({ outcome: "FAIL" })],
      },
    ],
  },
  {
    id: "marts.daily_revenue",
    name: "Daily revenue",
    kind: "VIEW",
    owner: "finance-team",
    upstream: ["marts.fct_orders", "shop.payments"],
    rows: 1_100,
    columns: [column("day", "date", { key: "unique" }), column("revenue", "numeric", { key: "not_null" })],
    checks: [
      {
        key: "matches_ledger",
        type: "reconciliation",
        arguments: { sum: "revenue", to: "ledger.sales.amount" },
        incidents: [LEDGER_DRIFT],
      },
    ],
  },
  {
    id: "sandbox.basket_experiment",
    name: "Basket experiment",
    upstream: ["shop.order_items"],
    columns: [column("variant", "text")],
  },
  {
    id: "bi.weekly_trading",
    name: "Weekly trading",
    kind: "DASHBOARD",
    owner: "finance-team",
    upstream: ["marts.daily_revenue", "marts.fct_orders", "marts.dim_customers"],
  },
  {
    id: "bi.delivery_performance",
    name: "Delivery performance",
    kind: "DASHBOARD",
    owner: "logistics-team",
    upstream: ["marts.fct_deliveries", "shop.stock_levels"],
  },
];

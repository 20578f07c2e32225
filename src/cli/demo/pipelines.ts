import type { CatalogInput } from "../../model/input/catalog.js";
import type { PipelineRunInput } from "../../model/input/run.js";
import { DAY, formatInstant, type Instant, MINUTE } from "../../model/time.js";
import { assetsIn } from "./groups.js";
import { around } from "./noise.js";
import { CARRIER_FEED_BROKE, WAREHOUSE_TIMEOUT } from "./incidents.js";

interface DemoPipeline {
  declared: NonNullable<CatalogInput["pipelines"]>[number];
  /** How long before the night's checks it starts. */
  leadMinutes: number;
  rows: number;
  minutes(daysAgo: number): number;
  fails(daysAgo: number): boolean;
}

const NOISE = 0.06;

/** One that is healthy, one that has become slow, and one that fails. */
const DEMO_PIPELINES: DemoPipeline[] = [
  {
    declared: { id: "shop-replication", name: "Shop replication", outputs: assetsIn("shop") },
    leadMinutes: 120,
    rows: 61_000,
    minutes: () => 12,
    fails: () => false,
  },
  {
    declared: {
      id: "warehouse-build",
      name: "Warehouse build",
      profile: "TIMELINESS_FIRST",
      inputs: [...assetsIn("shop"), "feeds.newsletter_signups"],
      outputs: ["marts.fct_orders", "marts.dim_customers", "marts.daily_revenue"],
    },
    leadMinutes: 90,
    rows: 639_000,
    minutes: (daysAgo) => (daysAgo < 2 ? 62 : 35),
    fails: (daysAgo) => daysAgo === WAREHOUSE_TIMEOUT.from,
  },
  {
    declared: {
      id: "delivery-build",
      name: "Delivery build",
      inputs: ["feeds.carrier_tracking", "shop.orders"],
      outputs: ["marts.fct_deliveries"],
    },
    leadMinutes: 30,
    rows: 36_000,
    minutes: () => 8,
    fails: (daysAgo) => daysAgo <= CARRIER_FEED_BROKE,
  },
];

export const PIPELINES = DEMO_PIPELINES.map(({ declared }) => ({ ...declared, intervalSeconds: DAY / 1000 }));

export function pipelineRunsOf(daysAgo: number, checkedAt: Instant): PipelineRunInput[] {
  return DEMO_PIPELINES.map((pipeline) => {
    const { id } = pipeline.declared;
    const start = checkedAt - pipeline.leadMinutes * MINUTE;
    const duration = Math.round(around(pipeline.minutes(daysAgo) * MINUTE, NOISE, `${id} time ${daysAgo}`));
    const failed = pipeline.fails(daysAgo);
    return {
      pipeline: id,
      key: formatInstant(start).slice(0, 10),
      status: failed ? "FAILED" : "SUCCEEDED",
      startedAt: formatInstant(start),
      finishedAt: formatInstant(start + duration),
      rowsAffected: failed ? undefined : Math.round(around(pipeline.rows, NOISE, `${id} rows ${daysAgo}`)),
    };
  });
}

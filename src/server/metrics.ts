import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { lazy } from "../model/collections.js";
import type { Assay } from "./assay.js";
import type { Answered } from "./log.js";

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120];

/** One for the process, however many servers it runs. */
const processRegistry = lazy(() => {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
});

/** Prometheus metrics. No label holds a user's text, so their number is fixed. */
export class Metrics {
  readonly registry: Registry;
  private readonly requests: Histogram;

  constructor(assay: Assay, { processMetrics = false }) {
    this.registry = processMetrics ? Registry.merge([processRegistry()]) : new Registry();
    this.requests = new Histogram({
      name: "assay_request_duration_seconds",
      help: "HTTP requests, by route and status",
      labelNames: ["route", "status"],
      buckets: SECONDS,
      registers: [this.registry],
    });
    this.watchCaches(assay);
    this.watchWrites(assay);
    this.watchPool(assay);
    this.watchAlerts(assay);
  }

  count({ route, status, seconds }: Answered): void {
    this.requests.observe({ route, status }, seconds);
  }

  private watchCaches({ reader }: Assay): void {
    new Counter({
      name: "assay_cache_lookups_total",
      help: "Look-ups in each cache, by result",
      labelNames: ["cache", "result"],
      registers: [this.registry],
      collect() {
        this.reset();
        const { assetSnapshots, partials, scores } = reader.lookups;
        // Dashboards select on these labels, so they stay as they were released.
        const byLabel = { sheets: assetSnapshots, portions: partials, boards: scores };
        for (const [cache, { hits, misses }] of Object.entries(byLabel)) {
          this.inc({ cache, result: "hit" }, hits);
          this.inc({ cache, result: "miss" }, misses);
        }
      },
    });
  }

  private watchWrites({ writer }: Assay): void {
    const registers = [this.registry];
    const writes = new Histogram({
      name: "assay_write_duration_seconds",
      help: "Stored writes, from taking the lock to the commit",
      labelNames: ["kind"],
      buckets: SECONDS,
      registers,
    });
    const facts = new Counter({
      name: "assay_ingested_facts_total",
      help: "Results, profiles and pipeline runs that were created or updated",
      registers,
    });
    writer.onStored(({ kind, receipt, seconds }) => {
      writes.observe({ kind }, seconds);
      if (kind === "recordRun") facts.inc(receipt.created + receipt.updated);
    });
  }

  private watchAlerts({ alerting }: Assay): void {
    const tally = (name: string, help: string, label: string, counts: Record<string, number>): Counter =>
      new Counter({
        name,
        help,
        labelNames: [label],
        registers: [this.registry],
        collect() {
          this.reset();
          for (const [value, count] of Object.entries(counts)) this.inc({ [label]: value }, count);
        },
      });
    tally(
      "assay_alerts_total",
      "Alerts that this server raised or resolved",
      "event",
      alerting.evaluator.events,
    );
    tally("assay_alert_deliveries_total", "Attempts to deliver a message", "result", alerting.attempts);
  }

  private watchPool({ store }: Assay): void {
    new Gauge({
      name: "assay_pool_connections",
      help: "Database connections that are busy or idle, and requests waiting for one",
      labelNames: ["state"],
      registers: [this.registry],
      collect() {
        for (const [state, count] of Object.entries(store.connections)) this.set({ state }, count);
      },
    });
  }
}

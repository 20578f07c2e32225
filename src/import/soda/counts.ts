import { z } from "zod";
import { groupBy } from "../../model/collections.js";
import { count } from "../../model/input/fields.js";
import type { ResultInput } from "../../model/input/run.js";
import { ifReadable } from "../shapes.js";
import type { SodaCheck } from "./check.js";

export const metricSchema = z.object(
  { identity: z.string("must be text"), metricName: ifReadable(z.string()), value: ifReadable(z.number()) },
  "must be an object",
);

type Metric = z.output<typeof metricSchema>;

/** An identity is `metric-<scan>-<data source>-<table>[-<partition>][-<column>]-<metric>[-<hash of its settings>]`. */
interface Identity {
  /** Up to the partition. */
  ofTable: string;
  ofColumn: string;
  metric: string;
  /** Empty, or with its leading hyphen. */
  hash: string;
}

function parseIdentity(identity = "", column?: string | null): Identity {
  const hash = /-[0-9a-f]{8}$/.exec(identity)?.[0] ?? "";
  const parts = identity.slice(0, identity.length - hash.length).split("-");
  const metric = parts.pop() ?? "";
  const ofColumn = parts.join("-");
  const unquoted = ofColumn.replace(/["`[\]]$/, "");
  const ofTable = column ? unquoted.slice(0, -column.length).replace(/-["`[]?$/, "") : ofColumn;
  return { ofTable, ofColumn, metric, hash };
}

const identityOf = ({ metrics, column }: SodaCheck): Identity => parseIdentity(metrics?.[0], column);

/** A percentage is rounded to two decimals. */
const ROUNDING = 0.005001;

/** A scan's metrics, and the rows that they show each check to have tested. */
export class Metrics {
  readonly #byIdentity: ReadonlyMap<string, Metric>;
  readonly #filteredTotals: ReadonlyMap<string, Metric[]>;
  /** A row count's hash stands for its filter alone, so any check that shares the hash shows which filter that is. */
  readonly #hashOfFilter = new Map<string, string>();

  constructor(metrics: readonly Metric[], checks: readonly SodaCheck[]) {
    this.#byIdentity = new Map(metrics.map((metric) => [metric.identity, metric]));
    this.#filteredTotals = groupBy(
      metrics.filter(({ identity }) => /-row_count-[0-9a-f]{8}$/.test(identity)),
      ({ identity }) => parseIdentity(identity).ofTable,
    );
    for (const check of checks) {
      const { ofTable, hash } = identityOf(check);
      const { filter } = check.written.settings;
      if (filter === undefined || !hash || !this.#byIdentity.has(`${ofTable}-row_count${hash}`)) continue;
      this.#hashOfFilter.set(JSON.stringify([ofTable, filter]), hash);
    }
  }

  of(check: SodaCheck): Metric | undefined {
    return this.#byIdentity.get(check.metrics?.[0] ?? "");
  }

  sawNoRows(check: SodaCheck): boolean {
    return this.#count(`${identityOf(check).ofTable}-row_count`) === 0 || this.#rowsTested(check) === 0;
  }

  /** Counts rows only against a total over the same rows: the same table, partition and filter. */
  countsOf(check: SodaCheck): Pick<ResultInput, "passed" | "failed" | "empty"> {
    const rows = this.#rowsTested(check);
    const failed = this.#rowsFailed(check);
    if (rows === undefined || failed === undefined) return {};
    const empty = this.#rowsPassedOver(check);
    const passed = rows - failed - (empty ?? 0);
    return passed < 0 ? {} : { passed, failed, empty };
  }

  #count(identity: string): number | undefined {
    return count.safeParse(this.#byIdentity.get(identity)?.value).data;
  }

  /** A metric with no settings but the check's filter. */
  #countUnderFilter(check: SodaCheck, identity: string): number | undefined {
    const { filter } = check.written.settings;
    if (filter === undefined) return this.#count(identity);
    const hash = this.#hashOfFilter.get(JSON.stringify([identityOf(check).ofTable, filter]));
    return hash === undefined ? undefined : this.#count(identity + hash);
  }

  #rowsTested(check: SodaCheck): number | undefined {
    return this.#countUnderFilter(check, `${identityOf(check).ofTable}-row_count`) ?? this.#divisorOf(check);
  }

  /** Soda counts the rows behind a filtered percentage without saying which total it is. Often only one fits. */
  #divisorOf(check: SodaCheck): number | undefined {
    const { ofTable, metric } = identityOf(check);
    const percent = this.of(check)?.value;
    const failed = this.#rowsFailed(check);
    if (!metric.endsWith("_percent") || check.written.settings.filter === undefined) return undefined;
    if (percent === undefined || failed === undefined) return undefined;
    const fitting = (this.#filteredTotals.get(ofTable) ?? [])
      .flatMap(({ identity }) => this.#count(identity) ?? [])
      .filter((rows) => rows >= failed && Math.abs((100 * failed) / (rows || 1) - percent) < ROUNDING);
    return new Set(fitting).size === 1 ? fitting[0] : undefined;
  }

  #rowsFailed(check: SodaCheck): number | undefined {
    const { ofColumn, metric, hash } = identityOf(check);
    const fault = /^(missing|invalid)_(?:count|percent)$/.exec(metric)?.[1];
    return fault && check.column ? this.#count(`${ofColumn}-${fault}_count${hash}`) : undefined;
  }

  /** A missing value is neither valid nor invalid, unless `include null` counts it as invalid. */
  #rowsPassedOver(check: SodaCheck): number | undefined {
    const { ofColumn, metric } = identityOf(check);
    const { settings } = check.written;
    const includesNull = !/false/i.test(JSON.stringify(settings["include null"] ?? false));
    const definesMissing = Object.keys(settings).some((key) => key.startsWith("missing "));
    if (!metric.startsWith("invalid") || includesNull || definesMissing) return undefined;
    return this.#countUnderFilter(check, `${ofColumn}-missing_count`);
  }
}

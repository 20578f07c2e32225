import { z } from "zod";
import { count } from "../../model/input/fields.js";
import type { ResultInput } from "../../model/input/run.js";
import { ifReadable } from "../shapes.js";
import type { SodaCheck } from "./check.js";

export const metricSchema = z.object(
  { identity: z.string("must be text"), metricName: ifReadable(z.string()), value: ifReadable(z.number()) },
  "must be an object",
);

export type Metrics = ReadonlyMap<string, z.output<typeof metricSchema>>;

/** An identity is `metric-<scan>-<data source>-<table>[-<partition>]-<column>-<metric>[-<hash of its settings>]`. */
const COUNTS_ROWS = /-(missing|invalid)_(?:count|percent)(-[0-9a-f]{8})?$/;

/** Counts rows only against a total over the same rows: the same table, partition and filter. */
export function countsOf(
  { metrics: ids, column, definition = "" }: SodaCheck,
  metrics: Metrics,
): Pick<ResultInput, "passed" | "failed" | "empty"> {
  const match = COUNTS_ROWS.exec(ids?.[0] ?? "");
  if (!match || !column) return {};
  const [, fault = "", hash = ""] = match;
  const ofColumn = match.input.slice(0, match.index);
  const ofTable = ofColumn
    .replace(/["`[\]]$/, "")
    .slice(0, -column.length)
    .replace(/-["`[]?$/, "");
  const rowsIn = (identity: string): number | undefined => count.safeParse(metrics.get(identity)?.value).data;

  const filtered = /^ +filter:/m.test(definition);
  const rows = rowsIn(`${ofTable}-row_count${filtered ? hash : ""}`);
  const failed = rowsIn(`${ofColumn}-${fault}_count${hash}`);
  // A missing value is neither valid nor invalid.
  const sharesMissing = fault === "invalid" && !filtered && !/^ +missing \w+:/m.test(definition);
  const empty = sharesMissing ? rowsIn(`${ofColumn}-missing_count`) : undefined;
  if (rows === undefined || failed === undefined) return {};
  const passed = rows - failed - (empty ?? 0);
  return passed < 0 ? {} : { passed, failed, empty };
}

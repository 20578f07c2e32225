import { z } from "zod";
import { distinct, groupBy } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import { ifReadable } from "../shapes.js";
import type { SodaCheck } from "./check.js";

const querySchema = z.object({
  name: z.string(),
  table: ifReadable(z.string()),
  partition: ifReadable(z.string()),
  sql: z.string(),
});

/** Some of Soda's names for queries lack the table. Quotes are kept in some places and not in others. */
function keyOf(...parts: (string | null | undefined)[]): string {
  return fold(parts.join("\0").replace(/["`[\]]/g, ""));
}

/** The keys that Soda gives the query for a metric's failing rows, those without a limit first. */
function usualKeys({ dataSource, table, column, written: { line, partition } }: SodaCheck): string[] {
  const family = /^(missing|invalid|duplicate)_(?:count|percent)\b/.exec(line)?.[1];
  if (!family || !dataSource || !table || !column) return [];
  const metric = `${family}_count`;
  const sample = `${column}.failed_rows[${metric}]`;
  const names = [`${column}.${metric}.failing_sql`, `${sample}.failing_sql`, sample];
  const scopes = [`${dataSource}.${table}${partition ? `[${partition}]` : ""}`, dataSource];
  return names.flatMap((name) => scopes.map((scope) => keyOf(table, partition, `${scope}.${name}`)));
}

/**
 * Finds the query for each check's failing rows among a scan's. Checks that differ only in a filter give their queries
 * one name. They get none, since another check's would select the wrong rows.
 */
export function failingRowsQueries(
  listed: unknown[],
  checks: SodaCheck[],
): (check: SodaCheck) => string | undefined {
  const queries = listed.flatMap((query) => querySchema.safeParse(query).data ?? []);
  const byKey = groupBy(queries, ({ table, partition, name }) => keyOf(table, partition, name));
  const alike = groupBy(checks, (check) => usualKeys(check)[0]);
  return (check) => {
    const { table, diagnostics, written } = check;
    const named = (diagnostics?.blocks ?? []).flatMap(({ failingRowsQueryName: name }) =>
      name ? keyOf(table, written.partition, name) : [],
    );
    const usual = usualKeys(check);
    const keys = alike.get(usual[0])?.length === 1 ? [...named, ...usual] : named;
    const found = keys.map((key) => byKey.get(key)).find((namesakes) => namesakes !== undefined);
    const texts = distinct((found ?? []).map(({ sql }) => sql));
    if (texts.length === 1) return texts[0];
    const own = written.settings["fail query"];
    return typeof own === "string" ? own : undefined;
  };
}

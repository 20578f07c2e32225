import type { Properties } from "../../model/vocabulary.js";
import { clipped } from "../messages.js";
import type { Node } from "./manifest.js";

// What decides a check's outcome and is no part of its `unique_id`. A diff reads it to find checks that were weakened.

const DEFAULTS = { error_if: "!= 0", warn_if: "!= 0", where: "", limit: "", fail_calc: "count(*)" };

/** The severity is always there, so that a test with dbt's defaults differs from one of which nothing is known. */
export function testProperties({ config, checksum }: Node): Properties {
  const changed = Object.entries(DEFAULTS).flatMap(([name, usual]) => {
    const value = String(config?.[name as keyof typeof DEFAULTS] ?? usual);
    return value === usual ? [] : [[name, clipped(value)] as const];
  });
  return {
    severity: config?.severity?.toLowerCase() === "warn" ? "warn" : "error",
    ...Object.fromEntries(changed),
    // Only a singular test or a unit test has one.
    ...(checksum && { checksum: clipped(checksum) }),
  };
}

export function freshnessProperties({ freshness, config }: Node): Properties {
  const limits = (["warn_after", "error_after"] as const).flatMap((name) => {
    const limit = config?.freshness?.[name] ?? freshness?.[name];
    return limit ? [[name, clipped([limit.count, limit.period].join(" ").trim())] as const] : [];
  });
  return Object.fromEntries(limits);
}

import { z } from "zod";
import { listOf, name, text } from "../../model/input/fields.js";
import type { Json } from "../../model/vocabulary.js";
import { definitionOf } from "../check-definition.js";
import { digestOfJson, type KeyCandidates } from "../tool-results.js";
import { ifReadable } from "../shapes.js";
import { digest } from "../values.js";
import { parseDefinition } from "./definition.js";

/** Soda keeps the quotes that a name has in the checks file. */
const identifier = name.transform((quoted) => quoted.replace(/["`[\]]/g, "")).pipe(name);

export const checkSchema = z
  .object(
    {
      identity: ifReadable(z.string()),
      name: text.nullish(),
      definition: ifReadable(z.string()),
      table: identifier.nullish(),
      column: identifier.nullish(),
      metrics: listOf(z.string("must be text")).nullish(),
      outcome: text.nullish(),
      outcomeReasons: ifReadable(
        z.array(z.object({ message: z.string(), severity: ifReadable(z.string()) })),
      ),
      // Only in the file that `soda scan -srf` writes
      diagnostics: ifReadable(
        z.object({
          value: ifReadable(z.number()),
          blocks: ifReadable(z.array(z.object({ failingRowsQueryName: ifReadable(z.string()) }))),
        }),
      ),
      dataSource: ifReadable(name),
      location: ifReadable(z.object({ filePath: text })),
    },
    "must be an object",
  )
  .transform((check) => ({ ...check, written: parseDefinition(check.definition ?? "") }));

export type SodaCheck = z.output<typeof checkSchema>;

/** Settings that label a check or choose its samples, and do not change what it tests. */
const INCIDENTAL = new Set(["name", "attributes", "samples limit", "samples columns"]);

/** The table is left out, since the check is on it and it can be renamed. */
export function fingerprintOf({ written: { partition, line, settings }, identity, name }: SodaCheck): string {
  const tested = Object.entries(settings).filter(([key]) => !INCIDENTAL.has(key));
  return `soda:${digestOfJson([partition, line || (identity ?? name), Object.fromEntries(tested)])}`;
}

/** A query of one's own may select the failing rows, so it is not for every role. */
export function definitionOfCheck({ written: { partition, line, settings } }: SodaCheck): Json | undefined {
  const { filter, name: description, ...others } = settings;
  const tested = Object.entries(others).filter(([key]) => !INCIDENTAL.has(key) && !/\bquery$/.test(key));
  if (!line) return undefined;
  return definitionOf({
    test: line,
    arguments: { partition, ...Object.fromEntries(tested) },
    filter,
    description: typeof description === "string" ? description : undefined,
  });
}

/** These checks borrow another's metric, such as `max` for freshness, so only their wording says what they are. */
const KINDS_BY_WORDING: readonly [RegExp, string][] = [
  [/^freshness\b/, "freshness"],
  [/^failed rows\b/, "failed_rows"],
  [/^row_count same as\b/, "row_count_comparison"],
  [/^values in\b/, "reference"],
  [/^group evolution\b/, "group_evolution"],
  [/^distribution_difference\b/, "distribution_difference"],
];

/** Checks that compare a metric with its past. */
const OVER_TIME = /^(change|anomaly)\b.{0,40}? for (\w+)/;

interface Wording {
  /** The metric that is tested, or the kind of a check that tests none. */
  metric: string;
  /** The metric, after `change_` or `anomaly_` where its past sets the threshold. */
  kind: string;
  column: string | undefined;
  /** Checks stored without a fingerprint are found by these keys, so their spelling must not change. */
  candidates: KeyCandidates;
}

export function wordingOf(check: SodaCheck, metricName: string | undefined): Wording {
  // A definition is a header, such as `checks for orders [daily]:`, the check's line, and its settings.
  const [header = "", written] = check.definition?.split("\n") ?? [];
  const line = (written ?? check.name ?? "").replace(/^[\s?'"-]+/, "");
  const [, trend, trendMetric] = OVER_TIME.exec(line) ?? [];
  // The name of a metric with its own query is the whole line, threshold included.
  const metric =
    KINDS_BY_WORDING.find(([wording]) => wording.test(line))?.[1] ??
    trendMetric ??
    /[\p{L}\p{N}_]{1,200}/u.exec(metricName ?? line)?.[0] ??
    "check";
  const kind = trend ? `${trend}_${metric}` : metric;

  const args = /\([^()]*\)/.exec(line)?.[0] ?? "";
  const spansColumns = args.includes(",") && metric !== "percentile";
  const withArgs = args.includes(",") ? kind + args.replace(/\s/g, "") : kind;
  const partition = /\[[^[\]]+\](?=:?$)/.exec(header)?.[0];
  const scoped = partition ? `${withArgs} ${partition}` : withArgs;
  const ownName = check.name && !check.name.startsWith(line.replace(/:$/, "")) ? check.name : undefined;
  const exact = digest(JSON.stringify([check.definition ?? check.identity, check.name]));
  return {
    metric,
    kind,
    column: spansColumns ? undefined : (check.column ?? undefined),
    candidates: [kind, withArgs, scoped, ownName ? `${scoped}: ${ownName}` : scoped, `${scoped}~${exact}`],
  };
}

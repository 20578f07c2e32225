import { z } from "zod";
import { compare } from "../../model/collections.js";
import { count, flag, json, name, text } from "../../model/input/fields.js";
import type { Json } from "../../model/vocabulary.js";
import { definitionOf } from "../check-definition.js";
import { ifReadable } from "../shapes.js";
import { digest, isRecord } from "../values.js";
import { digestOfJson, type KeyCandidates } from "../tool-results.js";

const AN_OBJECT = "must be an object";

const kwargs = z
  .looseObject(
    { column: z.union([name, z.int().transform(String)], "must be a column's name").nullish() },
    AN_OBJECT,
  )
  .refine((value) => json.safeParse(value).success, "must not nest deeply or hold a NUL character");

const rows = ifReadable(z.array(z.unknown()));

const configuration = z.object(
  {
    id: ifReadable(name),
    type: name.nullish(),
    expectation_type: name.nullish(),
    kwargs: kwargs.nullish(),
    description: ifReadable(text),
    severity: ifReadable(z.string()),
  },
  AN_OBJECT,
);

/** `describe()` writes the configuration's fields beside the verdict. */
export const expectationSchema = configuration
  .extend({
    expectation_config: configuration.nullish(),
    success: ifReadable(flag),
    exception_info: z.unknown().optional(),
    result: z
      .looseObject(
        {
          element_count: count.nullish(),
          unexpected_count: count.nullish(),
          missing_count: count.nullish(),
          observed_value: ifReadable(z.number()),
          unexpected_rows: rows,
          unexpected_list: rows,
          partial_unexpected_list: rows,
          details: ifReadable(z.object({ unexpected_rows: rows })),
        },
        AN_OBJECT,
      )
      .nullish(),
  })
  .transform(({ expectation_config: nested, success, exception_info: exceptionInfo, result, ...flat }) => {
    const { id, type, expectation_type: oldType, kwargs, description, severity } = nested ?? flat;
    const kind = type ?? oldType ?? "";
    return {
      id,
      kind,
      kwargs: kwargs ?? {},
      description,
      severity,
      success,
      exceptionInfo,
      result: result ?? {},
    };
  })
  .refine(({ kind }) => kind !== "", {
    path: ["expectation_config"],
    error: "must name the expectation's type",
  });

export type Expectation = z.output<typeof expectationSchema>;

/** Arguments that say how to run an expectation, and not what it expects. */
const INCIDENTAL = new Set(["batch_id", "result_format", "include_config", "catch_exceptions", "column"]);

/** Arguments that can be Python sets, whose order differs between processes. */
const UNORDERED = new Set(["value_set", "value_pairs_set", "column_set", "type_list"]);

export function fingerprintOf({ kind, kwargs }: Expectation): string {
  const settings = Object.entries(kwargs)
    .filter(([key, value]) => (key === "column" || !INCIDENTAL.has(key)) && value !== null)
    .map(([key, value]): [string, unknown] => [
      key,
      UNORDERED.has(key) && Array.isArray(value) ? value.map((item) => JSON.stringify(item)).sort() : value,
    ]);
  return `gx:${digestOfJson([kind, Object.fromEntries(settings)])}`;
}

/** The query of `UnexpectedRowsExpectation` selects failing rows, so it is not for every role. */
export function definitionOfExpectation({ kind, kwargs, description }: Expectation): Json | undefined {
  const { row_condition: filter, unexpected_rows_query: _query, ...others } = kwargs;
  const settings = Object.entries(others).filter(([key]) => key === "column" || !INCIDENTAL.has(key));
  return definitionOf({ test: kind, arguments: Object.fromEntries(settings), filter, description });
}

/** On pandas and Spark, `unexpected_index_query` is Python. */
export function failingRowsQueryOf({ kwargs, result }: Expectation): string | undefined {
  return [result.unexpected_index_query, kwargs.unexpected_rows_query]
    .filter((query) => typeof query === "string")
    .find((query) => /^\s*(?:select|with)\b/i.test(query));
}

/** Checks stored without a fingerprint are found by these keys, so their spelling must not change. */
export function keyCandidates({ kind, kwargs, description }: Expectation): KeyCandidates {
  const columns = [kwargs.column_A, kwargs.column_B, kwargs.column_list]
    .flat()
    .filter((each) => typeof each === "string");
  const onColumns = columns.length > 0 ? `${kind}(${columns.join(", ")})` : kind;
  const onRows = kwargs.row_condition
    ? `${onColumns}~${digest(JSON.stringify(kwargs.row_condition))}`
    : onColumns;
  const settings = Object.entries(kwargs)
    .filter(([key, value]) => !INCIDENTAL.has(key) && value !== null)
    .sort(([a], [b]) => compare(a, b));
  const described = description ? `${onRows}: ${description}` : onRows;
  return [kind, onColumns, onRows, described, `${onColumns}~${digest(JSON.stringify(settings))}`];
}

const CRASHED = "The expectation raised an exception";

/** `exception_info` is one report, or a report for each metric, which can be the text of a Python dict. */
export function crashOf({ exceptionInfo }: Expectation): string | undefined {
  if (!isRecord(exceptionInfo)) return undefined;
  const reports = "raised_exception" in exceptionInfo ? [exceptionInfo] : Object.values(exceptionInfo);
  const raised = reports.find((report) =>
    isRecord(report)
      ? report.raised_exception === true
      : typeof report === "string" && /raised_exception\W+true/i.test(report),
  );
  if (raised === undefined) return undefined;
  return isRecord(raised) && typeof raised.exception_message === "string"
    ? raised.exception_message
    : CRASHED;
}

/**
 * `describe()` omits the report for each metric. Such a crash still shows as a failure without a result, in a suite
 * whose other expectations have one.
 */
export function hiddenCrashOf(expectation: Expectation): string | undefined {
  const { success, kind, kwargs } = expectation;
  const verdictOnly = kind === "expect_column_to_exist" || JSON.stringify(kwargs).includes('"BOOLEAN_ONLY"');
  return success === false && !verdictOnly && !hasResult(expectation) ? CRASHED : undefined;
}

export function hasResult({ result }: Expectation): boolean {
  return Object.values(result).some((value) => value !== undefined);
}

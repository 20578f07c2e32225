import { required } from "../model/collections.js";
import { cast, orNull, typedLiteral, typeOfLiterals } from "./casts.js";
import { CheckScope } from "./check-scope.js";
import type { FileCheck } from "./checks-schema.js";
import type { CheckMeasure } from "./measure.js";
import { reconciliation } from "./reconciliation.js";
import { between, enclosed, nameFor } from "./sql.js";
import { freshness, rowCount, schema, statistic } from "./table-checks.js";
import { readableColumns, requireColumn, type Table, targetOf } from "./tables.js";
import { isNumeric, type Value, valueOf } from "./values.js";

type CheckOf<Type> = Extract<FileCheck, { type: Type }>;
type ToSql<Check> = (check: Check, scope: CheckScope) => CheckMeasure;

const CHECK_TYPES: { [Type in FileCheck["type"]]: ToSql<CheckOf<Type>> } = {
  not_null: (_, scope) => scope.rows([["failed", scope.value.filled]]),

  unique: ({ columns }, scope) => {
    const named = scope.valuesOf(columns);
    const values = Object.values(named);
    return scope.unrepeated(values, [["empty", values.map(({ filled }) => filled).join(" AND ")]], named);
  },

  duplicate_rows: ({ columns }, scope) => {
    const all = readableColumns(scope.table).map(({ name }) => name);
    return scope.unrepeated(Object.values(scope.valuesOf(columns ?? all)), [], scope.valuesOf(columns));
  },

  accepted_values: ({ values }, scope) => scope.values(listedIn(scope.value, values)),

  pattern: ({ pattern }, scope) => ({
    ...scope.values(scope.dialect.matches(scope.value.text, pattern)),
    probes: [`SELECT ${scope.dialect.matches("''", pattern)}`],
  }),

  length: ({ min, max }, scope) => scope.values(between(`length(${scope.value.text})`, min, max)),

  range: ({ min, max }, scope) => {
    const read = cast(scope.value, required(typeOfLiterals([min ?? max ?? ""]), "the type of a bound"));
    const [low, high] = [min, max].map((bound) => bound && typedLiteral(scope.dialect, bound));
    const within = between(read.sql, low, high);
    return scope.values(read.exact ? `coalesce(${between(read.exact, low, high)}, ${within})` : within, read);
  },

  data_type: ({ as }, scope) => scope.rows(scope.usable(cast(scope.value, as))),

  precision: ({ precision, scale }, scope) =>
    scope.values(scope.dialect.fitsDigits(scope.value, scale, precision), cast(scope.value, "number")),

  // A join, because a subquery is run again for every row once the other table outgrows memory.
  relationship: ({ to }, scope) => {
    const target = targetOf(to);
    const parent = scope.tableNamed(target.table);
    const key = valueOf(requireColumn(parent, target.column));
    const type =
      key.kind === "uuid" || key.kind === "timestamp"
        ? key.kind
        : isNumeric({ ...key, ...key.typed })
          ? "number"
          : "text";
    const read = cast(scope.value, type);
    const { numberKey } = scope.dialect;
    const mayRound = type === "number" && [key, scope.value].some(({ kind }) => kind !== "whole");
    const [wanted, own] =
      numberKey && mayRound
        ? [orNull({ ...cast(key, type), sql: numberKey(key) }), numberKey(scope.value)]
        : [type === "text" ? key.text : key.sql, read.sql];
    const keys = `SELECT DISTINCT ${wanted} FROM ${parent.sql}`;
    const found = nameFor(keys + own);
    return {
      ...scope.values(`${found} IS NOT NULL`, read),
      joins: [`LEFT JOIN (${keys}) AS ${found} (${found}) ON ${found} = ${orNull({ ...read, sql: own })}`],
      probes: [`${keys} LIMIT 0`],
    };
  },

  custom: ({ expression }, scope) =>
    scope.rows([
      ...scope.typesFit(expression),
      ["empty", `${enclosed(expression)} IS NOT NULL`],
      ["failed", enclosed(expression)],
    ]),

  row_count: rowCount,
  freshness,
  aggregate: statistic,
  statistic,
  reconciliation,
  schema,
};

export function listedIn(value: Value, values: string[]): string {
  const { kind, sql, text, dialect } = { ...value, ...value.typed };
  // 1.5 is 1.50 in a column of numbers, and not in one of text.
  const isTyped = typeOfLiterals(values) === (kind === "whole" ? "number" : kind);
  const listed = values.map((one) => (isTyped ? typedLiteral(dialect, one) : dialect.literal(one)));
  const isListed = `${isTyped ? sql : text} IN (${listed.join(", ")})`;
  return value.typed ? `coalesce(${isListed}, false)` : isListed;
}

export function measureIn(scope: CheckScope, check: FileCheck): CheckMeasure {
  return (CHECK_TYPES[check.type] as ToSql<FileCheck>)(check, scope);
}

/** Throws a `CheckError` for a check that cannot run on this table. */
export function measureOf(check: FileCheck, table: Table, tableNamed: (name: string) => Table): CheckMeasure {
  const scope = new CheckScope(table, check, tableNamed);
  return scope.complete(measureIn(scope, check));
}

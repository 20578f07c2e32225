import Big from "big.js";
import { cast } from "./casts.js";
import { CheckScope } from "./check-scope.js";
import type { FileCheck } from "./checks-schema.js";
import { type CheckMeasure, finiteOrNull, type MeasuredResult } from "./measure.js";
import { CheckError, type Row } from "./source.js";
import { countThrough, guardedBy } from "./sql.js";
import { targetOf } from "./tables.js";
import { isNumeric } from "./values.js";

type Reconciliation = Extract<FileCheck, { type: "reconciliation" }>;

/** The most that every engine's decimal holds. */
const DIGITS = 38;
/** No one scale holds both huge and tiny numbers, so each number is added up in the first of these that fits it. */
const SCALES = [0, 9, 18, 30];

/** The other side. For a count, `to` names only a table. */
export function otherSideOf({ of, to }: Reconciliation): { table: string; column?: string } {
  return of === "sum" ? targetOf(to) : { table: to };
}

/** Its value is this table's total less the other's. */
export function reconciliation(check: Reconciliation, scope: CheckScope): CheckMeasure {
  const { table, column } = otherSideOf(check);
  const other = new CheckScope(
    scope.tableNamed(table),
    { ...check, column, where: check.toWhere },
    scope.tableNamed,
  );
  const partial = [scope.table, other.table].find(({ unreadable }) => unreadable);
  if (partial)
    throw new CheckError(`${partial.name} has rows that cannot be read, so its total is not known`);
  const own = totalsOf(check, scope);
  // As one text, so that the other table is read once.
  const joined = totalsOf(check, other)
    .map((total) => other.dialect.asText(total))
    .join(" || ' ' || ");
  const theirs = `SELECT ${joined} FROM ${other.table.sql}`;
  const filterProbes = check.toWhere ? other.probesOf(check.toWhere) : [];
  return {
    outputs: [`(${theirs})`, ...own],
    probes: [...filterProbes, `${theirs} LIMIT 0`],
    hasOwnSql: check.toWhere !== undefined,
    read: ([first, ...rest]) => compared(check, totalIn(rest), totalIn(first?.split(" ") ?? [])),
  };
}

/** Aggregates: how many rows are miscast, how many are too long to add, and the parts of the total. */
function totalsOf({ of }: Reconciliation, scope: CheckScope): string[] {
  // The first predicate is `where`. Any others set aside the rows of a file for which it cannot be told.
  const inScope = scope.predicates();
  const undecided = `${countThrough(inScope.slice(0, 1))} - ${countThrough(inScope)}`;
  if (of === "count") return [undecided, "0", countThrough(inScope)];
  const { value, dialect } = scope;
  const numbers = scope.predicates(scope.usable(cast(value, "number")));
  // By way of text, because a sum of floats depends on the order of the rows.
  const digits = isNumeric(value) ? dialect.asText(value.sql) : `trim(${value.text})`;
  const isWhole = value.kind === "whole";
  const scales = isWhole ? [0] : SCALES;
  const scale = `CASE ${scales.map((one) => `WHEN ${dialect.fitsDigits(value, one, DIGITS)} THEN ${one}`).join(" ")} END`;
  return [
    `${undecided} + ${countThrough(scope.predicates(scope.usable()))} - ${countThrough(numbers)}`,
    isWhole ? "0" : countThrough([...numbers, `${scale} IS NULL`]),
    ...scales.map((one) => {
      const among = isWhole ? numbers : [...numbers, `${scale} = ${one}`];
      return `coalesce(sum(${guardedBy(among, `CAST(${digits} AS decimal(${DIGITS}, ${one}))`)}), 0)`;
    }),
  ];
}

interface Total {
  miscast: number;
  tooLong: number;
  amount: Big;
}

function totalIn([miscast, tooLong, ...parts]: Row): Total {
  const amount = parts.reduce((sum, part) => sum.plus(part ?? 0), Big(0));
  return { miscast: Number(miscast), tooLong: Number(tooLong), amount };
}

function compared({ of, to, tolerance = "0" }: Reconciliation, own: Total, other: Total): MeasuredResult {
  if (own.tooLong + other.tooLong > 0)
    return {
      outcome: "ERROR",
      message: `values with too many digits to add exactly: ${own.tooLong} here and ${other.tooLong} in ${to}`,
    };
  if (own.miscast + other.miscast > 0)
    return {
      outcome: "FAIL",
      message: `rows with a value of the wrong type: ${own.miscast} here and ${other.miscast} in ${to}`,
    };

  const difference = own.amount.minus(other.amount);
  const stated = Big(tolerance.replace(/ ?%/, ""));
  const allowed = tolerance.endsWith("%") ? other.amount.abs().times(stated).times("0.01") : stated;
  const value = finiteOrNull(difference.toFixed());
  if (difference.abs().lte(allowed)) return { outcome: "PASS", value };
  const totals = `the ${of} is ${own.amount.toFixed()} here and ${other.amount.toFixed()} in ${to}`;
  return {
    outcome: "FAIL",
    value,
    message: stated.eq(0) ? totals : `${totals}, more than ${tolerance} apart`,
  };
}

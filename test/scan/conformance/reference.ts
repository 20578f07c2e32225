import { DateTime } from "luxon";
import { AWKWARD, CUSTOMERS } from "./tables.js";

// What each check should find, worked out row by row with no SQL and none of the scanner's code.

/** The SQL that the checks hold, and what it means. */
export const CONDITIONS = {
  "id > 10": (row) => Number(row.id) > 10,
  "id < 2": (row) => row.id !== null && Number(row.id) < 2,
  "id < 6": (row) => Number(row.id) < 6,
  "id <> 4": (row) => row.id !== "4",
  ...Object.fromEntries(["3", "4", "5"].map((id) => [`id = ${id}`, (row) => row.id === id])),
  "status = 'lost'": (row) => row.status === "lost",
  "amount >= 0": (row) => (row.amount === null ? null : Number(row.amount) >= 0),
};

const SCALE = 50;
const MISCAST = Symbol("miscast");
const isBlank = (text) => text === null || text.trim() === "";

/** Times 10 to the power of SCALE, so that it is exact. */
function exact(text) {
  const [, sign, whole, fraction = "", power = "0"] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text.trim()) ?? [];
  if (!whole && !fraction) return undefined;
  return BigInt(sign + whole + fraction) * 10n ** BigInt(SCALE - fraction.length + Number(power));
}

function time(text) {
  const read = DateTime.fromISO(text.replace(" UTC", "Z").replace(" ", "T"), { zone: "utc" });
  return /^\d{4}-\d\d-\d\d/.test(text) && read.isValid && read.year > 0 ? read.toMillis() : undefined;
}

function json(text) {
  try {
    return JSON.parse(text);
  } catch {
    return MISCAST;
  }
}

const whole = (bits) => (text) =>
  /^[+-]?\d+$/.test(text.trim()) && BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
const READS_AS = {
  smallint: whole(16),
  integer: whole(32),
  bigint: whole(64),
  number: (text) => exact(text) !== undefined,
  date: (text) => text.length === 10 && time(text) !== undefined,
  timestamp: (text) => time(text) !== undefined,
  boolean: (text) => /^(true|false|yes|no|on|off|[tfyn01])$/i.test(text),
  uuid: (text) => /^[\da-f]{32}$/i.test(text.replaceAll("-", "")),
  json: (text) => json(text) !== MISCAST,
  text: () => true,
};

function valueIn(row, column, path?) {
  const text = row[Object.keys(row).find((name) => name.toLowerCase() === column.toLowerCase())!];
  if (path === undefined || isBlank(text)) return text;
  if (json(text) === MISCAST) return MISCAST;
  return (
    path
      .split(".")
      .reduce((inner, key) => inner?.[key], json(text))
      ?.toString() ?? null
  );
}

const within = (value, min, max) =>
  (min === undefined || value >= min) && (max === undefined || value <= max);

/** Whether a filled value passes, or undefined if it cannot be read. */
const PASSES = {
  not_null: () => true,
  accepted_values: (text, { column, values }) =>
    AWKWARD.columns[column] === "varchar"
      ? values.includes(text)
      : values.some((one) => exact(one) === exact(text)),
  pattern: (text, { pattern }) => new RegExp(pattern, "u").test(text),
  length: (text, { min, max }) => within([...text].length, min, max),
  range: (text, { min, max }) => {
    const read = exact(min ?? max) === undefined ? time : exact;
    return read(text) === undefined ? undefined : within(read(text), min && read(min), max && read(max));
  },
  data_type: (text, { as }) => READS_AS[as](text) || undefined,
  precision: (text, { precision = 1000, scale }) => {
    const [value, limit] = [exact(text), 10n ** BigInt(SCALE + precision - scale)];
    if (value === undefined) return undefined;
    return value % 10n ** BigInt(SCALE - scale) === 0n && value < limit && value > -limit;
  },
  relationship: (text) =>
    exact(text) === undefined
      ? undefined
      : CUSTOMERS.rows.some(({ id }) => id !== null && exact(id) === exact(text)),
};

function verdictOn(row, check, rows) {
  const verdict = (passes) => (passes === undefined ? "miscast" : passes ? "passed" : "failed");
  if (check.type === "custom") {
    const holds = CONDITIONS[check.expression](row);
    return holds === null ? "empty" : verdict(holds);
  }
  const columns = check.columns ?? (check.column ? [check.column] : Object.keys(row));
  const valuesIn = (one) => columns.map((column) => valueIn(one, column, check.path));
  const values = valuesIn(row);
  if (values.includes(MISCAST)) return "miscast";
  if (check.type !== "duplicate_rows" && values.some(isBlank))
    return check.type === "not_null" ? "failed" : "empty";
  if (check.type in PASSES) return verdict(PASSES[check.type](values[0], check));
  return verdict(rows.filter((other) => valuesIn(other).every((one, at) => one === values[at])).length === 1);
}

function statistic({ of, column }, rows) {
  const filled = rows.map((row) => valueIn(row, column)).filter((text) => !isBlank(text));
  const numbers = filled
    .filter(READS_AS.number)
    .map(Number)
    .sort((a, b) => a - b);
  const sum = (list) => list.reduce((total, one) => total + one, 0);
  const [mean, middle] = [sum(numbers) / numbers.length, (numbers.length - 1) / 2];
  return {
    min: numbers[0],
    max: numbers.at(-1),
    sum: sum(numbers),
    mean,
    median: (numbers[Math.floor(middle)] + numbers[Math.ceil(middle)]) / 2,
    stddev: Math.sqrt(sum(numbers.map((one) => (one - mean) ** 2)) / (numbers.length - 1)),
    distinct: new Set(filled).size,
  }[of];
}

function reconciled({ of, column, to, toWhere, tolerance = "0" }, rows) {
  const theirs = (to.includes("customers") ? CUSTOMERS : AWKWARD).rows.filter(
    (row) => !toWhere || CONDITIONS[toWhere](row),
  );
  const theirColumn = to.split(".").at(-1).replace(/^"|"$/g, "").replaceAll('""', '"');
  const amounts = (among, name) =>
    among
      .map((row) => (of === "count" ? "1" : valueIn(row, name)))
      .filter((text) => !isBlank(text))
      .map(exact);
  const sides = [amounts(rows, column), amounts(theirs, theirColumn)];
  if (sides.flat().includes(undefined)) return { outcome: "FAIL" };
  const [own, other] = sides.map((side) => side.reduce((total, one) => total + one, 0n));
  const allowed = tolerance.endsWith("%")
    ? (other * exact(tolerance.slice(0, -1))) / exact("100")
    : exact(tolerance);
  return {
    value: Number(`${own - other}e-${SCALE}`),
    outcome: within(own - other, -allowed, allowed) ? "PASS" : "FAIL",
  };
}

function resultOf(check, all) {
  if (check.type === "reconciliation") return reconciled(check, all);
  const rows = all.filter((row) => !check.ignore || !CONDITIONS[check.ignore](row));
  if (check.type === "freshness") {
    const newest = Math.max(...rows.map((row) => time(valueIn(row, check.column) ?? "") ?? 0));
    const value = (Date.now() - newest) / 1000;
    return { value, outcome: value <= parseInt(check.within) * 86_400 ? "PASS" : "FAIL" };
  }
  if (check.type === "statistic") return { value: statistic(check, rows) };
  if (check.type === "row_count" || check.type === "aggregate") {
    const value = check.type === "row_count" ? rows.length : statistic(check, rows);
    return { value, outcome: within(value, check.min, check.max) ? "PASS" : "FAIL" };
  }
  if (check.type === "schema") {
    const agrees = Object.entries(check.columns).every(([name, type]) => AWKWARD.columns[name] === type);
    return { outcome: agrees ? "PASS" : "FAIL" };
  }
  const counts = { passed: 0, failed: 0, miscast: 0, empty: 0, ignored: all.length - rows.length };
  for (const row of rows) counts[verdictOn(row, check, rows)] += 1;
  return counts;
}

/** By segment. A check without `groupBy` has the one segment "". */
export function expectedOf(check): Record<string, Record<string, number | string>> {
  const rows = AWKWARD.rows.filter((row) => !check.where || CONDITIONS[check.where](row));
  const segmentOf = (row) => (check.groupBy ? (valueIn(row, check.groupBy) ?? "(null)") : "");
  return Object.fromEntries(
    [...new Set(rows.map(segmentOf))].map((segment) => [
      segment,
      resultOf(
        check,
        rows.filter((row) => segmentOf(row) === segment),
      ),
    ]),
  );
}

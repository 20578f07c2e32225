import { beforeAll, describe, expect, it } from "vitest";
import { InputFile } from "../../../src/import/input-file.js";
import { readChecks } from "../../../src/scan/checks-file.js";
import { planScan } from "../../../src/scan/plan.js";
import { scanTable } from "../../../src/scan/scan-table.js";
import { AWKWARD } from "./tables.js";

const about = (number) =>
  expect.toSatisfy((found) => Math.abs(found / number - 1) < 1e-12, `about ${number}`);
const steps = (counts) => Array.from({ length: 20 }, (_, step) => counts[step] ?? 0);
const EVEN = steps({ 0: 1, 10: 1, 19: 1 });
const NONE = { min: null, max: null, median: null };

const EXTREMES = [
  [
    ["NaN", "Infinity", "-Infinity", 1, 3],
    { min: 1, max: 3, median: 2, mean: 2, stddev: about(Math.SQRT2), histogram: steps({ 0: 1, 19: 1 }) },
  ],
  [[0.1, 0.1, 0.1], { min: 0.1, max: 0.1, mean: 0.1, stddev: 0, histogram: [3] }],
  [[7], { min: 7, max: 7, mean: 7, stddev: null, histogram: [1] }],
  [[0.1, 0.3, 2.1], { histogram: steps({ 0: 1, 2: 1, 19: 1 }) }],
  [
    [-1.5e308, 1.5e308, 1e-300],
    { min: -1.5e308, max: 1.5e308, mean: 0, stddev: about(1.5e308), histogram: EVEN },
  ],
  [[1e-300, 2e-300, 3e-300], { mean: about(2e-300), stddev: about(1e-300), histogram: EVEN }],
  [[1e15 + 1, 1e15 + 2, 1e15 + 3], { mean: about(1e15 + 2), stddev: about(1) }],
  [["NaN"], NONE],
  [[], { ...NONE, rows: 0, distinct: 0, frequentValues: [] }],
];

const valuesIn = (column) => AWKWARD.rows.flatMap((row) => row[column] ?? []);
const total = (numbers) => numbers.reduce((a, b) => a + b);

function spreadOf(numbers) {
  const [min, max, mean] = [Math.min(...numbers), Math.max(...numbers), total(numbers) / numbers.length];
  const stepOf = (number) => Math.min(19, Math.floor((20 * (number - min)) / (max - min)));
  return {
    min,
    max,
    mean: about(mean),
    stddev: about(Math.sqrt(total(numbers.map((number) => (number - mean) ** 2)) / (numbers.length - 1))),
    histogram: steps({}).map((_, step) => numbers.filter((number) => stepOf(number) === step).length),
  };
}

function commonestOf(values) {
  return [...new Set(values)]
    .map((value) => ({ value, count: values.filter((other) => other === value).length }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count || Buffer.compare(Buffer.from(a.value), Buffer.from(b.value)))
    .slice(0, 10);
}

/** Lets these numbers stand in for the table's column of doubles. A text file stores them as text. */
function withNumbers(plan, numbers) {
  const profiles = plan.profiles.filter(({ column }) => column.name === "ratio");
  const { storedAs } = profiles[0].column;
  const type = storedAs ? "VARCHAR" : "DOUBLE PRECISION";
  const rows = [0, ...numbers].map((number, no) => `(${no}, CAST('${number}' AS ${type}))`);
  const sql = `(SELECT ratio AS "${storedAs ?? "ratio"}" FROM (VALUES ${rows.join(", ")}) AS given (n, ratio) WHERE n > 0) AS awkward`;
  return { ...plan, table: { ...plan.table, sql }, profiles };
}

async function profilesOf(source, plan) {
  const { profiles, warnings } = await scanTable(source, plan, true);
  expect(warnings.filter(({ message }) => message.includes("profile"))).toEqual([]);
  return Object.fromEntries(profiles.map((profile) => [profile.attribute, profile]));
}

export function describeProfiles(name: string, table: string, connected): void {
  describe(`an advanced profile on ${name}`, () => {
    let found;
    const extremes = new Map();
    beforeAll(async () => {
      await connected(async (source) => {
        const text = JSON.stringify({ assets: [{ table, profile: "advanced" }] });
        const { tables } = await planScan(
          source,
          readChecks(new InputFile("checks.json", Buffer.from(text))),
        );
        found = await profilesOf(source, tables[0]);
        for (const [numbers] of EXTREMES)
          extremes.set(numbers, (await profilesOf(source, withNumbers(tables[0], numbers))).ratio);
      });
    }, 600_000);

    it.each(["id", "customer_id", "amount", "ratio"])("has the spread of %s", (column) => {
      expect(found[column]).toMatchObject(spreadOf(valuesIn(column).map(Number)));
    });

    it.each(["id", "customer_id", "paid", "status", "email", "day", "nothing"])(
      "has the frequent values of %s",
      (column) => {
        // CSV cannot tell empty text from null.
        const values = valuesIn(column).filter((value) => value !== "" || !name.includes("csv"));
        expect(found[column].frequentValues).toEqual(commonestOf(values));
      },
    );

    it.each(EXTREMES)("describes %j", (numbers, expected) => {
      expect(extremes.get(numbers)).toMatchObject(expected);
    });
  });
}

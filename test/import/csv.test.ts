import { describe, expect, it } from "vitest";
import { parseColumnMap } from "../../src/import/csv/columns.js";
import { parseDateOrder } from "../../src/import/csv/times.js";
import { describeProblem } from "../../src/model/errors.js";
import { MODIFIED, plan, refusal } from "./fixtures.js";
import { expectRunOrRefusal } from "./mutation.js";

const ROWS = [
  ["table", "column", "rule", "status", "failure_count", "total_rows", "value", "timestamp"],
  ["orders", "email", "not_null", "FAIL", "20", "12000", "1.125", "2024-03-04 10:00"],
  ["orders", "id", "unique", "PASS", "0", "1500", "1234.5", "2024-03-14 15:30"],
];
const csv = (rows = ROWS, separator = ",", end = "\n") =>
  rows.map((row) => row.join(separator) + end).join("");
const withCells = (cells) => ROWS.map((row) => row.map((cell) => cells[cell] ?? cell));
const withTimes = (first, second) => csv(withCells({ [ROWS[1][7]]: first, [ROWS[2][7]]: second }), ";");

const batchOf = async (text, options = {}) => (await plan({ "r.csv": text }, { asset: "t", ...options }))[0];
const resultsOf = async (text, options = {}) => (await batchOf(text, options)).run.results;
const refusalOf = (text, options = {}) => refusal(batchOf(text, options));

describe("a CSV file as people save it", () => {
  it("gives one result for each row", async () => {
    const { run, warnings } = await batchOf(csv(), { prefix: "dw.core", timeZone: "Europe/Berlin" });
    expect(run).toMatchObject({ source: "csv", at: MODIFIED });
    expect(run.results).toHaveLength(2);
    expect(run.results[0]).toEqual({
      asset: "dw.core.orders",
      attribute: "email",
      check: "not_null",
      outcome: "FAIL",
      passed: 11980,
      failed: 20,
      value: 1.125,
      at: "2024-03-04T09:00:00.000Z",
    });
    expect(warnings).toEqual([]);
  });

  it.each(
    Object.entries({
      semicolons: csv(ROWS, ";"),
      tabs: csv(ROWS, "\t"),
      bars: csv(ROWS, " | "),
      "a BOM and CRLF": `\uFEFF${csv(ROWS, ",", "\r\n")}`,
      "old Mac line ends": csv(ROWS, ",", "\r"),
      "title rows": `\uFEFFsep=;\nReport: "Größe", March\nTable;orders\n\n${csv(ROWS, ";")}`,
      "empty rows": `${csv(ROWS, ",", "\n\n  \n")},,,,,,,\n`,
      "a separator after each row": csv(ROWS.slice(0, 1)) + csv(ROWS.slice(1), ",", ",\n"),
      "a row of totals and a second header": `${csv()}Total,,,,20,13500,,\n${csv(ROWS.slice(0, 1))}`,
      "quotes everywhere": csv(ROWS.map((row) => row.map((cell) => `"${cell}"`))),
      "columns in another order": csv(ROWS.map((row) => row.toReversed())),
      "other letter case": csv(withCells({ total_rows: "Total Rows ", rule: "RULE", FAIL: "❌ Failed" })),
      "decimal commas": csv(withCells({ 12000: "12.000", 1.125: "1,125", 1234.5: "1.234,5" }), ";"),
      "thousands commas": csv(withCells({ 12000: '"12,000"', 1234.5: '"1,234.5"' })),
      "thousands spaces": csv(withCells({ 12000: "12\u202F000", 1500: "1'500" })),
      "counts with decimals": csv(withCells({ 20: "20.000", 0: "0.000", 12000: "1.2E+04", 1500: "1500.0" })),
      "the day first": withTimes("04/03/2024 10:00", "14/03/2024 15:30"),
      "the month first": withTimes("3/4/24 10:00 AM", "3/14/24 3:30 PM"),
      "dates with points": withTimes("04.03.2024 10:00:00", "2024.3.14 15:30"),
      "month names": withTimes("04-Mar-24 10:00", "Thursday, March 14th, 2024 3:30pm"),
      "Unix time and an offset": withTimes("1709546400", "2024-03-14T16:30:00.000000+01:00"),
    }),
  )("is the same run with %s", async (_, text) => {
    expect((await batchOf(text)).run).toEqual((await batchOf(csv())).run);
  });

  it("joins a name and a time that are spread over columns", async () => {
    expect(
      await resultsOf("database,schema,table,test,passed,date,time\ndw,core,orders,a,false,2024-03-04,9:30"),
    ).toEqual([{ asset: "dw.core.orders", check: "a", outcome: "FAIL", at: "2024-03-04T09:30:00.000Z" }]);
  });

  it("keeps the seconds of a time", async () => {
    const results = await resultsOf(withTimes("3/14/2024 3:30:07 PM", "2024-03-14T15:30:59.087447+01:00"));
    expect(results.map(({ at }) => at)).toEqual(["2024-03-14T15:30:07.000Z", "2024-03-14T14:30:59.087Z"]);
  });

  it("is told from its content", async () => {
    expect((await plan({ "standard input": `# Nightly\n${csv()}` }))[0].run.results).toHaveLength(2);
  });
});

describe("an ambiguous CSV file", () => {
  it("needs --date-format when nothing settles the day, even with --skip-invalid", async () => {
    const text = withTimes("03/04/2024", "05/04/2024");
    expect(await refusalOf(text, { skipInvalid: true })).toEqual([
      expect.stringMatching(/^r.csv:2: timestamp: "03\/04\/2024" .*--date-format/),
    ]);
    const first = async (format) => (await resultsOf(text, { dateOrder: parseDateOrder(format) }))[0].at;
    expect(await first("DD/MM/YYYY")).toBe("2024-04-03T00:00:00.000Z");
    expect(await first("%m/%d/%Y")).toBe("2024-03-04T00:00:00.000Z");
  });

  it("needs --date-format when its dates disagree", async () => {
    const text = "check,status,date\na,ok,13/04/2024\nb,ok,03/04/2024\nc,ok,04/13/2024";
    expect(await refusalOf(text)).toEqual([expect.stringMatching(/^r.csv:3: .*--date-format/)]);
  });

  it("needs --decimal-mark when nothing settles a number", async () => {
    const text = "check;value\na;1.234";
    expect(await refusalOf(text)).toEqual([
      expect.stringContaining("could be 1.234 or 1234; add --decimal-mark"),
    ]);
    expect(await resultsOf(text, { decimalMark: "comma" })).toMatchObject([{ value: 1234 }]);
  });

  it("needs --map for a column with no single meaning", async () => {
    const text = "check,numerator,denominator,share\na,3,10,30";
    expect(await refusalOf(text)).toEqual([
      expect.stringMatching(/--map failed=.*not used: numerator, share/),
    ]);
    const { run, warnings } = await batchOf(text, { map: parseColumnMap(["Failed=Numerator"]) });
    expect(run.results).toEqual([{ asset: "t", check: "a", passed: 7, failed: 3 }]);
    expect(warnings).toMatchObject([{ message: expect.stringContaining("columns not used: share;") }]);
    expect(await refusalOf(text, { map: { failed: "bad" } })).toEqual([
      expect.stringContaining('no column "bad"'),
    ]);
  });
});

describe("the counts in a CSV file", () => {
  it("gives the third of passed, failed and total, and never scores a lone count as a share", async () => {
    const results = await resultsOf(
      "check,passed,failed,empty,total\na,7,,1,10\nb,,2,,10\nc,,5,,\nd,,0,,n/a",
    );
    expect(results.map(({ passed, failed, outcome, value }) => [passed, failed, outcome, value])).toEqual([
      [7, 2, undefined, undefined],
      [8, 2, undefined, undefined],
      [undefined, undefined, "FAIL", 5],
      [undefined, undefined, "PASS", 0],
    ]);
  });
});

describe("a faulty CSV file", () => {
  it.each([
    ["check,failed,total\na,11,10", "r.csv:2: its counts add up to 11, more than its total of 10"],
    ['check,Failures,note\r\n\r\na,1,"x\r\ny"\r\nb,many,', 'r.csv:5: Failures: "many" is not a number'],
    ["check,failed\na,0.5", "must be a whole number"],
    ["check,failed,total,note\na,1,10,\nb,1,2,500,", "r.csv:3: has 5 of the table's 4 columns; put quotes"],
    ["check,failed,total\na,1,10\nb,1", "r.csv:3: has 2 of the table's 3 columns"],
    ['check,status,note\n\na,ok,"cut', "r.csv:3: has a quote that is not closed"],
    ['check,status,note\na,ok,"x\nb,fail,"y"', "r.csv:2: has a quote that is not closed"],
    ["check,status,date\na,ok,45355", "serial number"],
    ["check,status,date\na,ok,31/02/2024", "is not a time"],
    ["check,status,Date\na,ok,1969-01-01", "r.csv:2: Date: must not be before 1970"],
    ["check,status,Status\na,ok,fail", 'two columns named "status"'],
    ["check,status\n", "has a header but no rows"],
    ["id,status\n1,ok", "--map check="],
  ])("refuses %j", async (text, message) => {
    expect(await refusalOf(text)).toEqual([expect.stringContaining(message)]);
  });

  it("accounts for every row that it does not store", async () => {
    const { run, leftOut, invalid, warnings } = await batchOf(
      "check,status,failed\na,ok,\nb,pending,\nc,,\nd,fail,-1",
      { skipInvalid: true },
    );
    expect(run.results).toMatchObject([{ check: "a" }]);
    expect([...leftOut, ...invalid, ...warnings].map(describeProblem)).toEqual([
      "r.csv:4: it has no outcome, counts or value",
      expect.stringContaining('r.csv:3: status: "pending" is not a known status'),
      'r.csv:5: failed: "-1" must be a whole number of rows, 0 or more',
    ]);
  });

  it("gives a run or a refusal however it is damaged", () =>
    expectRunOrRefusal({ "a.csv": csv(), "b.csv": withTimes('"4 Mar 2024"', "14/03/2024 3:30 PM") }));
});

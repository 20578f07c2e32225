import { describe, expect, it } from "vitest";
import { FINISHED, genericTest, manifest, model, plan, result, runResults } from "./fixtures.js";

/** Also holds that the same files give no query, anywhere in their runs, without `--exceptions`. */
async function imported(files, options = {}) {
  const results = (await plan(files, { ...options, exceptions: true })).flatMap(
    ({ run }) => run?.results ?? [],
  );
  const without = JSON.stringify((await plan(files, options)).map(({ run }) => run));
  expect(without).not.toMatch(/select/i);
  return results.map(({ definition, failingRowsQuery }) => ({ definition, failingRowsQuery }));
}

describe("dbt", () => {
  const test = (config = {}) =>
    genericTest("accepted_values", "orders", "status", {
      description: "Known states",
      compiled_code: "select 'parsed'",
      relation_name: '"dw"."audit"."states"',
      config: { where: "paid", ...config },
      test_metadata: { name: "accepted_values", kwargs: { model: "{{ ref('orders') }}", values: ["open"] } },
    });
  const run = (node, status, fields = {}, args = {}) =>
    imported({
      "manifest.json": manifest([model("orders"), node]),
      "run_results.json": { ...runResults([result(node, status, fields)]), args },
    });

  it("gives a test's arguments, and the SQL that ran", async () => {
    expect(await run(test(), "fail", { compiled_code: "\n select 'ran'\n" })).toEqual([
      {
        definition: {
          test: "accepted_values",
          arguments: { values: ["open"] },
          filter: "paid",
          description: "Known states",
        },
        failingRowsQuery: "select 'ran'",
      },
    ]);
  });

  const STORED = 'select * from "dw"."audit"."states"';
  it.each([
    [{ store_failures: true }, {}, "fail", STORED],
    [{}, { store_failures: true }, "warn", STORED],
    [{ store_failures: false }, { store_failures: true }, "fail", "select 'parsed'"],
    [{ store_failures: true }, {}, "error", "select 'parsed'"],
  ])(
    "with the config %j, the flags %j and the status %s gives %s",
    async (config, args, status, failingRowsQuery) => {
      expect(await run(test(config), status, {}, args)).toMatchObject([{ failingRowsQuery }]);
    },
  );

  it("keeps the result of a test whose arguments or SQL cannot be stored", async () => {
    const kwargs = { values: ["x".repeat(30_000)], odd: "\0", quote: true };
    const node = { ...test(), test_metadata: { name: "accepted_values", kwargs } };
    expect(await run(node, "fail", { compiled_code: "select ".repeat(20_000) })).toMatchObject([
      {
        definition: { arguments: { values: "[not kept]", odd: "[not kept]", quote: true } },
        failingRowsQuery: undefined,
      },
    ]);
  });
});

it("gives an expectation's arguments, and nothing that it found", async () => {
  const kwargs = { column: "total", min_value: 0, max_value: null, row_condition: "paid", batch_id: "b" };
  const found = {
    observed_value: -7,
    partial_unexpected_list: [-7],
    unexpected_index_query: "SELECT id FROM orders",
  };
  const results = [
    {
      success: false,
      expectation_config: { type: "expect_column_values_to_be_between", kwargs },
      result: found,
    },
    {
      success: false,
      expectation_config: {
        type: "unexpected_rows_expectation",
        kwargs: { unexpected_rows_query: "select 1" },
      },
    },
  ];
  expect(
    await imported(
      { "gx.json": { success: false, results, meta: {} } },
      { asset: "orders", format: "great-expectations" },
    ),
  ).toEqual([
    {
      definition: {
        test: "expect_column_values_to_be_between",
        arguments: { column: "total", min_value: 0 },
        filter: "paid",
      },
      failingRowsQuery: "SELECT id FROM orders",
    },
    { definition: { test: "unexpected_rows_expectation" }, failingRowsQuery: "select 1" },
  ]);
});

describe("Soda", () => {
  const check = (line, settings, fields = {}) => ({
    definition: [`checks for orders:\n  - ${line}:`, ...settings].join("\n      "),
    dataSource: "dw",
    table: "orders",
    column: "email",
    outcome: "fail",
    ...fields,
  });
  const scan = (checks, queries = []) =>
    imported({ "scan.json": { defaultDataSource: "dw", scanEndTimestamp: FINISHED, checks, queries } });
  const query = (name, sql, table = "orders") => ({ name, table, partition: null, sql });
  const SAMPLE = "dw.email.failed_rows[missing_count]";
  const missing = (filter, fields = {}) =>
    check(
      "missing_count(email) = 0",
      [`filter: ${filter}`, "missing values: [n/a]", "name: Has mail"],
      fields,
    );

  it("gives a check's settings, and the query on its own table", async () => {
    expect(
      await scan([missing("paid")], [query(SAMPLE, "select 0", "users"), query(SAMPLE, "select 1")]),
    ).toEqual([
      {
        definition: {
          test: "missing_count(email) = 0",
          arguments: { "missing values": ["n/a"] },
          filter: "paid",
          description: "Has mail",
        },
        failingRowsQuery: "select 1",
      },
    ]);
  });

  it("gives one of two like checks a query only if the file says whose it is", async () => {
    const diagnostics = { blocks: [{ failingRowsQueryName: `${SAMPLE}.failing_sql` }] };
    const found = await scan(
      [missing("paid", { diagnostics }), missing("open")],
      [query(`${SAMPLE}.failing_sql`, "select 1")],
    );
    expect(found.map(({ failingRowsQuery }) => failingRowsQuery)).toEqual(["select 1", undefined]);
  });

  it("keeps a check's own query out of its definition", async () => {
    expect(await scan([check("failed rows", ["fail query: select 1"])])).toEqual([
      { definition: { test: "failed rows" }, failingRowsQuery: "select 1" },
    ]);
  });
});

it("gives what an OpenLineage assertion expects, and not what it found", async () => {
  const assertions = [
    {
      assertion: "row_count",
      success: false,
      expected: "10",
      actual: "3",
      params: { days: 1 },
      description: "Enough",
      content: "select 1",
    },
  ];
  const event = {
    eventType: "COMPLETE",
    eventTime: FINISHED,
    producer: "test",
    run: { runId: "r" },
    job: { namespace: "n", name: "j" },
    inputs: [{ namespace: "n", name: "orders", facets: { dataQualityAssertions: { assertions } } }],
  };
  expect(await imported({ "event.json": event })).toEqual([
    { definition: { test: "row_count", arguments: { expected: "10", days: 1 }, description: "Enough" } },
  ]);
});

it("reads both from mapped CSV columns, and from Assay's format", async () => {
  const both = { definition: { description: "Is positive" }, failingRowsQuery: "select 1" };
  const csv = "table,check,status,rule text,sql\norders,positive,fail,Is positive,select 1\n";
  expect(
    await imported({ "a.csv": csv }, { map: { definition: "rule text", failingRowsQuery: "sql" } }),
  ).toEqual([both]);
  expect(
    await imported({ "a.json": { results: [{ asset: "orders", check: "c", outcome: "FAIL", ...both }] } }),
  ).toEqual([both]);
});

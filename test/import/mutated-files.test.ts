import { it } from "vitest";
import {
  catalog,
  freshnessResults,
  genericTest,
  manifest,
  model,
  parents,
  result,
  runResults,
  source,
} from "./fixtures.js";
import { expectRunOrRefusal } from "./mutation.js";

it("gives a run or a refusal for damaged dbt artifacts", () => {
  const raw = source("orders", { freshness: { warn_after: { count: 1, period: "day" } } });
  const orders = model("orders", {
    ...parents(raw.unique_id),
    tags: ["gold"],
    meta: { owner: "sales", assay: { criticality: 80 } },
    columns: { id: { name: "id" } },
  });
  const unique = genericTest("unique", "orders", "id");
  const timing = [{ name: "execute", completed_at: "2024-03-01T08:30:00Z" }];
  return expectRunOrRefusal(
    {
      "manifest.json": manifest([raw, orders, unique]),
      "run_results.json": runResults([
        result(orders, "success", { timing }),
        result(unique, "fail", { failures: 2, timing }),
      ]),
      "sources.json": freshnessResults([result(raw, "warn")]),
      "catalog.json": catalog({
        [orders.unique_id]: {
          columns: { ID: { name: "ID", type: "int", index: 1 } },
          stats: { num_rows: { value: 9 } },
        },
      }),
    },
    { rowCounts: true },
  );
});

it("gives a run or a refusal for damaged files of Assay's own", () =>
  expectRunOrRefusal({
    "run.json": {
      id: "nightly",
      observed: { assets: [{ id: "t", attributes: [{ name: "a" }] }] },
      results: [{ asset: "t", check: "unique", passed: 9, failed: 1, at: "2024-03-01" }],
      profiles: [{ asset: "t", attribute: "a", rows: 10 }],
      pipelineRuns: [{ pipeline: "p", key: "1", status: "failed" }],
    },
    "results.yaml":
      "- asset: t\n  check: not_null\n  outcome: pass\n- { asset: t, check: range, passed: 3 }\n",
    "results.jsonl": '{"asset":"t","check":"a","outcome":"FAIL"}\n{"asset":"t","check":"b","value":1}\n',
  }));

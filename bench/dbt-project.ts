import { InputFile } from "../src/import/input-file.js";
import { planImport } from "../src/import/plan.js";
import type { RunInput } from "../src/model/input/run.js";
import { formatInstant, type Instant, MINUTE } from "../src/model/time.js";
import { random, range } from "./dataset.js";

export const MODELS = 100;
export const TESTS_PER_MODEL = 5;

const TEST_KINDS = ["not_null", "unique", "accepted_values"];

const modelName = (no: number): string => `model_${no}`;
const modelId = (no: number): string => `model.shop.${modelName(no)}`;

function modelNode(no: number, schema: string) {
  return {
    ...{ unique_id: modelId(no), resource_type: "model", package_name: "shop", name: modelName(no) },
    ...{ database: "dw", schema, alias: modelName(no), tags: [`team_${no % 5}`] },
    columns: Object.fromEntries(
      range(10).map((column) => [`column_${column}`, { name: `column_${column}` }]),
    ),
    depends_on: { nodes: no === 0 ? [] : [modelId(Math.floor((no - 1) / 2))] },
  };
}

function testNode(model: number, index: number) {
  const kind = TEST_KINDS[index % TEST_KINDS.length];
  const name = `${kind}_${modelName(model)}_column_${index}`;
  return {
    ...{ unique_id: `test.shop.${name}.0123456789`, resource_type: "test", package_name: "shop", name },
    column_name: `column_${index}`,
    test_metadata: { name: kind, kwargs: { model: `{{ get_where_subquery(ref('${modelName(model)}')) }}` } },
    depends_on: { nodes: [modelId(model)] },
  };
}

/** One test in 25 always fails, and another one in 25 fails in a fifth of the builds. */
function fails(testNo: number, at: Instant): boolean {
  return testNo % 25 === 0 || (testNo % 25 === 7 && random(testNo, at / MINUTE) < 0.2);
}

/** The runs that Assay's importer makes of one `dbt build`: its manifest, its results and its pipeline run. */
export async function dbtBuild(
  at: Instant,
  testsPerModel = TESTS_PER_MODEL,
  { size = MODELS, schema = "core" } = {},
): Promise<RunInput[]> {
  const models = range(size).map((no) => modelNode(no, schema));
  const tests = range(testsPerModel).flatMap((index) => range(size).map((no) => testNode(no, index)));
  const file = (name: string, schema: string, writtenAt: Instant, content: object): InputFile => {
    const metadata = {
      dbt_schema_version: `https://schemas.getdbt.com/dbt/${schema}.json`,
      generated_at: formatInstant(writtenAt),
      invocation_id: `build-${at}`,
      project_name: "shop",
    };
    return new InputFile(name, Buffer.from(JSON.stringify({ metadata, ...content })), { modifiedAt: at });
  };
  // dbt gives each node the time at which it finished.
  const timing = (order: number) => [
    { name: "execute", completed_at: formatInstant(at - MINUTE + order * 50) },
  ];
  const results = [
    ...models.map(({ unique_id }, no) => ({ unique_id, status: "success", timing: timing(no) })),
    ...tests.map(({ unique_id }, no) => ({
      unique_id,
      ...(fails(no, at) ? { status: "fail", failures: 3 } : { status: "pass", failures: 0 }),
      timing: timing(size + no),
    })),
  ];
  const nodes = Object.fromEntries([...models, ...tests].map((node) => [node.unique_id, node]));
  const files = [
    file("manifest.json", "manifest/v12", at - 2 * MINUTE, { nodes, sources: {} }),
    file("run_results.json", "run-results/v6", at, { args: { which: "build" }, elapsed_time: 60, results }),
  ];
  const { batches } = await planImport(files, { now: Date.now(), timeZone: "UTC" });
  return batches.flatMap(({ run }) => run ?? []);
}

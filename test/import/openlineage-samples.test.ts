import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useLineageServer } from "./openlineage-fixtures.js";

const SAMPLES = process.env.ASSAY_SAMPLES_DIR ?? "";
const facts = SAMPLES ? JSON.parse(readFileSync(join(SAMPLES, "facts.json"), "utf8")) : {};
const cases = Object.keys(facts).filter((name) => name.startsWith("openlineage/"));

function eventsOf(name) {
  return readdirSync(join(SAMPLES, name)).flatMap((file) => {
    const text = readFileSync(join(SAMPLES, name, file), "utf8");
    return (file.endsWith(".jsonl") ? text.trim().split("\n") : [text]).flatMap((json) => JSON.parse(json));
  });
}

describe.skipIf(!SAMPLES)("the OpenLineage samples in ASSAY_SAMPLES_DIR", { timeout: 60_000 }, () => {
  const { importFrom, postEach, query, reset, state } = useLineageServer();

  it.each(cases)("%s imports as counted, and the same when posted", async (name) => {
    const files = Object.values<Record<string, never>>(facts[name]);
    const total = (field) => files.reduce((sum, file) => sum + file[field], 0);
    const assertions = files.flatMap((file) => Object.values<number>(file.assertions ?? {}));
    await importFrom(join(SAMPLES, name));
    const imported = await state();

    expect(imported.pipelines).toHaveLength(total("jobs"));
    expect(imported.pipelines.flatMap(({ runs }) => runs)).toHaveLength(total("runs"));
    // Hive and Spark name one table, by its name and by its path.
    expect(imported.assets).toHaveLength(total("datasets") - Number(name.endsWith("five-producers")));
    expect(imported.checks.flatMap(({ results }) => results)).toHaveLength(
      assertions.reduce((a, b) => a + b, 0),
    );
    const failing = imported.checks.filter(({ results }) => results[0].outcome === "FAIL");
    expect(failing.map(({ id }) => id.split(".").at(-1).replace("#", ".").replace("@", " ")).sort()).toEqual(
      files.flatMap((file) => file.failing ?? []),
    );

    await reset();
    await postEach(eventsOf(name));
    expect(await state()).toEqual(imported);
  });

  it.each([
    ["dbt/v2-test-failures", "openlineage/dbt-assertions-fail"],
    ["openlineage/dbt-assertions-fail", "dbt/v2-test-failures"],
  ])("counts a test once after %s and %s", async (...names) => {
    for (const name of names) await importFrom(join(SAMPLES, name));
    const { checks } = await state();
    const { issues } = await query("{ issues { nodes { closedAt } } }");
    expect(checks.filter(({ type }) => type !== "model_run")).toHaveLength(14);
    expect(issues.nodes).toEqual(Array(4).fill({ closedAt: null }));
  });
});

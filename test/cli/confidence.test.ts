import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { DAY, formatInstant, HOUR } from "../../src/model/time.js";
import { genericTest, manifest, model, parents, result, runResults } from "../import/fixtures.js";
import { useWorkspace } from "../import/workspace.js";

const { cli, folder, query } = useWorkspace();

const GREEN = "\u001b[32m";
const NAMES = ["orders", "payments", "revenue"];
const MODELS = NAMES.map((name, index) =>
  model(name, {
    config: { materialized: "table" },
    group: "finance",
    ...(index > 0 && parents(`model.shop.${NAMES[index - 1]}`)),
  }),
);
const TESTS = NAMES.flatMap((name) => ["not_null", "unique"].map((kind) => genericTest(kind, name, "id")));

const all = (nodes, status) => nodes.map((node) => result(node, status));
const BUILT = all(MODELS, "success");
const HEALTHY = [...BUILT, ...all(TESTS, "pass")];
const HALTED = [result(MODELS[0], "error"), ...all(MODELS.slice(1), "skipped")];

/** The target folder of a dbt build that ended some days ago. */
function build(daysAgo, results, tests = TESTS) {
  const invocation = {
    generated_at: formatInstant(Date.now() - daysAgo * DAY - HOUR),
    invocation_id: `build-${daysAgo}`,
  };
  const run = runResults(results);
  return folder({
    "manifest.json": manifest([...MODELS, ...tests], invocation),
    "run_results.json": { ...run, metadata: { ...run.metadata, ...invocation } },
  });
}

const load = (...args) => cli(["import", ...args]);
const json = async (...args) => JSON.parse((await cli([...args, "--json"])).stdout);
const apply = (catalog) => cli(["apply", "-"], JSON.stringify(catalog));

const ONE_TESTED = TESTS.slice(0, 2);
const oneTested = () => build(0, [...BUILT, ...all(ONE_TESTED, "pass")], ONE_TESTED);

describe("a score of 100 that nothing verifies", () => {
  it.each([
    ["every test crashed", () => build(0, [...BUILT, ...all(TESTS, "error")]), "6 checks crashed"],
    [
      "the build halted, and skipped its tests",
      () => build(0, [...HALTED, ...all(TESTS, "skipped")]),
      "the build of dw.core.orders failed\n  6 checks were skipped",
    ],
    ["eleven days were silent", () => build(11, HEALTHY), "nothing has arrived for 11 days from 6 checks"],
    ["one table of the domain is tested", oneTested, "2 assets have no check"],
  ])("is no plain green when %s", async (situation, latest, cause) => {
    await load(build(situation.includes("silent") ? 12 : 1, HEALTHY));
    const imported = await load(latest(), "--min-confidence", "80");
    expect(imported.status).toBe(1);
    expect(imported.stdout).toContain(`unverified\n  ${cause}\nGate failed`);

    const { status, stdout } = await cli(["score", "finance", "--depth", "0", "--min-confidence", "80"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      new RegExp(`^Unverified: finance scores 100.00, but with \\d+% confidence\n  ${cause}\n`),
    );
    expect(stdout).toMatch(/^100.00 unverified +\d+% {2}finance {2}\(domain, .+\)$/m);
    expect(stdout).toMatch(/finance: confidence [\d.]+ is under 80/);
    expect(stdout).not.toContain("green");

    const coloured = await cli(["score", "finance", "--depth", "0"], "", { colour: true });
    expect(coloured.stdout).toContain("\u001b[33m100.00 unverified");
    expect(coloured.stdout).not.toContain(`${GREEN}100`);
    expect(coloured.stdout).toContain("\u001b[33m█\u001b[39m  ");
  });

  it("names a failed build that reached no test", async () => {
    await load(build(1, HEALTHY));
    await load(build(0, HALTED));
    expect((await cli(["score", "finance"])).stdout).toContain("the build of dw.core.orders failed");
  });

  it("is green again after a sound build", async () => {
    await load(build(2, HEALTHY));
    await load(build(1, [...HALTED, ...all(TESTS, "skipped")]));
    expect(await load(build(0, HEALTHY), "--min-confidence", "100")).toMatchObject({ status: 0 });
    const { stdout } = await cli(["score", "finance", "--since", "12h"]);
    expect(stdout).toMatch(/^ score +confidence\n100.00 green +100% {2}finance/);
    expect(stdout).toContain("confidence from 0% (unverified) to 100%");
  });

  it("passes --fail-under, with a warning", async () => {
    const warned = {
      status: 0,
      stdout: expect.stringContaining("Warning: the gate passed an unverified score"),
    };
    expect(await load(oneTested(), "--fail-under", "90")).toMatchObject(warned);
    expect(await cli(["score", "--fail-under", "90"])).toMatchObject(warned);
    expect((await json("score", "dw.core.orders", "--fail-under", "90")).gate.warnings).toEqual([]);
  });
});

describe("--min-confidence", () => {
  it("holds each asset with --each", async () => {
    await load(build(0, [...HEALTHY.slice(0, -1), result(TESTS.at(-1), "error")]));
    expect((await cli(["score", "--min-confidence", "80"])).status).toBe(0);
    expect((await json("score", "--min-confidence", "80", "--each")).gate.failures).toEqual([
      {
        reason: "CONFIDENCE_UNDER",
        id: "dw.core.revenue",
        value: 50,
        largestGap: "unique on revenue.id crashed",
      },
    ]);
  });

  it("fails what has no confidence, but does not apply to a pipeline", async () => {
    await load(build(0, HEALTHY));
    await apply({ groups: [{ kind: "DOMAIN", id: "empty" }] });
    const { gate } = await json("score", "empty", "--min-confidence", "0");
    expect(gate.failures).toContainEqual({ reason: "NO_CONFIDENCE", id: "empty" });
    expect(await cli(["score", "dbt.shop", "--min-confidence", "80"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("--min-confidence does not apply to a pipeline"),
    });
  });
});

describe("confidence in reports", () => {
  it("is in JSON, and in the last columns of CSV", async () => {
    await load(oneTested());
    expect(await json("score", "finance")).toMatchObject({
      band: "GREEN",
      confidence: { low: true, largestGap: { kind: "UNCHECKED_ASSET", subjectId: "dw.core.payments" } },
      gaps: { totals: [{ kind: "UNCHECKED_ASSET", count: 2 }] },
    });
    const [header, row] = parse((await cli(["score", "finance", "--since", "1d", "--format", "csv"])).stdout);
    expect(header.slice(20, 27).join()).toBe(
      "as_of,score_before,change,largest_cause,confidence,unverified,largest_gap",
    );
    expect(row.slice(24, 27)).toEqual(["33.33", "true", "payments has no check"]);
  });
});

describe("assay gaps", () => {
  it("lists what to do next, largest first", async () => {
    await load(build(0, [...BUILT, result(TESTS[0], "pass"), result(TESTS[1], "error")], ONE_TESTED));
    await apply({ groups: [{ kind: "DOMAIN", id: "finance", owner: "=finance-data" }] });
    expect((await cli(["gaps", "finance", "--limit", "2"])).stdout.split("\n").slice(2)).toEqual([
      "What is missing, in points of confidence",
      "  66.67  2 assets have no check",
      "  16.67  1 check crashed",
      "",
      "What to do next, and the points that it would gain",
      "  33.33  test    dw.core.payments  (has no check; owner =finance-data)",
      "  33.33  test    dw.core.revenue  (has no check; owner =finance-data)",
      "         and 1 more; --limit shows more",
      "",
    ]);
    expect(
      parse((await cli(["gaps", "dw.core.orders", "--format", "csv"])).stdout, { columns: true }),
    ).toMatchObject([
      { kind: "ERRORED", id: "dw.core.orders#id@unique", owner: "'=finance-data", points: "50" },
    ]);
  });

  it("takes a past moment and a model", async () => {
    await load(build(11, HEALTHY));
    const then = formatInstant(Date.now() - 10 * DAY);
    expect((await cli(["gaps", "--as-of", then])).stdout).toContain("No gaps");
    expect((await json("gaps")).gaps.nodes).toHaveLength(6);
    expect((await json("gaps", "--model", "test-health")).gaps.nodes).toHaveLength(9);
    expect(await cli(["gaps", "dbt.shop"])).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("a target", () => {
  const aimAt = (target) => apply({ groups: [{ kind: "DOMAIN", id: "finance", target }] });

  it("comes with the fewest fixes that would reach it", async () => {
    await load(build(0, [...BUILT, ...all(TESTS.slice(0, 3), "fail"), ...all(TESTS.slice(3), "pass")]));
    await aimAt(80);
    expect((await cli(["score", "finance"])).stdout).toMatch(
      /Target 80 missed: 50.00 is under it .*\nFixing 2 checks would bring the score to 83.33:\n( +16.67 .*\n){2}$/,
    );
    await aimAt(50);
    expect((await json("score", "finance")).target).toMatchObject({ value: 50, met: true, daysMet: 1 });
  });

  it("is missed by a score that is unverified", async () => {
    await load(oneTested());
    await aimAt(90);
    expect((await cli(["score", "finance"])).stdout).toContain(
      "Target 90 missed: 100.00 reaches it, but is unverified",
    );
  });
});

describe("a muted check that fails", () => {
  it("is counted beneath its subjects, in every format and verdict", async () => {
    const failing = build(0, [...HEALTHY.slice(0, -1), result(TESTS.at(-1), "fail")]);
    await load(failing);
    const until = formatInstant(Date.now() + DAY);
    for (const id of ["dw.core.revenue#id@unique", "dw.core.orders#id@unique"]) {
      await query(`mutation { muteCheck(id: "${id}", until: "${until}", reason: "Backfill") { id } }`);
    }
    expect((await cli(["score", "finance"])).stdout).toMatch(
      /1 failing check is muted.*\n.*revenue#id@unique until .*: Backfill/,
    );
    expect((await json("score", "dw.core.revenue#id")).muted).toHaveLength(1);
    expect((await json("score", "dw.core.orders")).muted).toEqual([]);
    expect((await json("score", "--as-of", formatInstant(Date.now() - HOUR / 2))).muted).toEqual([]);
    const rows = parse((await cli(["score", "--each", "--format", "csv"])).stdout, { columns: true });
    expect(rows.filter((row) => row.muted_failing_checks === "1")).toMatchObject([{ id: "dw.core.revenue" }]);
    expect(await load(failing, "--fail-under", "100", "--fail-on", "fail")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Warning: 1 failing check is muted (dw.core.revenue#id@unique)"),
    });
  });
});

import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { catalog, genericTest, manifest, model, result, runResults } from "../import/fixtures.js";
import { useWorkspace } from "../import/workspace.js";

const { cli, folder, query } = useWorkspace();

const good = { asset: "orders", check: "not_null", passed: 3, failed: 1, at: "2024-03-01T10:00:00Z" };
const future = { ...good, at: "2999-01-01T00:00:00Z" };

const score = async () =>
  (await query<{ organization: { score: { value: number | null } } }>("{ organization { score { value } } }"))
    .organization.score.value;
const assetIds = async () =>
  (await query<{ assets: { nodes: { id: string }[] } }>("{ assets { nodes { id } } }")).assets.nodes.map(
    ({ id }) => id,
  );

describe("assay import", () => {
  it("stores a file with a BOM, and changes nothing the second time", async () => {
    const file = `${folder({ "a.json": `\uFEFF${JSON.stringify([good])}` })}/a.json`;
    expect((await cli(["import", file])).stdout).toContain("results: 1 created, 0 updated, 0 unchanged");
    expect((await cli(["import", file])).stdout).toContain("results: 0 created, 0 updated, 1 unchanged");
    expect(await score()).toBe(75);
  });

  it("reads standard input, and stores nothing in a dry run", async () => {
    const { stdout } = await cli(["import", "-", "--dry-run", "--json"], JSON.stringify(good));
    expect(JSON.parse(stdout)).toMatchObject({
      dryRun: true,
      runs: [{ file: "standard input", receipt: { created: 1 } }],
    });
    expect(await assetIds()).toEqual([]);
  });

  it.each([
    ["is empty", " \n"],
    ["cut short", '[{"asset": "t", '],
    ["UTF-8", gzipSync("[]")],
    ["not in a known format", "dear diary"],
  ])("says in one line: %s", async (cause, content) => {
    const files = folder({ "a.json": [good], "b.json": content });
    const { status, stderr } = await cli(["import", `${files}/a.json`, `${files}/b.json`]);
    expect(status).toBe(2);
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(`b\\.json.*${cause}`)]);
    expect(await assetIds()).toEqual([]);
  });

  it.each([
    [["no-such-file.json"], "does not exist"],
    [["-", "--time-zone", "local"], "--time-zone"],
    [["-", "--at", "03/04/2024"], "--at"],
  ])("refuses %j", async (args, cause) => {
    expect(await cli(["import", ...args], JSON.stringify(good))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause) as string,
    });
  });

  it("names the line of a record that the server refuses, and stores no file", async () => {
    const files = folder({
      "a.json": [good],
      "b.jsonl": [good, future].map((line) => JSON.stringify(line)).join("\n"),
    });
    expect((await cli(["import", files])).stderr).toContain("b.jsonl:2: at: ");
    expect(await assetIds()).toEqual([]);
    expect((await cli(["import", files, "--skip-invalid"])).stdout).toMatch(
      /skipped as invalid: .*b\.jsonl:2: at: /,
    );
    expect(await score()).toBe(75);
  });

  it("prints no control character from a file", async () => {
    const { stdout } = await cli(["import", "-"], JSON.stringify({ id: "\u001b[2J", results: [good] }));
    expect(stdout).toContain("run \\u001b[2J");
  });
});

describe("assay import of a dbt project", () => {
  const orders = model("orders");
  const tests = [genericTest("unique", "orders", "id"), genericTest("not_null", "orders", "id")] as const;
  const results = runResults([result(tests[0], "fail"), result(tests[1], "pass")]);
  const target = { "manifest.json": manifest([orders, ...tests]), "run_results.json": results };
  const later = { generated_at: "2024-04-01T00:00:00Z" };

  it("takes a target folder and lists the files it passes over", async () => {
    const { stdout } = await cli([
      "import",
      folder({ ...target, "graph_summary.json": {}, "run/orders.sql": "select 1" }),
    ]);
    expect(stdout).toMatch(/Passed over.*: 1\n.*graph_summary\.json/);
    expect(await score()).toBe(50);
  });

  it.each([true, false])("loses no check whether the catalog comes first (%s) or last", async (first) => {
    const columns = { ID: { name: "ID" }, TOTAL: { name: "TOTAL" } };
    const folders = [
      folder(target),
      folder({ ...target, "catalog.json": catalog({ [orders.unique_id]: { columns } }) }),
    ];
    for (const each of first ? folders.toReversed() : folders) await cli(["import", each]);
    expect(await score()).toBe(50);
    expect(await query('{ asset(id: "model.shop.orders") { attributes { totalCount } } }')).toEqual({
      asset: { attributes: { totalCount: 2 } },
    });
  });

  it("retires a test that a newer manifest lacks, and an older one does not bring it back", async () => {
    await cli(["import", folder(target)]);
    await cli(["import", folder({ "manifest.json": manifest([orders, tests[1]], later) })]);
    expect(await score()).toBe(100);
    await cli(["import", folder(target)]);
    expect(await score()).toBe(100);
  });

  it("refuses a manifest of other schemas until --force", async () => {
    const project = (schema, metadata = undefined) =>
      folder({
        "manifest.json": manifest([model("orders", { schema }), model("users", { schema })], metadata),
      });
    await cli(["import", project("core")]);
    const development = project("dev", later);
    expect((await cli(["import", development])).stderr).toMatch(/manifest\.json: .*--map-prefix.*--force/);
    expect(await assetIds()).toEqual(["dw.core.orders", "dw.core.users"]);
    await cli(["import", development, "--force"]);
    expect(await assetIds()).toEqual(["dw.dev.orders", "dw.dev.users"]);
  });

  it("keeps each job's pipeline, and its outputs, through partial builds and newer manifests", async () => {
    const models = [orders, model("refunds")];
    const build = (status: string, id: string) => {
      const file = runResults([result(orders, status)]);
      return { ...file, metadata: { ...file.metadata, invocation_id: id } };
    };
    const hourly = folder({ "m.json": manifest(models), "r.json": build("error", "one") });
    expect((await cli(["import", hourly, "--pipeline", "hourly"])).stdout).toContain(
      "pipeline runs: 1 created",
    );
    await cli(["import", folder({ "m.json": manifest(models, later), "r.json": build("success", "two") })]);

    expect(
      await query("{ pipelines { nodes { id outputs { totalCount } runs { nodes { key status } } } } }"),
    ).toMatchObject({
      pipelines: {
        nodes: [
          {
            id: "dbt.shop",
            outputs: { totalCount: 2 },
            runs: { nodes: [{ key: "two", status: "SUCCEEDED" }] },
          },
          { id: "hourly", runs: { nodes: [{ key: "one", status: "FAILED" }] } },
        ],
      },
    });
  });
});

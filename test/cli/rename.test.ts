import { describe, expect, it } from "vitest";
import { manifest, model } from "../import/fixtures.js";
import { useWorkspace } from "../import/workspace.js";

const { cli, folder, query } = useWorkspace();

const CATALOG = "assets: [{ id: a }, { id: b }]\npipelines: [{ id: p }, { id: q }]";
const declare = () => cli(["apply", "-"], CATALOG);
const rename = (...args: string[]) => cli(["rename", ...args]);
const found = (id: string) => query(`{ asset(id: "${id}") { id } }`);

const COLUMNS = { columns: { id: { name: "id" } } };
function importModels(day: number, models: ReturnType<typeof model>[]) {
  const file = manifest(models);
  const metadata = { ...file.metadata, generated_at: `2024-03-0${day}T00:00:00Z` };
  return cli(["import", folder({ "manifest.json": { ...file, metadata } })]);
}

describe("assay rename", () => {
  it("says what a dry run would do, and stores nothing", async () => {
    await declare();
    expect((await rename("a", "b", "--dry-run")).stdout).toMatch(
      /^a would be merged into b.*cannot be undone/s,
    );
    expect(await found("a")).toEqual({ asset: { id: "a" } });
  });

  it("warns when it takes another asset's former id", async () => {
    await declare();
    await rename("a", "renamed");
    expect((await rename("b", "a")).stdout).toContain(
      '"a" was a former id of "renamed" and no longer finds it',
    );
    expect(await found("b")).toEqual({ asset: { id: "a" } });
  });

  it("names its own argument when it refuses an id that is taken", async () => {
    await declare();
    expect(await rename("p", "q")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('<new>: another pipeline has the id "q"'),
    });
  });

  it("runs as an import suggests it for a replaced table", async () => {
    await importModels(1, [model("kept"), model("old", COLUMNS)]);
    const { stdout } = await importModels(2, [model("kept"), model("next", COLUMNS)]);
    const [, from = "", to = ""] = /assay rename (\S+) (\S+)/.exec(stdout) ?? [];
    expect((await rename(from, to)).stdout).toContain("dw.core.old is merged into dw.core.next");
    expect(await found(from)).toEqual({ asset: { id: "dw.core.next" } });
  });
});

it("refuses a manifest that moves most models, with an example and the flags that settle it", async () => {
  await importModels(1, [model("a"), model("b")]);
  const { stderr } = await importModels(2, [model("a", { schema: "dev" }), model("b", { schema: "dev" })]);
  expect(stderr).toMatch(/move 2 of the 2 models.*"dw.core.a" to "dw.dev.a".*--map-prefix.*--force/);
});

import { describe, expect, it } from "vitest";
import { useWorkspace } from "../import/workspace.js";

const { cli, folder, query } = useWorkspace();

const SALES =
  "assets:\n  - id: 1.10\n    kind: view\ngroups:\n  - kind: Domain\n    id: sales\n    assets: [1.10]\n";
const apply = (text: string, ...flags: string[]) =>
  cli(["apply", `${folder({ "c.yaml": text })}/c.yaml`, ...flags]);
const sales = () => query('{ domain(id: "sales") { assets { nodes { id kind } } } }');

describe("assay apply", () => {
  it("declares a catalog as people type it, and changes nothing the second time", async () => {
    expect((await apply(SALES)).stdout).toContain("2 created, 0 updated, 0 unchanged");
    expect(await sales()).toEqual({ domain: { assets: { nodes: [{ id: "1.10", kind: "VIEW" }] } } });
    expect((await apply(SALES)).stdout).toContain("0 created, 0 updated, 2 unchanged");
  });

  it("stores nothing in a dry run", async () => {
    const { stdout } = await cli(["apply", "-", "--dry-run", "--json"], SALES);
    expect(JSON.parse(stdout)).toMatchObject({ dryRun: true, created: 2 });
    expect(await sales()).toEqual({ domain: null });
  });

  it("reports every mistake with its line", async () => {
    const { status, stderr } = await apply(`${SALES}    onwer: finance\n  - kind: folder\n    id: x\n`);
    expect(status).toBe(2);
    expect(stderr).toMatch(/c\.yaml:8: groups\[0\]\.onwer: is not a field.*owner/);
    expect(stderr).toContain("c.yaml:9: groups[1].kind: must be one of");
    expect(await sales()).toEqual({ domain: null });
  });

  it("gives the line of a mistake that only the server can see", async () => {
    expect((await apply(`${SALES}    parent: sales\n`)).stderr).toContain("c.yaml:8: groups[0].parent: ");
  });

  it("takes a past --effective-at and refuses a future one", async () => {
    expect((await apply(SALES, "--effective-at", "2999-01-01")).stderr).toContain("--effective-at: ");
    expect((await apply(SALES, "--effective-at", "2024-01-01")).status).toBe(0);
  });

  it("takes pipelines, definitions and the settings of the models as people type them", async () => {
    const catalog = `
settings: { default_model: rule average, dimensional: { Decay Days: "30" } }
groups: [{ kind: tag, id: gold, weight_modifier: -2 }]
pipelines: [{ id: 42, profile: timeliness first, outputs: orders }]
definitions:
  - subject_kind: data product
    measures:
      - { name: Keys, operation: minimum, effective_from: 2024-01-01, filters: [{ on: attribute, field: critical, in: true }] }
`;
    expect(await apply(catalog)).toMatchObject({ status: 0, stderr: "" });
    expect(await query('{ pipeline(id: "42") { profile outputs { totalCount } score { model } } }')).toEqual({
      pipeline: { profile: "TIMELINESS_FIRST", outputs: { totalCount: 1 }, score: { model: "RULE_AVERAGE" } },
    });
    expect((await apply(catalog.replace('"30"', "3"))).stderr).toContain(
      "c.yaml:2: settings.dimensional.decayDays: must be a whole number from 7 to 180",
    );
  });

  it("sends results to assay import", async () => {
    expect((await apply("- asset: t\n  check: c\n")).stderr).toContain("assay import");
  });
});

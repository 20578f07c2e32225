import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { groupBy, sum } from "../../src/model/collections.js";
import { useWorkspace } from "./workspace.js";

const SAMPLES = process.env.ASSAY_SAMPLES_DIR ?? "";
const { cli, query, folder } = useWorkspace();

async function stored() {
  const { assets, checks } = await query(`{
    assets { nodes { id } }
    checks(first: 100) { nodes { results { nodes { outcome passed failed } } } }
  }`);
  const results = checks.nodes.flatMap((check) => check.results.nodes);
  const outcomes = [...groupBy(results, ({ outcome }) => outcome)].map(([name, all]) => [name, all.length]);
  return { assets: assets.nodes.map(({ id }) => id), results, outcomes: Object.fromEntries(outcomes) };
}

describe("assay import of CSV", () => {
  it("takes a file in another language and encoding, and changes nothing the second time", async () => {
    const text = "Tabelle;Prüfung;Fehler;Zeilen;Datum\r\nAufträge;unique;5;1.000;03/04/2024\r\n";
    const path = join(folder({ "r.csv": Buffer.from(text, "latin1") }), "r.csv");
    const args = ["import", path, "--map", "asset=Tabelle,check=Prüfung,at=Datum", "--date-format", "dmy"];
    args.push("--map", "failed=Fehler", "--map", "total=Zeilen");
    expect(await cli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("--encoding") });
    args.push("--encoding", "windows-1252");
    expect((await cli(args)).stdout).toContain("results: 1 created");
    expect((await cli(args)).stdout).toContain("results: 0 created, 0 updated, 1 unchanged");
    expect(await stored()).toMatchObject({ assets: ["Aufträge"], results: [{ passed: 995, failed: 5 }] });
  });

  it("continues the checks that 0.1.0 stored on a list of columns or a placeholder", async () => {
    const cells = ["order_id, line_no", "-", "n/a"];
    const results = cells.map((attribute, no) => ({
      asset: "t",
      attribute,
      check: `c${no}`,
      outcome: "FAIL",
    }));
    const old = JSON.stringify({ id: "old", source: "csv", at: "2024-01-01T00:00:00Z", results });
    expect(await cli(["import", "-"], old)).toMatchObject({ status: 0 });
    const rows = [...cells.map((cell, no) => `t,"${cell}",c${no},pass`), 't,"order_id, sku",c0,fail'];
    const next = ["table,column,check,status", ...rows].join("\n");
    expect(await cli(["import", "-", "--at", "2024-01-02T00:00:00Z"], next)).toMatchObject({ status: 0 });
    const { checks } = await query("{ checks { nodes { id results { nodes { outcome } } } } }");
    const histories = checks.nodes.map(
      ({ id, results }) => `${id} ${results.nodes.map((one) => one.outcome)}`,
    );
    expect(histories.sort()).toEqual([
      "t#-@c1 PASS,FAIL",
      "t#n/a@c2 PASS,FAIL",
      "t#order_id, line_no@c0 PASS,FAIL",
      "t@c0(order_id, sku) FAIL",
    ]);
  });

  it("passes over the tables of data in a folder", async () => {
    const path = folder({ "r.tsv": "table\tcheck\tstatus\nt\ta\tok", "seed.csv": "id,status,date\n1,ok,x" });
    expect((await cli(["import", path])).stdout).toMatch(/1 created[^]*Passed over[^]*seed\.csv/);
  });

  it.each([
    ["--map", "nonsense=x"],
    ["--date-format", "iso"],
    ["--encoding", "nonsense"],
  ])("refuses %s %s", async (flag, value) => {
    const outcome = await cli(["import", "-", flag, value], "table,check,status\nt,a,ok");
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(flag) });
  });
});

describe.skipIf(!SAMPLES)("the CSV samples in ASSAY_SAMPLES_DIR", () => {
  const importSample = (name, ...flags) => cli(["import", join(SAMPLES, "csv", name), ...flags]);
  const factsOf = (name) =>
    Object.values(JSON.parse(readFileSync(join(SAMPLES, "facts.json"), "utf8"))[`csv/${name}`])[0];

  it("reads finsight's counts with only --asset", async () => {
    const { rows, result, sum_failures_found, rows_with_failures } = factsOf("finsight-counts-severity");
    expect((await importSample("finsight-counts-severity")).stderr).toContain("--asset");
    expect((await importSample("finsight-counts-severity", "--asset", "loans")).status).toBe(0);
    const { results, outcomes } = await stored();
    expect(results).toHaveLength(rows);
    expect(outcomes).toEqual({ PASS: result.PASS, WARN: result.WARNING, FAIL: result.FAIL });
    expect(sum(results, ({ failed }) => failed)).toBe(sum_failures_found);
    expect(results.filter(({ failed }) => failed > 0)).toHaveLength(rows_with_failures);
  });

  it("reads pharma's statuses with no flag", async () => {
    const { tables, status } = factsOf("pharma-status-text");
    expect((await importSample("pharma-status-text")).status).toBe(0);
    const { assets, outcomes } = await stored();
    expect(assets).toHaveLength(tables);
    expect(outcomes).toEqual(status);
  });

  it("refuses telematics, naming --map", async () => {
    const outcome = await importSample("telematics-numerator");
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/--map.*numerator/) });
    expect((await stored()).assets).toEqual([]);
  });
});

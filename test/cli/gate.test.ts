import { describe, expect, it } from "vitest";
import { useWorkspace } from "../import/workspace.js";
import { runCli } from "../support/cli.js";

const { cli, folder, query } = useWorkspace();

const at = "2026-03-01T10:00:00Z";
const good = { asset: "customers", attribute: "id", check: "unique", outcome: "PASS", at };
const poor = { asset: "orders", attribute: "email", check: "not_null", passed: 3, failed: 1, at };
const stale = { asset: "customers", check: "freshness", outcome: "FAIL", at };

const load = (results: object[], ...flags: string[]) =>
  cli(["import", "-", ...flags], JSON.stringify(results));
const score = (...args: string[]) => cli(["score", ...args]);
const failuresIn = ({ stdout }: { stdout: string }) => JSON.parse(stdout).gate.failures;

describe("the gate on assay score", () => {
  it("holds the subject, or each asset, to --fail-under", async () => {
    await load([good, poor]);
    expect(await score("--fail-under", "87.5")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /Scored the organization as of \S+ under the weighted model: 87.50, confidence 0%.*\n.*\nGate passed/,
      ),
    });
    expect(await score("--fail-under", "88")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("organization: 87.50 is under 88"),
    });
    const each = await score("--fail-under", "80", "--each", "--json");
    expect(each.status).toBe(1);
    expect(failuresIn(each)).toEqual([{ reason: "SCORE_UNDER", id: "orders", value: 75 }]);
  });

  it.each([
    ["--fail-under", "0"],
    ["--fail-under", "0", "--each"],
    ["--fail-on", "fail"],
  ])("fails without a score: %s %s", async (...flags) => {
    expect(await score(...flags)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("organization: no score"),
    });
  });

  it("applies --fail-on beneath the subject, to every role but INFORMATIONAL", async () => {
    await query(`mutation { applyCatalog(input: {
      assets: [{ id: "customers", checks: [{ key: "note", role: INFORMATIONAL }, { key: "build", role: OPERATIONAL }] }]
    }) { created } }`);
    await load([
      good,
      poor,
      stale,
      { ...stale, check: "note" },
      { ...stale, check: "build", outcome: "ERROR" },
    ]);
    const named = async (...args: string[]) =>
      failuresIn(await score(...args, "--json"))
        .map(({ id }) => id)
        .sort();

    expect(await named("customers", "--fail-on", "Fail, ERROR")).toEqual([
      "customers@build",
      "customers@freshness",
    ]);
    expect(await named("--fail-on", "fail")).toEqual(["customers@freshness", "orders#email@not_null"]);
    expect(await named("orders#email", "--fail-on", "fail")).toEqual(["orders#email@not_null"]);
    expect(await named("orders#email@not_null", "--fail-on", "fail")).toEqual(["orders#email@not_null"]);
    expect(await named("customers#id", "--fail-on", "fail")).toEqual([]);
    expect(await named("--fail-on", "warn,skipped")).toEqual([]);
  });

  it("applies --fail-on to the attributes of a tag", async () => {
    await load([good, poor]);
    await query(`mutation { applyCatalog(input: {
      groups: [{ kind: TAG, id: "pii", attributes: ["orders#email"] }]
    }) { created } }`);
    expect(failuresIn(await score("pii", "--fail-on", "fail", "--json"))).toMatchObject([
      { id: "orders#email@not_null" },
    ]);
  });

  it("keeps the verdict out of a CSV report", async () => {
    await load([poor]);
    const { status, stdout, stderr } = await score("--format", "csv", "--each", "--fail-under", "90");
    expect([status, stdout.trimEnd().split("\n").length]).toEqual([1, 2]);
    expect(stderr).toContain("orders: 75.00 is under 90");
  });

  it.each([
    [["--fail-under", "101"], "from 0 to 100"],
    [["--fail-under", ""], "from 0 to 100"],
    [["--fail-on", "pass"], "Use one of"],
    [["--fail-on", "fail", "--as-of", "2026-03-01"], "latest results"],
  ])("refuses %j", async (args, message) => {
    expect(await score(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("the gate on assay import", () => {
  it("stores first, and judges only what was imported", async () => {
    const failed = await load([poor], "--fail-under", "90", "--fail-on", "fail");
    expect(failed.status).toBe(1);
    expect(failed.stdout).toMatch(/1 created[^]*75\.00 is under 90\n {2}orders#email@not_null: fail/);
    expect((await load([good], "--fail-under", "100", "--each", "--fail-on", "fail")).status).toBe(0);
    expect((await score("orders")).stdout).toContain("75.00");
  });

  it("says which assets it scored", async () => {
    expect((await load([good, poor, { ...stale, asset: "feed" }], "--fail-under", "80")).stdout).toContain(
      "Scored the mean of 2 of the 3 assets with these results (customers, orders), by all stored checks",
    );
  });

  it("fails again when the same file is imported again", async () => {
    await load([good, stale]);
    expect(failuresIn(await load([good, stale], "--fail-on", "fail", "--json"))).toEqual([
      { reason: "OUTCOME", id: "customers@freshness", outcome: "FAIL" },
    ]);
  });

  it("counts a result from a clock that runs ahead", async () => {
    await load([good]);
    const ahead = { ...good, outcome: "FAIL", at: new Date(Date.now() + 120_000).toISOString() };
    expect((await load([ahead], "--fail-under", "90")).status).toBe(1);
  });

  it("fails a file in which nothing ran, whatever ran before or beside it", async () => {
    const files = folder({
      "a.json": [good],
      "b.json": [{ ...good, outcome: "SKIPPED", at: "2026-03-02T10:00:00Z" }],
    });
    const result = await cli(["import", files, "--fail-under", "90", "--json"]);
    expect(result.status).toBe(1);
    expect(failuresIn(result)).toEqual([{ reason: "NOTHING_RAN", id: expect.stringContaining("b.json") }]);
  });

  it("scores monitors under a model that counts them", async () => {
    const fresh = [{ ...stale, outcome: "PASS" }];
    expect((await load(fresh, "--fail-on", "fail")).stdout).toContain("no score under the weighted model");
    expect((await load(fresh, "--fail-on", "fail", "--model", "rule-average")).status).toBe(0);
  });

  it("works on a database without a server, as assay score does", async () => {
    const place = ["--data-dir", folder({})];
    const stdin = JSON.stringify([poor]);
    expect((await runCli(["import", "-", "--fail-under", "75", ...place], { stdin })).status).toBe(0);
    expect((await runCli(["score", "--fail-on", "fail", ...place])).stdout).toContain("not_null: fail");
  }, 60_000);

  it("refuses a dry run", async () => {
    expect(await load([good], "--dry-run", "--fail-on", "fail")).toMatchObject({ status: 2, stdout: "" });
  });
});

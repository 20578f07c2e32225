import { beforeEach, describe, expect, it } from "vitest";
import { DAY, formatInstant } from "../../src/model/time.js";
import { useWorkspace } from "../import/workspace.js";

const { cli, folder, query } = useWorkspace();

const EMAIL = "orders#email@not_null";

function send(rows: string[], ...flags: string[]) {
  const text = ["asset,attribute,check,outcome", ...rows].join("\n");
  return cli(["import", folder({ "results.csv": text }), ...flags]);
}
const mute = (id: string, until = "14d", ...flags: string[]) =>
  cli(["mute", id, "--until", until, "--reason", "known", ...flags]);
const statusOf = async (...args: string[]) => (await cli(args)).status;

const ROWS = ["orders,email,not_null,FAIL", "orders,id,unique,PASS", "refunds,id,unique,FAIL"];
beforeEach(() => send(ROWS));

describe("assay mute", () => {
  it("takes the longest span, and a date up to its end", async () => {
    const { since, until } = JSON.parse((await mute(EMAIL, "90d", "--json")).stdout).mute;
    expect((Date.parse(until) - Date.parse(since)) / DAY).toBeCloseTo(90, 2);
    const date = formatInstant(Date.now() + 3 * DAY).slice(0, 10);
    expect((await mute(EMAIL.toUpperCase(), date, "--time-zone", "Asia/Tokyo")).stdout).toContain(
      `${EMAIL} is muted until ${date} 23:59 Asia/Tokyo`,
    );
    expect((await cli(["unmute", EMAIL])).stdout).toBe(`${EMAIL} is no longer muted.\n`);
    expect((await cli(["unmute", EMAIL])).stdout).toBe(`${EMAIL} was not muted.\n`);
  });

  it.each([
    [EMAIL, "91d", "--until: must be at most 90 days"],
    [EMAIL, "2020-01-01", "--until: must be in the future"],
    [EMAIL, "soon", "--until: must be a span"],
    ["orders#email@not_nul", "1d", `did you mean ${EMAIL}`],
    ["orders", "1d", "<check>: must be the check's id"],
  ])("refuses %s until %s", async (id, until, message) => {
    expect(await mute(id, until)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(await query("{ checks(filter: { muted: true }) { totalCount } }")).toEqual({
      checks: { totalCount: 0 },
    });
  });
});

describe("the gate", () => {
  const GATE = ["--fail-under", "100", "--fail-on", "fail,error"];

  it("passes over a muted check until its unmute, and over no other", async () => {
    await mute(EMAIL);
    expect(await statusOf("score", "orders", ...GATE)).toBe(0);
    expect((await send(ROWS.slice(0, 2), ...GATE)).status).toBe(0);
    expect((await send(ROWS, ...GATE)).status).toBe(1);
    expect(await statusOf("score", "orders", "--min-confidence", "80")).toBe(1);
    await cli(["unmute", EMAIL]);
    expect(await statusOf("score", "orders", "--fail-on", "fail")).toBe(1);
  });

  it("passes what has no score only because its checks are muted, and says so", async () => {
    for (const id of [EMAIL, "refunds#id@unique"]) await mute(id);
    const warned = {
      status: 0,
      stdout: expect.stringContaining("no score to judge, as all checks are muted"),
    };
    expect(await cli(["score", "refunds", ...GATE])).toMatchObject(warned);
    expect(await cli(["score", "--each", ...GATE])).toMatchObject(warned);
    expect(await send(["refunds,id,unique,ERROR"], ...GATE)).toMatchObject(warned);

    await send(["refunds,total,range,SKIPPED"]);
    expect(await statusOf("score", "refunds", ...GATE)).toBe(1);
    expect(await statusOf("score", "--each", ...GATE)).toBe(1);
  });
});

import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

const day = (n) => `2026-05-${String(n).padStart(2, "0")}T00:00:00.000Z`;
const column = (name, ...keys) => ({ name, checks: keys.map((key) => ({ key })) });
const result = (asset, attribute, check, passed) => ({
  asset,
  attribute,
  check,
  passed,
  failed: 10 - passed,
});

let assay;
const score = async (...args) => (await runCli(["score", ...args, "--url", assay.url])).stdout;
const idsIn = ({ id, children }) => [id, ...children.flatMap(idsIn)];
const tree = async (...args) => idsIn(JSON.parse(await score(...args, "--json")));

// The groups are declared on day 20. The run of day 10, which drops a table, a column and a check, arrives after that.
beforeAll(async () => {
  assay = await startAssay();
  const run = (n, assets, results, pipelines = []) =>
    assay.record({
      id: `day-${n}`,
      source: "etl",
      at: day(n),
      complete: true,
      observed: { assets, pipelines },
      results,
    });
  await run(
    1,
    [
      { id: "eu.trips", name: "trips", attributes: [column("id", "not_null")] },
      {
        id: "us.trips",
        name: "trips",
        attributes: [column("id", "not_null", "unique"), column("tip", "range")],
      },
    ],
    [
      result("eu.trips", "id", "not_null", 2),
      result("us.trips", "id", "not_null", 6),
      result("us.trips", "tip", "range", 6),
    ],
    [{ id: "load" }],
  );
  await assay.apply(
    {
      assets: [{ id: "board", kind: "DASHBOARD", upstream: ["eu.trips"] }],
      groups: [
        { kind: "DOMAIN", id: "travel", owner: "travel-team" },
        { kind: "DATA_PRODUCT", id: "rides", parent: "travel", assets: ["eu.trips", "us.trips"] },
        { kind: "DATASTORE", id: "lake", assets: ["eu.trips"] },
        { kind: "TAG", id: "money", attributes: ["eu.trips#id", "us.trips#tip"] },
      ],
    },
    day(20),
  );
  const fare = {
    name: "fare",
    checks: [
      { key: "not_null", name: "not_null_trips_fare" },
      { key: "range", name: "fare_is_sane" },
    ],
  };
  await run(
    10,
    [{ id: "us.trips", name: "trips", attributes: [column("id", "not_null"), fare] }],
    [
      result("us.trips", "id", "not_null", 10),
      result("us.trips", "fare", "not_null", 5),
      result("us.trips", "fare", "range", 8),
    ],
  );
});
afterAll(() => assay.stop());

describe("a run that removes something", () => {
  it("leaves earlier scores alone, even those of subjects declared later", async () => {
    const values = async (n) => {
      const value = `score(asOf: "${day(n)}") { value }`;
      const data = await assay.query(`{
        domain(id: "travel") { ${value} }
        lake: group(kind: DATASTORE, id: "lake") { ${value} }
        tag: group(kind: TAG, id: "money") { ${value} }
        asset(id: "board") { ${value} }
      }`);
      return Object.values(data).map(({ score }) => score.value);
    };
    expect(await values(5)).toEqual([40, 20, 40, 20]);
    expect((await values(15)).slice(1)).toEqual([null, null, null]);
  });

  it("leaves earlier trees alone", async () => {
    expect(await tree("travel", "--as-of", day(5))).toEqual([
      "travel",
      "rides",
      "eu.trips",
      "eu.trips#id",
      "us.trips",
      "us.trips#id",
      "us.trips#tip",
    ]);
    expect(await tree("travel")).toEqual(["travel", "rides", "us.trips", "us.trips#id", "us.trips#fare"]);
    expect(await tree("us.trips", "--as-of", day(5))).toEqual([
      "us.trips",
      "us.trips#id",
      "us.trips#id@not_null",
      "us.trips#id@unique",
      "us.trips#tip",
      "us.trips#tip@range",
    ]);
    expect(await tree("money", "--as-of", day(5))).toEqual(["money", "eu.trips#id", "us.trips#tip"]);
    expect(await tree("--as-of", day(5))).toContain("load");
    expect(await tree()).not.toContain("load");
  });

  it("dates the removal, also of what a removed subject holds", async () => {
    const data = await assay.query(`{
      asset(id: "eu.trips") { removedAt }
      inAsset: check(id: "eu.trips#id@not_null") { removedAt }
      attribute(id: "us.trips#tip") { removedAt }
      check(id: "us.trips#id@unique") { removedAt }
      pipeline(id: "load") { removedAt }
      active: check(id: "us.trips#id@not_null") { removedAt }
      domain(id: "travel") { removedAt }
      organization { removedAt }
    }`);
    expect(Object.values(data).map(({ removedAt }) => removedAt)).toEqual([
      ...Array(5).fill(day(10)),
      null,
      null,
      null,
    ]);
  });
});

describe("a report", () => {
  it("tells apart tables of one name, and gives a domain's owner to its assets", async () => {
    const [, first, second] = (await score("travel", "--format", "csv", "--each", "--as-of", day(5))).split(
      "\n",
    );
    expect(first).toMatch(/^ASSET,eu.trips,trips,travel-team,travel,rides,20,.*,not_null on eu.trips.id,/);
    expect(second).toMatch(/^ASSET,us.trips,trips,travel-team,travel,rides,60,.*,not_null on us.trips.id,/);
  });

  it("shortens only the names that dbt makes up", async () => {
    const { losses } = JSON.parse(await score("us.trips", "--json"));
    expect(losses.nodes.map(({ label }) => label)).toEqual([
      "not_null on us.trips.fare",
      "fare_is_sane on us.trips.fare",
    ]);
  });
});

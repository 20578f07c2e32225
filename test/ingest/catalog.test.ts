import { describe, expect, test } from "vitest";
import { day, result, useAssay } from "./helpers.js";

const assay = useAssay();
const asOf = (number) => `asOf: "${day(number)}"`;
const observe = (source, at, assets, more = {}) =>
  assay.record({ id: `${source}-${at}`, source, at: day(at), observed: { assets }, ...more });
const ids = async (root) =>
  (await assay.query(`{ found: ${root} { nodes { id } } }`)).found.nodes.map(({ id }) => id);

describe("observed values", () => {
  test("follow the later run, whichever arrives first, and yield to a declaration until it is cleared", async () => {
    await observe("b", 2, [{ id: "t", owner: "newer" }]);
    await observe("a", 1, [{ id: "t", owner: "older", name: "Orders" }]);
    expect(await assay.asset("t", "owner name")).toEqual({ owner: "newer", name: "Orders" });
    await assay.apply({ assets: [{ id: "t", owner: "declared" }] });
    await observe("a", 3, [{ id: "t", owner: "newest" }]);
    expect(await assay.asset("t", "owner")).toEqual({ owner: "declared" });
    await assay.apply({ assets: [{ id: "t", owner: null }] });
    expect(await assay.asset("t", "owner")).toEqual({ owner: "newest" });
  });

  test("of lineage are the union over sources, each replacing only its own", async () => {
    await observe("a", 1, [{ id: "t", upstream: ["x", "y"] }]);
    await observe("b", 2, [{ id: "t", upstream: ["z"] }]);
    await observe("a", 3, [{ id: "t", upstream: ["x"] }]);
    const { upstream } = await assay.asset("t", "upstream { nodes { id } }");
    expect(upstream.nodes).toEqual([{ id: "x" }, { id: "z" }]);
  });

  test("of an alias that is taken are a warning, where a declaration is refused", async () => {
    await assay.apply({ assets: [{ id: "first", aliases: ["shared"] }] });
    const second = [{ id: "second", aliases: ["SHARED"] }];
    expect((await observe("a", 1, second)).warnings).toHaveLength(1);
    expect(await assay.faults(assay.apply({ assets: second }))).toHaveLength(1);
    expect(await assay.asset("shared", "id")).toEqual({ id: "first" });
  });
});

describe("a complete run", () => {
  const listing = (at, keys, others, more) =>
    observe("dbt", at, [{ id: "t", checks: keys.map((key) => ({ key })) }, ...others.map((id) => ({ id }))], {
      complete: true,
      ...more,
    });

  test("retires and removes what it leaves out, from its own time, and late runs bring nothing back", async () => {
    await listing(5, ["kept"], []);
    await listing(1, ["kept", "gone"], ["old"]);
    await observe("dbt", 2, [], {
      results: [result("t", "kept", 100), result("t", "gone", 0), result("never", "x", 0)],
    });
    expect(await ids("assets")).toEqual(["t"]);
    expect(await assay.score('asset(id: "t")')).toBe(100);
    expect(await assay.score("organization", asOf(3))).toBe(25);
  });

  test("retires a check whose weight was declared, and leaves another source's checks alone", async () => {
    await listing(1, ["gone"], [], { results: [result("t", "gone", 0)] });
    await observe("soda", 2, [], { results: [result("t", "other", 80)] });
    await assay.apply({ assets: [{ id: "t", checks: [{ key: "gone", weight: 300 }] }] }, day(3));
    await listing(4, [], []);
    expect([await assay.score('asset(id: "t")', asOf(3)), await assay.score('asset(id: "t")')]).toEqual([
      20, 80,
    ]);
  });

  test("needs force to remove more than half of its source's assets", async () => {
    await listing(1, [], ["a", "b"]);
    expect(await assay.faults(listing(2, [], []))).toMatchObject([
      { message: expect.stringContaining("2 of the 3") },
    ]);
    expect(await ids("assets")).toEqual(["a", "b", "t"]);
    await listing(2, [], [], { force: true });
    expect(await ids("assets")).toEqual(["t"]);
  });
});

describe("a declaration", () => {
  const recordTwo = () =>
    assay.record({ id: "r", at: day(1), results: [result("t", "a", 100), result("t", "b", 0)] });
  const weigh = (weight, at) => assay.apply({ assets: [{ id: "t", checks: [{ key: "a", weight }] }] }, at);

  test("holds from its time and cannot go before the last one, or into the future", async () => {
    await recordTwo();
    await weigh(300, day(10));
    expect([await assay.score('asset(id: "t")', asOf(9)), await assay.score('asset(id: "t")')]).toEqual([
      50, 75,
    ]);
    expect(await assay.faults(weigh(200, day(9)))).toHaveLength(1);
    expect(await assay.faults(weigh(200, day(21)))).toHaveLength(1);
    expect(await weigh(300, day(10))).toMatchObject({ created: 0, updated: 0, unchanged: 2 });
  });

  test("of a new asset holds for results that are older and arrive later", async () => {
    await weigh(300);
    await recordTwo();
    expect(await assay.score('asset(id: "t")', asOf(2))).toBe(75);
  });

  test("gives a new domain its full history, and an old one its new members only from now", async () => {
    await assay.record({ id: "r", at: day(1), results: [result("a", "x", 100), result("b", "x", 0)] });
    await assay.apply({ groups: [{ kind: "DOMAIN", id: "old", assets: ["a"] }] }, day(5));
    await assay.apply({
      groups: [
        { kind: "DOMAIN", id: "new", parent: "old" },
        { kind: "DATA_PRODUCT", id: "product", parent: "new", assets: ["b"] },
      ],
    });
    expect(await assay.score('domain(id: "new")', asOf(2))).toBe(0);
    expect(await assay.score('domain(id: "old")', asOf(6))).toBe(100);
    expect(await assay.score('domain(id: "old")')).toBe(50);
  });

  test("adds and removes members on top of the observed ones", async () => {
    await assay.record({
      id: "r",
      at: day(1),
      observed: { groups: [{ kind: "TAG", id: "pii", assets: ["a", "b"] }] },
    });
    const receipt = await assay.apply({
      groups: [{ kind: "TAG", id: "pii", addAssets: ["c"], removeAssets: ["a"] }],
    });
    const { group } = await assay.query('{ group(kind: TAG, id: "pii") { assets { nodes { id } } } }');
    expect(group.assets.nodes).toEqual([{ id: "b" }, { id: "c" }]);
    expect(receipt.warnings).toMatchObject([{ message: expect.stringContaining('"c" was not known') }]);
  });

  test("is refused for a cycle of domains, or a second datastore", async () => {
    const group = (kind, id, more) => assay.apply({ groups: [{ kind, id, ...more }] });
    await group("DOMAIN", "child", { parent: "top" });
    await group("DATASTORE", "one", { assets: ["t"] });
    expect(await assay.faults(group("DOMAIN", "top", { parent: "child" }))).toHaveLength(1);
    expect(await assay.faults(group("DATASTORE", "two", { assets: ["t"] }))).toHaveLength(1);
  });

  test("is what a result waits for under newChecks: DRAFT", async () => {
    await assay.apply({ settings: { newChecks: "DRAFT" } });
    await recordTwo();
    expect(await assay.score('asset(id: "t")')).toBeNull();
    await weigh(null);
    expect(await assay.score('asset(id: "t")')).toBe(100);
  });
});

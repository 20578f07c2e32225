import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matcherOf, parsePattern, plainPartOf } from "../../src/model/catalog/pattern.js";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { LOW, scoring, useAlerts } from "../alerts/support.js";
import { searchOptions } from "../properties/search.js";

const world = useAlerts();
const apply = (catalog, hoursAgo = undefined) => world.server.apply(catalog, hoursAgo && world.ago(hoursAgo));
const domain = (id, select, more = {}) => ({ kind: "DOMAIN", id, select, ...more });
const tag = (id, more) => ({ kind: "TAG", id, ...more });
const rename = (kind, id, to) =>
  world.server.query(
    `mutation { renameSubject(subject: { kind: ${kind}, id: "${id}" }, to: "${to}") { updated } }`,
  );

async function membersAgo(id, hours) {
  const { domain } = await world.server.query(
    `query ($id: ID!, $at: DateTime) { domain(id: $id) { assets(asOf: $at) { nodes { id } } } }`,
    { id, at: hours && world.ago(hours) },
  );
  return domain.assets.nodes.map((asset) => asset.id).sort();
}

/** Today's members, on which the API and the SQL view must agree. */
async function members(id) {
  const listed = await membersAgo(id, null);
  const rows = await world.server.dataSource.query(
    "SELECT asset_id FROM report_memberships WHERE group_kind = 'DOMAIN' AND group_id = $1",
    [id],
  );
  expect(rows.map((row) => row.asset_id).sort(), id).toEqual(listed);
  return listed;
}

describe("a pattern", () => {
  it("matches ids, tags, owners and files, in the API and in SQL", async () => {
    const [ledger, tax, odd, urn] = ["DW.Finance.ledger", "dw.finance.tax", "dw_finance%\\x", "urn:li:(a,b)"];
    const expected = {
      "dw.FINANCE.*": [ledger, tax],
      "dw.finance": [],
      "*": [ledger, tax, odd, urn],
      "dw_finance%\\*": [odd],
      "dw_finance.*": [],
      "*.ta*x": [tax],
      "urn:li:(*)": [urn],
      "other-name": [],
      "TAG:PII": [tax],
      "tag:p*": [tax],
      "tag:closed": [],
      "owner:finance-data": [ledger],
      "path:models/finance/**": [ledger, tax],
      "path:models/finance": [ledger, tax],
      "path:models/fin": [],
      "path:models/*/": [ledger, tax, odd],
      "path:models/finance/*.sql": [ledger],
      "path:models/finance/ledger.sql": [ledger],
      "path:**/finance/**/*a*.sql": [tax],
      "path:models/(a+[b])/?.sql": [odd],
    };
    const patterns = Object.keys(expected);
    const { warnings } = await apply({
      assets: [
        { id: ledger, owner: "Finance-Data", filePath: "models/Finance/ledger.sql" },
        { id: tax, aliases: ["other-name"], filePath: "models/finance/eu/tax.sql" },
        { id: odd, filePath: "models/(a+[b])/?.sql" },
        { id: urn, attributes: [{ name: "email" }] },
        { id: "dw.finance.gone" },
      ],
      groups: [
        ...patterns.map((pattern) => domain(pattern, [pattern])),
        domain("owned", [], { owner: "finance-data", assets: [urn] }),
        tag("pii", { assets: [tax, "dw.finance.gone"], attributes: [`${urn}#email`], select: ["dw_*"] }),
        tag("closed", { assets: [] }),
      ],
    });
    await apply({
      assets: [{ id: "dw.finance.gone", removed: true }],
      groups: [tag("closed", { assets: [tax], removed: true })],
    });
    for (const pattern of patterns) expect(await members(pattern), pattern).toEqual(expected[pattern].sort());
    expect(warnings.map(({ path }) => path)).toEqual(
      patterns.flatMap((one, index) => (expected[one].length > 0 ? [] : `groups[${index}].select[0]`)),
    );
    expect(warnings[0].message).toContain('"dw.finance" matches no asset');
  });

  it("matches what the same regular expression would", () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 });
    const path = (name) => fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join("/"));
    const part = fc.oneof(fc.constantFrom("**", "*", "a"), text("a", "b", "*b"));
    const matches = (written, value) => {
      const pattern = parsePattern(written);
      return value.includes(plainPartOf(pattern)) && matcherOf(pattern)(value);
    };
    fc.assert(
      fc.property(path(part), path(text("a", "b")), (glob, value) => {
        const asId = new RegExp(`^${glob.replaceAll("*", ".*")}$`);
        expect(matches(glob, value)).toBe(asId.test(value));
        const parts = `${glob}${glob.includes("*") ? "" : "/**"}`.split("/");
        const asPath = parts.map((one) => (one === "**" ? "(.+/)?" : `${one.replaceAll("*", "[^/]*")}/`));
        expect(matches(`path:${glob}`, value)).toBe(new RegExp(`^${asPath.join("")}$`).test(`${value}/`));
      }),
      searchOptions(2000),
    );
  });

  it("with hundreds of wildcards still ends", async () => {
    await apply({
      assets: [{ id: "a".repeat(500), filePath: `${"a/".repeat(250)}a` }],
      groups: [domain("none", [`${"*a".repeat(250)}*b*`, `path:${"**/a/".repeat(99)}b`])],
    });
    expect(await members("none")).toEqual([]);
  });

  it.each([
    ["", "says nothing to match"],
    ["tag:", "says nothing to match"],
    ["owner: finance", "has a space"],
    ["path:/models/**", "must start in the project's folder"],
    ["path:models\\finance", "have one / between names"],
    ["path:models/**.sql", "has ** inside a name"],
  ])("%j is refused, and nothing is stored", async (pattern, message) => {
    const sent = apply({ assets: [{ id: "a" }], groups: [domain("d", ["a", pattern])] });
    await expect(sent).rejects.toThrow("groups[0].select[1]");
    await expect(sent).rejects.toThrow(message);
    expect(await world.server.query(`{ asset(id: "a") { id } }`)).toEqual({ asset: null });
  });

  it("is refused on a datastore", () =>
    expect(apply({ groups: [{ kind: "DATASTORE", id: "dw", select: ["dw.*"] }] })).rejects.toThrow(
      "a datastore takes no patterns",
    ));

  it("adds to the listed members, outlasts removeAssets, and stays until it is reset", async () => {
    await apply({
      assets: [{ id: "a1" }, { id: "b" }],
      groups: [domain("d", ["A*"], { assets: ["a1", "b"] })],
    });
    const { warnings } = await apply({ groups: [domain("d", undefined, { removeAssets: ["a1"] })] });
    expect(warnings).toMatchObject([{ message: expect.stringContaining('"a1" stays a member') }]);
    expect(await members("d")).toEqual(["a1", "b"]);
    expect(await world.server.query(`{ domain(id: "d") { select } }`)).toEqual({
      domain: { select: ["A*"] },
    });
    await apply({ groups: [domain("d", null)] });
    expect(await members("d")).toEqual(["b"]);
  });
});

describe("over time", () => {
  const timeline = async (id, ...hours) => [
    ...(await Promise.all(hours.map((ago) => membersAgo(id, ago)))),
    await members(id),
  ];

  it("an asset is a member for as long as it matches, also before the group was declared", async () => {
    const groups = (id) => [domain(id, ["owner:finance", "tag:pii", "new.*"])];
    await apply({ assets: [{ id: "a", owner: "finance" }, { id: "b" }], groups: groups("old") }, 10);
    await apply({ groups: [tag("pii", { assets: [] })] }, 10);
    await apply({ groups: [tag("pii", { assets: ["b"] })] }, 8);
    await world.send({ at: world.ago(6), results: [scoring(50, { asset: "new.c" })] });
    await apply({ assets: [{ id: "a", owner: "sales" }] }, 4);
    await apply({ assets: [{ id: "new.c", removed: true }] }, 2);
    await apply({ groups: groups("late") });
    const expected = [["a"], ["a", "b"], ["a", "b", "new.c"], ["b", "new.c"], ["b"]];
    for (const id of ["old", "late"]) expect(await timeline(id, 9, 7, 5, 3)).toEqual(expected);
  });

  it("a new tag or pattern reaches into the past of a new group only", async () => {
    await apply({ assets: [{ id: "a" }], groups: [domain("old", ["tag:pii"]), domain("plain", [])] }, 10);
    await apply({
      groups: [tag("pii", { assets: ["a"] }), domain("new", ["tag:pii"]), domain("plain", ["a"])],
    });
    expect(await timeline("old", 5)).toEqual([[], ["a"]]);
    expect(await timeline("plain", 5)).toEqual([[], ["a"]]);
    expect(await timeline("new", 5)).toEqual([["a"], ["a"]]);
  });

  it("a rename, a move or a merge keeps past members", async () => {
    const manifest = (id, hours) =>
      world.send({ source: "dbt", at: world.ago(hours), observed: { assets: [{ id, toolId: "model.m" }] } });
    await apply(
      {
        assets: [{ id: "x.a" }, { id: "x.b" }, { id: "y.b" }],
        groups: [domain("x", ["x.*"]), domain("y", ["y.*"])],
      },
      10,
    );
    await manifest("x.m", 9);
    await manifest("y.m", 4);
    await rename("ASSET", "x.a", "y.a");
    await rename("ASSET", "x.b", "y.b");
    expect(await timeline("x", 5, 3)).toEqual([["y.a", "y.b", "y.m"], ["y.a", "y.b"], []]);
    expect(await timeline("y", 5, 3)).toEqual([["y.b"], ["y.b", "y.m"], ["y.a", "y.b", "y.m"]]);

    await rename("ASSET", "y.m", "chosen");
    world.now += 2 * 3_600_000;
    await manifest("x.n", 0);
    expect(await timeline("y", 1)).toEqual([
      ["y.a", "y.b"],
      ["y.a", "y.b"],
    ]);
  });

  it("a renamed tag is followed until another takes its id", async () => {
    await apply(
      {
        assets: [{ id: "a" }, { id: "b" }],
        groups: [tag("pii", { assets: ["a"] }), tag("other", { assets: ["b"] }), domain("d", ["tag:pii"])],
      },
      10,
    );
    await rename("TAG", "pii", "personal");
    expect(await members("d")).toEqual(["a"]);
    await rename("TAG", "other", "pii");
    expect(await timeline("d", 5)).toEqual([["a"], ["b"]]);
  });
});

describe("a selected asset", () => {
  it("counts wherever a listed one would, whatever was cached", async () => {
    const scores = SCORE_MODELS.map((model) => `${model}: score(model: ${model}) { value }`).join(" ");
    const read = () =>
      world.server.query(`{
        domain(id: "top") { ${scores} issues { nodes { assignee check { id } } } }
        group(kind: DATASTORE, id: "dw") { ${scores} }
        asset(id: "b") { ${scores} groups { id } }
        assets(filter: { inGroups: [{ kind: TAG, id: "gold" }] }) { nodes { id } } }`);
    const answers = async (before, after) => {
      await world.server.reset();
      const filters = [{ on: "ASSET", field: "tag", in: ["gold"] }];
      await apply({
        assets: [{ id: "a", owner: "gold" }, { id: "b" }],
        definitions: ["ASSET", "DOMAIN", "DATASTORE"].map((subjectKind) => ({
          subjectKind,
          measures: [{ name: "Gold", filters }],
        })),
        groups: [
          { kind: "DATASTORE", id: "dw", assets: ["a", "b"] },
          domain("top", []),
          domain("sub", null, { parent: "top", ...before }),
          tag("gold", { weightModifier: 5, ...before }),
        ],
      });
      await world.send({ results: [scoring(90, { asset: "a" }), scoring(20, { asset: "b" })] });
      const first = await read();
      const groups = after && [domain("sub", null, after), tag("gold", after)];
      await apply({ assets: [{ id: "b", owner: "gold" }], groups });
      return [first, await read()];
    };
    const [before, after] = await answers({ select: ["owner:gold"] }, null);
    expect([before, after]).toEqual(await answers({ assets: ["a"] }, { assets: ["a", "b"] }));
    expect([before.domain.WEIGHTED.value, after.domain.WEIGHTED.value]).toEqual([90, 55]);
    expect([before.group.MEASURES.value, after.group.MEASURES.value]).toEqual([90, 55]);
    expect(after.group.DIMENSIONAL.value).toBeLessThan(before.group.DIMENSIONAL.value);
  });

  it("takes its domain's owner, raises its alert, and is named when a run removes it", async () => {
    const listing = (...ids) => ({
      ...{ source: "tool", complete: true, force: true },
      observed: { assets: ids.map((id) => ({ id, checks: [] })) },
    });
    await apply({ groups: [domain("d", ["dw.*"], { owner: "finance" })] });
    await world.rules({ ...LOW, subject: { kind: "DOMAIN", id: "d" } });
    await world.report(scoring(100, { asset: "dw.a" }));
    await world.send({ ...listing("dw.b"), results: [scoring(0, { asset: "dw.b" })] });
    await world.evaluate();
    expect(await world.alerts()).toMatchObject([{ subject: { id: "d" }, resolvedAt: null }]);
    const { issues } = await world.server.query("{ issues { nodes { assignee } } }");
    expect(issues.nodes).toEqual([{ assignee: "finance" }]);
    expect(await world.server.dataSource.query("SELECT assignee FROM report_issues")).toEqual(issues.nodes);
    const { warnings } = await world.send(listing("other"));
    expect(warnings.map(({ message }) => message)).toContain(
      "dw.b is removed, and no longer counts in domain d",
    );
  });
});

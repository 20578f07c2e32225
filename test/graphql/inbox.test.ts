import { describe, expect, it } from "vitest";
import { day, result, useAssay } from "../ingest/helpers.js";

const assay = useAssay();

const read = async (args, fields) => (await assay.query(`{ issues(${args}) { ${fields} } }`)).issues;
const checksOf = ({ nodes }) => nodes.map(({ check }) => check.id);
const CHECKS = "nodes { check { id } }";
const listed = async (args) => checksOf(await read(args, CHECKS));
const record = (number, ...results) => assay.record({ id: `run ${number}`, at: day(number), results });
const mutate = (call) => assay.query(`mutation { ${call} { __typename } }`);

const [STRAY, EMAIL, ID, REFUNDS, RAW, FRESH] = [
  "stray@rule",
  "orders#email@not_null",
  "orders#id@unique",
  "refunds@rule",
  "raw@rule",
  "orders@freshness",
];
const NEWEST = [STRAY, EMAIL, ID, REFUNDS, RAW, FRESH];

async function loadEstate() {
  await assay.apply(
    {
      assets: [
        { id: "raw", criticality: 10 },
        {
          id: "orders",
          owner: "Sales",
          criticality: 100,
          upstream: ["raw"],
          attributes: [{ name: "email" }],
        },
        { id: "refunds", name: "Rückgaben", criticality: 50, upstream: ["orders"] },
      ],
      groups: [
        { kind: "DOMAIN", id: "commerce", owner: "commerce-data", assets: ["orders"] },
        { kind: "DOMAIN", id: "returns", parent: "commerce", assets: ["refunds"] },
        { kind: "TERM", id: "contact", attributes: ["orders#email"] },
      ],
    },
    day(1),
  );
  await record(2, result("orders", "freshness", 0));
  await record(3, result("orders", "freshness", 100), result("raw", "rule", 10));
  await record(
    4,
    result("orders", "not_null", 90, { attribute: "email" }),
    result("orders", "unique", 20, { attribute: "id" }),
    result("refunds", "rule", 50, { dimension: "ACCURACY" }),
  );
  await record(5, result("stray", "rule", 0));
  await record(8, result("stray", "rule", 100));
  await mutate(
    `triageIssue(id: "${RAW}@${day(3)}", status: INVESTIGATING, assignee: "sales", note: "100% late")`,
  );
}

describe("the inbox", () => {
  it("is filtered", async () => {
    await loadEstate();
    const [commerce, contact] = [`{ kind: DOMAIN, id: "commerce" }`, `{ kind: TERM, id: "contact" }`];

    for (const [filter, expected] of [
      [`assets: ["RAW", "stray", "unknown"]`, [STRAY, RAW]],
      [`assets: []`, []],
      [`inGroups: [${commerce}]`, [EMAIL, ID, REFUNDS, FRESH]],
      [`inGroups: [${commerce}, ${contact}]`, [EMAIL]],
      [`inGroups: [${contact}], assets: ["refunds"]`, []],
      [`inGroups: [{ kind: TAG, id: "unknown" }]`, []],
      [`dimensions: [COMPLETENESS, ACCURACY]`, [EMAIL, REFUNDS]],
      [`dimensions: [UNCATEGORIZED], open: true`, [RAW]],
      [`openedFrom: "${day(3)}", openedTo: "${day(4)}"`, [EMAIL, ID, REFUNDS, RAW]],
      [`search: " Orders#EMAIL@not "`, [EMAIL]],
      [`search: "RÜCK"`, [REFUNDS]],
      [`search: "%"`, [RAW]],
      [`search: "\\u0000"`, []],
      [`search: ""`, NEWEST],
    ]) {
      const page = await read(`filter: { ${filter} }`, `totalCount ${CHECKS}`);
      expect([page.totalCount, checksOf(page)], filter).toEqual([expected.length, expected]);
    }
  });

  it("counts all that matches, as the filter would", async () => {
    await loadEstate();
    const counts = async (by, filter = "") => {
      const page = await read(`first: 1, filter: { ${filter} }`, `counts(by: ${by}) { key count }`);
      return page.counts.map(({ key, count }) => `${key} ${count}`).join(", ");
    };
    const median = async (filter) =>
      (await read(`filter: { ${filter} }`, "medianHoursToClose")).medianHoursToClose;

    expect(await counts("STATUS")).toBe("NEW 5, INVESTIGATING 1");
    expect(await counts("ASSIGNEE")).toBe("Sales 4, null 1, commerce-data 1");
    expect(await counts("DOMAIN")).toBe("commerce 4, null 2, returns 1");
    expect(await counts("ASSET", `assignee: "sales"`)).toBe("orders 3, raw 1");
    expect(await counts("DIMENSION", "open: true")).toBe(
      "ACCURACY 1, COMPLETENESS 1, UNCATEGORIZED 1, UNIQUENESS 1",
    );
    expect([await median(""), await median(`assets: ["stray"]`), await median("open: true")]).toEqual([
      48,
      72,
      null,
    ]);
  });

  it("pages both ways in each order, and says what lies on either side", async () => {
    await loadEstate();
    const INFO = `${CHECKS} pageInfo { hasPreviousPage hasNextPage startCursor endCursor }`;

    for (const [order, all] of Object.entries({
      NEWEST,
      OLDEST: NEWEST.toReversed(),
      // 100 × 40, 50 × 50, 10 × 90 and 100 × 5, and then the closed ones.
      ATTENTION: [ID, REFUNDS, RAW, EMAIL, STRAY, FRESH],
    })) {
      const cursors = (await read(`orderBy: ${order}`, "edges { cursor }")).edges.map(({ cursor }) => cursor);
      for (const [args, from, to] of [
        ["first: 2", 0, 2],
        ["last: 3", 3, 6],
        ["last: 0", 6, 6],
        [`first: 2, after: "${cursors[2]}"`, 3, 5],
        [`first: 2, after: "${cursors[4]}"`, 5, 6],
        [`after: "${cursors[5]}"`, 6, 6],
        [`first: null, last: 2, before: "${cursors[5]}"`, 3, 5],
        [`last: 2, before: "${cursors[2]}"`, 0, 2],
        [`first: 9, after: "${cursors[0]}", before: "${cursors[5]}"`, 1, 5],
        [`last: 9, after: "${cursors[1]}", before: "${cursors[4]}"`, 2, 4],
      ]) {
        const page = await read(`orderBy: ${order}, ${args}`, INFO);
        expect([checksOf(page), page.pageInfo], `${order} ${args}`).toEqual([
          all.slice(from, to),
          {
            hasPreviousPage: from > 0,
            hasNextPage: to < all.length,
            startCursor: from < to ? cursors[from] : null,
            endCursor: from < to ? cursors[to - 1] : null,
          },
        ]);
      }
    }
    expect(await listed("orderBy: ATTENTION, filter: { open: false }")).toEqual([STRAY, FRESH]);
    expect(await listed("orderBy: ATTENTION, filter: { open: true }, last: 1")).toEqual([EMAIL]);
  });

  it("keeps the place of a cursor whose issue has left the list, also one from 0.1.0", async () => {
    await loadEstate();
    const released = Buffer.from(JSON.stringify(["issues", Date.parse(day(5)), 0, 0])).toString("base64url");
    const page = await read(
      `first: 1, after: "${released}", filter: { open: true }`,
      `${CHECKS} pageInfo { hasPreviousPage }`,
    );

    expect([checksOf(page), page.pageInfo]).toEqual([[EMAIL], { hasPreviousPage: false }]);
  });

  it("names the argument that it refuses", async () => {
    await record(2, result("orders", "rule", 0));
    const { endCursor } = (await read("first: 1", "pageInfo { endCursor }")).pageInfo;

    for (const [args, path] of [
      ["first: 5, last: 5", "last"],
      ["last: -1", "last"],
      [`orderBy: OLDEST, before: "${endCursor}"`, "before"],
      [`filter: { inGroups: [{ kind: ASSET, id: "orders" }] }`, "filter.inGroups[0].kind"],
      [`filter: { search: "${"a".repeat(501)}" }`, "filter.search"],
    ]) {
      const { errors } = await assay.tryQuery(`{ issues(${args}) { totalCount } }`);
      expect(errors[0].extensions, args).toMatchObject({ code: "BAD_USER_INPUT", problems: [{ path }] });
    }
  });

  it("gives the open issues upstream that opened no later, nearest first, also round a cycle", async () => {
    await loadEstate();
    await record(9, result("raw", "later", 0));
    await assay.apply({ assets: [{ id: "raw", upstream: ["refunds"] }] });
    const { issue } = await assay.query(`{ issue(id: "${REFUNDS}@${day(4)}") {
      upstreamIssues { totalCount ${CHECKS} counts(by: ASSET) { count } } } }`);

    expect(checksOf(issue.upstreamIssues)).toEqual([EMAIL, ID, RAW]);
    expect(issue.upstreamIssues).toMatchObject({ totalCount: 3, counts: [{ count: 2 }, { count: 1 }] });
  });
});

describe("an issue's id", () => {
  const idAt = (number, check = "orders#id@rule") => `${check}@${day(number)}`;
  const report = (number, score) => record(number, result("orders", "rule", score, { attribute: "id" }));

  async function expectToFind(id, current) {
    const note = `found as ${current}`;
    const found = await assay.query(
      `{ issue(id: "${id}") { id }
         _entities(representations: [{ __typename: "Issue", id: "${id}" }]) { ... on Issue { id } } }`,
    );
    const triaged = await assay.query(`mutation { triageIssue(id: "${id}", note: "${note}") { id note } }`);
    expect({ ...found, ...triaged }).toEqual({
      issue: { id: current },
      _entities: [{ id: current }],
      triageIssue: { id: current, note },
    });
  }

  it("outlasts a start that moves either way, a join and a rename", async () => {
    for (const number of [5, 6, 7]) await report(number, 0);
    await report(4, 0);
    await expectToFind(idAt(5), idAt(4));

    await report(4, 100);
    await mutate(`retractRun(id: "run 5")`);
    await report(9, 0);
    for (const number of [4, 5]) await expectToFind(idAt(number), idAt(6));

    await report(2, 0);
    await expectToFind(idAt(2), idAt(2));
    await expectToFind(idAt(5), idAt(6));
    await mutate(`retractRun(id: "run 4")`);
    await expectToFind(idAt(6), idAt(2));

    await report(2, 100);
    await mutate(`renameSubject(subject: { kind: ATTRIBUTE, id: "orders#id" }, to: "orders#key")`);
    await mutate(`renameSubject(subject: { kind: ASSET, id: "orders" }, to: "sales")`);
    await expectToFind(idAt(2), idAt(6, "sales#key@rule"));
  });

  it("does not pass to a later issue when its own is taken back", async () => {
    for (const [index, score] of [0, 100, 0].entries()) await report(index + 2, score);
    await report(2, 100);

    expect(
      await assay.query(
        `{ _entities(representations: [{ __typename: "Issue", id: "${idAt(2)}" }]) { __typename } }`,
      ),
    ).toEqual({ _entities: [null] });
  });
});

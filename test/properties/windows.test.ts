import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY } from "../../src/model/time.js";
import { WEIGHED_DIMENSIONS } from "../../src/model/vocabulary.js";
import { day, useAssay } from "../ingest/helpers.js";
import { catalogOf } from "../scoring/catalog.js";
import { searchOptions } from "./search.js";

const assay = useAssay();

const TYPES = ["not_null", "unique", "pattern", "relationship", "freshness", "row_count"];
const FIRST = Date.parse(day(-30));
const counts = fc.record({ passed: fc.nat(40), failed: fc.nat(2), empty: fc.nat(2) });
const reported = fc.oneof(
  counts,
  counts,
  fc.record({ outcome: fc.constantFrom("PASS", "WARN", "FAIL", "ERROR", "SKIPPED") }),
);
const profile = fc.record({
  rows: fc.constantFrom(0, 50),
  median: fc.integer({ min: 40, max: 60 }),
  nulls: fc.nat(9),
});
const timed = (fact) =>
  fc
    .uniqueArray(fc.tuple(fc.nat(50), fact), {
      selector: ([number]) => number,
      minLength: 1,
      maxLength: 25,
      size: "max",
    })
    .map((facts) => facts.sort(([a], [b]) => a - b).map(([number, found]) => [FIRST + number * DAY, found]));
const histories = fc.record({
  checks: fc.tuple(...TYPES.map(() => timed(fc.tuple(reported, reported)))),
  profiles: timed(profile),
});

test.each(fc.sample(histories, searchOptions(4)).map((history, no) => [no, history]))(
  "the windows that SQL reduces score as the whole of history %d does",
  async (_, history) => {
    const iso = (fact) => ({ ...fact, asset: "t", attribute: "a", at: new Date(fact.at).toISOString() });
    const profiles = history.profiles.map(([at, found]) => ({
      ...found,
      at,
      nulls: Math.min(found.nulls, found.rows),
    }));
    const checks = TYPES.map((key, no) => {
      const groupBy = no % 2 === 0 ? undefined : "country";
      const results = history.checks[no].flatMap(([at, found]) =>
        groupBy
          ? found.map((one, segment) => ({ ...one, at, segment: `${segment}` }))
          : [{ ...found[0], at }],
      );
      return { key, groupBy, results };
    });
    await assay.apply({ settings: { dimensional: { decayDays: 14 } } }, day(-40));
    await assay.record({
      id: "all",
      results: checks.flatMap(({ key, groupBy, results }) =>
        results.map((one) => ({ ...iso(one), check: key, groupBy })),
      ),
      profiles: profiles.map(iso),
    });

    const listed = await assay.query(
      "{ issues(first: 200) { nodes { id openedAt closedAt check { key } } } }",
    );
    const issues = listed.issues.nodes.map(({ id, check, openedAt, closedAt }, no) => ({
      id,
      key: check.key,
      openedAt: Date.parse(openedAt),
      closedAt: closedAt && Date.parse(closedAt),
      status: ["NEW", "FIXED", "NEW", "EXPECTED"][no % 4],
    }));
    for (const { id, status } of issues) if (status !== "NEW") await assay.triage(id, status);

    const byKey = checks.map(({ key, ...check }) => [
      key,
      { ...check, issues: issues.filter((issue) => issue.key === key) },
    ]);
    const inMemory = catalogOf({
      settings: { decayDays: 14 },
      assets: { t: { attributes: { a: { profiles, checks: Object.fromEntries(byKey) } } } },
    });
    const variants = [20, 27, 33, 41, 50].flatMap((number) =>
      [
        ["TEST_HEALTH", null],
        ...[null, ...WEIGHED_DIMENSIONS].map((dimension) => ["DIMENSIONAL", dimension]),
      ].map(([model, dimension]) => ({ model, dimension, asOf: FIRST + number * DAY })),
    );
    const name = ({ model, dimension, asOf }) => `${model}_${dimension}_${asOf}`;
    const fields = variants.map(
      (variant) =>
        `${name(variant)}: score(model: ${variant.model}, dimension: ${variant.dimension}, asOf: "${new Date(variant.asOf).toISOString()}") { value }`,
    );
    const expected = variants.map((variant) => {
      const value = inMemory.score("t", variant);
      return [name(variant), { value: value === null ? null : expect.closeTo(value, 8) }];
    });
    expect(await assay.asset("t", fields.join(" "))).toEqual(Object.fromEntries(expected));
  },
);

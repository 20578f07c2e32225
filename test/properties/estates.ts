import fc from "fast-check";
import { nestedId } from "../../src/model/ids.js";
import type { AssetInput, CatalogInput, GroupInput } from "../../src/model/input/catalog.js";
import type { ResultInput, RunInput } from "../../src/model/input/run.js";
import { DAY, formatInstant } from "../../src/model/time.js";
import { CHECK_ROLES, CHECK_STATES, OUTCOMES } from "../../src/model/vocabulary.js";

// Names and times come from small pools, so that runs collide: on a check, a moment, an asset that one leaves out.

export interface Estate {
  /** Declared on day 0, before every run. */
  catalog: CatalogInput;
  runs: RunInput[];
}

export const day = (number: number) => formatInstant(Date.UTC(2026, 2, 1) + number * DAY);

/** Runs fall on the days from 1 to this one. */
export const LAST_DAY = 4;

const ASSETS = ["orders", "customers", "refunds", "board"];
const COLUMNS = ["id", "payload"];
const KEYS = ["zip", "city"];
const CHECKS = ["not_null", "unique", "freshness", "by_region"];

const maybe = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const rarely = <Value>(arbitrary: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, arbitrary);
const oneOf = <const Value>(values: readonly Value[]) => fc.constantFrom(...values);
const fewBy = <Item>(item: fc.Arbitrary<Item>, selector: (item: Item) => unknown, maxLength = 2) =>
  fc.uniqueArray(item, { selector, maxLength, size: "max" });

const weight = maybe(oneOf([0, 25, 100, 300]));
const someAssets = fc.subarray(ASSETS);
const runDay = fc.integer({ min: 1, max: LAST_DAY });
const groupByOf = (check: string) => (check === "by_region" ? "region" : undefined);

const checks = fewBy(
  fc
    .record({
      key: oneOf(CHECKS),
      weight,
      threshold: rarely(oneOf([50, 90])),
      role: rarely(oneOf(CHECK_ROLES)),
      state: rarely(oneOf(CHECK_STATES)),
    })
    .map((check) => ({ ...check, groupBy: groupByOf(check.key) })),
  ({ key }) => key,
);

const key = fc.record({ name: oneOf(KEYS), weight, checks: maybe(checks) });

const attribute = fc.record({
  name: oneOf(COLUMNS),
  weight,
  checks: maybe(checks),
  keys: maybe(fewBy(key, ({ name }) => name)),
});

/** Any asset may feed any other, so lineage has cycles. */
const asset = fc
  .record({
    id: oneOf(ASSETS),
    kind: maybe(oneOf(["TABLE", "DASHBOARD", "MODEL", "OTHER"])),
    upstream: maybe(someAssets),
    attributes: maybe(fewBy(attribute, ({ name }) => name)),
    checks: maybe(checks),
  })
  .map((made): AssetInput => ({ ...made, upstream: made.upstream?.filter((id) => id !== made.id) }));

const memberAttributes = fewBy(
  fc.tuple(oneOf(ASSETS), oneOf(COLUMNS)).map(([id, column]) => nestedId(id, { attribute: column })),
  (id) => id,
);

const groupOf = (group: GroupInput): fc.Arbitrary<GroupInput> =>
  fc
    .record({
      assets: maybe(someAssets),
      attributes: ["TAG", "TERM"].includes(group.kind) ? maybe(memberAttributes) : fc.constant(undefined),
    })
    .map((members) => ({ ...group, ...members }));

const GROUPS: GroupInput[] = [
  { kind: "DOMAIN", id: "commerce" },
  { kind: "DOMAIN", id: "crm", parent: "commerce" },
  { kind: "DATA_PRODUCT", id: "sales", parent: "commerce" },
  { kind: "TAG", id: "gold" },
  { kind: "APPLICATION", id: "checkout" },
  { kind: "DATASTORE", id: "warehouse" },
  { kind: "TERM", id: "contact" },
];

/** A parent is always sent with its child. */
const groups = fewBy(fc.oneof(...GROUPS.map(groupOf)), ({ id }) => id, 4).map((made): GroupInput[] =>
  made.some(({ parent }) => parent) && !made.some(({ id }) => id === "commerce")
    ? [{ kind: "DOMAIN", id: "commerce" }, ...made]
    : made,
);

const assets = fewBy(asset, ({ id }) => id, 3);

export const catalogs: fc.Arbitrary<CatalogInput> = fc.record({
  settings: rarely(fc.record({ warnScore: oneOf([0, 80]), greenFrom: maybe(oneOf([75, 99])) })),
  assets,
  groups,
});

/** A catalog to declare over an estate, which may also remove assets. */
export const catalogChanges = fc
  .tuple(catalogs, rarely(oneOf(ASSETS)))
  .map(([catalog, removed]): CatalogInput => {
    const kept = catalog.assets?.filter(({ id }) => id !== removed) ?? [];
    return { ...catalog, assets: removed ? [...kept, { id: removed, removed: true }] : kept };
  });

const count = fc.nat(20);
const counts = fc.record({
  passed: count,
  failed: count,
  miscast: rarely(count),
  empty: rarely(count),
  ignored: rarely(count),
  unevaluable: rarely(count),
});

const measurement = fc.oneof(
  fc.record({ outcome: oneOf(OUTCOMES) }),
  counts,
  fc.tuple(counts, oneOf(["PASS", "WARN", "FAIL"])).map(([rows, outcome]) => ({ ...rows, outcome })),
);

const place = oneOf<Pick<ResultInput, "attribute" | "path">>([
  {},
  ...COLUMNS.map((name) => ({ attribute: name })),
  ...KEYS.map((path) => ({ attribute: "payload", path })),
]);

/** One result in three is about the same check, which makes rivals common. */
const target = fc.oneof(fc.constant({ asset: "orders", attribute: "id", check: "not_null" }), {
  weight: 2,
  arbitrary: fc
    .tuple(oneOf(ASSETS), place, oneOf(CHECKS), oneOf(["north", "south"]))
    .map(([id, where, check, segment]) => {
      const groupBy = groupByOf(check);
      return { asset: id, ...where, check, groupBy, segment: groupBy && segment };
    }),
});

const result = fc
  .tuple(target, measurement, rarely(oneOf(["range", "row_count"])))
  .map(([where, measured, type]): ResultInput => ({ ...where, ...measured, type }));

const run = fc
  .record({
    source: oneOf(["dbt", "soda"]),
    on: runDay,
    observed: maybe(fc.record({ assets, groups })),
    complete: maybe(fc.boolean()),
    results: fewBy(
      fc.tuple(result, maybe(runDay)),
      ([made]) => [made.asset, made.attribute, made.path, made.check, made.segment].join(),
      8,
    ),
  })
  .map(({ on, results, complete, ...rest }) => ({
    ...rest,
    at: day(on),
    ...(complete && { complete, force: true }),
    // A result may be older than the run that brings it.
    results: results.map(([made, own]) => (own && own < on ? { ...made, at: day(own) } : made)),
  }));

export const estates: fc.Arbitrary<Estate> = fc.record({
  catalog: catalogs,
  runs: fc
    .array(run, { minLength: 2, maxLength: 5 })
    .map((runs) => runs.map((made, index) => ({ id: `run-${index}`, ...made }))),
});

export const shuffled = <Item>(items: Item[]) => fc.shuffledSubarray(items, { minLength: items.length });

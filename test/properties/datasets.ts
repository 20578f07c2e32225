import fc from "fast-check";
import { nestedId } from "../../src/model/ids.js";
import type { AssetInput, CatalogInput, GroupInput } from "../../src/model/input/catalog.js";
import type { ResultInput, RunInput } from "../../src/model/input/run.js";
import { CHECK_ROLES, CHECK_STATES, OUTCOMES } from "../../src/model/vocabulary.js";
import { datedRuns, pipelineSeries, profiles } from "./facts.js";
import {
  ASSETS,
  CHECKS,
  COLUMNS,
  fewBy,
  KEYS,
  maybe,
  moment,
  oneOf,
  rarely,
  runMoment,
  someAssets,
  weight,
} from "./values.js";
import { definitions, dimensional, pipelines, settings } from "./settings.js";

export interface Dataset {
  /** Declared at moment 0, before every run. */
  catalog: CatalogInput;
  runs: RunInput[];
}

const groupByOf = (check: string) => (check === "by_region" ? "region" : undefined);

const checks = fewBy(
  fc
    .record({
      key: oneOf(CHECKS),
      weight,
      threshold: maybe(oneOf([0, 50, 90])),
      alsoChecks: rarely(someAssets),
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
  critical: maybe(fc.boolean()),
  checks: maybe(checks),
  keys: maybe(fewBy(key, ({ name }) => name)),
});

/** Any asset may feed any other, so lineage has cycles. */
const asset = fc
  .record({
    id: oneOf(ASSETS),
    kind: maybe(oneOf(["TABLE", "DASHBOARD", "MODEL", "OTHER"])),
    owner: maybe(oneOf(["finance", "crm"])),
    filePath: rarely(oneOf(["models/finance/a.sql", "models/b.sql"])),
    dimensional: rarely(dimensional),
    upstream: maybe(someAssets),
    attributes: maybe(fewBy(attribute, ({ name }) => name)),
    checks: maybe(checks),
  })
  .map((made): AssetInput => ({ ...made, upstream: made.upstream?.filter((id) => id !== made.id) }));

const memberAttributes = fewBy(
  fc.tuple(oneOf(ASSETS), oneOf(COLUMNS)).map(([id, column]) => nestedId(id, { attribute: column })),
  (id) => id,
);

const patterns = fc.subarray(["*ers", "re*", "tag:gold", "owner:finance", "path:models/finance/**"], {
  maxLength: 2,
});

const groupOf = (group: GroupInput): fc.Arbitrary<GroupInput> =>
  fc
    .record({
      assets: maybe(someAssets),
      select: group.kind === "DATASTORE" ? fc.constant(undefined) : maybe(patterns),
      attributes: ["TAG", "TERM"].includes(group.kind) ? maybe(memberAttributes) : fc.constant(undefined),
      weightModifier: group.kind === "TAG" ? maybe(oneOf([-10, -1, 3])) : fc.constant(undefined),
      dimensional: group.kind === "DATASTORE" ? maybe(dimensional) : fc.constant(undefined),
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

const catalogs: fc.Arbitrary<CatalogInput> = fc.record({
  settings: maybe(settings),
  definitions,
  pipelines,
  assets,
  groups,
});

/** A catalog to declare over a dataset, which may also remove assets. */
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

/** One result in three is about the same check, which makes competing results common. */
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
  .tuple(target, measurement, rarely(oneOf(["range", "row_count", "relationship", "model_run"])))
  .map(([where, measured, type]): ResultInput => ({ ...where, ...measured, type }));

const run = fc
  .record({
    source: oneOf(["dbt", "soda"]),
    on: runMoment,
    observed: maybe(fc.record({ assets, groups, pipelines })),
    complete: maybe(fc.boolean()),
    results: fewBy(
      fc.tuple(result, maybe(runMoment)),
      ([made]) => [made.asset, made.attribute, made.path, made.check, made.segment].join(),
      8,
    ),
    profiles,
    series: maybe(pipelineSeries),
  })
  .map(({ on, results, series, complete, ...rest }) => ({
    ...rest,
    at: moment(on),
    pipelineRuns: series && datedRuns(series, on),
    ...(complete && { complete, force: true }),
    // A result may be older than the run that brings it.
    results: results.map(([made, own]) => (own && own < on ? { ...made, at: moment(own) } : made)),
  }));

export const datasets: fc.Arbitrary<Dataset> = fc.record({
  catalog: catalogs,
  runs: fc
    .array(run, { minLength: 2, maxLength: 5 })
    .map((runs) => runs.map((made, index) => ({ id: `run-${index}`, ...made }))),
});

export const shuffled = <Item>(items: Item[]) => fc.shuffledSubarray(items, { minLength: items.length });

import { getNamedType, isInputObjectType, isLeafType } from "graphql";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Channels } from "../../src/alerts/delivery/channels.js";
import { buildAssaySchema } from "../../src/graphql/schema.js";
import { startAssay } from "../support/assay.js";
import { startReceiver } from "../support/receiver.js";

const because = (reason, fields) => fields.split(" ").map((field) => [field, reason]);

const EXEMPT = Object.fromEntries([
  ...because("edits `assets`", "GroupInput.addAssets GroupInput.removeAssets"),
  ...because("lifts a guard for one write", "RunInput.force"),
  ...because("says what becomes of the checks that one sending lacks", "RunInput.partial RunInput.errored"),
  ...because(
    "removes; a subject then has `removedAt`",
    "AssetInput.removed AttributeInput.removed GroupInput.removed PipelineInput.removed AlertRuleInput.removed",
  ),
  ...because("becomes one of `aliases`", "AssetInput.toolId"),
  ...because(
    "holds inputs that are read from their own subjects",
    "RunInput.observed RunInput.profiles RunInput.pipelineRuns CatalogInput.settings CatalogInput.assets " +
      "CatalogInput.groups CatalogInput.pipelines CatalogInput.definitions CatalogInput.alertRules",
  ),
  ...because(
    "names the subject that it is read from",
    "ProfileInput.asset ProfileInput.attribute PipelineRunInput.pipeline",
  ),
]);

/** An input that names a subject is read back as that subject's `id`, but for these. */
const NAMED_BY = { "ResultInput.attribute": "name", "ResultInput.check": "key" };

// No value is a default, so a field that ignored its input would not pass.
const [AT, LATER] = ["2026-03-04T06:00:00.000Z", "2026-03-04T07:00:00.000Z"];
const properties = { tier: "gold" };
const dimensional = (decayDays, weight) => ({ decayDays, weights: [{ dimension: "COMPLETENESS", weight }] });

const settings = {
  defaultModel: "MEASURES",
  warnScore: 40,
  countIgnoredRows: false,
  maxResultAgeDays: 90,
  newChecks: "DRAFT",
  propagation: "MINIMUM",
  greenFrom: 95,
  amberFrom: 60,
  timeZone: "Europe/Berlin",
  sameOrigins: [["a", "b"]],
  ignoreOrigins: ["dev"],
  staleAfterHours: 48,
  minConfidence: 30,
  target: 85,
  dimensional: dimensional(30, 0.5),
};
const check = {
  key: "matches",
  name: "Matches",
  type: "reconciliation",
  dimension: "ACCURACY",
  role: "MONITORED",
  state: "DRAFT",
  weight: 7,
  threshold: 80,
  groupBy: "region",
  alsoChecks: ["raw"],
  properties,
};
const attribute = {
  name: "payload",
  dataType: "jsonb",
  weight: 3,
  critical: true,
  aliases: ["urn:payload"],
  properties,
  keys: [{ name: "zip" }],
  checks: [{ key: "json_schema" }],
};
const orders = {
  id: "orders",
  name: "Orders",
  kind: "VIEW",
  aliases: ["urn:orders"],
  owner: "sales",
  filePath: "orders.sql",
  criticality: 77,
  usage: 12,
  staleAfterHours: 24,
  target: 91,
  properties,
  upstream: ["raw"],
  checks: [check],
  dimensional: dimensional(14, 1.5),
};
const events = { id: "events", attributes: [attribute] };
const group = (kind, id, fields) => ({
  kind,
  id,
  name: `The ${id}`,
  owner: "sales",
  assets: ["orders"],
  target: 88,
  properties,
  ...fields,
});
const groups = {
  Domain: group("DOMAIN", "emea", { parent: "all", select: ["ord*"] }),
  DataProduct: group("DATA_PRODUCT", "revenue", { parent: "all" }),
  Tag: group("TAG", "pii", { weightModifier: 4, attributes: ["events#payload"] }),
  Term: group("TERM", "address", { attributes: ["events#payload"] }),
  Application: group("APPLICATION", "shop"),
  Datastore: group("DATASTORE", "dw", { dimensional: dimensional(21, 0) }),
};
const pipeline = {
  id: "load",
  name: "Load",
  aliases: ["urn:load"],
  profile: "RELIABILITY_FIRST",
  intervalSeconds: 60,
  failureWindow: 12,
  failedRunCap: 35,
  maxVariation: 55,
  inputs: ["raw"],
  outputs: ["orders"],
};
const measure = {
  name: "Valid",
  weight: 2,
  operation: "MINIMUM",
  filters: [{ on: "CHECK", field: "dimension", in: ["VALIDITY"] }],
  includeUpstream: true,
  effectiveFrom: AT,
};
const conditional = {
  name: "Owned",
  conditions: [{ all: [{ field: "owner", in: ["sales"] }], weight: 5 }],
  onlyMatching: true,
};
const definition = { subjectKind: "ASSET", measures: [measure, conditional] };
const alertRule = {
  id: "low",
  condition: "SCORE_BELOW",
  subject: { kind: "DOMAIN", id: "emea" },
  eachAsset: true,
  model: "WEIGHTED",
  threshold: 65,
  channel: "chat",
};
const listed = {
  id: "listed",
  checks: [{ key: "unique", fingerprint: "test.unique.1", aliases: ["unique_id"] }],
};
const result = {
  asset: "visits",
  attribute: "payload",
  path: "zip",
  check: "zip",
  fingerprint: "f1",
  checkName: "Zip codes",
  checkAliases: ["zip_5"],
  toolId: "t1",
  origin: "prod",
  suite: "nightly",
  batch: "march",
  type: "pattern",
  dimension: "ACCURACY",
  groupBy: "country",
  segment: "DE",
  at: AT,
  outcome: "WARN",
  passed: 1,
  failed: 2,
  miscast: 3,
  empty: 4,
  ignored: 5,
  unevaluable: 6,
  value: 7.5,
  message: "Short",
  definition: { arguments: { length: 5 } },
  failingRowsQuery: "select 1",
  exceptions: [{ key: "9", record: { zip: "1" } }],
};
const run = { id: "whole", source: "script", at: LATER, complete: true, results: [result] };
const rated = {
  id: "rated",
  results: [{ asset: "rates", check: "c", fingerprint: "f2", suite: "hourly", passRate: 97.5 }],
};
const profile = {
  asset: "visits",
  attribute: "payload",
  at: AT,
  rows: 10,
  nulls: 1,
  distinct: 8,
  dataType: "jsonb",
  typeMatch: 90,
  median: 4,
  min: -1.5,
  max: 1e300,
  mean: 4.25,
  stddev: 2.5,
  histogram: [8, 0, 1],
  frequentValues: [{ value: 'a "b" \\ {c}', count: 2 }],
};
const pipelineRun = {
  pipeline: "load",
  key: "one",
  status: "FAILED",
  startedAt: AT,
  finishedAt: LATER,
  rowsAffected: 5,
  platformOutage: true,
  failureRate: 20,
};

/** The input's type, what was sent, the type that reads it, and the fields that lead there. */
const READS = [
  ["SettingsInput", settings, "Settings", ["settings"]],
  ...[orders, events, listed].map((asset) => ["AssetInput", asset, "Asset", [`asset(id: "${asset.id}")`]]),
  ...Object.entries(groups).map(([type, one]) => [
    "GroupInput",
    one,
    type,
    [`group(kind: ${one.kind}, id: "${one.id}")`],
  ]),
  ["PipelineInput", pipeline, "Pipeline", ['pipeline(id: "load")']],
  ["DefinitionInput", definition, "Definition", ["definitions"]],
  ["AlertRuleInput", alertRule, "AlertRule", ["alertRules"]],
  ...[run, rated].map((one) => ["RunInput", one, "Run", [`run(id: "${one.id}")`]]),
  ["ProfileInput", profile, "AttributeProfile", ['attribute(id: "visits#payload")', "profiles", "nodes"]],
  ["PipelineRunInput", pipelineRun, "PipelineRun", ['pipeline(id: "load")', "runs", "nodes"]],
];

const schema = buildAssaySchema();
const each = (value, change) => (Array.isArray(value) ? value.map(change) : change(value));

/** The selection that asks for all that was sent, the answer that it should get, and the input fields in it. */
function readBack(input, sent, output) {
  const fields = Object.keys(sent)
    .filter((name) => !EXEMPT[`${input.name}.${name}`])
    .map((name) => {
      const path = `${input.name}.${name}`;
      const field = output.getFields()[name];
      if (!field) throw new Error(`${output.name} has no field for ${path}`);
      const [inner, type] = [input.getFields()[name], field].map(({ type }) => getNamedType(type));
      if (isLeafType(type)) return { name, selection: name, answer: sent[name], paths: [path] };
      const { nodes } = type.getFields();
      const key = NAMED_BY[path] ?? "id";
      const items = each(sent[name], (item) =>
        isInputObjectType(inner)
          ? readBack(inner, item, nodes ? getNamedType(nodes.type) : type)
          : { selection: key, answer: { [key]: item }, paths: [] },
      );
      const selection = [items]
        .flat()
        .map((item) => item.selection)
        .join(" ");
      const answer = each(items, (item) => item.answer);
      return {
        name,
        selection: nodes ? `${name} { nodes { ${selection} } }` : `${name} { ${selection} }`,
        answer: nodes ? { nodes: answer } : answer,
        paths: [path, ...[items].flat().flatMap((item) => item.paths)],
      };
    });
  return {
    selection: fields.map(({ selection }) => selection).join(" "),
    answer: Object.fromEntries(fields.map(({ name, answer }) => [name, answer])),
    paths: fields.flatMap(({ paths }) => paths),
  };
}

const planOf = ([input, sent, output]) => readBack(schema.getType(input), sent, schema.getType(output));

let assay, receiver;
beforeAll(async () => {
  receiver = await startReceiver();
  assay = await startAssay({ channels: new Channels({ ASSAY_CHANNELS: `chat=slack:${receiver.url}` }) });
  await assay.record({
    ...run,
    observed: { assets: [listed] },
    profiles: [profile],
    pipelineRuns: [pipelineRun],
  });
  await assay.record(rated);
  await assay.apply({
    settings,
    assets: [orders, events],
    groups: Object.values(groups),
    pipelines: [pipeline],
    definitions: [definition],
    alertRules: [alertRule],
  });
});
afterAll(async () => {
  await assay.stop();
  await receiver.stop();
});

it("sets or exempts every field of every input that a mutation takes", () => {
  const inputs = new Set();
  const reach = ({ type }) => isInputObjectType(getNamedType(type)) && inputs.add(getNamedType(type));
  for (const { args } of Object.values(schema.getMutationType().getFields())) args.forEach(reach);
  for (const input of inputs) Object.values(input.getFields()).forEach(reach);
  const fields = [...inputs].flatMap((input) =>
    Object.keys(input.getFields()).map((name) => `${input.name}.${name}`),
  );
  const read = READS.flatMap((one) => planOf(one).paths);
  expect(new Set([...read, ...Object.keys(EXEMPT)])).toEqual(new Set(fields));
});

it.each(READS.map((one) => [one[0], one[3][0], one]))("reads %s back from %s", async (_input, _root, one) => {
  const [, , output, steps] = one;
  const { selection, answer } = planOf(one);
  let found = await assay.query(
    `{ ${steps.reduceRight((inner, step) => `${step} { ${inner} }`, `... on ${output} { ${selection} }`)} }`,
  );
  for (const step of steps) [found] = [found[step.split("(")[0]]].flat();
  // The settings list a weight for every dimension.
  if (output === "Settings")
    found.dimensional.weights = found.dimensional.weights.filter(({ weight }) => weight !== 1);
  expect(found).toMatchObject(answer);
});

it("tells what was given from what is inherited or worked out", async () => {
  const fields = "declaredCriticality dimensional { decayDays }";
  expect(
    await assay.query(`{ orders: asset(id: "orders") { ${fields} } raw: asset(id: "raw") { ${fields} } }`),
  ).toEqual({
    orders: { declaredCriticality: 77, dimensional: { decayDays: 14 } },
    raw: { declaredCriticality: null, dimensional: null },
  });
});

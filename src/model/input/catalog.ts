import { z } from "zod";
import { patternFault } from "../catalog/pattern.js";
import {
  ALERT_CONDITIONS,
  ASSET_KINDS,
  CHECK_ROLES,
  CHECK_STATES,
  DIMENSIONS,
  GROUP_KINDS,
  PIPELINE_PROFILES,
  PROPAGATIONS,
  SCORE_MODELS,
  SUBJECT_KINDS,
} from "../vocabulary.js";
import {
  between,
  flag,
  listOf,
  MAX_NAME_LENGTH,
  name,
  oneOf,
  percentage,
  properties,
  text,
  textUpTo,
  timeZone,
  weight,
  wholeBetween,
} from "./fields.js";
import { definition, dimensional } from "./model-settings.js";

const names = listOf(name);

const MAX_CHECK_ALIASES = 10;
const USAGE = "must be a whole number of reads, 0 or more";

export const staleAfterHours = wholeBetween(1, 876_000);

/** dbt's id for a test spells out the test's arguments, so it can be longer than a name. */
export const fingerprint = text.regex(/\S/, "must not be blank");
export const checkAliases = names.max(MAX_CHECK_ALIASES, `must hold at most ${MAX_CHECK_ALIASES} keys`);

const check = z.object({
  key: name,
  fingerprint: fingerprint.nullish(),
  aliases: checkAliases.nullish(),
  name: text.nullish(),
  type: name.nullish(),
  dimension: oneOf(DIMENSIONS).nullish(),
  role: oneOf(CHECK_ROLES).nullish(),
  state: oneOf(CHECK_STATES).nullish(),
  weight: weight.nullish(),
  threshold: percentage.nullish(),
  groupBy: name.nullish(),
  alsoChecks: names.nullish(),
  properties: properties.nullish(),
});

const attributeFields = {
  name,
  dataType: text.nullish(),
  weight: weight.nullish(),
  critical: flag.nullish(),
  aliases: names.nullish(),
  properties: properties.nullish(),
  checks: listOf(check).nullish(),
  removed: flag.nullish(),
};

const key = z.object({
  ...attributeFields,
  keys: listOf(z.unknown())
    .max(0, "a key has no keys of its own; give the whole path as its name, such as address.zip")
    .nullish(),
});

const attribute = z.object({ ...attributeFields, keys: listOf(key).nullish() });

const asset = z.object({
  id: name,
  toolId: name.nullish(),
  name: text.nullish(),
  kind: oneOf(ASSET_KINDS).nullish(),
  aliases: names.nullish(),
  owner: name.nullish(),
  filePath: text.nullish(),
  criticality: percentage.nullish(),
  usage: z.int(USAGE).min(0, USAGE).nullish(),
  staleAfterHours: staleAfterHours.nullish(),
  target: percentage.nullish(),
  properties: properties.nullish(),
  upstream: names.nullish(),
  attributes: listOf(attribute).nullish(),
  checks: listOf(check).nullish(),
  dimensional: dimensional.nullish(),
  removed: flag.nullish(),
});

const MAX_PATTERNS = 100;

// YAML reads `tag: pii`, with its space, as a mapping.
const pattern = textUpTo(
  MAX_NAME_LENGTH,
  "must be text, with no space after a colon, such as tag:pii",
).superRefine((value, context) => {
  const message = patternFault(value);
  if (message) context.addIssue({ code: "custom", message });
});

const group = z.object({
  kind: oneOf(GROUP_KINDS),
  id: name,
  name: text.nullish(),
  owner: name.nullish(),
  parent: name.nullish(),
  assets: names.nullish(),
  addAssets: names.nullish(),
  removeAssets: names.nullish(),
  select: listOf(pattern).max(MAX_PATTERNS, `must hold at most ${MAX_PATTERNS} patterns`).nullish(),
  attributes: listOf(text).nullish(),
  properties: properties.nullish(),
  weightModifier: wholeBetween(-10, 10).nullish(),
  target: percentage.nullish(),
  dimensional: dimensional.nullish(),
  removed: flag.nullish(),
});

const pipeline = z.object({
  id: name,
  name: text.nullish(),
  aliases: names.nullish(),
  profile: oneOf(PIPELINE_PROFILES).nullish(),
  intervalSeconds: wholeBetween(1, 2 ** 31 - 1).nullish(),
  failureWindow: wholeBetween(10, 30).nullish(),
  failedRunCap: percentage.nullish(),
  maxVariation: between(0, 1000).nullish(),
  inputs: names.nullish(),
  outputs: names.nullish(),
  removed: flag.nullish(),
});

const settings = z.object({
  defaultModel: oneOf(SCORE_MODELS).nullish(),
  warnScore: percentage.nullish(),
  countIgnoredRows: flag.nullish(),
  maxResultAgeDays: wholeBetween(1, 36_500).nullish(),
  propagation: oneOf(PROPAGATIONS).nullish(),
  timeZone: timeZone.nullish(),
  dimensional: dimensional.nullish(),
  newChecks: oneOf(["ACTIVE", "DRAFT"]).nullish(),
  greenFrom: percentage.nullish(),
  amberFrom: percentage.nullish(),
  sameOrigins: listOf(names).nullish(),
  ignoreOrigins: names.nullish(),
  staleAfterHours: staleAfterHours.nullish(),
  minConfidence: percentage.nullish(),
  target: percentage.nullish(),
});

const alertRule = z.object({
  id: name,
  condition: oneOf(ALERT_CONDITIONS),
  subject: z.object(
    { kind: oneOf(SUBJECT_KINDS), id: text.regex(/\S/, "must not be blank") },
    "must have a kind and an id, such as { kind: ASSET, id: orders }",
  ),
  eachAsset: flag.nullish(),
  model: oneOf(SCORE_MODELS).nullish(),
  threshold: percentage.nullish(),
  channel: name.nullish(),
  removed: flag.nullish(),
});

export const catalogSchema = z.object({
  settings: settings.nullish(),
  assets: listOf(asset).nullish(),
  groups: listOf(group).nullish(),
  pipelines: listOf(pipeline).nullish(),
  definitions: listOf(definition).nullish(),
  alertRules: listOf(alertRule).nullish(),
});

export type CatalogInput = z.input<typeof catalogSchema>;
export type AssetInput = z.input<typeof asset>;
export type AttributeInput = z.input<typeof attribute>;
export type CheckInput = z.input<typeof check>;
export type GroupInput = z.input<typeof group>;

export type ValidCatalog = z.output<typeof catalogSchema>;
export type ValidAsset = z.output<typeof asset>;
export type ValidAttribute = z.output<typeof attribute>;
export type ValidCheck = z.output<typeof check>;
export type ValidGroup = z.output<typeof group>;
export type ValidPipeline = z.output<typeof pipeline>;

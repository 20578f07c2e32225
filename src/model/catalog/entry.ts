import type { Instant } from "../time.js";
import {
  type AlertCondition,
  type AssetKind,
  type CheckRole,
  type CheckState,
  type Dimension,
  GROUP_KINDS,
  type GroupKind,
  type PipelineProfile,
  type Properties,
  type ScoreModel,
  type SubjectKind,
} from "../vocabulary.js";
import type { Measure } from "./measure.js";
import type { CheckMute } from "./mute.js";
import type { DimensionalFields, Settings } from "./settings.js";
import type { Timeline } from "./timeline.js";

// The catalog in memory: declared and observed values already merged, with the times at which they hold.
// Entries refer to each other by number.

export interface AssetFields extends DimensionalFields {
  name?: string;
  kind?: AssetKind;
  aliases?: string[];
  owner?: string;
  filePath?: string;
  criticality?: number;
  usage?: number;
  staleAfterHours?: number;
  target?: number;
  properties?: Properties;
  upstream?: number[];
}

export interface AttributeFields {
  dataType?: string;
  weight?: number;
  critical?: boolean;
  aliases?: string[];
  properties?: Properties;
}

export interface CheckFields {
  name?: string;
  type?: string;
  source?: string;
  dimension?: Dimension;
  role?: CheckRole;
  state?: CheckState;
  weight?: number;
  threshold?: number;
  groupBy?: string;
  alsoChecks?: number[];
  properties?: Properties;
}

/** An asset's number and the number of one of its attributes, such as `12#3`. */
export type AttributeRef = `${number}#${number}`;

export function parseAttributeRef(ref: AttributeRef): { assetNo: number; attributeNo: number } {
  const [assetNo = 0, attributeNo = 0] = ref.split("#").map(Number);
  return { assetNo, attributeNo };
}

export interface GroupFields extends DimensionalFields {
  weightModifier?: number;
  target?: number;
  name?: string;
  owner?: string;
  parent?: number;
  assets?: number[];
  /** Those of a datastore's assets that a person put there, which no other datastore can then take. */
  declaredAssets?: number[];
  select?: string[];
  attributes?: AttributeRef[];
  properties?: Properties;
}

export interface PipelineFields {
  name?: string;
  aliases?: string[];
  profile?: PipelineProfile;
  intervalSeconds?: number;
  failureWindow?: number;
  failedRunCap?: number;
  maxVariation?: number;
  inputs?: number[];
  outputs?: number[];
}

export interface AlertRuleFields {
  condition: AlertCondition;
  /** By name and not by number, since a rule may come before the run that brings its subject. */
  subject: { kind: SubjectKind; id: string };
  eachAsset?: boolean;
  model?: ScoreModel;
  threshold?: number;
  channel?: string;
}

/** A definition's id is the kind of subject that it is for. */
export type EntryKind = "ASSET" | GroupKind | "PIPELINE" | "DEFINITION" | "ALERT_RULE" | "SETTINGS";

export const SETTINGS_ID = "settings";

/** Of two holders of one alias, the one that took it at the earlier revision keeps it. */
export interface HeldAlias {
  alias: string;
  revision: number;
  attribute?: number;
  /** For a former id that is kept for good: what ended it. */
  leftBy?: "RENAME" | "MERGE";
  /** The source's own id for the asset, which went by this id and then moved. */
  toolId?: string;
  /** When it stopped being the id. */
  until?: Instant;
}

/** What is kept in memory for every entry. */
export interface Head<Fields> {
  versions: Timeline<Fields>;
  aliases?: HeldAlias[];
  /** Every source that ever said something about the entry. */
  sources?: string[];
  /** Every other asset that one of an asset's checks ever read. */
  reads?: number[];
}

interface EntryOf<Kind extends EntryKind, Fields> {
  no: number;
  kind: Kind;
  id: string;
  /** The revision that last changed the entry's head or contents. */
  revision: number;
  head: Head<Fields>;
}

export type AssetEntry = EntryOf<"ASSET", AssetFields>;
export type GroupEntry = EntryOf<GroupKind, GroupFields>;
export type PipelineEntry = EntryOf<"PIPELINE", PipelineFields>;
export type AlertRuleEntry = EntryOf<"ALERT_RULE", AlertRuleFields>;
export type Entry =
  | AssetEntry
  | GroupEntry
  | PipelineEntry
  | AlertRuleEntry
  | EntryOf<"DEFINITION", { measures?: Measure[] }>
  | EntryOf<"SETTINGS", Partial<Settings>>;

/** What an asset holds, each at the index of its number. The read model stores this shape, so it only gains fields. */
export interface Contents {
  attributes: {
    name: string;
    formerNames?: string[];
    parent?: number;
    versions: Timeline<AttributeFields>;
  }[];
  checks: { key: string; attribute?: number; versions: Timeline<CheckFields>; mutes?: CheckMute[] }[];
}

export function isGroupEntry(entry: Entry | undefined): entry is GroupEntry {
  return GROUP_KINDS.some((kind) => kind === entry?.kind);
}

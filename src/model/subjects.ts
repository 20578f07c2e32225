import type { AttributeRef } from "./catalog/entry.js";
import type { CheckMute } from "./catalog/mute.js";
import type { DimensionalFields } from "./catalog/settings.js";
import type { Instant } from "./time.js";
import {
  type AssetKind,
  type CheckRole,
  type CheckState,
  type Dimension,
  type GroupKind,
  ORGANIZATION_ID,
  type PipelineProfile,
  type Properties,
  type SubjectKind,
} from "./vocabulary.js";

// The things that have a score, each as it was at one time, with defaults filled in.
// They are shared between requests, so nothing may write to them.

interface SubjectOf<Kind extends SubjectKind> {
  subjectKind: Kind;
  /** Tells subjects of all kinds apart, and stays the same over time. */
  uid: string;
  id: string;
  name: string;
}

interface Described {
  no: number;
  properties: Properties;
  removed: boolean;
}

export interface Asset extends SubjectOf<"ASSET">, Described {
  born: Instant;
  kind: AssetKind;
  owner: string | null;
  filePath: string | null;
  declaredCriticality: number | null;
  /** Reads in the last 30 days. */
  usage: number | null;
  staleAfterHours: number | null;
  target: number | null;
  upstream: number[];
  dimensional: DimensionalFields;
}

/** A column, or a key inside a JSON column. */
export interface Attribute extends SubjectOf<"ATTRIBUTE">, Described {
  asset: Asset;
  parent: Attribute | null;
  formerNames?: string[] | undefined;
  dataType: string | null;
  weight: number;
  critical: boolean;
  keys: Attribute[];
  /** Its own, without those of its keys. */
  checks: Check[];
}

export interface Check extends SubjectOf<"CHECK"> {
  no: number;
  asset: Asset;
  attribute: Attribute | null;
  key: string;
  type: string;
  source: string | null;
  dimension: Dimension;
  role: CheckRole;
  state: CheckState;
  mute: CheckMute | null;
  /** Those of all time. */
  mutes: readonly CheckMute[];
  skipsNulls: boolean;
  weight: number;
  threshold: number;
  groupBy: string | null;
  alsoChecks: number[];
  properties: Properties;
}

export interface Group extends SubjectOf<GroupKind>, Described {
  born: Instant;
  owner: string | null;
  parent: number | null;
  assets: number[];
  declaredAssets: number[];
  /** Patterns for members beyond those in `assets`. */
  select: string[];
  attributes: AttributeRef[];
  weightModifier: number;
  target: number | null;
  dimensional: DimensionalFields;
}

export interface Pipeline extends SubjectOf<"PIPELINE"> {
  no: number;
  born: Instant;
  removed: boolean;
  profile: PipelineProfile;
  intervalSeconds: number | null;
  failureWindow: number;
  failedRunCap: number;
  maxVariation: number;
  inputs: number[];
  outputs: number[];
}

export type Organization = SubjectOf<"ORGANIZATION">;

export const ORGANIZATION: Organization = {
  subjectKind: "ORGANIZATION",
  uid: ORGANIZATION_ID,
  id: ORGANIZATION_ID,
  name: "Organization",
};

export type Collection = Group | Organization;
export type Subject = Asset | Attribute | Check | Pipeline | Collection;

export interface SubjectRef {
  kind: SubjectKind;
  id: string;
}

/** An asset, or one attribute or check in it, named without loading what the asset holds. */
export interface SubjectPath {
  asset: Asset;
  attribute?: number;
  check?: number;
}

export function subjectPathOf(subject: Asset | Attribute | Check): SubjectPath {
  if (subject.subjectKind === "ASSET") return { asset: subject };
  return subject.subjectKind === "ATTRIBUTE"
    ? { asset: subject.asset, attribute: subject.no }
    : { asset: subject.asset, check: subject.no };
}

export function isWholeAsset({ attribute, check }: SubjectPath): boolean {
  return attribute === undefined && check === undefined;
}

export function isInAsset(subject: Subject): subject is Asset | Attribute | Check {
  const kind = subject.subjectKind;
  return kind === "ASSET" || kind === "ATTRIBUTE" || kind === "CHECK";
}

/** Whether scores and alerts take the check in, as far as its role allows. */
export function isInForce({ state, mute }: Check): boolean {
  return state === "ACTIVE" && mute === null;
}

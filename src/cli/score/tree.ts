import { compare } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import {
  GROUP_KINDS,
  type GroupKind,
  type ScoreBand,
  type ScoreStatus,
  type SubjectKind,
} from "../../model/vocabulary.js";
import type { AssetFilter, ConfidenceFragment, ScoredSubjectFragment } from "../generated/operations.js";

export type Gap = ConfidenceFragment["largest"]["nodes"][number];

export interface Confidence {
  value: number;
  low: boolean;
  largestGap: Gap | null;
}

/** What fetching hands to rendering, and the shape that `--json` prints. */
export interface ScoreNode {
  kind: SubjectKind;
  id: string;
  name: string;
  value: number | null;
  band: ScoreBand | null;
  status: ScoreStatus | null;
  confidence: Confidence | null;
  target: { value: number; met: boolean } | null;
  children: ScoreNode[];
}

export function nodeOf(
  { subjectKind, id, name, score }: ScoredSubjectFragment,
  children: ScoreNode[] = [],
): ScoreNode {
  const { value = null, band = null, status = null, target = null } = score ?? {};
  const found = score?.confidence;
  const confidence = found
    ? { value: found.value, low: found.low, largestGap: found.largest.nodes[0] ?? null }
    : null;
  return { kind: subjectKind, id, name, value, band, status, confidence, target, children };
}

/** The variables that pick one root field of a query that has one for each kind of subject. */
export function selecting({ kind, id }: Pick<ScoreNode, "kind" | "id">): {
  id: string;
  GROUP?: true;
  groupKind?: GroupKind;
} {
  const groupKind = GROUP_KINDS.find((known) => known === kind);
  return { id, ...(groupKind ? { GROUP: true, groupKind } : { [kind]: true }) };
}

export function cutTo(depth: number, node: ScoreNode): ScoreNode {
  return { ...node, children: depth > 0 ? node.children.map((child) => cutTo(depth - 1, child)) : [] };
}

export function kindInWords(kind: SubjectKind): string {
  return kind.toLowerCase().replaceAll("_", " ");
}

/** Selects an asset, or the assets of a group or of the organization. Other subjects have none to go through. */
export function assetsOf({ kind, id }: ScoreNode): AssetFilter {
  if (kind === "ATTRIBUTE" || kind === "CHECK" || kind === "PIPELINE") {
    throw InputError.at("--each", `goes through assets, and the ${kindInWords(kind)} "${id}" holds none`);
  }
  if (kind === "ORGANIZATION") return {};
  return kind === "ASSET" ? { ids: [id] } : { inGroups: [{ kind, id }] };
}

/** Lowest score first, and those without one last. Among equals, the least verified comes first. */
export function worstFirst<Item extends Pick<ScoreNode, "value" | "confidence">>(
  items: readonly Item[],
): Item[] {
  return [...items].sort(
    (a, b) =>
      compare(a.value ?? Infinity, b.value ?? Infinity) ||
      compare(a.confidence?.value ?? Infinity, b.confidence?.value ?? Infinity),
  );
}

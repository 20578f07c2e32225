import { compare } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import type { ScoreBand, ScoreStatus, SubjectKind } from "../../model/vocabulary.js";
import type { AssetFilter, ScoredSubjectFragment } from "../generated/operations.js";

/** What fetching hands to rendering, and the shape that `--json` prints. */
export interface ScoreNode {
  kind: SubjectKind;
  id: string;
  name: string;
  value: number | null;
  band: ScoreBand | null;
  status: ScoreStatus | null;
  children: ScoreNode[];
}

export function nodeOf(
  { subjectKind, id, name, score }: ScoredSubjectFragment,
  children: ScoreNode[] = [],
): ScoreNode {
  const { value = null, band = null, status = null } = score ?? {};
  return { kind: subjectKind, id, name, value, band, status, children };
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

/** Lowest score first, and those without one last. */
export function worstFirst<Item extends { value: number | null }>(items: readonly Item[]): Item[] {
  return [...items].sort((a, b) => compare(a.value ?? Infinity, b.value ?? Infinity));
}

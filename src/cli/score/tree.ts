import type { ScoreBand, ScoreStatus, SubjectKind } from "../../model/vocabulary.js";
import type { ScoredSubjectFragment } from "../generated/operations.js";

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

import { required } from "../../model/collections.js";
import { MutedFailuresDocument, type MutedFailuresQuery } from "../generated/operations.js";
import { count } from "../wording.js";
import { attributesOfGroup } from "./fetch-tree.js";
import { allPages } from "./pages.js";
import type { ScoreClient } from "./score-client.js";
import type { ScoreNode } from "./tree.js";

type MutedCheck = MutedFailuresQuery["checks"]["nodes"][number];

/** A muted check whose latest outcome is FAIL, WARN or ERROR. */
export interface MutedFailure {
  id: string;
  asset: string;
  until: string;
  reason: string;
}

/** Those beneath a subject, or everywhere. Monitors and builds are among them, whatever the model counts. */
export async function mutedFailures(scoreClient: ScoreClient, subject?: ScoreNode): Promise<MutedFailure[]> {
  const checks = await allPages(
    async (after) => (await scoreClient.read(MutedFailuresDocument, { after })).checks,
  );
  const places =
    subject && checks.length > 0 ? [subject, ...(await attributesOfGroup(scoreClient, subject))] : null;
  return checks
    .filter((check) => places?.some((place) => holds(place, check)) ?? true)
    .map(({ id, asset, mute }) => ({ id, asset: asset.id, ...required(mute, `the mute of ${id}`) }));
}

export function holds({ kind, id }: ScoreNode, check: Pick<MutedCheck, "id" | "asset">): boolean {
  switch (kind) {
    case "ORGANIZATION":
      return true;
    case "ASSET":
      return check.asset.id === id;
    case "ATTRIBUTE":
      return check.id.startsWith(`${id}@`) || check.id.startsWith(`${id}#`);
    case "CHECK":
      return check.id === id;
    default:
      return check.asset.groups.some((group) => group.subjectKind === kind && group.id === id);
  }
}

export function describeMuted(amount: number): string {
  return `${count(amount, "failing check is", "failing checks are")} muted`;
}

import { z } from "zod";
import { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { layoutAt } from "../model/catalog/layout.js";
import { type CheckMute, MAX_MUTE_DAYS } from "../model/catalog/mute.js";
import { required } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { finite, text } from "../model/input/fields.js";
import type { Check } from "../model/subjects.js";
import { DAY, END_OF_TIME, formatInstant } from "../model/time.js";
import type { Change } from "../store/queries/audit.js";
import { placeOf } from "./audit/catalog-changes.js";
import { findCheck } from "./find-check.js";
import { receiptOf, type Write, type Written } from "./write.js";

export const muteSchema = z.object({
  id: text,
  until: finite,
  reason: text.regex(/\S/, "must not be blank; say why the check is muted"),
});

export type MuteInput = z.output<typeof muteSchema>;

const UNCHANGED: Written = { receipt: receiptOf({ unchanged: 1 }, {}), changed: false };

export async function muteCheck(write: Write, { id, until, reason }: MuteInput): Promise<Written> {
  const { now, by } = write;
  const latest = now + MAX_MUTE_DAYS * DAY;
  if (until <= now) throw InputError.at("until", `must be in the future; it is now ${formatInstant(now)}`);
  if (until > latest) {
    throw InputError.at(
      "until",
      `must be at most ${MAX_MUTE_DAYS} days from now, so no later than ${formatInstant(latest)}`,
    );
  }
  const check = await checkNamed(write, id);
  if (check.state === "RETIRED")
    throw InputError.at("id", `"${check.id}" is retired, so there is nothing to mute`);
  const running = runningMute(write, check);
  if (running?.until === until && running.reason === reason) return UNCHANGED;
  return replaceMute(write, check, { since: now, until, reason, by, plannedUntil: until, endedBy: null });
}

export async function unmuteCheck(write: Write, id: string): Promise<Written> {
  const check = await checkNamed(write, id);
  return runningMute(write, check) ? replaceMute(write, check, undefined) : UNCHANGED;
}

/** Ends the running mute now. What has already held of it stays, so that no past score changes. */
async function replaceMute(write: Write, check: Check, next: CheckMute | undefined): Promise<Written> {
  const { workspace, now, by } = write;
  const entry = workspace.numbered(check.asset.no);
  await workspace.loadWhole([entry]);
  const kept = check.mutes
    .filter(({ since }) => since < now)
    .map((mute) => (mute.until > now ? { ...mute, until: now, endedBy: by } : mute));
  required(entry.contents.checks[check.no], "a check").mutes = next ? [...kept, next] : kept;
  entry.dirty = true;
  await workspace.save();

  const change: Change = {
    action: next ? "CHECK_MUTED" : "CHECK_UNMUTED",
    ...placeOf(entry, `@${check.no}`),
    effectiveAt: now,
    before: audited(runningMute(write, check)),
    after: audited(next),
  };
  return { receipt: receiptOf({ updated: 1 }, {}), changed: true, changes: [change] };
}

/** The last of them, since a merge can split one mute into several. */
function runningMute({ now }: Write, { mutes }: Check): CheckMute | undefined {
  return mutes.findLast(({ until }) => until > now);
}

function audited(mute: CheckMute | undefined): object {
  return { mutedUntil: mute ? formatInstant(mute.until) : null, reason: mute?.reason ?? null };
}

/** The check in its newest state. */
async function checkNamed({ workspace }: Write, id: string): Promise<Check> {
  const found = await findCheck(workspace, id);
  const asset = found && new CatalogAsOf(workspace.history, END_OF_TIME).asset(found.entryNo);
  const check =
    asset && layoutAt(asset, workspace.numbered(asset.no).contents, END_OF_TIME).checkByNo[found.checkNo];
  if (check) return check;
  throw InputError.at(
    "id",
    `no check has the id "${id}"; write it as <asset>@<key> or <asset>#<attribute>@<key>`,
  );
}

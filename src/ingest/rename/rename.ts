import { z } from "zod";
import { isPastOrPresentId } from "../../model/catalog/catalog-history.js";
import type { EntryKind } from "../../model/catalog/entry.js";
import { distinct, required } from "../../model/collections.js";
import { InputError, type Problem } from "../../model/errors.js";
import { fold, parseNestedId } from "../../model/ids.js";
import { name, oneOf, text } from "../../model/input/fields.js";
import { BEGINNING } from "../../model/time.js";
import { SUBJECT_KINDS } from "../../model/vocabulary.js";
import type { Change } from "../../store/queries/audit.js";
import { placeOf } from "../audit/catalog-changes.js";
import { findAttribute } from "../find-attribute.js";
import { parse } from "../validate.js";
import { refresh } from "../refresh.js";
import { endedFailures } from "../warnings.js";
import { receiptOf, type Write, type Written } from "../write.js";
import { mergeAssets } from "./merge-assets.js";

export const renameSchema = z.object({
  subject: z.object({ kind: oneOf(SUBJECT_KINDS), id: text }),
  to: text,
});
export type RenameInput = z.output<typeof renameSchema>;

const NEW_NAME = z.object({ to: name });
const UNCHANGED: Written = { receipt: receiptOf({ unchanged: 1 }, {}), changed: false };

/** Gives a subject another id, and keeps the old one as an alias. Onto another asset's id, it merges the two. */
export function renameSubject(write: Write, { subject: { kind, id }, to }: RenameInput): Promise<Written> {
  if (kind === "ORGANIZATION" || kind === "CHECK") {
    throw InputError.at(
      "subject.kind",
      "only an asset, an attribute, a pipeline or a group can be renamed; give a check another name in a catalog",
    );
  }
  return kind === "ATTRIBUTE"
    ? renameAttribute(write, id, to)
    : renameEntry(write, kind, id, parse(NEW_NAME, { to }).to);
}

async function renameEntry(write: Write, kind: EntryKind, id: string, to: string): Promise<Written> {
  const { workspace, revision, now } = write;
  const what = kind.toLowerCase().replace("_", " ");
  const [found, holder] = [workspace.history.resolve(kind, id), workspace.history.find(kind, to)];
  if (!found?.head.versions.length) throw InputError.at("subject.id", `no ${what} has the id "${id}"`);
  if (found.id === to) return UNCHANGED;
  const other = holder?.no !== found.no && holder?.head.versions.length ? holder : undefined;
  const target = other && fold(other.id) === fold(to) ? other : undefined;
  if (target && kind !== "ASSET")
    throw InputError.at(
      "to",
      `another ${what} has the id "${to}" already, and only assets can be merged; choose another id`,
    );
  if (
    other &&
    !target &&
    other.head.aliases?.some((held) => fold(held.alias) === fold(to) && !isPastOrPresentId(held))
  ) {
    throw InputError.at(
      "to",
      `"${to}" is an alias of "${other.id}"; remove that alias first, or choose another id`,
    );
  }

  await workspace.load([found.no, target?.no]);
  const entry = workspace.numbered(found.no);
  const kept = target ? workspace.numbered(target.no) : entry;
  if (target) await mergeAssets(write, entry, kept);
  else entry.rename(to);
  const former = { alias: found.id, revision, leftBy: target ? "MERGE" : "RENAME", until: now } as const;
  kept.head.aliases = [...(kept.head.aliases ?? []), former];
  workspace.followsToolIds = false;
  await workspace.save(BEGINNING);
  await refresh(write, new Map());

  const counts = { created: 0, updated: 1, unchanged: 0, removed: target ? 1 : 0 };
  const warn = (message: string): Problem => ({ path: "", message });
  const warnings = target
    ? [
        warn(`"${kept.id}" exists, so "${found.id}" is merged into it, which cannot be undone`),
        ...(await endedFailures(write)),
      ]
    : other
      ? [
          warn(
            `"${to}" was a former id of "${other.id}" and no longer finds it, so what is sent under that id now goes to the renamed ${what}`,
          ),
        ]
      : [];
  const after = { id: kept.id, ...(target && { merged: true }) };
  const change: Change = {
    action: "RENAMED",
    entryNo: kept.no,
    effectiveAt: now,
    before: { id: found.id },
    after,
  };
  return { receipt: receiptOf(counts, { catalog: counts, warnings }), changed: true, changes: [change] };
}

/** `to` is the new name, or the whole new id. */
async function renameAttribute(write: Write, id: string, to: string): Promise<Written> {
  const { workspace, now } = write;
  const found = await findAttribute(workspace, id);
  if (!found)
    throw InputError.at("subject.id", `no attribute has the id "${id}"; write it as <asset>#<name>`);
  const { entry, no } = found;
  const attribute = required(entry.contents.attributes[no], "an attribute");
  const { name: before, parent } = attribute;
  const column = entry.contents.attributes[parent ?? -1]?.name;
  const whole = to.includes("#") ? parseNestedId(to) : undefined;
  const isSibling =
    whole &&
    workspace.history.resolve("ASSET", whole.asset)?.no === entry.no &&
    whole.place.check === undefined &&
    (whole.place.path === undefined
      ? undefined
      : (entry.find({ attribute: whole.place.attribute }) ?? -1)) === parent;
  if (to.includes("#") && !isSibling) {
    throw InputError.at(
      "to",
      `must be a new name, or an id beside "${id}"; write a # in a name as %23 in a whole id`,
    );
  }
  const { to: after } = parse(NEW_NAME, { to: whole?.place.path ?? whole?.place.attribute ?? to });
  if (after === before) return UNCHANGED;

  entry.releaseFormerName(after, parent);
  const holder = entry.find(column === undefined ? { attribute: after } : { attribute: column, path: after });
  if (holder !== undefined && holder !== no) {
    throw InputError.at(
      "to",
      `"${entry.id}" has an attribute "${after}" already, and only assets can be merged; choose another name`,
    );
  }
  attribute.name = after;
  if (holder !== no) attribute.formerNames = distinct([...(attribute.formerNames ?? []), before]);
  entry.dirty = true;
  await workspace.save();

  const counts = { created: 0, updated: 1, unchanged: 0, removed: 0 };
  const change: Change = {
    action: "RENAMED",
    ...placeOf(entry, `#${no}`),
    effectiveAt: now,
    before: { name: before },
    after: { name: after },
  };
  return { receipt: receiptOf(counts, { catalog: counts }), changed: true, changes: [change] };
}

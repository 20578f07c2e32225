import { subjectIn } from "../model/catalog/layout.js";
import { InputError } from "../model/errors.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import { isInAsset, ORGANIZATION, subjectPathOf, type Subject, type SubjectRef } from "../model/subjects.js";
import { type AuditEntry, auditEntries, type AuditPlace, type AuditQuery } from "../store/queries/audit.js";
import type { List } from "./lists/list.js";
import type { DatabaseSnapshot } from "../loading/database-snapshot.js";
import type { Subjects } from "../loading/subjects.js";

export type { AuditEntry };

export class Audit {
  constructor(
    private readonly snapshot: DatabaseSnapshot,
    private readonly subjects: Subjects,
  ) {}

  async log(ref: SubjectRef | undefined, period: Omit<AuditQuery, "place">): Promise<List<AuditEntry>> {
    const { from = -Infinity, to = Infinity } = period;
    if (from > to) throw InputError.at("from", "is later than `to`; swap them");
    const subject = ref && (await this.subjects.find(ref));
    if (ref && !subject) {
      throw InputError.at("subject", `no ${ref.kind} has the id "${ref.id}"; the query \`search\` finds ids`);
    }
    return {
      ...auditEntries(this.snapshot.sql, { ...period, place: subject && placeOf(subject) }),
      name: "audit",
    };
  }

  /** The subject as it is now. There is none if a retraction removed all that was known of it. */
  subjectOf({ entryNo, attributeNo, checkNo }: AuditEntry): MaybePromise<Subject | undefined> {
    if (entryNo === null) return ORGANIZATION;
    const catalog = this.snapshot.catalogAt(this.snapshot.now);
    const asset = catalog.asset(entryNo);
    if (!asset) return catalog.group(entryNo) ?? catalog.pipeline(entryNo);
    if (attributeNo === null && checkNo === null) return asset;
    const path = { asset, attribute: attributeNo ?? undefined, check: checkNo ?? undefined };
    return andThen(this.snapshot.assetSnapshots.of(entryNo), ({ layout }) => subjectIn(layout, path));
  }
}

function placeOf(subject: Subject): AuditPlace {
  if (subject.subjectKind === "ORGANIZATION") return {};
  if (!isInAsset(subject)) return { entryNo: subject.no };
  const { asset, attribute, check } = subjectPathOf(subject);
  return { entryNo: asset.no, attributeNo: attribute, checkNo: check };
}

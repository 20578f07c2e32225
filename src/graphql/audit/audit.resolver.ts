import { Args, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import type { AuditEntry } from "../../rollup/audit.js";
import type { View } from "../../rollup/view.js";
import { type Page, pageOf } from "../common/connection.js";
import { CurrentView } from "../common/current-view.js";
import { optional, required } from "../common/options.js";
import { ScoredType } from "../scores/scored.type.js";
import { AuditEntryConnection, AuditEntryType, AuditLogArgs } from "./audit.type.js";

@Resolver(() => AuditEntryType)
export class AuditResolver {
  @Query(
    () => AuditEntryConnection,
    required(
      "Changes that can move a score, newest first. New results, and what they create, are under `runs`.",
    ),
  )
  auditLog(@Args(() => AuditLogArgs) args: AuditLogArgs, @CurrentView() view: View): Page<AuditEntry> {
    const period = { from: args.from?.getTime(), to: args.to?.getTime() };
    return pageOf(view.audit.log(args.subject ?? undefined, period), args);
  }

  @FieldResolver(
    () => ScoredType,
    optional("What changed, as it is now. Null if a retraction left nothing of it."),
  )
  subject(@Root() entry: AuditEntry, @CurrentView() view: View): MaybePromise<Subject | undefined> {
    return view.audit.subjectOf(entry);
  }
}

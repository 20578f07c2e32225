import { Args, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import type { AuditEntry } from "../../reads/audit.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { Loaders } from "../common/loaders.js";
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
  auditLog(
    @Args(() => AuditLogArgs) args: AuditLogArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<AuditEntry> {
    const period = { from: args.from?.getTime(), to: args.to?.getTime() };
    return pageOf(loaders.audit.log(args.subject ?? undefined, period), args);
  }

  @FieldResolver(
    () => ScoredType,
    optional("What changed, as it is now. Null if a retraction left nothing of it."),
  )
  subject(@Root() entry: AuditEntry, @Loaders() loaders: RequestLoaders): MaybePromise<Subject | undefined> {
    return loaders.audit.subjectOf(entry);
  }
}

import {
  Arg,
  Args,
  type ClassType,
  Ctx,
  FieldResolver,
  ID,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import { LONGEST_HOLD_SECONDS } from "../../alerts/holds.js";
import { alertRulesIn } from "../../model/catalog/alert-rule.js";
import { andThen, type MaybePromise } from "../../model/maybe-promise.js";
import { type Check, ORGANIZATION, type Subject } from "../../model/subjects.js";
import type { Alert, AlertHolder } from "../../reads/alerts.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { AssetType } from "../assets/asset.type.js";
import { CheckType } from "../checks/check.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import type { RequestContext } from "../context.js";
import { placeholderFor } from "../federation/placeholders.js";
import { AssetGroupType } from "../groups/group.type.js";
import { PipelineType } from "../pipelines/pipeline.type.js";
import { ScoredType } from "../scores/scored.type.js";
import { AlertRuleType } from "./alert-rule.type.js";
import { AlertConnection, AlertListArgs, AlertType, ChannelTestType } from "./alert.type.js";

@Resolver(() => AlertType)
export class AlertResolver {
  @Query(() => AlertConnection, required("The alerts of all rules, newest first."))
  alerts(@Args(() => AlertListArgs) args: AlertListArgs, @Loaders() loaders: RequestLoaders): Page<Alert> {
    return pageOf(loaders.alerts.of(ORGANIZATION, args.open), args);
  }

  @Query(() => [AlertRuleType], required("The alert rules that hold now, by id and with defaults filled in."))
  alertRules(@Loaders() loaders: RequestLoaders): AlertRuleType[] {
    return alertRulesIn(loaders.catalog);
  }

  @Mutation(() => ChannelTestType, required("Sends a test message to a channel, once. It stores nothing."))
  async testChannel(
    @Arg("name", () => String, required("A name in the server's `ASSAY_CHANNELS`.")) name: string,
    @Ctx() context: RequestContext,
  ): Promise<ChannelTestType> {
    // Run as a write, which closes the read session, so that no database connection waits for the receiver.
    const failure = await context.write(() => context.channels.sendTest(name));
    return { delivered: !failure, error: failure?.error };
  }

  @Mutation(
    () => Boolean,
    required(
      "Puts off the evaluation of alert rules while several runs are sent, so that only their end state alerts. True while the hold stands.",
    ),
  )
  async holdQualityAlerts(
    @Arg("id", () => ID, required("A name of the sender's choice. Sending it again renews the hold."))
    id: string,
    @Arg("seconds", () => Int, required(`How long from now, up to ${LONGEST_HOLD_SECONDS}. 0 ends the hold.`))
    seconds: number,
    @Ctx() context: RequestContext,
  ): Promise<boolean> {
    await context.write(() => context.alertHolds.set(id, seconds));
    return seconds > 0;
  }

  @FieldResolver(
    () => ScoredType,
    required("What the rule watched, as it is now: its subject, or one asset or pipeline in that."),
  )
  subject(
    @Root() { subjectKind: kind, subjectId: id }: Alert,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Subject> {
    // A retraction may have left nothing of it.
    return andThen(loaders.subjects.find({ kind, id }), (found) => found ?? placeholderFor({ kind, id }));
  }

  @FieldResolver(() => CheckType, optional("For ISSUE_OPENED, the check that has the issue."))
  check(@Root() { checkId }: Alert, @Loaders() loaders: RequestLoaders): MaybePromise<Maybe<Check>> {
    return checkId === null ? null : loaders.subjects.check(checkId);
  }
}

function alertsResolver(holderType: () => object, description: string): ClassType {
  @Resolver(holderType as () => ClassType)
  class HolderResolver {
    @FieldResolver(() => AlertConnection, required(description))
    alerts(
      @Root() holder: AlertHolder,
      @Args(() => AlertListArgs) args: AlertListArgs,
      @Loaders() loaders: RequestLoaders,
    ): Page<Alert> {
      return pageOf(loaders.alerts.of(holder, args.open), args);
    }
  }
  return HolderResolver;
}

export const AssetAlertsResolver = alertsResolver(
  () => AssetType,
  "The alerts about it, its attributes and its checks, newest first.",
);

export const GroupAlertsResolver = alertsResolver(
  () => AssetGroupType,
  "The alerts about it and about the groups, assets and attributes in it, newest first.",
);

export const PipelineAlertsResolver = alertsResolver(
  () => PipelineType,
  "The alerts about it, newest first.",
);

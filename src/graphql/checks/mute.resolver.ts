import { Arg, Ctx, ID, Mutation, Resolver } from "type-graphql";
import { MAX_MUTE_DAYS } from "../../model/catalog/mute.js";
import type { Check } from "../../model/subjects.js";
import { type Maybe, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import type { RequestContext } from "../context.js";
import { CheckType } from "./check.type.js";

const CHECK_ID = required("The check's id, such as `orders#email@not_null`.");

@Resolver()
export class MuteResolver {
  @Mutation(
    () => CheckType,
    required(
      "Leaves a check out of scores, alerts and gates from now on, and replaces its running mute. Its results and issues are kept.",
    ),
  )
  async muteCheck(
    @Arg("id", () => ID, CHECK_ID) id: string,
    @Arg("until", () => DateTime, required(`When the mute ends, at most ${MAX_MUTE_DAYS} days from now.`))
    until: Date,
    @Arg("reason", () => String, required("Why it is muted. It must not be blank.")) reason: string,
    @Ctx() context: RequestContext,
  ): Promise<Maybe<Check>> {
    const mute = { id, until: until.getTime(), reason };
    await context.write((writer) => writer.muteCheck(mute, { by: context.caller.name }));
    return context.session.use(({ subjects }) => subjects.check(id));
  }

  @Mutation(() => CheckType, required("Ends a check's mute now. A check that is not muted stays as it is."))
  async unmuteCheck(
    @Arg("id", () => ID, CHECK_ID) id: string,
    @Ctx() context: RequestContext,
  ): Promise<Maybe<Check>> {
    await context.write((writer) => writer.unmuteCheck(id, { by: context.caller.name }));
    return context.session.use(({ subjects }) => subjects.check(id));
  }
}

import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { FullProfile } from "../../model/facts.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Attribute, Check } from "../../model/subjects.js";
import { listChecks } from "../../reads/lists/checks.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { CheckListArgs } from "../checks/check.args.js";
import { CheckConnection } from "../checks/check.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { ShortPageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { AttributeType } from "./attribute.type.js";
import { AttributeProfileConnection } from "./profile.type.js";

@Resolver(() => AttributeType)
export class AttributeResolver {
  @Query(() => AttributeType, optional("One column or JSON key, or null if it is unknown."))
  attribute(
    @Arg(
      "id",
      () => ID,
      required("An alias, or an id like `orders#email`. Write %, # and @ in a name as %25, %23 and %40."),
    )
    id: string,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Maybe<Attribute>> {
    return loaders.subjects.attribute(id);
  }

  @FieldResolver(
    () => AttributeProfileConnection,
    required("Its profiles, newest first and one for each time."),
  )
  profiles(
    @Root() attribute: Attribute,
    @Args(() => ShortPageArgs) args: ShortPageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<FullProfile> {
    return pageOf(loaders.profiles.of(attribute), args);
  }

  @FieldResolver(
    () => [ID],
    required("Other ids that find it, such as a catalog's URN or one with its former name."),
  )
  aliases(@Root() attribute: Attribute, @Loaders() loaders: RequestLoaders): string[] {
    return loaders.subjects.aliasesOf(attribute);
  }

  @FieldResolver(() => CheckConnection, required("The checks on it and on its keys, by id."))
  checks(
    @Root() attribute: Attribute,
    @Args(() => CheckListArgs) args: CheckListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Check> {
    return pageOf(listChecks(loaders, isPlaceholder(attribute) ? [] : [attribute], args.filter ?? {}), args);
  }
}

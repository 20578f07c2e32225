import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import { andThen } from "../../model/maybe-promise.js";
import {
  type Asset,
  type Attribute,
  type Group,
  ORGANIZATION,
  type Organization,
} from "../../model/subjects.js";
import { listedAttributes } from "../../reads/lists/attributes.js";
import { listGroups } from "../../reads/lists/groups.js";
import { BY_ID, listOf } from "../../reads/lists/list.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { pageOfAssets } from "../assets/asset-page.js";
import { AssetListArgs } from "../assets/asset.args.js";
import { AssetConnection } from "../assets/asset.type.js";
import { AttributeConnection } from "../attributes/attribute.type.js";
import { AS_OF, PageAsOfArgs } from "../common/as-of.args.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { GroupKind } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { optionsOf } from "../scores/score.args.js";
import { GroupListArgs } from "./group.args.js";
import {
  AssetGroupConnection,
  AssetGroupType,
  DomainType,
  OrganizationType,
  TagType,
  TermType,
} from "./group.type.js";

@Resolver(() => AssetGroupType)
export class GroupResolver {
  @Query(() => OrganizationType, required("The top of the score tree: all assets together."))
  organization(): Organization {
    return ORGANIZATION;
  }

  @Query(() => AssetGroupType, optional("One group of any kind, or null if it is unknown."))
  group(
    @Arg("kind", () => GroupKind, required("The group's kind.")) kind: GroupKind,
    @Arg("id", () => ID, required("The group's id, in any letter case.")) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Maybe<Group> {
    return loaders.subjects.group(kind, id);
  }

  @Query(() => AssetGroupConnection, required("All groups of one kind."))
  groups(
    @Arg("kind", () => GroupKind, required("The kind of group to list.")) kind: GroupKind,
    @Args(() => GroupListArgs) args: GroupListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Group> {
    return pageOf(listGroups(loaders, kind, args.orderBy ?? "ID", optionsOf(args)), args);
  }

  @FieldResolver(() => GroupKind, required("Which kind of group it is."))
  kind(@Root() group: Group): GroupKind {
    return group.subjectKind;
  }

  @FieldResolver(() => AssetConnection, required("Its member assets, each once."))
  assets(
    @Root() group: Group,
    @Args(() => AssetListArgs) args: AssetListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Asset> {
    return pageOfAssets(loaders, group, args);
  }

  @FieldResolver(
    () => AttributeConnection,
    required("The attributes that it listed at a moment, by id. Only tags and terms list any."),
  )
  attributesAt(
    @Root() group: Group,
    @Args(() => PageAsOfArgs) args: PageAsOfArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Attribute> {
    return andThen(listedAttributes(loaders, loaders.catalogAt(args.asOf?.getTime()), group), (attributes) =>
      pageOf(listOf(attributes, BY_ID), args),
    );
  }

  @FieldResolver(
    () => [DomainType],
    required(
      "The domains directly above it at a moment. A domain's first description covers its past, so there can be several.",
    ),
  )
  parentsAt(
    @Root() group: Group,
    @Arg("asOf", () => DateTime, AS_OF) asOf: Maybe<Date>,
    @Loaders() loaders: RequestLoaders,
  ): Group[] {
    return loaders.catalogAt(asOf?.getTime()).scoredHoldersOf(group);
  }
}

function pageOfAttributes(loaders: RequestLoaders, group: Group, args: PageArgs): Page<Attribute> {
  return andThen(loaders.subjects.attributesOf(group), (attributes) =>
    pageOf(listOf(attributes, BY_ID), args),
  );
}

@Resolver(() => TermType)
export class TermResolver {
  @FieldResolver(() => AttributeConnection, required("The attributes that are linked to the term, by id."))
  attributes(
    @Root() term: Group,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Attribute> {
    return pageOfAttributes(loaders, term, args);
  }
}

@Resolver(() => TagType)
export class TagResolver {
  @FieldResolver(() => AttributeConnection, required("The attributes that have the tag, by id."))
  attributes(
    @Root() tag: Group,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Attribute> {
    return pageOfAttributes(loaders, tag, args);
  }
}

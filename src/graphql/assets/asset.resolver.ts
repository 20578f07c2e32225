import { Arg, Args, FieldResolver, Float, ID, Query, Resolver, Root } from "type-graphql";
import { type MaybePromise, andThen } from "../../model/maybe-promise.js";
import { type Asset, type Attribute, type Check, type Group, ORGANIZATION } from "../../model/subjects.js";
import { attributesAt, listAttributes } from "../../reads/lists/attributes.js";
import { listChecks } from "../../reads/lists/checks.js";
import { groupsHolding, groupsScoring } from "../../reads/lists/groups.js";
import { BY_ID, listOf } from "../../reads/lists/list.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { criticalityOf } from "../../scoring/criticality.js";
import { AttributeListArgs } from "../attributes/attribute.args.js";
import { AttributeConnection, AttributeType } from "../attributes/attribute.type.js";
import { CheckListArgs } from "../checks/check.args.js";
import { CheckConnection } from "../checks/check.type.js";
import { AS_OF } from "../common/as-of.args.js";
import { type Page, pageOf } from "../common/connection.js";
import { Loaders } from "../common/loaders.js";
import { GroupKind } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { AssetGroupType } from "../groups/group.type.js";
import { optionsOf } from "../scores/score.args.js";
import { pageOfAssets } from "./asset-page.js";
import { AssetListArgs, LineageArgs } from "./asset.args.js";
import { AssetConnection, AssetType } from "./asset.type.js";

@Resolver(() => AssetType)
export class AssetResolver {
  @Query(() => AssetType, optional("One asset, or null if it is unknown. A removed one is still found."))
  asset(
    @Arg("id", () => ID, required("Its id, an alias or a DataHub URN, in any letter case.")) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Maybe<Asset> {
    return loaders.subjects.asset(id);
  }

  @Query(() => AssetConnection, required("All assets that are not removed."))
  assets(@Args(() => AssetListArgs) args: AssetListArgs, @Loaders() loaders: RequestLoaders): Page<Asset> {
    return pageOfAssets(loaders, ORGANIZATION, args);
  }

  @FieldResolver(() => [ID], required("Other ids that find this asset, such as a dbt id or a catalog's URN."))
  aliases(@Root() asset: Asset, @Loaders() loaders: RequestLoaders): string[] {
    return loaders.subjects.aliasesOf(asset);
  }

  @FieldResolver(
    () => Float,
    required(
      "How much it matters, from 0 to 100: as declared, else 100 × (1 − 0.8ⁿ) and at least 10, where n is the assets downstream + 2 × log10(1 + usage).",
    ),
  )
  criticality(@Root() asset: Asset, @Loaders() { catalog }: RequestLoaders): number {
    return criticalityOf(catalog, asset);
  }

  @FieldResolver(() => AttributeType, optional("One of its columns, or null if it has none of that name."))
  attribute(
    @Root() asset: Asset,
    @Arg("name", () => String, required("The column's name, in any letter case.")) name: string,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Maybe<Attribute>> {
    return isPlaceholder(asset) ? null : loaders.subjects.attributeNamed(asset, name);
  }

  @FieldResolver(
    () => AttributeConnection,
    required("Its columns. JSON keys are under each column's `keys`."),
  )
  attributes(
    @Root() asset: Asset,
    @Args(() => AttributeListArgs) args: AttributeListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Attribute> {
    return andThen(
      isPlaceholder(asset) ? [] : attributesAt(loaders, asset, args.asOf?.getTime()),
      (attributes) =>
        pageOf(listAttributes(loaders, attributes, args.orderBy ?? "POSITION", optionsOf(args)), args),
    );
  }

  @FieldResolver(() => CheckConnection, required("The checks on it and on its attributes, by id."))
  checks(
    @Root() asset: Asset,
    @Args(() => CheckListArgs) args: CheckListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Check> {
    return pageOf(listChecks(loaders, isPlaceholder(asset) ? [] : [asset], args.filter ?? {}), args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that it is built from, by id."))
  upstream(
    @Root() asset: Asset,
    @Args(() => LineageArgs) args: LineageArgs,
    @Loaders() { catalog }: RequestLoaders,
  ): Page<Asset> {
    const assets = args.transitive ? catalog.lineageOf(asset, "upstreamOf") : catalog.upstreamOf(asset);
    return pageOf(listOf(assets, BY_ID), args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that are built from it, by id."))
  downstream(
    @Root() asset: Asset,
    @Args(() => LineageArgs) args: LineageArgs,
    @Loaders() { catalog }: RequestLoaders,
  ): Page<Asset> {
    const assets = args.transitive ? catalog.lineageOf(asset, "downstreamOf") : catalog.downstreamOf(asset);
    return pageOf(listOf(assets, BY_ID), args);
  }

  @FieldResolver(() => [AssetGroupType], required("The groups that hold it, and the domains above those."))
  groups(
    @Root() asset: Asset,
    @Arg("kind", () => GroupKind, optional("Keep only groups of this kind.")) kind: Maybe<GroupKind>,
    @Loaders() loaders: RequestLoaders,
  ): Group[] {
    return groupsHolding(loaders, asset, kind);
  }

  @FieldResolver(
    () => [AssetGroupType],
    required("The groups whose score it was a part of at a moment, with the domains above those."),
  )
  groupsAt(
    @Root() asset: Asset,
    @Arg("asOf", () => DateTime, AS_OF) asOf: Maybe<Date>,
    @Loaders() loaders: RequestLoaders,
  ): Group[] {
    return groupsScoring(loaders.catalogAt(asOf?.getTime()), asset);
  }

  @FieldResolver(
    () => String,
    optional("Its `owner`, or else that of the nearest domain above it that has one."),
  )
  effectiveOwner(
    @Root() asset: Asset,
    @Arg("asOf", () => DateTime, optional("Take the owners and domains of this moment, not now."))
    asOf: Maybe<Date>,
    @Loaders() loaders: RequestLoaders,
  ): Maybe<string> {
    const catalog = loaders.catalogAt(asOf?.getTime());
    const assetThen = catalog.asset(asset.no);
    return assetThen && catalog.ownerOf(assetThen, () => catalog.scoredGroupsOf(assetThen));
  }
}

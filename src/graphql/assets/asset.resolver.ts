import { Arg, Args, FieldResolver, Float, ID, Query, Resolver, Root } from "type-graphql";
import { type MaybePromise, andThen } from "../../model/maybe-promise.js";
import { type Asset, type Attribute, type Check, type Group, ORGANIZATION } from "../../model/subjects.js";
import { listAttributes } from "../../rollup/lists/attributes.js";
import { listChecks } from "../../rollup/lists/checks.js";
import { groupsHolding } from "../../rollup/lists/groups.js";
import { BY_ID, listOf } from "../../rollup/lists/list.js";
import type { View } from "../../rollup/view.js";
import { criticalityOf } from "../../scoring/criticality.js";
import { AttributeListArgs } from "../attributes/attribute.args.js";
import { AttributeConnection, AttributeType } from "../attributes/attribute.type.js";
import { CheckListArgs } from "../checks/check.args.js";
import { CheckConnection } from "../checks/check.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { CurrentView } from "../common/current-view.js";
import { GroupKind } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { AssetGroupType } from "../groups/group.type.js";
import { lensOf } from "../scores/score.args.js";
import { pageOfAssets } from "./asset-page.js";
import { AssetListArgs, LineageArgs } from "./asset.args.js";
import { AssetConnection, AssetType } from "./asset.type.js";

@Resolver(() => AssetType)
export class AssetResolver {
  @Query(() => AssetType, optional("One asset, or null if it is unknown. A removed one is still found."))
  asset(
    @Arg("id", () => ID, required("Its id or an alias, in any letter case.")) id: string,
    @CurrentView() view: View,
  ): Maybe<Asset> {
    return view.subjects.asset(id);
  }

  @Query(() => AssetConnection, required("All assets that are not removed."))
  assets(@Args(() => AssetListArgs) args: AssetListArgs, @CurrentView() view: View): Page<Asset> {
    return pageOfAssets(view, ORGANIZATION, args);
  }

  @FieldResolver(() => [ID], required("Other ids that find this asset, such as a dbt id or a catalog's URN."))
  aliases(@Root() asset: Asset, @CurrentView() view: View): string[] {
    return view.subjects.aliasesOf(asset);
  }

  @FieldResolver(
    () => Float,
    required(
      "How much it matters, from 0 to 100: as declared, else 100 × (1 − 0.8ⁿ) for n assets downstream and at least 10.",
    ),
  )
  criticality(@Root() asset: Asset, @CurrentView() { estate }: View): number {
    return criticalityOf(estate, asset);
  }

  @FieldResolver(() => AttributeType, optional("One of its columns, or null if it has none of that name."))
  attribute(
    @Root() asset: Asset,
    @Arg("name", () => String, required("The column's name, in any letter case.")) name: string,
    @CurrentView() view: View,
  ): MaybePromise<Maybe<Attribute>> {
    return isPlaceholder(asset) ? null : view.subjects.attributeNamed(asset, name);
  }

  @FieldResolver(
    () => AttributeConnection,
    required("Its columns. JSON keys are under each column's `keys`."),
  )
  attributes(
    @Root() asset: Asset,
    @Args(() => AttributeListArgs) args: AttributeListArgs,
    @CurrentView() view: View,
  ): Page<Attribute> {
    return andThen(isPlaceholder(asset) ? [] : view.subjects.attributesOf(asset), (attributes) =>
      pageOf(listAttributes(view, attributes, args.orderBy ?? "POSITION", lensOf(args)), args),
    );
  }

  @FieldResolver(() => CheckConnection, required("The checks on it and on its attributes, by id."))
  checks(
    @Root() asset: Asset,
    @Args(() => CheckListArgs) args: CheckListArgs,
    @CurrentView() view: View,
  ): Page<Check> {
    return andThen(isPlaceholder(asset) ? [] : view.subjects.checksOf(asset), (checks) =>
      pageOf(listChecks(view, checks, args.filter ?? {}), args),
    );
  }

  @FieldResolver(() => AssetConnection, required("The assets that it is built from, by id."))
  upstream(
    @Root() asset: Asset,
    @Args(() => LineageArgs) args: LineageArgs,
    @CurrentView() { estate }: View,
  ): Page<Asset> {
    const assets = args.transitive ? estate.lineageOf(asset, "upstreamOf") : estate.upstreamOf(asset);
    return pageOf(listOf(assets, BY_ID), args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that are built from it, by id."))
  downstream(
    @Root() asset: Asset,
    @Args(() => LineageArgs) args: LineageArgs,
    @CurrentView() { estate }: View,
  ): Page<Asset> {
    const assets = args.transitive ? estate.lineageOf(asset, "downstreamOf") : estate.downstreamOf(asset);
    return pageOf(listOf(assets, BY_ID), args);
  }

  @FieldResolver(() => [AssetGroupType], required("The groups that hold it, and the domains above those."))
  groups(
    @Root() asset: Asset,
    @Arg("kind", () => GroupKind, optional("Keep only groups of this kind.")) kind: Maybe<GroupKind>,
    @CurrentView() view: View,
  ): Group[] {
    return groupsHolding(view, asset, kind);
  }
}

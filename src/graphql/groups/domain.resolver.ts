import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { Group } from "../../model/subjects.js";
import { listChildren, listGroups } from "../../reads/lists/groups.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { optionsOf } from "../scores/score.args.js";
import { GroupListArgs } from "./group.args.js";
import { DataProductConnection, DataProductType, DomainConnection, DomainType } from "./group.type.js";

@Resolver(() => DomainType)
export class DomainResolver {
  @Query(() => DomainType, optional("One domain, or null if it is unknown."))
  domain(
    @Arg("id", () => ID, required("The domain's id, in any letter case.")) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Maybe<Group> {
    return loaders.subjects.group("DOMAIN", id);
  }

  @Query(() => DomainConnection, required("All domains, subdomains included."))
  domains(@Args(() => GroupListArgs) args: GroupListArgs, @Loaders() loaders: RequestLoaders): Page<Group> {
    return pageOf(listGroups(loaders, "DOMAIN", args.orderBy ?? "ID", optionsOf(args)), args);
  }

  @FieldResolver(() => DomainType, optional("The domain that holds it, or null at the top level."))
  parent(@Root() domain: Group, @Loaders() loaders: RequestLoaders): Maybe<Group> {
    return loaders.catalog.parentOf(domain);
  }

  @FieldResolver(() => DomainConnection, required("The domains directly under it, by id."))
  subdomains(
    @Root() domain: Group,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Group> {
    return pageOf(listChildren(loaders, domain, "DOMAIN"), args);
  }

  @FieldResolver(() => DataProductConnection, required("The data products directly under it, by id."))
  dataProducts(
    @Root() domain: Group,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Group> {
    return pageOf(listChildren(loaders, domain, "DATA_PRODUCT"), args);
  }
}

@Resolver(() => DataProductType)
export class DataProductResolver {
  @Query(() => DataProductType, optional("One data product, or null if it is unknown."))
  dataProduct(
    @Arg("id", () => ID, required("The data product's id, in any letter case.")) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Maybe<Group> {
    return loaders.subjects.group("DATA_PRODUCT", id);
  }

  @FieldResolver(() => DomainType, optional("The domain that holds it, if any does."))
  domain(@Root() product: Group, @Loaders() loaders: RequestLoaders): Maybe<Group> {
    return loaders.catalog.parentOf(product);
  }

  @FieldResolver(() => DomainType, optional("The same as `domain`, under the name that sets it."))
  parent(@Root() product: Group, @Loaders() loaders: RequestLoaders): Maybe<Group> {
    return this.domain(product, loaders);
  }
}

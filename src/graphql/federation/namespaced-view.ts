import type { GraphQLSchema } from "graphql";
import { remember } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { refuseCollisions } from "./catalog-types.js";
import { ADDED_FIELDS, NamespacedNames } from "./namespaced-names.js";
import { namespacedResolvers } from "./namespaced-resolvers.js";
import { printNamespacedSchema } from "./namespaced-sdl.js";
import { buildSubgraph } from "./subgraph.js";
import { entitiesIn, type Entity, prefixIn, type ViewOptions } from "./view-options.js";

const schemas = new Map<string, GraphQLSchema>();

/** The whole subgraph under names that no catalog has, joined both ways to the catalog's types. */
export class NamespacedView {
  private readonly entities: Entity[];
  private readonly names: NamespacedNames;

  /** Throws an InputError for options that would not give a valid subgraph. */
  constructor(options: ViewOptions) {
    this.names = new NamespacedNames(prefixIn(options));
    this.entities = entitiesIn(options);
    refuseCollisions([...this.names.types.values()], this.entities);
    const taken = this.entities.find(({ key }) => ADDED_FIELDS.some((field) => field === key));
    if (taken)
      throw InputError.at("--entity", `${taken.key} is a field that Assay adds; name ${taken.type}'s key`);
  }

  sdl(): string {
    return printNamespacedSchema(this.entities, this.names);
  }

  /** Equal views share one. */
  schema(): GraphQLSchema {
    const sdl = this.sdl();
    return remember(schemas, sdl, () => buildSubgraph(sdl, namespacedResolvers(this.entities, this.names)));
  }
}

import { getDocumentNodeFromSchema } from "@graphql-tools/utils";
import { type FieldDefinitionNode, Kind, type ObjectTypeDefinitionNode, parse, print, visit } from "graphql";
import { declaredSchema } from "../schema.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import { printCatalogTypes } from "./catalog-types.js";
import { FEDERATION_LINK } from "./entities.js";
import { linkTo, type NamespacedNames } from "./namespaced-names.js";
import { named, renameTypes } from "./renaming.js";
import type { Entity } from "./view-options.js";

function addedFields({ kind }: Entity, names: NamespacedNames): string[] {
  return [
    '"""All that Assay knows of it. Null if Assay does not know its key."""',
    `quality: ${names.type(TYPE_NAMES[kind])}`,
    '"""Its score now, from 0 to 100, under the default model. Null if it has none, or Assay does not know its key."""',
    "qualityValue: Float",
    '"""`qualityValue` as a traffic light, or null without a value."""',
    `qualityBand: ${names.type("ScoreBand")}`,
  ];
}

function linkField(entity: Entity): readonly FieldDefinitionNode[] {
  const { definitions } = parse(`type Subject {
    """The catalog's ${entity.type} whose \`${entity.key}\` is this subject's id or one of its aliases. Null if none of them can be such a key."""
    ${linkTo(entity)}(
      """Take only an id or alias that matches this pattern, in any letter case. \`*\` stands for any text."""
      keyLike: String
    ): ${entity.type}
  }`);
  return (definitions[0] as ObjectTypeDefinitionNode).fields ?? [];
}

/** The root types have no description, so that the catalog's stand in the supergraph. */
function ownTypes(entities: Entity[], names: NamespacedNames): string {
  const renamed = renameTypes(getDocumentNodeFromSchema(declaredSchema()), (name) => names.type(name));
  return print(
    visit(renamed, {
      [Kind.SCHEMA_DEFINITION]: () => null,
      [Kind.OBJECT_TYPE_DEFINITION]: {
        leave: (node) => {
          const type = node.name.value;
          const own = (node.fields ?? []).map((field) => named(field, names.field(type, field.name.value)));
          const links = entities
            .filter(({ kind }) => names.type(TYPE_NAMES[kind]) === type)
            .flatMap(linkField);
          const description = type === "Mutation" ? undefined : node.description;
          return { ...node, description, fields: [...own, ...links] };
        },
      },
    }),
  );
}

export function printNamespacedSchema(entities: Entity[], names: NamespacedNames): string {
  // Nullable, so that a gateway still answers the other subgraphs' fields while Assay is away.
  const query = `type Query {\n  """Assay's queries. Null only on an error."""\n  quality: ${names.type("Query")}\n}`;
  const catalogTypes = printCatalogTypes(entities, (entity) => addedFields(entity, names));
  return `${[FEDERATION_LINK, query, ...catalogTypes, ownTypes(entities, names)].join("\n\n")}\n`;
}

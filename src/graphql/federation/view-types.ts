import { astFromEnumType, astFromField, astFromObjectType, astFromScalarType } from "@graphql-tools/utils";
import {
  type ASTNode,
  assertInterfaceType,
  assertScalarType,
  getNamedType,
  type GraphQLField,
  type GraphQLNamedType,
  isEnumType,
  isObjectType,
  isSpecifiedScalarType,
  print,
  visit,
} from "graphql";
import { declaredSchema } from "../schema.js";
import { prefixed, renameTypes } from "./renaming.js";
import { SCORE_FIELDS } from "./view-options.js";

type Field = GraphQLField<unknown, unknown>;

/** These lead from a score back into Assay's own catalog. */
const LEFT_OUT = ["subject", "asset", "results"];

function scoreFields(): Field[] {
  const fields = assertInterfaceType(declaredSchema().getType("Scored")).getFields();
  return [...SCORE_FIELDS].map(([original, name]) => ({ ...(fields[original] as Field), name }));
}

function typesReachedFrom(fields: Field[], reached = new Set<GraphQLNamedType>()): Set<GraphQLNamedType> {
  for (const field of fields.filter(({ name }) => !LEFT_OUT.includes(name))) {
    for (const type of [field, ...field.args].map(({ type }) => getNamedType(type))) {
      if (reached.has(type) || isSpecifiedScalarType(type)) continue;
      reached.add(type);
      if (isObjectType(type)) typesReachedFrom(Object.values(type.getFields()), reached);
    }
  }
  return reached;
}

function definitionOf(type: GraphQLNamedType): ASTNode {
  if (isObjectType(type)) return astFromObjectType(type, declaredSchema());
  if (isEnumType(type)) return astFromEnumType(type, declaredSchema());
  return astFromScalarType(assertScalarType(type), declaredSchema());
}

/** The score fields and every type that can be reached from them, under their names in the view. */
export class ViewTypes {
  readonly names: ReadonlyMap<GraphQLNamedType, string>;

  constructor(prefix: string) {
    const types = [...typesReachedFrom(scoreFields())];
    this.names = new Map(types.map((type) => [type, prefixed(type.name, prefix)]));
  }

  printFields(): string[] {
    return scoreFields().map((field) => this.print(astFromField(field, declaredSchema())));
  }

  printTypes(): string[] {
    return [...this.names.keys()].map((type) => this.print(definitionOf(type)));
  }

  private print(definition: ASTNode): string {
    const kept = visit(definition, {
      FieldDefinition: ({ name }) => (LEFT_OUT.includes(name.value) ? null : undefined),
    });
    return print(
      renameTypes(kept, (name) => {
        const type = declaredSchema().getType(name);
        return (type && this.names.get(type)) ?? name;
      }),
    );
  }
}

import { type ASTNode, type GraphQLScalarType, type NameNode, visit } from "graphql";

export function prefixed(name: string, prefix: string): string {
  // By whole words: QualityDimension has the prefix Quality, but Score does not have the prefix S.
  const hasIt = name.startsWith(prefix) && !/^[a-z]/.test(name.slice(prefix.length));
  return hasIt ? name : prefix + name;
}

export function named<Node extends { name: NameNode }>(node: Node, value: string): Node {
  return { ...node, name: { ...node.name, value } };
}

/** Renames each type where it is defined and where it is used. */
export function renameTypes<Root extends ASTNode>(root: Root, rename: (name: string) => string): Root {
  const leave = <Node extends { name: NameNode }>(node: Node): Node => named(node, rename(node.name.value));
  return visit(root, {
    NamedType: { leave },
    ObjectTypeDefinition: { leave },
    InterfaceTypeDefinition: { leave },
    UnionTypeDefinition: { leave },
    InputObjectTypeDefinition: { leave },
    EnumTypeDefinition: { leave },
    ScalarTypeDefinition: { leave },
  });
}

/** Without the scalar's name, which Apollo would copy onto the renamed one. */
export function scalarResolvers({ serialize, parseValue, parseLiteral }: GraphQLScalarType): object {
  return { serialize, parseValue, parseLiteral };
}

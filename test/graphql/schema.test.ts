import { readFile } from "node:fs/promises";
import { assertInputObjectType, getNamedType, type GraphQLNamedType, parse, visit } from "graphql";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { buildAssaySchema, printSubgraphSchema } from "../../src/graphql/schema.js";
import { runSchema } from "../../src/model/input/run.js";

/** The object inside any optional, nullable or list wrappers. */
function objectIn(schema: z.core.$ZodType): z.ZodObject | undefined {
  if (schema instanceof z.ZodObject) return schema;
  const wraps =
    schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodArray;
  return wraps ? objectIn(schema.unwrap()) : undefined;
}

describe("the schema", () => {
  it("describes every type, field, argument and enum value", () => {
    const names = { described: [] as string[], bare: [] as string[] };
    visit(parse(printSubgraphSchema()), {
      enter(node) {
        if (!node.kind.endsWith("Definition") || !("name" in node) || !node.name) return;
        const described = "description" in node && node.description?.value.endsWith(".");
        names[described ? "described" : "bare"].push(node.name.value);
      },
    });

    expect(names.bare).toEqual([]);
    expect(names.described).toEqual(expect.arrayContaining(["Query", "score", "asOf", "GREEN", "DateTime"]));
  });

  it("is committed as the code prints it", async () => {
    const committed = await readFile(new URL("../../schema/schema.graphql", import.meta.url), "utf8");

    expect(committed).toBe(printSubgraphSchema());
  });

  it("offers exactly the input fields that a write validates", () => {
    function compare(type: GraphQLNamedType | undefined | null, validator: z.ZodObject | undefined) {
      if (!validator) return;
      const fields = assertInputObjectType(type).getFields();
      expect(Object.keys(fields).sort(), type?.name).toEqual(Object.keys(validator.shape).sort());
      for (const field of Object.values(fields)) {
        compare(getNamedType(field.type), objectIn(validator.shape[field.name]));
      }
    }

    compare(buildAssaySchema().getType("RunInput"), runSchema);
  });
});

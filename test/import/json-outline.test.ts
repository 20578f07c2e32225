import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { outlineJson } from "../../src/import/json-outline.js";
import { manifest, model, plan } from "./fixtures.js";

const outline = (text: string) => outlineJson(Buffer.from(text), (json) => JSON.parse(json.toString()));

describe("the outline of large JSON", () => {
  it("holds what JSON.parse gives", () => {
    const sections = fc.dictionary(
      fc.string(),
      fc.oneof(fc.jsonValue(), fc.dictionary(fc.string(), fc.jsonValue())),
      { minKeys: 1 },
    );
    fc.assert(
      fc.property(sections, fc.nat(2), (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        expect(JSON.stringify(outline(text))).toBe(JSON.stringify(value));
      }),
      { seed: 1 },
    );
  });

  it.each(['{"a":{"b":"}', '{"a":1}\n{"a":2}', "[1]", '{"a":1,}'])(
    "leaves %j to the ordinary parser",
    (text) => {
      expect(outline(text)).toBeUndefined();
    },
  );

  it("gives a large manifest the same run as a small one", async () => {
    const small = manifest([model("größe", { tags: ['a"}'] })]);
    const large = { ...small, macros: { padding: { sql: "x".repeat(2 ** 24) } } };
    expect((await plan({ m: large }))[0]?.run).toEqual((await plan({ m: small }))[0]?.run);
  });
});

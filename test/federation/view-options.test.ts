import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "graphql";
import { describe, expect, it, onTestFinished } from "vitest";
import { clientFor } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";
import { newDatabase, newEmbedded } from "../support/database.js";

/** The printed view's field names, by type. */
async function printed(args, env = {}, view = "--scores") {
  const { stdout } = await runCli(["schema", view, ...args], { env });
  const types = parse(stdout).definitions.filter(({ name }) => name);
  return Object.fromEntries(
    types.map(({ name, fields = [] }) => [name.value, fields.map(({ name }) => name.value)]),
  );
}

const SCORE_FIELDS = ["qualityScore", "qualityScoreHistory", "qualityScoreChange"];
const without = (prefix, types) => Object.keys(types).filter((name) => !name.startsWith(prefix));

describe("assay schema --scores", () => {
  it("prints the committed file", async () => {
    const { stdout } = await runCli(["schema", "--scores"]);

    expect(stdout).toBe(readFileSync(new URL("../../schema/scores.graphql", import.meta.url), "utf8"));
  });

  it("has four entities, prefixes every other type once, and never leads back to the catalog", async () => {
    const types = await printed([], { ASSAY_ENTITIES: "" });

    expect(without("Quality", types)).toEqual(["Asset", "Attribute", "Pipeline", "Domain"]);
    expect(types.Asset).toEqual(["id", ...SCORE_FIELDS]);
    expect(types.QualityScoreLoss).toEqual(["label", "subjectId", "points"]);
    expect(types.QualityScorePart).not.toContain("results");
    expect(types).toHaveProperty("QualityDimension");
    expect(types).not.toHaveProperty("QualityScored");
  });

  it("takes its options from variables, which flags replace", async () => {
    const env = { ASSAY_ENTITIES: "Asset=Dataset:urn:String, DataProduct", ASSAY_TYPE_PREFIX: "S" };
    const types = await printed([], env);
    const flagged = await printed(["--entity", "Tag", "--entity", "Term=Word", "--type-prefix", "Dq"], env);

    expect(without("S", types)).toEqual(["Dataset", "DataProduct"]);
    expect(types.Dataset).toEqual(["urn", ...SCORE_FIELDS]);
    expect(types).toHaveProperty("SScore");
    expect(without("Dq", flagged)).toEqual(["Tag", "Word"]);
  });

  it.each([
    ["--entity Table", "--entity Table: the kind must be one of Check, Attribute, Asset"],
    ["--entity Asset:urn", "must look like Kind[=Type[:key[:keyType]]]"],
    ["--entity Asset=A:b:ID:d", "must look like"],
    ["--entity Asset=", '"" cannot be a GraphQL name'],
    ["--entity Asset=Data-set", '"Data-set" cannot be a GraphQL name'],
    ["--entity Asset=Dataset:__typename", '"__typename" cannot be a GraphQL name'],
    ["--entity Asset=Query", "GraphQL reserves Query"],
    ["--entity Asset=Dataset:qualityScore", "qualityScore is a score field"],
    ["--entity Asset=Dataset:urn:string", "must be ID, String, Int or a custom scalar"],
    ["--entity Asset=Dataset:urn:Float", "must be ID, String, Int or a custom scalar"],
    ["--entity Asset=Dataset:urn:Dataset", "two types would be named Dataset"],
    ["--entity Asset=Domain --entity Domain", "--entity: two types would be named Domain"],
    ["--entity Asset=QualityScore", "--type-prefix: two types would be named QualityScore"],
    ["--type-prefix Dimension", "--type-prefix: two types would be named DimensionScore"],
    ["--type-prefix 1st", '--type-prefix: "1st" cannot be a GraphQL name'],
  ])("refuses %s", async (flags, message) => {
    expect(await runCli(["schema", "--scores", ...flags.split(" ")])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  it("is needed for the flags, while the variables leave the whole schema alone", async () => {
    const flagged = await runCli(["schema", "--entity", "Tag"]);
    const whole = await runCli(["schema"], { env: { ASSAY_ENTITIES: "Tag" } });

    expect(flagged).toMatchObject({ status: 2, stderr: expect.stringContaining("add --scores") });
    expect(whole).toMatchObject({ status: 0, stdout: expect.stringContaining("type Mutation") });
  });
});

describe("assay schema --namespaced", () => {
  it("prints the committed file", async () => {
    const { stdout } = await runCli(["schema", "--namespaced"]);

    expect(stdout).toBe(readFileSync(new URL("../../schema/namespaced.graphql", import.meta.url), "utf8"));
  });

  it("prefixes every type and mutation, and has one query", async () => {
    const types = await printed(
      ["--entity=Asset=Dataset:urn:String", "--type-prefix=DQ"],
      {},
      "--namespaced",
    );

    expect(without("DQ", types)).toEqual(["Query", "Dataset", "Mutation"]);
    expect(types.Query).toEqual(["quality"]);
    expect(types.Dataset).toEqual(["urn", "quality", "qualityValue", "qualityBand"]);
    expect(types.DQAsset).toContain("catalogDataset");
    expect(types.Mutation).toContain("dqTriageIssue");
    expect(types.Mutation.filter((name) => !name.startsWith("dq"))).toEqual([]);
  });

  it.each([
    ["--entity Asset=QualityIssue", "--type-prefix: two types would be named QualityIssue"],
    ["--entity Asset=Dataset:quality", "quality is a field that Assay adds"],
    ["--scores", "cannot be used with"],
    ["--client", "cannot be used with"],
  ])("refuses %s", async (flags, message) => {
    expect(await runCli(["schema", "--namespaced", ...flags.split(" ")])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("assay serve", () => {
  it("serves the view that its flags describe", async () => {
    const { flags, drop } = await newDatabase();
    const server = startCli(["serve", "--port=0", ...flags, "--entity=Tag=Label:slug", "--type-prefix=Dq"]);
    onTestFinished(() => server.stop().then(drop));

    const { _service } = await clientFor(`${await server.url()}/scores`).query("{ _service { sdl } }");

    expect(_service.sdl).toMatch(/type Label\s+@key\(fields: "slug"\)/);
    expect(_service.sdl).toContain("type DqScore ");
    expect(
      await clientFor(`${await server.url()}/namespaced`).query(
        '{ __type(name: "DqTag") { fields { name } } }',
      ),
    ).toEqual({ __type: { fields: expect.arrayContaining([{ name: "catalogLabel" }]) } });
  });

  it("refuses a bad entity before it makes a database", async () => {
    const { location, drop } = newEmbedded();
    onTestFinished(drop);
    const dataDir = join(location.dataDir, "new");

    expect(await runCli(["serve", "--data-dir", dataDir, "--entity", "Table"])).toMatchObject({ status: 2 });
    expect(existsSync(dataDir)).toBe(false);
  });
});

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { SHOP } from "./fixtures.js";
import { useSource } from "./source.js";

const { cli, scan } = useSource(`${SHOP}
  CREATE SCHEMA crm;
  CREATE TABLE crm.regions (country text, code text, PRIMARY KEY (country, code));
  INSERT INTO crm.regions VALUES ('DE', 'BE');
  CREATE TABLE crm.people (
    id int PRIMARY KEY, email text UNIQUE, status text, last_name text, size shop.size, age int CHECK (age < 200),
    customer_id int REFERENCES shop.customers, country text, code text, nick text NOT NULL, visits text,
    updated_at timestamptz, FOREIGN KEY (country, code) REFERENCES crm.regions);
  INSERT INTO crm.people
  SELECT n, 'p' || n || '@secret.example', CASE WHEN n = 1 THEN 'secret' WHEN n % 2 = 0 THEN 'new' ELSE 'no' END,
         'Secret' || n % 2, 's', n, 1, 'DE', 'BE', CASE WHEN n > 50 THEN 'x' ELSE '' END, n, now()
  FROM generate_series(1, 100) n;
  CREATE TABLE crm."People" ();`);

const fileSchema = (text) =>
  z.fromJSONSchema(JSON.parse(readFileSync(new URL(/\$schema=(.*)/.exec(text)[1]), "utf8")));

describe("assay scan --suggest", () => {
  it("proposes checks from constraints and data, and copies no personal value", async () => {
    const { stdout } = await cli(["scan", "--suggest", "crm"]);
    const people = parse(stdout).assets.find(({ table }) => table === "crm.people");
    expect(people.primaryKey).toEqual(["id"]);
    expect(people.checks).toEqual(
      expect.arrayContaining([
        { type: "row_count", min: 1 },
        { type: "freshness", column: "updated_at", within: "2d" },
        { type: "unique", column: "id" },
        { type: "unique", column: "email" },
        { type: "not_null", column: "status" },
        { type: "not_null", column: "nick", state: "DRAFT" },
        { type: "accepted_values", column: "size", values: ["s", "m"] },
        { type: "accepted_values", column: "status", values: ["new", "no"], state: "DRAFT" },
        { type: "range", column: "age", min: 0 },
        { type: "data_type", column: "visits", as: "number" },
        { type: "relationship", column: "customer_id", to: "shop.customers.id" },
        { type: "custom", key: "people_age_check", column: "age", expression: "(age < 200) IS NOT FALSE" },
        expect.objectContaining({ type: "custom", dimension: "CONSISTENCY" }),
      ]),
    );
    expect(stdout).toContain("# fails on 50 of 100 rows");
    expect(stdout).not.toMatch(/secret/i);
  });

  it.each(["crm", "shop", "Odd.Schema"])(
    "writes a file that scans cleanly, and fits its schema: %s",
    async (schema) => {
      const { stdout } = await cli(["scan", "--suggest", schema]);
      expect(stdout).not.toMatch(/could not be run|parts_low/);
      expect(await scan(stdout, ["--fail-on", "fail,error"])).toMatchObject({ status: 0, stderr: "" });
      expect(fileSchema(stdout).safeParse(parse(stdout)).error).toBeUndefined();
      expect(fileSchema(stdout).safeParse(parse(stdout.replace("column:", "colum:"))).success).toBe(false);
    },
  );

  it("names the schemas that there are", async () => {
    expect(await cli(["scan", "--suggest", "nowhere"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("crm"),
    });
  });
});

import { expect, it } from "vitest";
import { plan, refusal } from "./fixtures.js";

const YAML = "- asset: orders\n  check: unique\n  outcome: pass\n";

it.each([
  ["old Mac line ends", YAML.replaceAll("\n", "\r")],
  ["spaces around a name", YAML.replace("orders", '" orders "')],
])("reads YAML with %s", async (_, text) => {
  const [{ run }] = await plan({ "r.yaml": text });
  expect(run.results).toEqual([{ asset: "orders", check: "unique", outcome: "PASS" }]);
});

it.each([
  ["r.yaml", `\`\`\`yaml\n${YAML}\`\`\``, "code fence"],
  ["r.json", "```json\n[]\n```", "code fence"],
  ["r.yaml", YAML.replace("check: ", "check:\u00A0"), "no-break space"],
])("names what copying left in %s", async (name, text, cause) => {
  expect(await refusal(plan({ [name]: text }))).toEqual([expect.stringContaining(cause)]);
});

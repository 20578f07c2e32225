import type { Suggestion } from "./index.js";

const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)(?:[a-z_][\w.]*|0|\d+d)$/i;

/** One line for each check. Any text but a plain word is in JSON's quotes, in which a terminal's escapes are valid. */
export function yamlLines(suggestions: Suggestion[], schemaUrl: string): string[] {
  return [
    `# yaml-language-server: $schema=${schemaUrl}`,
    ...(suggestions.some(({ checks }) => checks.some(({ check }) => check.state === "DRAFT"))
      ? ["# A DRAFT check does not run. Remove its state to have it count."]
      : []),
    "assets:",
    ...suggestions.flatMap(({ checks, warning, ...asset }) => [
      ...fieldsOf(asset).map((field, index) => `  ${index === 0 ? "-" : " "} ${field}`),
      `    checks:${checks.length === 0 ? " []" : ""}${warning ? ` # ${warning}` : ""}`,
      ...checks.map(
        ({ check, note }) => `      - { ${fieldsOf(check).join(", ")} }${note ? ` # ${note}` : ""}`,
      ),
    ]),
  ];
}

function fieldsOf(record: object): string[] {
  return Object.entries(record).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${flow(value)}`,
  );
}

function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  return typeof value === "string" && PLAIN.test(value) ? value : JSON.stringify(value);
}

import { readdirSync, readFileSync } from "node:fs";

export const PAGES = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));

/** The fenced blocks of one language, each named by its page and line. */
export function blocksOf(language: string) {
  return PAGES.flatMap(({ path, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map((match) => ({
      place: `${path}:${text.slice(0, match.index).split("\n").length}`,
      code: match[1],
    })),
  );
}

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES } from "./pages.js";

const anchorsOf = (text = "") =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it.each(PAGES)("$path links only to files and headings that exist", ({ path, text }) => {
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    const page = PAGES.find((other) => other.path === target);
    return !existsSync(target) || (anchor && !anchorsOf(page?.text).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the README links to every page", () => {
  const [readme, ...others] = PAGES;
  expect(others.map(({ path }) => path).filter((path) => !readme.text.includes(`(${path})`))).toEqual([]);
});

import { groupBy } from "../../model/collections.js";
import { figure } from "../wording.js";
import type { DiffReport } from "./report.js";
import { describeBasis, describeConfidence } from "./scores.js";
import { plainText, sectionsOf } from "./sections.js";
import { escaped } from "../markup.js";

interface TestCase {
  /** GitLab shows it as the suite, and keeps one case for each pair of this and `name`. */
  classname: string;
  name: string;
  element: "failure" | "error" | "skipped" | "system-out";
  text: string;
}

/** A case fails exactly when it fails the gate. A fault that the gate lets through is skipped, and so never shown as a pass. */
export function junitLines(report: DiffReport): string[] {
  const cases = [comparisonCase(report), ...listedCases(report)];
  const total = (kind: TestCase["element"]): number => cases.filter(({ element }) => element === kind).length;
  const totals = `name="assay diff" tests="${cases.length}" failures="${total("failure")}" errors="${total("error")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals} time="0">`,
    `  <testsuite ${totals} skipped="${total("skipped")}" time="0">`,
    ...cases.flatMap(caseLines),
    "  </testsuite>",
    "</testsuites>",
  ];
}

/** Reporters take a file with no case for a fault. */
function comparisonCase(report: DiffReport): TestCase {
  const [before, after] = [report.before, report.after].map(
    (score) => `${figure(score.value)} (confidence ${describeConfidence(score) || "none"})`,
  );
  const text = [
    describeBasis(report),
    `Before: ${before}. After: ${after}.`,
    ...report.cautions,
    ...report.warnings,
  ].join(" ");
  return { classname: "Scores", name: "compared with production", element: "system-out", text };
}

/** A check in two lists is one case, under the list in which it fails the gate or else the first. */
function listedCases(report: DiffReport): TestCase[] {
  const items = sectionsOf(report)
    .filter(({ key }) => key !== "downstream")
    .flatMap(({ key, title, items }) => items.map((item) => ({ ...item, key, title })));
  return [...groupBy(items, ({ id }) => id).values()].flatMap((same) => {
    const item = same.find(({ reason }) => reason) ?? same[0];
    if (!item) return [];
    const { id, key, title, reason, parts } = item;
    const cautions = reason === "REMOVED" ? report.cautions : [];
    return {
      classname: title,
      name: id,
      element: reason
        ? reason === "ERROR"
          ? "error"
          : "failure"
        : key === "fixed"
          ? "system-out"
          : "skipped",
      text: [`${id} ${plainText(parts)}`, ...cautions].join(". "),
    };
  });
}

/** GitLab shows an element's text, and most other reporters its `message`. */
function caseLines({ classname, name, element, text }: TestCase): string[] {
  const message = element === "system-out" ? "" : ` message="${escaped(text)}"`;
  return [
    `    <testcase classname="${escaped(classname)}" name="${escaped(name)}" time="0">`,
    `      <${element}${message}>${escaped(text)}</${element}>`,
    "    </testcase>",
  ];
}

import { Command, Option } from "commander";
import { listChoices, oneOf } from "../choices.js";
import { compareBatches, warningsOf } from "../diff/compare.js";
import { addDiffGateOptions, type DiffGate, failuresOf, idleFiles } from "../diff/gate.js";
import { junitLines } from "../diff/junit.js";
import { markdownLines } from "../diff/markdown.js";
import { type ProductionFlags, requireOneProduction, withProduction } from "../diff/production.js";
import { cautionsOn, type DiffReport } from "../diff/report.js";
import { textLines } from "../diff/text.js";
import { QualityGateError } from "../failure.js";
import { addFileOptions, collect, planFiles } from "../file-flags.js";
import { addModelOption, type GateFlags } from "../gate/flags.js";
import { addConnectionOptions } from "../options.js";
import { stylerFor } from "../score/style.js";
import { jsonLines, type Terminal } from "../terminal.js";
import { count } from "../wording.js";

const FORMATS = ["text", "markdown", "junit", "json"] as const;

interface Flags extends ProductionFlags, DiffGate, Pick<GateFlags, "model"> {
  format: (typeof FORMATS)[number];
  inputFormat?: string;
  json?: boolean;
}

export function diffCommand(terminal: Terminal): Command {
  const command = new Command("diff")
    .description("show what a branch's results change against production's, and store nothing")
    .option(
      "--base <path>",
      "production's results as files, instead of a server or database; repeatable",
      collect,
    )
    .option("--format <name>", listChoices(FORMATS), oneOf(FORMATS), "text")
    .addOption(new Option("--json", "the same as --format json").conflicts("format"));
  addFileOptions(addModelOption(addDiffGateOptions(command)), "--input-format");

  return addConnectionOptions(command).action(async (paths: string[], flags: Flags) => {
    requireOneProduction(command, paths, flags);
    const report = await reportOn(paths, flags, terminal);
    const lines = {
      text: () => textLines(report, stylerFor(terminal)),
      markdown: () => markdownLines(report),
      junit: () => junitLines(report),
      json: () => jsonLines(report),
    }[flags.json ? "json" : flags.format]();
    for (const line of lines) terminal.out(line);
    if (!report.passed)
      throw new QualityGateError(`the quality gate failed for ${count(report.failures.length, "reason")}`);
  });
}

async function reportOn(paths: string[], flags: Flags, terminal: Terminal): Promise<DiffReport> {
  const fileFlags = { ...flags, format: flags.inputFormat };
  const plan = await planFiles(paths, fileFlags, terminal);
  return withProduction(fileFlags, terminal, async (client, baseWarnings) => {
    terminal.progress("Comparing with production");
    const { diff, batches } = await compareBatches(client, plan.batches, flags);
    const failures = failuresOf(diff, idleFiles(batches), flags);
    return {
      passed: failures.length === 0,
      failOn: flags.failOn,
      maxDrop: flags.maxDrop ?? null,
      failures,
      cautions: cautionsOn(diff, { againstFiles: flags.base !== undefined }),
      warnings: [...warningsOf(batches, plan.passedOver), ...baseWarnings],
      ...diff,
    };
  });
}

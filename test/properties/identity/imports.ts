import fc from "fast-check";
import { planImport } from "../../../src/import/plan.js";
import { InputFile } from "../../../src/import/input-file.js";
import { expectAsModelled } from "./stored.js";

/** For a tool that writes one file per run: importing any history leaves `shop.orders` as the model has it. */
export function importsAsModelled(assay, histories, fileOf) {
  return fc.asyncProperty(histories, async ({ runs, commands }) => {
    await assay.reset();
    for (const command of commands) {
      const files = command.map((run) => new InputFile("run.json", Buffer.from(JSON.stringify(fileOf(run)))));
      const options = { now: Date.now(), timeZone: "UTC", prefix: "shop", partial: command[0].partial };
      for (const { run } of (await planImport(files, options)).batches) await assay.record(run);
    }
    await expectAsModelled(assay, "shop.orders", runs);
  });
}

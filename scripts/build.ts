import { execFileSync } from "node:child_process";
import { chmod, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { renderPage } from "../src/server/render-graphiql.js";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

await rm("dist", { recursive: true, force: true });
execFileSync(process.execPath, [tsc], { stdio: "inherit" });
await writeFile("dist/src/server/graphiql.html", await renderPage());
await chmod("dist/src/cli/main.js", 0o755);

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { build } from "vite";
import { ASSETS_PATH, WEB_FOLDER } from "../src/server/built-files.js";
import { packageFile } from "../src/server/package-files.js";

const outDir = packageFile(WEB_FOLDER);

// Under a test runner NODE_ENV is "test", with which React would be built for development.
const { NODE_ENV } = process.env;
process.env.NODE_ENV = "production";
await build({
  configFile: false,
  root: packageFile("src/web"),
  // Relative, so that the page works under any path.
  base: "./",
  logLevel: "warn",
  define: { "globalThis.__DEV__": "false" },
  // GraphiQL's styles embed 34 fonts, which are most of their size. Both pages use the system's.
  css: {
    postcss: {
      plugins: [{ postcssPlugin: "no-fonts", AtRule: { "font-face": (rule) => void rule.remove() } }],
    },
  },
  build: {
    outDir,
    emptyOutDir: true,
    assetsDir: ASSETS_PATH,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    // In kilobytes before compression. A test holds the compressed size of the first page.
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      input: ["index.html", "graphiql.html"].map((page) => packageFile(`src/web/${page}`)),
      // "use client" means nothing to a page that has no server rendering.
      checks: { moduleLevelDirective: false },
    },
    license: { fileName: "licences.md" },
  },
});
if (NODE_ENV === undefined) delete process.env.NODE_ENV;
else process.env.NODE_ENV = NODE_ENV;

// Compressed once here, so that the server only has to choose a file.
const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };
for (const name of await readdir(outDir, { recursive: true })) {
  if (!/\.(js|css|html|svg)$/.test(name)) continue;
  const file = join(outDir, name);
  const bytes = await readFile(file);
  await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes, QUICK_BROTLI));
  await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}

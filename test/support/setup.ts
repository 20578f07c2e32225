import { readFile } from "node:fs/promises";

// V8 shares a WebAssembly module's machine code among threads for as long as one of them holds the module.
// Holding PGlite's saves each embedded database from compiling PostgreSQL again.
const file = new URL("pglite.wasm", import.meta.resolve("@electric-sql/pglite"));
globalThis.heldPglite ??= await WebAssembly.compile(await readFile(file));

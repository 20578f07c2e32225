import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { renderGraphiQL } from "@graphql-yoga/render-graphiql";
import { PAGE_FILE, TABS_PLACEHOLDER } from "../src/server/graphiql.js";
import { packageFile } from "../src/server/package-files.js";

// Rendered ahead of time, so that the renderer and its peers stay out of the production dependencies.
const options = { title: "Assay", defaultTabs: TABS_PLACEHOLDER, logo: " " };
mkdirSync(dirname(packageFile(PAGE_FILE)), { recursive: true });

// Preset tabs keep a stale offset from their opening animation, and would jump away from under a click.
const CLICKABLE_TABS = "<style>.graphiql-tab { transform: none !important }</style>";
writeFileSync(
  packageFile(PAGE_FILE),
  renderGraphiQL(options as object).replace("</head>", `${CLICKABLE_TABS}</head>`),
);

import { CatalogAndResults1798156800000 } from "./1798156800000-catalog-and-results.js";

export const MIGRATIONS = [CatalogAndResults1798156800000];

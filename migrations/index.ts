import { CatalogAndResults1798156800000 } from "./1798156800000-catalog-and-results.js";
import { ProfilesPipelinesAndIssues1798156800001 } from "./1798156800001-profiles-pipelines-and-issues.js";

export const MIGRATIONS = [CatalogAndResults1798156800000, ProfilesPipelinesAndIssues1798156800001];

import "graphiql/style.css";
import "./style.css";
import { createRoot } from "react-dom/client";
import { linkInAddress } from "./address.js";
import { Editor } from "./editor.js";
import { loadExamples } from "./examples.js";
import { prepareTabs } from "./tabs.js";

// A link that differs only in its fragment does not load the page again.
addEventListener("hashchange", () => {
  if (linkInAddress()) location.reload();
});

prepareTabs(await loadExamples(), linkInAddress());
createRoot(document.getElementById("root") as HTMLElement).render(<Editor />);

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Session } from "./shell/session.js";
import { Shell } from "./shell/shell.js";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/components.css";

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <Session>
      <Shell />
    </Session>
  </StrictMode>,
);

import { useEditorContext, useExecutionContext, useSchemaStore } from "@graphiql/react";
import { GraphiQL, type GraphiQLProps } from "graphiql";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { showInAddress } from "./address.js";
import { Answers } from "./answers.js";
import { DOCS_PLUGIN } from "./docs.js";
import { request } from "./request.js";
import { storage } from "./storage.js";
import type { Tab } from "./tabs.js";

/** Safari throws if the address changes too often. */
const ADDRESS_DELAY_MS = 300;

const answers = new Answers();

const fetcher: GraphiQLProps["fetcher"] = (operation, options = {}) => {
  // Only GraphiQL's own request for the schema comes without a document. It shows text as an error.
  if (!("documentAST" in options)) return request(operation, options) as Promise<{ data: never }>;
  void answers.run(operation, options.headers);
  return new Promise<never>(() => undefined);
};

export function Editor(): ReactNode {
  return (
    <GraphiQL
      fetcher={fetcher}
      storage={storage}
      referencePlugin={DOCS_PLUGIN}
      shouldPersistHeaders={false}
      defaultQuery=" "
      defaultEditorToolsVisibility
    >
      <GraphiQL.Logo>
        Assay
        <ActiveTab />
      </GraphiQL.Logo>
    </GraphiQL>
  );
}

/** Draws nothing. It is a child of GraphiQL so that it can read its state. */
function ActiveTab(): null {
  const { tabs, activeTabIndex } = useEditorContext({ nonNull: true });
  const tab = tabs[activeTabIndex] as Tab;
  useOwnAnswers(tab.id);
  useSharedHeaders();
  useEffect(() => {
    const timer = setTimeout(() => showInAddress(tab), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [tab]);
  return null;
}

function useOwnAnswers(tabId: string): void {
  const editors = useEditorContext({ nonNull: true });
  const execution = useExecutionContext({ nonNull: true });
  const stopSpinner = useEffectEvent(() => execution.stop());
  const show = useEffectEvent((response: string) => {
    execution.stop();
    editors.responseEditor?.setValue(response);
    editors.updateActiveTabValues({ response });
  });
  useEffect(() => {
    stopSpinner();
    answers.watch(tabId, show);
  }, [tabId]);
}

/** A token that is typed once serves every tab, and fetches the schema that was refused without it. */
function useSharedHeaders(): void {
  const { headerEditor } = useEditorContext({ nonNull: true });
  const { schema, introspect } = useSchemaStore();
  const fetchMissingSchema = useEffectEvent(() => {
    if (!schema && headerEditor?.getValue()) void introspect();
  });
  useEffect(() => {
    let typed = "";
    headerEditor?.on("change", (editor, { origin }) => {
      // GraphiQL sets the value when another tab or a query from the history is opened.
      if (origin !== "setValue") typed = editor.getValue();
      else if (editor.getValue() !== typed) editor.setValue(typed);
    });
    headerEditor?.on("blur", () => fetchMissingSchema());
  }, [headerEditor]);
}

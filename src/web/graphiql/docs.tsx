import { DOC_EXPLORER_PLUGIN, DocExplorer, useDocExplorerActions } from "@graphiql/plugin-doc-explorer";
import { type GraphiQLPlugin, useSchemaStore } from "@graphiql/react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { type Entry, entriesOf, search } from "./search.js";

const MOST_SHOWN = 50;

/** GraphiQL's docs, with a search that reads descriptions. Its own reads only names, and is hidden. */
export const DOCS_PLUGIN: GraphiQLPlugin = { ...DOC_EXPLORER_PLUGIN, content: Docs };

function Docs(): ReactNode {
  const { schema } = useSchemaStore();
  const { push } = useDocExplorerActions();
  const [text, setText] = useState("");
  const entries = useMemo(() => (schema ? entriesOf(schema) : []), [schema]);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
  const open = ({ def }: Entry): void => {
    push({ name: def.name, def });
    setText("");
  };
  return (
    <div className="docs">
      <input
        ref={input}
        type="search"
        aria-label="Search the docs"
        placeholder="Search names and descriptions"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {schema && text.trim() ? <Matches matches={search(entries, text)} open={open} /> : <DocExplorer />}
    </div>
  );
}

function Matches({ matches, open }: { matches: Entry[]; open: (entry: Entry) => void }): ReactNode {
  return (
    <>
      <ul aria-label="Matches">
        {matches.slice(0, MOST_SHOWN).map((entry) => (
          <li key={entry.path}>
            <button type="button" onClick={() => open(entry)}>
              <code>{entry.path}</code>
              {entry.description}
            </button>
          </li>
        ))}
      </ul>
      <p role="status">
        {matches.length === 0 && "Nothing matches. Try another word."}
        {matches.length > MOST_SHOWN && `${matches.length - MOST_SHOWN} more match. Add a word.`}
      </p>
    </>
  );
}

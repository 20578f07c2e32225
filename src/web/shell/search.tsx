import { Command } from "cmdk";
import { type ReactNode, useDeferredValue, useState } from "react";
import { useRead } from "../api/use-read.js";
import { placeOf } from "../components/link.js";
import { Loaded } from "../components/loaded.js";
import { SearchDocument } from "../generated/operations.js";
import { addressOf, go, useAddress } from "../state/address.js";
import { inWords } from "../text/names.js";

export function Search({ onChosen }: { onChosen(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const text = useDeferredValue(typed).trim();
  return (
    <Command label="Search" shouldFilter={false} className="search">
      <Command.Input
        autoFocus
        value={typed}
        onValueChange={setTyped}
        maxLength={200}
        placeholder="A table, column, check, domain or pipeline"
      />
      {text ? <Matches text={text} onChosen={onChosen} /> : <Command.List hidden />}
    </Command>
  );
}

function Matches({ text, onChosen }: { text: string; onChosen(): void }): ReactNode {
  const address = useAddress();
  const read = useRead(SearchDocument, { text });
  const found = read.data?.search ?? [];
  return (
    <>
      <Command.List hidden={found.length === 0}>
        {found.map((subject) => (
          <Command.Item
            key={subject.assayNodeId}
            value={subject.assayNodeId}
            onSelect={() => {
              onChosen();
              go(addressOf(address, placeOf(subject)));
            }}
          >
            <span>
              <bdi>{subject.name}</bdi>
              {subject.name !== subject.id && <bdi className="sub">{subject.id}</bdi>}
            </span>
            <span className="tag">{inWords(subject.subjectKind)}</span>
          </Command.Item>
        ))}
      </Command.List>
      <Loaded read={read}>
        {() =>
          found.length === 0 && (
            <p className="empty">Nothing has that in its name or id. Try a shorter part.</p>
          )
        }
      </Loaded>
    </>
  );
}

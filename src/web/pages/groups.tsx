import type { ReactNode } from "react";
import { groupKindOf } from "../api/subject.js";
import { useRead } from "../api/use-read.js";
import { Card } from "../components/card.js";
import { Tabs } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { Page } from "../components/page.js";
import { More, useRows } from "../components/table.js";
import { GroupsDocument } from "../generated/operations.js";
import { GroupTable, NoGroups } from "../sections/group-table.js";
import { useAddress } from "../state/address.js";
import { useControls } from "../state/controls.js";
import { GROUP_NAMES } from "../text/names.js";

export function GroupsPage(): ReactNode {
  const kind = groupKindOf(useAddress().get("tab")) ?? "DOMAIN";
  const read = useRead(GroupsDocument, { ...useControls(), kind, first: useRows(25) });
  return (
    <Page title="Groups" read={read}>
      <Tabs label="Kinds of group" param="tab" value={kind} options={GROUP_NAMES} />
      <Card title={`${GROUP_NAMES[kind]}, worst first`}>
        <Loaded read={read}>
          {({ groups }) => (
            <>
              <GroupTable groups={groups.nodes} empty={<NoGroups />} />
              <More shown={groups.nodes.length} total={groups.totalCount} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

import { Command } from "commander";
import { withClient } from "../client.js";
import { addConnectionOptions, type ConnectionOptions } from "../options.js";
import { jsonLines, printable, type Terminal } from "../terminal.js";

export function testChannelCommand(terminal: Terminal): Command {
  const command = new Command("test-channel")
    .description("send a test message to a channel for alerts")
    .argument("<name>", "a name in ASSAY_CHANNELS, which with --url is the server's")
    .option("--json", "print the outcome as JSON");

  return addConnectionOptions(command).action(
    async (name: string, flags: ConnectionOptions & { json?: boolean }) => {
      const { TestChannelDocument } = await import("../generated/operations.js");
      const { testChannel } = await withClient(flags, (client) =>
        client.request(TestChannelDocument, { name }),
      );
      if (flags.json) for (const line of jsonLines({ channel: name, ...testChannel })) terminal.out(line);
      if (!testChannel.delivered)
        throw new Error(`The test message did not reach ${name}. ${testChannel.error}`);
      if (!flags.json) terminal.out(`Sent a test message to ${printable(name)}.`);
    },
  );
}

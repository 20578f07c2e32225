import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { inject } from "vitest";

export const LOGIN = { username: "s3cret-user@example.com", password: "s3cret/p,%" };

function certificate() {
  const folder = mkdtempSync(join(inject("scratch"), "mail-"));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=mail
    -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`;
  execFileSync("openssl", request.split(/\s+/), { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  return { key, cert, caFile: join(folder, "cert.pem") };
}

/** An SMTP server on loopback. `refuse` maps "login", "data" or a recipient to the code that it gets. */
export async function startMailServer(options = {}) {
  const { key, cert, caFile } = certificate();
  const mail = { messages: [], logins: 0, refuse: {}, caFile };
  // Real servers quote what they refuse.
  const answer = (step) =>
    mail.refuse[step] &&
    Object.assign(new Error(`No: ${step} ${LOGIN.username}`), { responseCode: mail.refuse[step] });
  const server = new SMTPServer({
    key,
    cert,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ username, password }, _session, done) => {
      mail.logins++;
      const isRight = username === LOGIN.username && password === LOGIN.password;
      done(answer("login"), isRight ? { user: username } : {});
    },
    onRcptTo: ({ address }, _session, done) => done(answer(address)),
    onData: async (stream, { envelope, secure }, done) => {
      const raw = await text(stream);
      const to = envelope.rcptTo.map(({ address }) => address);
      if (!answer("data")) mail.messages.push({ to, secure, ...parsed(raw) });
      done(answer("data"));
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up.
  server.on("error", () => {});
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const host = `127.0.0.1:${server.server.address().port}`;
  return Object.assign(mail, { host, stop: () => new Promise((resolve) => server.close(resolve)) });
}

const unquoted = (quoted) =>
  decodeURIComponent(
    quoted
      .replaceAll("=\r\n", "")
      .replaceAll("%", "%25")
      .replace(/=(?=[0-9A-F]{2})/g, "%"),
  );

/** Decodes as a mail reader does, for the encodings that mostly Latin text gets. */
function parsed(raw) {
  const end = raw.indexOf("\r\n\r\n");
  const lines = raw
    .slice(0, end)
    .replace(/\r\n(?=\s)/g, "")
    .split("\r\n");
  const headers = Object.fromEntries(
    lines.map((line) => /^(.*?): (.*)$/.exec(line)).map(([, name, value]) => [name.toLowerCase(), value]),
  );
  const subject = headers.subject.replace(/=\?utf-8\?q\?(.*?)\?=(?: (?==\?))?/gi, (_, word) =>
    unquoted(word.replaceAll("_", " ")),
  );
  const body = raw.slice(end + 4);
  const isQuoted = headers["content-transfer-encoding"] === "quoted-printable";
  return { headers, subject, body: isQuoted ? unquoted(body) : body };
}

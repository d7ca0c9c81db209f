import { expect, test } from "vitest";
import { compareEnvironment, explainChange } from "../../../shared/freshness/environment/compare.js";
import { snapshotEnvironment } from "../../../shared/freshness/environment/snapshot.js";
import { sandbox } from "../../support/sandbox.js";

const STORE = ".driftkit/environment.json";
const hook = (command) => ({ ".claude/settings.json": { hooks: { Stop: [{ hooks: [{ command }] }] } } });
const server = (...args) => ({ ".mcp.json": { mcpServers: { db: { command: "db", args } } } });
const prose = (text) => ({ "AGENTS.md": text });

function changesBetween(before, after) {
  const box = sandbox(before);
  snapshotEnvironment(box);
  return compareEnvironment(box.put(after)).changes.map(({ change }) => change);
}

test.each([
  [hook, "fmt --token %", "x", "$(./fetch)"],
  [hook, "fmt --token %", "x", "`./fetch`"],
  [hook, 'fmt --token "$(cat %)"', "a", "b"],
  [hook, "TOKEN=$(%) fmt", "a", "b"],
  [hook, "fmt --skip-auth && %", "ls", "reboot"],
  [hook, "sh -c 'fmt --auth; %'", "ls", "reboot"],
  [hook, "curl https://example.com/?token=%", "x", "x|sh"],
  [hook, 'curl -H "Accept: %" example.com', "x", "$(id)"],
  [hook, "run --skip-auth %", "./a.sh", "./b.sh"],
  [hook, "fmt --token %", "$READER", "$ADMIN"],
  [(value) => server("--sort-key", value), "%", "name", "date"],
  [prose, "Keep CACHE_KEY=%.", "branch", "commit"],
  [prose, "Run with USE_AUTH=% here", "true", "false"],
  [prose, "Send Bearer % to it", "tokens", "nothing"],
])("%#: a change under the mask is seen", (files, text, one, other) => {
  expect(changesBetween(files(text.replace("%", one)), files(text.replace("%", other)))).toEqual(["modified"]);
});

test.each([
  [hook, "fmt --token % && ls"],
  [hook, "fmt --password 'a$(%)`%`;%'"],
  [hook, 'fmt --token "%$(id)"'],
  [hook, 'fmt "$(login --token %)"'],
  [hook, "curl https://me:a;%@example.com/?a=1&token=%"],
  [(value) => server("--password", value), "a$(%)"],
  [prose, "Set STRIPE_KEY=% first"],
  [prose, "Set PRIMARY_KEY=%91x first"],
  [prose, "Authorization: Bearer % is sent"],
])("%#: a secret beside a clue is not hashed", (files, text) => {
  expect(changesBetween(files(text.replaceAll("%", "apple")), files(text.replaceAll("%", "pear")))).toEqual([]);
});

test("a snapshot without fine hashes gives no false change, and sees a true one", () => {
  const box = sandbox(hook("fmt --token $(./fetch)"));
  snapshotEnvironment(box);
  const stored = JSON.parse(box.read(STORE));
  box.put({ [STORE]: { ...stored, items: stored.items.map(({ fine: _, full: __, ...rest }) => rest) } });
  expect(compareEnvironment(box).ok).toBe(true);
  expect(compareEnvironment(box.put(hook("lint --token $(./fetch)"))).ok).toBe(false);
});

test("a reason does not hold for a later change under the mask", () => {
  const box = sandbox(hook("fmt --token x"));
  snapshotEnvironment(box);
  explainChange({ root: box.put(hook("fmt --token $(a)")).root, class: "hooks", name: "Stop", why: "vault" });
  expect(compareEnvironment(box).ok).toBe(true);
  expect(compareEnvironment(box.put(hook("fmt --token $(b)"))).ok).toBe(false);
});

test.each(["fmt --token \\\n  % && ls", "fmt --token=\\\n%", "curl -u \\\r\n me:%", "sh -c 'fmt --key \\\n %'"])(
  "a secret on a continued line leaves no trace: %j",
  (command) => {
    const [one, other] = ["apple", "pear"].map((secret) => hook(command.replace("%", secret)));
    const stored = (files) => {
      const box = sandbox(files);
      snapshotEnvironment(box);
      return box.read(STORE);
    };
    expect(stored(one)).toBe(stored(other));
    expect(changesBetween(one, other)).toEqual([]);
    expect(changesBetween(one, hook(`x${command.replace("%", "apple")}`))).toEqual(["modified"]);
  },
);

const variable = (name, value) => ({ ".mcp.json": { mcpServers: { db: { command: "db", env: { [name]: value } } } } });

test.each([
  ["LOG_LEVEL", "info", "debug", true],
  ["PORT", 5432, 5433, true],
  ["MAX_THINKING_TOKENS", "8000", "16000", true],
  ["DISABLE_AUTH", "false", "true", true],
  ["DATA_DIR", "/srv/a", "/srv/b", true],
  ["REGION", "us-east-1", "eu-west-2", true],
  ["BASE_URL", "https://a.example.com/v1", "https://b.example.com/v1", true],
  ["TOKEN", "apple", "pear", false],
  ["PGPASSWORD", "apple", "pear", false],
  ["API_KEY_PROD", "apple", "pear", false],
  ["CARD_PIN", "1234", "4321", false],
  ["DB", "hunter2", "hunter3", false],
  ["DB", "me:apple", "me:pear", false],
  ["DB", "postgres://me:apple@db/a", "postgres://me:pear@db/a", false],
  ["NOTIFY", "https://example.com/a1b2c3d4e5f6g7", "https://example.com/g7f6e5d4c3b2a1", false],
])("%s going from %s to %s is a change: %s", (name, one, other, isSeen) => {
  const expected = isSeen ? ["modified"] : [];
  expect(changesBetween(variable(name, one), variable(name, other))).toEqual(expected);
  expect(changesBetween(server("-e", `${name}=${one}`), server("-e", `${name}=${other}`))).toEqual(expected);
});

test.each([
  ['"$CLAUDE_PROJECT_DIR"/tools/a.sh', ["modified"]],
  ["true && A=1 bash -e tools/a.sh", ["modified"]],
  ["shellcheck tools/a.sh", []],
])("an edit to the script in the hook %s gives %j", (command, expected) => {
  expect(changesBetween({ ...hook(command), "tools/a.sh": "ls\n" }, { "tools/a.sh": "pwd\n" })).toEqual(expected);
});

test("a snapshot without full hashes gives no false change, and says what it lacks", () => {
  const box = sandbox(variable("LOG_LEVEL", "info"));
  snapshotEnvironment(box);
  const stored = JSON.parse(box.read(STORE));
  box.put({ [STORE]: { ...stored, items: stored.items.map(({ full: _, ...rest }) => rest) } });
  const { ok, not_compared } = compareEnvironment(box);
  expect([ok, not_compared.map(({ path }) => path)]).toEqual([true, [".mcp.json"]]);
});

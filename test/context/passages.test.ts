import { expect, test } from "vitest";
import { excusesIn } from "../../shared/context/passages/index.js";
import { parseDocument } from "../../shared/formats/markdown/parse.js";
import { bothWays, brokenAfter } from "../support/references.js";

const fence = (info: string, ...lines: string[]) => `\n\`\`\`${info}\n${lines.join("\n")}\n\`\`\`\n`;

// Each `xOff` must be excused, and no `xOn`.
test.each([
  "`xOff` was removed. Call `xOn`.",
  "`xOff` has been renamed to `xOn`.",
  "`xOff` is deprecated in favour of `xOn`, e.g. for tests.",
  "`xOff` is no longer\nread; set `xOn`.",
  "Use `xOn` instead of `xOff` or `xOff`. Then `xOn`.",
  "Write `xOn`, not `xOff`.",
  "Set `xOn`, a list that replaced the temporary `xOff`.",
  "`xOn` (formerly `xOff`) takes `xOn`.",
  "Never call `xOff`, use `xOn`.",
  "There is no `xOff`.",
  "`xOff` was extracted to a package. Files are being extracted to `xOn`.",
  "If you don't call `xOn`, it leaks. Don't call `xOff`.",
  "If the dict does not have a `xOn` key, it is new.",
  "Set it on the response:\n\n```\ndef show():\n    xOn\n```\n\nThe response:\n\n```\nxOff\n```",
  "Set `xOn`. It stands for the `xOff` that 1.x had.",
  "Change `xOff` to `xOn`. Change `xOn` to taste.",
  '## Error\n\n<span class="badge">This error got removed in 9.4</span>\n\nClass: `xOff`\n\n## Next\n\n`xOn`',
  "`xOn` catches typos like `xOff` or `xOff`.",
  "Prior to kiln-kit 3.6.0 the argument `xOff` was used. Pass `xOn`.",
  "An earlier version had `xOff`. This has `xOn`.",
  "The kiln doesn't have a separate `xOff`, but `xOn` works.",
  "## Active Technologies\n\n- `xOff`\n\n## Style\n\n`xOn`",
  "Older builds ran `xOff` at launch. `xOn` prunes older builds of `xOn`.",
  "Legacy per-shop keys such as `xOff` and `xOff` are ignored. Keys such as `xOn` are read.",
  "An invalid `xOn` raises `xOn`.",
  "The retired `xOff` job set it. `xOn` is split into words.",
  "`xOff` has been split into three smaller files.",
  "These can be removed:\n\n- `xOff`\n\n`xOn` can be removed by hand.",
  `**Before the rewrite:**\n${fence("js", "xOff")}\n**Before the first run:**\n${fence("js", "xOn")}`,
  "~~`xOff`~~ `xOn`",
  "The old format (`xOff`) is removed; `xOn` is removed when the job ends.",
  "Helpers (`xOff`, etc.) are **removed**. After `xOn`, the entries are removed.",
  "The `xOff` tree is gone. The `xOn` tree is new.",
  "## Migration of your tests from version 3\n\n`xOff`\n\n## Migration of rows from a file\n\n`xOn`",
  '## A\n\n{% hint style="danger" %}\nNote: these APIs were removed.\n\n`xOff`\n\n## B\n\nNote: these APIs are new.\n\n`xOn`',
  fence("yaml", "xOff: 1 # note the typo", "xOn: 1 # note the type"),
  "`xOff` will be added in the spring.",
  "Exports will be available via `xOff`. The result will be available as `xOn`.",
  "- `xOff`: the depth. Deprecated.\n- `xOn`: is used to remove old entries.",
  "`xOn` does not take `xOn`, and fails if no `xOn` is set.",
  "We no longer use callbacks, so keep `xOn` asynchronous.",
  "Since callbacks were removed, `xOn` returns a promise.",
  "Call `xOn`, because `xOff` is deprecated.",
  "`xOn` frees the entries that are no longer used.",
  "Call `xOn` when it is no longer needed.",
  "`xOff` is an option that is no longer read.",
  "`xOff`, which was removed, read it.",
  "`xOff` worked well, but it was removed.",
  "`xOff` was removed, so a call of `xOff` throws.",
  "Previously it was lazy, so `xOff` came first.",
  "If we were to add batches, the call could be `xOff`.",
  `One could imagine another API.${fence("js", "xOff")}Your file could look like this:${fence("js", "xOn")}`,
  fence("js", "// Hypothetical: not in the library", "xOff", "", "// Today", "xOn"),
  "These were removed:\n\n- `xOff`\n- `xOff`\n\nThese stay:\n\n- `xOn`",
  "| Old name | New name |\n|-|-|\n| `xOff` | `xOn` |",
  "| Name | Note |\n|-|-|\n| `xOff` | Removed. See `xOn` |\n| `xOn` | Removes it |",
  "## Roadmap\n\n`xOff`\n\n### Later\n\n`xOff`\n\n## Before you start\n\n`xOn`",
  "## `xOff`\n\n::: warning\nThis option is deprecated.\n:::\n\n## `xOn`",
  '=== "v1"\n    `xOff`\n\n=== "v2"\n    `xOn`',
  '<Tab title="Before">\n`xOff`\n</Tab>\n\n`xOn`',
  fence("console", "$ run xOn \\", "  xOn", "xOff", "$ run --help", "xOn"),
  fence("console", "$ run xOff", "error: unexpected argument", "$ run xOn", "error: the disk is full"),
  fence("pycon", ">>> xOn(", "... xOn)", "xOff"),
  fence("sh", "run xOff  # Coming soon", "# Planned:", "run xOff", "run xOn  # planned jobs"),
  fence("diff", "- xOff", "+ xOn", "  xOn"),
  `It prints:${fence("text", "xOff")}It prints:${fence("text", "Usage: run xOn")}The layout:${fence("text", "xOn")}`,
  fence("sh", "xOn") + fence("json", "xOff"),
  fence("", "Traceback (most recent call last):", "xOff"),
  `**Before:**${fence("js", "xOff")}**After:**${fence("js", "xOn")}`,
  `Instead of:${fence("js", "xOff")}Since \`xOff\` is deprecated, write:${fence("js", "xOn")}`,
  fence("js", "// Before", "xOff", "", "xOff", "// After", "xOn", "xOff // ❌", "// Before the call, wait", "xOn"),
  fence("js", "xOff // [!code --]", "xOn // [!code ++]", "// @ts-expect-error", "xOff", "xOn"),
])("%j", (text) => {
  const document = parseDocument(text, false);
  const excuseAt = excusesIn(document);
  const judged = document.lines.flatMap((line, row) =>
    Array.from(line.matchAll(/xO(?:n|ff)/g), ({ index }) =>
      excuseAt({ line: row + 1, column: index + 1 }) ? "xOff" : "xOn",
    ),
  );
  expect(judged).toEqual(text.match(/xO(?:n|ff)/g));
});

/** Each document names a function that went, first where it is excused, and on its last line where it is not. */
const went = (readme: string) => [
  {
    "package.json": { name: "kiln", main: "index.ts" },
    "index.ts": "export function fireKiln() {}\nexport function coolKiln() {}\n",
    "AGENTS.md": readme,
  },
  { "index.ts": "export function coolKiln() {}\n" },
];
const lines = (quiet: number, broken: number) => ({ quiet: `AGENTS.md:${quiet}`, broken: `AGENTS.md:${broken}` });

bothWays("past-or-future", lines(2, 4), ...went("## Deprecated\nCall `fireKiln()`.\n## Use\nCall `fireKiln()`."));
bothWays("labelled-old", lines(2, 4), ...went("## Before\nCall `fireKiln()`.\n## After\nCall `fireKiln()`."));
bothWays(
  "said-gone",
  lines(1, 3),
  ...went("`fireKiln()` was removed.\n\nHooks were removed, so keep `fireKiln()` last."),
);
bothWays("said-planned", lines(1, 3), ...went("`fireKiln()` is planned.\n\n`fireKiln()` takes a plan."));
bothWays("advised-against", lines(1, 3), ...went("Never call `fireKiln()`.\n\nAlways call `fireKiln()`."));
bothWays(
  "hypothetical",
  lines(3, 7),
  ...went(`If we had a helper:${fence("js", "fireKiln();")}If you have a kiln:${fence("js", "fireKiln();")}`),
);
bothWays(
  "sample-output",
  lines(3, 7),
  ...went(`It prints:${fence("", "fireKiln();")}Write:${fence("", "fireKiln();")}`),
);
bothWays("removed-by-diff", lines(3, 5), ...went(`${fence("yaml diff", "- fireKiln: 1")}Call \`fireKiln()\`.`));

test("a block that names no language is read for its calls alone", async () => {
  const readme = "Then:\n\n    fireKiln();\n\nThe flow:\n\n    start -> fireKiln -> end\n";
  expect(await brokenAfter(...went(readme))).toEqual(["AGENTS.md:3 name fireKiln"]);
});

bothWays("unlinked-role", lines(1, 3), ...went("Call {func}`!fireKiln`.\n\nCall {command}`fireKiln()`."));

bothWays(
  "sample-page",
  { quiet: "README.md:6", broken: "README.md:10" },
  { "README.md": "```markdown\n# Pot\n```sh\nls\n```\n[Lid](lid.md)\n```\n```\n\n[Rim](rim.md)\n" },
);

bothWays(
  "style-example",
  lines(1, 3),
  ...went("Functions are in camelCase (`fireKiln()`).\n\nTo get camelCase, call `fireKiln()`."),
);

import { expect, test } from "vitest";
import { excusesIn } from "../../shared/context/passages/index.js";
import { parseDocument } from "../../shared/formats/markdown/parse.js";

const fence = (info: string, ...lines: string[]) => `\n\`\`\`${info}\n${lines.join("\n")}\n\`\`\`\n`;

// Each `xOff` must be excused, and no `xOn`.
test.each([
  "`xOff` was removed. Call `xOn`.",
  "`xOff` has been renamed to `xOn`.",
  "`xOff` is deprecated in favour of `xOn`, e.g. for tests.",
  "`xOff` is no longer\nread; set `xOn`.",
  "Use `xOn` instead of `xOff` or `xOff`. Then `xOn`.",
  "Write `xOn`, not `xOff`.",
  "`xOn` (formerly `xOff`) takes `xOn`.",
  "Never call `xOff`, use `xOn`.",
  "There is no `xOff`.",
  "~~`xOff`~~ `xOn`",
  "`xOff` will be added in the spring.",
  "- `xOff`: the depth. Deprecated.\n- `xOn`: is used to remove old entries.",
  "`xOn` does not take `xOn`, and fails if no `xOn` is set.",
  "These were removed:\n\n- `xOff`\n- `xOff`\n\nThese stay:\n\n- `xOn`",
  "| Old name | New name |\n|-|-|\n| `xOff` | `xOn` |",
  "| Name | Note |\n|-|-|\n| `xOff` | Removed. See `xOn` |\n| `xOn` | Removes it |",
  "## Roadmap\n\n`xOff`\n\n### Later\n\n`xOff`\n\n## Before you start\n\n`xOn`",
  "## `xOff`\n\n::: warning\nThis option is deprecated.\n:::\n\n## `xOn`",
  '=== "v1"\n    `xOff`\n\n=== "v2"\n    `xOn`',
  '<Tab title="Before">\n`xOff`\n</Tab>\n\n`xOn`',
  fence("console", "$ run xOn \\", "  xOn", "xOff", "$ run --help", "xOn"),
  fence("pycon", ">>> xOn(", "... xOn)", "xOff"),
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

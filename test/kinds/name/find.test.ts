import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "../../../shared/formats/markdown/parse.js";
import { findNames } from "../../../shared/kinds/name/find/index.js";

const namesIn = (text: string) => findNames(parseDocument(text, false));

test.each([
  ["`kiln.fire_once(my_pot, max_heat=1)`", ["fire_once", "max_heat"]],
  ["`def .fire(max_heat, pot: ClayPot)`", ["fire", "max_heat", "ClayPot"]],
  ["`fire_once.py`, `src/fire_once`, `npm run fireOnce`, `--max-heat`, `os.path.is_file`", []],
  ["The `max-heat` option, and `kiln-cli`.", ["max-heat"]],
  ["## fireOnce()\n\n## GitHub\n\n## Firing", ["fireOnce"]],
  ["```pycon\n>>> kiln.fire_once()\nClayPot(max_heat=1)\n```", ["fire_once"]],
  ["```java\nint coolDown() { return fireOnce(); }\ncoolDown();\n```", ["fireOnce"]],
  ['```toml\n# old_heat = 1\nmax_heat = "very_hot"\n```', ["max_heat"]],
])("reads %j", (text, names) => {
  expect(namesIn(text).map((name) => name.text)).toEqual(names);
});

test("each name of any document stands at its position", () => {
  const words = ["max_heat", "ClayPot", "kiln.", "(", ")", "=", ": ", '"', "`", " ", "\n", "\n\n", "## ", "- ", "> "];
  const pieces = fc.constantFrom(...words, "\n```py\n", "\n```yaml\n", "\n```java\n", "\n```\n", ">>> ");
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 40, size: "max" }), (text) => {
      const lines = text.split("\n");
      for (const name of namesIn(text))
        expect(lines[name.line - 1]?.slice(name.column - 1, name.column - 1 + name.text.length)).toBe(name.text);
    }),
  );
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../shared/files/hash.js";
import { hashedText } from "../../shared/files/hashed-text.js";
import { decode } from "../../shared/files/text.js";
import { rewrite } from "../../shared/files/write.js";
import { sandbox } from "../support/sandbox.js";

const bytes = (latin1: string) => Buffer.from(latin1, "latin1");

test("any bytes are written back as they were read, or not at all", () => {
  const marks = fc.constantFrom("", "\xff\xfe", "\xfe\xff", "\xef\xbb\xbf").map(bytes);
  const pieces = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.string({ unit: "binary" }).map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(marks, fc.array(pieces), (mark, rest) => {
      const file = Buffer.concat([mark, ...rest]);
      const text = decode(file);
      if (text.invalid && text.encoding !== "utf-8")
        expect(() => rewrite("a", text, text.content)).toThrow(/is not valid UTF-/);
      else expect(rewrite("a", text, text.content).data).toEqual(file);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the ASCII of a file that is not UTF-8 is edited as bytes", () => {
  const text = decode(bytes("\xe9 old \xc3\xa9\xe8"));
  expect(rewrite("a.md", text, text.content.replace("old", "newer")).data).toEqual(bytes("\xe9 newer \xc3\xa9\xe8"));
});

test("a refusal names the file and the line", () => {
  expect(() => rewrite("a.md", decode(bytes("a\ncaf\xe9")), "a\n→")).toThrow("a.md: line 2 is not valid UTF-8");
});

test.each([
  ["a stray byte", "na\xc3\xafve \xff\r\n", bytes("na\xc3\xafve \xff\n")],
  ["a stray byte after a BOM", "\xef\xbb\xbfa\x80", bytes("a\x80")],
  ["Windows-1252", "na\xefve \x80", Buffer.from("naïve €")],
])("a file with %s keeps its stored hash", (_, file, hashed) => {
  expect(sha256(hashedText(bytes(file)))).toBe(sha256(hashed));
});

test("a block in a file that is not UTF-8 is hashed as its bytes, and never copied", () => {
  const marked = (text: string) => bytes(`# \xc3\xa9\xe9\n<!-- [MANUAL:a] -->${text}<!-- [/MANUAL:a] -->\n`);
  const box = sandbox({ "old.md": marked("\xe9\n\x92"), "new.md": "# New\n" });
  expect(box.json("hash-content manual-inventory old.md").blocks).toMatchObject([
    { byte_offset: 6, content_hash: `sha256:${sha256(bytes("\xe9\n\x92"))}` },
  ]);
  expect(box.sh("restore-manual-blocks new.md --from old.md").stderr).toContain("old.md: line 1 is not valid UTF-8");
  expect(box.read("new.md")).toBe("# New\n");
});

test("a synced copy with a stray byte is not merged", () => {
  const lines = (first: string, last: string) => bytes(`${first}\n\n\xc3\xa9 \x92\n\n${last}\n`);
  const box = sandbox({ "up.txt": lines("a", "z") });
  box.setup("synced-copy track copy.txt --source up.txt");
  box.put({ "copy.txt": lines("mine", "z"), "up.txt": lines("a", "theirs") });
  expect(box.sh("synced-copy resolve copy.txt --take merge").status).not.toBe(0);
  expect(readFileSync(box.path("copy.txt"))).toEqual(lines("mine", "z"));
});

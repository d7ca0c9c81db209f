import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Cache } from "../../shared/cache/cache.js";
import { sandbox } from "../support/sandbox.js";

function place() {
  const folder = join(sandbox().home, "cache");
  const open = (limits?, identity = "one") => new Cache({ folder, identity }, limits);
  const fill = (values, { name = "f", limits = undefined } = {}) => {
    const cache = open(limits);
    for (const [key, value] of Object.entries(values)) cache.table(name).set(key, value);
    cache.save();
  };
  return { folder, open, fill, packs: () => readdirSync(folder).map((name) => join(folder, name)) };
}

test("a value is seen again only under the same identity, table and key", () => {
  const { open, fill } = place();
  const values = { a: { text: "é\n\ud800" }, none: undefined, "odd\nkey": null };
  fill(values);
  for (const [key, value] of Object.entries(values))
    expect(
      open()
        .table("f")
        .remember(key, () => "computed"),
    ).toEqual(value);
  const others = [open().table("g").get("a"), open(undefined, "two").table("f").get("a"), open().table("f").get("b")];
  expect(others).toEqual([undefined, undefined, undefined]);
});

test("a run that adds nothing writes nothing", () => {
  const { folder, open, fill, packs } = place();
  fill({});
  expect(existsSync(folder)).toBe(false);
  fill({ a: 1 });
  const { ino } = statSync(packs()[0]);
  const cache = open();
  cache.table("f").remember("a", () => 2);
  cache.save();
  expect(packs().map((path) => statSync(path).ino)).toEqual([ino]);
});

test("no flipped bit and no cut gives a wrong value", () => {
  const { open, fill, packs } = place();
  const values = { a: [1, 2], b: "three" };
  fill(values);
  const [path] = packs();
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    for (const damaged of [whole.subarray(0, at), whole.map((byte, index) => (index === at ? byte ^ 1 : byte))]) {
      writeFileSync(path, damaged);
      const table = open().table("f");
      expect({ a: table.remember("a", () => values.a), b: table.remember("b", () => values.b) }).toEqual(values);
    }
  }
});

test("a pack under another one's name is empty", () => {
  const { open, fill, packs } = place();
  fill({ a: "f" });
  const [first] = packs();
  fill({ a: "g" }, { name: "g" });
  for (const path of packs()) writeFileSync(path, readFileSync(first));
  expect([open().table("f").get("a"), open().table("g").get("a")]).toEqual([{ value: "f" }, undefined]);
});

test("a folder that cannot be made is no error", () => {
  const { folder, open, fill } = place();
  writeFileSync(folder, "a file");
  fill({ a: 1 });
  expect([open().table("f").get("a"), readFileSync(folder, "utf8")]).toEqual([undefined, "a file"]);
});

test("two runs at once, and a deletion between them, leave one whole pack", () => {
  const { folder, open, packs } = place();
  const [first, second] = [open(), open()];
  first.table("f").set("a", 1);
  second.table("f").set("b", 2);
  first.save();
  rmSync(folder, { recursive: true });
  second.save();
  expect([packs().length, open().table("f").get("b")]).toEqual([1, { value: 2 }]);
});

test("a full pack drops what the run did not use", () => {
  const { open, fill } = place();
  const limits = { packBytes: 250, folderBytes: 1e9 };
  fill({ a: "x".repeat(100), b: "x".repeat(100) });
  const cache = open(limits);
  cache.table("f").get("b");
  cache.table("f").set("c", "x".repeat(100));
  cache.save();
  expect(["a", "b", "c"].filter((key) => open().table("f").has(key))).toEqual(["b", "c"]);
});

test("a full folder drops its oldest pack, and no file of the user's", () => {
  const { folder, open, fill, packs } = place();
  const limits = { packBytes: 1e9, folderBytes: 300_000 };
  fill({ a: "x".repeat(200_000) }, { name: "old", limits });
  writeFileSync(join(folder, "notes.txt"), "mine");
  for (const path of packs()) utimesSync(path, 1, 1);
  fill({ a: "x".repeat(200_000) }, { name: "new", limits });
  expect(["old", "new"].filter((name) => open().table(name).has("a"))).toEqual(["new"]);
  expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("mine");
});

test("a large table is written again only for a part that is worth it", () => {
  const { open, fill } = place();
  fill({ large: "x".repeat(320_000) });
  fill({ small: "x".repeat(1000) });
  fill({ middling: "x".repeat(20_000) });
  expect(["large", "small", "middling"].filter((key) => open().table("f").has(key))).toEqual(["large", "middling"]);
});

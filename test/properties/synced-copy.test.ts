import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareSyncedCopies } from "../../shared/freshness/synced/compare.js";
import { resolveSyncedCopy, TAKES } from "../../shared/freshness/synced/resolve.js";
import { trackSyncedCopy } from "../../shared/freshness/synced/track.js";
import { sandbox } from "../support/sandbox.js";

/** Each file is one line, or absent, so that the model needs no merge of text. */
type Side = (string | undefined)[];
type Sides = { ours: Side; theirs: Side };

const FILES = [0, 1];
const side = fc.constantFrom("ours" as const, "theirs" as const);
const step = fc.oneof(
  fc.record({ side, file: fc.constantFrom(...FILES), text: fc.constantFrom("a\n", "b\n", "c\n", undefined) }),
  fc.record({ undo: side }),
  fc.record({ take: fc.constantFrom(...TAKES) }),
);

function read(folder: string): Side {
  return FILES.map((file) => join(folder, `${file}`)).map((path) =>
    existsSync(path) ? readFileSync(path, "utf8") : undefined,
  );
}

function write(folder: string, texts: Side): void {
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of texts.entries()) {
    if (text === undefined) rmSync(join(folder, `${file}`), { force: true });
    else writeFileSync(join(folder, `${file}`), text);
  }
}

function expectedStatus(seen: Sides, now: Sides): string {
  const changed = (name: keyof Sides) => FILES.filter((file) => seen[name][file] !== now[name][file]);
  const [ours, theirs] = [changed("ours"), changed("theirs")];
  if (ours.length === 0) return theirs.length === 0 ? "in-sync" : "theirs-changed";
  if (theirs.length === 0) return "ours-changed";
  const agreeOn = isDeepStrictEqual(ours, theirs) ? ours : FILES;
  return agreeOn.every((file) => now.ours[file] === now.theirs[file]) ? "in-sync" : "both-changed";
}

function expectedMerge(base: Side, { ours, theirs }: Sides): Side | undefined {
  if (FILES.some((file) => new Set([base[file], ours[file], theirs[file]]).size === 3)) return undefined;
  return FILES.map((file) => (ours[file] === base[file] ? theirs[file] : ours[file]));
}

test("the status follows a model of the two sides, and no local text is lost", () => {
  const box = sandbox();
  let runs = 0;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12, size: "max" }), (steps) => {
      const root = box.path(`${runs++}`);
      const now: Sides = { ours: ["a\n", "a\n"], theirs: ["a\n", "a\n"] };
      let seen = structuredClone(now);
      write(join(root, "theirs"), now.theirs);
      trackSyncedCopy({ root, local: "ours", source: "theirs" });
      for (const each of steps) {
        if ("take" in each) {
          const outcome = each.take === "merge" ? expectedMerge(seen.theirs, now) : now[each.take];
          const { ok, backup } = resolveSyncedCopy({ root, local: "ours", take: each.take });
          expect(ok).toBe(outcome !== undefined);
          if (backup !== null) expect(read(join(root, backup))).toEqual(now.ours);
          else if (each.take === "theirs") expect([seen.theirs, now.theirs]).toContainEqual(now.ours);
          now.ours = [...(outcome ?? now.ours)];
          if (outcome) seen = structuredClone(now);
        } else {
          const name = "undo" in each ? each.undo : each.side;
          now[name] = "undo" in each ? [...seen[name]] : now[name].with(each.file, each.text);
          write(join(root, name), now[name]);
        }
        expect(read(join(root, "ours"))).toEqual(now.ours);
        expect(compareSyncedCopies({ root }).items[0]?.status).toBe(expectedStatus(seen, now));
      }
    }),
  );
});

import { expect, test } from "vitest";
import { bothWays, brokenAfter } from "../../support/references.js";

const manifest = {
  "package.json": JSON.stringify({
    packageManager: "pnpm@10.4.1",
    dependencies: { expo: "^54.0.0", next: "15.1.0", "react-router": "^7.0.0", redis: "^4.0.0", vite: "^6.0.0" },
  }),
};

test("a stated version is held against the manifest's range", async () => {
  const wrong = ["**Expo** SDK 53", "Next.js 14", "React Router v6", "pnpm 8+"];
  const right = ["Expo 54", "Redis 7", "Vite 5+", "pnpm 10.2+", "We migrated from Vite 4"];
  const page = `# Stack\n\n${[...wrong, ...right].map((each) => `- ${each}\n`).join("")}`;
  expect(await brokenAfter({ ...manifest, "AGENTS.md": page })).toEqual(
    ["53", "14", "6", "8"].map((version, index) => `AGENTS.md:${index + 3} value ${version}`),
  );
});

const STACK = "# Stack\n\n- Vite 5\n- Astro 4\n";
bothWays("no-stated-range", { broken: "AGENTS.md:3", quiet: "AGENTS.md:4" }, { ...manifest, "AGENTS.md": STACK });
bothWays(
  "readers-dependency",
  { broken: "README.md:3", quiet: "docs/a.md:3" },
  { ...manifest, "README.md": STACK, "docs/a.md": STACK },
);

import { expect, test } from "vitest";
import { verifyReferences } from "../../../shared/index.js";
import { bothWays, brokenAfter, historyOf } from "../../support/references.js";

const README = { quiet: "README.md:1", broken: "README.md:3" };
const BY_READER = { quiet: "README.md:1", broken: "CONTRIBUTING.md:1" };

/** Two commits: the first has the files and the paths, and the second deletes the paths. */
function losing(paths: string[], files: Record<string, string>) {
  const each = (content) => Object.fromEntries(paths.map((path) => [path, content(path)]));
  return [{ ...each((path) => `# ${path}\n`), ...files }, each(() => null)];
}

function inBoth(text: string) {
  return { "README.md": text, "CONTRIBUTING.md": text };
}

bothWays(
  "readers-file",
  README,
  ...losing(["conf/shop.toml"], { "README.md": "Pass a file, such as `conf/shop.toml`.\n\nSee `conf/shop.toml`.\n" }),
);

bothWays(
  "readers-file",
  { quiet: "README.md:2", broken: "README.md:3" },
  ...losing([".github/workflows/till.yml"], {
    "README.md": "```sh\nshop lint .github/workflows/till.yml\ncat .github/workflows/till.yml\n```\n",
  }),
);

bothWays(
  "scratch-folder",
  README,
  ...losing(["docs/scratch/a.txt", "docs/tills/a.txt"], {
    "README.md": "See `docs/scratch/`.\n\nSee `docs/tills/`.\n",
  }),
);

bothWays("usual-path", BY_READER, ...losing(["src/index.ts"], inBoth("You start in `src/index.ts`.\n")));

bothWays("partial-path", BY_READER, ...losing(["data/shop/prices.json"], inBoth("See `prices.json`.\n")));

bothWays("written-later", BY_READER, ...losing(["conf/shop.toml"], { "a.txt": "" }), inBoth("See `conf/shop.toml`.\n"));

bothWays(
  "missing-folder",
  { quiet: "README.md:3", broken: "README.md:2" },
  ...losing(["till/tools/count.py"], { "README.md": "```sh\ncd till\npython tools/count.py\n```\n" }),
);

bothWays(
  "other-layout",
  { quiet: "README.md:2", broken: "README.md:8" },
  ...losing(["prices.py"], {
    "till.py": "",
    "README.md": "```\n├── prices.py\n├── hats.py\n└── coats.py\n```\n\n```\n├── prices.py\n└── till.py\n```\n",
  }),
);

bothWays(
  "other-layout",
  { quiet: "README.md:2", broken: "README.md:9" },
  ...losing(["prices.py"], {
    "main.py": "",
    "till.py": "",
    "README.md": ["main.py", "till.py"]
      .map((name) => `\`\`\`\n├── prices.py\n├── ${name}\n├── hats.py\n└── coats.py\n\`\`\`\n`)
      .join("\n"),
  }),
);

bothWays(
  "shortened-path",
  README,
  ...losing(["till/prices/index.js", "till/coins/index.js"], {
    "package.json": '{"name": "shop", "exports": {"./till/prices": "./prices.js"}}',
    "prices.js": "export const a = 1;\n",
    "README.md": "See `till/prices`.\n\nSee `till/coins`.\n",
  }),
);

bothWays(
  "link-text",
  README,
  ...losing(["conf/shop.toml"], {
    "README.md": "[`conf/shop.toml`](../conf/shop.toml)\n\n[`./conf/shop.toml`](README.md)\n",
  }),
);

bothWays(
  "generated-file",
  README,
  ...losing(["till/counter", "till/deploy"], {
    "till/counter": "\x7fELF\0\0",
    "README.md": "Run `till/counter`.\n\nRun `till/deploy`.\n",
  }),
);

bothWays(
  "path-in-code",
  README,
  ...losing(["shop-rules.json", "shop-prices.json"], {
    "main.py": 'open("shop-rules.json")\n',
    "README.md": "See `shop-rules.json`.\n\nSee `shop-prices.json`.\n",
  }),
);

bothWays(
  "made-by-reader",
  README,
  ...losing(["conf/mine.toml", "conf/shop.toml"], {
    "README.md": "See `conf/mine.toml`.\n\nSee `conf/shop.toml`.\n\n```sh\ntouch conf/mine.toml\n```\n",
  }),
);

test("a file that the reader is told to make is not missing, unlike one to put something in", async () => {
  const made = ["Create @.", "Add a new file called @.", "Create the file @.", "Save the page as @.", "Copy `a` to @."];
  const used = ["Create a rule in @.", "Add your name to @.", "Make @ executable.", "Create a file in @."];
  const paths = [...made, ...used].map((_, index) => `conf/shop${index}.toml`);
  const text = [...made, ...used].map((line, index) => line.replace("@", `\`${paths[index]}\``)).join("\n\n");
  const broken = await brokenAfter(...losing(paths, { "CONTRIBUTING.md": text }));
  expect(broken.map((each) => each.split(" ").at(-1))).toEqual(paths.slice(made.length));
});

test("a drawing's top folder is not the checkout where a folder of that name has the entry", async () => {
  const commits = losing(["till/prices.py", "till/coins.py"], {
    "till/count.py": "",
    "demos/stall/till/prices.py": "",
    "CONTRIBUTING.md": "```\nstall\n└── till\n    ├── prices.py\n    └── coins.py\n```\n",
  });
  expect(await brokenAfter(...commits)).toEqual(["CONTRIBUTING.md:5 path coins.py"]);
});

test("an image's text, a sample's caption and a file that may be there are no claims", async () => {
  const lines = [
    "![What needs till/a.ts today](https://example.org/a.svg)",
    "Example `till/b.yml`:",
    "Check whether `till/c.ts` exists.",
    "The installer creates `till/d.ts`.",
    "The sum is in till/e.ts today.",
  ];
  const paths = ["a.ts", "b.yml", "c.ts", "d.ts", "e.ts"].map((name) => `till/${name}`);
  expect(await brokenAfter(...losing(paths, { "README.md": lines.join("\n\n") }))).toEqual([
    "README.md:9 path till/e.ts",
  ]);
});

bothWays(
  "usual-path",
  { quiet: "AGENTS.md:1", broken: "AGENTS.md:3" },
  ...losing(["src/utils/a.ts"], { "AGENTS.md": 'Write "Look in `src/utils/`".\n\nLook in `src/utils/`.\n' }),
);

test("a drawing in a sample of a document is no claim", async () => {
  const drawing = "```\ntill/\n├── sums.ts\n└── rates.ts\n```\n";
  const page = `\`\`\`\`markdown\n${drawing}\`\`\`\`\n\nOurs:\n\n${drawing}`;
  expect(await brokenAfter(...losing(["till/rates.ts"], { "till/sums.ts": "", "README.md": page }))).toEqual([
    "README.md:14 path rates.ts",
  ]);
});

test("a file that the reader made is not the project's", async () => {
  const page = "Open the `POTTERS.txt` file that you generated.\n\nOpen `POTTERS.txt`.\n";
  expect(await brokenAfter(...losing(["POTTERS.txt"], { "README.md": page }))).toEqual([
    "README.md:3 path POTTERS.txt",
  ]);
});

bothWays(
  "usual-path",
  { quiet: "CONTRIBUTING.md:1", broken: "CONTRIBUTING.md:14" },
  ...losing(["src/utils.ts"], {
    "src/till/prices.ts": "",
    "CONTRIBUTING.md": `Keep your helpers in \`src/utils.ts\`.${"\n".repeat(13)}List your rate in \`src/till/prices.ts\`, and its helpers in \`src/utils.ts\`.\n`,
  }),
);

bothWays(
  "usual-path",
  README,
  ...losing(["appveyor.yml", "prices.yml"], { "README.md": "Edit `appveyor.yml`.\n\nEdit `prices.yml`.\n" }),
);

bothWays(
  "usual-path",
  BY_READER,
  ...losing(["linty.toml"], {
    ...inBoth("Edit `linty.toml`.\n"),
    "package.json": '{"devDependencies": {"linty": "1"}}',
  }),
);

bothWays(
  "shortened-path",
  { quiet: "AGENTS.md:3", broken: "CONTRIBUTING.md:1" },
  {
    "cart/a.sql": "a",
    "AGENTS.md": "The app is in apps/till.\n\nSee `cart/*.sql`.\n",
    "CONTRIBUTING.md": "See `cart/*.sql`.\n",
  },
  { cart: null, "apps/till/cart/a.sql": "a" },
);

test("the top of a drawing is the checkout where the remote has that name", async () => {
  const drawing = "```\nshop/\n├── till/\n└── prices/\n```\n";
  const box = historyOf(
    { "shop/a.py": "a", "till/a.py": "b", "prices/a.py": "c", "CONTRIBUTING.md": drawing },
    { shop: null },
  );
  const broken = async () => (await verifyReferences({ root: box.root })).references.map(({ text }) => text);
  expect(await broken()).toEqual(["shop/"]);
  box.git("remote", "add", "origin", "https://github.com/acme/shop.git");
  expect(await broken()).toEqual([]);
});

const NOTE = { "notes/next-release.txt": "a" };
const NO_NOTE = { "notes/next-release.txt": null };
bothWays(
  "scratch-folder",
  README,
  {
    "README.md": "See `notes/next-release.txt`.\n\nSee `notes/till-prices.txt`.\n",
    "notes/till-prices.txt": "b",
    "notes/a.txt": "c",
  },
  ...[NOTE, NO_NOTE, NOTE, NO_NOTE, NOTE],
  { ...NO_NOTE, "notes/till-prices.txt": null },
);

import { bothWays } from "../../support/references.js";

bothWays(
  "no-least-version",
  { broken: "README.md:1", quiet: "README.md:2" },
  { "go.mod": "module a\n\ngo 1.21\n", "README.md": "- Go 1.21+\n- Node.js 18+\n" },
  { "go.mod": "module a\n\ngo 1.23\n" },
);

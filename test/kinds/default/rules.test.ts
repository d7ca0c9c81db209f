import { bothWays } from "../../support/references.js";

const LINES = { broken: "README.md:1", quiet: "README.md:2" };
const code = (size: string, age: string) => ({ "a.py": `def prune(max_size=${size}, max_age=${age}): ...\n` });
const FIRST = { ...code("10", "30"), "README.md": "- `max_size`: Default: `10`\n- `max_age`: Default: `30`\n" };

bothWays("no-plain-default", LINES, FIRST, code("15", "None"));
bothWays("no-plain-default", LINES, FIRST, code("15", "0"));

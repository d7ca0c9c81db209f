import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/hash-content.js";

main(helper);

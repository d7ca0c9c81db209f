import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/new-file-diff.js";

main(helper);

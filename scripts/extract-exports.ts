import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/extract-exports.js";

main(helper);

import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/resolve-source.js";

main(helper);

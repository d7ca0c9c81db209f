import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/generated-block.js";

main(helper);

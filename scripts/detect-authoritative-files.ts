import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/detect-authoritative-files.js";

main(helper);

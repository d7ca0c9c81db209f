import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/translate-gap-report.js";

main(helper);

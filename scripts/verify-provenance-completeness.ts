import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/verify-provenance-completeness.js";

main(helper);

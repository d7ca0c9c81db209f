import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/record-provenance.js";

main(helper);

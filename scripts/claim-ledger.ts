import { main } from "../shared/cli/run.js";
import { helper } from "../shared/commands/claim-ledger.js";

main(helper);

import { rule } from "../../../context/rule.js";

export const OTHER_PRODUCT = rule({
  id: "other-product",
  principle: "ours",
  reason: "the page gives it to another product, program or package, or links it to a web address",
  example: '`curl --max-time 3`, or "Call httpx\'s `raise_for_status`"',
});

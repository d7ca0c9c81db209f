import parser from "yargs-parser";
import { usageError } from "../core/errors.js";
import { recordOf } from "../files/fields.js";
import { STDIN } from "../files/input.js";
import { COMMON_FLAGS, kebabCase, labelOf, type Parameters, type Values } from "./parameters.js";

/** Values stay as typed: `1.10` is no number, and a value may begin with a dash. */
const CONFIGURATION = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "nargs-eats-options": true,
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "populate--": true,
  "strip-aliased": true,
};

/** A command line, split up against a command's parameters. */
export class Arguments {
  private readonly parsed: ReturnType<typeof parser.detailed>;
  private readonly flags: string[];

  constructor(argv: string[], parameters: Parameters) {
    const all = Object.entries({ ...COMMON_FLAGS, ...parameters });
    const named = (form: string) => all.filter(([, each]) => each.form === form).map(([key]) => kebabCase(key));
    const aliases = all.flatMap(([key, each]) => ("alias" in each && each.alias ? [[kebabCase(key), each.alias]] : []));
    this.flags = [...named("option"), ...named("switch")];
    this.parsed = parser.detailed(argv, {
      string: named("option"),
      narg: recordOf(named("option"), () => 1),
      boolean: named("switch"),
      alias: Object.fromEntries(aliases),
      configuration: CONFIGURATION,
    });
  }

  isSet(key: keyof typeof COMMON_FLAGS): boolean {
    return this.parsed.argv[kebabCase(key)] === true;
  }

  /** The typed values. Throws on anything unknown, missing or left over. */
  read<P extends Parameters>(parameters: P): Values<P> {
    this.requireKnownFlags();
    const takesTrailing = Object.values(parameters).some(({ form }) => form === "trailing");
    const words = [...this.given("_"), ...(takesTrailing ? [] : this.given("--"))];
    const given = Object.entries(parameters).map(([key, parameter]) => {
      const label = labelOf(key, parameter);
      const values =
        parameter.form === "positional"
          ? words.splice(0, parameter.repeats ? words.length : 1)
          : this.given(parameter.form === "trailing" ? "--" : kebabCase(key));
      if (!parameter.repeats && new Set(values).size > 1) throw usageError(`${label} is given more than once`);
      return { key, parameter, label, values };
    });
    if (words.length > 0) throw usageError(`unexpected argument "${words[0]}"`);
    const fromStdin = given.filter(({ values }) => values.includes(STDIN)).map(({ label }) => label);
    if (fromStdin.length > 1) throw usageError(`${fromStdin.join(" and ")} cannot both be read from stdin`);
    const entries = given.map(({ key, parameter, label, values }) => [key, parameter.read(values, label)]);
    // Each value comes from its own parameter's `read`, which Object.fromEntries cannot express.
    return Object.fromEntries(entries) as Values<P>;
  }

  private given(name: string): string[] {
    return [this.parsed.argv[name] ?? []].flat().map(String);
  }

  private requireKnownFlags(): void {
    const unknown = Object.keys(this.parsed.argv).find((name) => ![...this.flags, "_", "--"].includes(name));
    if (unknown !== undefined) {
      const known = this.flags.map((name) => `--${name}`).join(", ");
      throw usageError(`unknown flag ${unknown.length > 1 ? "--" : "-"}${unknown}`, `The flags are: ${known}.`);
    }
    if (this.parsed.error) throw usageError(this.parsed.error.message.replace(/.*: (.*)/, "--$1 needs a value"));
  }
}

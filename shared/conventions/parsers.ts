/** What libraries for command lines do. The models that use this are in `project/commands/parsers/`. */

/** By language: what the text of a file holds, if it declares part of a command line. */
export const PARSER_TRACES = {
  py: /\b(?:import|from) (?:argparse|(?:rich_|async)?click|typer)\b|\.(?:command|group|callback|add_(?:argument|parser|command|typer))\(/,
  js: /["'](?:commander|@commander-js\/extra-typings|yargs(?:\/yargs)?|cac|citty)["']|\bparseArgs\b|\.(?:command|addCommand|option)\(/,
  go: /"(?:flag|github\.com\/(?:spf13\/(?:cobra|pflag)|urfave\/cli[/v\d]*))"|\.AddCommand\(|Flags\(\)\./,
  rs: /\bclap\b|\bArg::new\(|\.about\(|#\[(?:arg|command)\(|\b(?:Parser|Subcommand|Args)\b[^\n]{0,80}\)\]/,
};

/** Files through which a program often passes on its way from its entry to its parser. */
export const LAUNCHES = /(?:^|[/_-])(?:cli|main|run(?:ner)?|program)(?:[_-]\w+)?\.\w+$/;

/** Functions that are given a parser, and add nothing to it. */
export const ONLY_READS =
  /^(?:print|len|vars|hasattr|isinstance|sys\.exit|argcomplete\.autocomplete|console\.\w+|fmt\.\w+|github\.com\/spf13\/viper\.\w+|sort\.Slice)$/;

export const PLAIN_DECORATOR =
  /^(?:staticmethod|classmethod|functools\.(?:lru_)?cache|\w*click\.pass_(?:context|obj))$/;

/** What a parser's subclass may define and still take the same command lines. */
export const PLAIN_OVERRIDE =
  /^(?:error|exit|(?:print|format)_\w+|_print_message|get_(?:help|usage|short_help_str)|list_commands|invoke)$/;

/** What a subclass of click's `Group` may define to find more subcommands, which changes no flag (click/core.py). */
export const FINDS_COMMANDS = /^(?:get|resolve)_command$/;

/** Fields of a parser that hold a text, or what it has parsed (cac's src/CAC.ts, cobra's command.go). */
export const PLAIN_FIELD = /^\.(?:options|args|rawArgs|matchedCommand(?:Name)?|prog|Use|Short|Long|Example)$/;

/** The flags of types that other crates offer for `#[command(flatten)]`, from the `src/lib.rs` of each. All are global. */
export const FLATTENED_FLAGS: [type: RegExp, ...flags: string[]][] = [
  [/^(?:clap_verbosity_flag::)?Verbosity\b/, "-v --verbose", "-q --quiet"],
  [/^(?:colorchoice|concolor)_clap::Color$/, "--color"],
];

/** By library: the methods of a command that declare no flag, subcommand or operand. Any that is not known opens it. */
export const NEUTRAL_METHODS = {
  // Python's Lib/argparse.py
  argparse: /^(?:set_defaults|get_default|error|exit|(?:print|format)_(?:help|usage)|register)$/,
  // commander's typings/index.d.ts
  commander:
    /^(?:description|summary|usage|addHelpText|configure(?:Help|Output)|show\w+|exitOverride|hook|(?:outputH|h)elp(?:Information)?|error|opts(?:WithGlobals)?|[gs]etOptionValue\w*|storeOptionsAsProperties|enablePositionalOptions|combineFlagAndOptionalValue|copyInheritedSettings|(?:help|options|commands)Group|executableDir)$/,
  // yargs's lib/yargs-factory.ts
  yargs:
    /^(?:scriptName|epilog(?:ue)?|example|wrap|demandCommand|recommendCommands|showHelp(?:OnFail)?|fail|check|middleware|locale|detectLocale|exitProcess|group|conflicts|implies|env|terminalWidth|updateStrings|getHelp|then|catch)$/,
  // cac's src/CAC.ts and src/Command.ts
  cac: /^(?:usage|example|action|outputHelp|outputVersion|runMatchedCommand|ignoreOptionDefaultValue)$/,
  // cobra's command.go, and flag_groups.go
  cobra:
    /^(?:Set(?:Out|Err|In|Output|Args|Context|Version|Usage|Help(?:Func|Template|CommandGroupID)|FlagError|Completion)\w*|Mark\w+|Register\w+|Gen\w+|Print\w*|AddGroup|Help|Usage\w*|Name|Context|CommandPath|OutOr\w+|ErrOr\w+|InitDefault\w+|Flag|Is\w+|Has\w+|UseLine|Runnable)$/,
  // clap_builder's src/builder/command.rs
  clap: /^(?:(?:long_)?about|author|(?:after|before)_(?:long_)?help|(?:bin|display)_name|arg_required_else_help|subcommand_(?:required|negates_reqs|value_name|help_heading|precedence_over_arg)|args_(?:conflicts_with_subcommands|override_self)|(?:max_)?term_width|help_(?:template|expected)|next_\w+|override_(?:usage|help)|styles|color|groups?|display_order|disable_\w+|hide_possible_values|print_(?:long_)?help|render_\w+|clone|flatten_help|verbatim_doc_comment|rename_all\w*|propagate_version|(?:long_)?version|dont_collapse_args_in_usage|error|get_name)$/,
};

/** click 8.2 drops these from a function's name (`command` in click/decorators.py). Earlier versions keep them. */
export const CLICK_SUFFIX = /-(?:command|cmd|group|grp)$/;

/** click's ready-made options, and the name that each has unless it is given others (click/decorators.py). */
export const CLICK_OPTIONS: Record<string, string> = {
  version_option: "--version",
  help_option: "--help",
  confirmation_option: "--yes",
  password_option: "--password",
};

/** The methods of a flag set that define a flag, in Go's `flag` and in pflag's `FlagSet`. `Var` takes a pointer first, and `P` a letter. */
export const GO_FLAG_METHOD =
  /^(BoolSlice|Bool|String|U?[iI]nt|Float|Duration|Count|IP|Bytes|Text|Time|Func|(?=Var))\w*?(Var)?(PF?)?$/;

/** Go packages that add flags to the global set when they are imported. */
export const ADDS_GO_FLAGS =
  /"(?:github\.com\/golang\/glog|k8s\.io\/klog[/v\d]*|testing|sigs\.k8s\.io\/controller-runtime[^"]*)"/;

/** The switches of cobra.go by which a subcommand also answers to a prefix of its name, or to another case. */
export const LOOSENS_COBRA = /\bcobra\.Enable(?:PrefixMatching|CaseInsensitive) *= *(?! |false)/;

/** Go's global set of flags and commander's global program are variables, which no call makes. */
export const GLOBAL_PARSER = /flag\.CommandLine$|^(?:commander|@commander-js\/extra-typings)\.program$/;

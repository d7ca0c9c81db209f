export const CLASSES = [
  "skills",
  "plugins",
  "hooks",
  "settings",
  "mcp_servers",
  "agents",
  "instructions",
  "harness_version",
] as const;
export type ItemClass = (typeof CLASSES)[number];

export const SCOPES = ["project", "user"] as const;
export type Scope = (typeof SCOPES)[number];

export interface Location {
  /** From the tool's folder. One that starts with `../` is from the project's root, or from the home folder. */
  path: string;
  /** A file whose keys are items, a folder whose entries are, a folder of marketplaces, or a file that is one item. */
  form: "keys" | "entries" | "marketplaces" | "file";
  /** The class of its items. Without one, only the keys in `tables` count. */
  class?: ItemClass;
  /** Top-level keys that hold the items of another class. */
  tables?: Record<string, ItemClass>;
  only?: Scope;
  /** It lies beside the tool's folder, but inside it once the variable is set. */
  movesInside?: true;
}

export interface Tool {
  folder: string;
  movedBy: string;
  variableNamesParent?: true;
  programs: string[];
  locations: Location[];
}

const SERVERS = { mcpServers: "mcp_servers" } as const;
const HOOKS = { hooks: "hooks" } as const;
const CLAUDE_TABLES = { ...HOOKS, ...SERVERS, enabledPlugins: "plugins" } as const;

/** Everything that is read. These folders also hold histories, caches and credentials. */
export const TOOLS: Tool[] = [
  {
    folder: ".claude",
    movedBy: "CLAUDE_CONFIG_DIR",
    programs: ["claude"],
    locations: [
      { path: "settings.json", form: "keys", class: "settings", tables: CLAUDE_TABLES },
      { path: "settings.local.json", form: "keys", class: "settings", tables: CLAUDE_TABLES },
      { path: "../.mcp.json", form: "keys", tables: SERVERS, only: "project" },
      { path: "../.claude.json", form: "keys", tables: SERVERS, only: "user", movesInside: true },
      { path: "skills", form: "entries", class: "skills" },
      { path: "commands", form: "entries", class: "skills" },
      { path: "agents", form: "entries", class: "agents" },
      { path: "plugins/cache", form: "marketplaces", class: "plugins" },
      { path: "CLAUDE.md", form: "file", class: "instructions" },
      { path: "../CLAUDE.md", form: "file", class: "instructions", only: "project" },
    ],
  },
  {
    folder: ".codex",
    movedBy: "CODEX_HOME",
    programs: ["codex"],
    locations: [
      { path: "config.toml", form: "keys", class: "settings", tables: { ...HOOKS, mcp_servers: "mcp_servers" } },
      { path: "hooks.json", form: "keys", class: "hooks", tables: HOOKS },
      { path: "../.agents/skills", form: "entries", class: "skills" },
      { path: "agents", form: "entries", class: "agents" },
      { path: "plugins/cache", form: "marketplaces", class: "plugins" },
      { path: "AGENTS.md", form: "file", class: "instructions" },
      { path: "../AGENTS.md", form: "file", class: "instructions", only: "project" },
    ],
  },
  {
    folder: ".cursor",
    movedBy: "CURSOR_CONFIG_DIR",
    programs: ["cursor", "cursor-agent"],
    locations: [
      { path: "cli-config.json", form: "keys", class: "settings" },
      { path: "cli.json", form: "keys", class: "settings" },
      { path: "hooks.json", form: "keys", class: "hooks", tables: HOOKS },
      { path: "mcp.json", form: "keys", tables: SERVERS },
      { path: "skills", form: "entries", class: "skills" },
      { path: "agents", form: "entries", class: "agents" },
      { path: "plugins/local", form: "entries", class: "plugins" },
      { path: "rules", form: "entries", class: "instructions" },
    ],
  },
  {
    folder: ".gemini",
    movedBy: "GEMINI_CLI_HOME",
    variableNamesParent: true,
    programs: ["gemini"],
    locations: [
      { path: "settings.json", form: "keys", class: "settings", tables: { ...HOOKS, ...SERVERS } },
      { path: "skills", form: "entries", class: "skills" },
      { path: "agents", form: "entries", class: "agents" },
      { path: "extensions", form: "entries", class: "plugins" },
      { path: "GEMINI.md", form: "file", class: "instructions" },
      { path: "../GEMINI.md", form: "file", class: "instructions", only: "project" },
    ],
  },
];

/** Credentials, at any depth and behind any link. */
export const NEVER_READ = /^(?:\.credentials\.json|auth\.json|mcp-oauth-tokens\.json|\.env(?:\..*)?)$/;

/** What running or browsing a skill leaves in its folder. */
export const LITTER = new Set([".git", ".gitkeep", ".DS_Store", "Thumbs.db", "__pycache__"]);

// Sources: agents.md, agentskills.io, llmstxt.org, and the manuals of Claude Code, Gemini CLI, Copilot, Cursor, Windsurf and Cline.

const INSTRUCTION_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
export const RULE_FILES = [".cursorrules", ".windsurfrules", ".clinerules"];
export const WRITTEN_FOR_AGENTS = ["llms.txt", "llms-full.txt", ...INSTRUCTION_FILES, "COPILOT.md", ...RULE_FILES];
/** The file that an agent opens first in a skill or a workflow. */
export const ENTRY_FILES = ["SKILL.md", "workflow.md"];

/** The skills that the installers of BMad, Spec Kit and OpenSpec write, and the folder of Codex's own. */
export const KIT_SKILL = /^(?:(?:bmad|speckit|openspec)-|\.system$)/;

/** Claude Code's own tools and hook events. A project that works with it has them only as strings. */
export const AGENT_VOCABULARY = new Set(
  `WebFetch WebSearch MultiEdit NotebookEdit NotebookRead TodoWrite TodoRead BashOutput KillShell AskUserQuestion ExitPlanMode
  PreToolUse PostToolUse UserPromptSubmit SessionStart SessionEnd SubagentStop PreCompact`.split(/\s+/),
);

const NAMED = [...INSTRUCTION_FILES, "AGENT.md"].map((name) => name.replace(".md", "")).join("|");
/** Codex reads `AGENTS.override.md` in place of `AGENTS.md`. */
export const INSTRUCTIONS = new RegExp(`(?:^|/)(?:${NAMED}|AGENTS\\.override|copilot-instructions)\\.md$`);
export const RULE_FOLDERS =
  /^\.(?:github\/(?:instructions|agents|prompts)|claude\/(?:agents|rules)|(?:cursor|windsurf)\/rules|clinerules)\//;
/** The hidden folders of forges and other tools, whose pages people read. */
const NOT_FOR_AGENTS =
  "github/(?!instructions/|agents/|prompts/|skills/|chatmodes/|copilot|workflows/|aw/)|(?:gitlab|gitea|forgejo|changeset|devcontainer|circleci|vscode|husky)/";
/** Agents keep their commands and skills in hidden folders. */
const READ_BY_AGENTS = new RegExp(
  `(?:^|/)(?:(?:${NAMED}|SKILL)(?:\\.local|\\.override)?\\.md$|\\.(?!${NOT_FOR_AGENTS})[^/]+/)`,
);
/** Claude Code and Gemini CLI read an import in these from the file's own folder. */
const MEMORY_FILE = /(?:^|\/)(?:CLAUDE|GEMINI)(?:\.local)?\.md$/;

export function importsFromOwnFolder(path: string): boolean {
  return MEMORY_FILE.test(path);
}

/** Whether a document tells an agent how to work on the repository that it is in. */
export function instructsAgents(path: string): boolean {
  return INSTRUCTIONS.test(path) || RULE_FILES.includes(path) || RULE_FOLDERS.test(path);
}

/** Whether an agent reads it, which takes `@path` for an import, and a path as from the root too. A skill may be about any project. */
export function isReadByAgents(path = ""): boolean {
  return READ_BY_AGENTS.test(path) || RULE_FILES.includes(path);
}

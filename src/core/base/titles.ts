/**
 * The one name of each editor command, by its id after `footprint.`. Lenses, buttons, quick fixes
 * and messages all take it from here, and a test holds package.json to it.
 */
export const TITLES = {
  pin: 'Set Budget',
  planSavings: 'Plan Savings',
  installSkill: 'Install the Skill That Lowers a Floor',
  defer: 'Defer',
  load: 'Load Always',
  deferCold: 'Defer Rarely Used Tools',
  toolToSkill: 'Turn This Tool into a Skill',
  whichRung: 'Choose How to Add a Capability',
  measureServer: 'Measure MCP Server',
  measureHost: 'Measure My Coding Agent',
  importChatLog: 'Import Copilot Chat Log…',
  measureAgent: 'Measure Agent',
  measureHooks: 'Measure What Start Hooks Add',
  importUsage: 'Import Usage',
  importLogs: 'Import Usage from Files…',
  rebuildIndex: 'Rebuild Memory Index',
  initMemory: 'Set Up Project Memory',
  addFact: 'Add a Fact to Memory…',
  previewRetrieval: 'Preview What a Prompt Loads from Memory…',
  installHooks: 'Install Hooks That Load Memory into Claude Code',
  uninstallHooks: 'Uninstall Hooks That Load Memory into Claude Code',
  revert: 'Revert Last Change',
  showReport: 'Show Report',
  showMenu: 'Show Menu',
  chooseSurface: 'Show the Floor of…',
  saveSurface: 'Save This Selection',
  switchHost: 'Switch Coding Agent…',
  previewModel: 'Preview Another Model…',
  openSample: 'Open Sample Tools',
  restartServer: 'Restart Language Server',
  showLog: 'Show Log',
} as const;

export type CommandName = keyof typeof TITLES;

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
};

/** Makes a folder an editor's profile that shows no welcome page and fetches nothing. */
export function createProfile(profile, settings = {}) {
  mkdirSync(join(profile, 'data/User'), { recursive: true });
  const text = JSON.stringify({ ...SETTINGS, ...settings });
  writeFileSync(join(profile, 'data/User/settings.json'), text);
  return profile;
}

/** The flags that make an editor keep everything in that folder. */
export const profileFlags = (profile) => [
  `--user-data-dir=${join(profile, 'data')}`,
  `--extensions-dir=${join(profile, 'extensions')}`,
];

import type { DocumentSelector } from 'vscode-languageclient';

/** The build writes in those of `core/hosts`, which is too large to load while activating. */
declare const OTHER_FILE_GLOBS: string[];

export const SCHEMES = ['file', 'untitled'];

const LANGUAGES = [
  ...['json', 'jsonc', 'yaml', 'toml'],
  ...['markdown', 'skill', 'chatagent', 'prompt', 'instructions'],
  ...['typescript', 'typescriptreact', 'javascript', 'javascriptreact', 'python'],
];

// By name as well, because another extension may give these files a language of its own.
const PATTERNS = [
  '**/*.{json,jsonc,snap,yaml,yml,toml,md}',
  '**/*.{go,rs,java,cs,kt,swift,rb,php}',
  '**/*.{j2,jinja,jinja2,hbs,mustache,liquid,prompt,prompty,tmpl,tpl,template,txt}',
  '**/{pom.xml,build.gradle,build.gradle.kts}',
  '**/.foundry/**',
  ...OTHER_FILE_GLOBS,
];

/** What is sent to the server as it is typed. Logs and other files never leave the editor. */
export const DOCUMENTS: DocumentSelector = [
  ...SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
  ...PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
];

// npm runs this after `npm install`, before `npm pack`, and to install the CLI from git.
import { writeNotices } from './lib/notices.mjs';
import { build } from './lib/project.mjs';

build();
writeNotices();

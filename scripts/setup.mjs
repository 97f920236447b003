import { installMissing } from './lib/project.mjs';

installMissing();

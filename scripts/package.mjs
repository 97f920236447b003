import { build } from './lib/project.mjs';
import { packageVsix } from './lib/vsix.mjs';

build();
packageVsix();

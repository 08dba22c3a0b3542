import { drivePlugin } from './drive/drive-plugin.ts';
import { trafficPlugin } from './traffic/traffic-plugin.ts';
import type { Plugin } from './viewer.ts';

/** In the order of their buttons. */
export const PLUGINS: Plugin[] = [drivePlugin, trafficPlugin];

import type { Port } from '../../core/workers/port.ts';
import { serveBuilds } from '../../pipeline/stages.ts';

serveBuilds(self as unknown as Port);

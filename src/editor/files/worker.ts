import type { Port } from '../../core/workers/port.ts';
import { serveTasks } from '../../core/workers/serve.ts';
import { loadOwnNodes } from '../own-nodes.ts';
import { FILE_TASKS } from './tasks.ts';

serveTasks(self as unknown as Port, () => loadOwnNodes().then(() => FILE_TASKS));

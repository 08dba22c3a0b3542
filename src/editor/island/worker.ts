import type { Port } from '../../core/workers/port.ts';
import { serveTasks } from '../../core/workers/serve.ts';
import { islandTasks } from './tasks.ts';

serveTasks(self as unknown as Port, islandTasks);

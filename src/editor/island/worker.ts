import type { Port } from '../../workers/port.ts';
import { serveTasks } from '../../workers/serve.ts';
import { islandTasks } from './tasks.ts';

serveTasks(self as unknown as Port, islandTasks);

import { serveTasks } from '../../../core/workers/serve.ts';
import { PREVIEW_TASKS } from './tasks.ts';

serveTasks(self as unknown as Worker, () => PREVIEW_TASKS);

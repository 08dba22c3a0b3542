import { serveTasks } from '../../../core/workers/serve.ts';
import { loadOwnNodes } from '../../own-nodes.ts';
import { PREVIEW_TASKS } from './tasks.ts';

serveTasks(self as unknown as Worker, () => loadOwnNodes().then(() => PREVIEW_TASKS));

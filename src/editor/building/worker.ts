import type { Port } from '../../core/workers/port.ts';
import { serveTasks } from '../../core/workers/serve.ts';
import { stageTasks } from '../../pipeline/scheduler/stage-tasks.ts';
import { STAGES } from '../../pipeline/stages.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { loadOwnNodes } from '../own-nodes.ts';

const loaded = loadOwnNodes();

serveTasks(self as unknown as Port, (context: BuildContext) => loaded.then(() => stageTasks(STAGES, context)));

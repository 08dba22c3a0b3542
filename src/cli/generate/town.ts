import { runScript } from '../../generate/scripts/script.ts';
import { town } from '../../generate/town/town.ts';
import type { Generated, Request } from './request.ts';

export const generate = async (request: Request): Promise<Generated> => ({ world: await runScript(town, request) });

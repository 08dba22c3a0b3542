import { getEnvironmentData } from 'node:worker_threads';
import type { Compiled } from './generate/script/compile.ts';

export const OWN_NODES_KEY = 'roadloom own nodes';

export interface OwnNodes extends Compiled {
  file: string;
  /** Of its code, wherever that lies, so that the shards of one bake can run on several machines. */
  digest: string;
}

/** What --nodes named, on any thread. */
export const ownNodes = () => getEnvironmentData(OWN_NODES_KEY) as OwnNodes | undefined;

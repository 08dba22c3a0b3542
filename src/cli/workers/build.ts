import { parentPort } from 'node:worker_threads';
import { serveBuilds } from '../../pipeline/stages.ts';

if (parentPort) serveBuilds(parentPort);

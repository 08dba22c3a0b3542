import type { Command } from 'commander';
import { ownNodes } from './own-nodes-data.ts';

export const addNodesOption = (command: Command) =>
  command
    .option('--nodes <module>', 'a .ts or .js file that exports graph nodes of your own')
    .hook('preAction', async (called) => {
      const { nodes } = called.opts<{ nodes?: string }>();
      if (nodes !== undefined) await (await import('./own-nodes.ts')).loadOwnNodes(nodes);
    });

/** A worker calls this before it reads a graph. */
export async function takeOwnNodes(): Promise<void> {
  const own = ownNodes();
  if (own) await (await import('./own-nodes.ts')).registerOwnNodes(own);
}

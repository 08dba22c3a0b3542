import { setFlagsFromString } from 'node:v8';

/**
 * Has V8 optimize less thoroughly, on every thread. A build is thousands of functions that each run for a moment, and with the
 * default settings it spends as long on compiling them as on running them.
 */
export function compileQuickly(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // Small functions are always inlined, since a call puts each of its numbers on the heap.
  setFlagsFromString('--max-inlined-bytecode-size-small=130');
  setFlagsFromString('--no-turbo-inline-array-builtins');
  setFlagsFromString('--no-turbo-loop-peeling');
}

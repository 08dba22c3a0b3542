import { InputError } from '../../src/core/input/input-error.ts';
import { buffersOf, type Transfer } from '../../src/core/workers/messages.ts';

export function testTasks({ factor }: { factor: number }) {
  const name = Math.random();
  let kept: Float32Array | undefined;
  return {
    scale(values: Float32Array, transfer: Transfer) {
      kept = values.map((value) => value * factor);
      transfer(buffersOf({ deep: [kept] }));
      return kept;
    },
    keptLength: () => kept?.length,
    name: () => name,
    echo: (value: unknown) => value,
    refuse() {
      throw new InputError({ place: 'nodes.a', cause: 'It is wrong.', cure: 'Mend it.' }, 'graph.json');
    },
    unclonable: () => () => {},
    spin() {
      for (;;);
    },
    exit: () => process.exit(7),
    crash: () =>
      new Promise(() =>
        setTimeout(() => {
          throw new Error('out of the blue');
        }),
      ),
  };
}

export type TestTasks = ReturnType<typeof testTasks>;

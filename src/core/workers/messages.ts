import { InputError, type InputFault } from '../input/input-error.ts';

/** Names buffers of a result that are to be moved to the caller and not copied. The worker loses them. */
export type Transfer = (buffers: Iterable<ArrayBuffer>) => void;

/** What a worker can do, by name. Inputs and results must survive `structuredClone`. */
export type Tasks = Record<string, (input: never, transfer: Transfer) => unknown>;

export type Request = { setup: unknown } | { task: string; input: unknown };
export type Reply = { result: unknown } | { error: SentError };

interface SentError {
  message: string;
  stack?: string;
  refusal?: { faults: readonly InputFault[]; file: string | undefined };
}

/** A clone forgets an error's class, and a refusal must stay one. */
export function packError(error: unknown): SentError {
  if (!(error instanceof Error)) return { message: String(error) };
  const refusal = error instanceof InputError ? { faults: error.faults, file: error.file } : undefined;
  return { message: error.message, stack: error.stack, refusal };
}

export function unpackError({ message, stack, refusal }: SentError): Error {
  if (refusal) return new InputError(refusal.faults, refusal.file);
  const error = new Error(message);
  error.stack = stack ?? error.stack;
  return error;
}

/** The buffers of all typed arrays within plain data. */
export function buffersOf(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const item of value instanceof Map ? value.values() : Object.values(value)) buffersOf(item, found);
  }
  return found;
}

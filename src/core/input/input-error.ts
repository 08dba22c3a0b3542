/** One thing that is wrong with an input. */
export interface InputFault {
  /** Where in the input: "line 3, column 7", or "roads.a-b.lanesFoward". */
  place?: string;
  cause: string;
  cure: string;
}

/** Input that is refused. The command line prints the message and exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly faults: readonly InputFault[];
  readonly file: string | undefined;

  constructor(faults: InputFault | readonly InputFault[], file?: string) {
    const list = 'cause' in faults ? [faults] : faults;
    super(
      list.map(({ place, cause, cure }) => [file, place, `${cause} ${cure}`].filter(Boolean).join(': ')).join('\n'),
    );
    this.faults = list;
    this.file = file;
  }
}

export const damaged = (what: string) =>
  new InputError({ cause: `${what} is damaged or cut short.`, cure: 'Download or save the file again.' });

/** Adds a place to the faults of an `InputError` that have none. */
export const placed = (error: unknown, place: string): unknown =>
  error instanceof InputError
    ? new InputError(error.faults.map((fault) => ({ ...fault, place: fault.place ?? place })))
    : error;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** What some work gives, or its refusal. */
export function unlessRefused<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

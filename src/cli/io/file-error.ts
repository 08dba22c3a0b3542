import { InputError } from '../../core/input/input-error.ts';

type Advice = [cause: string, cure: string];

const DENIED: Advice = ['Permission is denied.', 'Change its permissions, or choose another path.'];
const FULL: Advice = ['The disk is full.', 'Free some space, or write somewhere else.'];
const IN_THE_WAY: Advice = ['A file stands where this path needs a folder.', 'Choose another path.'];

const ADVICE: Record<string, Advice> = {
  ENOENT: ['There is no such file or folder.', 'Check the path.'],
  EISDIR: ['This is a folder.', 'Name a file.'],
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ['The disk is read-only.', 'Write somewhere else.'],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ['The file would be larger than the system allows.', 'Write somewhere else, or build less.'],
  EBUSY: ['Another program holds it open.', 'Close it there, and try again.'],
};

/** What the system said of a file, as a refusal. Any other error is returned as it is. */
export function fileError(error: unknown, file: string): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) return error;
  const [cause, cure] = ADVICE[code] ?? [`${message}.`, 'Check the path.'];
  return new InputError({ cause, cure }, file);
}

/** Does something with a file, and turns the system's errors into refusals that name it. */
export function withFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(error, file);
  }
}

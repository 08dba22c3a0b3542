import { InvalidArgumentError } from 'commander';

/** Gathers each `--set name=value`. A value that reads as JSON, such as `4` or `true`, is that; any other is text. */
export function addSetting(text: string, settings: Record<string, unknown> = {}): Record<string, unknown> {
  const [, name, value] = /^([A-Za-z][\w.-]*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give a name and a value, as in sizeM=4000.');
  try {
    return { ...settings, [name]: JSON.parse(value) };
  } catch {
    return { ...settings, [name]: value };
  }
}

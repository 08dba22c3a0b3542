export { InputError } from './document/input-error.ts';

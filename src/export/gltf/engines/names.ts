import type { GlbWriter } from '../glb-writer.ts';
import type { Engine } from './engines.ts';

/** Room for the number that `UniqueNames` may add. */
const SPARE_LETTERS = 6;

/** Letters, digits, `-` and `_` are all that every engine and file system keeps. */
export const plainName = (name: string) => name.replace(/[^\w-]/g, '_');

/** Hands out names that differ in more than case. */
export class UniqueNames {
  readonly #taken = new Set<string>();

  take(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.#taken.has(name.toLowerCase()); copy++) name = `${wanted}-${copy}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
}

function harmless(name: string, { reservedName, longestName = Number.POSITIVE_INFINITY }: Engine): string {
  const plain = plainName(name).slice(0, longestName - SPARE_LETTERS);
  return reservedName?.test(plain) ? `${plain}_plain` : plain;
}

/** Gives every object a name that the importer keeps as it is, and does not read as an instruction by mistake. */
export function fitNames({ lists }: GlbWriter, engine: Engine): void {
  for (const list of [lists.nodes, lists.meshes, lists.materials, lists.images]) {
    const names = new UniqueNames();
    for (const object of list) {
      if (object.name === undefined) continue;
      const isCollider = list === lists.nodes && object.extras?.collider === true;
      object.name = names.take(harmless(object.name, engine)) + (isCollider ? (engine.colliderHint ?? '') : '');
    }
  }
}

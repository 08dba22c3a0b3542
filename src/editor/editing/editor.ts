import { batch, computed, signal } from '@preact/signals';
import { InputError, messageOf } from '../../core/input/input-error.ts';
import { WorkerError } from '../../core/workers/worker-error.ts';
import type { BuiltWorld, WorldFiles } from '../../world/built/built-world.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { withPinned } from '../../world/edits/buildings.ts';
import { withHolesOnIt } from '../../world/edits/ribbons.ts';
import { hasThing, idsOf, type Thing, withValue } from '../../world/edits/things.ts';
import { BuiltHeights } from './built-heights.ts';
import { History } from './history.ts';
import { AxisPlan } from './plan.ts';
import { Veils } from './veils.ts';
import { refusalInPanelWords } from './wording.ts';

/** All that undo goes back to. */
export interface Doc {
  world: World;
  files: WorldFiles;
  /** Those that the user handed over, as they came. A save puts them beside the world. */
  given?: WorldFiles;
  /** The file that it is saved as, and whether that is the one that the server was given. */
  fileName: string;
  isServed: boolean;
  /** The same through all edits of one document, so that the camera moves only when another is opened. */
  opening: number;
  /** The recovery copy that this document was restored from. Its edits are kept there, and undo leaves it alone. */
  rescueKey?: string;
}

/** A world, and what to select in it. */
export type EditResult = World | { world: World; select: Thing[] };

interface Notice {
  text: string;
  isError?: boolean;
}

let openings = 0;

export const newDoc = (world: World, fileName = 'world.json', files: WorldFiles = new Map()): Doc => ({
  world,
  files,
  fileName,
  isServed: false,
  opening: openings++,
});

/** An edited world without the pins that the edit left alone, and with no hole past the end of a ribbon that it changed. */
function settled(stored: World, working: World, edited: World): World {
  let world = edited;
  if (working !== stored) {
    const isLent = ([id, building]: [string, unknown]) =>
      building === working.buildings?.[id] && building !== stored.buildings?.[id];
    const kept = Object.entries(edited.buildings ?? {}).filter((entry) => !isLent(entry));
    const buildings = kept.length > 0 ? Object.fromEntries(kept) : undefined;
    world = withValue(world, ['buildings'], edited.buildings === working.buildings ? stored.buildings : buildings);
  }
  for (const [id, ribbon] of Object.entries(edited.ribbons === stored.ribbons ? {} : (edited.ribbons ?? {}))) {
    const trimmed = ribbon === stored.ribbons?.[id] ? ribbon : withHolesOnIt(ribbon);
    if (trimmed !== ribbon) world = withValue(world, ['ribbons', id], trimmed);
  }
  return world;
}

/** The open document and what is selected in it. A gesture previews any number of worlds, and commits one. */
export class Editor {
  readonly history = new History<Doc>(newDoc(EMPTY_WORLD));
  readonly doc = this.history.state;
  /** The world that the gesture under way would make. */
  readonly draft = signal<World | undefined>(undefined);
  readonly shown = computed(() => this.draft.value ?? this.doc.value.world);
  /** The last finished build of a committed world. */
  readonly built = signal<BuiltWorld | undefined>(undefined);
  readonly builtHeights = computed(() => new BuiltHeights(this.built.value));
  readonly notice = signal<Notice | undefined>(undefined);
  readonly veils = new Veils();
  readonly #chosen = signal<readonly Thing[]>([]);
  /** A made-up building is in no file. While it is selected, edits see it pinned; it stays so only if they change it. */
  readonly #working = computed(() => {
    const [{ world }, ids] = [this.doc.value, idsOf(this.#chosen.value, 'building')];
    const built = ids.length > 0 ? this.built.value : undefined;
    return built ? withPinned(world, built, new Set(ids)) : world;
  });
  readonly selection = computed(() => {
    const chosen = this.#chosen.value;
    const present = chosen.filter((thing) => hasThing(this.world, thing) && this.veils.isFree(this.world, thing));
    // The very same list, so that an edit does not pass for a new selection.
    return present.length === chosen.length ? chosen : present;
  });
  #lastPlan: AxisPlan | undefined;
  /** The plan of the committed world, which tools snap to, and then that of the world on show. */
  readonly plan = computed(() => {
    this.#lastPlan = new AxisPlan(this.world, this.#lastPlan);
    return this.#lastPlan;
  });
  readonly shownPlan = computed(() =>
    this.draft.value ? new AxisPlan(this.draft.value, this.plan.value) : this.plan.value,
  );

  /** The world that edits start from. */
  get world(): World {
    return this.#working.value;
  }

  select(things: readonly Thing[]): void {
    this.#chosen.value = things;
  }

  /** Shows what an edit would do. One that is refused leaves the last preview on show. */
  preview(edit: (world: World) => EditResult): void {
    try {
      this.draft.value = this.#outcomeOf(edit).world;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  dropPreview(): void {
    this.draft.value = undefined;
  }

  /** Makes an edit as one step of undo, or says why it cannot be made. Returns whether it was. */
  commit(label: string, edit: (world: World) => EditResult, more?: Pick<Doc, 'files' | 'given'>): boolean {
    return batch(() => {
      this.dropPreview();
      try {
        const [{ world, select }, doc] = [this.#outcomeOf(edit), this.doc.value];
        if (world !== doc.world) this.history.push(label, { ...doc, ...more, world });
        if (select) this.select(select);
        this.notice.value = undefined;
        return true;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.fail(refusalInPanelWords(error));
        return false;
      }
    });
  }

  #outcomeOf(edit: (world: World) => EditResult): { world: World; select?: Thing[] } {
    const [stored, working] = [this.doc.value.world, this.world];
    const result = edit(working);
    const { world, select } = 'select' in result ? result : { world: result, select: undefined };
    return { world: world === working ? stored : settled(stored, working, world), select };
  }

  /** Puts another document in this one's place. That too can be undone. */
  replace(label: string, doc: Doc): void {
    batch(() => {
      this.dropPreview();
      this.history.push(label, doc);
    });
  }

  say(text: string): void {
    this.notice.value = { text };
  }

  /** Does some work now, and shows whatever goes wrong in it. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    const said = messageOf(error);
    const text = error instanceof WorkerError ? `${said}. Is the server running? If so, reload the page.` : said;
    this.notice.value = { text, isError: true };
  }
}

/** Selects the thing that an edit has added. */
export const selecting = ({ world, thing }: { world: World; thing: Thing }): EditResult => ({ world, select: [thing] });

/** A document's files with some that the user has handed over. `given` is how they came, where that differs. */
export const withFiles = (doc: Doc, files: WorldFiles, given = files): Pick<Doc, 'files' | 'given'> => ({
  files: new Map([...doc.files, ...files]),
  given: new Map([...(doc.given ?? []), ...given]),
});

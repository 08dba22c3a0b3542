import { Group } from 'three/webgpu';
import type { Chunk } from '../pipeline/endless/chunk.ts';
import { chunkName } from '../pipeline/endless/grid.ts';
import type { ChunkStream } from '../pipeline/streaming/chunk-stream.ts';
import type { MeshPart, PropBatch } from '../world/built/mesh.ts';
import { EMPTY_WORLD } from '../world/document/empty-world.ts';
import { createWorldScene, type WorldScene, type WorldSceneOptions } from './world-scene.ts';

/** The chunks of a stream as three.js objects. */
export interface EndlessScene extends Pick<WorldScene, 'fitDetail' | 'showKnocked' | 'wear' | 'ready'> {
  /**
   * Add this to your scene. It is moved back by the stream's origin, so put in it whatever has world coordinates, and
   * add its `position` to the camera's.
   */
  readonly group: Group;
  /** The props that are drawn, for `createTrafficScene`. It is a new list after each change. */
  readonly props: readonly PropBatch[];
  /**
   * Follows the stream; call it every frame. So that no frame is long, it draws at most `most` new chunks, 1 by default.
   * A large tile counts as several.
   */
  update(most?: number): void;
  /** Frees every geometry, material and texture, and takes `group` out of its scene. */
  dispose(): void;
}

/** A chunk that replaces none is drawn in steps of about so many triangles. */
const STEP_TRIANGLES = 20_000;

/** A chunk, and those of its parts that are drawn so far. */
interface Shown {
  chunk: Chunk;
  parts: MeshPart[];
}

function nextStep(chunk: Chunk, before: Shown | undefined): Shown {
  if (before && before.chunk.parts !== chunk.parts) return { chunk, parts: chunk.parts };
  let count = before?.parts.length ?? 0;
  for (let triangles = 0; count < chunk.parts.length && triangles < STEP_TRIANGLES; count++) {
    triangles += chunk.parts[count].indices.length / 3;
  }
  return { chunk, parts: chunk.parts.slice(0, count) };
}

/** Draws what a stream holds, about its floating origin. A chunk stays until the one that replaces it is drawn. */
export function createEndlessScene(
  stream: Pick<ChunkStream, 'chunks' | 'origin'> & Partial<Pick<ChunkStream, 'looks'>>,
  options: WorldSceneOptions = {},
): EndlessScene {
  const { looks = { world: EMPTY_WORLD, files: new Map() } } = stream;
  const scene = createWorldScene({ ...looks, parts: [], props: [] }, options);
  const group = new Group().add(scene.group);
  let drawn = new Map<string, Shown>();
  let caughtUpWith: readonly Chunk[] | undefined;
  let props: PropBatch[] = [];
  const shownOf = (chunk: Chunk) => drawn.get(chunkName(chunk));
  const isDrawn = (chunk: Chunk) =>
    shownOf(chunk)?.chunk === chunk && shownOf(chunk)?.parts.length === chunk.parts.length;
  return {
    group,
    get props() {
      return props;
    },
    get wear() {
      return scene.wear;
    },
    set wear(wear) {
      scene.wear = wear;
    },
    get ready() {
      return scene.ready;
    },
    showKnocked: (knocked) => scene.showKnocked(knocked),
    update(most = 1) {
      const { chunks, origin } = stream;
      group.position.set(-origin.x, 0, -origin.z);
      if (chunks === caughtUpWith) return;
      drawn = new Map(chunks.flatMap((chunk) => shownOf(chunk) ?? []).map((shown) => [chunkName(shown.chunk), shown]));
      let steps = 0;
      for (const chunk of chunks.toSorted((a, b) => a.lod - b.lod)) {
        for (; steps < most && !isDrawn(chunk); steps++) drawn.set(chunkName(chunk), nextStep(chunk, shownOf(chunk)));
      }
      if (chunks.every(isDrawn)) caughtUpWith = chunks;
      props = [...drawn.values()].flatMap(({ chunk }) => chunk.props);
      scene.update({ ...looks, parts: [...drawn.values()].flatMap(({ parts }) => parts), props });
    },
    fitDetail: (camera, heightPx) => scene.fitDetail(camera, heightPx),
    dispose() {
      scene.dispose();
      group.removeFromParent();
    },
  };
}

import { Group } from 'three/webgpu';
import type { Chunk } from '../pipeline/endless/chunk.ts';
import { chunkName } from '../pipeline/endless/grid.ts';
import type { ChunkStream } from '../pipeline/streaming/chunk-stream.ts';
import type { PropBatch } from '../world/built/mesh.ts';
import { EMPTY_WORLD } from '../world/document/empty-world.ts';
import { createWorldScene, type WorldScene, type WorldSceneOptions } from './world-scene.ts';

/** The chunks of a stream as three.js objects. */
export interface EndlessScene extends Pick<WorldScene, 'fitDetail'> {
  /**
   * Add this to your scene. It is moved back by the stream's origin, so put in it whatever has world coordinates, and
   * add its `position` to the camera's.
   */
  readonly group: Group;
  /** The props that are drawn, for `createTrafficScene`. It is a new list after each change. */
  readonly props: readonly PropBatch[];
  /** Follows the stream; call it every frame. It draws at most `most` new chunks, 1 by default, so that no frame is long. */
  update(most?: number): void;
  /** Frees every geometry, material and texture, and takes `group` out of its scene. */
  dispose(): void;
}

/** Draws what a stream holds, about its floating origin. A chunk stays until the one that replaces it is drawn. */
export function createEndlessScene(
  stream: Pick<ChunkStream, 'chunks' | 'origin'>,
  options: WorldSceneOptions = {},
): EndlessScene {
  const looks = { world: EMPTY_WORLD, files: new Map() };
  const scene = createWorldScene({ ...looks, parts: [], props: [] }, options);
  const group = new Group().add(scene.group);
  let drawn = new Map<string, Chunk>();
  let caughtUpWith: readonly Chunk[] | undefined;
  let props: PropBatch[] = [];
  return {
    group,
    get props() {
      return props;
    },
    update(most = 1) {
      const { chunks, origin } = stream;
      group.position.set(-origin.x, 0, -origin.z);
      if (chunks === caughtUpWith) return;
      const fresh = chunks.filter((chunk) => drawn.get(chunkName(chunk)) !== chunk).sort((a, b) => a.lod - b.lod);
      const kept = chunks.flatMap((chunk) => drawn.get(chunkName(chunk)) ?? []);
      drawn = new Map([...kept, ...fresh.slice(0, most)].map((chunk) => [chunkName(chunk), chunk]));
      if (fresh.length <= most) caughtUpWith = chunks;
      props = [...drawn.values()].flatMap((chunk) => chunk.props);
      scene.update({ ...looks, parts: [...drawn.values()].flatMap((chunk) => chunk.parts), props });
    },
    fitDetail: (camera, heightPx) => scene.fitDetail(camera, heightPx),
    dispose() {
      scene.dispose();
      group.removeFromParent();
    },
  };
}

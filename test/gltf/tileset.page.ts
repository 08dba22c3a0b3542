import { TilesRenderer, WGS84_ELLIPSOID } from '3d-tiles-renderer';
import { MathUtils, PerspectiveCamera, Raycaster, Vector3 } from 'three';

/* The half of `tileset.browser.test.ts` that runs in Chromium. */

export interface Place {
  lat: number;
  lon: number;
}

/** Looks down on a place from each height in turn. Gives the files that are shown, and what lies under the camera. */
export async function lookDown(files: Map<string, Uint8Array>, { lat, lon }: Place, heightsM: number[]) {
  const tiles = new TilesRenderer('tileset.json');
  tiles.registerPlugin({
    name: 'FROM_MEMORY',
    fetchData: async (url: string) => new Response(files.get(url.split('/').at(-1) ?? '') as BodyInit),
  });
  const failures: string[] = [];
  tiles.addEventListener('load-error', ({ error }) => failures.push(String(error)));
  const at = (heightM: number) =>
    WGS84_ELLIPSOID.getCartographicToPosition(MathUtils.degToRad(lat), MathUtils.degToRad(lon), heightM, new Vector3());
  const camera = new PerspectiveCamera(60, 1, 1, 1e7);
  tiles.setCamera(camera);
  tiles.setResolution(camera, 1000, 1000);
  const seen = [];
  for (const heightM of heightsM) {
    camera.position.copy(at(heightM));
    camera.lookAt(at(0));
    camera.updateMatrixWorld();
    for (let quiet = 0; quiet < 10; quiet = tiles.root && tiles.loadProgress === 1 ? quiet + 1 : 0) {
      tiles.update();
      await new Promise(requestAnimationFrame);
      if (failures.length > 0) throw new Error(failures[0]);
    }
    tiles.group.updateMatrixWorld(true);
    const [hit] = new Raycaster(camera.position, at(0).sub(camera.position).normalize()).intersectObject(tiles.group);
    const shown = [...tiles.visibleTiles].flatMap(({ content }) => content?.uri ?? []);
    seen.push({ shown, surface: hit?.object.userData.surface, heightM: hit && heightM - hit.distance });
  }
  tiles.dispose();
  return seen;
}

import { stemOf } from '../gltf/pictures.ts';
import { Link, type Properties, resourceFile } from './resource-file.ts';
import { type SceneNode, sceneFile } from './scene-file.ts';

/** The folder, inside a build's, that holds all that `world.tscn` is made of. */
export const SCENE_FOLDER = 'scene';
export const ADDON_FOLDER = 'addons/roadloom';

/** A name that is the user's own is made fit for a file. */
export const pathIn = (folder: 'tiles' | 'walks' | 'models' | 'materials' | 'textures', name: string, ending: string) =>
  `${SCENE_FOLDER}/${folder}/${folder === 'tiles' || folder === 'walks' ? name : stemOf(name)}.${ending}`;

/** Some of the files of a Godot scene, by their paths in the build folder. */
export class SceneFiles {
  readonly files = new Map<string, Uint8Array>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  script(name: string): Link {
    return new Link('Script', `res://${ADDON_FOLDER}/${name}.gd`);
  }

  shader(name: string): Link {
    return new Link('Shader', `res://${ADDON_FOLDER}/shaders/${name}.gdshader`);
  }

  addText(path: string, text: string): void {
    this.files.set(path, new TextEncoder().encode(text));
  }

  addResource(path: string, type: string, properties: Properties): Link {
    this.files.set(path, resourceFile(this.#folder, type, properties));
    return new Link(type, path);
  }

  addScene(path: string, root: SceneNode): Link {
    this.files.set(path, sceneFile(this.#folder, root));
    return new Link('PackedScene', path);
  }
}

import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { compressionIn, isCompression } from '../../world/built/glb-scene.ts';
/** What `unpackModels` needs for files that are compressed with Draco. */
export interface UnpackOptions {
  /** Gives Draco's decoder, as `createDecoderModule` of the package `draco3d` does. It is called only if a file needs it. */
  draco?(): Promise<unknown>;
}

async function unpacked(bytes: Uint8Array, draco: unknown): Promise<Uint8Array> {
  const [{ WebIO, Logger }, { ALL_EXTENSIONS }, { MeshoptDecoder }] = await Promise.all([
    import('@gltf-transform/core'),
    import('@gltf-transform/extensions'),
    import('meshoptimizer/decoder'),
  ]);
  await MeshoptDecoder.ready;
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder, 'draco3d.decoder': draco });
  // The reader needs its data aligned, which a view into a larger buffer may not be.
  const model = await io.readBinary(new Uint8Array(bytes));
  for (const extension of model.getRoot().listExtensionsUsed()) {
    if (isCompression(extension.extensionName)) extension.dispose();
  }
  return io.writeBinary(model);
}

/**
 * A world's files, with each GLB that is compressed with meshopt or Draco written out plainly. A build cannot wait for
 * the decoders, so it needs this first. The other files stay the same objects.
 *
 * @example
 * import { buildWorld } from 'roadloom';
 * import { unpackModels } from 'roadloom/gltf';
 * const unpacked = await unpackModels(new Map());
 * buildWorld(world, { files: unpacked });
 */
export async function unpackModels(files: WorldFiles, { draco }: UnpackOptions = {}): Promise<WorldFiles> {
  const plain = new Map(files);
  for (const [file, bytes] of files) {
    const compression = compressionIn(bytes);
    if (!compression) continue;
    const needsDraco = /draco/i.test(compression);
    if (needsDraco && !draco) {
      const cure = 'Open the world with the command line, export the model without Draco, or pass `draco`.';
      throw new InputError({ cause: 'This model is compressed with Draco, and no decoder was given.', cure }, file);
    }
    const own = await unpacked(bytes, needsDraco ? await draco?.() : undefined).catch((error: Error) => {
      const cause = `This model cannot be unpacked: ${String(error.message).replace(/\.$/, '')}.`;
      throw new InputError({ cause, cure: 'Export it again, as one .glb with its pictures inside.' }, file);
    });
    plain.set(file, own);
  }
  return plain;
}

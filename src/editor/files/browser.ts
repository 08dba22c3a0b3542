import { WorkerPool } from '../../core/workers/pool.ts';
import type { FileTasks } from './tasks.ts';

/** The browser needs the address until the download has begun. */
const DOWNLOAD_MS = 60_000;

/** Runs a task in a worker of its own, which then gives back all its memory. */
export function runTask<Name extends keyof FileTasks>(name: Name, input: Parameters<FileTasks[Name]>[0]) {
  const pool = new WorkerPool<FileTasks>({ size: 1, spawn: () => new Worker('files.js', { type: 'module' }) });
  return pool.run(name, input).finally(() => pool.close());
}

export const blobOf = (content: Uint8Array | string, type?: string) => new Blob([content as BlobPart], { type });

export function download(name: string, content: Uint8Array | string): void {
  const href = URL.createObjectURL(blobOf(content));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Resolves to no files if the user cancels. */
export function chooseFiles(accept = ''): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export async function pngOf(svg: string): Promise<Uint8Array> {
  const picture = new Image();
  picture.src = URL.createObjectURL(blobOf(svg, 'image/svg+xml'));
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(picture, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

import type { Jobs } from './jobs.ts';

/** The browser needs the address until the download has begun. */
const DOWNLOAD_MS = 60_000;

/** Runs a job in a worker of its own, which then gives back all its memory. */
export function runJob<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>) {
  const worker = new Worker('jobs.js', { type: 'module' });
  return new Promise<Awaited<ReturnType<Jobs[Name]>>>((resolve, reject) => {
    worker.onmessage = ({ data }) => ('error' in data ? reject(new Error(data.error)) : resolve(data.result));
    worker.onerror = ({ message }) =>
      reject(new Error(message || 'The work could not be started. Is the server running?'));
    worker.postMessage({ name, args });
  }).finally(() => worker.terminate());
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

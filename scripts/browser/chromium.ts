import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';

export type Backend = 'webgl2' | 'webgpu';
export const BACKENDS: Backend[] = ['webgl2', 'webgpu'];

const SOFTWARE_FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'];

export function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
}

/** Headless Chromium that draws in software. With `webgl2` it has no WebGPU, so three.js falls back as it would. */
export function launchChromium(backend: Backend = 'webgl2'): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium was not found. Install `chromium`, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: [...SOFTWARE_FLAGS, ...(backend === 'webgpu' ? WEBGPU_FLAGS : [])] });
}

/** A list that fills with the page's uncaught errors and what it logs as errors. */
export function collectErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return errors;
}

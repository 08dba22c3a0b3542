import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { InputError } from '../core/input/input-error.ts';
import type { WorldFiles } from '../world/built/built-world.ts';
import { LIMITS } from '../world/document/limits.ts';
import type { World } from '../world/document/schema/world.ts';
import { stringifyWorld } from '../world/document/stringify-world.ts';
import type { EditedFile } from './io/edited-file.ts';

const LOOPBACK = '127.0.0.1';
const FILES_PATH = '/files/';
/** Takes a file as `FILES_PATH` does, but only says whether its name is free. */
const FREE_PATH = '/free/';
const TEXT = 'text/plain; charset=utf-8';
const BYTES = 'application/octet-stream';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
};
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; connect-src 'self' blob: data:; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

type Served = { world: World; files: WorldFiles };

export interface ServeOptions {
  /** The prebuilt editor. Only the files directly in it are served. */
  editorFolder: string;
  /** Called whenever the page asks for the world, so that a reload shows the file as it now is. */
  load(): Served | Promise<Served>;
  /** Where the page may save. Without it, nothing is ever written. */
  file?: EditedFile;
  /** The user's own node types, as a module for the browser. */
  ownNodes?: string;
  /** Any free one by default. */
  port?: number;
}

export interface EditorServer {
  url: string;
  close(): Promise<void>;
}

type Reply = [status: number, type: string, body: string | Uint8Array];

/** A page elsewhere can point its own name at loopback, but it cannot forge these two headers. */
function isFromOwnPage({ headers: { host = '', origin }, socket }: IncomingMessage): boolean {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return hosts.includes(host.toLowerCase()) && (origin === undefined || origin === `http://${host}`);
}

async function bodyOf(request: IncomingMessage): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size > LIMITS.fileBytes)
      throw new InputError({ cause: 'This is too large to save.', cure: 'Split the world.' });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A save names the version that it replaces, so that it cannot undo a change that the page has not seen. */
async function store(request: IncomingMessage, path: string, file: EditedFile): Promise<Reply> {
  if (request.headers.origin === undefined) return [403, TEXT, 'Only the editor’s own page may save.'];
  if (path.startsWith(FILES_PATH)) {
    file.addFile(path.slice(FILES_PATH.length), await bodyOf(request));
    return [200, TEXT, ''];
  }
  if (path.startsWith(FREE_PATH))
    return [200, TYPES['.json'], String(file.hasRoomFor(path.slice(FREE_PATH.length), await bodyOf(request)))];
  if (path !== '/world.json') return [404, TEXT, 'Not found.'];
  const version = file.save(await bodyOf(request), request.headers['if-match'] ?? '');
  return version === undefined ? [412, TEXT, `${file.name} has changed on disk.`] : [200, TEXT, version];
}

/** Paths are looked up in tables and never joined to a folder, so none can reach a file that is not listed. */
function responder({ editorFolder, load, file, ownNodes }: ServeOptions) {
  const entries = existsSync(editorFolder) ? readdirSync(editorFolder, { withFileTypes: true }) : [];
  const pages = new Map(entries.filter((entry) => entry.isFile()).map(({ name }) => [`/${name}`, name]));
  if (!pages.has('/index.html')) {
    throw new InputError({ cause: 'The editor has not been built.', cure: 'Run "npm run build".' }, editorFolder);
  }
  pages.set('/', 'index.html');
  let served: Served | undefined;

  return async (request: IncomingMessage): Promise<Reply> => {
    if (!isFromOwnPage(request)) return [403, TEXT, 'Only the editor’s own page may ask.'];
    const path = decodeURIComponent((request.url ?? '/').split('?')[0]);
    if (request.method === 'PUT' && file) return store(request, path, file);
    if (request.method !== 'GET' && request.method !== 'HEAD') return [405, TEXT, 'Nothing can be saved here.'];
    if (path === '/file.json') {
      return [
        200,
        TYPES['.json'],
        JSON.stringify(file ? { name: file.name, id: file.id, version: file.version() } : {}),
      ];
    }
    if (path === '/own-nodes.js' && ownNodes) return [200, TYPES['.js'], ownNodes];
    if (path === '/world.json') {
      served = await load();
      return [200, TYPES['.json'], stringifyWorld(served.world)];
    }
    if (path.startsWith(FILES_PATH)) {
      served ??= await load();
      const bytes = served.files.get(path.slice(FILES_PATH.length));
      if (bytes) return [200, BYTES, bytes];
    }
    const page = pages.get(path);
    return page
      ? [200, TYPES[extname(page)] ?? BYTES, readFileSync(join(editorFolder, page))]
      : [404, TEXT, 'Not found.'];
  };
}

function failure(error: Error): Reply {
  if (error instanceof URIError) return [400, TEXT, 'The path is malformed.'];
  return [error instanceof InputError ? 422 : 500, TEXT, error.message];
}

/** Serves the editor, one world and the files that it names, on loopback. */
export async function serveEditor(options: ServeOptions): Promise<EditorServer> {
  const respond = responder(options);
  const server = createServer(async (request, response) => {
    const [status, type, body] = await respond(request).catch(failure);
    response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
  });
  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(options.port ?? 0, LOOPBACK, resolve),
  );
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

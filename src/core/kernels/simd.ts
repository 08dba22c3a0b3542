import type { KernelSet } from './kernel-set.ts';
import { SIMD_MODULE } from './simd-module.ts';

type Argument = number | Float32Array | Int32Array;

const PAGE_BYTES = 65_536;
const VECTOR_BYTES = 16;

/** The space for an array: whole vectors and one more, since a kernel runs on to the end of its last four values. */
const roomFor = ({ byteLength }: ArrayBufferView) => (Math.ceil(byteLength / VECTOR_BYTES) + 1) * VECTOR_BYTES;

/** Copies the arrays into the module's memory, and the first one back. Nothing is shared, so no header is needed. */
function marshalled(kernel: (...args: number[]) => void, memory: WebAssembly.Memory) {
  return (out: Float32Array, ...rest: Argument[]) => {
    const args = [out, ...rest];
    const bytes = args.reduce<number>((sum, arg) => sum + (typeof arg === 'number' ? 0 : roomFor(arg)), 0);
    if (bytes > memory.buffer.byteLength) memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES));
    const heap = new Uint8Array(memory.buffer);
    let free = 0;
    const addresses = args.map((arg) => {
      if (typeof arg === 'number') return arg;
      heap.set(new Uint8Array(arg.buffer, arg.byteOffset, arg.byteLength), free);
      free += roomFor(arg);
      return free - roomFor(arg);
    });
    kernel(...addresses);
    out.set(new Float32Array(memory.buffer, 0, out.length));
  };
}

/** Loads the SIMD kernels. It gives undefined where the engine lacks WebAssembly SIMD, or a page's policy forbids it. */
export function loadSimd(): KernelSet | undefined {
  try {
    const bytes = Uint8Array.from(atob(SIMD_MODULE), (letter) => letter.charCodeAt(0));
    const { memory, ...kernels } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
    const entries = Object.entries(kernels).map(([name, kernel]) => [
      name,
      marshalled(kernel as () => void, memory as WebAssembly.Memory),
    ]);
    return Object.fromEntries(entries);
  } catch {
    return undefined;
  }
}

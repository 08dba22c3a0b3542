import { useLayoutEffect, useRef } from 'preact/hooks';
import { baseType } from '../../../generate/node-graph/ports.ts';
import { NODE, placeOf, portY } from '../layout.ts';
import { PICTURE_PX, type Picture } from '../preview/pictures.ts';
import type { NodeView } from '../preview/preview.ts';
import { feedsOf, inputsOf, RESULT, typeOf } from '../wiring.ts';
import type { Workbench } from '../workbench.ts';

export function PictureCanvas({ picture }: { picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pixels = picture.pixels as Uint8ClampedArray<ArrayBuffer>;
    canvas.current
      ?.getContext('2d', { willReadFrequently: true })
      ?.putImageData(new ImageData(pixels, PICTURE_PX), 0, 0);
  }, [picture]);
  return <canvas ref={canvas} width={PICTURE_PX} height={PICTURE_PX} />;
}

/** A node's picture, and all that is wrong with it. One with a loose end before it has neither. */
export function stateOf(bench: Workbench, id: string, view: NodeView | undefined) {
  const own = bench.links.value.nodes.has(id) ? view : undefined;
  return {
    picture: own && 'picture' in own ? own.picture : undefined,
    faults: [...bench.faultsOf(id), ...(own && 'error' in own ? [own.error] : [])],
  };
}

/** The board handles the pointer, by the `data-` attributes. */
export function NodeCard({ bench, id, view }: { bench: Workbench; id: string; view: NodeView | undefined }) {
  const graph = bench.graph.value;
  const node = id === RESULT ? undefined : graph.nodes[id];
  const [left, top] = placeOf(graph, id);
  const { picture, faults } = stateOf(bench, id, view);
  const settled = bench.links.value.nodes.get(id)?.outputs;
  const outputs = Object.entries((node && typeOf(node)?.outputs) ?? {});
  return (
    <div
      class={`node ${faults.length > 0 ? 'bad' : ''} ${node ? '' : 'result'}`}
      data-node={id}
      aria-current={bench.selected.value === id}
      style={{ left: `${left}px`, top: `${top}px`, width: `${NODE.width}px`, height: `${NODE.height}px` }}
      title={faults.join('\n') || undefined}
    >
      <button type="button" onFocus={() => bench.select(id)}>
        <b>{node ? id : 'Landscape'}</b>
        {node && !id.startsWith(node.type) && <i>{node.type}</i>}
      </button>
      {picture && <PictureCanvas picture={picture} />}
      <small>{faults[0] ?? picture?.caption}</small>
      {Object.entries(inputsOf(graph, id)).map(([input, type], i) => {
        const [feed] = feedsOf(graph, { id, input });
        return (
          <span key={input} class={`port in ${baseType(type)}`} data-input={input} style={{ top: `${portY(i)}px` }}>
            {typeof feed === 'number' ? `${input} = ${feed}` : input}
          </span>
        );
      })}
      {outputs.map(([port, type], i) => (
        <span
          key={port}
          class={`port out ${settled?.get(port) ?? type}`}
          data-output={outputs.length > 1 ? `${id}.${port}` : id}
          style={{ top: `${portY(i)}px` }}
        >
          {outputs.length > 1 && port}
        </span>
      ))}
    </div>
  );
}

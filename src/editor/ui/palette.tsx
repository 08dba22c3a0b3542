import { useEffect, useRef, useState } from 'preact/hooks';
import { unlessRefused } from '../../core/input/input-error.ts';
import { propBatch } from '../../scenery/props/models/index.ts';
import { modelNames, pieceOf } from '../editing/models.ts';
import { chooseFiles } from '../files/browser.ts';
import { drawModel } from '../view/draw-model.ts';
import { useApp } from './context.ts';
import { Button, Search } from './controls.tsx';

const PICTURE_PX = 96;

function Swatch({ model }: { model: string }) {
  const { editor, toolbox } = useApp();
  const [canvas, doc, settings] = [useRef<HTMLCanvasElement>(null), editor.doc.value, toolbox.settings.value];
  const [{ models }, { files }] = [doc.world, doc];
  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    // The build says what is wrong with a model that cannot be drawn.
    const timer = setTimeout(() => pen && unlessRefused(() => drawModel(pen, propBatch(model, [], { models }, files))));
    return () => clearTimeout(timer);
  }, [canvas, model, models, files]);
  const choose = () => {
    toolbox.settings.value = { ...settings, model };
  };
  return (
    <button type="button" aria-label={model} aria-pressed={settings.model === model} title={model} onClick={choose}>
      <canvas ref={canvas} width={PICTURE_PX} height={PICTURE_PX} />
      <span>{model}</span>
      {pieceOf(doc, model) && <small>piece</small>}
    </button>
  );
}

/** The models that can be put down: the world's own, and then the built-in ones. */
export function Palette() {
  const { editor, desk } = useApp();
  const [sought, setSought] = useState('');
  const names = modelNames(editor.world).filter((name) => name.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <>
      <div class="search">
        <Search label="Find a model" text={sought} onInput={setSought} />
        <Button class="solid" label="Add…" run={async () => desk.take(await chooseFiles('.glb'))} />
      </div>
      <div class="palette">
        {names.map((model) => (
          <Swatch key={model} model={model} />
        ))}
      </div>
    </>
  );
}

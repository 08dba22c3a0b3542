import { config } from 'zod';

// zod tries `eval` as the schemas load, which the page's security policy would report as an error.
config({ jitless: true });

import('./ui/mount.tsx')
  .then(({ mount }) => mount())
  .catch((error) => {
    document.body.dataset.state = 'failed';
    document.querySelector('#boot')?.replaceChildren(error instanceof Error ? error.message : String(error));
  });

import { z } from 'zod';

// zod tries `eval` as each schema is made, which the page's security policy reports as an error. Import this first.
z.config({ jitless: true });

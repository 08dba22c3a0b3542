import { signal } from '@preact/signals';

interface Question {
  title: string;
  text: string;
  choices: readonly string[];
  /** Is called with no choice if the user closes the dialog. */
  answer(choice?: string): void;
}

/** What the user is being asked. */
export const question = signal<Question | undefined>(undefined);

export function askUser<const C extends string>(
  title: string,
  text: string,
  choices: readonly C[],
): Promise<C | undefined> {
  question.value?.answer();
  return new Promise((resolve) => {
    const answer = (choice?: string) => {
      question.value = undefined;
      resolve(choices.find((own) => own === choice));
    };
    question.value = { title, text, choices, answer };
  });
}

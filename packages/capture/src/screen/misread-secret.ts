const SHAPES = [
  /PRIVATE ?KEY(?: BLOCK)? ?[-~—]{2}/,
  // A password in an address, also where its `@` was lost. Digits alone are a port.
  /[a-z]: ?\/\/ ?[\w.-]+: ?(?!\d{1,5}\b)[^\s/:]{4}/,
];

/** A name falls into words, and a key into single letters. A commit's hash has one case only. */
function isGenerated(run: string) {
  const parts = run.match(/[A-Z]?[a-z]+|[A-Z]|\d+/g)?.length ?? 0;
  return [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run)) && run.length / parts < 2.3;
}

/**
 * Whether text read from the screen has the look of a secret. One misread letter or a lost underscore hides a key
 * from the exact patterns, yet the picture still shows it.
 */
export const resemblesSecret = (text: string) =>
  SHAPES.some((shape) => shape.test(text)) || (text.match(/[A-Za-z\d]{16,}/g) ?? []).some(isGenerated);

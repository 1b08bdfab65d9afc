// Putting things into sentences.

/** How the engine's messages start, and how a sentence says the same. @type {[RegExp, string][]} */
const openings = [
  [/^line:(\d+): game (\d+), move (\d+\.+ \S+): /, 'Game $2 cannot be read at $3, on line $1: '],
  [/^line:(\d+): game (\d+): /, 'In game $2, on line $1, '],
  [/^line:(\d+): /, 'On line $1, '],
  [/^move \d+\.+ "(.*?)": /, '$1 cannot be played: '],
  [/^FEN "[^"]*": /, 'That position is not possible: '],
  [/, FEN "[^"]*": /, ', the position is not possible: '],
  [/; --variant chooses|; --chess960 says so beforehand/, ''],
];

/** Rewrites a message of the engine's, which is worded for a command line. @param {string} message */
export function sentence(message) {
  const text = openings.reduce((rest, [pattern, words]) => rest.replace(pattern, words), message);
  // A move such as e5 keeps its small letter.
  return text.replace(/^[a-z](?![1-8]|x[a-h])/, (letter) => letter.toUpperCase()) + (/[.!?…]$/.test(text) ? '' : '.');
}

/** Joins some phrases as "a, b and c". @param {string[]} phrases */
export const listed = (phrases) => new Intl.ListFormat('en-GB').format(phrases);
